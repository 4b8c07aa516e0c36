// What the owner can do. Each question says what it will do to the board that the owner was looking at.

import { signal } from "@preact/signals";
import type { Summary } from "../../cards/state/group-notes";
import { isRefusal, request } from "../../shared/api";
import { counted } from "../../shared/text";
import { afterAsking } from "../after-asking";
import { verdict } from "../race-text";
import { actingCard, forgetSeat } from "../seats";
import type { Member } from "../standings";
import { shown } from "./state";

const { groupId } = shown;
const SEATS_A_REQUEST = 500;

/** While it is set, the page asks for a new password, and starts with this reason. */
export const passwordReason = signal<string | null>(null);

export async function setPassword(password: string | null) {
  const { id, secret } = await actingCard(groupId);
  await request("PATCH", `/api/groups/${groupId}?card=${id}`, { secret, body: { password } });
}

/** Resolves to whether they are known to have been removed. */
export async function offerToRemove({ joinPolicy }: Summary, members: Member[]) {
  const isOne = members.length === 1;
  const who = isOne ? members[0].shownAs : `${members.length} miembros`;
  const winCount = members.flatMap(({ racesWon }) => racesWon).length;
  const wins = winCount ? `, con ${counted(winCount, "victoria", "victorias")}` : "";
  const stillWon = members.some(({ isWinner }) => isWinner)
    ? " La carrera seguirá ganada: si el bingo ganador era falso, anula además la victoria."
    : "";
  const body = isOne
    ? `${who} sale del marcador${wins}, pero conserva su cartón.${stillWon}`
    : `${who} salen del marcador${wins}, pero conservan sus cartones.${stillWon}`;
  const isRemoved = await afterAsking(
    shown,
    { title: "¿Expulsar del grupo?", body, yes: "Expulsar" },
    async () => {
      const { id, secret } = await actingCard(groupId);
      const memberIds = members.map(({ memberId }) => memberId);
      return request("POST", `/api/groups/${groupId}/removals?card=${id}`, { secret, body: { memberIds } });
    },
  );
  const wayBack = joinPolicy === "open" ? "con el enlace" : "con la contraseña de ahora";
  if (isRemoved)
    passwordReason.value = `${who} ya no ${isOne ? "está, pero podría" : "están, pero podrían"} volver ${wayBack}. `;
  return isRemoved;
}

export function offerToHandOver({ memberId, shownAs, expired }: Member) {
  const resting = expired ? ", aunque está en reposo y puede que no vuelva" : "";
  const body = `${shownAs} pasa a administrarlo${resting}. Tú sigues dentro, pero no podrás deshacerlo: tendría que devolvértelo.`;
  return afterAsking(shown, { title: "¿Ceder el grupo?", body, yes: "Cederlo" }, async () => {
    const { id, secret } = await actingCard(groupId);
    await request("PATCH", `/api/groups/${groupId}?card=${id}`, { secret, body: { owner: memberId } });
    return `Ahora lo administra ${shownAs}.`;
  });
}

export function offerToDropPassword() {
  const body = "Podrá entrar cualquiera que tenga el enlace, también la gente expulsada.";
  return afterAsking(shown, { title: "¿Quitar la contraseña?", body, yes: "Quitarla" }, async () => {
    await setPassword(null);
    return "Ya no hay contraseña.";
  });
}

export function offerToAnnul({ race, winnerAlias, members }: Summary, wonAt: string) {
  const next = members.find(({ bingoAt, isWinner }) => bingoAt && !isWinner);
  const effects = [
    winnerAlias &&
      `${winnerAlias} pierde esta victoria, aunque conserva su diploma y puede intentarlo con otro cartón.`,
    next ? `Gana ${next.shownAs}, que cantó después.` : "La carrera vuelve a estar abierta.",
    "No se puede deshacer.",
  ];
  const body = effects.filter(Boolean).join(" ");
  return afterAsking(shown, { title: "¿Anular la victoria?", body, yes: "Anular" }, async () => {
    const { id, secret } = await actingCard(groupId);
    const after = await request("POST", `/api/groups/${groupId}/annul?card=${id}`, {
      secret,
      body: { wonAt },
    });
    return after.race === race
      ? `Victoria anulada. ${verdict(after)}`
      : "Ya ha empezado otra carrera: no se ha anulado nada.";
  });
}

export function offerToClose({ memberCount: count }: Summary) {
  const whom = count > 1 ? ` para sus ${count} miembros` : "";
  const body = `El grupo, su marcador y sus victorias desaparecen${whom}. Los cartones y los diplomas se quedan.`;
  return afterAsking(shown, { title: "¿Cerrar el grupo?", body, yes: "Cerrar para siempre" }, async () => {
    const { id, secret } = await actingCard(groupId);
    // Clearing the seats of a very large group takes several requests.
    for (let left = Math.ceil(count / SEATS_A_REQUEST); ; left--) {
      try {
        await request("DELETE", `/api/groups/${groupId}?card=${id}`, { secret });
        break;
      } catch (error) {
        if (left <= 1 || !isRefusal(error, "unavailable", "unreachable")) throw error;
      }
    }
    forgetSeat(groupId);
    return null;
  });
}
