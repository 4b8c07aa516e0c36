// A race, in words.

import { SITUATIONS, serial } from "../cards/rules/card";
import type { GroupNote, Summary } from "../cards/state/group-notes";
import { dayAndHour } from "../shared/calendar";
import { counted } from "../shared/text";

interface News {
  kind: "race" | "annulled" | "won" | "owner" | "progress";
  text: string;
}

export function verdict({ wonAt, winnerAlias }: Pick<Summary, "wonAt" | "winnerAlias">) {
  if (winnerAlias) return `Ha ganado ${winnerAlias}.`;
  return wonAt ? "Ya hubo bingo ganador, de alguien que ya no está en el grupo." : "";
}

/** For the last board that was seen of a group. */
export const lastVerdict = (summary: Summary) => verdict(summary) || "Aún no había ganado nadie.";

export function ownPlace({ you, playingCount, race, wonAt }: Summary) {
  if (!you) return "";
  if (you.isWinner) return "¡Has ganado!";
  const score = you.bingoAt ? "bingo" : `${you.marked} de ${SITUATIONS}`;
  // In a large group, the count may not include the member yet.
  if (you.place)
    return you.bingoAt || you.marked
      ? `${you.place}.º de ${Math.max(you.place, playingCount)}, con ${score}`
      : score;
  if (you.race < race) return `${wonAt ? "No has corrido" : "Aún no has entrado en"} la carrera ${race}`;
  return you.annulled ? "Bingo anulado" : `Te quedaste en ${score}`;
}

/** templates/groups/group.html says the same. */
export const tally = ({ playingCount, restingCount, wonAt }: Summary) =>
  `${playingCount} ${wonAt ? "en la clasificación" : "en carrera"}${restingCount ? ` · ${restingCount} en reposo` : ""}`;

export function honours({ honours, honouredCount }: Summary) {
  const named = honours.map(({ shownAs, wins }) => `${shownAs}\u00a0★${wins}`);
  const others = honouredCount > named.length ? ` y ${honouredCount - named.length} más` : "";
  return named.length ? `Palmarés: ${named.join(", ")}${others}.` : "";
}

/** For a race that nobody has won yet. */
export function leader({ members: [first], leaderCount, you }: Summary) {
  if (!leaderCount) {
    const who = first.cardId ? "Tú, que te quedaste" : `${first.shownAs}, que se quedó`;
    return first.expired && first.marked ? `${who} en ${first.marked} de ${SITUATIONS}` : "";
  }
  if (!first.marked) return "Nadie ha marcado todavía";
  const name = you?.place === first.place ? "Tú" : first.shownAs;
  return `${name}${leaderCount > 1 ? ` y ${leaderCount - 1} más` : ""}, con ${first.marked} de ${SITUATIONS}`;
}

/** How long a bingo took. templates/groups/_rows.html says the same. */
export function duration(seconds: number) {
  if (seconds < 60) return `${seconds}\u00a0s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}\u00a0min`;
  return seconds < 2 * 86_400
    ? `${Math.floor(seconds / 3600)}\u00a0h`
    : `${Math.floor(seconds / 86_400)}\u00a0días`;
}

/** What has changed between two readings of a board, with the most important first. */
export function news(before?: Summary, now?: Summary): News[] {
  if (!before?.you || !now?.you) return [];
  const isSameRace = before.race === now.race;
  const isOpen = isSameRace && !now.wonAt;
  const isOwnAnnulled =
    before.you.isWinner && before.wonAt !== now.wonAt && !now.you.racesWon.includes(before.race);
  const isAnnulled = isSameRace && before.wonAt && before.wonAt !== now.wonAt;
  const [first] = now.members;
  const joined = now.memberCount - before.memberCount;
  const candidates: [kind: News["kind"], holds: unknown, text: string][] = [
    ["annulled", isOwnAnnulled, "Quien administra el grupo ha anulado tu victoria."],
    [
      "annulled",
      isAnnulled && !isOwnAnnulled,
      `Se ha anulado la victoria${before.winnerAlias ? ` de ${before.winnerAlias}` : ""}.`,
    ],
    ["annulled", isAnnulled && !now.wonAt, "La carrera vuelve a estar abierta."],
    ["race", !isSameRace, `Ha empezado la carrera ${now.race}.`],
    [
      "won",
      now.wonAt && now.wonAt !== before.wonAt,
      now.you.isWinner ? "¡Has ganado la carrera!" : verdict(now),
    ],
    ["owner", now.you.isOwner && !before.you.isOwner, "Ahora administras tú el grupo."],
    [
      "progress",
      isOpen && first.place && !first.cardId && first.marked > before.members[0].marked,
      `${first.shownAs} lleva ya ${first.marked} de ${SITUATIONS}.`,
    ],
    [
      "progress",
      isOpen &&
        before.you.cardId === now.you.cardId &&
        Number(now.you.place) > (before.you.place ?? Infinity),
      `Has bajado del puesto ${before.you.place} al ${now.you.place}.`,
    ],
    [
      "progress",
      joined,
      `Hay ${counted(Math.abs(joined), "miembro", "miembros")} ${joined > 0 ? "más" : "menos"}.`,
    ],
  ];
  return candidates.flatMap(([kind, holds, text]) => (holds ? { kind, text } : []));
}

/** Why a seat has gone. */
export function ending({ ending }: GroupNote) {
  switch (ending?.why) {
    case "removed":
      return "Ya no estás en este grupo: quien lo administra te ha expulsado. Tu cartón sigue siendo tuyo.";
    case "handedOn":
      return `Tu sitio ha pasado al cartón n.º ${serial(ending.cardId ?? "")}, que está en otro dispositivo. Para traerlo, abre allí «Guardar mi cartón» y usa aquí su enlace privado.`;
    case "locked":
      return "Se ha cambiado el enlace privado del cartón que tenía tu sitio. Para seguir desde aquí, abre el nuevo: está en «Guardar mi cartón», en el dispositivo donde se cambió.";
    case "gone":
      return GONE;
    default:
      return "Ya no estás en este grupo con ninguno de los cartones de este dispositivo.";
  }
}

export const GONE =
  "Este grupo ya no existe: lo han cerrado o se ha quedado sin miembros. Cada cual conserva su cartón.";
export const MOVING =
  "Estamos pasando tu sitio al cartón nuevo. Si no hay conexión, se hará en cuanto vuelva.";

export const asOf = (at: number) => `Así estaba el ${dayAndHour(at)}.`;
