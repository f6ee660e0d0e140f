// Starts whatever this screen needs.

import { all, one } from "./dom.js";
import { startEntries } from "./entries.js";
import { startFinder } from "./finder.js";
import { startForms } from "./forms.js";
import { startHeld } from "./held.js";
import { startNewSet } from "./new-set.js";
import { startTurning } from "./turn.js";

startForms();
for (const form of all("#new-set", HTMLFormElement)) startNewSet(form);
for (const box of all("#find", HTMLInputElement)) {
  startFinder(box);
  startTurning();
  document.addEventListener("turned", () => startFinder(one("#find", HTMLInputElement)));
}
if (document.body.dataset.identity) startEntries();
startHeld();
