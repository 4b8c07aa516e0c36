// Keeps a /p page up to date. It follows the round as phones do, and fetches the page again when that changes, so
// the server stays its only renderer.

import { download, isRefusal, watch } from "../core/api.js";
import { poll } from "../core/poll.js";
import * as storage from "../core/storage.js";
import { byId, setText } from "../ui/dom.js";
import { announce, toast } from "../ui/toast.js";

// For what the round doesn't tell: a prize's name, or an eleventh winner.
const REDRAWN_AFTER = 60_000;

const live = byId("live");
const gameId = live.dataset.game;
const following = poll(look, { fastest: 2000, slowest: 6000, patience: () => 60_000 });
const watching = watch();
let drawn = { round: null, at: 0 };

document.body.classList.toggle(
  "holds-key",
  ["game", "shapedGame"].some((kind) => storage.read(`${kind}.${gameId}`)),
);

live.addEventListener("click", ({ target }) => {
  const cell = target instanceof Element ? target.closest(".cell") : null;
  const [face, phrase] = ["b", ".phrase"].map((part) => cell?.querySelector(part)?.textContent);
  if (phrase) toast(`${face}. ${phrase}`);
});

async function look() {
  try {
    const round = await watching(`/api/games/${gameId}/live`);
    const isDue = round !== drawn.round || Date.now() - drawn.at > REDRAWN_AFTER;
    const hasChanged = isDue && (await redraw());
    if (isDue) drawn = { round, at: Date.now() };
    setText(byId("connection"), "");
    return hasChanged;
  } catch (error) {
    const isGone = isRefusal(error, "not_found");
    if (isGone) following.stop();
    setText(
      byId("connection"),
      isGone
        ? "Esta partida ya no existe: ha caducado o la han borrado."
        : "Sin conexión: puede que hayan salido más bolas. Atiende a quien canta.",
    );
    throw error;
  }
}

async function redraw() {
  const html = await (await download(location.pathname)).text();
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("live");
  if (!fresh || fresh.innerHTML === live.innerHTML) return false;
  const before = lastCall();
  live.replaceChildren(...fresh.childNodes);
  if (lastCall() !== before) announce(lastCall());
  return true;
}

const lastCall = () => byId("last-call").textContent ?? "";
