
// A tree that runs from left to right. Only the cards in sight are in the document, so its size hardly matters.

const MARGIN = 20, GAP = 14, FAN = 84, WIDEST_EDGE = 16, DRAG = 6;
const READABLE = 0.4, MOST_ZOOM = 3; // below READABLE, a card is only a block of colour
const WAITING = { // a son that is yet to be grown
  title: "…", terms: [], notes: ["not grown yet"], weight: 0, classes: [], branches: [], isWaiting: true,
};

// The nodes under a root, by number and in preorder.
function nodesOf(cards, root = 0) {
  const nodes = new Map(), pending = [{ id: root, level: 0, parent: null }];
  while (pending.length) {
    const place = pending.pop();
    const waiting = [128, 28, [["text", { x: 8, y: 18, "font-size": 12 }, `${place.id}: not grown yet`]]];
    const node = { ...(cards.get(place.id) ?? { ...WAITING, face: waiting }), ...place, sons: [], size: 1 };
    node.branch = node.parent ? `${node.parent.title} ${node.side}` : "";
    node.parent?.sons.push(node);
    nodes.set(node.id, node);
    for (const { son, side, label } of node.branches.toReversed()) {
      pending.push({ id: son, level: node.level + 1, parent: node, side, label });
    }
  }
  for (const node of [...nodes.values()].reverse()) if (node.parent) node.parent.size += node.size;
  return nodes;
}

class TreeView {
  folded = new Set();
  nodes = new Map();
  shown = []; // the nodes under no fold
  elements = new Map(); // of those in sight; they are kept, or a click would lose its target
  matches = new Set();
  tags = new Map(); // what a step does to a node: [its class, its words]
  zoom = 1;

  constructor(pane, palette, onChoose) {
    Object.assign(this, { pane, palette, onChoose });
    for (const name of ["view", "extent", "cards", "edges"]) this[name] = pane.querySelector(`.${name}`);
    this.view.onscroll = () => this.paint();
    new ResizeObserver(() => this.root && this.resize()).observe(this.view);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.paint());
    this.listenToPointer();
  }

  show(nodes, tags = new Map()) {
    Object.assign(this, { nodes, tags, root: nodes.values().next().value });
    this.chosen = nodes.get(this.chosen?.id) ?? this.root;
    this.layOut();
  }

  isOpen(node) {
    return node.sons.length > 0 && !this.folded.has(node.id);
  }

  foldFrom(level) {
    this.folded.clear();
    for (const node of this.nodes.values()) if (node.level >= level && node.sons.length) this.folded.add(node.id);
    this.layOut();
  }

  // Each node gets a band of its own, from `top` to `bottom`, which its sons share.
  layOut() {
    const cardWidths = [], labelWidths = [], columns = [], spare = this.tags.size ? 10 : 0;
    this.shown = [];
    for (const node of this.nodes.values()) {
      node.isShown = !node.parent || (node.parent.isShown && this.isOpen(node.parent));
      if (!node.isShown) continue;
      this.shown.push(node);
      [node.wide, node.high] = node.face;
      cardWidths[node.level] = Math.max(cardWidths[node.level] ?? 0, node.wide);
      labelWidths[node.level] = Math.max(labelWidths[node.level] ?? 0, node.label ? node.label[0] + 12 : 0);
    }
    let x = MARGIN;
    cardWidths.forEach((wide, level) => {
      columns[level] = x + labelWidths[level];
      x = columns[level] + wide + FAN;
    });
    for (const node of this.shown.toReversed()) {
      node.sonsRoom = this.isOpen(node) ? node.sons.reduce((sum, son) => sum + son.room, 0) : 0;
      node.room = Math.max(node.sonsRoom, node.high + GAP + spare, 2 * (node.label?.[1] ?? 0) + WIDEST_EDGE + GAP);
    }
    this.root.top = MARGIN + spare;
    for (const node of this.shown) {
      Object.assign(node, { x: columns[node.level], bottom: node.top + node.room, y: node.top + node.room / 2 });
      node.arrival = node.x - labelWidths[node.level];
      let top = node.top + (node.room - node.sonsRoom) / 2;
      for (const son of this.isOpen(node) ? node.sons : []) [son.top, top] = [top, top + son.room];
    }
    Object.assign(this, { width: x, height: this.root.bottom + MARGIN });
    this.elements.clear();
    this.cards.replaceChildren();
    this.resize();
  }

  // A large tree is far taller than it is wide, so from afar it keeps what width there is.
  get zoomAcross() {
    return this.zoom >= READABLE ? this.zoom : Math.max(this.zoom, Math.min(READABLE, this.view.clientWidth / this.width));
  }

  get zoomThatFits() {
    return Math.min((this.view.offsetWidth - 2) / this.width, (this.view.offsetHeight - 2) / this.height);
  }

  resize() {
    const [wide, high] = [this.width * this.zoomAcross, this.height * this.zoom];
    styled(this.extent, { width: `${Math.floor(wide)}px`, height: `${Math.floor(high)}px` });
    this.cards.style.transform = `scale(${this.zoom})`;
    this.paint();
  }

  // A parent slides along its band to stay in sight, so the way to every node in sight can be read.
  middleOf(node) {
    const top = this.view.scrollTop / this.zoom, bottom = top + this.view.clientHeight / this.zoom;
    const half = (node.high + GAP) / 2;
    return clamp(clamp(node.y, top + half + GAP, bottom - half - GAP), node.top + half, node.bottom - half);
  }

  paint() {
    if (!this.root || !this.view.clientWidth) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.view, across = this.zoomAcross;
    const [top, bottom] = [scrollTop / this.zoom, (scrollTop + clientHeight) / this.zoom];
    const [left, right] = [scrollLeft / across - 600, (scrollLeft + clientWidth) / across + 300];
    const inSight = this.shown.filter((node) => node.bottom > top && node.top < bottom && node.x > left && node.x < right);
    this.paintEdges(inSight, (x) => x * across - scrollLeft, (y) => y * this.zoom - scrollTop);

    const wanted = new Set(this.zoom >= READABLE ? inSight : []);
    for (const [node, element] of this.elements) {
      if (!wanted.has(node) && this.elements.delete(node)) element.remove();
    }
    for (const node of wanted) {
      if (!this.elements.has(node)) this.elements.set(node, this.cards.appendChild(this.card(node)));
      const element = styled(this.elements.get(node), { top: `${this.middleOf(node) - node.high / 2}px` });
      element.classList.toggle("match", this.matches.has(node.id));
      element.classList.toggle("chosen", node === this.chosen);
    }
  }

  paintEdges(inSight, x, y) {
    const { clientWidth, clientHeight } = this.view, pen = this.edges.getContext("2d");
    const look = getComputedStyle(this.edges), [plain, lit, chosen] = [look.color, look.borderTopColor, look.outlineColor];
    Object.assign(this.edges, { width: clientWidth * devicePixelRatio, height: clientHeight * devicePixelRatio });
    styled(this.edges, { width: `${clientWidth}px`, height: `${clientHeight}px` });
    pen.scale(devicePixelRatio, devicePixelRatio);
    for (const node of inSight) {
      const middle = y(this.middleOf(node)), start = x(node.x + node.wide);
      for (const son of this.isOpen(node) ? node.sons : []) {
        const end = y(this.middleOf(son)), bend = x(son.arrival - FAN / 2), share = son.weight / (this.root.weight || 1);
        pen.strokeStyle = son.isLit ? lit : plain;
        pen.lineWidth = Math.max(WIDEST_EDGE * Math.min(share, 1) * this.zoomAcross, son.isLit ? 2.5 : 1.2);
        pen.beginPath();
        pen.moveTo(start, middle);
        pen.lineTo(x(son.arrival - FAN * 0.75), middle);
        pen.bezierCurveTo(bend, middle, bend, end, x(son.arrival), end);
        pen.lineTo(x(son.x), end);
        pen.stroke();
      }
    }
    if (this.zoom >= READABLE) return;
    const block = (node) => {
      const high = Math.max(node.high * this.zoom, node.sons.length ? 4 : 1.5);
      return [x(node.x), y(this.middleOf(node)) - high / 2, node.wide * this.zoomAcross, high];
    };
    for (const node of inSight) {
      const [largest] = node.classes.reduce((best, each) => (each[1] > best[1] ? each : best), [-1, 0]);
      pen.fillStyle = (!node.sons.length && this.palette[largest]) || (node.isLit ? lit : plain);
      pen.fillRect(...block(node));
    }
    Object.assign(pen, { strokeStyle: chosen, lineWidth: 3 });
    if (this.chosen.isShown) pen.strokeRect(...block(this.chosen));
  }

  card(node) {
    const element = make("div", "card", fromDrawing(node.face, "face"));
    const [kind, words] = this.tags.get(node.id) ?? [];
    const states = { inner: node.sons.length, waiting: node.isWaiting, lit: node.isLit, [kind]: kind };
    element.classList.add(...Object.keys(states).filter((name) => states[name]));
    element.dataset.node = node.id;
    if (node.label) element.append(fromDrawing(node.label, "branch"));
    if (words) element.append(make("span", "tag", words));
    if (node.sons.length) {
      const button = make("button", "toggle", this.isOpen(node) ? "−" : `+${node.size - 1}`);
      element.append(Object.assign(button, { tabIndex: -1, ariaLabel: this.isOpen(node) ? "Fold" : "Unfold" }));
    }
    return styled(element, { left: `${node.x}px`, width: `${node.wide}px`, height: `${node.high}px` });
  }

  choose(node) {
    this.chosen = node;
    if (!node.isShown) {
      for (let each = node.parent; each; each = each.parent) this.folded.delete(each.id);
      this.layOut();
    }
    this.bringIntoSight(node);
    this.onChoose(node);
  }

  // Where the middle of a node is in the view.
  placeOf(node) {
    const x = (node.x + node.wide / 2) * this.zoomAcross - this.view.scrollLeft;
    return [x, this.middleOf(node) * this.zoom - this.view.scrollTop];
  }

  moveTo(node, x, y) {
    this.view.scrollTo((node.x + node.wide / 2) * this.zoomAcross - x, node.y * this.zoom - y);
    this.paint();
  }

  bringIntoSight(node) {
    const { clientWidth, clientHeight } = this.view, [x, y] = this.placeOf(node);
    const [halfWide, halfHigh] = [node.wide * this.zoomAcross / 2, node.high * this.zoom / 2];
    if (x < halfWide || x > clientWidth - halfWide - 30) this.view.scrollLeft += x - clientWidth / 2;
    if (y < halfHigh || y > clientHeight - halfHigh) this.view.scrollTop = node.y * this.zoom - clientHeight / 2;
    this.paint();
  }

  setFold(node, fold) {
    const place = this.placeOf(node);
    if (fold) this.folded.add(node.id); else this.folded.delete(node.id);
    this.layOut();
    this.moveTo(node, ...place); // it stays under the pointer
    this.choose(node);
  }

  setZoom(wanted) {
    this.zoom = clamp(wanted, Math.min(this.zoomThatFits, READABLE), MOST_ZOOM);
    this.resize();
  }

  // The chosen node keeps its place on the screen.
  zoomBy(factor) {
    const place = this.placeOf(this.chosen);
    this.setZoom(this.zoom * factor);
    this.moveTo(this.chosen, ...place);
    this.bringIntoSight(this.chosen);
  }

  // As large as fits, within these bounds.
  fit(least = 0, most = 1) {
    this.setZoom(clamp(this.zoomThatFits, least, most));
    this.bringIntoSight(this.chosen);
  }

  // The point of the tree that is under the pointer.
  pointAt(event) {
    const box = this.extent.getBoundingClientRect();
    return [(event.clientX - box.left) / this.zoomAcross, (event.clientY - box.top) / this.zoom];
  }

  nearest([x, y]) {
    const distance = (node) =>
      Math.hypot((node.x + node.wide / 2 - x) * this.zoomAcross, (this.middleOf(node) - y) * this.zoom);
    return this.shown.reduce((best, node) => (distance(node) < distance(best) ? node : best));
  }

  listenToPointer() {
    const view = this.view;
    let press = null;
    view.onpointerdown = (event) => {
      const isOnScrollbar = event.target === view && (event.offsetX >= view.clientWidth || event.offsetY >= view.clientHeight);
      const { clientX: x, clientY: y, target } = event;
      press = event.button || isOnScrollbar ? null : { x, y, target, left: view.scrollLeft, top: view.scrollTop };
    };
    view.onpointermove = (event) => {
      if (!press || event.buttons !== 1 || event.pointerType !== "mouse") return;
      const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
      press.isDrag ||= Math.hypot(dx, dy) > DRAG; // no hand is quite still
      if (!press.isDrag) return;
      view.setPointerCapture(event.pointerId);
      view.scrollTo(press.left - dx, press.top - dy);
    };
    view.onclick = (event) => {
      if (!press?.isDrag) this.click(press?.target ?? event.target, event);
      press = null;
    };
    view.onwheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      const [x, y] = this.pointAt(event), box = view.getBoundingClientRect();
      this.setZoom(this.zoom * Math.exp(-event.deltaY / 400));
      view.scrollTo(x * this.zoomAcross - event.clientX + box.left, y * this.zoom - event.clientY + box.top);
    };
  }

  click(target, event) {
    const card = target.closest(".card"), node = card && this.nodes.get(Number(card.dataset.node));
    if (this.zoom < READABLE) {
      const near = this.nearest(this.pointAt(event));
      this.setZoom(1);
      this.choose(near);
    } else if (node) {
      if (target.matches(".toggle")) this.setFold(node, this.isOpen(node)); else this.choose(node);
    }
    this.view.focus({ preventScroll: true });
  }

  // Up and down go through the nodes in their order, left folds or climbs, right unfolds, and Enter does either.
  actionFor(key) {
    const node = this.chosen, neighbour = (by) => this.choose(this.shown[this.shown.indexOf(node) + by] ?? node);
    return {
      ArrowUp: () => neighbour(-1),
      ArrowDown: () => neighbour(1),
      ArrowLeft: () => (this.isOpen(node) ? this.setFold(node, true) : this.choose(node.parent ?? node)),
      ArrowRight: () => (this.isOpen(node) ? neighbour(1) : this.setFold(node, false)),
      Enter: () => this.setFold(node, this.isOpen(node)),
    }[key];
  }
}
