// How the game behaves as a figure in someone's page: it loads only when it is scrolled to, and a
// swipe over it scrolls the page until it has been tapped.

import { isEmbedded } from "./address.js";
import { canvas } from "./screen.js";

/** The style shows it only where there is a touch screen. */
const shield = /** @type {HTMLButtonElement} */ (document.querySelector("#shield"));

/** @returns {Promise<void>} */
export function scrolledTo() {
  return new Promise((resolve) => watchView((isInView) => isInView && resolve()));
}

/** @param {(isInView: boolean) => void} tell */
function watchView(tell) {
  const observer = new IntersectionObserver((changes) => {
    for (const change of changes) tell(change.isIntersecting);
  });
  observer.observe(document.body);
}

if (isEmbedded) {
  document.documentElement.classList.add("guest");
  addEventListener("gameshown", () => (shield.hidden = false));
  shield.addEventListener("click", () => {
    shield.hidden = true;
    canvas.focus({ preventScroll: true });
  });
  // The reader has gone back to the page.
  addEventListener("blur", (event) => event.target === window && (shield.hidden = false));
  watchView((isInView) => !isInView && (shield.hidden = false));
}
