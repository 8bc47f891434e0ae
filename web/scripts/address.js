// The page's address, and the links that arrive in its fragment.

import { post } from "./inbox.js";

const LINK_FIELDS = ["board", "pattern", "exercise", "tour", "assignment", "handin"];

/** Whether the game is a figure in someone's page. */
export const isEmbedded = namesField("embed");

/** The site's own part of an origin that it may share with other sites, such as `/life/`. */
export const folder = new URL(".", location.href).pathname;

/** @returns {boolean} */
export function isFigure() {
  return isEmbedded;
}

/** @returns {string} */
export function site() {
  return location.origin + folder;
}

/**
 * Takes a link out of the address, where a reload would open it over the visitor's work.
 * @returns {string | undefined}
 */
export function takeLink() {
  if (!isEmbedded && !LINK_FIELDS.some(namesField)) return undefined;
  const link = location.href;
  if (!isEmbedded) history.replaceState(null, "", location.pathname + location.search);
  return link;
}

/**
 * @param {string} name
 * @returns {boolean}
 */
function namesField(name) {
  const fields = location.hash.slice(1).split("&");
  return fields.some((field) => field.split("=")[0] === name);
}

addEventListener("hashchange", () => {
  if (namesField("embed") !== isEmbedded) return location.reload();
  const link = takeLink();
  if (link) post("link", link);
});
