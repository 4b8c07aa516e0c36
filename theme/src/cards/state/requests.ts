// The requests that deliver a card's steps. Each can be repeated without harm.

import { batch } from "@preact/signals";
import { explain, isRefusal, orNullIfRefused, request } from "../../shared/api";
import { stamped, without } from "../../shared/queue";
import { CLEAN } from "../rules/card";
import { forgetRememberedNick, rememberedNick } from "./actions";
import { type Card, isRegistered, isVerified, shown } from "./card";
import { readCard, takeReply } from "./replies";
import { type SavedCard, unplayed, withReply } from "./saved-card";
import { type Step, type StepOf, stepOf, stepsOf } from "./steps";
import { asHeld, cardById, savedCard, update, updateKnown, updateLocal, updatePending } from "./store";

/** Takes in what other devices did. */
export const refresh = async (card: Card) => takeReply(card.id, await readCard(card));

export async function register({ id, cells }: Card) {
  const body = { cells: cells.map((cell) => cell?.id ?? null) };
  const reply = await orNullIfRefused(request("POST", "/api/cards", { body }), "invalid");
  update(id, (saved) => {
    // Without locks, another tab may have registered it meanwhile. This copy is then left to expire.
    if (saved.secret) return saved;
    return reply?.secret
      ? { ...withReply(saved, reply), secret: reply.secret }
      : { ...saved, trouble: "unknown" };
  });
}

/** Makes a card that the server has lost unregistered again. It keeps its marks, its bingo and its title. */
export async function startOver({ id }: Card) {
  update(id, (saved) => {
    const { marks, draftNick, unsentNick, hasEmail } = shown(saved);
    const fresh = unplayed(saved.known);
    const marking = marks.flatMap((mark, cell): Step[] =>
      mark === CLEAN ? [] : [stamped({ kind: "mark", cell, mark, trail: [] })],
    );
    return {
      ...fresh,
      formerIds: saved.formerIds,
      lastChanges: saved.lastChanges,
      pending: [...marking, ...stepsOf(saved.pending, "bingo"), ...stepsOf(saved.pending, "gender")],
      local: { ...fresh.local, draftNick: draftNick ?? unsentNick, emailLost: hasEmail },
    };
  });
}

export async function sendMarks(saved: SavedCard) {
  takeReply(saved.known.id, await patchMarks(saved), stepsOf(saved.pending, "mark"));
}

/** Sends the bingo with the marks that led to it, and whatever has changed on its diploma. */
export async function sendBingo(saved: SavedCard) {
  const { id } = saved.known;
  const name = stepOf(saved.pending, "name");
  const reply = await postBingo(saved, name).catch((error) => {
    if (!name || !isRefusal(error, "invalid")) throw error;
    // A name that the server won't take must not cost the bingo.
    updateLocal(id, { refusedNick: { nick: name.nick, message: explain(error) } });
    if (rememberedNick() === name.nick) forgetRememberedNick();
    return postBingo(saved);
  });
  const now = cardById(id);
  batch(() => {
    takeReply(id, reply, [...stepsOf(saved.pending, "name"), ...stepsOf(saved.pending, "gender")]);
    const wasOverruled = name?.nick && name.nick !== reply.nick && now?.unsentNick === name.nick;
    if (wasOverruled && cardById(id)?.unsentNick === null)
      updateLocal(id, { draftNick: now.draftNick ?? name.nick, nickOverruled: true });
  });
}

/**
 * Sends a card's bingo, or else its marks, from a page that may be about to freeze. If the page lives on, the
 * usual request follows, so this one's reply isn't needed.
 */
export function sendBeforeLeaving(saved: SavedCard) {
  const card = shown(saved);
  if (!isRegistered(card) || card.discarded || card.completedAt || card.isReplacingKey) return;
  const ignore = () => {};
  if (card.sungMarks) postBingo(saved, undefined, true).catch(ignore);
  else if (card.hasUnsentMarks) patchMarks(saved, true).catch(ignore);
}

/** The old card may have gone from the server, with its email, so only a read tells whether it passed. */
export async function takeEmail(card: Card, step: StepOf<"takeEmail">) {
  const { id, secret } = card;
  const linking = request("POST", `/api/cards/${id}/email/inherit`, { secret, body: asHeld(step.from) });
  const linked = linking.then(() => readCard(card));
  const reply = await orNullIfRefused(linked, "expired", "not_found", "forbidden");
  batch(() => {
    if (reply) takeReply(id, reply);
    updateLocal(id, { emailLost: !reply?.hasEmail });
    updatePending(id, (pending) => without(pending, step));
  });
}

export async function sendNewKey({ id, secret }: Card, step: StepOf<"newKey">) {
  const body = { requestId: step.requestId };
  const reply = await request("POST", `/api/cards/${id}/key`, { secret, body }).catch((error) => {
    if (isRefusal(error, "not_found", "forbidden")) updatePending(id, (pending) => without(pending, step));
    throw error;
  });
  update(id, (saved) => ({
    ...saved,
    secret: reply.secret,
    known: { ...saved.known, hasEmail: false },
    pending: without(saved.pending, step),
  }));
}

export async function sendErasure(card: Card, step: StepOf<"erase">) {
  const { id, secret } = card;
  const end = (erasure: "done" | "refused") => {
    updatePending(id, (pending) => without(pending, step));
    updateLocal(id, { erasure });
  };
  try {
    if (secret)
      await request("POST", `/api/cards/${id}/forget`, { secret, body: { trails: trailsOf([step]) } });
  } catch (error) {
    if (isRefusal(error, "forbidden")) return batch(() => end("refused"));
    if (!isRefusal(error, "not_found")) throw error; // A card that has gone has nothing left to erase.
  }
  const edit = step.trail.at(-1) ?? "";
  const edits = { ...savedCard(id)?.known.edits, nick: edit, feminine: edit };
  batch(() => {
    updateKnown(id, { nick: null, feminine: false, hasEmail: false, group: null, groupWinner: false, edits });
    end("done");
  });
  if (isVerified(card)) await refresh(card);
}

function patchMarks({ known, secret, pending }: SavedCard, keepalive = false) {
  const steps = stepsOf(pending, "mark");
  const body = { marks: changesOf(steps), trails: trailsOf(steps) };
  return request("PATCH", `/api/cards/${known.id}`, { secret, body, keepalive });
}

/** The server applies `changes` to its own marks, and uses `marks` only for cells that are then still clean. */
function postBingo(saved: SavedCard, name?: StepOf<"name">, keepalive = false) {
  const { id, secret, sungMarks } = shown(saved);
  const steps = stepsOf(saved.pending, "mark");
  const gender = stepOf(saved.pending, "gender");
  const trails = trailsOf([...steps, name, gender]);
  const body = {
    changes: changesOf(steps),
    marks: sungMarks,
    nick: name?.nick,
    feminine: gender?.feminine,
    trails,
  };
  return request("POST", `/api/cards/${id}/complete`, { secret, body, keepalive });
}

const changesOf = (steps: StepOf<"mark">[]) =>
  Object.fromEntries(steps.map(({ cell, mark }) => [cell, mark]));

type Edit = StepOf<"mark" | "name" | "gender" | "erase">;

const fieldOf = (step: Edit) =>
  step.kind === "mark" ? step.cell : step.kind === "gender" ? "feminine" : "nick";

const trailsOf = (steps: (Edit | undefined)[]) =>
  Object.fromEntries(steps.flatMap((step) => (step?.trail.length ? [[fieldOf(step), step.trail]] : [])));
