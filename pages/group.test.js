// The page that explores a group, judged by what a textbook says of S4 and Q8.

import assert from "node:assert/strict";
import { test } from "node:test";

import { coset, withPage } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

/** @param {string[]} args */
const explorer = (...args) => coset("group", "graph", ...args, "--format", "html");

/**
 * The chosen element's cycles, order, word and distance.
 * @param {Page} page
 */
const facts = (page) => page.locator("dd").allTextContents();

/**
 * How many nodes have each colour, ascending.
 * @param {Page} page
 */
async function colourCounts(page) {
  const fills = await page.locator(".node rect").evaluateAll((all) => all.map((one) => one.getAttribute("fill")));
  return [...new Set(fills)].map((fill) => fills.filter((other) => other === fill).length).sort((a, b) => a - b);
}

/**
 * @param {Page} page
 * @param {string[]} names
 */
async function walk(page, ...names) {
  for (const name of names) await page.getByRole("button", { name, exact: true }).click();
}

test("a click on an element shows its cycles, order and shortest word", () =>
  withPage(explorer("S4"), async (page) => {
    await page.locator(".node text", { hasText: "(1,3)(2,4)" }).click();
    assert.deepEqual(await facts(page), ["(1,3)(2,4)", "2", "a²", "2"]);
    assert.equal(await page.locator(".node.chosen text").textContent(), "(1,3)(2,4)");
    await page.locator('[data-node="0"]').press("Enter");
    assert.deepEqual(await facts(page), ["()", "1", "e", "0"]);
  }));

test("a walk multiplies on the right", () =>
  withPage(explorer("S4"), async (page) => {
    await walk(page, "a", "b");
    assert.deepEqual(await facts(page), ["(2,3,4)", "3", "ab", "2"]);
    await walk(page, "home", "a⁻¹");
    assert.equal((await facts(page))[0], "(1,4,3,2)");
  }));

test("colours show distances, classes and cosets", () =>
  withPage(explorer("S4"), async (page) => {
    assert.deepEqual(await colourCounts(page), [1, 1, 3, 3, 5, 5, 6]);
    await page.selectOption("#colouring", "class");
    assert.deepEqual(await colourCounts(page), [1, 3, 6, 6, 8]);
    await page.selectOption("#colouring", "left");
    await walk(page, "a");
    assert.deepEqual(await colourCounts(page), [4, 4, 4, 4, 4, 4]);
  }));

test("the lattice has every subgroup, and a click colours its cosets", () =>
  withPage(explorer("S4"), async (page) => {
    assert.equal(await page.locator("#lattice rect").count(), 30);
    assert.equal(await page.locator('#lattice rect[rx="0"]').count(), 4);
    await page.locator("#lattice rect", { hasText: "order 12" }).click();
    assert.deepEqual(await colourCounts(page), [12, 12]);
  }));

test("the table's diagonal holds the squares", () =>
  withPage(explorer("Q8"), async (page) => {
    const side = await page.locator("#table").evaluate((table) => table.clientWidth);
    const orders = [];
    for (let row = 0; row < 8; row++) {
      const at = (side * (row + 0.5)) / 8;
      await page.locator("#table").click({ position: { x: at, y: at } });
      orders.push((await facts(page))[1]);
    }
    assert.equal(orders.sort().join(""), "11222222");
  }));

test("a coset graph can be walked, and has no table", () =>
  withPage(explorer("S5", "--subgroup", "S4"), async (page) => {
    await walk(page, "a", "a");
    assert.equal((await facts(page))[3], "2");
    assert.equal(await page.locator("#table").count(), 0);
  }));

test("the least and the largest groups open", async () => {
  for (const [name, order] of Object.entries({ C1: 1, A6: 360 })) {
    await withPage(explorer(name), async (page) => assert.equal(await page.locator(".node").count(), order));
  }
});
