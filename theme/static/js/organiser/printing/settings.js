// The title, the prizes and the cards handed out; and the two ways to be rid of a game.

import { explain } from "../../core/api.js";
import { readRanges, writeRanges } from "../../rules/labels.js";
import { isBehind } from "../../rules/ledger.js";
import { PRIZES } from "../../rules/prizes.js";
import { ask } from "../../ui/ask.js";
import { byId } from "../../ui/dom.js";
import { onSubmit } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";
import { chosenPrizes, input, invalid } from "../forms.js";
import * as gameStore from "../state/game-store.js";
import { acting, askServer, showing } from "../state/open-game.js";
import { send } from "../state/sync.js";

/** @import {Scene} from "../state/open-game.js" */

const form = () => byId("settings", HTMLFormElement);
/** @type {Scene["game"] | undefined} What the fields were last filled from. */
let shown;

export function startSettings() {
  onSubmit(form(), save);
  form().addEventListener("change", showStakes);
  byId("forget").addEventListener("click", acting(forget));
  byId("delete").addEventListener("click", acting(erase));
  showing(["ajustes"], fill);
}

/**
 * Each field's text, by its id.
 * @param {Scene["game"]} game
 * @returns {Record<string, string>}
 */
const textsOf = ({ title, sponsor, handedOut, prizeNames }) => ({
  title,
  sponsor: sponsor ?? "",
  "handed-out": writeRanges(handedOut ?? []),
  ...Object.fromEntries(PRIZES.map((prize) => [`stake-${prize}`, prizeNames[prize] ?? ""])),
});

/**
 * A field that hasn't been edited follows the game, and what is being typed stays.
 * @param {Scene} now
 */
function fill({ game }) {
  const before = shown?.id === game.id ? shown : null;
  shown = game;
  byId("room-link").setAttribute("href", `/p/${game.id}`);
  for (const [id, text] of Object.entries(textsOf(game)))
    if (!before || (input(id).value === textsOf(before)[id] && input(id).value !== text))
      input(id).value = text;
  if (before && chosenPrizes(form()).join() !== before.prizes.join()) return;
  for (const box of form().querySelectorAll("input")) {
    if (box.name === "prizes") box.checked = game.prizes.some((prize) => prize === box.value);
  }
  showStakes();
}

function showStakes() {
  for (const prize of PRIZES) byId(`stake-${prize}-field`).hidden = !chosenPrizes(form()).includes(prize);
}

/** Only what was edited is sent, so another device's changes to the rest stay. */
async function save() {
  const [game, ranges, prizes] = [shown, readRanges(input("handed-out").value), chosenPrizes(form())];
  if (!game || !ranges)
    throw invalid("Escribe los cartones repartidos como tramos, de menor a mayor: «1-85, 90».");
  /** @param {string} id */
  const isEdited = (id) => input(id).value !== textsOf(game)[id];
  const stakes = Object.fromEntries(PRIZES.map((prize) => [prize, input(`stake-${prize}`).value]));
  const body = {
    ...(isEdited("title") && { title: input("title").value }),
    ...(isEdited("sponsor") && { sponsor: input("sponsor").value }),
    ...(isEdited("handed-out") && { handedOut: ranges.length ? ranges : null }),
    ...(PRIZES.some((prize) => isEdited(`stake-${prize}`)) && { prizeNames: stakes }),
    ...(prizes.join() !== game.prizes.join() && { prizes }),
  };
  await askServer(game.id, "PATCH", "", body);
  toast("Guardado.");
}

/** @param {Scene} now */
async function forget({ game, ledger }) {
  const unsent = isBehind(ledger) ? " Hay bolas o premios sin enviar, y se perderán." : "";
  const sure = await ask({
    title: "¿Quitarla de este dispositivo?",
    body: `La partida sigue existiendo, pero para volver a abrirla aquí hará falta su llave.${unsent}`,
    choices: { yes: "Quitarla" },
    cancel: "Dejarla",
  });
  if (sure) gameStore.remove(game.id);
}

/** @param {Scene} now */
async function erase({ game }) {
  const sure = await ask({
    title: "¿Borrar la partida?",
    body: "Sus cartones dejan de valer y sus resultados se pierden, para todo el mundo y sin vuelta atrás. Los diplomas se quedan.",
    choices: { yes: "Borrarla" },
    cancel: "Conservarla",
  });
  if (!sure) return;
  try {
    await send(game.id, "DELETE");
    gameStore.remove(game.id);
    toast("Partida borrada.");
  } catch (error) {
    toast(explain(error));
  }
}
