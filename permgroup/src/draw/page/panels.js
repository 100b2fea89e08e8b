// The two panels beside the graph: the subgroup lattice and the multiplication table.
/* exported drawLattice, drawTable, shade */

/** @typedef {{cycles: string, word: string, order: string, distance: number}} Member */
/** @typedef {{letter: string, colour: string, steps: number[]}} Step */
/** @typedef {{elements: number[], generators: number[], normal: boolean, above: number[]}} Subgroup */
/** @typedef {{products: number[][], classes: number[], subgroups: Subgroup[]}} Structure */
/** @typedef {{elements: Member[], generators: Step[], structure: Structure | null}} Facts */

/**
 * A pale colour for each number, far from those of its neighbours.
 * @param {number} number
 */
function shade(number) {
  return `hsl(${(50 + number * 137.5) % 360} 80% ${[78, 86, 70][number % 3]}%)`;
}

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function addShape(parent, tag, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.textContent = text;
  return parent.appendChild(shape);
}

/**
 * Draws a row of subgroups for each order, and gives the shape of each subgroup.
 * @param {Element} svg
 * @param {Subgroup[]} subgroups
 * @param {(subgroup: Subgroup) => string} name
 */
function drawLattice(svg, subgroups, name) {
  const [width, left, rowHeight] = [380, 30, 28];
  const orders = [...new Set(subgroups.map((subgroup) => subgroup.elements.length))].reverse();
  const rows = orders.map((order) => subgroups.filter((subgroup) => subgroup.elements.length === order));
  const places = subgroups.map((subgroup) => {
    const row = orders.indexOf(subgroup.elements.length);
    const room = (width - left) / rows[row].length;
    const x = left + room * (rows[row].indexOf(subgroup) + 0.5);
    return { x, y: rowHeight * (row + 0.5), size: Math.max(3, Math.min(13, room - 1)) };
  });
  svg.setAttribute("viewBox", `0 0 ${width} ${rowHeight * Math.max(1, orders.length)}`);
  if (!subgroups.length) addShape(svg, "text", { y: 16 }, "Too many to draw. `coset group lattice` lists them.");
  orders.forEach((order, row) => addShape(svg, "text", { y: rowHeight * (row + 0.5) + 4 }, String(order)));
  subgroups.forEach(({ above }, low) => {
    for (const { x, y } of above.map((high) => places[high])) {
      addShape(svg, "line", { x1: places[low].x, y1: places[low].y, x2: x, y2: y });
    }
  });
  return subgroups.map((subgroup, at) => {
    const { x, y, size } = places[at];
    const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
    const shape = addShape(svg, "rect", { ...box, rx: subgroup.normal ? 0 : size, tabindex: 0, role: "button" });
    addShape(shape, "title", {}, name(subgroup));
    return shape;
  });
}

/**
 * Paints the products of the elements in `order`, and marks those that are `chosen`.
 * @param {HTMLCanvasElement} canvas
 * @param {number[][]} products
 * @param {number[]} order
 * @param {{colours: string[], words: string[], chosen: number}} look
 */
function drawTable(canvas, products, order, { colours, words, chosen }) {
  const cell = Math.ceil(760 / order.length);
  canvas.width = canvas.height = cell * order.length;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const gap = cell > 12 ? 1 : 0;
  pen.font = `${Math.min(30, cell / 2.6)}px ui-monospace, monospace`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  order.forEach((a, row) => {
    order.forEach((b, column) => {
      const product = products[a][b];
      pen.fillStyle = product === chosen ? "#222" : colours[product];
      pen.fillRect(column * cell, row * cell, cell - gap, cell - gap);
      if (order.length > 16) return;
      pen.fillStyle = product === chosen ? "#fff" : "#222";
      pen.fillText(words[product], (column + 0.5) * cell, (row + 0.5) * cell, cell - 4);
    });
  });
}
