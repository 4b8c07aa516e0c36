// The game that is on the desk, and the tab that is showing: what every panel reads and changes.

import { played } from "../../rules/ledger.js";
import * as gameStore from "./game-store.js";
import { send, sync } from "./sync.js";

/** @import {Game, Ledger} from "../../rules/ledger.js" */

/** @typedef {{ledger: Ledger, game: Game, batches: gameStore.Batch[], tab: string}} Scene */

let opened = { id: "", tab: "" };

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
  return ledger && { ledger, game: played(ledger), batches: gameStore.batches(ledger.known), tab: opened.tab };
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
 * @param {Scene} now
 * @param {number} serial
 */
export const heldCard = ({ batches }, serial) => batches.map(({ cards }) => cards.get(serial)).find(Boolean);

/**
 * Takes effect here at once, and on the server when it can.
 * @param {string} id
 * @param {(ledger: Ledger) => Ledger} change
 */
export function record(id, change) {
  gameStore.update(id, change);
  sync(id);
}

/**
 * For what only the server can do. It hears what is pending first.
 * @param {string} id
 * @param {string} method
 * @param {string} tail
 * @param {object} body
 */
export async function askServer(id, method, tail, body) {
  await sync(id);
  const reply = await send(id, method, tail, body);
  await sync(id);
  return reply;
}
