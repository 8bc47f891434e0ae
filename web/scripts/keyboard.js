// Typed text. A phone's keyboard rises only for a real text box, and accents and input methods work
// only in one. So an unseen box takes the focus while a field of the game's has it, and what is typed
// there goes on to the canvas as keys.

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
  if (isTyping && document.activeElement === canvas) raise();
  if (!isTyping && document.activeElement === box) canvas.focus({ preventScroll: true });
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

/**
 * Whether a key should change the text in the box, and reach the game only by that.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isTheBoxs({ key, isComposing }) {
  if (isComposing || /^(Dead|Process|Unidentified)$/.test(key)) return true;
  return usesFinger && !/^(Arrow|Escape|Tab|Home|End|Delete)/.test(key);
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
for (const type of /** @type {const} */ (["keydown", "keyup"])) {
  box.addEventListener(type, (event) => {
    if (isTheBoxs(event)) return;
    const twin = new KeyboardEvent(type, event);
    canvas.dispatchEvent(twin);
    // The game has the key, so the box must not act on it too. The browser's shortcuts are let through.
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (twin.defaultPrevented || !isShortcut) event.preventDefault();
  });
}
// egui hears the paste itself.
box.addEventListener("paste", (event) => event.preventDefault());

// To the game, the box is part of its window.
addEventListener("blur", (event) => event.relatedTarget === box && event.stopPropagation(), true);
canvas.addEventListener("pointerdown", (event) => {
  usesFinger = event.pointerType !== "mouse";
  if (!isTyping) canvas.focus({ preventScroll: true });
});
// A click on the canvas takes the focus from the box, though a field may still want it.
canvas.addEventListener("mouseup", () => isTyping && raise());
canvas.addEventListener("touchend", (event) => {
  // The click that follows a tap would take the focus from the box.
  if (event.cancelable) event.preventDefault();
  // Safari raises its keyboard only from within a touch.
  if (isTyping) raise();
});
