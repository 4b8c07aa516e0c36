// The view for the whole hall. It shows serials at most: never the key, never a label.

import { site } from "../../core/site.js";
import { clashIn } from "../../rules/catch-up.js";
import { NAMES } from "../../rules/prizes.js";
import { byId, el, setText } from "../../ui/dom.js";
import { qrImage } from "../../ui/qr.js";
import { callItem, drawLastCall, progress, suspense } from "./call-views.js";
import { redraw } from "../forms.js";
import { showing } from "../state/open-game.js";

/** @import {Game} from "../../rules/ledger.js" */

const EARLIER_CALLS = 4;
const SMALLEST_FIT = 0.4;
const BOARD_SHAPE = 2.4; // Columns for each row.

export function startProjector() {
  byId("full-screen").hidden = !document.fullscreenEnabled;
  byId("full-screen").addEventListener("click", () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  );
  showing(["proyector"], draw);
  addEventListener("resize", fitPhrase);
  document.fonts.addEventListener("loadingdone", fitPhrase);
}

/** @param {import("../state/open-game.js").Scene} now */
function draw(now) {
  const { game, ledger } = now;
  const { id, calls, situations } = game;
  setText(byId("shown-title"), game.title);
  setText(byId("shown-progress"), progress(game));
  drawLastCall(byId("shown-call"), game);
  redraw(byId("shown-history"), [id, calls], () =>
    calls
      .map((number, index) => callItem(game, number, index))
      .slice(-EARLIER_CALLS - 1, -1)
      .reverse(),
  );
  byId("shown-board").style.setProperty(
    "--columns",
    String(Math.ceil(Math.sqrt(situations.length * BOARD_SHAPE))),
  );
  redraw(byId("shown-board"), [id, calls], () =>
    situations.map(({ number }) =>
      calls.includes(number)
        ? el("li", { class: "called" }, String(number), el("span", { class: "unseen" }, " (cantado)"))
        : el("li", {}, String(number)),
    ),
  );
  redraw(byId("shown-code"), id, () => [qrImage(`${site.url}/p/${id}`, "QR de la página del público")]);
  const clash = clashIn(ledger) && "Otro dispositivo lleva otras bolas. Sal del proyector para elegir.";
  setText(byId("shown-news"), clash || [...winners(game), suspense(now)].join(" "));
  fitPhrase();
}

/** The phrase takes the largest type that its place holds. */
function fitPhrase() {
  const place = byId("shown-call");
  for (let fit = 1; fit >= SMALLEST_FIT; fit -= 0.05) {
    place.style.setProperty("--fit", String(fit));
    if (Number(place.querySelector("span")?.offsetHeight) <= place.clientHeight) return;
  }
}

/** @param {Game} game */
const winners = ({ prizes, wins, round }) =>
  prizes.flatMap((prize) => {
    const first = wins.filter((win) => win.round === round && win.prize === prize && win.place === 1);
    const serials = new Intl.ListFormat("es").format(first.map(({ serial }) => String(serial)));
    return first.length ? `${NAMES[prize]}: ${first.length > 1 ? "cartones" : "cartón"} ${serials}.` : [];
  });
