// A win that was checked here, and that the server refused because its card wasn't in play. It waits for a
// person's choice outside the queue, so that the balls behind it are still sent.

import { serialOf } from "./labels";
import type { Step } from "./pending-steps";

export interface RefusedWin {
  round: number;
  serial: number;
  /** What was done with the card in that round: its checks, its name and its prizes. */
  steps: Step[];
}

/** A prize may be shared with other cards, so its step stays in the queue too. There it skips cards with no win. */
export function setAside(pending: Step[], round: number, serial: number) {
  const steps = pending.filter((step) => step.round === round && concerns(step, serial));
  return {
    refused: { round, serial, steps } satisfies RefusedWin,
    pending: pending.filter((step) => step.kind === "award" || !steps.includes(step)),
  };
}

function concerns(step: Step, serial: number): boolean {
  if ("label" in step) return serialOf(step.label) === serial;
  if (step.kind === "award") return [...step.serials, ...step.replaces].includes(serial);
  return step.kind === "remove" && step.serial === serial;
}
