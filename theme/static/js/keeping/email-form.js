// A form that links an email to a card. What comes of it shows on the page if its dialog has closed by then.

import { nameOf } from "../cards/standing.js";
import * as cards from "../cards/store.js";
import { knownToServer } from "../cards/sync.js";
import { explain, isRefusal, request } from "../core/api.js";
import * as storage from "../core/storage.js";
import { byId, setText } from "../ui/dom.js";
import { askForLinks, WORDS } from "./mail.js";

/** @import { Card } from "../cards/card.js" */
/** @typedef {{cardId: string, stage: "pending" | "done" | "failed", message: string}} Outcome */

const UNANSWERED = "No consta que el correo se haya guardado. ";

/**
 * @param {HTMLElement} form In a dialog, with an email field, a checkbox, an `.error` and a `.notice`.
 * @param {{onlyToSubscribe?: boolean}} [options]
 * @returns {(card: Card) => void} Points the form at a card, as its dialog opens.
 */
export function startEmailForm(form, { onlyToSubscribe = false } = {}) {
  const [field, box] = form.querySelectorAll("input");
  const [error, notice] = form.querySelectorAll(".error, .notice");
  const dialog = /** @type {HTMLDialogElement} */ (form.closest("dialog"));
  let cardId = "";
  /** @type {Outcome | null} */
  let outcome = null;

  function draw() {
    const card = cards.get(outcome?.cardId);
    const here = dialog.open && card?.id === cards.get(cardId)?.id ? outcome : null;
    form.setAttribute("aria-busy", String(outcome?.stage === "pending"));
    setText(error, here?.stage === "failed" ? here.message : "");
    setText(notice, here && here.stage !== "failed" ? here.message : "");
    setText(
      byId("email-outcome"),
      outcome && card && !here ? `Sobre el ${nameOf(card)}: ${outcome.message}` : "",
    );
    if (here) (here.stage === "failed" ? error : notice).scrollIntoView({ block: "nearest" });
  }

  /** @param {Outcome | null} next */
  function report(next) {
    outcome = next;
    draw();
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const id = cardId;
    if (outcome?.stage === "pending") return;
    if (onlyToSubscribe && !box.checked && !cards.get(id)?.subscribed)
      return report({ cardId: id, stage: "failed", message: "Para apuntarte, marca la casilla." });
    report({ cardId: id, stage: "pending", message: "Guardando tu correo…" });
    try {
      report({ cardId: id, stage: "done", message: await link(id, field.value, box.checked) });
    } catch (failure) {
      report({
        cardId: id,
        stage: "failed",
        message: `${isRefusal(failure, "unreachable", "unavailable") ? UNANSWERED : ""}${explain(failure)}`,
      });
    }
  });
  const forgetWhatWasSeen = () => report(outcome?.stage === "pending" ? outcome : null);
  dialog.addEventListener("close", forgetWhatWasSeen);

  return (card) => {
    if (card.id !== cardId || !card.hasEmail) field.value = "";
    cardId = card.id;
    box.checked = card.subscribed;
    forgetWhatWasSeen();
  };
}

/**
 * @param {string} cardId
 * @param {string} email
 * @param {boolean} newsletter
 * @returns {Promise<string>} What to tell the player.
 */
async function link(cardId, email, newsletter) {
  const { id, secret, subscribed } = await knownToServer(cards.get(cardId));
  await request("PUT", `/api/cards/${id}/email`, {
    secret,
    body: { email, newsletter, corrects: subscribed },
  });
  cards.update(id, ({ erasure }) => ({
    hasEmail: true,
    subscribed: newsletter,
    inheritsEmail: null,
    erasure: erasure?.outcome === "pending" ? erasure : null,
  }));
  if (newsletter) storage.write("newsletter", "true");
  const subscription = newsletter
    ? ", y apuntado al boletín"
    : subscribed
      ? ", y retirada el alta en el boletín que hiciste aquí"
      : "";
  const mail = await askForLinks(email).then(
    (delivery) => WORDS[delivery].linked,
    (error) => `No hemos podido pedir el envío de tu enlace. ${explain(error)}`,
  );
  return `Guardado ${email.trim()}${subscription}. ${mail}`;
}
