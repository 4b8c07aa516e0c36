import { useLayoutEffect, useState } from "preact/hooks";
import "./roulette.css";

/** How long the roulette runs, in milliseconds. */
export const SPIN = 4500;

/** A ball that runs through the serials, slower and slower, and stops on the winner's. */
export function Roulette({
  among,
  winner,
  onStop,
}: {
  among: number[];
  winner: number;
  onStop?: () => void;
}) {
  const [stopsAt] = useState(() => performance.now() + SPIN);
  const [turn, setTurn] = useState<number | "stopped">(0);
  useLayoutEffect(() => {
    if (turn === "stopped") return onStop?.();
    const left = stopsAt - performance.now();
    const wait = Math.min(left, 90 + 520 * (1 - left / SPIN) ** 3);
    const timer = setTimeout(() => setTurn(wait === left ? "stopped" : turn + 1), wait);
    return () => clearTimeout(timer);
  }, [turn]);
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const face = String(turn === "stopped" ? winner : isCalm ? "?" : among[turn % among.length]);
  return (
    <b
      class={turn === "stopped" ? "ball roulette stopped" : "ball roulette"}
      data-digits={face.length}
      aria-hidden="true"
    >
      {face}
    </b>
  );
}
