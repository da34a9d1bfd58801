import { expect, it } from "vitest";
import { actionSchema, effectRulesSchema } from "../../src/engine/rules/mechanics/schemas.js";
import { fieldOf } from "../../src/ui/corrections/editor/fields.js";
import { fieldKeys, kindKeys, wordKeys } from "../../src/ui/corrections/editor/labels.js";
import { speak } from "./speak.js";

/** For each label that the editor can show, the keys of which one must have a text. */
function labelsWanted() {
  const wanted = [];
  const seen = new Set();
  function visitEntries(entries) {
    for (const [name, node] of Object.entries(entries)) {
      wanted.push(fieldKeys(name));
      visit(node, name);
    }
  }
  function visit(node, name) {
    const field = fieldOf(node);
    const { words = [], item, other, entries = {}, kinds = {}, family = name } = field;
    for (const word of other ? [...words, "other"] : words) wanted.push(wordKeys(word, name));
    if (item ?? other) visit(item ?? other, name);
    if (seen.has(node)) return;
    seen.add(node);
    visitEntries(entries);
    for (const [kind, ofKind] of Object.entries(kinds)) {
      wanted.push(kindKeys(family, kind));
      visitEntries(ofKind);
    }
  }
  for (const schema of [actionSchema, effectRulesSchema]) visit(schema, "");
  return wanted;
}

it.each(["en", "de"])("has a label in lang/%s/editor.json for every kind, field and word of the schemas", (lang) => {
  speak(lang);
  const wanted = labelsWanted();
  const missing = wanted.filter((keys) => !keys.some((key) => game.i18n.has(`NPCTACTICIAN.${key}`)));
  expect(wanted.length).toBeGreaterThan(300);
  expect([...new Set(missing.map((keys) => keys[1] ?? keys[0]))].sort().join("\n")).toBe("");
});
