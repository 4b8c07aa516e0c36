// The guests' tickets of each game, kept so that this device checks them offline.

import * as storage from "../../core/storage.js";
import { serialOf } from "../../rules/labels.js";

/** @import {Game} from "../../rules/game.js" */
/** @import {Ticket} from "../../rules/guest.js" */

/** @typedef {[label: string, name: string | null, fromRound: number, ...cells: number[]]} Packed */

/** @type {{text: string | null, edition: string, tickets: Map<number, Ticket>}} */
let lastRead = { text: null, edition: "", tickets: new Map() };

/**
 * It changes with each ticket that is given out, renamed or voided.
 * @param {Game} game
 */
const editionOf = ({ tickets, pastEdits }) => (tickets ? `${tickets}.${pastEdits}` : "");

/** @param {string} id */
function read(id) {
  const text = storage.read(`tickets.${id}`);
  if (text !== lastRead.text) {
    /** @type {{edition?: string, packed?: Packed[]}} */
    const { edition = "", packed = [] } = Object(storage.readJson(`tickets.${id}`));
    const all = packed.map(([label, name, fromRound, ...cells]) => ({
      serial: serialOf(label),
      label,
      name,
      fromRound,
      cells: cells.map((number) => number || null),
    }));
    lastRead = { text, edition, tickets: new Map(all.map((ticket) => [ticket.serial, ticket])) };
  }
  return lastRead;
}

/**
 * By serial. The very same object until it changes.
 * @param {Game} game
 */
export const heldTickets = (game) => read(game.id).tickets;

/** @param {Game} game */
export const lacksTickets = (game) => read(game.id).edition !== editionOf(game);

/**
 * @param {Game} game
 * @param {Ticket[]} tickets
 */
export function keepTickets(game, tickets) {
  const packed = tickets.map(({ label, name, fromRound, cells }) => [
    label,
    name,
    fromRound,
    ...cells.map(Number),
  ]);
  storage.write(`tickets.${game.id}`, JSON.stringify({ edition: editionOf(game), packed }));
}
