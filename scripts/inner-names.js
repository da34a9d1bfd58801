/** Finds the properties that the build may rename, since nothing outside the pure code can see them. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseAst } from "vite";

const ROOT = join(import.meta.dirname, "..");
const PURE = /^src.(engine.(board|dice|planning|scoring|simulation|wording|rules)|dnd5e.read.(grammar|multiattack))/;
/** The shapes in these are stored, or given to users of the API. */
const PUBLIC = /planning.plan|forecast|terms|weights|procedure.table|mechanics|board.types/;
const COMMENTS_AND_IMPORTS = /^\s*(\/\*[^]*?\*\/|\/\/.*|import [^]*?;)/gm;

/** A name of one word may be a key that is looked up by a word of a stat block. */
const namesIn = (text) => text.match(/\b[a-z]+[A-Z]\w*/g) ?? [];

/** The names that only the pure code has, and that no string of the script holds. The minifier spares built-in ones. */
export function innerNames(script) {
  const [inner, outer] = [new Set(), new Set()];
  for (const folder of ["src", "lang", "templates"]) {
    for (const file of readdirSync(join(ROOT, folder), { recursive: true })) {
      const path = join(folder, file);
      if (!/\.(ts|json|hbs)$/.test(path) || /^src.cli/.test(path)) continue;
      const text = readFileSync(join(ROOT, path), "utf8").replace(COMMENTS_AND_IMPORTS, "");
      for (const name of namesIn(text)) (PURE.test(path) && !PUBLIC.test(path) ? inner : outer).add(name);
    }
  }
  const visit = (node) => {
    for (const name of namesIn(node.raw ?? "")) outer.add(name);
    for (const part of Object.values(node)) if (part && typeof part === "object") visit(part);
  };
  visit(parseAst(script));
  return [...inner].filter((name) => !outer.has(name));
}
