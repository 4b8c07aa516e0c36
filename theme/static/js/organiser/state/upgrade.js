// Reads a game as the first release stored it: with a `plan` of calls and a list of `checks`, and with no claims.

import { callsIn } from "../../rules/game.js";
import { completedOn } from "../../rules/prizes.js";

/** @import {Game} from "../../rules/game.js" */
/** @import {Ledger, Step} from "../../rules/ledger.js" */
/** @import {Cells, Prize} from "../../rules/prizes.js" */

/**
 * @typedef {object} FirstFormat
 * @property {{round: number, rounds: number[][], bases: number[][]} | null} plan Calls by round, from `round` on.
 * @property {{round: number, label: string, cells: Cells, calls: number[], prizes: Prize[]}[]} checks
 */

/** A page of that release may still be open, and takes a game without these for a damaged one. */
export const NOTHING_PLANNED = { plan: null, checks: [] };

const LACKING = { shape: "3x4", prizeNames: {}, sponsor: null, awards: [], caller: null, calledAt: null };

/**
 * @param {Ledger & FirstFormat} stored
 * @param {(serial: number) => Cells | undefined} cellsOf
 * @returns {Ledger}
 */
export function upgraded(stored, cellsOf) {
  const { wins, claims } = stored.known;
  /** @type {Game} */
  const known = {
    ...LACKING,
    ...stored.known,
    claims:
      claims ??
      wins.flatMap(({ round, prize, serial }) => {
        const cells = cellsOf(serial);
        return cells ? { round, prize, serial, cells, player: null, checkedAt: null } : [];
      }),
  };
  const pending = [...(stored.pending ?? []), ...stepsIn(stored)];
  return { ...stored, ...NOTHING_PLANNED, known, pending, notices: stored.notices ?? [] };
}

/**
 * @param {Ledger & FirstFormat} stored
 * @returns {Step[]}
 */
function stepsIn({ known, plan, checks }) {
  const actions = [];
  for (const [index, to] of plan?.rounds.entries() ?? []) {
    const { round, rounds, bases } = /** @type {NonNullable<typeof plan>} */ (plan);
    const base = bases.find((each) => each.join() === callsIn(known, round).join()) ?? bases[0];
    if (index) actions.push({ kind: "round", round: round + index - 1, from: rounds[index - 1] });
    actions.push({ kind: "calls", round: round + index, from: index ? [] : base, to, caller: "" });
  }
  for (const { round, label, cells, calls, prizes } of checks) {
    const won = prizes.filter((prize) => completedOn(cells, calls, prizes)[prize]);
    actions.push(...won.map((prize) => ({ kind: "check", round, prize, label, cells })));
  }
  const at = new Date().toISOString();
  return actions.map(
    (action, index) => /** @type {Step} */ ({ ...action, id: `${known.revision}.${index}`, at }),
  );
}
