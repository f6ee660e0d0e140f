// Marking from the keyboard. A box or button carries its own entry, and a box adds what was typed.

import { all, announce, complain, on, withdrawComplaints } from "./dom.js";
import { enter, openOutbox, refresh, thisScreen, waiting } from "./outbox.js";

const VERDICTS = new Map([
  ["r", "right"],
  ["w", "wrong"],
]);

let isAtTheEnd = false;

/** @param {HTMLElement} element */
const entryOf = (element) => JSON.parse(element.dataset.entry ?? "{}");
const mainBoxes = () => all("input.main:not(details:not([open]) *)", HTMLInputElement);
/** A paper that was left halfway goes on where it stopped. */
const firstBox = () => all("[data-resume]", HTMLInputElement)[0] ?? mainBoxes()[0];

/** @param {Element} element */
const placeOf = (element) => element.closest("td, .card, .keys") ?? element;

/**
 * A box's default value is what it last sent, or was last told.
 * @param {HTMLInputElement} box
 * @param {boolean} [evenIfUnchanged]
 */
function send(box, evenIfUnchanged = false) {
  if (box.value === box.defaultValue && !evenIfUnchanged) return;
  box.defaultValue = box.value;
  withdrawComplaints(placeOf(box));
  enter({ ...entryOf(box), text: box.value }, box.id);
}

function sendChangedBoxes() {
  for (const box of all("input[data-entry]", HTMLInputElement)) send(box);
}

/**
 * @param {HTMLInputElement} box
 * @param {string} key
 */
function giveVerdict(box, key) {
  box.value = VERDICTS.get(key) ?? "";
  send(box, true);
  step(box, 1);
}

/** @param {HTMLElement | undefined} element */
function focus(element) {
  element?.focus();
  if (element instanceof HTMLInputElement) element.select();
  element?.closest("tr, .card")?.scrollIntoView({ block: "nearest" });
}

const wayOn = () => all("#find, [data-onward]", HTMLElement)[0];

/**
 * @param {HTMLInputElement} from
 * @param {1 | -1} by
 */
function step(from, by) {
  const boxes = mainBoxes();
  const own = from.matches(".main") ? from : from.closest("tr, .card")?.querySelector("input.main");
  const next = boxes.findIndex((box) => box === own) + by;
  isAtTheEnd = next === boxes.length;
  focus(isAtTheEnd ? wayOn() : boxes[next]);
}

/** @param {Element} member */
function confirmGroupOf(member) {
  const boxes = all("[data-offered]", HTMLInputElement, member.closest(".like") ?? member);
  for (const box of boxes) send(box, true);
  const last = boxes.at(-1);
  if (last) step(last, 1);
}

/**
 * @param {HTMLInputElement} box
 * @param {KeyboardEvent} event
 */
function press(box, event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const isMain = box.matches(".main");
  const isAllSelected = isMain && box.selectionStart === 0 && box.selectionEnd === box.value.length;
  const rest = document.getElementById("rest");
  if (event.key === "Enter" || (isMain && event.key === "ArrowDown")) {
    send(box, event.key === "Enter" && box.matches("[data-offered]"));
    step(box, 1);
  } else if (isMain && event.key === "ArrowUp") {
    step(box, -1);
  } else if (isAllSelected && VERDICTS.has(event.key)) {
    giveVerdict(box, event.key);
  } else if (isAllSelected && box.matches("[data-offered]") && event.key === ".") {
    confirmGroupOf(box);
  } else if (isAllSelected && rest && event.key === ".") {
    rest.click();
  } else if (isAllSelected && rest && event.key === ",") {
    document.getElementById("finish")?.click();
  } else if (isAllSelected && rest && event.key === "/") {
    focus(wayOn());
  } else {
    return;
  }
  event.preventDefault();
}

/** @param {HTMLButtonElement} button */
function click(button) {
  const entry = entryOf(button);
  const chooser = document.getElementById(button.dataset.studentFrom ?? "");
  if (chooser instanceof HTMLSelectElement) entry.student = chooser.value || null;
  sendChangedBoxes();
  withdrawComplaints(placeOf(button));
  enter(entry, button.id);
  if (["rest", "finish", "absent"].includes(button.id)) focus(wayOn());
}

/**
 * @param {import("./outbox.js").Waiting} waiting
 * @param {string} why
 */
function refused({ from, screen }, why) {
  const element = screen === thisScreen() ? document.getElementById(from) : null;
  if (!element) return announce("error", `An entry on the screen before this was not saved. ${why}`);
  complain(placeOf(element), element instanceof HTMLInputElement ? element : null, why);
}

/**
 * Takes the live parts of a fresh copy of this screen, and leaves alone whatever is being typed.
 * @param {string} html
 */
function refreshed(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const focused = document.activeElement;
  for (const part of all("[data-live]", HTMLElement)) {
    const now = fresh.getElementById(part.id);
    if (now && now.innerHTML !== part.innerHTML) part.replaceChildren(...now.childNodes);
  }
  if (focused && !focused.isConnected) focus(document.getElementById(focused.id) ?? wayOn());
  if (waiting().length) return;
  for (const box of all("input[data-entry]:not([aria-invalid])", HTMLInputElement)) {
    const value = fresh.getElementById(box.id)?.getAttribute("value") ?? box.value;
    if (box.value !== box.defaultValue || box.value === value) continue;
    box.defaultValue = value;
    box.value = value;
    if (box === document.activeElement) box.select();
  }
  // The last box of a part has nowhere to go on to until its entry is saved.
  if (isAtTheEnd && focused === mainBoxes().at(-1)) focus(wayOn());
  isAtTheEnd = false;
}

/** @param {Element} card */
function showQuestionOf(card) {
  for (const question of all("[data-for]", HTMLElement)) question.hidden = question.dataset.for !== card.id;
}

export function startEntries() {
  // Otherwise the student or part in view would change as soon as it was marked.
  const pinned = all("[data-address]", HTMLElement)[0]?.dataset.address;
  if (pinned) history.replaceState(null, "", pinned + location.hash);

  on("keydown", "input[data-entry]", HTMLInputElement, press);
  on("focusout", "input[data-entry]", HTMLInputElement, (box) => send(box));
  // A click selects, as the keyboard does, so that r and w work however a box was reached.
  on("mousedown", "input.main:not(:focus)", HTMLInputElement, (box, event) => {
    event.preventDefault();
    focus(box);
  });
  on("click", "button[data-entry]", HTMLButtonElement, click);
  on("click", "[data-types]", HTMLButtonElement, ({ dataset }) => {
    const box = document.getElementById(dataset.into ?? "");
    if (box instanceof HTMLInputElement) giveVerdict(box, dataset.types ?? "");
  });
  on("click", "[data-confirms]", HTMLButtonElement, confirmGroupOf);
  on("focusin", ".card", HTMLElement, showQuestionOf);
  on("click", ".card", HTMLElement, showQuestionOf);
  for (const chooser of all("[data-options]", HTMLSelectElement)) {
    const options = document.getElementById(chooser.dataset.options ?? "");
    if (options instanceof HTMLTemplateElement) chooser.append(options.content.cloneNode(true));
  }
  addEventListener("pagehide", sendChangedBoxes);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) refresh();
  });
  addEventListener("focus", refresh);
  document.addEventListener("turned", () => focus(firstBox()));
  addEventListener("pageshow", (event) => {
    if (event.persisted) refresh();
  });

  openOutbox({ refused, refreshed });
  focus(document.getElementById(location.hash.slice(1)) ?? firstBox());
}
