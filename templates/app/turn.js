// Turns to the next paper without leaving the page. A browser drops the keys that are pressed
// while it loads one, and every mark after them would land on the wrong part.

import { announce, one } from "./dom.js";
import { RequestError, address, ask } from "./server.js";

/** @type {string[] | null} */
let held = null;

/** @param {KeyboardEvent} event */
function hold(event) {
  if (!held || event.ctrlKey || event.metaKey || event.altKey) return;
  held.push(event.key);
  event.preventDefault();
  event.stopPropagation();
}

/** @param {string} key */
function pressAgain(key) {
  const box = document.activeElement;
  if (!(box instanceof HTMLInputElement)) return;
  const isOrdinary = box.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
  if (isOrdinary && key === "Backspace") document.execCommand("delete");
  if (isOrdinary && [...key].length === 1) document.execCommand("insertText", false, key);
}

/** @param {string} path */
async function show(path) {
  const response = await ask(address(path));
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  history.pushState(null, "", address(path));
  document.title = fresh.title;
  one("main", HTMLElement).replaceWith(one("main", HTMLElement, fresh));
  scrollTo(0, 0);
  document.dispatchEvent(new Event("turned"));
}

/**
 * @param {string} path
 * @param {() => Promise<boolean>} mayLeave
 */
export async function turnTo(path, mayLeave) {
  if (held) return;
  /** @type {string[]} */
  let keys = [];
  held = [];
  try {
    if (await mayLeave()) {
      await show(path);
      keys = held;
    }
  } catch (failure) {
    if (!(failure instanceof RequestError)) throw failure;
    announce("error", failure.message);
  } finally {
    held = null;
  }
  for (const key of keys) pressAgain(key);
}

export function startTurning() {
  addEventListener("keydown", hold, { capture: true });
  addEventListener("popstate", () => location.reload());
}
