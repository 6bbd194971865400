
// The three panes. All text from the compilation enters the page as text nodes, never as markup.

const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className ?? "";
  made.append(...children);
  return made;
}

// A recheck belongs to the pass before it. A step without a tree is one that the compiler trusts.
function stepsOf(events) {
  const all = [];
  const latest = new Map(); // languages, to their last trees, since pipelines may branch
  for (const event of events) {
    if (event.name === "(rechecks)") {
      all.at(-1).recheckMs = event.ms;
    } else if (event.root === undefined) {
      all.push({ ...event, structure: "trusted", meaning: "trusted", rules: [] });
    } else {
      all.push({ ...event, before: latest.get(event.from), isIdle: latest.get(event.from) === event.root });
      latest.set(event.to, event.root);
    }
  }
  return all;
}

const steps = stepsOf(data.steps);
const files = data.files.map((file) => ({ ...file, bytes: new TextEncoder().encode(file.text) }));
const fileOf = (node) => files.find((file) => node.start >= file.base && node.start <= file.base + file.bytes.length);
const textOf = (file, start, end) => new TextDecoder().decode(file.bytes.subarray(start - file.base, end - file.base));
const holdsSource = holding(fileOf);
const state = { step: 0, span: null, unfolded: new Set(), widths: flatWidths(false) };

function isFollowed(node) {
  return state.span !== null && node.start === state.span.start && node.end === state.span.end;
}

function drawTree(pane, root, otherRoot, changedClass) {
  pane.replaceChildren();
  if (root === undefined) {
    return 0;
  }
  const changed = otherRoot === undefined ? new Set() : differences(root, otherRoot);
  const holdsChange = holding((_, index) => changed.has(index));
  const top = new Set(nodes[root].children);
  const isFolded = (index) =>
    top.has(index) && !holdsSource[index] && !state.unfolded.has(index) && state.widths[index] > LINE_WIDTH;
  let plain = "";
  layOut(root, { widths: state.widths, showsTypes: byId("show-types").checked, isFolded }, (text, className, index) => {
    if (!className) {
      plain += text;
      return;
    }
    const piece = element("span", className, text);
    if (index !== undefined) {
      piece.dataset.node = index;
      piece.classList.toggle(changedClass, className === "folded" ? !!holdsChange[index] : changed.has(index));
      piece.classList.toggle("followed", isFollowed(nodes[index]));
    }
    pane.append(plain, piece);
    plain = "";
  });
  pane.append(plain);
  const focus = pane.querySelector(".followed") ?? pane.querySelector(`.production.${changedClass}`);
  pane.scrollTop = focus ? focus.offsetTop - pane.offsetTop - pane.clientHeight / 3 : 0;
  return changed.size;
}

function drawStep() {
  const step = steps[state.step];
  const removed = drawTree(byId("before"), step.before, step.root, "old");
  const added = drawTree(byId("after"), step.root, step.before, "new");
  const badges = [...new Set([step.structure, step.meaning])].map((word) => element("span", `badge ${word}`, word));
  const facts = [`${step.ms.toFixed(2)} ms`];
  if (step.recheckMs !== undefined) {
    facts.push(`${step.recheckMs.toFixed(2)} ms to recheck`);
  }
  if (step.root !== undefined) {
    facts.unshift(`${step.from || "text"} → ${step.to}`);
  }
  if (step.before !== undefined) {
    facts.push(`${removed} nodes removed, ${added} new`);
  }
  const rules = step.rules.map(([place, count]) => element("div", "rule", `${count} × ${place}`));
  byId("summary").replaceChildren(element("h2", "", step.name, ...badges), facts.join(" · "), ...rules);
  [...byId("steps").children].forEach((button, index) => button.toggleAttribute("aria-current", index === state.step));
  byId("steps").children[state.step].scrollIntoView({ block: "nearest" });
  history.replaceState(null, "", `#${state.step}${state.span ? `,${state.span.start},${state.span.end}` : ""}`);
}

// A step touches the followed expression if it changes what stands at its place.
function drawSteps() {
  const holdsFollowed = holding(isFollowed);
  const formsIn = (root) => {
    const found = new Set(root !== undefined && holdsFollowed[root] ? [root] : []);
    for (const index of found) {
      nodes[index].children.filter((child) => holdsFollowed[child]).forEach((child) => found.add(child));
    }
    return [...found].filter((index) => isFollowed(nodes[index])).map((index) => labelOf(nodes[index])).sort().join();
  };
  const buttons = steps.map((step, index) => {
    const isTouched = !step.isIdle && step.root !== undefined && formsIn(step.root) !== formsIn(step.before);
    const button = element("button", step.isIdle ? "idle" : isTouched ? "touched" : "",
                           element("span", "name", step.name),
                           element("span", `badge ${step.structure}`, step.structure),
                           element("span", "time", `${step.ms.toFixed(2)} ms`));
    button.hidden = !!step.isIdle && !byId("show-idle").checked;
    button.onclick = () => choose(index);
    return button;
  });
  byId("steps").replaceChildren(...buttons);
}

function drawSource() {
  const panes = files.flatMap((file) => {
    const own = nodes.filter((node) => fileOf(node) === file);
    const edges = new Set([file.base, file.base + file.bytes.length, ...own.flatMap((node) => [node.start, node.end])]);
    const cuts = [...edges].sort((a, b) => a - b);
    const pane = element("pre");
    cuts.slice(1).forEach((end, i) => {
      const piece = element("span", "", textOf(file, cuts[i], end));
      piece.dataset.start = cuts[i];
      pane.append(piece);
    });
    return [element("h3", "", file.path), pane];
  });
  byId("source").replaceChildren(...panes);
}

function smallestNodeAt(offset) {
  const width = (node) => node.end - node.start;
  return nodes.filter((node) => node.start <= offset && offset < node.end)
    .reduce((best, node) => (best && width(best) <= width(node) ? best : node), null);
}

function follow(node) {
  state.span = node && fileOf(node) ? { start: node.start, end: node.end } : null;
  for (const piece of byId("source").querySelectorAll("span")) {
    const start = Number(piece.dataset.start);
    piece.classList.toggle("followed", state.span !== null && start >= node.start && start < node.end);
  }
  if (state.span) {
    byId("following").textContent = `Following ${textOf(fileOf(node), node.start, node.end)}: the marked steps change it.`;
    byId("source").querySelector(".followed")?.scrollIntoView({ block: "nearest" });
  } else if (node) {
    byId("following").textContent = "That node comes from no file of this page.";
  }
  drawSteps();
  drawStep();
}

function choose(index) {
  state.step = index;
  drawStep();
}

byId("source").onclick = ({ target }) => target.dataset.start && follow(smallestNodeAt(Number(target.dataset.start)));

byId("trees").onclick = ({ target }) => {
  if (target.classList.contains("folded")) {
    const scrolls = [byId("before").scrollTop, byId("after").scrollTop];
    state.unfolded.add(Number(target.dataset.node));
    drawStep();
    [byId("before").scrollTop, byId("after").scrollTop] = scrolls;
  } else if (target.dataset.node) {
    follow(nodes[target.dataset.node]);
  }
};

byId("show-types").onchange = () => {
  state.widths = flatWidths(byId("show-types").checked);
  drawStep();
};

byId("show-idle").onchange = () => {
  drawSteps();
  drawStep();
};

document.onkeydown = (event) => {
  const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (direction) {
    event.preventDefault();
    let index = state.step + direction;
    while (byId("steps").children[index]?.hidden) {
      index += direction;
    }
    choose(steps[index] ? index : state.step);
  }
};

// The address says which step is open and which span is followed, so that a view can be passed on.
const [openStep, start, end] = location.hash.slice(1).split(",").map(Number);
document.title = byId("title").textContent = data.title;
state.step = steps[openStep] ? openStep : 0;
drawSource();
follow(end ? { start, end } : null);
