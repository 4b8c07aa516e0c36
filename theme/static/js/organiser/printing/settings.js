// The title, the prizes and the cards handed out; and the two ways to be rid of a game.

import { explain } from "../../core/api.js";
import { readRanges, writeRanges } from "../../rules/labels.js";
import { isBehind } from "../../rules/ledger.js";
import { ask } from "../../ui/ask.js";
import { byId } from "../../ui/dom.js";
import { onSubmit } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";
import * as gameStore from "../state/game-store.js";
import { chosenPrizes, input, invalid } from "../forms.js";
import { acting, askServer, scene, showing } from "../state/open-game.js";
import { send } from "../state/sync.js";

/** @import {Scene} from "../state/open-game.js" */

const form = () => byId("settings", HTMLFormElement);
let filledFrom = "";

export function startSettings() {
  onSubmit(form(), save);
  byId("forget").addEventListener("click", acting(forget));
  byId("delete").addEventListener("click", acting(erase));
  showing(["ajustes"], fill);
}

/** @param {Scene} now */
function fill({ game: { id, title, prizes, handedOut } }) {
  // Calls that arrive from another device must not wipe what is being typed.
  const saved = JSON.stringify([id, title, prizes, handedOut]);
  if (saved === filledFrom) return;
  filledFrom = saved;
  byId("room-link").setAttribute("href", `/p/${id}`);
  input("title").value = title;
  input("handed-out").value = writeRanges(handedOut ?? []);
  for (const box of form().querySelectorAll("input")) {
    if (box.name === "prizes") box.checked = prizes.some((prize) => prize === box.value);
  }
}

async function save() {
  const [id, ranges] = [scene()?.game.id, readRanges(input("handed-out").value)];
  if (!id || !ranges)
    throw invalid("Escribe los cartones repartidos como tramos, de menor a mayor: «1-85, 90».");
  const body = {
    title: input("title").value,
    prizes: chosenPrizes(form()),
    handedOut: ranges.length ? ranges : null,
  };
  await askServer(id, "PATCH", "", body);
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
