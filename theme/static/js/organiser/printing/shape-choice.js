// A small picture of each card, with what it would make of the evening.

import { forecast, recommended, typicalCard } from "../../rules/forecast.js";
import { NAMES } from "../../rules/prizes.js";
import { membersOf, SHAPES } from "../../rules/shapes.js";
import { drawIfChanged, el } from "../../ui/dom.js";
import { spelt } from "../forms.js";
import { ties } from "./forecast-view.js";

/** @import {Prize} from "../../rules/prizes.js" */
/** @import {Shape, ShapeName} from "../../rules/shapes.js" */

/**
 * @typedef {object} Evening
 * @property {number} squares How long the list is; 0 until there is one.
 * @property {Partial<Record<ShapeName, number>>} bears
 * @property {number} people 0 if unsaid.
 * @property {Prize[]} prizes
 */

/**
 * @param {HTMLElement} holder
 * @returns {(evening: Evening, wanted?: ShapeName) => void} Draws it. With none wanted, it checks the one recommended.
 */
export function shapeChoice(holder) {
  const tiles = Object.values(SHAPES).map(tileOf);
  holder.replaceChildren(...tiles.map(({ label }) => label));
  return (evening, wanted) => {
    const best = bestFor(evening);
    for (const { shape, label, radio, stamp, facts } of tiles) {
      const isUnfit = evening.squares > 0 && evening.squares < shape.shortestList;
      radio.checked = shape.name === (wanted ?? best?.name ?? "3x4");
      radio.disabled = isUnfit && !radio.checked;
      label.classList.toggle("chosen", radio.checked);
      label.classList.toggle("unfit", isUnfit);
      stamp.hidden = shape !== best;
      drawIfChanged(facts, evening, () => factsOf(shape, evening));
    }
  };
}

/** @param {Evening} evening */
function bestFor({ squares, bears, people }) {
  const fitting = Object.values(SHAPES).filter((shape) => squares >= shape.shortestList);
  const enough = fitting.filter(({ name }) => (bears[name] ?? people) >= people);
  return people ? recommended(enough, squares, people) : undefined;
}

/** @param {Shape} shape */
function tileOf(shape) {
  const radio = el("input", { type: "radio", name: "shape", value: shape.name });
  const stamp = el("span", { class: "stamp" }, "Recomendado");
  const name = el("span", { class: "shape-name" }, radio, `${shape.rows}×${shape.columns} `, stamp);
  const facts = el("span", { class: "shape-facts" });
  return {
    shape,
    radio,
    stamp,
    facts,
    label: el("label", { class: "shape" }, pictureOf(shape), name, facts),
  };
}

/**
 * With its last line marked, which on a square card is a diagonal.
 * @param {Shape} shape
 */
function pictureOf(shape) {
  const [filled, line] = [typicalCard(shape), shape.lines[shape.lines.length - 1]];
  const cells = membersOf(shape.whole).map((cell) => {
    if (!((filled >> cell) & 1)) return el("span", { class: "vacant" });
    return el("span", (line >> cell) & 1 ? { class: "daubed" } : {});
  });
  const picture = el("span", { class: "shape-picture" }, ...cells);
  picture.style.gridTemplateColumns = `repeat(${shape.columns}, 1fr)`;
  return picture;
}

/**
 * @param {Shape} shape
 * @param {Evening} evening
 */
function factsOf(shape, { squares, bears, people, prizes }) {
  const fact = (/** @type {(Node | string)[]} */ ...words) => el("span", {}, ...words, " ");
  const most = bears[shape.name] ?? people;
  if (squares < shape.shortestList || !people)
    return [
      fact(`${shape.situations} situaciones por cartón.`),
      fact(`Pide una lista de ${shape.shortestList} o más.`),
    ];
  if (most < people) return [fact(`Con esta lista solo es seguro sacar ${spelt(most)} cartones distintos.`)];
  const outlook = forecast(shape, squares, people);
  return prizes.map((prize) => {
    const { call, tied } = outlook[prize];
    return fact(el("b", {}, `${NAMES[prize]} hacia la bola\u00a0${call}`), " ", el("small", {}, ties(tied)));
  });
}
