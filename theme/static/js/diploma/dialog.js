// The dialog that shows one card's diploma.

import { raceResult } from "../cards/seat-words.js";
import { bingoStanding } from "../cards/standing.js";
import * as cards from "../cards/store.js";
import { onNews, sync } from "../cards/sync.js";
import { openEraseDialog } from "../keeping/erase-dialog.js";
import { openSaveDialog } from "../keeping/save-dialog.js";
import { openDialog } from "../ui/dialog.js";
import { byId, setText, startEach } from "../ui/dom.js";
import { acceptFreshName, drawName, startNameForm } from "./name-form.js";
import { offerNewsletter, startNewsletterOffer } from "./newsletter-offer.js";
import { show } from "./pictures.js";
import { drawSharing, pictureNeededBy, startSharing } from "./sharing.js";
import { diplomaOf } from "./view.js";

const NO_PICTURE = "La imagen no ha podido cargarse. Seguimos intentándolo.";

const NO_LETTERS = "La imagen no puede dibujar algunas letras de tu nombre. En la verificación sale entero.";

const dialog = () => byId("diploma", HTMLDialogElement);

let shownId = "";
/** @type {HTMLElement | null} A control that was pressed before what it needs was ready. */
let waiting = null;

/**
 * @param {string} id
 * @param {{withFanfare?: boolean}} [options] With `withFanfare`, it lets the card have its moment first.
 */
export function openDiploma(id, { withFanfare = false } = {}) {
  shownId = id;
  waiting = null;
  tell("");
  dialog().classList.toggle("fanfare", withFanfare);
  openDialog(dialog());
  draw();
  if (!withFanfare) sync({ pull: id });
}

export function startDiplomaDialog() {
  onNews(draw);
  dialog().addEventListener("click", holdUntilReady, { capture: true });
  for (const [id, open] of Object.entries({
    "save-diploma": openSaveDialog,
    "erase-diploma": openEraseDialog,
  })) {
    byId(id).addEventListener("click", () => {
      dialog().close();
      open(shownId);
    });
  }
  startEach(
    () => startNameForm(() => shownId),
    () => startSharing(shown, tell),
    startNewsletterOffer,
  );
}

function shown() {
  const card = cards.get(shownId);
  return card?.sungMarks ? diplomaOf(card) : null;
}

/** @param {string} message */
function tell(message) {
  setText(byId("share-status"), message);
  if (message) byId("share-status").scrollIntoView({ block: "nearest" });
}

function draw() {
  if (!dialog().open) return;
  const diploma = shown();
  if (!diploma) return dialog().close();
  const { card, verified, nick, title } = diploma;
  const picture = diploma.picture();
  const holder = nick && ` para ${nick}`;
  show(
    byId("diploma-picture", HTMLImageElement),
    picture,
    `Diploma ${verified ? "" : "sin verificar "}de ${title}${holder}`,
  );
  setText(byId("diploma-frame-note"), picture?.stage === "failed" ? NO_PICTURE : "Expidiendo el diploma…");
  byId("diploma-frame-note").hidden = Boolean(picture?.url);
  setText(byId("diploma-status"), bingoStanding(card));
  setText(byId("diploma-group"), raceResult(card));
  const undrawn = picture?.undrawn && NO_LETTERS;
  setText(byId("nick-undrawn"), undrawn || "");
  byId("save-diploma").hidden = !verified;
  startEach(
    () => drawName(card),
    () => drawSharing(diploma),
    () => offerNewsletter(card),
    release,
  );
}

/**
 * @param {HTMLElement} control
 * @returns {"ready" | "loading" | "failed"}
 */
function readiness(control) {
  const diploma = shown();
  if (!diploma || diploma.isInFlight) return "loading";
  return diploma.isOutdated ? "failed" : (pictureNeededBy(control, diploma)?.stage ?? "ready");
}

/** @param {MouseEvent} event */
function holdUntilReady(event) {
  const control = event.target instanceof Element && event.target.closest("[data-needs]");
  if (!(control instanceof HTMLElement)) return;
  waiting = null;
  const isNamed = acceptFreshName(shownId);
  if (isNamed && readiness(control) === "ready") return tell("");
  event.preventDefault();
  event.stopPropagation();
  waiting = isNamed ? control : null;
  tell(isNamed ? "Un momento: el diploma se está expidiendo…" : "");
  release();
}

function release() {
  const control = waiting;
  if (!control || readiness(control) === "loading") return;
  waiting = null;
  if (readiness(control) === "failed") tell("Sin conexión, el diploma no está al día. Prueba cuando vuelva.");
  else if (cards.get(shownId)?.nickOverruled) tell("");
  // A browser opens another app only just after a tap.
  else if (
    control.matches("#download, #download-upright, #verification") ||
    navigator.userActivation?.isActive
  )
    control.click();
  else tell("Ya está listo. Pulsa otra vez.");
}
