// A race, in words.

import { dayAndHour } from "../rules/calendar.js";
import { SITUATIONS, serial } from "../rules/card.js";
import { hasWon, presides } from "../rules/standings.js";
import { counted } from "../rules/text.js";

/** @import { Note } from "../cards/group-notes.js" */
/** @import { Summary } from "../rules/standings.js" */
/** @typedef {{kind: "race" | "annulled" | "won" | "owner" | "progress", text: string}} News */

/** @param {Summary} summary */
export function verdict({ wonAt, winnerAlias }) {
  if (winnerAlias) return `Ha ganado ${winnerAlias}.`;
  return wonAt ? "Ya hubo bingo ganador, de alguien que ya no está en el grupo." : "";
}

/** @param {Summary} summary The last that was seen of a group. */
export const lastVerdict = (summary) => verdict(summary) || "La carrera seguía sin ganador.";

/** @param {Summary} summary */
export function ownPlace(summary) {
  const { own, count, race } = summary;
  if (!own) return "";
  if (hasWon(summary)) return "¡Has ganado!";
  if (own.race < race)
    return `${summary.wonAt ? "No has corrido" : "Aún no has entrado en"} la carrera ${race}`;
  if (own.annulled) return "Bingo anulado";
  if (!own.marked) return `0 de ${SITUATIONS}`;
  return `${own.place}.º de ${count}, con ${own.completedAt ? "bingo" : `${own.marked} de ${SITUATIONS}`}`;
}

/** @param {Summary} summary One of a race that is open. */
export function leader({ members: [first], leaders, own }) {
  if (!leaders || !first.marked) return "Nadie ha marcado todavía";
  const name = own?.place === first.place ? "Tú" : first.shownAs;
  return `${name}${leaders > 1 ? ` y ${leaders - 1} más` : ""}, con ${first.marked} de ${SITUATIONS}`;
}

/**
 * @param {Summary | undefined} before
 * @param {Summary | undefined} now
 * @returns {News[]} The weightiest first.
 */
export function news(before, now) {
  if (!before?.own || !now?.own) return [];
  const isSameRace = before.race === now.race;
  const isOpen = isSameRace && !now.wonAt;
  const isOwnAnnulled =
    hasWon(before) && before.wonAt !== now.wonAt && !now.own.racesWon.includes(before.race);
  const isAnnulled = isSameRace && before.wonAt && before.wonAt !== now.wonAt;
  const [first] = now.members;
  const joined = now.count - before.count;
  /** @type {[News["kind"], unknown, string][]} */
  const candidates = [
    ["annulled", isOwnAnnulled, "Quien administra el grupo ha anulado tu victoria."],
    [
      "annulled",
      isAnnulled && !isOwnAnnulled,
      `Se ha anulado la victoria${before.winnerAlias ? ` de ${before.winnerAlias}` : ""}.`,
    ],
    ["annulled", isAnnulled && !now.wonAt, "La carrera vuelve a estar abierta."],
    ["race", !isSameRace, `Ha empezado la carrera ${now.race}.`],
    ["won", now.wonAt && now.wonAt !== before.wonAt, hasWon(now) ? "¡Has ganado la carrera!" : verdict(now)],
    ["owner", presides(now) && !presides(before), "Ahora administras tú el grupo."],
    [
      "progress",
      isOpen && first.place && first.cardId !== now.own.cardId && first.marked > before.members[0].marked,
      `${first.shownAs} lleva ya ${first.marked} de ${SITUATIONS}.`,
    ],
    [
      "progress",
      isOpen &&
        before.own.cardId === now.own.cardId &&
        Number(now.own.place) > (before.own.place ?? Infinity),
      `Has bajado del puesto ${before.own.place} al ${now.own.place}.`,
    ],
    [
      "progress",
      joined,
      `Hay ${counted(Math.abs(joined), "miembro", "miembros")} ${joined > 0 ? "más" : "menos"}.`,
    ],
  ];
  return candidates.flatMap(([kind, holds, text]) => (holds ? { kind, text } : []));
}

/** @param {Note} note One whose seat has gone. */
export function ending({ ending, expiresAt }) {
  switch (ending?.why) {
    case "removed":
      return "Ya no estás en este grupo: quien lo administra te ha expulsado. Tu cartón sigue siendo tuyo.";
    case "expired":
      return `Tu cartón caducó el ${dayAndHour(Date.parse(expiresAt ?? ""))}, y con él tu sitio en el grupo.`;
    case "handedOn":
      return `Tu sitio ha pasado al cartón n.º ${serial(ending.cardId ?? "")}, que está en otro dispositivo. Para traerlo, abre allí «Guardar mi cartón» y usa aquí su enlace privado.`;
    case "gone":
      return GONE;
    default:
      return "Ya no estás en este grupo con ninguno de los cartones de este dispositivo.";
  }
}

export const GONE =
  "Este grupo ya no existe: lo han cerrado o se ha quedado sin cartones. Cada cual conserva el suyo.";
export const MOVING =
  "Estamos pasando tu sitio al cartón nuevo. Si no hay conexión, se hará en cuanto vuelva.";

/** @param {number} at */
export const asOf = (at) => `Así estaba el ${dayAndHour(at)}.`;
