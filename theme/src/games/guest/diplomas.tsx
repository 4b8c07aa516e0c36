import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { toast } from "../../shared/toast";
import { prizesLeft, type Visit } from "./visit";

export function Diplomas({ visit }: { visit: Visit }) {
  const { diplomas } = visit;
  const section = useRef<HTMLElement>(null);
  const atStart = useRef(diplomas.length);
  // It is below the card, and out of sight. The page goes to a new one, unless the guest is playing again.
  useLayoutEffect(() => {
    if (diplomas.length <= atStart.current) return;
    if (prizesLeft(visit).length > 0) toast("Te ha llegado un diploma. Está debajo del cartón.");
    else section.current?.scrollIntoView();
  }, [diplomas.length]);

  if (diplomas.length === 0) return null;
  return (
    <section ref={section} class="sheet" id="diplomas" aria-labelledby="diplomas-title">
      <p class="kicker" id="diplomas-title">
        Te ha llegado un diploma
      </p>
      {diplomas.map((diploma) => (
        <Diploma key={diploma.id} {...diploma} />
      ))}
    </section>
  );
}

function Diploma({ id, secret }: Visit["diplomas"][number]) {
  const [hasPicture, setHasPicture] = useState(true);
  return (
    <>
      {hasPicture && (
        <img src={`/v/${id}/diploma.png`} alt="Tu diploma" onError={() => setHasPicture(false)} />
      )}
      <p class="actions">
        <a class="button primary" href={`/#card=${id}&k=${secret}`}>
          Ver mi diploma
        </a>
      </p>
    </>
  );
}
