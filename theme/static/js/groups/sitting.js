// Taking a seat, in a new group or another's: with which card, and at what cost. A refusal changes nothing here.

import { daysLeftFor, deadlineOf, isFrozen, make } from "../cards/card.js";
import * as notes from "../cards/group-notes.js";
import { play } from "../cards/moves.js";
import { merged, read } from "../cards/replies.js";
import { enteredIn } from "../cards/seat.js";
import { seatLost } from "../cards/seat-words.js";
import * as cards from "../cards/store.js";
import { knownToServer, sync } from "../cards/sync.js";
import { isRefusal, request } from "../core/api.js";
import * as clock from "../core/clock.js";
import * as storage from "../core/storage.js";
import { dayAndHour } from "../rules/calendar.js";
import { clean } from "../rules/text.js";
import { ask } from "../ui/ask.js";
import { asMember } from "./seats.js";

/** @import { Card } from "../cards/card.js" */

/** A card that was issued for a seat. It stays apart from the player's own until it has one. */
const SPARE = "spareCard";
const SPARE_KEPT_MS = 10 * 60_000;
const FEW_DAYS = 3;

/** @type {Map<string, "current" | "fresh">} What the player chose, so that a mistyped password asks nothing again. */
const answers = new Map();

/** @param {Card | null} card */
export const canSit = (card) => card !== null && !card.sungMarks && !card.trouble && !isFrozen(card);

export const lastAlias = () => storage.read("alias") ?? "";

/** What will become of the current card, for the form. */
export function cardHint() {
  const card = cards.current();
  if (!card) return "Te daremos un cartón al entrar. No hace falta cuenta.";
  if (card.sungMarks)
    return "Tu cartón ya tiene bingo: entrarás con uno nuevo. El diploma sigue en «Mis diplomas».";
  if (!canSit(card)) return "Tu cartón ha caducado o no consta en el registro: entrarás con uno nuevo.";
  if (card.group) return `Tu cartón está en «${card.group.name}». Antes de entrar eliges qué hacer con él.`;
  return isAboutToExpire(card)
    ? `Tu cartón caduca el ${dayAndHour(deadlineOf(card))}. Podrás entrar con uno nuevo.`
    : "Entras con el cartón que ya tienes, con sus marcas.";
}

/**
 * Founds a group or joins one, as `path` says.
 * @param {string} path
 * @param {{alias: string, [field: string]: unknown}} form
 * @param {{withFresh?: boolean}} [options] With `withFresh`, the current card stays where it is, unasked.
 * @returns {Promise<string | null>} The group's id, or null if the player thought better of it.
 */
export async function sit(path, form, { withFresh = false } = {}) {
  if (cards.current()?.replaces) await sync();
  const current = cards.current();
  const situation = `${current?.id} ${current?.group?.id}`;
  const choice = withFresh ? "fresh" : (answers.get(situation) ?? (await choose(current)));
  if (!choice) return null;
  if (!withFresh) answers.set(situation, choice);

  const card = choice === "current" ? await knownToServer(current) : await spare();
  const leaves = card.group?.id;
  const body = { ...form, cardId: card.id, leaves };
  const { id, name, ...reply } = await request("POST", path, { secret: card.secret, body });
  answers.clear();
  const group = { id, name, alias: clean(form.alias), ...enteredIn(reply) };
  storage.write("alias", group.alias);
  if (choice === "current") cards.update(card.id, () => ({ group }));
  else adopt({ ...card, group });
  if (leaves && leaves !== id) notes.drop(leaves);
  return id;
}

/**
 * Runs an attempt to sit, and once more if it shows that a lost reply or another device had changed the card.
 * @template T
 * @param {() => Promise<T>} attempt
 */
export async function withFreshCards(attempt) {
  await recoverSpare();
  try {
    return await attempt();
  } catch (error) {
    if (!isRefusal(error, "already_in_group", "card_completed", "expired")) throw error;
    answers.clear();
    await Promise.all([recoverSpare(), sync({ pull: cards.current()?.id })]);
    return attempt();
  }
}

/** Takes in a seat that was given although its reply never came. */
export async function recoverSpare() {
  const card = /** @type {Card | null} */ (storage.readJson(SPARE));
  if (!card) return;
  const reply = await read(card).catch((error) =>
    isRefusal(error, "not_found", "forbidden") ? null : Promise.reject(error),
  );
  if (reply?.group) adopt(merged(card, reply));
  else if (!reply || clock.now() - Date.parse(card.createdAt) > SPARE_KEPT_MS) storage.write(SPARE, null);
}

/** @returns {Promise<Card>} */
async function spare() {
  const kept = /** @type {Card | null} */ (storage.readJson(SPARE));
  if (kept) return kept;
  const { id, secret, cells, marks, createdAt, expiresAt } = await request("POST", "/api/cards", {
    body: {},
  });
  const card = make({ id, secret, cells, marks, createdAt, expiresAt, edits: {} });
  storage.write(SPARE, JSON.stringify(card));
  return card;
}

/** @param {Card} card */
function adopt(card) {
  if (!cards.get(card.id)) cards.put(card);
  storage.write(SPARE, null);
  play(card.id);
}

/** @param {Card} card */
const isAboutToExpire = (card) => daysLeftFor(card) <= FEW_DAYS;

/**
 * @param {Card | null} card
 * @returns {Promise<"current" | "fresh" | null>}
 */
async function choose(card) {
  if (card?.sungMarks && card.group) {
    return ask({
      title: "¿Estar en dos grupos?",
      body: `Empiezas un cartón nuevo. El del bingo conserva su diploma y su sitio en «${card.group.name}», que seguirás viendo junto a tu cartón.`,
      choices: { fresh: "Sí, con un cartón nuevo" },
      cancel: "Mejor no",
    });
  }
  if (!card || !canSit(card)) return "fresh";
  const deadline = isAboutToExpire(card)
    ? `Caduca el ${dayAndHour(deadlineOf(card))}, y con él tu sitio.`
    : "";
  if (card.group) {
    await asMember(card.group.id)(); // What leaving would cost, as of now.
    const seated = cards.get(card.id);
    if (!seated?.group) return choose(seated);
    return ask({
      title: "¿Cambiar de grupo?",
      body: `Un cartón solo cabe en un grupo. Si te traes el tuyo, conservas sus marcas. ${seatLost(seated)} ${deadline} Con un cartón nuevo estás en los dos, y el de ahora se guarda en «Tus otros cartones».`,
      choices: { current: "Salir de ese y entrar", fresh: "Entrar con un cartón nuevo" },
      cancel: "Me quedo donde estoy",
    });
  }
  if (!deadline) return "current";
  return ask({
    title: "A tu cartón le queda poco",
    body: `${deadline} Uno nuevo te da un mes, y este se guarda en «Tus otros cartones» por si quieres acabarlo.`,
    choices: { fresh: "Entrar con uno nuevo", current: "Entrar con este" },
    cancel: "Mejor no",
  });
}
