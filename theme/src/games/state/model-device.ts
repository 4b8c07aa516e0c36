// The organiser's state with no screens, as the two-device model of a bingo night drives it from Python.

import { type Choice, conflictIn, requestFor, stakes } from "../rules/catch-up";
import type { Game, Prize } from "../rules/game";
import type { Action, Step } from "../rules/pending-steps";
import { withVettedNames } from "../rules/phones";
import { judge } from "../rules/verdict";
import { type Desk, desk, opened } from "./desk";
import { RULES } from "./exchange";
import { addGame, queueStep, updateGame } from "./saved-games";
import { createSync } from "./sync";

/** The real rule, but for steps of one kind. */
const requesting = (kind: Step["kind"], faulty: typeof requestFor): Partial<typeof RULES> => ({
  requestFor: (step, known) => (step.kind === kind ? faulty : requestFor)(step, known),
});

const withBody = (wanted: ReturnType<typeof requestFor>, more: object): typeof wanted =>
  typeof wanted === "string" ? wanted : [wanted[0], wanted[1], { ...wanted[2], ...more }];

/** By label, each guest's name as this device first had it. */
const firstSeen = new Map<string, string | null>();

/** Faults that the model must find. */
const FAULTS = {
  "calls are overwritten": requesting("calls", (step, known) => {
    const wanted = requestFor(step, known);
    if (wanted !== "conflict" || step.kind !== "calls" || step.refusal) return wanted;
    return ["PUT", "/calls", { round: step.round, calls: step.to, revision: known.revision }];
  }),
  "an award is overwritten": requesting("award", (step, known) => {
    const everyone = known.wins.map(({ serial }) => serial);
    return requestFor(step.kind === "award" ? { ...step, replaces: everyone } : step, known);
  }),
  "a check lets the name through": requesting("check", (step, known) =>
    withBody(requestFor(step, known), { vetted: true }),
  ),
  "letting through sends the name": requesting("name", (step, known) => {
    const seen = "label" in step ? firstSeen.get(step.label) : undefined;
    return withBody(requestFor(step, known), "player" in step || !seen ? {} : { player: seen });
  }),
  "a note is overwritten": requesting("handOut", (step, known) =>
    "ranges" in step
      ? ["PATCH", "", { round: step.round, handedOut: step.ranges, late: true }]
      : requestFor(step, known),
  ),
  "a late note stays in its round": requesting("handOut", (step, known) =>
    withBody(requestFor(step, known), { late: false }),
  ),
  "nobody is told": { losses: () => [] },
};

type Fault = keyof typeof FAULTS | null;

let sync = createSync();
let reported: Desk | undefined;

function openDesk(): Desk {
  if (!desk.value) throw new Error("No game is open");
  return desk.value;
}

export function keep(game: Game, secret: string, fault: Fault) {
  addGame(game, secret);
  show(game.id, fault);
}

export function show(id: string, fault: Fault) {
  sync = createSync({ ...RULES, ...(fault && FAULTS[fault]) });
  opened.value = { id, tab: "cantar" };
}

export const poll = () => void sync(openDesk().game.id);

export function act(round: number, action: Action) {
  queueStep(openDesk().game.id, round, action);
  poll();
}

/** Gives the reason, if the card can't be checked. */
export function check(label: string, prize: Prize) {
  const now = openDesk();
  const verdict = judge(now.game, now, label, prize);
  if ("error" in verdict) return verdict.error;
  const { round, serial, cells, newWins } = verdict;
  if (newWins.length)
    act(round, { kind: "check", prize, label, cells, guestName: now.tickets.get(serial)?.name });
  return null;
}

/** Gives the wins that the organiser was warned of losing. */
export function choose(choice: Choice) {
  const { saved } = openDesk();
  const conflict = conflictIn(saved);
  if (!conflict) throw new Error("There is no conflict");
  updateGame(saved.known.id, () => ({ ...saved, pending: conflict[choice] }));
  return stakes(saved.known, conflict)[choice];
}

/** The device's state, or nothing if it is as it was last reported. */
export function news() {
  if (openDesk() === reported) return {};
  reported = openDesk();
  const { round, calls, pastRounds, wins, awards, handedOut } = reported.game;
  const { pending, notices, refusedWins = [] } = reported.saved;
  const { batches, tickets } = reported;
  for (const { label, name } of tickets.values()) if (!firstSeen.has(label)) firstSeen.set(label, name);
  return {
    game: { round, calls, pastRounds, wins, awards, handedOut },
    projected: withVettedNames(reported.game).wins,
    cards: [...batches.flatMap(({ cards }) => [...cards.keys()]), ...tickets.keys()],
    pending,
    notices,
    refusedWins,
    conflict: conflictIn(reported.saved),
  };
}
