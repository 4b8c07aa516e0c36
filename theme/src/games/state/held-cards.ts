// A game's printed cards and its guests' tickets, kept on the device so that it can check them offline.
// They are stored as rows, with 0 for a blank cell, so that 10,000 cards fit in localStorage.

import type { Schemas } from "../../shared/api";
import * as storage from "../../shared/storage";
import type { Cells, Game, PrintedCard, Ticket } from "../rules/game";
import { serialOf } from "../rules/labels";
import type { CardRange } from "../rules/verdict";
import { type SavedGame, savedGame } from "./saved-games";

type PrintLinks = Pick<Schemas["BatchView"], "htmlUrl" | "pdfUrl">;
export type Batch = CardRange & PrintLinks;

interface StoredBatch extends PrintLinks {
  cards: [label: string, ...cells: number[]][];
}

export interface StoredTickets {
  /** How the game stood when they were asked for. `lastChange` is the latest `edit` of its `ticketChanges`. */
  asOf: Pick<Game, "tickets" | "pastEdits"> & { lastChange: number; voided: number };
  packed: [label: string, name: string | null, fromRound: number, ...cells: number[]][];
  /** When each of those was taken. */
  takenAt: (string | null)[];
}

const NO_TICKETS: StoredTickets = {
  asOf: { tickets: 0, pastEdits: -1, lastChange: 0, voided: 0 },
  packed: [],
  takenAt: [],
};

const packCells = (cells: Cells) => cells.map((number) => number ?? 0);

const unpackCard = (label: string, cells: number[]): PrintedCard => ({
  serial: serialOf(label),
  label,
  cells: cells.map((number) => number || null),
});

const bySerial = <Card extends PrintedCard>(cards: Card[]) =>
  new Map(cards.map((card) => [card.serial, card]));

/** Storage gives the same object until a record changes, so each record is unpacked once. */
function oncePerRecord<Stored extends object, Unpacked>(unpack: (stored: Stored) => Unpacked) {
  const unpacked = new WeakMap<Stored, Unpacked>();
  return (stored: Stored): Unpacked => {
    const result = unpacked.get(stored) ?? unpack(stored);
    unpacked.set(stored, result);
    return result;
  };
}

const unpackBatch = oncePerRecord((stored: StoredBatch): Batch => {
  const cards = stored.cards.map(([label, ...cells]) => unpackCard(label, cells));
  return { ...stored, first: cards[0].serial, last: cards[cards.length - 1].serial, cards: bySerial(cards) };
});

const unpackTickets = oncePerRecord(
  ({ packed, takenAt }: StoredTickets): Map<number, Ticket> =>
    bySerial(
      packed.map(([label, name, fromRound, ...cells], index) => ({
        ...unpackCard(label, cells),
        name,
        fromRound,
        takenAt: takenAt[index],
      })),
    ),
);

function heldBatch(gameId: string, batchId: string): Batch | null {
  const stored = storage.readJson<StoredBatch>(`batch.${gameId}.${batchId}`);
  return stored?.cards?.length ? unpackBatch(stored) : null;
}

/** A batch that came with the helpers' key has no print links, and the organiser needs them. */
export function lacksBatch({ known, isHelper }: SavedGame, batchId: string): boolean {
  const held = heldBatch(known.id, batchId);
  return !held || !(isHelper || held.pdfUrl);
}

/** Those of a game's batches that are on this device, in order. */
export const heldBatches = (game: Game): Batch[] =>
  game.batches.flatMap((id) => heldBatch(game.id, id) ?? []);

export function addBatch(gameId: string, { id, cards, htmlUrl, pdfUrl }: Schemas["BatchView"]) {
  const stored: StoredBatch = {
    htmlUrl,
    pdfUrl,
    cards: cards.map(({ label, cells }) => [label, ...packCells(cells)]),
  };
  if (savedGame(gameId)) storage.writeJson(`batch.${gameId}.${id}`, stored);
}

function storedTickets({ id }: Game): StoredTickets {
  const stored = storage.readJson<StoredTickets>(`tickets.${id}`);
  return stored?.asOf ? stored : NO_TICKETS;
}

export const heldTickets = (game: Game) => unpackTickets(storedTickets(game));

export const ticketsAsOf = (game: Game) => storedTickets(game).asOf;

/** `pastEdits` rises with each ticket that is renamed or voided, and when latecomers are let into a round. */
export function lacksTickets(game: Game): boolean {
  const { tickets, pastEdits } = ticketsAsOf(game);
  return game.tickets > 0 && (tickets !== game.tickets || pastEdits !== game.pastEdits);
}

/** `game` is as it was known before the tickets were asked for, so any later change is fetched too. */
export function setTickets(game: Game, tickets: Ticket[]) {
  const stored: StoredTickets = {
    asOf: {
      tickets: game.tickets,
      pastEdits: game.pastEdits,
      lastChange: game.ticketChanges.at(-1)?.edit ?? 0,
      voided: game.tickets - game.guests,
    },
    packed: tickets.map(({ label, name, fromRound, cells }) => [label, name, fromRound, ...packCells(cells)]),
    takenAt: tickets.map(({ takenAt }) => takenAt ?? null),
  };
  if (savedGame(game.id)) storage.writeJson(`tickets.${game.id}`, stored);
}

export const heldCard = (game: Game, serial: number): PrintedCard | undefined =>
  heldTickets(game).get(serial) ??
  heldBatches(game)
    .find(({ cards }) => cards.has(serial))
    ?.cards.get(serial);
