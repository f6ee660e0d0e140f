// One key settles a hand-in that is held, and goes on to the next.

import { all, on } from "./dom.js";

/**
 * @param {HTMLElement} card
 * @param {KeyboardEvent} event
 */
function press(card, event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const cards = all(".held", HTMLElement);
  const button = all("[data-key]", HTMLButtonElement, card).find(({ dataset }) => dataset.key === event.key);
  if (!button && !["ArrowDown", "ArrowUp"].includes(event.key)) return;
  event.preventDefault();
  button?.click();
  const next = cards[cards.indexOf(card) + (event.key === "ArrowUp" ? -1 : 1)];
  // After the last card, a further key must not overturn the choice just made.
  (next ?? (button ? all("nav [aria-current=true]", HTMLElement)[0] : card))?.focus();
}

export function startHeld() {
  on("keydown", ".held", HTMLElement, press);
  all(".held", HTMLElement)[0]?.focus();
}
