// What a player has done to a card that the server has yet to confirm. A step holds only what its user changed.

import type { Schemas } from "../../shared/api";
import { type Stamped, stamped } from "../../shared/queue";
import type { Mark } from "../rules/card";

export type Seat = Schemas["OwnGroup"];

/** An old card that hands its seat or its email to a new one. */
export type OldCard = { cardId: string; secret: string };

/**
 * The id of the edit that the player saw in a field, followed by the ids of their own edits since. The server
 * uses it to tell whether another device got there first: see "Writing from a view that may be stale" in
 * docs/api.md. An empty trail asks for no check.
 */
export type Trail = string[];

/** What the player knew of a card when they discarded it. */
export type Seen = { marks: Mark[]; groupId: string | null; hasEmail: boolean };

export type Action =
  | { kind: "mark"; cell: number; mark: Mark; trail: Trail }
  /** `marks` are those that were on screen. They only fill in a cell that another device has cleared since. */
  | { kind: "bingo"; marks: Mark[] }
  | { kind: "name"; nick: string; trail: Trail }
  | { kind: "gender"; feminine: boolean; trail: Trail }
  | { kind: "erase"; trail: Trail }
  /** Only a repeat with the same `requestId` gets the new secret again, if the reply is lost. */
  | { kind: "newKey"; requestId: string }
  | { kind: "takeSeat"; from: OldCard; group: Seat }
  | { kind: "takeEmail"; from: OldCard }
  /** `checked` is set once a read has shown that the server holds nothing more than the player saw. */
  | { kind: "discard"; seen: Seen; checked: { revision: number | null } | null };

export type Step = Stamped<Action>;
export type Kind = Step["kind"];
export type StepOf<K extends Kind> = Extract<Step, { kind: K }>;

export const stepsOf = <K extends Kind>(pending: Step[], kind: K) =>
  pending.filter((step): step is StepOf<K> => step.kind === kind);

/** A card has at most one step of each kind, except for marks, of which it has at most one for each cell. */
export const stepOf = <K extends Kind>(pending: Step[], kind: K) => stepsOf(pending, kind).at(0);

export const markStep = (pending: Step[], cell: number) =>
  stepsOf(pending, "mark").find((step) => step.cell === cell);

/** Adds a step, in place of an earlier one that changed the same thing. */
export const enqueue = (pending: Step[], step: Step) => [
  ...pending.filter((earlier) => subject(earlier) !== subject(step)),
  step,
];

export const withStep = (pending: Step[], action: Action) => enqueue(pending, stamped(action));

export const withoutKinds = (pending: Step[], ...kinds: Kind[]) =>
  pending.filter((step) => !kinds.includes(step.kind));

const subject = (step: Action) => (step.kind === "mark" ? step.cell : step.kind);
