// What is chosen, and how the graph and the panels show it.
/* global drawLattice, drawTable, shade */

/** @type {Facts} */
const { elements, generators, structure } = JSON.parse(document.body.dataset.facts ?? "");

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const colouring = /** @type {HTMLSelectElement} */ (byId("colouring"));
const table = /** @type {HTMLCanvasElement} */ (byId("table"));
const nodes = elements.map((_, at) => /** @type {Element} */ (document.querySelector(`[data-node="${at}"]`)));
const subgroups = structure?.subgroups ?? [];

let chosen = 0;
/** The subgroup whose cosets are coloured. Until one is picked, the chosen element generates it. */
let picked = /** @type {Subgroup | null} */ (null);
/** The elements in the order of the table's rows. */
let rows = [...elements.keys()];

/** @param {{generators: number[]}} subgroup */
const nameOf = (subgroup) => `⟨${subgroup.generators.map((at) => elements[at].word).join(", ") || elements[0].word}⟩`;

/** @param {number[][]} products */
function powersOfChosen(products) {
  const powers = [0];
  for (let power = chosen; power !== 0; power = products[power][chosen]) powers.push(power);
  return { elements: powers, generators: [chosen] };
}

/** Numbers the elements so that those of one colour share a number, and says what they share. */
function partition() {
  if (!structure || colouring.value === "distance") return { parts: elements.map((one) => one.distance), note: "" };
  const { products, classes } = structure;
  const subgroup = picked ?? powersOfChosen(products);
  /** @type {(h: number, g: number) => number} */
  const times = (h, g) => (colouring.value === "right" ? products[h][g] : products[g][h]);
  const isClasses = colouring.value === "class";
  const least = isClasses ? classes : elements.map((_, g) => Math.min(...subgroup.elements.map((h) => times(h, g))));
  const kinds = [...new Set(least)];
  const note = isClasses ? `${kinds.length} classes` : `H = ${nameOf(subgroup)}, index ${kinds.length}`;
  return { parts: least.map((key) => kinds.indexOf(key)), note };
}

function show() {
  const { parts, note } = partition();
  const farthest = Math.max(1, ...parts);
  const colours = parts.map((part) =>
    colouring.value === "distance" ? `hsl(${50 + (230 * part) / farthest} 85% 80%)` : shade(part),
  );
  for (const [field, value] of Object.entries(elements[chosen])) byId(field).textContent = String(value);
  byId("subgroup").textContent = note;
  nodes.forEach((node, at) => {
    node.classList.toggle("chosen", at === chosen);
    node.querySelector("rect")?.setAttribute("fill", colours[at]);
  });
  shapes.forEach((shape, at) => {
    shape.classList.toggle("chosen", subgroups[at] === picked);
    shape.classList.toggle("holds", subgroups[at].elements.includes(chosen));
  });
  if (!structure) return;
  rows = [...elements.keys()].sort((a, b) => parts[a] - parts[b]);
  drawTable(table, structure.products, rows, { colours, words: elements.map((one) => one.word), chosen });
}

/** @param {number} element */
function choose(element) {
  chosen = element;
  show();
}

/** @param {Subgroup} subgroup */
function pick(subgroup) {
  picked = picked === subgroup ? null : subgroup;
  if (colouring.value !== "left") colouring.value = "right";
  show();
}

/**
 * Makes a shape answer the mouse and the keyboard alike.
 * @param {Element} shape
 * @param {() => void} act
 */
function onPress(shape, act) {
  shape.setAttribute("tabindex", "0");
  shape.addEventListener("click", act);
  shape.addEventListener("keydown", (event) => /** @type {KeyboardEvent} */ (event).key === "Enter" && act());
}

/**
 * @param {string} text
 * @param {string} colour
 * @param {() => number} destination
 */
function addButton(text, colour, destination) {
  const button = byId("walk").appendChild(document.createElement("button"));
  button.textContent = text;
  button.style.borderColor = colour;
  button.addEventListener("click", () => choose(destination()));
}

/**
 * The two factors and the product under the pointer.
 * @param {MouseEvent} event
 */
function cellAt({ offsetX, offsetY }) {
  const [a, b] = [offsetY, offsetX].map((at) => rows[Math.floor((at / table.clientWidth) * rows.length)] ?? 0);
  return [a, b, structure?.products[a][b] ?? 0];
}

const shapes = drawLattice(byId("lattice"), subgroups, (one) => `${nameOf(one)}, order ${one.elements.length}`);
shapes.forEach((shape, at) => onPress(shape, () => pick(subgroups[at])));
nodes.forEach((node, at) => onPress(node, () => choose(at)));
for (const { letter, colour, steps } of generators) {
  addButton(letter, colour, () => steps[chosen]);
  if (steps.some((to, from) => steps[to] !== from)) addButton(`${letter}⁻¹`, colour, () => steps.indexOf(chosen));
}
addButton("home", "", () => 0);
colouring.addEventListener("change", show);
table.addEventListener("click", (event) => choose(cellAt(event)[2]));
table.addEventListener("mousemove", (event) => {
  const [a, b, product] = cellAt(event).map((at) => elements[at].word);
  byId("product").textContent = `${a} · ${b} = ${product}`;
});
if (!structure) document.querySelectorAll(".structure").forEach((part) => part.remove());
show();
