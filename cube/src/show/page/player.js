// Plays a film of moves. All that changes is `position`, the number of moves made, which has a
// fraction during a turn, and glides towards `goal`. Each frame is drawn from it alone.

/* global drawCube */

/**
 * @typedef {object} Stage
 * @property {string} name
 * @property {string} reached
 * @property {string[]} directions
 * @property {string} count
 * @property {string[]} moves
 * @property {string[]} colours by sticker, grey for those that do not matter
 */
/**
 * @typedef {object} Film
 * @property {number} size
 * @property {Facelet[]} facelets
 * @property {number[]} start the sticker on each facelet
 * @property {string[]} colours by sticker
 * @property {Stage[]} stages
 * @property {Record<string, Motion>} moves
 */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [front, back] = /** @type {HTMLCanvasElement[]} */ ([byId("front"), byId("back")]);
const seek = /** @type {HTMLInputElement} */ (byId("seek"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
const sideBySide = matchMedia("(width > 50rem)");
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Film} */
const film = JSON.parse(document.body.dataset.film ?? "");
const moves = film.stages.flatMap((stage, index) =>
  stage.moves.map((name) => ({ name, stage: index, motion: film.moves[name] })),
);
/** The stickers after each number of moves. */
const states = [film.start];
for (const { motion } of moves) {
  const [before, after] = [states[states.length - 1], [...film.start]];
  motion.images.forEach((image, facelet) => (after[image] = before[facelet]));
  states.push(after);
}
/** The positions at which stages meet. */
const borders = [0];
for (const stage of film.stages) borders.push(borders[borders.length - 1] + stage.moves.length);

const FIRST_VIEW = { yaw: -0.6, pitch: 0.5 };
let view = FIRST_VIEW;
let [position, goal, playing] = [0, 0, false];
/** @type {number | undefined} The time of the last frame, while the cube is moving. */
let clock;

/** @type {(parent: Element, tag: string, text?: string) => HTMLElement} */
const add = (parent, tag, text = "") =>
  parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));

/** @type {HTMLElement[]} */
const moveButtons = [];
const stageCards = film.stages.map((stage, index) => {
  const card = add(byId("stages"), "li");
  add(add(card, "h2", `${index + 1}. ${stage.name} `), "small", stage.count);
  add(card, "p", stage.reached);
  for (const line of stage.directions) add(card, "p", line).className = "direction";
  const row = Object.assign(add(card, "div"), { className: "moves" });
  for (const name of stage.moves) {
    const button = add(row, "button", name);
    const made = moveButtons.push(button);
    button.addEventListener("click", () => go(made, made - 1));
  }
  return card;
});

/** @type {(list: HTMLElement[], current: number | undefined) => void} */
const highlight = (list, current) =>
  list.forEach((item, index) => (item.ariaCurrent = index === current ? "step" : null));

/** Leaves equal text alone, so that a screen reader does not repeat it. */
const say = (/** @type {string} */ id, /** @type {string} */ text) => {
  if (byId(id).textContent !== text) byId(id).textContent = text;
};

function render() {
  const [made, begun] = [Math.floor(position), Math.ceil(position)];
  const current = begun > 0 ? moves[begun - 1] : undefined;
  const stage = position === moves.length ? film.stages.length - 1 : current?.stage;
  const palette = film.stages[stage ?? -1]?.colours ?? film.colours;
  const colours = states[made].map((sticker) => palette[sticker]);
  const part = (1 - Math.cos(Math.PI * (position - made))) / 2;
  const turning = begun > made && !calm.matches ? { motion: moves[made].motion, part } : undefined;
  drawCube(front, film, colours, view, turning);
  drawCube(back, film, colours, { yaw: view.yaw + Math.PI, pitch: -view.pitch }, turning);

  const card = stageCards[stage ?? -1];
  // On a narrow screen the cards lie below the cube, which must stay in view.
  if (card && !card.ariaCurrent && sideBySide.matches) card.scrollIntoView({ block: "nearest" });
  highlight(stageCards, stage);
  highlight(moveButtons, begun - 1);
  seek.value = String(begun);
  say("play", playing ? "Pause" : "Play");
  say("status", current ? `${current.name} (${begun} of ${moves.length})` : "Start");
  front.ariaBusy = String(position !== goal);
}

/** @param {number} now */
function frame(now) {
  // A tab that was hidden goes on from where it was.
  const stride = Math.min(Math.max(now - (clock ?? now), 0), 100) / Number(speed.value);
  position = position < goal ? Math.min(position + stride, goal) : Math.max(position - stride, goal);
  clock = position === goal ? undefined : now;
  if (clock === undefined) playing = false;
  else requestAnimationFrame(frame);
  render();
}

/**
 * Jumps to `from`, and glides on to `to`.
 * @param {number} to
 */
function go(to, from = to, play = false) {
  [goal, position] = [to, from].map((made) => Math.min(Math.max(made, 0), moves.length));
  playing = play;
  if (clock === undefined) {
    clock = performance.now();
    requestAnimationFrame(frame);
  }
  render();
}

/** Where the cube would come to rest if it were paused now. */
const resting = () => (playing ? Math.ceil(position) : goal);

/** @type {(yaw: number, pitch: number) => void} */
function look(yaw, pitch) {
  const upright = Math.min(Math.max(view.pitch + pitch, -Math.PI / 2), Math.PI / 2);
  view = { yaw: view.yaw + yaw, pitch: upright };
  render();
}

function playOrPause() {
  if (playing) go(resting(), position);
  else go(moves.length, position === moves.length ? 0 : position, true);
}

/** @type {[id: string, key: string, action: () => void][]} */
const CONTROLS = [
  ["play", " ", playOrPause],
  ["first", "Home", () => go(0)],
  ["last", "End", () => go(moves.length)],
  ["previous", "ArrowLeft", () => go(resting() - 1, resting())],
  ["next", "ArrowRight", () => go(resting() + 1, resting())],
  ["previous-stage", "ArrowUp", () => go(borders.findLast((at) => at < resting()) ?? 0)],
  ["next-stage", "ArrowDown", () => go(borders.find((at) => at > resting()) ?? moves.length)],
];
/** @type {Record<string, number[] | undefined>} */
const LOOKS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

for (const [id, , action] of CONTROLS) byId(id).addEventListener("click", action);

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === speed) return;
  const direction = event.shiftKey ? LOOKS[event.key] : undefined;
  const control = CONTROLS.find(([, key]) => key === event.key);
  if (direction) look((direction[0] * Math.PI) / 12, (direction[1] * Math.PI) / 12);
  else if (control) control[2]();
  else if (event.key === "Escape") look(FIRST_VIEW.yaw - view.yaw, FIRST_VIEW.pitch - view.pitch);
  else return;
  event.preventDefault();
});
// Space would also press whichever button has the focus.
addEventListener("keyup", (event) => event.key === " " && event.preventDefault());

front.addEventListener("pointerdown", (down) => {
  let last = down;
  front.setPointerCapture(down.pointerId);
  front.onpointermove = (event) => {
    look((event.clientX - last.clientX) / 100, (event.clientY - last.clientY) / 100);
    last = event;
  };
});
front.addEventListener("lostpointercapture", () => (front.onpointermove = null));

seek.max = String(moves.length);
seek.addEventListener("input", () => go(seek.valueAsNumber));
addEventListener("resize", render);
render();
