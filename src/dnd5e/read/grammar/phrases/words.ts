/** Numbers, dice, the game's terms, names, and words that are passed over. */
import { parseFormula } from "../../../../engine/dice/formula.js";
import { ABILITIES, CONDITIONS, type Formula } from "../../../../engine/model/vocabulary.js";
import { DAMAGE_TYPES } from "../../items/rolls.js";
import { CHORE_STOPS, FIGHT_WORDS, RULE_WORDS, SCENE_STOPS } from "../lexicon.js";
import {
  FLAVOUR_COST,
  type Match,
  type Names,
  NO_WORD,
  type Phrase,
  phrase,
  saying,
  type Scan,
  scanner,
  table,
  wordSet,
} from "../phrase.js";
import { type Sentence, stemsOf } from "../tokens.js";

const MAX_NUMBER = 9999;
const MAX_NAME_WORDS = 6;
const MAX_THING_WORDS = 4;

export const CREATURE_TYPES =
  "aberration beast celestial construct dragon elemental fey fiend giant humanoid monstrosity ooze plant undead".split(
    " ",
  );
const SUBTYPES = "elf dwarf gnome halfling human goblinoid orc demon devil shapechanger dragonborn kobold".split(" ");
const JOINTS = wordSet("and or but then");
const CLAUSE_OPENERS = wordSet("be become have it its the can must take gain suffer start");
const NO_THING = wordSet(
  `${[...JOINTS].join(" ")} the a its it be have that to in on at by with from for as take make use`,
);

const itself = <Word extends string>(words: readonly Word[]): Record<string, Word> =>
  Object.fromEntries(words.map((word) => [word, word]));
const isNumber = (word: string): boolean => /^\d/.test(word);

function valid(formula: Formula | undefined): Formula | undefined {
  try {
    return formula && parseFormula(formula) && formula;
  } catch {
    return undefined;
  }
}

function single<Value>(valueOf: (token: Sentence[number]) => Value | undefined): Scan<Value> {
  return (tokens, at) => {
    const value = tokens[at] && valueOf(tokens[at]);
    return value === undefined ? [] : [{ end: at + 1, value }];
  };
}

/** Each run of words that fit. The creature's own name always does. */
function run(fits: (word: string) => boolean, most = Infinity): Scan<true> {
  return (tokens, at, { self }) => {
    const found: Match<true>[] = [];
    for (let end = at; end < at + most; end++) {
      const word = tokens[end]?.word;
      if (!word || !(fits(word) || (most === Infinity && self.has(word)))) break;
      found.push({ end: end + 1, value: true, cost: (end + 1 - at) * FLAVOUR_COST });
    }
    return found;
  };
}

const flavour = run(
  (word) =>
    !RULE_WORDS.has(word) && !/^(?:dropp|los|reduc|halv|kill)ing/.test(word) && (!isNumber(word) || word === "1"),
);
/** "Dropping" and "moving" say as much as "drop" and "move". */
export function isScenic(word: string): boolean {
  const bare = word.replace(/ing$/, "");
  return !isNumber(word) && ![word, bare, `${bare}e`, bare.slice(0, -1)].some((each) => SCENE_STOPS.has(each));
}

/** The runs that end before the next clause begins. */
function inClause(scan: Scan<true>): Scan<true> {
  return (tokens, at, names) => {
    const next = tokens.findIndex(
      ({ word, pause }, index) =>
        index > at && CLAUSE_OPENERS.has(word) && (pause ?? JOINTS.has(tokens[index - 1]?.word ?? "")),
    );
    return scan(tokens, at, names).filter(({ end }) => next < 0 || end <= next);
  };
}

/** A rule that takes no word. It holds wherever it has a cost. */
function position(
  rule: "first" | "later" | "more" | "inside" | "unbroken" | "last" | "pause" | "counted",
  costAt: (at: number, tokens: Sentence) => number | false,
): Phrase {
  const scan: Scan<true> = (tokens, at) => {
    const cost = costAt(at, tokens);
    return cost === false ? [] : [{ end: at, value: true, cost }];
  };
  return scanner(rule, scan, [NO_WORD]);
}

function selfIn(tokens: Sentence, at: number, { self }: Names): Match<true>[] {
  const article = tokens[at]?.word;
  const from = article === "the" || article === "this" || article === "a" ? at + 1 : at;
  const found: Match<true>[] = [];
  for (let end = from; end < from + MAX_NAME_WORDS; end++) {
    const word = tokens[end]?.word ?? "";
    if (self.has(word) && (from > at || !isNumber(word)))
      found.push({ end: end + 1, value: true, cost: from === at || (article === "a" && at > 0) ? 2 : 0 });
    else if (
      (end === from && !(from > at && ["a", "the"].includes(word))) ||
      !["of", "the", "'s", "in", "a", "and"].includes(word)
    )
      break;
  }
  return found;
}

/** A whole name is better than a part of one. */
function itemsIn(tokens: Sentence, at: number, { items }: Names): Match<readonly string[]>[] {
  const link = tokens[at]?.link;
  const called = (words: readonly (string | undefined)[]): Match<readonly string[]>[] => {
    const found = items.flatMap(({ id, spellings }) =>
      spellings.flatMap((stems, rank) =>
        stems.every((stem, offset) => stem === words[offset])
          ? { id, length: stems.length, cost: Math.min(rank, 2) }
          : [],
      ),
    );
    return found.map(({ length, cost }) => ({
      end: at + (link ? 1 : length),
      cost: link ? cost - length : cost,
      value: found.filter((other) => other.length === length && other.cost === cost).map(({ id }) => id),
    }));
  };
  if (!link) return called(tokens.slice(at, at + MAX_NAME_WORDS).map(({ word }) => word));
  const linked = [link.activityId, link.target.split(".").at(-1)]
    .map((id) => items.filter(({ aliases }) => id && aliases.includes(id)))
    .find((found) => found.length > 0);
  if (linked) return [{ end: at + 1, value: linked.map(({ id }) => id) }];
  return [...called(stemsOf(link.target)), ...called(stemsOf(link.label))];
}

export const WORDS: readonly Phrase[] = [
  scanner(
    "number",
    single(({ word }) => (isNumber(word) && Number(word) <= MAX_NUMBER ? Number(word) : undefined)),
  ),
  phrase("signed", "+ <number>", (value) => value),
  phrase("signed", "- <number>", (value) => -value),
  phrase("feet", "<number> feet", (feet) => feet),
  scanner(
    "amount",
    single(({ formula }) => valid(formula)),
  ),
  phrase("amount", "<number>", String),

  ...table("damageType", itself(DAMAGE_TYPES)),
  phrase("damageTypes", "<damageType> [and/or] <damageTypes>", (type, others) => [type, ...others]),
  phrase("damageTypes", "<damageType>", (type) => [type]),
  scanner("damage", (tokens, at) => {
    const value = tokens[at]?.damage;
    return value ? [{ end: at + (tokens[at + 1]?.word === "damage" ? 2 : 1), value }] : [];
  }),
  phrase("damage", "<amount> [points of] [<damageType>] damage", (formula, type = "") => ({
    parts: [{ formula, type }],
  })),
  phrase("damages", "<amount> <damageType> plus/and <damages>", (formula, type, more) => ({
    parts: [{ formula, type }, ...more.parts],
  })),
  // Of a choice of types, the first is taken, as dnd5e does.
  phrase(
    "damage",
    "<amount> <damageType> [damage] [@damageTypes] or @damageTypes [@my choice] damage",
    (formula, type) => ({
      parts: [{ formula, type }],
    }),
  ),
  phrase("damages", "<damage> [(plus | and) <damages>]", (first, more) =>
    more ? { parts: [...first.parts, ...more.parts], shown: first.shown ?? more.shown } : first,
  ),

  ...table("ability", itself(ABILITIES)),
  phrase("abilities", "<ability> [(and/or |) <abilities>]", (first, more = []) => [first, ...more]),
  ...table("condition", itself(CONDITIONS.slice(0, CONDITIONS.indexOf("surprised") + 1))),
  ...table("condition", { "knocked prone": "prone", "knocked unconscious": "unconscious", blind: "blinded" }),
  phrase("conditions", "<condition> [(and |) <conditions>]", (first, more = []) => [first, ...more]),
  ...table("size", { tiny: "tiny", small: "sm", medium: "med", large: "lg", huge: "huge", gargantuan: "grg" }),
  ...table("creatureType", itself([...CREATURE_TYPES, ...SUBTYPES])),
  phrase("creatureTypes", "[a] <creatureType> [(and/or |) <creatureTypes>]", (first, more = []) => [first, ...more]),

  scanner("self", selfIn),
  ...saying("me", true, "@self | it/itself/its"),
  ...saying("my", true, "@self 's | its"),
  scanner("item", itemsIn),
  phrase("items", "[its/the] <item> [(attack |) (or |) <items>]", (first, more = []) => [...first, ...more]),

  scanner("flavour", flavour),
  scanner("scene", inClause(run(isScenic))),
  scanner("clause", inClause(run(() => true))),
  scanner(
    "chore",
    run((word) => !CHORE_STOPS.has(word) && !isNumber(word)),
  ),
  scanner("colour", (tokens, at, names) =>
    flavour(tokens, at, names).filter(
      ({ end }) => !tokens[end] || tokens[end].pause || JOINTS.has(tokens[end].word) || tokens[end].word === "when",
    ),
  ),
  scanner(
    "lore",
    run((word) => !FIGHT_WORDS.has(word)),
  ),
  scanner(
    "thing",
    run((word) => !RULE_WORDS.has(word) && !NO_THING.has(word) && !isNumber(word), MAX_THING_WORDS),
  ),
  scanner("rest", ({ length }, at) => [{ end: length, value: true, cost: (length - at) * FLAVOUR_COST }]),
  position("first", (at) => at === 0 && 0),
  position("later", (at) => at > 0 && 0),
  position("more", (at, { length }) => at < length && 0),
  position("last", (at, { length }) => at === length && 0),
  position("pause", (at, tokens) => !!tokens[at]?.pause && 0),
  position("unbroken", (at, tokens) => (tokens[at]?.pause ? 3 : 0)),
  position("inside", () => 2),
  position("counted", () => 0.1),
];
