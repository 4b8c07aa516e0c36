// The caller's tab: the last call, every square to tick, and the history.

import { button, byId, el, setText } from "../../ui/dom.js";
import { callItem, drawLastCall, progress, suspense } from "./call-views.js";
import { call, takeBack } from "./calls.js";
import { redraw } from "../forms.js";
import { acting, showing } from "../state/open-game.js";

export function startBoard() {
  showing(["cantar"], (now) => {
    const { game } = now;
    setText(byId("progress"), progress(game));
    setText(byId("one-away"), suspense(now));
    drawLastCall(byId("last-call"), game);
    byId("undo", HTMLButtonElement).disabled = !game.calls.length;

    redraw(byId("squares"), game.id, () => game.situations.map(square));
    for (const [index, each] of [...byId("squares").children].entries())
      each.setAttribute("aria-pressed", String(game.calls.includes(index + 1)));

    redraw(byId("history"), [game.id, game.calls], () =>
      game.calls.length
        ? game.calls.map((number, index) => callItem(game, number, index)).reverse()
        : [el("li", { class: "hint" }, "Nada todavía.")],
    );
  });
}

/** @param {{number: number, text: string}} situation */
function square({ number, text }) {
  const toggle = acting((now) => (now.game.calls.includes(number) ? takeBack : call)(now, number));
  const element = button("", toggle, "square");
  element.append(el("b", {}, String(number)), " ", el("span", {}, text));
  return element;
}
