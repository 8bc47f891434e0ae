// The system's clipboard, for the board. egui's text fields listen to the same events themselves.

import { post, wake } from "./inbox.js";
import { isMac } from "./input.js";

/**
 * What the latest key pasted. It needs no permission, as asking the clipboard does.
 * @type {string | undefined}
 */
let pasted;

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyByCommand(text)) return showToCopy(text);
  }
  post("copied");
}

export async function paste() {
  // The game may hear of the key before the browser has acted on it.
  await new Promise((resolve) => setTimeout(resolve));
  try {
    post("pasted", pasted ?? (await navigator.clipboard.readText()));
  } catch {
    post("failed", `The browser did not allow pasting. Press ${isMac() ? "Cmd" : "Ctrl"}+V`);
  }
}

/**
 * Shows text that the browser would not copy. Safari copies only during a click, as on this button.
 * @param {string} text
 */
function showToCopy(text) {
  const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
  const box = /** @type {HTMLTextAreaElement} */ (dialog.querySelector("textarea"));
  const [copyButton, closeButton] = dialog.querySelectorAll("button");
  copyButton.onclick = () => {
    box.select();
    if (!document.execCommand("copy")) return;
    dialog.close();
    post("copied");
  };
  closeButton.onclick = () => dialog.close();
  box.value = text;
  dialog.showModal();
  box.select();
  box.scrollTop = 0;
}

/**
 * The only way on plain HTTP, and in some frames.
 * @param {string} text
 * @returns {boolean}
 */
function copyByCommand(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("copy", fill, true);
  const hasCopied = document.execCommand("copy");
  removeEventListener("copy", fill, true);
  return hasCopied;
}

document.addEventListener("paste", (event) => {
  pasted = event.clipboardData?.getData("text/plain");
});
for (const type of ["keydown", "pointerdown"]) {
  addEventListener(type, () => (pasted = undefined), true);
}
for (const type of ["cut", "copy", "paste"]) addEventListener(type, wake);
