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
