// The screen that makes a set. It reads the list and draws the preview as the teacher types.

import { all, one, paragraph, withdrawComplaints } from "./dom.js";
import { checkSize, showRequestError } from "./forms.js";
import { RequestError, address, post } from "./server.js";
import { keepSetting, restoreSettings } from "./settings.js";
import { thisTab } from "./storage.js";

const PAUSE_MS = 200;
const DRAFT = "new set";

/**
 * Runs some work after a pause in the typing, and never twice at once.
 * @param {() => Promise<void>} work
 */
function afterAPause(work) {
  let timer = 0;
  let isDue = false;
  let running = Promise.resolve();
  const now = () => {
    clearTimeout(timer);
    running = running.then(() => {
      if (!isDue) return;
      isDue = false;
      return work();
    });
    return running;
  };
  const soon = () => {
    isDue = true;
    clearTimeout(timer);
    timer = setTimeout(now, PAUSE_MS);
  };
  return { soon, now };
}

/** @param {HTMLFormElement} form */
export function startNewSet(form) {
  const list = one("#list", HTMLTextAreaElement);
  const file = one("#list-file", HTMLInputElement);
  const understood = one("#understood", HTMLElement);
  const preview = one("#preview", HTMLElement);
  const fields = () => /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]:not([type=file])")]);
  /** The corrections that still hold, since a new list or tab has other columns. */
  let corrections = ["tab", "header", "role"];
  let isUnread = false;
  let changes = 0;

  function keepDraft() {
    const values = fields().map((field) => [field.value, field.checked]);
    thisTab.put(DRAFT, { understood: understood.innerHTML, values, isUnread });
  }

  function restoreDraft() {
    const draft = thisTab.get(DRAFT);
    if (!draft) return;
    understood.innerHTML = draft.understood;
    if (fields().length !== draft.values.length) return;
    for (const [index, field] of fields().entries()) {
      const [value, checked] = draft.values[index];
      if (field.value !== value || Boolean(field.checked) !== Boolean(checked)) keepSetting(field);
      Object.assign(field, { value, checked });
    }
    // A file does not outlast a reload, so its columns can no longer be changed.
    if (!list.value) understood.querySelector(".columns-used")?.remove();
    if (draft.isUnread && list.value) readAgain([]);
  }

  const drawing = afterAPause(async () => {
    const body = new FormData(form);
    body.delete("list");
    body.delete("list-file");
    preview.ariaBusy = "true";
    try {
      const scrolled = preview.querySelector(".pages")?.scrollTop ?? 0;
      preview.innerHTML = (await post(address("preview"), body)).html;
      await Promise.allSettled(all("img", HTMLImageElement, preview).map((page) => page.decode()));
      preview.querySelector(".pages")?.scrollTo(0, scrolled);
    } catch (failure) {
      if (!(failure instanceof RequestError)) throw failure;
      preview.replaceChildren(paragraph("note", failure.message));
    }
    preview.ariaBusy = "false";
  });

  const reading = afterAPause(async () => {
    const body = new FormData(form);
    for (const name of new Set(body.keys())) {
      if (!["list", "list-file", ...corrections].includes(name)) body.delete(name);
    }
    const focused = document.activeElement;
    const asked = changes;
    withdrawComplaints(form);
    try {
      checkSize(body);
      const isEmpty = !list.value.trim() && !file.files?.length;
      understood.innerHTML = isEmpty ? "" : (await post(address("read-list"), body)).html;
      restoreSettings();
    } catch (failure) {
      understood.replaceChildren();
      showRequestError(form, failure);
    }
    if (focused instanceof HTMLSelectElement && !focused.isConnected) {
      all(focused.id ? `#${focused.id}` : `[name=${focused.name}]`, HTMLElement)[0]?.focus();
    }
    isUnread = asked !== changes;
    keepDraft();
    drawing.soon();
  });

  /** @param {string[]} stillHolding */
  function readAgain(stillHolding) {
    corrections = stillHolding;
    isUnread = true;
    changes += 1;
    reading.soon();
  }

  /**
   * A lesson has all of its exercises, so ticking either clears the other.
   * @param {HTMLInputElement} box
   */
  function chooseWork(box) {
    const [whole, ...exercises] = all("input", HTMLInputElement, box.closest(".lesson") ?? box);
    if (!box.checked) return;
    const others = box === whole ? exercises : [whole];
    for (const other of others) other.checked = false;
  }

  /** @param {Event} event */
  function changed({ target, type }) {
    const field = /** @type {HTMLInputElement} */ (target);
    // Each change fires both events, and a dropped file only the second.
    const eventToHeed = field === file ? "change" : "input";
    if (type !== eventToHeed) return;
    if (target === list) file.value = "";
    if (field === file) list.value = "";
    if (field.name === "lesson") chooseWork(field);
    keepSetting(field);

    if (target === list || field === file) readAgain([]);
    else if (field.name === "tab") readAgain(["tab"]);
    else if (field.name === "header") readAgain(["tab", "header"]);
    else if (field.name === "role") readAgain(["tab", "header", "role"]);
    else drawing.soon();
    keepDraft();
  }

  form.addEventListener("input", changed);
  form.addEventListener("change", changed);
  form.addEventListener("done", () => thisTab.remove(DRAFT));
  // Enter in a box would make the set before the teacher had finished.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement && event.target !== file) {
      event.preventDefault();
    }
  });
  form.addEventListener("submit", (event) => {
    if (!isUnread) return;
    event.preventDefault();
    event.stopPropagation();
    reading.now().then(() => form.requestSubmit());
  });
  restoreDraft();
  drawing.soon();
  drawing.now();
}
