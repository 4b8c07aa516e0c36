// The one way to work offline. A card, a guest's ticket and an organiser's game each store what the server last
// said (`known`) and the steps that the user has taken since (`pending`). The screen is the first with the second
// applied. A step leaves the queue in the same write that stores the server's word on it.

import { effect, signal, untracked } from "@preact/signals";
import { ApiError } from "./api";
import * as clock from "./clock";

const FIRST_RETRY = 1000;
const SLOWEST_RETRY = 15_000;
const LONGEST_PAUSE = 60_000; // A rate limit on some other request must not cost a bingo its month.

/** What a user did, with an id that tells it from every other step, and the time by the server's clock. */
export type Stamped<Action> = Action & { id: string; at: string };

export const randomId = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");

export const stamped = <Action extends object>(action: Action): Stamped<Action> => ({
  ...action,
  id: randomId(),
  at: new Date(clock.now()).toISOString(),
});

export const without = <Step extends { id: string }>(pending: readonly Step[], ...done: { id: string }[]) =>
  pending.filter((step) => !done.some(({ id }) => id === step.id));

/**
 * Makes a function that asks for a run of `work`, and resolves when that run has ended. Runs never overlap, in
 * this tab or across the tabs that share `lock`. A run that hasn't begun serves everyone who asks meanwhile.
 */
export function oneAtATime(lock: string, work: () => Promise<void>) {
  let last = Promise.resolve();
  let isWaiting = false;
  const run = () => {
    isWaiting = false;
    return work().catch(reportError);
  };
  return () => {
    // Plain HTTP has no locks, and a browser with storage blocked refuses them.
    if (!isWaiting) last = last.then(() => navigator.locks?.request(lock, run).catch(run) ?? run());
    isWaiting = true;
    return last;
  };
}

/** One request, and the storing of its reply. `subject` is the card, ticket or game that it is about. */
export interface Job {
  subject: string;
  send(): Promise<unknown>;
}

interface Source {
  lock: string;
  /** The job for the first pending step whose subject is not in `skip`. It is asked often, and changes nothing. */
  nextStep(skip: string[]): Job | null;
  /** A job that only reads. It comes after the steps, and is not tried again if it fails. */
  nextRead?(): Job | null;
}

/** Sends pending steps in order, and keeps trying, more and more slowly, while any is left. */
export function createSender({ lock, nextStep, nextRead }: Source) {
  const behind = signal(false);
  let isBusy = false;
  let retryIn = FIRST_RETRY;
  let retryTimer: ReturnType<typeof setTimeout> | undefined;
  let notBefore = 0;

  async function sendAll() {
    const refused: string[] = [];
    while (performance.now() >= notBefore) {
      const job = nextStep(refused) ?? nextRead?.();
      if (!job) return;
      try {
        await job.send();
      } catch (error) {
        if (!(error instanceof ApiError)) reportError(error);
        else if (error.isTemporary) {
          notBefore = performance.now() + Math.min(error.retryAfter, LONGEST_PAUSE);
          return;
        }
        // A refusal that the job doesn't expect may pass. Meanwhile it must not hold up the other subjects.
        refused.push(job.subject);
      }
    }
  }

  const tryOnce = oneAtATime(lock, async () => {
    clearTimeout(retryTimer);
    isBusy = true;
    try {
      await sendAll();
    } finally {
      isBusy = false;
    }
    const isLeft = nextStep([]) !== null;
    if (isLeft) retryTimer = setTimeout(flush, Math.max(retryIn, notBefore - performance.now()));
    retryIn = isLeft ? Math.min(retryIn * 2, SLOWEST_RETRY) : FIRST_RETRY;
    behind.value = isLeft;
  });

  function flush() {
    isBusy = true;
    return tryOnce();
  }

  return {
    /** Resolves after one try at all that is waiting, whether or not the server answered. */
    flush,
    /** From this call on, a try starts whenever a step is queued, in any tab. */
    sendOnChange: () =>
      effect(() => {
        if (nextStep([]) && !isBusy) untracked(flush);
      }),
    /** Whether a try is due or under way, and so will see any change. */
    isBusy: () => isBusy,
    /** Whether the last try left steps that are still unsent. It is reactive. */
    isBehind: () => behind.value && nextStep([]) !== null,
  };
}
