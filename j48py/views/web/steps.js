
// Steps through a trace. `changes[i]` are the cards that look different after step i; the last has the whole tree.
// A step that prunes also has the `earlier` looks of the cards that it changes.

// A remark, in the last column, also takes the room of the empty cells before it.
function tableOf({ rows: [head, ...body], remarks }) {
  const row = (cells) => {
    const made = cells.map((cell) => make("td", "", cell));
    while (remarks && made.length > 2 && !made.at(-2).textContent) {
      made.splice(-2, 1);
      made.at(-1).colSpan++;
    }
    return make("tr", cells.at(-1).startsWith("chosen") ? "winner" : "", ...made);
  };
  return make("table", remarks ? "remarks" : "", make("tr", "", ...head.map((cell) => make("th", "", cell))), ...body.map(row));
}

class Stepper {
  step = 0;

  constructor(steps, changes, after, before, onStep) {
    Object.assign(this, { steps, changes, after, before, onStep });
    document.body.classList.add("trace");
    byId("stepper").hidden = byId("decision").hidden = false;
    byId("step").max = steps.length;
    byId("step").oninput = () => this.goTo(Number(byId("step").value));
    byId("back").onclick = () => this.goTo(this.step - 1);
    byId("next").onclick = () => this.goTo(this.step + 1);
    const phases = [...steps.map((each) => each.phase), "result"];
    for (const phase of new Set(phases)) {
      const button = make("button", "", phase === "fit" ? "Fit models" : phase[0].toUpperCase() + phase.slice(1));
      byId("phases").append(Object.assign(button, { value: phase, onclick: () => this.goTo(phases.indexOf(phase)) }));
    }
  }

  cardsAfter(step) {
    return new Map(this.changes.slice(0, step + 1).flat().map((card) => [card.id, card]));
  }

  goTo(wanted) {
    const count = this.steps.length, at = this.step = clamp(wanted, 0, count);
    const step = this.steps[at] ?? { phase: "result", node: 0, title: "The finished tree", blocks: [], curves: [] };
    byId("step").value = at;
    byId("position").value = at < count ? `Step ${at + 1} of ${count}` : "Finished";
    byId("back").ariaDisabled = at === 0;
    byId("next").ariaDisabled = at === count;
    for (const button of byId("phases").children) button.ariaCurrent = button.value === step.phase;
    this.explain(step);

    const cards = this.cardsAfter(at), isComparing = Boolean(step.earlier);
    document.body.classList.toggle("comparing", isComparing);
    this.after.folded.delete(step.node);
    if (isComparing) {
      this.compare(step, new Map([...cards, ...step.earlier.map((card) => [card.id, card])]), cards);
    } else {
      this.after.show(nodesOf(cards));
      this.after.setZoom(this.usualZoom ?? this.after.zoom);
      this.usualZoom = null;
    }
    this.onStep();
    const node = this.after.nodes.get(step.node) ?? this.after.root;
    this.after.choose(node);
    if (step.phase === "grow" && node.sons.length) for (const each of [node.sons[0], node]) this.after.bringIntoSight(each);
  }

  // The subtree before and after a pruning step, with what goes and what moves.
  compare({ node, raised }, earlier, later) {
    const was = nodesOf(earlier, node), is = nodesOf(later, node), isRaising = raised !== null;
    const tags = (nodes, tagOf) => new Map([...nodes.keys()].map((id) => [id, tagOf(id)]));
    const fate = (id) => (id === raised ? ["moves", "is raised"] : is.has(id) ? ["moves", "moves up"] : ["goes", "goes"]);
    const result = isRaising ? `has the test of node ${raised}` : "is now a leaf";
    this.usualZoom ??= this.after.zoom;
    this.before.show(was, tags(was, (id) => (id === node ? [] : fate(id))));
    this.after.show(is, tags(is, (id) => ["moves", id === node ? result : "moved up"]));
    const share = clamp(this.before.height / (this.before.height + this.after.height), 0.4, 0.65);
    this.before.pane.style.flexGrow = share / (1 - share);
    for (const view of [this.before, this.after]) {
      view.chosen = view.root;
      view.fit(0.65, this.usualZoom);
    }
  }

  explain({ title, blocks, curves }) {
    const block = (part) => (typeof part === "string" ? make("p", "", part) : tableOf(part));
    const figure = ([name, drawing]) => make("figure", "", make("figcaption", "", name), fromDrawing(drawing, "face"));
    byId("decision").replaceChildren(make("h2", "", title), ...blocks.map(block));
    byId("curves").replaceChildren(make("h3", "", "Gain against threshold"), ...curves.map(figure));
    byId("curves").hidden = !curves.length;
    for (const id of ["panel", "curves"]) byId(id).scrollTo(0, 0);
  }

  actionFor(key) {
    const wanted = {
      ArrowLeft: this.step - 1, PageUp: this.step - 1, Home: 0,
      ArrowRight: this.step + 1, PageDown: this.step + 1, End: this.steps.length,
    }[key];
    return wanted === undefined ? undefined : () => this.goTo(wanted);
  }
}
