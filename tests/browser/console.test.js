import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, fifteen, finish, withPage } from "./support.js";

fifteen("console");
after(finish);

const board = (page) => page.inputValue("#typed");
const text = async (page, selector) => (await page.innerText(selector)).replace(/\s+/g, " ");
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Reaches a control by Tab alone, and presses a key on it. */
async function press(page, selector, key = "Enter") {
  for (let tabs = 0; !(await page.evaluate((it) => document.activeElement.matches(it), selector)); tabs++) {
    assert.ok(tabs < 40, `Tab never reaches ${selector}`);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press(key);
}

test("Play, by mouse and touch", () =>
  withPage("console.html", { hasTouch: true }, async (page) => {
    const tile = (number) => page.locator(".piece").getByText(String(number), { exact: true });
    await tile(1).click();
    await tile(4).click();
    assert.equal(await board(page), "1 2 3 0/5 6 7 4/9 10 11 8/13 14 15 12");
    assert.match(
      await text(page, ".card.lit:visible"),
      /^Even width In force.* 9 inversions \+ 1 gap’s row = 10 count/,
    );
    await page.getByLabel("bottom").check();
    assert.match(await text(page, "#even-card"), /is odd.* 4 gap’s row = 13 count/);
    await click(page, "Cheat: swap two tiles");
    assert.equal(await text(page, "#verdict"), "✗ Cannot be solved");
    await click(page, "Undo");
    await tile(3).tap();
    assert.equal(await board(page), "1 2 0 3/5 6 7 4/9 10 11 8/13 14 15 12");
    await click(page, "5 × 5");
    await click(page, "Shuffle");
    assert.match(await text(page, "#play"), /^✓ Can be solved Odd width In force/);
    await page.selectOption("#rows", "2");
    assert.equal(await board(page), "1 2 3 4 5/6 7 8 9 0");
  }));

test("every panel, by keyboard alone", () =>
  withPage("console.html", {}, async (page) => {
    await page.keyboard.press("ArrowRight");
    await press(page, ".slider", "Shift+ArrowDown");
    assert.equal(await board(page), "1 2 0 4/5 6 3 8/9 10 7 12/13 14 11 15");
    await press(page, "#reset");
    await press(page, "#typed", "Control+a");
    await page.keyboard.type("[[1,2,3],[4,_,5]]\n");
    assert.equal(await board(page), "1 2 3/4 0 5");
    await press(page, "#tab-play", "ArrowRight");
    await press(page, "#vertical");
    assert.match(
      await text(page, "#report"),
      /^2 slid down\. These pairs flipped: 3, 2 \+1 4, 2 \+1 The inversions changed by \+2\./,
    );
    await press(page, "[name=order]", "ArrowRight");
    assert.match(page.url(), /order=snake/);
    await press(page, "#tab-why", "ArrowRight");
    await press(page, "#tab-compare", "ArrowRight");
    await press(page, "#search");
    // The page still answers while it searches.
    await press(page, "#tab-half", "ArrowRight");
    assert.equal(await page.isVisible("#verdict"), true);
    await press(page, "#tab-play", "ArrowLeft");
    await page
      .getByText("reached 181,440 of the 362,880 trays, the farthest in 31 moves. The rule was wrong on 0")
      .waitFor({ timeout: 120_000 });
  }));

test("Why and Half, by mouse", () =>
  withPage("console.html", {}, async (page) => {
    await page.click("#tab-why");
    assert.deepEqual(await page.locator("#strip .mover, #strip .jumped").allInnerTexts(), ["12", "13", "14", "15"]);
    await click(page, "Move up or down");
    assert.match(
      await text(page, "#report"),
      /changed by \+3\. The gap’s row changed by −1\. The count went from 4 to 6: still even/,
    );
    await click(page, "Move sideways");
    assert.match(await text(page, "#report"), /No pair flipped/);
    assert.match(await text(page, "#invariant"), /gap’s row/);
    await page.getByLabel("snake order").check();
    assert.doesNotMatch(await text(page, "#invariant"), /gap’s row/);
    assert.match(await text(page, "#strip"), /^1 2 3 4 8 7 6 5/);
    await page.click("#tab-half");
    assert.match(await text(page, "#counts"), /4 × 4 20,922,789,888,000 10,461,394,944,000/);
  }));

test("Compare shows both lists, both jumps and both counts, as the command does", () =>
  withPage("console.html#board=1,2,3,4/5,6,7,8/9,0,10,11/13,14,15,12", {}, async (page) => {
    await page.click("#tab-compare");
    await page.keyboard.press("ArrowDown");
    assert.equal(await text(page, "#last"), "6 slid down.");
    const jumped = (order) => page.locator(`#${order}-side .jumped`).allInnerTexts();
    assert.deepEqual(await jumped("rows"), ["7", "8", "9"]);
    assert.deepEqual(await jumped("snake"), ["5", "9"]);
    const { rows, snake } = JSON.parse(fifteen("compare --json", await board(page)));
    assert.match(await text(page, "#rows-side"), new RegExp(`jumped 3: odd.* ${rows.inversions} inversions \\+ 2 gap`));
    assert.match(await text(page, "#snake-side"), new RegExp(`jumped 2: even.* ${snake.inversions} inversions →`));
    assert.match(await text(page, "#both"), /^✓ Both match/);
    await click(page, "Cheat: swap two tiles");
    assert.match(await text(page, "#both"), /^✗ Neither/);
  }));

test("Why accounts for an undo, a push and a cheat, and the arrows stay with the tray", () =>
  withPage("console.html#panel=why", {}, async (page) => {
    await page.getByLabel("snake order").click();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowRight");
    await click(page, "Undo");
    assert.match(await text(page, "#report"), /^Undo: 11 slid left/);
    await page.keyboard.press("Shift+ArrowDown");
    assert.match(await text(page, "#report"), /^8, then 4 slid down\..*still/);
    await click(page, "Cheat: swap two tiles");
    assert.match(await text(page, "#report"), /were swapped.*now/);
    assert.match(page.url(), /order=snake/);
  }));

test("a typed board outlasts a change of tab, its error is in sight, and a link can be undone", () =>
  withPage("console.html", PHONE, async (page) => {
    await page.fill("#typed", "1 2 3/4 5 6/7 7 0");
    await page.tap("#tab-why");
    await page.tap("#tab-play");
    await click(page, "Set");
    const { y, height } = await page.locator("#typo").boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height + 1);
    assert.match(await text(page, "#typo"), /8 is missing/);
    assert.equal(await page.isVisible("#verdict"), false);

    await page.evaluate(() => (location.hash = "board=2,1/3,0"));
    await page.getByText("Cannot be solved").first().waitFor();
    await click(page, "Undo");
    assert.match(await board(page), /^1 2 3 4/);
  }));

test("a link holds the board, and a bad one gets a message", () =>
  withPage("console.html#board=2,1/3,0&panel=why", { reducedMotion: "reduce" }, async (page) => {
    await click(page, "Shuffle");
    const shuffled = await board(page);
    await page.reload();
    assert.deepEqual([await board(page), await page.isVisible("#strip")], [shuffled, true]);
    assert.equal(await page.$eval(".piece", (piece) => getComputedStyle(piece).transitionDuration), "0s");
    const links = {
      "board=1,1/2,0": "3 is missing",
      "board=<b>,1/2,0": "“<b>”",
      "%E0%A4": "should end",
      "panel=x": "panel",
      "board=1/0": "2 to 8",
    };
    for (const [hash, message] of Object.entries(links)) {
      await page.evaluate((it) => (location.hash = it), hash);
      await page.getByRole("alert").getByText(message).waitFor();
    }
  }));

test("the two engines agree on every shape", () =>
  withPage("console.html", {}, async (page) => {
    for (let rows = 2; rows <= 8; rows++) {
      for (let cols = 2; cols <= 8; cols++) {
        const draw = (flag) => fifteen(`scramble --size ${rows}x${cols} --count 40 --seed ${rows}${flag}`);
        const boards = (draw("") + draw(" --unsolvable")).trim().split("\n");
        const routes = fifteen("solve --any --json --lines", boards.join("\n")).trim().split("\n").map(JSON.parse);
        const counts = JSON.parse(fifteen("compare --json", boards[0]));
        const got = await page.evaluate(
          ([texts, moves]) => {
            const parsed = texts.map(Engine.parse);
            const reading = (order) => {
              const list = Engine.list(parsed[0], order);
              return [list, Engine.inversions(list), Engine.cycles(list).length];
            };
            const ends = moves.map((route, index) => Engine.show(Engine.play(parsed[index], route)));
            return { verdicts: parsed.map(Engine.solvable), ends, readings: ["rows", "snake"].map(reading) };
          },
          [boards, routes.slice(0, 3).map((route) => route.moves)],
        );
        assert.deepEqual(got, {
          verdicts: routes.map((route) => route.solvable),
          ends: Array(3).fill(fifteen(`scramble --size ${rows}x${cols} --moves 0`).trim()),
          readings: [counts.rows, counts.snake].map((it) => [it.list, it.inversions, it.cycles]),
        });
      }
    }
  }));
