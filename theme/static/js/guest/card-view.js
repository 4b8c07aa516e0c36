// The guest's card, which they dab as they please, and the balls that have come out.

import { squaresOf } from "../rules/game.js";
import { isPlaying, marksOf } from "../rules/guest.js";
import { shapeOf } from "../rules/shapes.js";
import { byId, drawIfChanged, el, setText } from "../ui/dom.js";
import { onChange, update } from "./store.js";
import { isConnected } from "./sync.js";

/** @import {Live, Ticket, Visit} from "../rules/guest.js" */
/** @typedef {ReturnType<typeof squaresOf>} SquareOf */

const RECENT_BALLS = 5;
const LONG_PHRASE = 60;

export function startCard() {
  byId("rows").addEventListener("click", ({ target }) => {
    const cell = target instanceof Element ? target.closest("button") : null;
    if (cell) dab(Number(cell.dataset.number));
  });
  const automatic = byId("automatic", HTMLInputElement);
  automatic.addEventListener("change", () =>
    update((now) => ({ isAutomatic: automatic.checked, dabs: [...marksOf(now)] })),
  );
  onChange((now) => {
    const { game, live, ticket } = now;
    byId("table").hidden = !ticket;
    document.body.classList.toggle("seated", Boolean(ticket));
    automatic.checked = now.isAutomatic;
    if (!(game && live && ticket)) return;
    const squareOf = squaresOf(game);
    setText(byId("table-title"), game.title);
    setText(byId("table-news"), news(now, ticket));
    drawBalls(live, squareOf);
    drawCard(now, ticket, squareOf);
    drawLists(live, ticket, squareOf);
  });
}

/** @param {number} number */
const dab = (number) =>
  update(({ dabs }) => ({
    dabs: dabs.includes(number) ? dabs.filter((each) => each !== number) : [...dabs, number],
  }));

/**
 * @param {Visit} now
 * @param {Ticket} ticket
 */
function news(now, { fromRound }) {
  if (!isConnected())
    return "Puede que hayan salido más bolas. Tacha de oído y, si ganas, enseña el número de tu cartón.";
  return isPlaying(now) ? "" : `Esta ronda ya había empezado: juegas desde la siguiente, la ${fromRound}.`;
}

/**
 * @param {Live} live
 * @param {SquareOf} squareOf
 */
function drawBalls({ round, calls }, squareOf) {
  const [last, ...earlier] = calls
    .slice(-1 - RECENT_BALLS)
    .reverse()
    .map(squareOf);
  const before = earlier.length ? `Antes: ${earlier.map(({ face }) => face).join(" · ")}` : "";
  setText(byId("progress"), `Ronda ${round}${last ? ` · ${calls.length}.ª bola` : ""}`);
  setText(byId("earlier"), isConnected() ? before : "Sin conexión");
  byId("earlier").classList.toggle("error", !isConnected());
  drawIfChanged(byId("ball"), last ?? null, () => {
    if (!last) return [el("span", { class: "hint" }, "Aún no ha salido ninguna bola. Esperar ya sabes.")];
    const { face, phrase } = last;
    const ball = el("b", { class: "ball", "data-digits": String(face.length) }, face);
    return phrase ? [ball, el("span", { class: phrase.length > LONG_PHRASE ? "long" : "" }, phrase)] : [ball];
  });
}

/**
 * @param {Visit} now
 * @param {Ticket} ticket
 * @param {SquareOf} squareOf
 */
function drawCard(now, { label, name, cells }, squareOf) {
  const { name: shape, rows, columns } = shapeOf(cells);
  const squares = cells.map((number) => (number ? squareOf(number) : null));
  byId("carton").dataset.shape = shape;
  byId("carton").classList.toggle("bare", !squares.some((square) => square?.phrase));
  setText(byId("label"), `N.º ${label}`);
  setText(byId("holder"), name ?? "");
  drawIfChanged(byId("rows"), [cells, squares], () => {
    const drawn = squares.map((square, cell) =>
      square
        ? el(
            "button",
            { type: "button", class: "cell", "data-cell": String(cell), "data-number": String(cells[cell]) },
            el("b", {}, square.face),
            " ",
            el("span", { class: "phrase" }, square.phrase),
          )
        : el("span", { class: "blank" }),
    );
    return Array.from({ length: rows }, (_, row) =>
      el(
        "div",
        { class: "carton-row", role: "group", "aria-label": `Fila ${row + 1}` },
        ...drawn.splice(0, columns),
      ),
    );
  });
  const marks = marksOf(now);
  for (const cell of byId("rows").querySelectorAll("button")) {
    const number = Number(cell.dataset.number);
    cell.dataset.mark = marks.has(number) ? "1" : "0";
    cell.setAttribute("aria-pressed", String(marks.has(number)));
    cell.classList.toggle("lacking", Boolean(now.outcome?.lacking?.includes(number)));
  }
}

/**
 * @param {Live} live
 * @param {Ticket} ticket
 * @param {SquareOf} squareOf
 */
function drawLists({ calls }, { cells }, squareOf) {
  /** @type {(id: string, numbers: number[]) => void} */
  const drawList = (id, numbers) => {
    const squares = numbers.map(squareOf);
    byId(id).hidden = !squares.length;
    drawIfChanged(byId(`${id}-list`), squares, () =>
      squares.map(({ face, phrase }) => el("li", {}, el("b", {}, face), " ", el("span", {}, phrase))),
    );
  };
  drawList("called", [...calls].reverse());
  const withPhrases = cells.map(Number).filter((number) => squareOf(number).phrase);
  drawList(
    "own",
    withPhrases.sort((a, b) => a - b),
  );
}
