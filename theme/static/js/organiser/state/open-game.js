// The game that is on the desk, and the tab that is showing: what every panel reads and changes.

import * as clock from "../../core/clock.js";
import { played, withStep } from "../../rules/ledger.js";
import { stillTrue } from "../../rules/losses.js";
import * as gameStore from "./game-store.js";
import { send, sync } from "./sync.js";
import { heldTickets } from "./ticket-store.js";

/** @import {Game} from "../../rules/game.js" */
/** @import {Action, Ledger} from "../../rules/ledger.js" */

/** @typedef {{ledger: Ledger, game: Game, batches: gameStore.Batch[], tickets: ReturnType<typeof heldTickets>, tab: string}} Scene */

let opened = { id: "", tab: "" };
/** @type {WeakMap<Ledger, Game>} Each panel asks for the scene, and it is played once. */
const games = new WeakMap();

/**
 * @param {string} id Empty for none.
 * @param {string} tab
 */
export function open(id, tab) {
  opened = { id, tab };
  gameStore.changed();
}

/** @returns {Scene | null} */
export function scene() {
  const ledger = gameStore.get(opened.id);
  if (!ledger) return null;
  const game = games.get(ledger) ?? played(ledger);
  games.set(ledger, game);
  return { ledger, game, batches: gameStore.batches(game), tickets: heldTickets(game), tab: opened.tab };
}

/**
 * Draws a panel whenever something changes while it is showing.
 * @param {string[] | "always"} tabs
 * @param {(scene: Scene) => void} draw
 */
export function showing(tabs, draw) {
  gameStore.onChange(() => {
    const now = (tabs === "always" || tabs.includes(opened.tab)) && scene();
    if (now) draw(now);
  });
}

/**
 * For event listeners: acts on the game as it is at that moment.
 * @param {(scene: Scene) => unknown} action
 */
export const acting = (action) => () => {
  const now = scene();
  if (now) action(now);
};

/**
 * Takes effect here at once, and on the server when it can.
 * @param {string} id
 * @param {number} round
 * @param {Action} action
 */
export function record(id, round, action) {
  const step = { ...action, round, id: gameStore.randomName(), at: new Date(clock.now()).toISOString() };
  gameStore.update(id, (before) => {
    const after = withStep(before, step);
    return { ...after, notices: stillTrue(after.notices, played(after)) };
  });
  sync(id);
}

/**
 * For what only the server can do. It hears what is pending first.
 * @param {string} id
 * @param {string} method
 * @param {string} tail
 * @param {object} [body]
 */
export async function askServer(id, method, tail, body) {
  await sync(id);
  const reply = await send(id, method, tail, body);
  await sync(id);
  return reply;
}
