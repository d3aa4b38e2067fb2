
// The page around the tree: its buttons, the search, and the chosen node's details.

const { labels, colours, depth, steps, changes } = content;
const tree = new TreeView(byId("tree"), colours, describe);
const before = new TreeView(byId("before"), colours, describe);
const stepper = steps.length ? new Stepper(steps, changes, tree, before, findMatches) : null;
let matches = [];

function classRow(index, figure) {
  return make("div", "share", styled(make("i", ""), { background: colours[index] }), make("bdi", "", labels[index]), figure);
}

function describe(node) {
  const path = [];
  for (let each = node; each.parent; each = each.parent) path.push(make("li", "", each.branch));
  const total = node.classes.reduce((sum, [, weight]) => sum + weight, 0);
  const classes = node.classes.toSorted((a, b) => b[1] - a[1]);
  const kind = node.sons.length ? `A test, with ${node.size - 1} nodes below it` : node.isWaiting ? "A new node" : "A leaf";
  byId("details").replaceChildren(
    make("h2", "", node.title),
    ...node.terms.map((term) => make("div", "", term)),
    make("div", "note", `Node ${node.id}. ${kind}: ${node.notes.join("; ")}.`),
    ...(classes.length ? [make("h3", "", "Training rows")] : []),
    ...classes.map(([index, weight]) => classRow(index, `${weight} (${(100 * weight / total).toFixed(1)}%)`)),
    ...(path.length ? [make("h3", "", "Path"), make("ol", "", ...path.reverse())] : []),
  );
}

function findMatches() {
  const wanted = byId("search").value.trim().toLowerCase(), nodes = wanted ? [...tree.nodes.values()] : [];
  const containing = nodes.filter((node) => [node.branch, node.title, ...node.terms].some((text) => text.toLowerCase().includes(wanted)));
  const named = nodes.filter((node) => [node.title.toLowerCase(), `#${node.id}`].includes(wanted));
  matches = named.length ? named : containing; // or a class "a" could not be found
  tree.matches = new Set(matches.map((node) => node.id));
  byId("found").value = wanted ? `${matches.length} found` : "";
}

function showMatch(index) {
  if (!matches.length) return tree.paint();
  index = (index + matches.length) % matches.length;
  byId("found").value = `${index + 1} of ${matches.length}`;
  if (tree.zoom < READABLE) tree.setZoom(1);
  tree.choose(matches[index]);
}

// All of a small tree, or else as many levels as fit the height of the screen. A row's path is open to its ends.
function foldAtFirst() {
  if (depth === null && tree.nodes.size <= 15) return;
  let level = depth ?? 1;
  for (tree.foldFrom(level); depth === null && tree.folded.size; level++) {
    tree.foldFrom(level + 1);
    if (level < 12 && tree.height < 1.25 * Math.max(tree.view.clientHeight, 560)) continue;
    tree.foldFrom(level);
    break;
  }
  for (const node of tree.nodes.values()) if (node.isLit && depth === null) tree.folded.delete(node.id);
  tree.layOut();
}

const actions = {
  "unfold": () => { tree.foldFrom(Infinity); tree.fit(); },
  "fold": () => { tree.foldFrom(1); tree.setZoom(1); tree.choose(tree.root); },
  "zoom-in": () => tree.zoomBy(tree.zoom < READABLE ? 2 : 1.25),
  "zoom-out": () => tree.zoomBy(tree.zoom < READABLE ? 0.5 : 0.8),
  "fit": () => tree.fit(),
};
for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("search").oninput = () => { findMatches(); showMatch(0); };
byId("search").onkeydown = (event) => {
  if (event.key === "Enter") showMatch(matches.indexOf(tree.chosen) + (event.shiftKey ? -1 : 1));
};
document.onkeydown = (event) => {
  const { key, target } = event;
  if (target.matches("input") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("button") && key === "Enter") return;
  const view = before.pane.contains(target) ? before : tree;
  const shortcut = { "+": actions["zoom-in"], "-": actions["zoom-out"], "0": actions.fit, "/": () => byId("search").focus() }[key];
  const action = shortcut ?? stepper?.actionFor(key) ?? (target.matches("#panel, #curves") ? null : view.actionFor(key));
  if (!action) return;
  event.preventDefault();
  action();
};

if (labels.length) byId("legend").append(make("h3", "", "Classes"), ...labels.map((_, index) => classRow(index, "")));
if (stepper) {
  tree.zoom = clamp(innerWidth / 1200, 1, 1.6); // for a projector
  stepper.goTo(0);
} else {
  tree.show(nodesOf(new Map(changes.at(-1).map((card) => [card.id, card]))));
  foldAtFirst();
  tree.fit(innerWidth > 700 ? 0.7 : 1);
  tree.choose(tree.root);
}
