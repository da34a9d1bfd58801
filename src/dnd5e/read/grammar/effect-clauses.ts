/** Clauses that say what happens to a target, and for how long. */
import { ROUNDS_PER_MINUTE } from "../catalogue/traits/building.js";
import type { AbilityScore, Condition } from "../../../engine/model/vocabulary.js";
import { DAMAGE_TYPES } from "../items/rolls.js";
import { TOUCH_FEET } from "../items/targeting.js";
import { beginOutcome, clause, type Clause, type ParsedOutcome, say, type Sentence } from "./parsed-ability.js";
import { ACTOR, CONDITION, CONDITION_LIST, conditionsIn, COUNT, countOf, DAMAGE } from "./words.js";
import { Grant, If, Then, Until } from "../../../engine/model/build.js";
import type { Feature } from "../../../engine/model/features.js";
import { ofKind } from "../../../engine/model/parts.js";
import type { RollModifier } from "../../../engine/rules/mechanics/modifiers/roll.js";

/** The 2024 glossary's Burning hazard. An action spent on putting it out always works. */
const BURNING = { parts: [{ formula: "1d4", type: "fire" }] };
const CERTAIN_ESCAPE = 0;
const TYPE = `(${DAMAGE_TYPES.join("|")})`;

function effect(
  source: string,
  apply: (outcome: ParsedOutcome, groups: readonly string[], sentence: Sentence) => unknown,
): Clause {
  return clause(source, (sentence, groups) => apply(sentence.parsed.current, groups, sentence));
}

const grants = (source: string, feature: Feature): Clause =>
  effect(source, ({ modifiers }) => modifiers.push(Grant.feature(feature)));
const modifies = (source: string, ...added: Omit<RollModifier, "kind">[]): Clause =>
  effect(source, ({ modifiers }) => modifiers.push(...added.map(Grant.roll)));
const escapes = ({ ends }: ParsedOutcome, [dc]: readonly string[]): void =>
  say(ends, [Until.escape(dc ? Number(dc) : undefined)]);

/** "While poisoned" continues an effect only if that effect was understood. */
function continues({ parsed, text }: Sentence, [first = "", second = ""]: readonly string[]): boolean {
  const stem = (first || second).slice(0, "poison".length);
  if (stem === "curse" || stem === "cursed" || stem === "wounde") return parsed.unread.length === 0;
  return (
    [parsed.current, ...parsed.outcomes]
      .flatMap(({ conditions }) => conditions)
      .some((condition) => condition.startsWith(stem)) || new RegExp(`(?:is|the) ${stem}\\w*d\\b`).test(text)
  );
}

const HOLDS: readonly Clause[] = [
  clause(String.raw`and has advantage on attack rolls to do so`, ({ parsed }) => (parsed.advantage = [If.grappled()])),
  clause(String.raw`and can't be targeted by ${ACTOR}'s (\w+)`, ({ parsed }, [name]) => (parsed.sparedBy = name)),
  grants(
    String.raw`^when ${ACTOR} moves, the (?:grappled|engulfed) target moves with it(?:, costing it no extra movement)?`,
    "dragged",
  ),
  effect(String.raw`is pulled into ${ACTOR}'s space`, ({ others }) => say(others, [Then.push(-TOUCH_FEET)])),
  clause(
    String.raw`^${ACTOR} can have only one creature (?:grappled|engulfed)(?: by this action)? at a time`,
    ({ parsed }) => say(parsed.target, [If.holdsFewer(1)]),
  ),
  clause(
    String.raw`^${ACTOR} can grapple one large creature or up to (${COUNT}) medium or smaller creatures.*`,
    ({ parsed }, [count = ""]) => say(parsed.current.when, [If.holdsFewer(countOf(count))]),
  ),
  clause(String.raw`${ACTOR} can automatically hit the target with its \w+`, ({ parsed }) => (parsed.squeezes = true)),
  clause(String.raw`${ACTOR} can't use the same \w+ on another target`),
  clause(
    String.raw`${ACTOR} can(?:'t (?:(?:\w+ )?\w+ (?:another|a different) target|use its \w+(?: \w+)? on another target|make \w+(?: \w+)? attacks against other targets)| \w+ only the grappled creature)`,
    ({ parsed }) => say(parsed.target, [If.holdsFewer(1)]),
    (sentence) => continues(sentence, ["grappled"]),
  ),
  clause(
    String.raw`from one of (${COUNT}) \w+|^${ACTOR} has (${COUNT}) \w+(?: \w+)?, each of which can grapple (?:only )?one (?:target|creature)(?: at a time)?|${ACTOR} doesn't have (${COUNT}) other creatures grappled|^${ACTOR} can (?:only )?grapple (?:only |up to )?(${COUNT}) (?:creature|target)s? at (?:a|one) time`,
    ({ parsed }, groups) => say(parsed.current.when, [If.holdsFewer(countOf(groups.join("")))]),
  ),
  effect(
    String.raw`from (?:both|all)\b[\w' ]*|(?:if|and) ${ACTOR} (?:isn't already \w+ing a creature|doesn't have another creature grappled)`,
    ({ when }) => say(when, [If.holdsFewer(1)]),
  ),
  effect(String.raw`\(?escaped? (?:dc (\d+)|check)\)*`, escapes),
  effect(
    String.raw`^an? \w+ (?:target|creature) can try to escape by taking an action to make an? (?:dc (\d+) str )?(?:check ?)+$`,
    escapes,
  ),
  clause(
    String.raw`^on a success(?:ful check)?, the \w+ escapes and enters .*`,
    undefined,
    ({ parsed }) => ofKind(parsed.current.ends, "escape") !== undefined,
  ),
  effect(
    String.raw`^as an action, the restrained \w+ can make an? (?:dc (\d+) str )?(?:check ?)+, \w+ (?:from )?the webbing on a success|until the (?:web|rope) is destroyed.*`,
    escapes,
  ),
];

const ENDINGS: readonly Clause[] = [
  clause(
    String.raw`\b(?:while (${CONDITION}|wounded|cursed)(?: in this way)?|until (?:this|the) (grapple|poison|curse) ends)`,
    undefined,
    continues,
  ),
  effect(
    String.raw`(?:(?:can |must )?repeats? the save (?:at the end of|on) each of its turns|^at the end of each of its turns, the target repeats the save)(?:, ending the [\w ]+? (?:on (?:a )?success|with a successful save))?`,
    (outcome) => (outcome.repeats = true),
  ),
  effect(
    String.raw`repeats? the save at the end of its next turn(?: if it is still \w+)?(?:, ending the [\w ]+? on a success)?|,(?: at which point| when) it repeats the save`,
    ({ ends }) => say(ends, [Until.turn("bearer", "end")]),
  ),
  effect(
    String.raw`(?:until|before) the (start|end) of (its|the target's|the creature's|${ACTOR}(?:'s'?)?) (?:next )?turn`,
    ({ ends }, [edge, whose = ""]) => {
      const of = /^(?:its|the target's|the creature's)$/.test(whose) ? "bearer" : "source";
      say(ends, [Until.turn(of, edge === "start" ? "start" : "end")]);
    },
  ),
  effect(String.raw`\bfor (?:1|one) minute|^after 1 minute, it succeeds automatically`, ({ ends }, _, { text }) => {
    if (!ofKind(ends, "turn") || text.includes(" or more")) say(ends, [Until.turn("bearer", "end", ROUNDS_PER_MINUTE)]);
  }),
  effect(
    String.raw`(?:^this effect ends for [\w ]+? if|,? (?:or )?until) (?:it|the \w+) takes damage(?:,? or (?:until )?[\w ]+ (?:uses|takes) an action to [\w ]+)?|^the target wakes up if it takes damage.*|, which ends early if the target takes (?:any )?damage.*`,
    ({ ends }) => say(ends, [Until.after("damaged")]),
  ),
  clause(
    String.raw`\bfor \d+ (?:\(\w+\) )?(?:minutes|hours?|days?)|,?(?: or)? until (?:freed by|magic such as|the disease is cured|${ACTOR} dies(?! [^o]))(?!.*\b(?:damage|harm\w*|save)\b).*`,
  ),
];

const HINDRANCES: readonly Clause[] = [
  grants(String.raw`has disadvantage on saves to maintain concentration`, "distracted"),
  effect(String.raw`subtracts (?:\d+ )?\(?(\d+d\d+)\)? from its damage rolls`, ({ modifiers }, [formula = ""]) =>
    say(modifiers, [{ kind: "damagePenalty", formula }]),
  ),
  modifies(
    String.raw`with disadvantage if ${ACTOR} is within line of sight(?:, ending the effect on itself on a success)?`,
    { on: "save", mode: "disadvantage", if: [If.saveAgainst("frightened"), If.is("isSource"), If.sees()] },
  ),
  effect(String.raw`is transported to a harmless demiplane|, at which point it reappears.*`, ({ conditions }) => {
    if (!conditions.includes("coverTotal")) conditions.push("coverTotal");
  }),
  effect(String.raw`has disadvantage on the next attack roll it makes`, (outcome) => {
    outcome.modifiers.push(Grant.roll({ on: "attack", mode: "disadvantage" }));
    say(outcome.ends, [Until.after("attacks")]);
  }),
  effect(String.raw`the next attack roll made against the target ([^.]*?)has advantage`, (outcome) => {
    outcome.modifiers.push(Grant.roll({ on: "attacked", mode: "advantage" }));
    say(outcome.ends, [Until.after("attacked")]);
  }),
  modifies(
    String.raw`ha(?:s|ve) disadvantage on strength-based (?:d20 tests|attack rolls, strength checks, and strength saves)`,
    { on: "attack", mode: "disadvantage", if: [If.attack("weapon"), If.attack("melee")] },
    { on: "save", mode: "disadvantage", if: [If.saveOf("str")] },
  ),
  modifies(String.raw`has disadvantage on (?:ability checks and )?attack rolls(?! against)(?: and ability checks)?`, {
    on: "attack",
    mode: "disadvantage",
  }),
  effect(
    String.raw`has disadvantage on (?:\w+ checks and )?(str|dex|con|int|wis|cha)\w+ saves(?: and all ability checks)?`,
    ({ modifiers }, [ability]) =>
      modifiers.push(Grant.roll({ on: "save", mode: "disadvantage", if: [If.saveOf(ability as AbilityScore)] })),
  ),
  effect(
    String.raw`rolls (\d+d\d+) whenever it makes an ability check or attack roll and subtracts the number rolled from the d20 test`,
    ({ modifiers }, [dice]) => modifiers.push(Grant.roll({ on: "attack", bonus: `-${dice}` })),
  ),
  effect(String.raw`takes a -(\d+) penalty to ac\b`, ({ modifiers }, [amount]) =>
    say(modifiers, [Grant.ac(-Number(amount))]),
  ),
  effect(String.raw`speed is halved`, ({ modifiers }) => say(modifiers, [Grant.speed({ factor: 0.5 })])),
  effect(String.raw`speed (?:is|reduced to|is reduced to) 0\b`, ({ modifiers }) =>
    say(modifiers, [Grant.speed({ factor: 0 })]),
  ),
  effect(String.raw`speed (?:decreases|is reduced) by (\d+) feet`, ({ modifiers }, [feet]) =>
    say(modifiers, [Grant.speed({ feet: -Number(feet) })]),
  ),
  grants(String.raw`can't (?:take|use) reactions?`, "no-reactions"),
  grants(String.raw`can't regain hp(?! (?:unless|except))`, "no-healing"),
  grants(String.raw`can't cast spells with a verbal component`, "no-verbal-spells"),
  grants(
    String.raw`can (?:take|use) either an action or a bonus action on its turn, (?:but )?not both|can't make more than one attack on its turn`,
    "slowed",
  ),
];

const AILMENTS: Readonly<Record<string, Condition>> = {
  poison: "poisoned",
  blindness: "blinded",
  deafness: "deafened",
};

const HARMS: readonly Clause[] = [
  clause(
    String.raw`\bregains? (?:\d+ )?\(?(?:healing|\d+d\d+(?: ?\+ ?\d+)?|<d\d+>)\)?(?: hp)?`,
    undefined,
    ({ attack, parsed }) => !attack && !parsed.save,
  ),
  effect(String.raw`\bis freed from any ([\w, ]+)`, ({ others }, [list = ""]) => {
    say(others, [Then.cure(...list.split(/\W+/).flatMap((word) => AILMENTS[word] ?? []))]);
  }),
  effect(
    String.raw`^until \w+(?: \w+)? takes an action to douse the fire|^(?:any creature can take|the wound closes .* takes) an action to stanch the wound(?:.* dc (\d+).*|.*)`,
    ({ ends }, [dc], { text }) =>
      say(ends, [Until.escape(dc ? Number(dc) : text.includes("douse") ? CERTAIN_ESCAPE : undefined)]),
  ),
  effect(String.raw`starts burning`, (outcome) => {
    outcome.periodic = BURNING;
    say(outcome.ends, [Until.escape(CERTAIN_ESCAPE)]);
  }),
  effect(
    String.raw`(?:takes?|loses?) ${DAMAGE}(?: hp)? at the (?:start|end) of each of (?:its|${ACTOR}'s) turns|(?:^instead, )?at the start of each of ${ACTOR}'s turns, (?:the target|each target grappled by it) (?:takes|loses) ${DAMAGE}(?: hp)?`,
    (outcome, groups, { damages }) => (outcome.periodic = damages[Number(groups.join(""))]),
  ),
  effect(
    String.raw`hp maximum (?:is reduced|reduced|decreases) by an amount equal to the (?:${TYPE} )?damage taken(, and ${ACTOR} regains hp equal to that amount)?`,
    ({ others }, [type, leeches]) => {
      if (leeches) say(others, [{ kind: "leech", type: type || "ALL" }]);
      say(others, [{ kind: "drain", type: type || "ALL" }]);
    },
  ),
  effect(String.raw`${ACTOR} regains hp equal to the damage (?:dealt|the \w+ takes)`, ({ others }) =>
    say(others, [{ kind: "leech", type: "ALL" }]),
  ),
  effect(String.raw`drops? to 0 hp$`, ({ others }) => say(others, [{ kind: "drop" }])),
  effect(String.raw`(?:\bor die|\bit dies)$|^ ?the target dies(?=, and|$)`, ({ others }) =>
    say(others, [{ kind: "kill" }]),
  ),
  effect(String.raw`succeed on a strength contest against the \w+`, (outcome) => (outcome.contest = true)),
  effect(
    String.raw`\b(push|pull|move(?=s the target))(?:ed|es|s)\b[\w ]{0,30}? (\d+) feet(?: straight)?(?: (?:away from|towards?) (?:itself|it\b|the [\w-]+))?`,
    ({ others }, [verb, feet]) => say(others, [Then.push(Number(feet) * (verb === "push" ? 1 : -1))]),
  ),
  clause(String.raw`\bextra ${DAMAGE}|${DAMAGE}`, (sentence, [extra, plain]) => {
    const { parsed, damages, attack } = sentence;
    const damage = damages[Number(extra || plain)];
    if (attack && !extra && !parsed.base && parsed.outcomes.length === 1) parsed.base = damage;
    else if (attack && !extra && !parsed.current.saved && damage?.shown) return;
    else if (!parsed.current.damage) parsed.current.damage = damage;
    else {
      beginOutcome(parsed, parsed.current.saved, parsed.current.when);
      parsed.current.damage = damage;
    }
  }),
  effect(
    String.raw`(?<!can't |isn't |not |no longer )\b(?:be|is|becomes?|has the|have the|falls?|and|knocked) (?:(?:also|magically|instantly|knocked) )?(${CONDITION_LIST})(?: conditions?)?(?! creature| target)`,
    ({ conditions }, [list = ""]) =>
      conditions.push(...conditionsIn(list).filter((found) => !conditions.includes(found))),
  ),
];

export const EFFECT_CLAUSES: readonly Clause[] = [...HOLDS, ...ENDINGS, ...HINDRANCES, ...HARMS];
