// What has happened to this device's cards that the player has yet to hear of, or to decide.

import { linkFailure, setLinkFailure } from "../cards/links.js";
import { play } from "../cards/moves.js";
import { describe } from "../cards/standing.js";
import * as cards from "../cards/store.js";
import { openDiploma } from "../diploma/dialog.js";
import { ask } from "../ui/ask.js";
import { button, byId, drawIfChanged, el } from "../ui/dom.js";

/** @import { Card } from "../cards/card.js" */

let isAsking = false;

export function startQuestions() {
  const look = () => {
    const rescued = cards.all().filter((card) => card.rescued);
    drawIfChanged(byId("rescued"), rescued.map(describe), () => rescued.map(rescueNotice));
    askNext();
  };
  cards.onChange(look);
  document.addEventListener("visibilitychange", look);
  look();
}

async function askNext() {
  if (isAsking || document.hidden) return;
  const [failure, offered] = [linkFailure(), cards.all().find((card) => card.offered)];
  if (!failure && !offered) return;
  isAsking = true;
  if (offered) await choose(offered);
  else if (failure) {
    await ask({ title: "Ese enlace no abre nada", body: failure, choices: {}, cancel: "Entendido" });
    setLinkFailure(null);
  }
  isAsking = false;
  askNext();
}

/** @param {Card} card */
async function choose(card) {
  const here = cards.current();
  const chosen =
    !here ||
    here.id === card.id ||
    (await ask({
      title: "Aquí ya hay otro cartón",
      body: `Este dispositivo juega con el ${describe(here)}, y el enlace abre el ${describe(card)}. El que no elijas queda guardado más abajo.`,
      choices: { link: "Usar el del enlace" },
      cancel: "Seguir con el de aquí",
    }));
  if (!chosen) return cards.update(card.id, () => ({ offered: false }));
  play(card.id);
  return card.sungMarks && openDiploma(card.id);
}

/** @param {Card} card */
function rescueNotice(card) {
  const noted = () => cards.update(card.id, () => ({ rescued: false }));
  const look = card.sungMarks
    ? button("Ver su diploma", () => noted() && openDiploma(card.id), "link")
    : button("Volver a ese", () => play(card.id), "link");
  return el(
    "div",
    { class: "notice" },
    el(
      "p",
      {},
      `No hemos descartado el ${describe(card)}, porque ${card.sungMarks ? "se ha cantado en otro dispositivo" : "sigue en juego y podrías perder algo sin saberlo"}.`,
    ),
    el("div", { class: "lesser" }, look, button("Entendido", noted, "link")),
  );
}
