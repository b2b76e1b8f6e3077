// Small helpers for the document.

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** How long a motion may take for this viewer. @param {number} ms */
export const allowed = (ms) => (calm.matches ? 0 : ms);

/** @param {string} selector @param {ParentNode} parent */
export function element(selector, parent = document) {
  const found = parent.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return /** @type {HTMLElement} */ (found);
}

/** @param {string} selector */
export const field = (selector) => /** @type {HTMLInputElement} */ (element(selector));

/** @param {Element} parent @param {string} tag @param {Record<string, string | number>} attributes */
export function addSvg(parent, tag, attributes = {}) {
  const added = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) added.setAttribute(name, String(value));
  return parent.appendChild(added);
}

/** @param {Element} parent @param {string} tag @param {string} words */
export function add(parent, tag, words = "") {
  const added = document.createElement(tag);
  added.textContent = words;
  return parent.appendChild(added);
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. @param {string} selector @param {boolean} on */
export function enable(selector, on) {
  element(selector).setAttribute("aria-disabled", String(!on));
}

/** @param {string} selector @param {() => void} action */
export function onPress(selector, action) {
  const button = element(selector);
  button.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || action());
}

/** Where a pointer is, in the units of a picture. @param {MouseEvent} event @param {Element} svg @returns {Point} */
export function pointIn(event, svg) {
  const toScreen = /** @type {SVGGraphicsElement} */ (svg).getScreenCTM();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen?.inverse());
  return [x, y];
}
