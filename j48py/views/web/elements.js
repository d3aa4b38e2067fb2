
// Making elements. Names reach the document as text nodes only.
"use strict";

const byId = (id) => document.getElementById(id);
const content = JSON.parse(byId("content").textContent);
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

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

// A mark is given whole, or by its place among the page's.
function fromMark(mark) {
  const [tag, attributes, inside] = Array.isArray(mark) ? mark : content.marks[mark];
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...(typeof inside === "string" ? [inside] : inside.map(fromMark)));
  return element;
}

function fromDrawing([width, height, marks], className) {
  return fromMark(["svg", { width, height, viewBox: `0 0 ${width} ${height}`, class: className }, marks]);
}
