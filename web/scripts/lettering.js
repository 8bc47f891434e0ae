// Paints text with the system's fonts, for scripts that the game's own fonts lack. The browser also
// joins the letters, and puts words that run from right to left in order.

/** Every graphics card takes a picture of this width. */
const MAX_WIDTH = 2048;

const page = document.createElement("canvas");
const pen = /** @type {CanvasRenderingContext2D} */ (
  page.getContext("2d", { willReadFrequently: true })
);

/**
 * How much of each pixel the letters cover, row by row.
 * @param {string} text
 * @param {number} size
 * @param {number} height
 * @returns {Uint8Array}
 */
export function paintLine(text, size, height) {
  const font = `${size}px system-ui, sans-serif`;
  pen.font = font;
  const width = Math.min(Math.ceil(pen.measureText(text).width) + 1, MAX_WIDTH);
  // A new size also clears the canvas, and resets the pen.
  Object.assign(page, { width, height });
  const firstLetter = text.match(/\p{L}/u)?.[0] ?? "";
  const direction = /\p{Script=Arabic}|\p{Script=Hebrew}/u.test(firstLetter) ? "rtl" : "ltr";
  Object.assign(pen, { font, direction, textAlign: "left", fillStyle: "white" });
  pen.fillText(text, 0, Math.round((height * 2) / 3), width);
  const { data } = pen.getImageData(0, 0, width, height);
  return Uint8Array.from({ length: width * height }, (_, pixel) => data[4 * pixel + 3]);
}
