// The 3D cube's page, judged by the pixels on its canvases and not by its own account.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { coset, scratch, withPage } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{colour: number, x: number, y: number}} Patch */

/**
 * The middle of each patch of one colour, other than the nearly black plastic.
 * @param {HTMLCanvasElement} canvas
 * @returns {Patch[]}
 */
function findPatches(canvas) {
  const { width, height } = canvas;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const pixels = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
  const patches = [];
  for (const [first, colour] of pixels.entries()) {
    if (colour >>> 24 !== 0xff || (colour & 0xe0e0e0) === 0) continue;
    const patch = [first];
    pixels[first] = 0;
    for (const at of patch) {
      for (const next of [at - 1, at + 1, at - width, at + width]) {
        if (pixels[next] !== colour) continue;
        pixels[next] = 0;
        patch.push(next);
      }
    }
    const x = patch.reduce((sum, at) => sum + (at % width), 0) / patch.length;
    const y = patch.reduce((sum, at) => sum + Math.floor(at / width), 0) / patch.length;
    if (patch.length > (width * height) / 1000) patches.push({ colour, x, y });
  }
  return patches;
}

/**
 * Whether a straight line runs between two sets of patches.
 * @type {(a: Patch[], b: Patch[]) => boolean}
 */
const lieApart = (a, b) =>
  Array.from({ length: 360 }, (_, degrees) => (degrees * Math.PI) / 180).some((angle) => {
    const reach = (/** @type {Patch} */ { x, y }) => x * Math.cos(angle) + y * Math.sin(angle);
    return Math.max(...a.map(reach)) < Math.min(...b.map(reach));
  });

/**
 * Whether the two views show six colours, each on nine stickers that lie together.
 * @param {Page} page
 */
async function looksSolved(page) {
  const seen = new Set();
  for (const view of ["#front", "#back"]) {
    const patches = await page.locator(view).evaluate(findPatches);
    assert.equal(patches.length, 27, "a view shows three whole faces");
    const colours = [...new Set(patches.map(({ colour }) => colour))];
    const faces = colours.map((colour) => patches.filter((patch) => patch.colour === colour));
    const apart = faces.every((face, i) => face.length === 9 && lieApart(face, faces[(i + 1) % 3]));
    if (!apart) return false;
    colours.forEach((colour) => seen.add(colour));
  }
  return seen.size === 6;
}

/**
 * Waits for the cube to come to rest, and gives the number of moves made.
 * @param {Page} page
 */
async function settled(page) {
  await page.waitForSelector("#front[aria-busy=false]", { timeout: 60_000 });
  return Number(await page.inputValue("#seek"));
}

/** @type {(page: Page) => Promise<string>} */
const picture = (page) =>
  page.locator("#front").evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());

/** @type {(moves: string) => string} */
const pageOfMoves = (moves) => coset("cube", "show", moves, "--format", "html");

for (const method of ["thistlethwaite", "two-phase"]) {
  test(`a solution by ${method} goes stage by stage to a solved cube`, () => {
    const [scramble, file] = ["F R' D2 B L U' F2 R D B' L2 U R2 F' D L' B2 U", join(scratch, "solve.html")];
    const answer = coset("cube", "solve", scramble, "--method", method, "--html", file, "--json");
    /** @type {{moves: string}[]} */
    const stages = JSON.parse(answer).stages;
    return withPage(readFileSync(file, "utf8"), async (page) => {
      let made = 0;
      for (const [index, { moves }] of stages.filter(({ moves }) => moves).entries()) {
        assert(!(await looksSolved(page)));
        await (index % 2 ? page.click("#next-stage") : page.keyboard.press("ArrowDown"));
        assert.equal(await settled(page), (made += moves.split(" ").length));
        const shown = await page.locator("li[aria-current] button").allTextContents();
        assert.equal(shown.join(" "), moves);
      }
      await page.keyboard.press("ArrowUp");
      assert((await settled(page)) < made);
      await page.click("#first");
      await page.selectOption("#speed", "Fast");
      await page.click("#play");
      assert.equal(await settled(page), made);
      assert(await looksSolved(page));
    });
  });
}

/** @type {(page: Page) => Promise<number>} */
async function litStickers(page) {
  const UNLIT = 0xff766f6b;
  const views = ["#front", "#back"].map((view) => page.locator(view).evaluate(findPatches));
  return (await Promise.all(views)).flat().filter(({ colour }) => colour !== UNLIT).length;
}

/** @type {[method: string, lit: number[], taught: RegExp][]} */
const LESSONS = [
  ["cfop", [14, 19, 24, 29, 34, 42, 54], /The case is OLL \d+.*The case is \w+-perm/s],
  ["roux", [13, 26, 38, 54], /hold yellow on top and \w+ in front/],
  ["beginner", [14, 17, 20, 23, 26, 28, 30, 32, 34, 38, 42, 50, 54], /right trigger.*with yellow on top/],
];

for (const [method, lit, taught] of LESSONS) {
  test(`a lesson in ${method} lights the pieces of each stage, and ends solved`, () => {
    const [scramble, file] = ["R2 D' B U2 L F' R U B2 D L' F2 U' R D2 B' L2 F", join(scratch, "lesson.html")];
    const answer = coset("cube", "solve", scramble, "--method", method, "--html", file, "--json");
    /** @type {{moves: string}[]} */
    const stages = JSON.parse(answer).stages;
    return withPage(readFileSync(file, "utf8"), async (page) => {
      assert.match(await page.innerText("#stages"), taught);
      for (const [index, { moves }] of stages.entries()) {
        if (!moves) continue;
        await page.keyboard.press("ArrowDown");
        const isLast = stages.slice(index + 1).every((stage) => !stage.moves);
        await settled(page);
        assert.equal(await litStickers(page), isLast ? 54 : lit[index]);
        const card = await page.locator("li[aria-current]").boundingBox();
        assert(card && card.y > -1 && card.y + card.height < 801, "the stage's card is in view");
      }
      assert(await looksSolved(page));
    });
  });
}

/** Twelve moves, before the last of which the cube is never solved. */
const ROUND_TRIP = "(R2 U2)6";

test("the mouse plays, pauses and steps", () =>
  withPage(pageOfMoves(ROUND_TRIP), async (page) => {
    await page.click("#play");
    await page.waitForSelector("#play:text('Pause')");
    await page.click("#play");
    const paused = await settled(page);
    assert(paused > 0 && paused < 12 && !(await looksSolved(page)));
    await page.click("#next");
    assert.equal(await settled(page), paused + 1);
    await page.click(".moves button >> nth=9");
    await page.click("#previous");
    assert.equal(await settled(page), 9);
    await page.click("#play");
    assert.equal(await settled(page), 12);
    assert(await looksSolved(page));
  }));

test("the keyboard plays, pauses and steps", () =>
  withPage(pageOfMoves(ROUND_TRIP), async (page) => {
    const after = async (/** @type {string[]} */ ...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      return settled(page);
    };
    await page.focus("#last");
    assert((await after("Space", "Space")) < 12);
    assert.equal(await after("Home", "ArrowLeft", "ArrowRight", "ArrowRight"), 2);
    assert.equal(await after("End", "ArrowRight", "ArrowLeft"), 11);
    assert(!(await looksSolved(page)));
    assert.equal(await after("Space"), 12);
    assert(await looksSolved(page));
  }));

test("slices, wide turns and rotations move the stickers that they should", () =>
  withPage(pageOfMoves("M R' L Uw D' S F B' x2"), async (page) => {
    const solvedAfter = [];
    for (let made = 0; made <= 9; made++) {
      if (await looksSolved(page)) solvedAfter.push(made);
      await page.keyboard.press("ArrowRight");
      await settled(page);
    }
    assert.deepEqual(solvedAfter, [0, 3, 5, 8, 9]);
  }));

test("a turn ends where it was heading", () =>
  withPage(pageOfMoves("R U' F2 M Dw' z"), async (page) => {
    for (let made = 1; made <= 6; made++) {
      await page.locator("#seek").fill(String(made));
      await settled(page);
      const after = await page.locator("#front").evaluate(findPatches);
      await page.evaluate("position -= 0.001; render()");
      const during = await page.locator("#front").evaluate(findPatches);
      for (const { colour, x, y } of after) {
        assert(during.some((p) => p.colour === colour && Math.hypot(p.x - x, p.y - y) < 3));
      }
    }
  }));

test("the view turns by mouse and by keyboard", () =>
  withPage(pageOfMoves("R"), async (page) => {
    const first = await picture(page);
    await page.dragAndDrop("#front", "#front", { targetPosition: { x: 300, y: 250 } });
    const dragged = await picture(page);
    await page.mouse.move(200, 200);
    assert(dragged !== first && dragged === (await picture(page)));
    await page.keyboard.press("Escape");
    assert((await picture(page)) === first);
    await page.keyboard.press("Shift+ArrowLeft");
    assert((await picture(page)) !== first);
    assert.equal(await settled(page), 0);
  }));
