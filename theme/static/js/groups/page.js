// /g/{id}

import { isRegistered } from "../cards/card.js";
import * as cards from "../cards/store.js";
import { startSync } from "../cards/sync.js";
import { ApiError, explain, request } from "../core/api.js";
import { keepOffline } from "../core/offline.js";
import { poll } from "../core/poll.js";
import { site } from "../core/site.js";
import { invitationText, whatsappLink, xLink } from "../share/texts.js";
import { ask } from "../ui/ask.js";
import { copy, shareSheet } from "../ui/clipboard.js";
import { byId, pageData, setText, startEach } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { drawBoard } from "./board.js";
import { startJoining } from "./joining.js";
import { fetchStandings, leave, noteOutside } from "./requests.js";

/** @type {import("../share/texts.js").Group} */
const group = pageData("group");
const board = poll(look);
let drawn = "";
let gone = false;

/** The card on this device that holds a seat here. */
function member() {
  const seated = (/** @type {import("../cards/card.js").Card | null} */ card) =>
    card?.group?.id === group.id && isRegistered(card) && !card.discarded && !card.replaces;
  return [cards.current(), ...cards.all()].find(seated) ?? null;
}

async function look() {
  const card = member();
  /** @type {import("./requests.js").Standings | null} */
  let standings = null;
  try {
    if (card || group.publicBoard)
      standings = await fetchStandings(group.id, group.publicBoard ? null : card);
    else await request("GET", `/api/groups/${group.id}`);
  } catch (error) {
    if (!(error instanceof ApiError) || error.isTemporary) {
      if (card) setText(byId("verdict"), "Sin conexión: el marcador se pondrá al día cuando vuelva.");
      drawn = "";
      throw error;
    }
    gone = error.code === "not_found";
  }
  if (card && !standings?.members.some(({ cardId }) => cardId === card.id)) {
    noteOutside(card.id);
    setText(byId("news"), "Ya no estás en este grupo. Tu cartón sigue siendo tuyo.");
  }
  if (gone) return showGone();

  const ownId = member()?.id;
  const state = JSON.stringify([standings, ownId]);
  if (state === drawn) return false;
  drawn = state;
  drawBoard(standings, ownId, remove);
  byId("close-group").hidden = !ownId || standings?.ownerCardId !== ownId;
  return true;
}

let seatedId = member()?.id;

function drawDoor() {
  const card = member();
  byId("join").hidden = gone || Boolean(card);
  byId("inside").hidden = byId("exits").hidden = gone || !card;
  setText(byId("own-alias"), card ? `Estás dentro, como ${card.group?.alias}.` : "");
  if (card && card.id !== seatedId) {
    setText(byId("news"), "");
    board.now();
  }
  seatedId = card?.id;
}

function showGone() {
  board.stop();
  setText(
    byId("news"),
    "Este grupo ya no existe: lo han cerrado o se ha quedado vacío. Cada cual conserva su cartón.",
  );
  byId("board").hidden = byId("invite").hidden = true;
  drawDoor();
  return true;
}

/**
 * @param {{title: string, body: string, yes: string}} question
 * @param {(card: import("../cards/card.js").Card) => Promise<unknown>} action
 */
async function afterAsking({ title, body, yes }, action) {
  const card = member();
  if (!card || !(await ask({ title, body, choices: { yes }, cancel: "Mejor no" }))) return;
  await action(card).catch((error) => toast(explain(error)));
  await board.now();
}

/** @param {import("./requests.js").Member} target */
function remove({ cardId, alias }) {
  const question = {
    title: "¿Expulsar del grupo?",
    body: `${alias} saldrá del marcador, pero conserva su cartón.`,
    yes: "Expulsar",
  };
  afterAsking(question, ({ id, secret }) =>
    request("DELETE", `/api/groups/${group.id}/members/${cardId}?card=${id}`, { secret }),
  );
}

function startExits() {
  byId("leave").addEventListener("click", () => {
    const body = "Conservas tu cartón y tus marcas. Si no queda nadie más, el grupo desaparece.";
    afterAsking({ title: "¿Salir del grupo?", body, yes: "Salir" }, leave);
  });
  byId("close-group").addEventListener("click", () => {
    const body =
      "El grupo y su marcador desaparecen para todo el mundo. Los cartones y los diplomas se quedan.";
    afterAsking({ title: "¿Cerrar el grupo?", body, yes: "Cerrar para siempre" }, ({ id, secret }) =>
      request("DELETE", `/api/groups/${group.id}?card=${id}`, { secret }),
    );
  });
}

function startInviting() {
  const text = invitationText(group, `${site.url}/g/${group.id}`);
  byId("invite-whatsapp", HTMLAnchorElement).href = whatsappLink(text);
  byId("invite-x", HTMLAnchorElement).href = xLink(text);
  const copyIt = async () => (await copy(text)) && toast("Invitación copiada.");
  byId("invite-copy").addEventListener("click", copyIt);
  byId("invite-share").hidden = !navigator.share;
  byId("invite-share").addEventListener("click", async () => (await shareSheet({ text })) || copyIt());
}

cards.onChange(drawDoor);
startEach(
  drawDoor,
  () => startJoining(group.id, () => byId("inside").querySelector("a")?.focus()),
  startExits,
  startInviting,
  startSync,
  keepOffline,
  board.now,
);
