/** Charms and fears that decide what a creature does, and what ends them. */
import { Grant, If, Until } from "../../../../engine/model/build.js";
import { confusion, Must, type Whim, whims } from "../../../../engine/model/compulsions.js";
import { ofKind } from "../../../../engine/model/parts.js";
import type { Ending } from "../../../../engine/rules/mechanics/ending.js";
import type { Modifier } from "../../../../engine/rules/mechanics/modifier.js";
import type { Requirement } from "../../../../engine/rules/mechanics/requirement.js";
import { atMost, bearsMeanwhile, effectAtHand, hasEffect, idFor, onEffect, saveAgain } from "../effect-steps.js";
import type { Draft, Lasting, Step } from "../parsed-ability.js";
import { phrase, type Phrase, saying, scanner, table } from "../phrase.js";
import { about, all, by, continuing, does, endsWith, grants, say, sets } from "../steps.js";
import { aimsAt } from "./creatures.js";

type Harm = Extract<Ending, { kind: "saveOnDamage" }>["from"] | "anyone";

declare module "../meanings.js" {
  interface Meanings {
    /** Whose damage lets a creature save again. */
    hurt: NonNullable<Harm>;
    bearer: true;
    route: true;
    /** In which turns a creature is compelled. */
    turns: "each" | "next";
    dashing: true;
    song: true;
    confusionSpell: true;
    totals: readonly [from: number, to: number];
    whim: Modifier;
  }
}

declare module "../parsed-ability.js" {
  interface ParsedAbility {
    /** The table of what a creature does in its turn, while its rows are being read. */
    whims?: {
      readonly formula: string;
      readonly rows: Whim[];
      readonly outcome: ParsedOutcome;
      totals?: readonly [number, number];
    };
  }
}

const isCharm = ({ conditions }: Lasting): boolean => conditions.includes("charmed");
const isCharmed = hasEffect(isCharm);
const adds = (...modifiers: Modifier[]): Step =>
  by(
    "target",
    onEffect((effect) => effect.modifiers.push(...modifiers)),
  );
const nameOf = ({ item }: Draft): { id: string; name: string } => ({ id: item.identifier, name: item.name });
const SOURCE_STOPS: Ending = { kind: "sourceFalls", incapacitated: true };

/** It does nothing else only if the text takes its action, and it lasts no longer than the turns that are named. */
function compels(modifier: Modifier, takesAction: boolean, turns: "each" | "next" = "each"): Step {
  return by("target", (draft) => {
    const effect = effectAtHand(draft);
    const turn = ofKind(effect?.ends, "turn");
    if (!takesAction && !effect?.conditions.includes("incapacitated")) return false;
    if (turns === "each" || turn?.count === 1) return effect ? adds(modifier)(draft) : grants(modifier)(draft);
    return !effect && all(grants(modifier), endsWith(Until.turn("bearer", "end")))(draft);
  });
}

function savesWhenHurt(from: NonNullable<Harm>): Step {
  return onEffect((effect, draft) => {
    const save = saveAgain(draft);
    draft.subject = "target";
    return save ? say(effect.ends, [{ kind: "saveOnDamage", save, ...(from !== "anyone" && { from }) }]) : false;
  });
}

const keepsUp = onEffect((effect, draft) => {
  const id = idFor(effect, draft);
  if (id === undefined) return false;
  const ends: Ending[] = [{ kind: "unless", holds: [If.not(If.marksFewer(id, 1))] }];
  return bearsMeanwhile(effect, { id: `${id}-kept-up`, modifiers: [Grant.feature("no-bonus-actions")], ends })(draft);
});

/** An attack that needs a willing or a helpless target can be made on whomever this has charmed. */
function invites(items: readonly string[]): Step {
  return onEffect((effect, { item, extras }) => {
    const charmed = If.marked(effect.id ?? [item.identifier, ...effect.conditions].join("-"));
    const widened = (each: Requirement): Requirement =>
      !each.not && ["has", "grappled", "any"].includes(each.kind) ? If.any([each], [charmed]) : each;
    return extras.push({
      amend: (action) =>
        action.requires?.target && items.includes(action.source?.itemId ?? "")
          ? { ...action, requires: { ...action.requires, target: action.requires.target.map(widened) } }
          : action,
    });
  }, isCharm);
}

const CHARMS: readonly Phrase[] = [
  ...saying("bearer", true, "it | @other | a @noun"),
  phrase("lead", "while [@bearer be] <condition> by @me", (condition) =>
    all(
      continuing(({ conditions }) => conditions.includes(condition)),
      about("target"),
    ),
  ),
  ...saying(
    "predicate",
    adds(Must.obey()),
    "be under @my control",
    "[must] obeys [all] [of] @my [@thing] [or/and @thing] commands/orders",
  ),
  phrase("predicate", "[acts as a ally to/of @me and] be under @my control while within <feet> of @me", (within) =>
    adds({ kind: "controlled", within }),
  ),
  ...saying(
    "predicate",
    isCharmed,
    "regards @me as a [@thing] friend [to be @flavour]",
    "takes @my requests @lore",
    "ignores the (@item | @thing) of other (@self | @thing)",
    "doesn't avoid opportunity attacks",
  ),
  ...saying("lead", isCharmed, "although @bearer isn't under @my control"),
  phrase("predicate", "be a willing target for/of @my <items> [attack]", invites),
  ...saying("statement", hasEffect(), "@self and @other can communicate @purpose"),
  phrase(
    "predicate",
    "can [only] have [only | up to | no more than] <number> @noun [and (up to |) @number @noun] charmed at a/1 time",
    (count) => atMost(count, isCharm),
  ),
  ...saying("statement", isCharmed, "if @me charms another @chore ends"),
];

const RELEASES: readonly Phrase[] = [
  ...saying("song", true, "the/this/its song/dance/revel/display"),
  ...table("expiry", {
    "@self (dies | be destroyed/killed)": endsWith({ kind: "sourceFalls" }),
    "@self be/become incapacitated": endsWith(SOURCE_STOPS),
    "@song ends": (draft) => endsWith(draft.ability.concentration ? Until.concentration() : SOURCE_STOPS)(draft),
    // Nobody leaves the plane in a fight, and no plan lets a victim go.
    "[@me] be on a different plane [of existence] [from/than (@other | @me)]": hasEffect(),
    "[@me] (ends (it | the effect) as a bonus action | takes/uses a bonus action to end (it | the effect))":
      hasEffect(),
  }),
  phrase("statement", "@first otherwise @theEffect lasts [for] <duration>", (step) => step),
  ...saying("expiry", hasEffect(), "@other be freed by @remedy"),
  ...saying("theEffect", true, "@song | the/this petrification/possession"),
  phrase("tail", "that lasts until @my concentration ends [on it]", () => sets({ concentration: true })),
  ...saying("qualifier", {}, "when @song starts"),
  ...saying("predicate", by("self", keepsUp), "must take/use a bonus action on @chore to continue @flavour"),
  ...saying("predicate", hasEffect(), "can stop/end @flavour at any time"),

  ...table("hurt", {
    "(when/if | each time) @bearer (takes [any] damage | suffers any harm [or @chore command])": "anyone",
    // The save that a creature gets before it walks into harm comes here once it has taken the damage.
    "[before moving @chore] when/if @bearer takes damage from a source other than @me": "others",
    "(when/if | each time) @self or [1 of] @my allies/companions (do anything harmful to | harms) @bearer":
      "sourceSide",
  }),
  phrase("statement", "[however] <hurt> @bearer [can] (repeats the | makes a new | makes another) save", savesWhenHurt),
  phrase("predicate", "[can] repeats the save <hurt> [as well as after every @number hours @lore]", savesWhenHurt),
  ...saying("lead", hasEffect(), "no more than once every @number hours"),
  ...saying("predicate", hasEffect(), "can repeat the save when it be at least @number mile [away] from @me"),
  phrase("tail", "ending the effect [on itself] @succeeded", () =>
    hasEffect(({ ends, repeats, label }) => !!(repeats ?? ofKind(ends, "saveOnDamage")) || label === "repeating"),
  ),
];

const MOVES: readonly Phrase[] = [
  ...saying("route", true, "by the (most direct | shortest | safest [available]) route"),
  ...table("turns", { "on [each of] its turns": "each", "on its next turn": "next" }),
  ...saying("dashing", true, "take/use the dash action and/to"),
  phrase("lead", "if @bearer be more than 5 feet [away] from @me", () => all(continuing(), about("target"))),
  phrase(
    "predicate",
    "[must | can only] [<dashing>] moves [<turns>] toward @me [@route] [<turns>] [(trying |) to get within 5 feet (of @me |) (to/and @flavour |)]",
    (dashes, early, late) => compels(Must.approach(dashes), dashes === true, early ?? late),
  ),
  phrase("predicate", "must [<dashing>] move [<turns>] away from @me [@route] [<turns>]", (dashes, early, late) =>
    compels(Must.flee(dashes), dashes === true, early ?? late),
  ),
  ...saying(
    "predicate",
    by("target", does({ kind: "recoil" })),
    "[must] use its reaction to move [up to] its [full] speed away from @me [@route] [unless there be nowhere to move]",
  ),
  phrase(
    "predicate",
    "[be unable to distinguish friend from foe and] must [move to and] attack the nearest creature [it can see] [other than @me]",
    () => compels(Grant.feature("berserk"), true),
  ),
];

function withWhim(modifier: Modifier): Step {
  return (draft) => {
    const table = draft.ability.whims;
    if (!table?.totals) return false;
    table.rows.push([...table.totals, modifier]);
    table.totals = undefined;
    return say(table.outcome.others, [whims(nameOf(draft), table.formula, table.rows)]);
  };
}

const WHIMS: readonly Phrase[] = [
  scanner("confusionSpell", (tokens, at) =>
    (tokens[at]?.link?.label ?? tokens[at]?.word)?.toLowerCase() === "confusion" ? [{ end: at + 1, value: true }] : [],
  ),
  phrase("predicate", "suffers the effects of the/a @confusionSpell spell", () =>
    by("target", (draft) => grants(...confusion(nameOf(draft)))(draft)),
  ),
  phrase(
    "predicate",
    "[must] rolls [a] <amount> to determine what it do during/on (its | the current) turn",
    (formula) =>
      by(
        "target",
        ({ ability, current }) =>
          ability.zone?.join() === "turn-start" &&
          (ability.whims = { formula: formula.replace(/^d/, "1d"), rows: [], outcome: current }),
      ),
  ),
  phrase("statement", "@first @self @flavour while <circumstances>", (holds) => (draft) => {
    const wanted = draft.kind === "trait" ? holds(draft) : undefined;
    return wanted !== undefined && draft.ability.self.push(...wanted) >= 0;
  }),
  ...saying("fact", (who) => (who === "self" ? [] : undefined), "can see any creature"),
  ...saying("qualifier", {}, "while @me be babbling"),
  // `items/tables.ts` reads the rows.
  phrase(
    "predicate",
    "@flavour <number> of the following @thing at random [reroll duplicates] [choosing] [@number to] <creatures>",
    (count, creatures) => aimsAt({ ...creatures, aim: { ...creatures.aim, ...(count > 1 && { count }) } }),
  ),
  phrase("totals", "<number> [to/or] <number>", (from, to) => (from <= to ? [from, to] : undefined)),
  phrase("totals", "<number>", (total) => [total, total]),
  phrase("unit", "@first [on a] <totals>", (totals) => ({
    role: "opens",
    step: (draft) => !!draft.ability.whims && all(about("target"), () => (draft.ability.whims!.totals = totals))(draft),
  })),
  ...table("whim", {
    "do nothing": Grant.feature("loses-turn"),
    "[takes no action or bonus action and] uses all [of] its movement to move in a (random | randomly determined) direction":
      Must.wander(),
    "makes a/1 melee attack against a randomly determined creature within [its] reach [or do nothing @rest]":
      Must.lashOut(),
  }),
  phrase("predicate", "<whim>", withWhim),
];

export const COMPULSION: readonly Phrase[] = [...CHARMS, ...RELEASES, ...MOVES, ...WHIMS];
