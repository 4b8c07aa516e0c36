// The caller's tab: the last call, every square to tick, and the history.

import { squaresOf } from "../../rules/game.js";
import { progress } from "../../rules/wording.js";
import { button, byId, drawIfChanged, el, setText } from "../../ui/dom.js";
import { showing } from "../state/open-game.js";
import { callItems, drawLastCall, suspense } from "./call-views.js";
import { drawOne, toggle, undoLast } from "./calls.js";

export function startBoard() {
  byId("draw").addEventListener("click", drawOne);
  byId("undo").addEventListener("click", undoLast);
  showing(["cantar"], (now) => {
    const { game } = now;
    setText(byId("progress"), progress(game));
    setText(byId("one-away"), suspense(now));
    drawLastCall(byId("last-call"), game);
    byId("undo", HTMLButtonElement).disabled = !game.calls.length;

    const squareOf = squaresOf(game);
    drawIfChanged(byId("squares"), [game.id, game.situations], () =>
      game.situations.map(({ number }) => square(number, squareOf(number))),
    );
    for (const [index, each] of [...byId("squares").children].entries())
      each.setAttribute("aria-pressed", String(game.calls.includes(index + 1)));
    byId("desk").classList.toggle("bare-numbers", !squareOf(1).phrase);

    drawIfChanged(byId("history"), [game.id, game.calls], () =>
      game.calls.length ? callItems(game) : [el("li", { class: "hint" }, "Nada todavía.")],
    );
  });
}

/**
 * @param {number} number
 * @param {{face: string, phrase: string}} words
 */
function square(number, { face, phrase }) {
  const element = button("", () => toggle(number, element.getAttribute("aria-pressed") === "true"), "square");
  element.append(el("b", {}, face), " ", el("span", {}, phrase));
  return element;
}
