// What the visitor sees: the progress of loading, then the game, or a message in its place.

export const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const cover = /** @type {HTMLElement} */ (document.querySelector("main"));
const message = /** @type {HTMLElement} */ (cover.querySelector("p"));
const progress = /** @type {HTMLProgressElement} */ (cover.querySelector("progress"));
const reload = /** @type {HTMLButtonElement} */ (cover.querySelector("button"));

/** @type {WebGL2RenderingContext | null} */
let graphics = null;

/**
 * Makes the context that the game will be given when it asks the canvas for one.
 * @returns {boolean}
 */
export function startGraphics() {
  graphics = canvas.getContext("webgl2", { antialias: false });
  return graphics !== null;
}

/** @returns {boolean} */
export function drawsInSoftware() {
  const about = graphics?.getExtension("WEBGL_debug_renderer_info");
  const name = about ? graphics?.getParameter(about.UNMASKED_RENDERER_WEBGL) : "";
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

/** @returns {number} */
export function width() {
  return canvas.clientWidth;
}

/** @returns {number} */
export function height() {
  return canvas.clientHeight;
}

/** @param {number} bytes How much of the game has arrived. */
export function showProgress(bytes) {
  progress.value = bytes;
}

export function showGame() {
  if (canvas.hidden) return;
  cover.hidden = true;
  dispatchEvent(new Event("gameshown"));
}

/** @param {string} text */
export function showFailure(text) {
  message.textContent = text;
  progress.hidden = canvas.hidden = true;
  cover.hidden = reload.hidden = false;
}

reload.addEventListener("click", () => location.reload());

// An iPhone has no full screen, and the game would call these without asking.
if (!("requestFullscreen" in canvas || "webkitRequestFullscreen" in canvas)) {
  Object.assign(canvas, { webkitRequestFullscreen() {} });
  Object.assign(document, { webkitExitFullscreen() {} });
}

// Safari lays its keyboard over the page. Other browsers make the page shorter, and so does this.
visualViewport?.addEventListener("resize", function () {
  const isCovered = this.height * this.scale < innerHeight - 1;
  document.body.style.height = isCovered ? `${this.height * this.scale}px` : "";
  if (isCovered) scrollTo(0, 0);
});
