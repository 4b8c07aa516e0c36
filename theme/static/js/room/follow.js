// Keeps a /p page up to date by fetching it again, so that the server stays its only renderer.

import { ApiError, download, request } from "../core/api.js";
import { poll } from "../core/poll.js";
import * as storage from "../core/storage.js";
import { byId, setText } from "../ui/dom.js";
import { announce, toast } from "../ui/toast.js";

const live = byId("live");
const gameId = live.dataset.game;
const following = poll(look, { fastest: 2500, slowest: 6000 });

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
  const fresh = await fetchLivePart().catch(() => null);
  setText(byId("connection"), fresh ? "" : await whatHappened());
  if (!fresh || fresh.innerHTML === live.innerHTML) return false;
  const before = lastCall();
  live.replaceChildren(...fresh.childNodes);
  if (lastCall() !== before) announce(lastCall());
  return true;
}

const lastCall = () => byId("last-call").textContent ?? "";

async function fetchLivePart() {
  const html = await (await download(location.pathname)).text();
  return new DOMParser().parseFromString(html, "text/html").getElementById("live");
}

async function whatHappened() {
  const error = await request("GET", `/api/games/${gameId}`).catch((reason) => reason);
  if (!(error instanceof ApiError && error.code === "not_found"))
    return "Sin conexión: puede que hayan salido más bolas. Atiende a quien canta.";
  following.stop();
  return "Esta partida ya no existe: ha caducado o la han borrado.";
}
