import { signal } from "@preact/signals";
import { isRefusal, request } from "../../shared/api";
import { pageData } from "../../shared/page-data";
import { poll } from "../../shared/poll";
import { announce } from "../../shared/toast";
import { MARK_NAMES } from "../watched-cells";

export interface Watched {
  id: string;
  /** The phrase in each cell, which is empty for a blank. */
  phrases: string[];
  marks: number[];
  isSung: boolean;
}

const GONE = "Este cartón ya no está en juego: lo han descartado o ha caducado. Así es como quedó.";
const OFFLINE = "Sin conexión: puede que el cartón haya avanzado. Seguimos intentándolo.";

export const watched = signal(pageData<Watched>("watched-card"));
export const trouble = signal("");

export function startWatching() {
  const polling = poll(
    () =>
      look().catch((error) => {
        const isGone = isRefusal(error, "not_found");
        trouble.value = isGone ? GONE : OFFLINE;
        if (isGone) polling.stop();
        throw error;
      }),
    { slowest: 15_000 },
  );
}

async function look() {
  const { marks, sungMarks, completedAt } = await request("GET", `/api/cards/${watched.value.id}`);
  const before = watched.value;
  const after = { ...before, marks: sungMarks ?? marks, isSung: completedAt !== null };
  const news = after.marks.flatMap((mark, cell) =>
    mark === before.marks[cell] ? [] : `${before.phrases[cell]}: ${MARK_NAMES[mark]}.`,
  );
  if (after.isSung && !before.isSung) news.push("¡Bingo!");
  watched.value = after;
  trouble.value = "";
  if (news.length > 0) announce(news.join(" "));
  return news.length > 0;
}
