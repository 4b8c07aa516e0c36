// The organiser's real state code, in Node. It takes one order a line, and each of its requests waits for one.

import { createInterface } from "node:readline";

const stored = new Map();
let waiting = null;

Object.defineProperty(globalThis, "navigator", { value: {} });
Object.assign(globalThis, {
  localStorage: {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, value) => stored.set(key, value),
    removeItem: (key) => stored.delete(key),
  },
  setTimeout: () => 0, // Only the test decides what is late.
  reportError: (error) => {
    throw error;
  },
  fetch: (url, { method, headers, body }) =>
    new Promise((resolve, reject) => {
      waiting = { request: { url, method, headers, body }, resolve, reject };
    }),
});

const load = (path) => import(`../../theme/static/js/${path}.js`);
const gameStore = await load("organiser/state/game-store");
const { open, record, scene } = await load("organiser/state/open-game");
const { sync } = await load("organiser/state/sync");
const catchUp = await load("rules/catch-up");
const { stakes } = await load("rules/losses");
const { judge } = await load("rules/verdict");

const orders = {
  open({ secret, ...game }) {
    gameStore.add(game, secret);
    open(game.id, "cantar");
  },
  poll: () => void sync(scene().game.id),
  act: (round, action) => record(scene().game.id, round, action),
  check(label, prize) {
    const { game, batches } = scene();
    const { cells, newWins } = judge(game, batches, label, prize);
    if (newWins.length) record(game.id, game.round, { kind: "check", prize, label, cells });
  },
  /** Gives the wins that its user was warned of. */
  choose(choice) {
    const { game, ledger } = scene();
    const chosen = catchUp[choice](ledger, catchUp.conflictIn(ledger));
    gameStore.update(game.id, () => chosen);
    return stakes(ledger, chosen);
  },
  /** With no reply, the request fails. */
  answer(reply) {
    const { resolve, reject } = waiting;
    waiting = null;
    if (!reply) return reject(new TypeError("No network"));
    const { status, headers, body } = reply;
    resolve({ status, ok: status < 300, headers: new Headers(headers), json: async () => JSON.parse(body) });
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [order, ...details] = JSON.parse(line);
  const result = orders[order](...details);
  await new Promise(setImmediate);
  const { game, ledger } = scene();
  const { pending, notices } = ledger;
  const conflict = catchUp.conflictIn(ledger);
  console.log(
    JSON.stringify({ result, game, pending, notices, conflict, request: waiting?.request ?? null }),
  );
}
