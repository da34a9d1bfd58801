/** Calling other creatures into the fight: which, when and where they come, and how long they stay. */
import { If, Until } from "../../../../engine/model/build.js";
import type { Formula } from "../../../../engine/model/vocabulary.js";
import type { Ending } from "../../../../engine/rules/mechanics/ending.js";
import type { Summoning } from "../../../../engine/rules/mechanics/outcomes/summon.js";
import { ROUNDS_PER_MINUTE, variantOf } from "../../catalogue/traits/building.js";
import { endingAfter } from "../../items/linked-effects.js";
import { summoningsOf } from "../../items/summons.js";
import { isSameCreature } from "../../summonable.js";
import { textOf } from "../enrichers.js";
import { RULE_WORDS } from "../lexicon.js";
import type { Step } from "../parsed-ability.js";
import { type Match, type Phrase, phrase, saying, scanner, table, wordSet } from "../phrase.js";
import { all, by, does, NOTHING, sets } from "../steps.js";
import type { Span } from "../tokens.js";
import { CREATURE_TYPES } from "./words.js";

/** Feet from the summoner at which creatures arrive, if the text does not say. */
const NEARBY = 15;
const MAX_NAME_WORDS = 4;
const NO_NAME = wordSet("a the its it and or that to in at with from as use challenge cr provided");
/** These name no stat block. */
const ONLY_A_KIND = wordSet([...CREATURE_TYPES, "devil demon spirit"].join(" "));

interface Called {
  readonly count: Formula;
  readonly name: Span;
}

function calls(choices: readonly Called[]): Step {
  return by("self", (draft) => {
    const { ability, item, context } = draft;
    if (ability.summonings || draft.kind === "attack" || choices.length === 0) return false;
    const { shown } = textOf(item, context.actor.live);
    const stored = item.activities.flatMap((activity) => summoningsOf(item, activity, []));
    let group = "";
    const summonings = (ability.summonings = choices.map(({ count, name }, index): Summoning => {
      const words = shown.slice(name.start, name.end).toLowerCase();
      // The second name in "swarms of bats or rats" is a swarm too.
      const isShort = index > 0 && count === choices[index - 1]?.count && !words.includes(" ");
      const creature = isShort ? group + words : words;
      group = /^\S+ of /.exec(creature)?.[0] ?? "";
      const own = choices.length === 1 ? stored[0] : stored.find((each) => isSameCreature(each.creature, creature));
      return { kind: "summon", count, within: NEARBY, ends: [], ...own, creature };
    }));
    ability.adjustments.push((action) =>
      summonings.map((summoning, index) => ({
        ...(index === 0 ? action : variantOf(action, `summon${index}`)),
        impacts: action.impacts.map((impact) => ({
          ...impact,
          outcomes: impact.outcomes.map((outcome) => (outcome.kind === "summon" ? summoning : outcome)),
        })),
      })),
    );
    return does(...summonings.slice(0, 1))(draft);
  });
}

function each(change: (summoning: Summoning) => Partial<Summoning>): Step {
  return ({ ability: { summonings } }) =>
    summonings?.map((summoning) => Object.assign(summoning, change(summoning))) ?? false;
}

const ofTheCalled = each(() => ({}));
const leaveAt = (...endings: Ending[]): Step => each(({ ends }) => ({ ends: [...ends, ...endings] }));

declare module "../meanings.js" {
  interface Meanings {
    creatureName: Span;
    /** The creatures to choose from. One that is given only by its type and challenge rating is not offered. */
    called: readonly Called[];
    calledChoices: readonly Called[];
    theCalled: true;
    /** What is said of the summoned. */
    service: Step;
    services: Step;
    departure: Step;
    departures: Step;
  }
}

const CHOICES: readonly Phrase[] = [
  scanner("creatureName", (tokens, at) => {
    const found: Match<Span>[] = [];
    for (const [index, { word, end, pause }] of tokens.slice(at, at + MAX_NAME_WORDS).entries()) {
      if (NO_NAME.has(word) || RULE_WORDS.has(word) || !/^\p{L}/u.test(word) || (pause && index > 0)) break;
      const isName = word !== "of" && (index > 0 || !ONLY_A_KIND.has(word));
      if (isName) found.push({ end: at + index + 1, value: { start: tokens[at]?.start ?? 0, end } });
    }
    return found;
  }),
  phrase("called", "[up to] <amount> <creatureName> [or <creatureName>]", (count, name, other) =>
    [name, ...(other ? [other] : [])].map((each) => ({ count, name: each })),
  ),
  phrase("calledChoices", "<called> [(@my choice |) (or |) (it calls |) <calledChoices>]", (first, more = []) => [
    ...first,
    ...more,
  ]),
  phrase("predicate", "[can] calls/summons/conjures <calledChoices> [@my choice]", calls),
  // The map does not say where the sky is, so that choice is not offered.
  ...saying("statement", ofTheCalled, "while outdoors @me can call @calledChoices instead"),
  phrase("proviso", "provided [that] the sun isn't up", () => () => [If.not(If.is("sunlight"))]),
];

const SERVICE: readonly Phrase[] = [
  ...saying("theCalled", true, "it | the/this/each [called] (creature | @thing)"),
  phrase("statement", "@theCalled <services>", (step) => step),
  phrase("services", "<service> [(and |) <services>]", all),
  phrase("service", "arrive in <amount> rounds", (delay) => each(() => ({ delay }))),
  phrase("service", "appear [in (a |) unoccupied spaces] within <feet> of @me [that @me can see]", (within) =>
    each(() => ({ within })),
  ),
  ...saying("service", ofTheCalled, "acting as ally of @me", "obeying/follows @my [spoken/telepathic] commands"),
  phrase("service", "remains <departures>", (step) => step),
  phrase("departures", "<departure> [(or |) <departures>]", all),
  phrase("departure", "for <number> minutes", (count) => leaveAt(...endingAfter(count * ROUNDS_PER_MINUTE))),
  ...table("departure", {
    "for @number hours": ofTheCalled,
    "until/when @self dies": leaveAt({
      kind: "sourceFalls",
    }),
    "[until] @me dismisses it [as a (bonus |) action]": ofTheCalled,
    "until @my concentration ends [as if concentrating on a spell]": all(
      leaveAt(Until.concentration()),
      sets({ concentration: true }),
    ),
  }),
];

export const SUMMONING: readonly Phrase[] = [
  ...CHOICES,
  ...SERVICE,
  // dnd5e puts the summoner's numbers into the data of what it summons.
  ...saying("tail", NOTHING, "bonus equals your spell attack modifier"),
  phrase(
    "damage",
    "<damageType> damage equal to <amount> [+/plus your spellcasting ability modifier]",
    (type, formula) => ({ parts: [{ formula, type }], shown: true }),
  ),
];
