// For screen readers: an unseen element over each control that the game draws. The page's focus
// follows the game's, and what is done to an element goes back to the game.

import { wake } from "./inbox.js";
import { canvas } from "./screen.js";

/**
 * @typedef {object} Description
 * @property {string} id
 * @property {string | null} role
 * @property {string} text
 * @property {[string, string][]} states
 * @property {[number, number, number, number]} place
 */
/** @typedef {{ dialog: string | null, focus: string, said: string, elements: Description[] }} Mirror */

const controls = /** @type {HTMLElement} */ (document.querySelector("#controls"));
const speech = /** @type {HTMLElement} */ (document.querySelector("#speech"));
/** Takes the focus while a field is typed in. */
const box = /** @type {HTMLElement} */ (document.querySelector("body > textarea"));
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Map<string, { element: HTMLElement, json: string }>} */
let shown = new Map();
/** @type {string[]} */
const requests = [];
/** The id of the control that has the game's focus. */
let focus = "";

/** @returns {boolean} */
export function asksForLessMotion() {
  return lessMotion.matches;
}

/** @returns {string | undefined} */
export function takeRequest() {
  return requests.shift();
}

/** @param {string} json */
export function mirror(json) {
  /** @type {Mirror} */
  const game = JSON.parse(json);
  const hadFocus = document.hasFocus() && isTheGames(document.activeElement);
  controls.setAttribute("role", game.dialog ? "dialog" : "group");
  controls.setAttribute("aria-label", game.dialog ?? "Lifelab");
  showElements(game.elements);
  if (speech.textContent !== game.said) speech.textContent = game.said;

  const focused = game.elements.find(({ id }) => id === game.focus);
  const hasMoved = focus !== game.focus;
  focus = game.focus;
  if (focused?.role === "textbox") nameBoxAfter(focused);
  if (hadFocus && (hasMoved || document.activeElement === document.body)) followFocus(focused);
}

/**
 * Elements stay for as long as their controls do, so that a screen reader keeps its place.
 * @param {Description[]} descriptions
 */
function showElements(descriptions) {
  const wanted = new Set(descriptions.map(({ id }) => id));
  for (const [id, { element }] of shown) if (!wanted.has(id)) element.remove();
  const before = shown;
  shown = new Map();
  let next = controls.firstElementChild;
  for (const description of descriptions) {
    const old = before.get(description.id);
    const element = old?.element ?? document.createElement("div");
    const json = JSON.stringify(description);
    if (json !== old?.json) describe(element, description);
    if (element === next) next = element.nextElementSibling;
    else controls.insertBefore(element, next);
    shown.set(description.id, { element, json });
  }
}

/**
 * @param {HTMLElement} element
 * @param {Description} description
 */
function describe(element, { id, role, text, states, place }) {
  const attributes = new Map(states.map(([name, value]) => [`aria-${name}`, value]));
  if (role) attributes.set("role", role).set("tabindex", "-1").set("data-id", id);
  const [left, top, width, height] = place;
  attributes.set("style", `left:${left}px; top:${top}px; width:${width}px; height:${height}px`);
  for (const name of element.getAttributeNames()) {
    if (!attributes.has(name)) element.removeAttribute(name);
  }
  for (const [name, value] of attributes) element.setAttribute(name, value);
  element.textContent = text;
}

/** @param {Description} field */
function nameBoxAfter(field) {
  box.setAttribute("aria-label", new Map(field.states).get("label") ?? "Text");
  box.setAttribute("aria-description", field.text);
}

/** @param {Description | undefined} focused */
function followFocus(focused) {
  const isTyped = focused?.role === "textbox" || focused?.role === "spinbutton";
  if (isTyped && document.activeElement === box) return;
  // The box takes the focus from the canvas, once the game says that it wants text.
  const element = focused && !isTyped ? shown.get(focused.id)?.element : undefined;
  (element ?? canvas).focus({ preventScroll: true });
}

/**
 * @param {EventTarget | null} target
 * @returns {boolean}
 */
function isTheGames(target) {
  const isControl = target instanceof Node && controls.contains(target);
  return isControl || target === canvas || target === box;
}

/**
 * @param {"click" | "focus"} verb
 * @param {Event} event
 */
function ask(verb, { target }) {
  const id = target instanceof HTMLElement ? target.dataset.id : undefined;
  if (!id || (verb === "focus" && id === focus)) return;
  requests.push(`${verb} ${id}`);
  wake();
}

controls.addEventListener("click", (event) => ask("click", event));
controls.addEventListener("focusin", (event) => ask("focus", event));
for (const type of /** @type {const} */ (["keydown", "keyup"])) {
  controls.addEventListener(type, (event) => {
    const twin = new KeyboardEvent(type, event);
    canvas.dispatchEvent(twin);
    if (twin.defaultPrevented) event.preventDefault();
  });
}
// To the game, these elements are part of its window.
addEventListener(
  "blur",
  (event) => isTheGames(event.relatedTarget) && event.stopPropagation(),
  true,
);
controls.addEventListener("focusin", () => canvas.dispatchEvent(new FocusEvent("focus")));
controls.addEventListener("focusout", (event) => {
  if (!isTheGames(event.relatedTarget)) canvas.dispatchEvent(new FocusEvent("blur"));
});
lessMotion.addEventListener("change", wake);
