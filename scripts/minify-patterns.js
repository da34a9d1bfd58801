/**
 * Minifies the grammar's patterns, which a minifier of JavaScript has to leave as they are: rules get short names,
 * words become their stems, and the spaces around brackets go. `compile` in `grammar/phrase.ts` reads both forms alike.
 */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { stemOf } from "../src/dnd5e/read/grammar/tokens.ts";

const READER = join(import.meta.dirname, "../src/dnd5e/read");
const HOLDS_PHRASES = /[\\/]phrases(?:[\\/][\w-]+)?\.ts$/;
const DEFINITION = /\b(phrase|saying|table|scanner|position)\(\s*"(\w+)"/g;

/** Commonest first, as gzip gives these the shortest codes. */
const LETTERS = "etanrsiolcdumphgfybvwkxjqz";

/** The commonest rules get the shortest names. Those that the parser asks for by name keep theirs. */
function shortNames() {
  const sources = readdirSync(READER, { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .sort()
    .map((file) => ({ isPhrases: HOLDS_PHRASES.test(`/${file}`), code: readFileSync(join(READER, file), "utf8") }));
  const codeOf = (fits) => sources.flatMap((source) => (fits(source) ? source.code : [])).join();
  const phrases = codeOf(({ isPhrases }) => isPhrases);
  const parser = codeOf(({ isPhrases, code }) => !isPhrases && /\.matches\(|\bscanner\(/.test(code));
  const uses = (rule) => phrases.split(new RegExp(`[<@"]${rule}\\b`)).length;
  const rules = [...new Set([...phrases.matchAll(DEFINITION)].map(([, , rule]) => rule))]
    .filter((rule) => !new RegExp(`"${rule}"|\\b${rule}: \\d`).test(parser))
    .sort((a, b) => uses(b) - uses(a));
  const nameOf = (rank) => (LETTERS[Math.floor(rank / LETTERS.length) - 1] ?? "") + LETTERS[rank % LETTERS.length];
  return new Map(rules.map((rule, rank) => [rule, nameOf(rank)]));
}

let names;

function minified(pattern) {
  return pattern
    .replace(/([<@])(\w+)>?|[#'\w]+/g, (word, mark, rule) => {
      if (mark) return mark + (names.get(rule) ?? rule);
      return stemOf(stemOf(word)) === stemOf(word) ? stemOf(word) : word;
    })
    .replace(/ ?([()[\]|]) ?/g, "$1");
}

/** The literals of a call that are patterns. */
function patternsIn({ expression, arguments: [, second, ...others] }) {
  if (expression.text === "saying") return others;
  if (expression.text === "table") return second.properties?.map(({ name }) => name) ?? [];
  return expression.text === "phrase" ? [second] : [];
}

export const minifyPatterns = {
  name: "minify-patterns",
  enforce: "pre",
  transform(code, id) {
    if (!HOLDS_PHRASES.test(id) || !/dnd5e[\\/]read/.test(id)) return undefined;
    names ??= shortNames();
    const literals = [];
    const visit = (node) => {
      if (ts.isCallExpression(node)) literals.push(...patternsIn(node).filter((each) => !ts.isIdentifier(each)));
      ts.forEachChild(node, visit);
    };
    visit(ts.createSourceFile(id, code, ts.ScriptTarget.Latest, true));
    return literals
      .sort((a, b) => b.end - a.end)
      .reduce((text, node) => {
        const parts = node.getText().split(/(\$\{.*?\}|^["`]|["`]$)/);
        const short = parts.map((part, index) => (index % 2 ? part : minified(part))).join("");
        return text.slice(0, node.getStart()) + short + text.slice(node.end);
      }, code)
      .replace(DEFINITION, (_, call, rule) => `${call}("${names.get(rule) ?? rule}"`);
  },
};
