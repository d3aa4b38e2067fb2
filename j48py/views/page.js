
// The tree runs from left to right. Only the nodes in sight are in the document, so its size hardly matters.
// Names reach the document as text nodes only.
"use strict";

const WIDTH = 190, HEIGHT = 62, COLUMN = 250, ROW = 70, MARGIN = 20;
const ROWS_AT_FIRST = 12, LEAST_ZOOM = 0.15, MOST_ZOOM = 2.5;
const WAITING = ["…", [], "not grown yet", [], [], []]; // the card of a son that is yet to be grown

const byId = (id) => document.getElementById(id);
const { labels, colours, depth, steps, changes } = JSON.parse(byId("content").textContent);
const view = byId("view"), canvas = byId("canvas");

const folded = new Set();
let nodes = new Map(); // the tree as it stands, by number, in preorder
let shown = []; // those of them under no fold
let matches = [];
let chosen = 0, step = 0, zoom = 1, width = 0, height = 0;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

function styled(element, style) {
  Object.assign(element.style, style);
  return element;
}

function at(element, x, y, wide, high) {
  return styled(element, { left: `${x}px`, top: `${y}px`, width: wide && `${wide}px`, height: high && `${high}px` });
}

// The tree

function replay() {
  const cards = new Map(changes.slice(0, step + 1).flat());
  nodes = new Map();
  const pending = [{ id: 0, level: 0, parent: null, side: "all rows" }];
  while (pending.length) {
    const node = pending.pop();
    const [title, terms, note, classes, branches, sons] = cards.get(node.id) ?? WAITING;
    Object.assign(node, { title, terms, note, classes, sons, size: 1, waiting: !cards.has(node.id) });
    node.branch = node.parent ? `${node.parent.title} ${node.side}` : "";
    nodes.set(node.id, node);
    for (let index = sons.length - 1; index >= 0; index--) {
      pending.push({ id: sons[index], level: node.level + 1, parent: node, side: branches[index] });
    }
  }
  for (const node of [...nodes.values()].reverse()) if (node.parent) node.parent.size += node.size;
}

const isOpen = (node) => node.sons.length > 0 && !folded.has(node.id);

function foldFrom(level) {
  folded.clear();
  for (const node of nodes.values()) if (node.level >= level && node.sons.length) folded.add(node.id);
}

function levelsThatFit() {
  const added = []; // the rows that unfolding each level adds
  for (const node of nodes.values()) added[node.level] = (added[node.level] ?? 0) + Math.max(node.sons.length - 1, 0);
  let level = 1, rows = 1 + added[0];
  while (level < added.length && (rows += added[level]) <= ROWS_AT_FIRST) level++;
  return level;
}

function layOut() {
  let rows = 0;
  shown = [];
  width = 0;
  for (const node of nodes.values()) {
    node.isShown = !node.parent || (node.parent.isShown && isOpen(node.parent));
    if (!node.isShown) continue;
    shown.push(node);
    node.x = MARGIN + node.level * COLUMN;
    width = Math.max(width, node.x + COLUMN + MARGIN);
    if (!isOpen(node)) node.y = MARGIN + ROW * rows++;
  }
  for (const node of shown.filter(isOpen).reverse()) {
    node.top = nodes.get(node.sons[0]).y;
    node.bottom = nodes.get(node.sons.at(-1)).y;
    node.y = Math.round((node.top + node.bottom) / 2);
  }
  height = 2 * MARGIN + ROW * rows;
  resize();
}

// Drawing

function resize() {
  at(byId("extent"), 0, 0, width * zoom, height * zoom);
  canvas.style.transform = `scale(${zoom})`;
}

function paint() {
  const left = view.scrollLeft / zoom - COLUMN, right = (view.scrollLeft + view.clientWidth) / zoom + COLUMN;
  const top = view.scrollTop / zoom - 2 * ROW, bottom = (view.scrollTop + view.clientHeight) / zoom + ROW;
  const edges = [], cards = [], matching = new Set(matches), middle = HEIGHT / 2, stub = 20, line = Math.max(1, 1 / zoom);
  const edge = (...box) => edges.push(at(make("div", "edge"), ...box));
  for (const node of shown) {
    if (node.x < left || node.x > right) continue;
    if (isOpen(node) && node.top < bottom && node.bottom > top) {
      edge(node.x + COLUMN - stub, node.top + middle, line, node.bottom - node.top + line);
    }
    if (node.y < top || node.y > bottom) continue;
    if (node.parent) edge(node.x - stub, node.y + middle, stub, line);
    if (isOpen(node)) edge(node.x + WIDTH, node.y + middle, COLUMN - WIDTH - stub, line);
    cards.push(card(node, matching.has(node)));
    if (node.sons.length) cards.push(toggle(node));
  }
  canvas.replaceChildren(...edges, ...cards);
}

function card(node, isMatch) {
  const title = [node.title, ...node.terms].join(" ");
  const shares = node.classes.map(([index, weight]) => styled(make("i", ""), { flex: weight * 1000, background: colours[index] }));
  const element = make(
    "div", "card",
    make("div", "branch", make("span", "", node.parent?.title ?? ""), " ", make("span", "", node.side)),
    make("div", "title", title),
    make("div", "note", node.note),
    make("div", "bar", ...shares),
  );
  const states = { inner: node.sons.length > 0, waiting: node.waiting, match: isMatch, chosen: node.id === chosen };
  for (const [name, holds] of Object.entries(states)) element.classList.toggle(name, holds);
  element.title = `${node.branch}\n${title}`.trim();
  element.dataset.node = node.id;
  return at(element, node.x, node.y, WIDTH, HEIGHT);
}

function toggle(node) {
  const button = make("button", "toggle", isOpen(node) ? "−" : `+${node.size - 1}`);
  button.dataset.node = node.id;
  button.tabIndex = -1;
  button.ariaLabel = isOpen(node) ? "Fold" : "Unfold";
  return at(button, node.x + WIDTH - 6, node.y + HEIGHT / 2 - 10);
}

function classRow(index, figure) {
  return make("div", "share", styled(make("i", ""), { background: colours[index] }), make("bdi", "", labels[index]), figure);
}

function describe(node) {
  const path = [];
  for (let each = node; each.parent; each = each.parent) path.push(make("li", "", each.branch));
  const total = node.classes.reduce((sum, [, weight]) => sum + weight, 0);
  const classes = [...node.classes].sort((a, b) => b[1] - a[1]);
  const kind = node.sons.length ? `A test, with ${node.size - 1} nodes below it` : node.waiting ? "A new node" : "A leaf";
  byId("details").replaceChildren(
    make("h2", "", node.title),
    ...node.terms.map((term) => make("div", "", term)),
    make("div", "note", `Node ${node.id}. ${kind}: ${node.note}.`),
    ...(classes.length ? [make("h3", "", "Training rows")] : []),
    ...classes.map(([index, weight]) => classRow(index, `${weight} (${(100 * weight / total).toFixed(1)}%)`)),
    ...(path.length ? [make("h3", "", "Path"), make("ol", "", ...path.reverse())] : []),
  );
}

// What the reader can do

function choose(node) {
  chosen = node.id;
  for (let each = node.parent; each; each = each.parent) folded.delete(each.id);
  layOut();
  const x = node.x * zoom - view.scrollLeft, y = node.y * zoom - view.scrollTop;
  if (x < 0 || x + COLUMN * zoom > view.clientWidth) view.scrollLeft += x - (view.clientWidth - WIDTH * zoom) / 2;
  if (y < 0 || y + HEIGHT * zoom > view.clientHeight) view.scrollTop += y - (view.clientHeight - HEIGHT * zoom) / 2;
  paint();
  describe(node);
}

function setFold(node, fold) {
  const before = node.y;
  if (fold) folded.add(node.id); else folded.delete(node.id);
  layOut();
  view.scrollTop += (node.y - before) * zoom; // the node stays under the pointer
  choose(node);
}

function zoomTo(wanted, x = view.clientWidth / 2, y = view.clientHeight / 2) {
  const before = zoom, left = view.scrollLeft + x, top = view.scrollTop + y;
  zoom = Math.min(Math.max(wanted, LEAST_ZOOM), MOST_ZOOM);
  resize();
  view.scrollTo(left * zoom / before - x, top * zoom / before - y);
  paint();
}

function findMatches() {
  const wanted = byId("search").value.trim().toLowerCase();
  const holds = (text) => text.toLowerCase().includes(wanted);
  const containing = wanted ? [...nodes.values()].filter((node) => [node.branch, node.title, ...node.terms].some(holds)) : [];
  const named = containing.filter((node) => node.title.toLowerCase() === wanted); // or a class "a" could not be found
  matches = named.length ? named : containing;
  byId("found").value = wanted ? `${matches.length} found` : "";
}

function showMatch(index) {
  if (!matches.length) return paint();
  index = (index + matches.length) % matches.length;
  byId("found").value = `${index + 1} of ${matches.length}`;
  choose(matches[index]);
}

function goTo(wanted) {
  step = Math.min(Math.max(wanted, 0), steps.length);
  const [phase, id, text] = steps[step] ?? ["result", 0, "The finished tree."];
  replay();
  findMatches();
  byId("decision").textContent = text;
  byId("step").value = step;
  byId("position").value = step < steps.length ? `Step ${step + 1} of ${steps.length}` : "Finished";
  byId("back").disabled = step === 0;
  byId("next").disabled = step === steps.length;
  for (const button of byId("phases").children) button.ariaCurrent = button.value === phase;
  folded.delete(id);
  choose(nodes.get(id) ?? nodes.get(0));
}

function listen() {
  byId("unfold").onclick = () => { folded.clear(); choose(nodes.get(chosen)); };
  byId("fold").onclick = () => { foldFrom(1); choose(nodes.get(0)); };
  byId("zoom-in").onclick = () => zoomTo(zoom * 1.25);
  byId("zoom-out").onclick = () => zoomTo(zoom / 1.25);
  byId("fit").onclick = () => zoomTo(Math.min(view.clientWidth / width, view.clientHeight / height, 1));
  byId("search").oninput = () => { findMatches(); showMatch(0); };
  byId("search").onkeydown = (event) => {
    if (event.key === "Enter") showMatch(matches.indexOf(nodes.get(chosen)) + (event.shiftKey ? -1 : 1));
  };
  canvas.onclick = (event) => {
    const target = event.target.closest("[data-node]"), node = target && nodes.get(Number(target.dataset.node));
    if (!node) return;
    if (target.matches(".toggle")) setFold(node, isOpen(node)); else choose(node);
    view.focus();
  };
  view.onscroll = window.onresize = paint;
  view.onpointermove = (event) => {
    if (event.buttons === 1 && event.pointerType === "mouse") view.scrollBy(-event.movementX, -event.movementY);
  };
  view.onwheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const box = view.getBoundingClientRect();
    zoomTo(zoom * Math.exp(-event.deltaY / 400), event.clientX - box.left, event.clientY - box.top);
  };
  view.onkeydown = (event) => {
    const node = nodes.get(chosen), neighbour = (by) => choose(shown[shown.indexOf(node) + by] ?? node);
    const action = {
      ArrowUp: () => neighbour(-1),
      ArrowDown: () => neighbour(1),
      ArrowLeft: () => (isOpen(node) ? setFold(node, true) : choose(node.parent ?? node)),
      ArrowRight: () => setFold(node, false),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  };
}

function offerSteps() {
  byId("stepper").hidden = byId("decision").hidden = false;
  byId("step").max = steps.length;
  byId("step").oninput = () => goTo(Number(byId("step").value));
  byId("back").onclick = () => goTo(step - 1);
  byId("next").onclick = () => goTo(step + 1);
  const phases = [...steps.map(([phase]) => phase), "result"];
  for (const phase of new Set(phases)) {
    const button = make("button", "", phase[0].toUpperCase() + phase.slice(1));
    button.value = phase;
    button.onclick = () => goTo(phases.indexOf(phase));
    byId("phases").append(button);
  }
}

listen();
if (labels.length) byId("legend").append(make("h3", "", "Classes"), ...labels.map((_, index) => classRow(index, "")));
if (steps.length) {
  offerSteps();
  goTo(0);
} else {
  replay();
  foldFrom(depth ?? levelsThatFit());
  choose(nodes.get(0));
}
