/** The keys in lang/ of the editor's labels. `test/ui/editor-labels.test.ts` asks for one for every part of every schema. */
import { say } from "../../wording.js";

export function fieldKeys(name: string): string[] {
  return [`Editor.field.${name}`];
}

export function kindKeys(family: string, kind: string): string[] {
  return [`Editor.kind.${family}.${kind}`];
}

/** Words that abilities are said back with serve here too. */
const VOCABULARIES = [
  "Say.feature",
  "Condition",
  "Say.ability",
  "Say.size",
  "Say.skill",
  "Say.landscape",
  "Say.mode",
  "Say.cost",
  "Say.affects",
  "Say.type",
  "Action",
];

export function wordKeys(word: string, name: string): string[] {
  const own = [`Editor.wordOf.${name}.${word}`, `Editor.word.${word}`];
  return [...own, ...VOCABULARIES.map((group) => `${group}.${word}`)];
}

/** The first of the keys that has a text. A word that a GM or a plugin made up stands as it is. */
export function labelOf(keys: readonly string[], word: string): string {
  const key = keys.find((each) => game.i18n.has(`NPCTACTICIAN.${each}`));
  return key ? say(key) : word;
}
