// Builds elements. A string child always becomes a text node, and never markup.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const range = (count) => Array.from({ length: count }, (_, index) => index);

/** The number that the user knows a row of the source pane by. */
const lineOfRow = (row) => data.source[row - 1].number;

/** Sets what stands in 'quotes' as code. An apostrophe has a letter before it. */
function prose(text) {
  return text
    .split(/(?<!\w)'([^']+)'(?!\w)/)
    .map((part, i) => (i % 2 ? html("code", {}, part) : part));
}

function tableOf(headings, rows) {
  const table = html(
    "table",
    {},
    html(
      "tr",
      {},
      headings.map((heading) => html("th", {}, heading)),
    ),
    rows.map((row) =>
      html(
        "tr",
        {},
        row.map((cell) => html("td", {}, cell)),
      ),
    ),
  );
  return html("div", { class: "wide" }, table);
}

// The shapes of pictures

const Width = 760;

const label = (x, y, text, kind = "label") => svg("text", { x, y, class: kind }, text);
const line = (x1, y1, x2, y2, kind = "") => svg("line", { x1, y1, x2, y2, class: kind });
const box = (x, y, width, height, kind = "") =>
  svg("rect", { x, y, width, height, rx: 3, class: kind });
const labelledBox = (x, y, width, height, text, kind = "") => [
  box(x, y, width, height, kind),
  label(x + width / 2, y + height / 2, text, kind ? "middle label" : "middle"),
];
const canvas = (height, description, ...shapes) =>
  svg("svg", { viewBox: `0 0 ${Width} ${height}`, role: "img", "aria-label": description }, shapes);
