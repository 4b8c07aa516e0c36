// The sample card. The server draws it, and says what it warns of and how many such cards fit a page.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { downloadWithHeaders } from "../../shared/api";
import type { Game } from "../rules/game";
import { perGame } from "./per-game";
import { afterPause } from "./typing-pause";
import "../printed.css";

export interface Specimen {
  /** All that the drawing depends on. Empty until there is one. */
  subject: string;
  card: SVGElement | null;
  hasFailed: boolean;
  warnings: string[];
  mostPerPage: number;
}

const RETRY_MS = 3000;

const specimenOf = perGame<Specimen>({
  subject: "",
  card: null,
  hasFailed: false,
  warnings: [],
  mostPerPage: Number.POSITIVE_INFINITY,
});

/** The specimen for a print link's `query`. While that is null, the last one stays. */
export function useSpecimen({ id, title, situations }: Game, query: string | null): Specimen {
  const held = specimenOf(id);
  const subject = JSON.stringify([query, title, situations]);
  useEffect(() => {
    if (query === null || subject === held.value.subject) return;
    let isWanted = true;
    async function load() {
      if (!isWanted) return;
      const drawn = await fetchSpecimen(`/print/${id}/muestra?${query}`);
      if (!isWanted) return;
      held.value = drawn
        ? { ...drawn, subject, hasFailed: false }
        : { ...held.value, subject: "", card: null, hasFailed: true };
      if (!drawn) setTimeout(load, RETRY_MS);
    }
    afterPause(load);
    return () => {
      isWanted = false;
    };
  }, [id, query, subject, held]);
  return held.value;
}

async function fetchSpecimen(url: string) {
  const reply = await downloadWithHeaders(url).catch(() => null);
  if (!reply) return null;
  const page = new DOMParser().parseFromString(await reply.blob.text(), "text/html");
  const card = page.querySelector<SVGElement>("section svg");
  const warnings = [...page.querySelectorAll("#print-warnings p")].map((each) => each.textContent ?? "");
  return card && { card, warnings, mostPerPage: Number(reply.headers.get("X-Most-Per-Page")) };
}

export function SpecimenView({ specimen: { card, hasFailed } }: { specimen: Specimen }) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (card) frame.current?.append(card);
    return () => card?.remove();
  }, [card]);
  return (
    <div ref={frame} class="specimen printed" id="specimen" role="img" aria-label="Cartón de muestra">
      {hasFailed && <p class="hint">La muestra necesita conexión.</p>}
    </div>
  );
}
