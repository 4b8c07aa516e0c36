// A called game, as the API gives it to the organiser.

/** @import {Award, Claim, Win} from "./podium.js" */
/** @import {Prize} from "./prizes.js" */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} title
 * @property {import("./shapes.js").ShapeName} shape
 * @property {{number: number, text: string}[]} situations
 * @property {Prize[]} prizes
 * @property {Partial<Record<Prize, string>>} prizeNames
 * @property {string | null} sponsor
 * @property {number} printed
 * @property {number} [phones] How many tickets it may give out.
 * @property {number} [tickets] How many it has, void ones included.
 * @property {number} bears
 * @property {string} [printOptions] The query of its print links.
 * @property {string[]} batches
 * @property {[number, number][] | null} handedOut
 * @property {string} expiresAt
 * @property {number} round
 * @property {number} revision
 * @property {number[]} calls
 * @property {string | null} calledAt
 * @property {{id: string | null, heardAt: string} | null} caller The device that last changed the calls.
 * @property {number} [pauses] How many times in this round a device has asked the caller's timer to wait.
 * @property {number[][]} pastRounds
 * @property {number} [pastEdits]
 * @property {Claim[]} claims
 * @property {Win[]} wins
 * @property {Award[]} awards
 * @property {{round: number, serial: number, call: number, cardId: string}[]} diplomas
 */

export const MAX_ROUNDS = 500;

/** @type {(game: Game, round: number) => number[]} */
export const callsIn = (game, round) => game.pastRounds[round - 1] ?? game.calls;

/**
 * The whole game, from a reply that may leave out its earlier rounds.
 * @param {Game} known
 * @param {Game & {fromRound?: number}} reply
 * @returns {Game | null} Null if those rounds have changed too.
 */
export function completed(known, { fromRound, ...reply }) {
  if (!fromRound) return reply;
  if (reply.pastEdits !== known.pastEdits) return null;
  /** @type {<T extends {round: number}>(old: T[], fresh: T[]) => T[]} */
  const joined = (old, fresh) => [...old.filter(({ round }) => round < fromRound), ...fresh];
  return {
    ...reply,
    pastRounds: [...known.pastRounds.slice(0, fromRound - 1), ...reply.pastRounds],
    claims: joined(known.claims, reply.claims),
    wins: joined(known.wins, reply.wins),
    awards: joined(known.awards, reply.awards),
    diplomas: joined(known.diplomas, reply.diplomas),
  };
}

/**
 * How a square is shown: its number and its phrase. In a list of bare numbers, the phrase is its only number.
 * @param {Pick<Game, "situations">} game
 * @returns {(number: number) => {face: string, phrase: string}}
 */
export function squaresOf({ situations }) {
  const isBare = situations.every(({ text }) => /^\d+$/.test(text));
  return (number) => {
    const text = situations[number - 1]?.text ?? "";
    return isBare ? { face: text, phrase: "" } : { face: String(number), phrase: text };
  };
}
