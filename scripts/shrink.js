/** A step of the build that makes the module's scripts smaller when gzipped. Vite's own minifier follows it. */
import { minify } from "@swc/core";
import { parseAst } from "vite";
import { innerNames } from "./inner-names.js";

/** What is switched off shortens the text, but makes it compress worse. */
const COMPRESS = {
  ecma: 2022,
  passes: 3,
  unsafe_arrows: true,
  comparisons: false,
  conditionals: false,
  evaluate: false,
  sequences: false,
};

/** A function's declaration as an arrow, unless the function could tell the difference. */
function asArrow(code, { start, end, id, body, async, generator }) {
  const declared = code.slice(start, end);
  if (generator || /\b(this|arguments|new\.target)\b/.test(declared)) return declared;
  return `let ${id.name} = ${async ? "async" : ""}${code.slice(id.end, body.start)} => ${code.slice(body.start, end)}`;
}

/** The variables that a piece of syntax names. A property is none. */
function variablesIn(node, names = []) {
  if (node.type === "Identifier") names.push(node.name);
  for (const [role, part] of Object.entries(node)) {
    const isProperty = (role === "property" || role === "key") && !node.computed;
    if (part && typeof part === "object" && !isProperty) variablesIn(part, names);
  }
  return names;
}

/** An arrow is not hoisted, so each function goes before the first statement that names it or a caller of it. */
export function withArrows(code) {
  const { body } = parseAst(code);
  const isFunction = ({ type }) => type === "FunctionDeclaration";
  const waiting = new Map(body.filter(isFunction).map((node) => [node.id.name, node]));
  const placed = [];
  function place(node) {
    if (isFunction(node) && !waiting.delete(node.id.name)) return;
    for (const name of variablesIn(node)) if (waiting.has(name)) place(waiting.get(name));
    placed.push(isFunction(node) ? asArrow(code, node) : code.slice(node.start, node.end));
  }
  body.forEach(place);
  return placed.join(";");
}

export const shrink = {
  name: "shrink",
  async renderChunk(code) {
    const mangle = { props: { regex: `^(${innerNames(code).join("|")})$` } };
    return withArrows((await minify(code, { module: true, compress: COMPRESS, mangle })).code);
  },
};
