// Runs the product and opens its pages in Chromium. FIFTEEN and CHROMIUM name other programs.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

const program = resolve(process.env.FIFTEEN ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug/fifteen"));
const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));

export const folder = mkdtempSync(join(tmpdir(), "fifteen-"));
export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});

export async function finish() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

export function fifteen(args, input = "") {
  const run = spawnSync(program, args.split(" "), { cwd: folder, input, encoding: "utf8", maxBuffer: 1 << 28 });
  assert.ok(run.status === 0 || run.status === 1, `${args}: ${run.error ?? run.stderr}`);
  return run.stdout;
}

/** Makes a class set, and returns its first sheet and that sheet's page. */
export function classSet(out, options) {
  fifteen(`sheet ${options} --seed 15 --format html --out ${out}`);
  const [sheet] = JSON.parse(readFileSync(join(folder, out, "teacher/record.json"))).sheets;
  const file = readdirSync(join(folder, out, "students")).find((name) => name.includes(sheet.code));
  return { sheet, file: `${out}/students/${file}` };
}

/** Runs `use` on a page, and fails on any console error or any request beyond the page itself. */
export async function withPage(address, options, use) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  const page = await context.newPage();
  const [file, hash = ""] = address.split(/(?=#)/);
  const url = pathToFileURL(join(folder, file)).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(`asked for ${request.url()}`));
  try {
    page.setDefaultTimeout(20_000);
    await page.goto(url + hash);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`),
    [],
    page.url(),
  );
  assert.ok(
    await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
    `${page.url()} scrolls sideways`,
  );
}
