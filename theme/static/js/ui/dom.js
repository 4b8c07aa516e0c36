/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!found || (type && !(found instanceof type))) throw new Error(`The page has no fitting #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/**
 * Makes an element. Children that are strings stay text, so what people typed is never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {string} [style] Class names.
 */
export function button(label, action, style = "button") {
  const element = el("button", { type: "button", class: style }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * Writes only a change, since a live region reads out every write.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Redraws only on a change, and then passes the focus on to the button of the same name.
 * @param {Element} element
 * @param {unknown} state All that its children show, as JSON can hold it.
 * @param {() => (Node | string)[]} children
 */
export function drawIfChanged(element, state, children) {
  if (drawnFrom.get(element) === JSON.stringify(state)) return;
  drawnFrom.set(element, JSON.stringify(state));
  const named = (/** @type {Element} */ each) => each.getAttribute("aria-label") ?? each.textContent;
  const focused = element.querySelector("button:focus");
  element.replaceChildren(...children());
  const heirs = focused
    ? [...element.querySelectorAll("button")].filter((each) => named(each) === named(focused))
    : [];
  if (heirs.length === 1) heirs[0].focus({ preventScroll: true });
}

/**
 * Data that the page carries in a JSON script element.
 * @param {string} id
 * @returns {any}
 */
export const pageData = (id) => JSON.parse(byId(id).textContent ?? "");

/**
 * Starts each part of a page, so that a broken one never stops the rest.
 * @param {...() => unknown} widgets
 */
export function startEach(...widgets) {
  for (const start of widgets) {
    try {
      start();
    } catch (error) {
      reportError(error);
    }
  }
}
