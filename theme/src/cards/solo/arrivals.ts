// Tells the player what came of opening a private link, and asks which card to play if there are two.

import { effect, signal, untracked } from "@preact/signals";
import { ask } from "../../shared/ask";
import { toast } from "../../shared/toast";
import { describe } from "../held-text";
import { openDialog } from "../open-dialog";
import { declineOffer, play } from "../state/actions";
import { type Card, isFrozen } from "../state/card";
import { arrival, isLeaving, linkFailure, privatePath, setLinkFailure } from "../state/links";
import { allCards, cardById, currentCard } from "../state/store";

const isAsking = signal(false);
/** A hidden tab leaves the questions to the one that the player is looking at. */
const isVisible = signal(!document.hidden);

export function startWelcomingLinks() {
  document.addEventListener("visibilitychange", () => {
    isVisible.value = !document.hidden;
  });
  effect(welcome);
  effect(() => {
    if (isAsking.value || !isVisible.value) return;
    const [failure, offered] = [linkFailure(), allCards().find((card) => card.offered)];
    if (offered) askOnce(() => chooseCard(offered));
    else if (failure) askOnce(() => explainFailure(failure));
  });
}

function welcome() {
  const card = cardById(arrival.value);
  if (card && isLeaving()) return location.replace(`/diploma${privatePath(card).slice(1)}`);
  arrival.value = null;
  if (!card || card.offered) return;
  if (card.sungMarks) openDialog({ name: "diploma", cardId: card.id });
  else if (!isFrozen(card)) toast("Cartón recuperado, con todas sus desgracias.");
}

async function askOnce(question: () => Promise<void>) {
  isAsking.value = true;
  await untracked(question);
  isAsking.value = false;
}

async function explainFailure(body: string) {
  await ask({ title: "Ese enlace no abre nada", body, choices: {}, cancel: "Entendido" });
  setLinkFailure(null);
}

async function chooseCard(offered: Card) {
  const here = currentCard();
  const isChosen =
    !here ||
    here.id === offered.id ||
    (await ask({
      title: "Aquí ya hay otro cartón",
      body: `Este dispositivo juega con el ${describe(here)}, y el enlace abre el ${describe(offered)}. El que no elijas queda guardado más abajo.`,
      choices: { link: "Usar el del enlace" },
      cancel: "Seguir con el de aquí",
    }));
  if (!isChosen) return declineOffer(offered.id);
  play(offered.id);
  if (cardById(offered.id)?.sungMarks) openDialog({ name: "diploma", cardId: offered.id });
}
