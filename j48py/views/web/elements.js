
// Making elements. Names reach the document as text nodes only.
"use strict";

const byId = (id) => document.getElementById(id);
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

function fromMark([tag, attributes, content]) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...(typeof content === "string" ? [content] : content.map(fromMark)));
  return element;
}

function fromDrawing([width, height, marks], className) {
  return fromMark(["svg", { width, height, viewBox: `0 0 ${width} ${height}`, class: className }, marks]);
}
