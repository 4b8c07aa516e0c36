// One exchange with the server about a game: it takes in what other devices did, sends the pending steps one at
// a time, and fetches the cards that this device lacks.

import { ApiError, type Schemas, watch } from "../../shared/api";
import { without } from "../../shared/queue";
import { type GameRequest, requestFor } from "../rules/catch-up";
import { type Game, type GameReply, wholeGame } from "../rules/game";
import { serialOf } from "../rules/labels";
import { losses, type Notice, stillTrue } from "../rules/losses";
import { noticesAfter } from "../rules/noted-cards";
import { played, type Step } from "../rules/pending-steps";
import { setAside } from "../rules/refused-wins";
import { noteProgress } from "./connection";
import { fetchTickets } from "./fetch-tickets";
import { addBatch, lacksBatch, lacksTickets } from "./held-cards";
import { isAlike } from "./memoized";
import { finishReplacingKeys, secretOf, send } from "./requests";
import { currentRoundOf, savedGame, updateGame } from "./saved-games";

/** What an exchange decides by. The two-device model passes faulty rules, to show that it would notice them. */
export const RULES = { requestFor, losses };

type QueueChange = (pending: Step[]) => Step[];

const look = watch<GameReply>();

const dropping =
  (step: Step): QueueChange =>
  (pending) =>
    without(pending, step);

const amending =
  (step: Step, changes: Pick<Step, "sentOn" | "refusal">): QueueChange =>
  (pending) =>
    pending.map((each) => (each.id === step.id ? { ...each, ...changes } : each));

export async function exchange(id: string, rules = RULES): Promise<void> {
  await finishReplacingKeys(id);
  await pull();
  for (let saved = savedGame(id); saved; saved = savedGame(id)) {
    noteProgress(id);
    const {
      known,
      pending: [step],
    } = saved;
    const wanted = step && rules.requestFor(step, known);
    const absent = known.batches.find((batchId) => lacksBatch(saved, batchId));
    if (wanted === "done") await pull(dropping(step));
    else if (wanted && wanted !== "conflict") {
      // If another device got there first, the next poll tries again.
      if ((await push(step, known, wanted)) === "overtaken") return pull();
    } else if (absent) addBatch(id, await send<Schemas["BatchView"]>(id, "GET", `/batches/${absent}`));
    else if (lacksTickets(known)) await fetchTickets(known);
    else return;
  }

  /** The step stays pending until the stored game shows its effect. */
  async function push(step: Step, known: Game, [method, tail, body]: GameRequest) {
    const markAsSent = amending(step, { sentOn: known.revision });
    updateGame(id, (saved) => ({ ...saved, pending: markAsSent(saved.pending) }));
    try {
      await send(id, method, `${tail}?fromRound=${known.round}`, body);
    } catch (error) {
      if (!(error instanceof ApiError) || error.isTemporary || error.code === "cross_site") throw error;
      if (error.code === "stale" || error.code === "not_won") return "overtaken";
      if (step.kind === "handOut")
        notify(`No se han guardado los cartones en juego de la ronda ${step.round}. ${error.message}`);
      if (step.kind === "name" && error.code === "invalid")
        notify(`«${step.player}» no se ha guardado. ${error.message} El cartón conserva sus premios.`);
      if (step.kind === "check" && error.code === "not_handed_out")
        updateGame(id, (saved) => {
          const { refused, pending } = setAside(saved.pending, step.round, serialOf(step.label));
          return { ...saved, pending, refusedWins: [...(saved.refusedWins ?? []), refused] };
        });
      // Refused calls and rounds become a conflict, and other steps are dropped with a notice.
      // If the game or its key is what failed, pulling throws and the step stays.
      return pull(
        "from" in step ? amending(step, { refusal: error.message }) : dropping(step),
        error.message,
      );
    }
    await pull(dropping(step));
    const saved = savedGame(id);
    if (saved && step.kind === "handOut") keep(noticesAfter(step, saved.known));
  }

  function notify(text: string) {
    keep([{ text }]);
  }

  function keep(notices: Notice[]) {
    if (notices.length) updateGame(id, (saved) => ({ ...saved, notices: [...saved.notices, ...notices] }));
  }

  /** Stores the server's game and changes the queue in one write. `cause` explains any win that is lost. */
  async function pull(changeQueue: QueueChange = (pending) => pending, cause?: string) {
    const asked = savedGame(id);
    if (!asked) return;
    const reply = await look(`/api/games/${id}?fromRound=${asked.known.round}`, { secret: secretOf(id) });
    const known = wholeGame(asked.known, reply) ?? (await send<Game>(id, "GET"));
    updateGame(id, (before) => {
      // Another tab may have stored something newer while this reply was on its way.
      if (!isAlike(currentRoundOf(before.known), currentRoundOf(asked.known))) return before;
      const after = { ...before, known, pending: changeQueue(before.pending) };
      const game = played(after);
      return {
        ...after,
        notices: [...stillTrue(before.notices, game), ...rules.losses(played(before), game, cause)],
      };
    });
  }
}
