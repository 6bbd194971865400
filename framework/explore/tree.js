"use strict";
// The nodes of a compilation, and how a tree is laid out. Children have lower indices than their parents,
// and nothing here recurses along a tree, which may be very deep.

const data = JSON.parse(document.getElementById("data").textContent);
const LINE_WIDTH = 66;
const DEEPEST_INDENT = 40;

const nodes = data.nodes.map(([index, start, end, ...rest]) => {
  const production = data.productions[index];
  const fields = rest.slice(0, production.kinds.length);
  const children = fields.flatMap((field, i) => (production.kinds[i] === "n" && field !== null ? field : []));
  const isLeftOut = fields.length < production.kinds.length;
  return { production, start, end, fields, children, isLeftOut, notes: rest.slice(fields.length) };
});

// For each node, whether it or one below it passes the test.
function holding(test) {
  const holds = new Uint8Array(nodes.length);
  nodes.forEach((node, index) => {
    holds[index] = Boolean(test(node, index)) || node.children.some((child) => holds[child]);
  });
  return holds;
}

function nodesUnder(root) {
  const found = new Set([root]);
  for (const index of found) {
    nodes[index].children.forEach((child) => found.add(child));
  }
  return found;
}

// Passes rebuild the ancestors of what they change. A label is what stays the same in such a node.
function labelOf(node) {
  const own = node.fields.map((field, i) => {
    const kind = node.production.kinds[i];
    return kind === "n" ? "" : kind === "t" ? field : [field ?? []].flat().map((x) => data.variables[x][0]);
  });
  return JSON.stringify([node.production.name, node.start, node.end, own, node.notes]);
}

// The nodes of one tree that have no counterpart in the other.
function differences(root, otherRoot) {
  const [ours, theirs] = [nodesUnder(root), nodesUnder(otherRoot)];
  const unmatched = new Map();
  for (const index of theirs) {
    if (!ours.has(index)) {
      const label = labelOf(nodes[index]);
      unmatched.set(label, (unmatched.get(label) ?? 0) + 1);
    }
  }
  const changed = new Set();
  for (const index of ours) {
    if (!theirs.has(index) && !nodes[index].production.isType) {
      const label = labelOf(nodes[index]);
      if (unmatched.get(label) > 0) {
        unmatched.set(label, unmatched.get(label) - 1);
      } else {
        changed.add(index);
      }
    }
  }
  return changed;
}

// A second variable of one name is x#2, as in printed trees.
function variableNamer() {
  const [numbers, counts] = [new Map(), new Map()];
  return (variable) => {
    const name = data.variables[variable][0];
    if (!numbers.has(variable)) {
      counts.set(name, (counts.get(name) ?? 0) + 1);
      numbers.set(variable, counts.get(name));
    }
    return numbers.get(variable) > 1 ? `${name}#${numbers.get(variable)}` : name;
  };
}

// A field is a list of pieces. A piece is text, {child}, {variable}, or "," between the items of a list.
function piecesOf(field, kind, showsTypes) {
  if (kind === "t" || field === null) {
    return [field ?? "none"];
  }
  const items = [field].flat().flatMap((item, i) => {
    const type = kind === "b" && showsTypes ? data.variables[item][1] : -1;
    const own = kind === "n" ? [{ child: item }] : [{ variable: item }, ...(type < 0 ? [] : [": ", { child: type }])];
    return i > 0 ? [{ separates: true }, ...own] : own;
  });
  return Array.isArray(field) ? ["[", ...items, "]"] : items;
}

function holdsTerms(pieces) {
  return pieces.some((piece) => piece.child !== undefined && !nodes[piece.child].production.isType);
}

function shownFields(node, showsTypes) {
  const fields = node.fields.map((field, i) => piecesOf(field, node.production.kinds[i], showsTypes));
  const isType = (pieces) => pieces.some((piece) => piece.child !== undefined) && !holdsTerms(pieces);
  return showsTypes || node.production.isType ? fields : fields.filter((pieces) => !isType(pieces));
}

function flatWidths(showsTypes) {
  const widths = new Float64Array(nodes.length);
  const widthOf = (piece) =>
    piece.length ?? widths[piece.child] ?? (piece.separates ? 2 : data.variables[piece.variable][0].length);
  nodes.forEach((node, index) => {
    const pieces = shownFields(node, showsTypes).flat();
    widths[index] = pieces.reduce((sum, piece) => sum + widthOf(piece), node.production.name.length + 2 * node.fields.length);
  });
  return widths;
}

function headOf(node) {
  const binder = node.fields.find((field, i) => node.production.kinds[i] === "b" && Number.isInteger(field));
  const text = node.fields.find((field, i) => node.production.kinds[i] === "t" && field.startsWith('"'));
  return binder === undefined ? text : data.variables[binder][0];
}

// What follows a node's name. The last field of a chain, such as the body of a `let`, is not indented.
function partsOf(index, indent, view) {
  const node = nodes[index];
  const fields = shownFields(node, view.showsTypes);
  const breaks = view.widths[index] + Math.min(indent, DEEPEST_INDENT) > LINE_WIDTH && !node.production.isType;
  const parts = fields.flatMap((pieces, i) => {
    const continues = i === fields.length - 1 && i > 0 && pieces.length === 1 && holdsTerms(fields.slice(0, i).flat());
    const inner = continues ? indent : indent + 2;
    const separator = (comma, depth) =>
      breaks && holdsTerms(pieces) ? `${comma}\n${" ".repeat(Math.min(depth, DEEPEST_INDENT))}` : comma && ", ";
    const place = (piece) =>
      piece.separates ? separator(",", inner + 1) : piece.child === undefined ? piece : { ...piece, indent: inner };
    return [separator(i > 0 ? "," : "", inner), ...pieces.map(place)];
  });
  const notes = node.notes.flatMap((text, i) => (i % 2 ? [] : { note: ` @${text}(${node.notes[i + 1]})` }));
  return fields.length ? ["(", ...parts, ")", ...notes] : notes;
}

// Calls `write(text, className, node)` for each piece of the tree's text.
function layOut(root, view, write) {
  const nameOf = variableNamer();
  const work = [{ child: root, indent: 0 }];
  while (work.length) {
    const piece = work.pop();
    const node = nodes[piece.child];
    if (!node) {
      write(piece.note ?? (piece.variable === undefined ? piece : nameOf(piece.variable)), piece.note && "note");
    } else if (node.isLeftOut || view.isFolded(piece.child)) {
      write(`${node.production.name}(${headOf(node) ?? ""} …)`, "folded", piece.child);
    } else {
      write(node.production.name, node.production.isType ? "type" : "production", piece.child);
      partsOf(piece.child, piece.indent, view).reverse().forEach((part) => work.push(part));
    }
  }
}
