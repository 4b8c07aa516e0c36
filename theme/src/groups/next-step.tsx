// What a member can do about the race, on the solo page and on the group's page alike.

import { pool } from "../cards/pool";
import { offerNewCard } from "../cards/recovery/new-card";
import { marked } from "../cards/rules/card";
import { takeNewCard } from "../cards/state/actions";
import type { Summary } from "../cards/state/group-notes";
import { request } from "../shared/api";
import { dayAndHour } from "../shared/calendar";
import * as clock from "../shared/clock";
import { afterAsking, type Shown } from "./after-asking";
import { actingCard, holder } from "./seats";
import type { Member } from "./standings";

interface Step {
  text: string;
  action?: { label: string; take(shown: Shown, summary: Summary): unknown };
}

export function nextStep(summary: Summary): Step | null {
  const { you: own, race, wonAt, anyoneMayStartAt, ownerAlias: ownerName, lastWinnerAlias } = summary;
  if (!own) return null;
  const rest = own.expired ? restText(own) : "";
  const annulled =
    own.annulled && own.race === race ? "Tu bingo fue anulado, pero el diploma sigue valiendo. " : "";
  if (wonAt) {
    const over = `${annulled}${rest}La carrera ha terminado. ¿Revancha?`;
    const opens = Date.parse(anyoneMayStartAt ?? "");
    if (mayStartRace(summary)) return { text: over, action: { label: "Otra carrera", take: offerRace } };
    return {
      text: `${over} Pídesela a ${ownerName}, que administra el grupo. Desde el ${dayAndHour(opens)} podrás empezarla tú.`,
    };
  }
  if (annulled)
    return {
      text: `${annulled}La carrera está abierta.`,
      action: { label: "Intentarlo con otro cartón", take: enterWithNewCard },
    };
  if (own.race === race && own.expired)
    return {
      text: `${rest}Nadie ha cantado bingo, así que la carrera sigue abierta.`,
      action: { label: "Volver a la carrera", take: enterWithNewCard },
    };
  if (own.race === race) return null;
  const result = lastWinnerAlias ? `La carrera ${race - 1} la ganó ${lastWinnerAlias}. ` : "";
  if (own.expired)
    return {
      text: `${rest}${result}Ya ha empezado la ${result ? "" : "carrera "}${race}.`,
      action: { label: `Entrar en la carrera ${race}`, take: enterWithNewCard },
    };
  const kept = own.completedAt ? "" : " Puedes acabarlo antes por el diploma, pero ya no gana.";
  return {
    text: `Ha empezado la carrera ${race}, y tu cartón es anterior.${kept}`,
    action: { label: `Entrar en la carrera ${race}`, take: enterWithNewCard },
  };
}

const restText = ({ expiresAt, racesWon }: Member) =>
  `Tu cartón caducó el ${dayAndHour(Date.parse(expiresAt ?? ""))}, pero conservas tu sitio${racesWon.length ? " y tus victorias" : ""}. `;

export const mayStartRace = ({ you, anyoneMayStartAt }: Summary) =>
  Boolean(you && (you.isOwner || Date.parse(anyoneMayStartAt ?? "") <= clock.now()));

export function NextStep({ shown, summary }: { shown: Shown; summary: Summary }) {
  const step = nextStep(summary);
  if (!step) return null;
  const { text, action } = step;
  return (
    <>
      <p>{text}</p>
      {action?.take === enterWithNewCard && summary.you?.expired && holder(shown.groupId)?.linkShown && (
        <p class="hint">El cartón nuevo tendrá otro enlace privado: acuérdate de guardarlo.</p>
      )}
      {action && (
        // The key keeps the focus from passing from one step's button to another's.
        <div class="actions" key={action.label}>
          <button type="button" class="button primary" onClick={() => action.take(shown, summary)}>
            {action.label}
          </button>
        </div>
      )}
    </>
  );
}

export function offerRace(shown: Shown, { race, wonAt }: Summary) {
  const result = wonAt
    ? "La victoria queda apuntada, y ya no se podrá anular."
    : `La carrera ${race} acaba sin que gane nadie.`;
  const body = `${result} Nadie pierde su sitio ni su cartón: cada cual, tú también, entra con uno nuevo cuando quiera.`;
  return afterAsking(shown, { title: `¿Empezar la carrera ${race + 1}?`, body, yes: "Empezar" }, async () => {
    const { id, secret } = await actingCard(shown.groupId);
    await request("POST", `/api/groups/${shown.groupId}/races?card=${id}`, { secret, body: { race } });
    return `Ha empezado la carrera ${race + 1}.`;
  });
}

async function enterWithNewCard({ groupId, showCard }: Shown) {
  const card = holder(groupId);
  if (!card) return;
  // The button has said what it does, so the player is asked only if marks or a saved link are at stake.
  if (!marked(card.marks) && !card.linkShown) takeNewCard(pool(), card);
  else if (!(await offerNewCard(card.id))) return;
  showCard();
}
