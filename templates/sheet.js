/* global Engine, Tray, make, query */

// Makes a sheet fillable. Without this script, it still reads and prints.
(() => {
  const { code, say: phrases = "" } = query("#save", HTMLElement).dataset;
  /** @type {Record<string, string>} */
  const say = Object.fromEntries(JSON.parse(phrases));
  const form = query("form", HTMLFormElement);
  const nameField = query("#name", HTMLInputElement);
  const parts = [...form.querySelectorAll("div")].filter((element) => element.dataset.part);
  const storageKey = `fifteen ${code}`;

  /** A text field, or a group of radio buttons. @type {(id: string) => {value: string}} */
  const field = (id) => /** @type {RadioNodeList} */ (form.elements.namedItem(id));
  const ids = parts.map((part) => part.dataset.part ?? "");

  /** Format 1 of the saved-answers file, which `fifteen mark` reads. */
  const snapshot = () => ({
    format: 1,
    code,
    name: nameField.value,
    saved: new Date().toISOString(),
    answers: Object.fromEntries(ids.map((id) => [id, field(id).value])),
  });

  /** Browsers may forbid storage, above all for files on disk. @type {(use: () => void) => void} */
  const withStorage = (use) => {
    try {
      use();
    } catch {
      query("#storage", HTMLElement).textContent = say["no-storage"];
    }
  };
  const remember = () => withStorage(() => localStorage.setItem(storageKey, JSON.stringify(snapshot())));

  function restore() {
    /** @type {ReturnType<typeof snapshot> | null} */
    const kept = JSON.parse(localStorage.getItem(storageKey) ?? "null");
    if (!kept) return;
    ids.forEach((id) => (field(id).value = kept.answers[id] ?? ""));
    if (!nameField.readOnly) nameField.value = kept.name;
  }

  function download() {
    const link = make("a", "");
    link.href = URL.createObjectURL(new Blob([JSON.stringify(snapshot(), null, 1)], { type: "application/json" }));
    link.download = `answers-${code}.json`;
    link.click();
    query("#storage", HTMLElement).textContent = say.saved.replace("{file}", link.download);
  }

  /** @type {(label: string, act: () => void) => HTMLButtonElement} */
  const button = (label, act) => {
    const element = make("button", "", label);
    element.type = "button";
    element.addEventListener("click", act);
    return element;
  };

  /** @type {(text: string) => number[]} */
  const tilesIn = (text) => (text.match(/\d+/g) ?? []).map(Number);

  /** @type {(moves: Move[]) => string[]} */
  const written = (moves) => moves.map(({ tile, direction }) => `${tile} ${say[direction]}`);

  /**
   * Trays that write their moves into the part's field. Sliding another tray starts its own route.
   * @param {HTMLElement} part
   */
  function addTrays(part) {
    const answer = query("textarea", HTMLTextAreaElement, part);
    const starts = (part.dataset.trays ?? "").split(";").map(Engine.parse);
    /** @type {string[][]} */
    const routes = starts.map(() => []);
    let current = 0;
    const redraw = () =>
      trays.forEach((tray, index) =>
        tray.show(Engine.play(starts[index], tilesIn(routes[index].join())) ?? starts[index]),
      );
    const write = (/** @type {number} */ index, /** @type {string[]} */ route) => {
      [current, routes[index], answer.value] = [index, route, route.join(", ")];
      redraw();
      answer.dispatchEvent(new Event("change", { bubbles: true }));
    };
    const titles = starts.map((_, index) =>
      say.tray.replace("{letter}", starts.length > 1 ? String.fromCharCode(65 + index) : "").trim(),
    );
    const trays = starts.map((start, index) => {
      const describe = (/** @type {Board} */ board) => `${titles[index]}: ${Engine.show(board)}. ${say["slide-hint"]}`;
      return new Tray(start, describe, (moves) => write(index, [...routes[index], ...written(moves)]));
    });
    const follow = () => {
      const route = answer.value.match(/\d+[^\d,;]*/g)?.map((move) => move.trim()) ?? [];
      const fits = [current, ...starts.keys()].find((index) => Engine.play(starts[index], tilesIn(answer.value)));
      if (fits !== undefined) [current, routes[fits]] = [fits, route];
      redraw();
    };
    const player = (/** @type {Tray} */ tray, /** @type {number} */ index) => {
      const controls = [
        button(say.undo, () => write(index, routes[index].slice(0, -1))),
        button(say.reset, () => write(index, [])),
      ];
      return make("div", "player", make("b", "", titles[index]), tray.element, make("div", "buttons", ...controls));
    };
    query(".box", HTMLElement, part).before(
      make("div", "players screen", make("p", "", say["slide-hint"]), ...trays.map(player)),
    );
    answer.addEventListener("input", follow);
    follow();
  }

  /**
   * On a practice page: whether the reply is right, or null if it is not in the form asked for.
   * @type {(part: HTMLElement, reply: string) => boolean | null}
   */
  function isRight({ dataset, classList }, reply) {
    if (dataset.trays) {
      const tiles = tilesIn(reply);
      const solves = (/** @type {Board} */ start) => {
        const end = Engine.play(start, tiles);
        return end !== null && Engine.show(end) === dataset.goal;
      };
      return tiles.length > 0 ? dataset.trays.split(";").map(Engine.parse).some(solves) : null;
    }
    if (classList.contains("numbers") || classList.contains("board")) {
      const entries = (text = "") => text.split(/[\s,;/]+/).flatMap((entry) => (entry ? [Number(entry)] : []));
      const typed = entries(reply);
      return typed.length > 0 && !typed.includes(NaN) ? typed.join() === entries(dataset.answer).join() : null;
    }
    const numeric = /^[+-]?\d+$/.test(dataset.answer ?? "");
    const number = reply.replace("−", "-").replace(/\s|,(?=\d{3})/g, "");
    if (numeric) return /^[+-]?\d+$/.test(number) ? Number(number) === Number(dataset.answer) : null;
    return reply === "" ? null : reply === dataset.answer;
  }

  /** @param {HTMLElement} part */
  function addCheck(part) {
    const verdict = make("span", "");
    verdict.role = "status";
    const check = () => {
      const right = isRight(part, field(part.dataset.part ?? "").value.trim());
      verdict.className = right ? "good" : "bad";
      verdict.textContent =
        right === null ? say["check-form"] : right ? `✓ ${say["outcome-right"]}` : `✗ ${say["outcome-wrong"]}`;
    };
    query(".help", HTMLElement, part).append(make("div", "check", verdict, button(say.check, check)));
    ["input", "change"].forEach((type) => part.addEventListener(type, () => (verdict.textContent = "")));
  }

  withStorage(restore);
  parts.filter((part) => part.dataset.trays).forEach(addTrays);
  parts.filter((part) => part.dataset.answer).forEach(addCheck);
  ["input", "change"].forEach((type) => document.addEventListener(type, remember));
  form.addEventListener("submit", (event) => event.preventDefault());
  query("#save button", HTMLElement).addEventListener("click", download);
  query("#save", HTMLElement).hidden = false;
})();
