// The address says what is showing: #game={id}&tab={tab}. A private link adds &k={key}, and a scanned card &label={label}.

import { batch, effect, signal } from "@preact/signals";
import { explain, orNullIfRefused, request } from "../../shared/api";
import { poll } from "../../shared/poll";
import { site } from "../../shared/site";
import { offerCheck } from "../checking/check";
import { showAsOwn } from "../own-game";
import type { Game } from "../rules/game";
import { readGameId, readLabel } from "../rules/labels";
import { hasPhones } from "../rules/phones";
import { trouble } from "../state/connection";
import { desk, opened, TABS, type Tab, tabLink } from "../state/desk";
import { addGame, type SavedGame, savedGame } from "../state/saved-games";
import { sync } from "../state/sync";
import { mayOpen } from "./tabs";

const NO_KEY =
  "Este dispositivo no tiene la llave de esa partida. Si la organizas tú, abre su enlace privado o escanea " +
  "su hoja. Si solo juegas, vuelve a escanear tu cartón cuando haya conexión.";

// A shout can come after a long silence, so polling slows down only once the evening seems to be over.
const PACE = { fastest: 1500, slowest: 5000, patience: () => 10 * 60_000 };

/** Null unless the home screen is showing. It then says why a link didn't open, or is empty. */
export const homeNotice = signal<string | null>(null);

export function followAddress() {
  const polling = poll(pollOpenGame, PACE);
  const homeTitle = document.title;
  effect(() => {
    const now = desk.value;
    document.title = now ? `${now.game.title}${now.game.isOwn ? "" : ` · ${site.name}`}` : homeTitle;
    showAsOwn(now?.game.isOwn);
    if (now) document.body.dataset.showing = now.tab;
    else delete document.body.dataset.showing;
    // The game was deleted, here or in another tab.
    if (opened.value && !now) location.hash = "partidas";
  });
  const follow = () => openAddress().then(polling.now);
  addEventListener("hashchange", follow);
  follow();
}

async function openAddress() {
  const address = location.hash;
  const wanted = new URLSearchParams(address.slice(1));
  const [id, key] = [readGameId(wanted.get("game") ?? ""), wanted.get("k")];
  const failure = key && key !== savedGame(id)?.secret ? await takeKey(id, key) : null;
  if (address !== location.hash) return;
  // A dialog that stayed open would block the next screen, or put a private link on the projector.
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const saved = failure ? null : savedGame(id);
  batch(() => {
    homeNotice.value = saved ? null : (failure ?? (id && NO_KEY));
    opened.value = saved ? { id, tab: tabFor(saved, wanted) } : null;
  });
  if (!opened.value) return;
  // The key and the label leave the address, which may end up on a projector.
  history.replaceState(history.state, "", tabLink(id, opened.value.tab));
  const label = readLabel(wanted.get("label") ?? "");
  if (label) offerCheck(label, { atOnce: wanted.has("now"), prize: wanted.get("prize") });
}

function tabFor(saved: SavedGame, wanted: URLSearchParams): Tab {
  const game = saved.known;
  const named = TABS.find((tab) => tab === wanted.get("tab") && mayOpen(saved, tab));
  if (named) return named;
  if (saved.isHelper) return "comprobar";
  // Whoever is handed the key in the middle of a round has come to check, not to call.
  if (readLabel(wanted.get("label") ?? "") || (wanted.has("k") && game.calls.length)) return "comprobar";
  return game.printed || hasPhones(game) ? "cantar" : "imprimir";
}

/** Keeps a key only once the server has accepted it, so a mangled link can't replace a good one. Gives any error. */
async function takeKey(id: string, secret: string): Promise<string | null> {
  if (!/^\w{8}$/.test(id) || !/^[\w-]+$/.test(secret)) return "Ese enlace está mal copiado. Ábrelo entero.";
  try {
    const game = await readGame(id, secret);
    if (game.helperSecret || !(await holdsOrganisersKey(id))) addGame(game, secret);
    return null;
  } catch (error) {
    return `No se ha podido abrir la partida. ${explain(error)}`;
  }
}

const readGame = (id: string, secret: string) => request<Game>("GET", `/api/games/${id}`, { secret });

/** An organiser who tries the helpers' link must not lose their own key by it. */
async function holdsOrganisersKey(id: string): Promise<boolean> {
  const saved = savedGame(id);
  if (!saved || saved.isHelper) return false;
  return Boolean(saved.keyRequest ?? (await orNullIfRefused(readGame(id, saved.secret), "forbidden")));
}

/** Resolves to whether the game has changed. */
async function pollOpenGame(): Promise<boolean> {
  const before = desk.value?.saved;
  if (!before) return false;
  await sync(before.known.id);
  const failure = trouble(before.known.id);
  if (failure) throw failure;
  return before !== desk.value?.saved;
}
