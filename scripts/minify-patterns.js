/**
 * Minifies the grammar's patterns, which a minifier of JavaScript has to leave as they are: rules get short names,
 * words become their stems, the commonest words become capitals, and the spaces around brackets go. `compile` in
 * `grammar/phrase.ts` is given the list of those words, and reads both forms alike.
 */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { stemOf } from "../src/dnd5e/read/grammar/tokens.js";

const READER = join(import.meta.dirname, "../src/dnd5e/read");
const HOLDS_PHRASES = /[\\/]phrases(?:[\\/][\w-]+)?\.ts$/;
const DEFINITION = /\b(phrase|saying|table|scanner|position)\(\s*"(\w+)"/g;

/** Commonest first, as gzip gives these the shortest codes. */
const LETTERS = "etanrsiolcdumphgfybvwkxjqz";

/** One for each capital letter. */
const WORDS =
  "the a its it be that to can of and or in on attack creature target with by if save have damage take this turn make".split(
    " ",
  );
const COMPILING = "(pattern.match(";
const SPELLED_OUT = `(pattern.replace(/[A-Z]/g, (letter) => " " + "${WORDS.join(" ")}".split(" ")[letter.charCodeAt() - 65] + " ").replace(/ ?\\/ ?/g, "/").match(`;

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
      if (mark && !names.has(rule) && /[A-Z]/.test(rule))
        throw new Error(`The rule ${rule} needs a name in lower case.`);
      if (mark) return mark + (names.get(rule) ?? rule);
      const stem = stemOf(word);
      if (WORDS.includes(stem)) return String.fromCharCode(65 + WORDS.indexOf(stem));
      return stemOf(stem) === stem ? stem : word;
    })
    .replace(/ ?([()[\]|A-Z]) ?/g, "$1")
    .replace(/\(([^()[\]]*)\|\)/g, "[$1]");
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
    if (/grammar[\\/]phrase\.ts$/.test(id)) {
      if (!code.includes(COMPILING)) this.error("The place where patterns are split has changed.");
      return code.replace(COMPILING, SPELLED_OUT);
    }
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
