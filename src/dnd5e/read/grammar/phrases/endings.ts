/** How long an effect lasts, and how a later sentence refers to it. */
import type { Impact } from "../../../../engine/model/ability.js";
import { If, Until } from "../../../../engine/model/build.js";
import { ofKind } from "../../../../engine/model/parts.js";
import { ROUNDS_PER_MINUTE, withImpacts } from "../../catalogue/traits/building.js";
import { effectAtHand } from "../effect-steps.js";
import { FIGHT_WORDS, RULE_WORDS } from "../lexicon.js";
import { holdsRules, type Lasting, type Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying, scanner, table } from "../phrase.js";
import { about, all, by, continuing, endsWith, lastEffect, lastingOf, NOTHING, requires, say, sets } from "../steps.js";
import { CERTAIN_ESCAPE } from "./harm.js";

export const outlasts: Step = (draft) => {
  const effect = lastEffect(draft);
  return effect ? (effect.outlasts = true) : draft.idle === true;
};

function forRounds(count: number): Step {
  return (draft) => {
    if (count > ROUNDS_PER_MINUTE) return outlasts(draft);
    if (!lastEffect(draft)) return draft.idle === true;
    return endsWith(
      draft.latest?.on === "self" ? Until.turn("source", "start", count) : Until.turn("bearer", "end", count),
    )(draft);
  };
}

/** A state with a name of the text's own, such as "cursed", whose rules a later sentence gives. */
export function labelled(label: string): Step {
  return (draft) => {
    const effect = lastingOf(draft);
    return effect ? Object.assign(effect, { label }, label === "cursed" && { outlasts: true }) : false;
  };
}

/** The ending of what the sentence is about to say. */
const ahead =
  (ends: Step): Step =>
  ({ sentence }) =>
    (sentence.ends = ends);
/** Spellcasting has no action of its own, so the end comes with any spell. */
function endedBy(items: readonly string[]): Step {
  return (draft) => {
    const effect = lastEffect(draft);
    const lifts: Impact = {
      on: "self",
      outcomes: [{ kind: "lift", id: [draft.item.identifier, ...(effect?.conditions ?? [])].join("-") }],
    };
    const casts = draft.context.items.some(({ id, name }) => items.includes(id) && /spell/i.test(name));
    draft.extras.push({
      amend: (action) =>
        !action.attack && items.includes(action.source?.itemId ?? "") ? withImpacts(action, lifts) : action,
    });
    return endsWith(Until.after(casts ? "casts" : "attacks"))(draft);
  };
}

const called = (label: string): Step => continuing((effect) => effect.label === label);
const isBond = ({ conditions }: Lasting): boolean => /restrained|grappled/.test(conditions.join());
const canEscape: Step = (draft) =>
  lastEffect(draft, (effect) => isBond(effect) || !!ofKind(effect.ends, "escape")) !== undefined;
/** A further way out leaves the first as it is. */
const frees =
  (dc?: number): Step =>
  (draft) => {
    const effect = draft.sentence.ends ? lastEffect(draft) : (lastEffect(draft, isBond) ?? effectAtHand(draft, isOpen));
    return !!effect && (!!ofKind(effect.ends, "escape")?.dc || say(effect.ends, [Until.escape(dc)]));
  };
const isOpen = (effect: Lasting): boolean => holdsRules(effect) || effect.label !== undefined;

declare module "../meanings.js" {
  interface Meanings {
    duration: Step;
    /** The DC of an ability check, or 0 for that of the item's own. */
    check: number;
    helper: true;
    remedy: true;
    theEffect: true;
    /** A word of the text's own for a state. */
    label: string;
  }
}

const SPANS: readonly Phrase[] = [
  phrase("duration", "[up to] <number> minutes", (count) => forRounds(count * ROUNDS_PER_MINUTE)),
  phrase("duration", "[up to] <number> rounds", forRounds),
  ...saying("duration", outlasts, "[up to] @amount hours/days", "#dice minutes"),
  phrase("tail", "for <duration>", (step) => step),
  phrase("tail", "[or] until/before <expiries>", (step) => step),
  phrase("expiries", "<expiry> [(or |) (until/if/when |) <expiries>]", all),
  ...(["start", "end"] as const).map((edge) =>
    phrase("expiry", `the ${edge as "end"} of <whose> [next] turn`, (whose) =>
      endsWith(Until.turn(whose === "self" ? "source" : "bearer", edge)),
    ),
  ),
  ...table("expiry", {
    "[it | @other] takes [any] damage": endsWith(Until.after("damaged")),
    "[@me] (attacks | makes a attack [roll])": endsWith(Until.after("attacks")),
    "[@me] casts a spell": endsWith(Until.after("casts")),
    "@my concentration (ends | be broken) [on this effect] [up to @number hours] [as if concentrating on a spell]": all(
      endsWith(Until.concentration()),
      sets({ concentration: true }),
    ),
    "[the/this disease/curse be | it be] cured/removed/freed/lifted [by/with @remedy]": outlasts,
    "@remedy removes (it | the @thing)": outlasts,
    // Nobody spends an action on this in a plan, and the GM removes the effect if a player does.
    "@helper uses/takes a/its action to wake/shake [or slap] (it | the @thing | @other) [awake/up | out of its @thing]":
      NOTHING,
    "@helper uses/takes a/its action (to | @participle) @chore": frees(CERTAIN_ESCAPE),
    "the @thing be destroyed [ac @number @rest]": frees(),
    "@self (uses a bonus action to release @other | uses @item again)": NOTHING,
  }),
  phrase("expiry", "[@me] uses [its] <item>", endedBy),
  ...saying(
    "helper",
    true,
    "(someone | it | a/any/another creature/target | @other) [or another/a creature] [within 5 feet of (@me | @other)] [(including | other than) (@other | the @thing creature/target)]",
  ),
  phrase(
    "remedy",
    "(magic such as |) [a/the] (remove curse | greater/lesser restoration) [spell] [or (similar/other magic | @remedy)]",
    () => true,
  ),
  phrase("lead", "@first until <expiries>", ahead),
  ...saying("theEffect", true, "the/this ([@condition] effect/condition | curse/deafness/blindness/poison/charm)"),
  phrase("statement", "@theEffect lasts [for] <duration>", (step) => step),
  phrase(
    "statement",
    "@theEffect (lasts until | ends [for/on (it | @other | a @noun)] if/when) <expiries>",
    (step) => step,
  ),
  phrase("tail", "that ends early (if/when | after) <expiries>", (step) => step),
  phrase("predicate", "wakes [up] if/when <expiries>", (step) => by("target", step)),
  ...saying(
    "statement",
    ({ latest }) => latest !== undefined,
    "@helper can use/take a action to shake @other [awake]",
    "emptying a @thing of holy water @lore",
  ),
  ...saying("tail", NOTHING, "at that point (the @thing disappears | it reappears in a unoccupied space @lore)"),
  phrase("statement", "after 1 minute it succeeds automatically", () => forRounds(ROUNDS_PER_MINUTE)),
];

const ESCAPES: readonly Phrase[] = [
  phrase("check", "[a] [successful] dc <number> @abilities [@thing] [or @ability @thing] check", (dc) => dc),
  phrase("check", "[a] [successful] check", () => 0),
  phrase("statement", "[alternatively] [as a action] (@helper | a @noun) can [@chore] <check> [@chore]", (dc) =>
    frees(dc || undefined),
  ),
  // A plan escapes by the check, and a player who cuts the bonds tells the GM.
  ...saying(
    "statement",
    canEscape,
    "[alternatively] the @chore (have ac @number | can be attacked/damaged) @rest",
    "damaging/destroying the/a @thing deals no damage to @me @rest",
  ),
];

export const ENDINGS: readonly Phrase[] = [
  ...SPANS,
  ...ESCAPES,
  phrase(
    "lead",
    "while [(it | @other | a creature) be] <condition> [(in |) this way | by this @thing]",
    (condition) => (draft) => {
      const isOwn = (effect: Lasting): boolean => effect.conditions.includes(condition);
      // What a worse failure adds lasts while the condition does, but is an effect of its own.
      if (draft.sentence.result && !draft.ability.outcomes.includes(draft.current))
        return lastEffect(draft, isOwn) !== undefined;
      if (continuing(isOwn)(draft) === false) return requires([If.has([condition], draft.subject)])(draft);
      return (draft.subject = draft.ability.outcomes.find(({ lasting }) => lasting.some(isOwn))?.on ?? "target");
    },
  ),
  phrase(
    "tail",
    "while <condition> [in] this way",
    (condition) => (draft) => lastEffect(draft, ({ conditions }) => conditions.includes(condition)) !== undefined,
  ),
  ...saying("lead", continuing(isOpen), "until @theEffect ends", "for the duration"),
  phrase("predicate", "be/become/feel <label> [by/with/in (@my | the |) @thing]", labelled),
  phrase("predicate", "receives a @thing wound [if it doesn't have 1]", () => labelled("wounded")),
  phrase("statement", "the wound closes after 1 minute @rest", () => all(forRounds(ROUNDS_PER_MINUTE), frees())),
  phrase("lead", "while [(it | @other | a creature) be] <label> [by/in (@my | a/the) @thing]", called),
  phrase("subject", "a/the/each <label> creature/target", (label) => all(called(label), about("target"))),
  scanner("label", (tokens, at) => {
    const word = tokens[at]?.word ?? "";
    const isFree = word === "cursed" || (word.endsWith("ed") && !RULE_WORDS.has(word) && !FIGHT_WORDS.has(word));
    return isFree ? [{ end: at + 1, value: word, cost: 1 }] : [];
  }),
];
