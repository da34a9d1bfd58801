/**
 * Rewrites a sentence in the few symbols that the grammar needs. "The ettin makes two attacks: one with its axe and one
 * with its club" becomes `2 attacks : 1 with #0 and 1 with #1`.
 */
import type { Action } from "../../../engine/model/action.js";
import type { ItemLink } from "../grammar/tokens.js";
import { countOf, NUMBER_WORDS } from "../grammar/words.js";
import type { NameIndex } from "./names.js";

export interface Symbols {
  /** What stands before the subject, such as "alternatively" or "if that attack hits". */
  readonly lead: string;
  readonly body: string;
  /** The actions behind each `#n`. */
  readonly named: readonly (readonly Action[])[];
  /** It casts a spell that the creature does not have. */
  readonly lacksSpell: boolean;
}

const VERB = String.raw`can't|can|may|makes?|uses?|casts?|attacks(?= (?:once|twice|\w+ times|with))`;
const SUBJECT = String.raw`(?:(?!(?:if|not|unless|when|while|never|only)\b)[^\s,:<]+ ){0,6}?`;
const PLAIN_OPENING = new RegExp(String.raw`^(?:multiattack:? )?(?:(or|alternatively),? )?${SUBJECT}(?=(?:${VERB})\b)`);
const LED_OPENING = new RegExp(String.raw`^([^,]*), ${SUBJECT}(?=(?:${VERB})\b)`);
/** One SRD text has lost its verb. */
const VERBLESS_OPENING = new RegExp(String.raw`^${SUBJECT}(?=(?:\d+|${NUMBER_WORDS.join("|")}) )`);

const REWRITES: readonly (readonly [RegExp, string])[] = [
  [
    /\((?:[a-c]|level \d version|\w+ level|round(?:ed)? (?:up|down))\)|\bin any combination\b|\b(?:an?|one|1) use of\b/g,
    " ",
  ],
  [/,? if (?:available|it can|possible)\b(?: ,)?|\bfrom its list of prepared spells.*/g, " "],
  [/(?:<i\d+> |spellcasting )to cast\b/g, " "],
  [/(?<=#\d+) attack(?= or #\d+ attack)/g, ""],
  [/\bonce\b/g, "1 times"],
  [/\btwice\b/g, "2 times"],
  [/\b(use|cast)s\b/g, "$1"],
  [/\b(?:its|his|her|their|the|either|also|then|it|he|she|can(?!')|may|makes?|other)\b/g, " "],
  [/\ban?\b/g, "1"],
];

export function symbolsOf(sentence: string, links: readonly ItemLink[], index: NameIndex): Symbols | undefined {
  const opening = PLAIN_OPENING.exec(sentence) ?? LED_OPENING.exec(sentence) ?? VERBLESS_OPENING.exec(sentence);
  if (!opening) return undefined;
  const words = sentence.slice(opening[0].length).match(/<i\d*>|\([^()]*\)|[\p{L}\d']+|(?<= )-|[^\s-]/gu) ?? [];
  const named: (readonly Action[])[] = [];
  const symbols: string[] = [];
  let lacksSpell = false;
  for (let position = 0; position < words.length; position++) {
    const word = words[position] ?? "";
    const link = links[Number(/^<i(\d+)>$/.exec(word)?.[1] ?? NaN)];
    const casts = words[position + 1] === "to" && words[position + 2] === "cast";
    let found = casts ? undefined : link ? { actions: index.linked(link), length: 1 } : index.at(words, position);
    if (!found && words[position - 2] === "to" && words[position - 1] === "cast") {
      const length = [...words.slice(position), ","].findIndex((later) => /^(?:or|and|on|[,(].*)$/.test(later));
      found = { actions: [], length: Math.max(1, length) };
      lacksSpell = true;
    }
    symbols.push(
      found?.actions ? `#${named.push(found.actions) - 1}` : NUMBER_WORDS.includes(word) ? `${countOf(word)}` : word,
    );
    position += (found?.length ?? 1) - 1;
  }
  const body = REWRITES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), symbols.join(" "));
  return { lead: opening[1] ?? "", body: body.replace(/ +/g, " ").trim(), named, lacksSpell };
}
