// A phone's keyboard. It rises only for a real text box, so an unseen one takes the focus while a
// field of the game's has it, and what is typed there goes on to the canvas as keys.

import { canvas } from "./screen.js";

/** Gives Backspace something to delete, without which some keyboards report nothing. */
const PADDING = " ".repeat(100);

const box = /** @type {HTMLTextAreaElement} */ (document.querySelector("textarea"));
let isTyping = false;
let usesFinger = false;
/** What the box held when the game was last told. */
let known = PADDING;

/** @param {boolean} wanted */
export function setTyping(wanted) {
  if (wanted === isTyping) return;
  isTyping = wanted;
  if (isTyping && usesFinger) raise();
  if (!isTyping && document.activeElement === box) canvas.focus();
}

function raise() {
  box.value = known = PADDING;
  box.focus({ preventScroll: true });
  box.setSelectionRange(known.length, known.length);
}

/** @param {string} key */
function press(key) {
  for (const type of ["keydown", "keyup"]) canvas.dispatchEvent(new KeyboardEvent(type, { key }));
}

// Keyboards rewrite whole words, so the difference is all that can be relied on.
box.addEventListener("input", () => {
  const [before, after] = [[...known], [...box.value]];
  let same = 0;
  while (same < before.length && before[same] === after[same]) same += 1;
  before.slice(same).forEach(() => press("Backspace"));
  after.slice(same).forEach((character) => press(character === "\n" ? "Enter" : character));
  known = box.value;
  if (!known) raise();
});
box.addEventListener("keydown", (event) => {
  if (!/^(Arrow|Escape|Tab|Home|End|Delete)/.test(event.key)) return;
  event.preventDefault();
  press(event.key);
});
// egui hears the paste itself.
box.addEventListener("paste", (event) => event.preventDefault());

// To the game, the box is part of its window.
addEventListener("blur", (event) => event.relatedTarget === box && event.stopPropagation(), true);
canvas.addEventListener("pointerdown", (event) => {
  usesFinger = event.pointerType !== "mouse";
  if (!isTyping) canvas.focus({ preventScroll: true });
});
canvas.addEventListener("touchend", (event) => {
  // The click that follows a tap would take the focus from the box.
  if (event.cancelable) event.preventDefault();
  // Safari raises its keyboard only from within a touch.
  if (isTyping) raise();
});
