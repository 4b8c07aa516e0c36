// /organizar. The address says what is showing: #game={id}&tab={tab}, with &k={key} or &label={label} to arrive.

import { explain, request } from "../core/api.js";
import { keepOffline } from "../core/offline.js";
import { byId, setText, startEach } from "../ui/dom.js";
import { guardDoubleTaps } from "../ui/double-tap.js";
import * as desk from "./desk.js";
import { drawGameList } from "./printing/home.js";
import { startNewGame } from "./printing/new-game.js";
import * as gameStore from "./state/game-store.js";

const NO_KEY =
  "Este dispositivo no tiene la llave de esa partida. Si la organizas tú, abre su enlace privado o escanea " +
  "su hoja. Si solo juegas, vuelve a escanear tu cartón cuando haya conexión.";

const title = document.title;

async function follow() {
  const address = location.hash;
  const wanted = new URLSearchParams(address.slice(1));
  const [id, key] = [wanted.get("game")?.toLowerCase() ?? "", wanted.get("k")];
  const failure = key && key !== gameStore.get(id)?.secret ? await takeKey(id, key) : null;
  const opens = !failure && gameStore.get(id) !== null;
  if (address !== location.hash) return;
  byId("home").hidden = opens;
  if (opens) return desk.show(id, wanted);
  desk.hide();
  document.title = title;
  setText(byId("link-trouble"), failure ?? (id && NO_KEY));
  drawGameList();
  byId("home-body").hidden = false;
}

/**
 * A key is kept only once the server has taken it, so a mangled link can't replace a good one.
 * @param {string} id
 * @param {string} secret
 * @returns {Promise<string | null>} What went wrong.
 */
async function takeKey(id, secret) {
  if (!/^\w{8}$/.test(id) || !/^[\w-]+$/.test(secret)) return "Ese enlace está mal copiado. Ábrelo entero.";
  try {
    gameStore.add(await request("GET", `/api/games/${id}`, { secret }), secret);
    return null;
  } catch (error) {
    return `No se ha podido abrir la partida. ${explain(error)}`;
  }
}

addEventListener("hashchange", follow);
startEach(guardDoubleTaps, () => desk.startDesk(keepOffline()), startNewGame, follow);
