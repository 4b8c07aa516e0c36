// Checking a claim. The server is asked if it answers quickly; the room is never kept waiting for it.

import { ApiError } from "../../core/api.js";
import { readLabel } from "../../rules/labels.js";
import { withCheck } from "../../rules/ledger.js";
import { sharedStart } from "../../rules/prizes.js";
import { judge } from "../../rules/verdict.js";
import { byId, el } from "../../ui/dom.js";
import { input } from "../forms.js";
import { record, scene, showing } from "../state/open-game.js";
import { send, sync, trouble } from "../state/sync.js";
import { verdictView } from "./verdict-view.js";

/** @import {Game} from "../../rules/ledger.js" */
/** @import {Refusal, Verdict} from "../../rules/verdict.js" */

const PATIENCE = 2000;

let busy = false;
/** @type {Game | null} What the verdict on screen was given against. */
let judged = null;

export function startChecking() {
  byId("claim").addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  showing("always", ({ game }) => {
    if (!judged) return;
    const sameRound = game.id === judged.id && game.round === judged.round;
    if (!sameRound || sharedStart(judged.calls, game.calls) < judged.calls.length) clear();
    else byId("verdict-aged").hidden = game.calls.length === judged.calls.length || !isAboutACard();
  });
}

/**
 * A label that came from a QR code.
 * @param {string} label
 * @param {boolean} atOnce Whether someone has already pressed a button to check it.
 */
export function offerCheck(label, atOnce) {
  clear();
  input("label").value = label;
  if (atOnce) check();
  else byId("check").focus();
}

const isAboutACard = () => byId("verdict").querySelector(".verdict-card") !== null;

function clear() {
  judged = null;
  byId("verdict-aged").hidden = true;
  byId("verdict").replaceChildren();
}

async function check() {
  const id = scene()?.game.id;
  if (!id || busy) return;
  // A barcode scanner types the QR code's whole address.
  const typed = input("label")
    .value.trim()
    .replace(/^https?:.*\//i, "");
  busy = true;
  clear();
  byId("verdict").replaceChildren(el("p", { class: "hint" }, "Comprobando…"));
  try {
    const online = readLabel(typed) !== null && (await isUpToDate(id));
    const now = scene();
    if (now?.game.id !== id) return clear();
    const confirmed = online ? await promptly(askServer(now.game, typed)) : null;
    conclude(now.game, confirmed ?? judge(now.game, now.batches, typed), confirmed === null);
  } finally {
    busy = false;
  }
}

/**
 * @param {Game} game
 * @param {Verdict | Refusal} verdict
 * @param {boolean} offline
 */
function conclude(game, verdict, offline) {
  const { id, round, calls, prizes } = game;
  if (!("error" in verdict)) {
    const { label, cells, newWins } = verdict;
    if (newWins.length) record(id, (ledger) => withCheck(ledger, { round, calls, prizes, label, cells }));
    input("label").value = "";
    if (matchMedia("(pointer: coarse)").matches) input("label").blur(); // Its keyboard would hide the verdict.
  }
  judged = game;
  const wins = scene()?.game.wins ?? [];
  byId("verdict").replaceChildren(...verdictView(verdict, { ...game, wins }, offline));
  byId("verdict").scrollIntoView({ block: "nearest" });
}

/** @param {string} id */
async function isUpToDate(id) {
  const caughtUp = sync(id).then(() => !trouble(id) && !scene()?.ledger.plan);
  return !trouble(id) && Boolean(await promptly(caughtUp));
}

/**
 * @param {Game} game
 * @param {string} label
 * @returns {Promise<Verdict | Refusal | null>}
 */
async function askServer({ id, round, calls }, label) {
  try {
    return await send(id, "POST", "/check", { label, round, upTo: calls.length });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return error.isTemporary ? null : { error: error.code, message: error.message };
  }
}

/**
 * @template T
 * @param {Promise<T>} answer
 * @returns {Promise<T | null>} Null if it takes too long.
 */
const promptly = (answer) =>
  Promise.race([answer, new Promise((resolve) => setTimeout(resolve, PATIENCE, null))]);
