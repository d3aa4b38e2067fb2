
// Steps through a trace. `changes[i]` are the cards that look different after step i; the last has the whole tree.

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
      const button = make("button", "", phase[0].toUpperCase() + phase.slice(1));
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
    this.after.choose(this.after.nodes.get(step.node) ?? this.after.root);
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
    for (const view of [this.before, this.after]) {
      view.chosen = view.root;
      view.fit(0.65, this.usualZoom);
    }
  }

  explain({ title, blocks, curves }) {
    const row = (tag, cells) => make("tr", cells.at(-1) === "chosen" ? "winner" : "", ...cells.map((cell) => make(tag, "", cell)));
    const table = ({ rows: [head, ...body], remarks }) =>
      make("table", remarks ? "remarks" : "", row("th", head), ...body.map((cells) => row("td", cells)));
    const figure = ([name, drawing]) => make("figure", "", make("figcaption", "", name), fromDrawing(drawing, "face"));
    byId("decision").replaceChildren(
      make("h2", "", title),
      ...blocks.map((block) => (typeof block === "string" ? make("p", "", block) : table(block))),
      make("div", "curves", ...curves.map(figure)),
    );
    byId("panel").scrollTo(0, 0);
  }

  actionFor(key) {
    const wanted = {
      ArrowLeft: this.step - 1, PageUp: this.step - 1, Home: 0,
      ArrowRight: this.step + 1, PageDown: this.step + 1, End: this.steps.length,
    }[key];
    return wanted === undefined ? undefined : () => this.goTo(wanted);
  }
}
