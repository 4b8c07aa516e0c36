import { useEffect, useState } from "preact/hooks";
import * as clock from "../../shared/clock";
import { ago } from "../rules/wording";

/** «hace 46 s». It keeps counting, without being read out again. */
export function Age({ time }: { time: string }) {
  const [now, setNow] = useState(clock.now);
  useEffect(() => {
    const ticking = setInterval(() => setNow(clock.now()), 1000);
    return () => clearInterval(ticking);
  }, []);
  return (
    <time dateTime={time} aria-live="off">
      {ago(time, now)}
    </time>
  );
}
