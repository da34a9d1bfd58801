/** Being swallowed: what it does, how many fit, and how they get out. */
import { Grant, If, Then, Until } from "../../../../engine/model/build.js";
import { regurgitation } from "../../../../engine/model/idioms.js";
import { amending } from "../../catalogue/traits/building.js";
import type { Lasting, Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying } from "../phrase.js";
import { about, all, by, continuing, does, lastEffect, outcomeOf, say } from "../steps.js";
import { aimsAt } from "./creatures.js";

const SWALLOWED = "swallowed";
const isInside = ({ id }: Lasting): boolean => id === SWALLOWED;
const inside: Step = all(continuing(isInside), about("target"));
const known: Step = (draft) => lastEffect(draft, isInside) !== undefined;

const swallows: Step = all(about("target"), does(Then.cure("grappled")), (draft) =>
  outcomeOf(draft)?.lasting.push({
    id: SWALLOWED,
    conditions: ["coverTotal"],
    modifiers: [Grant.feature("swallowed")],
    ends: [],
  }),
);

function room(count: number): Step {
  return ({ ability, kind }) => {
    const outcome = ability.outcomes.find(({ lasting }) => lasting.some(isInside));
    return say(kind === "attack" && outcome ? outcome.when : ability.target, [If.marksFewer(SWALLOWED, count)]);
  };
}

function withEmptyMouth(items: readonly string[]): Step {
  return all(known, ({ extras }) =>
    extras.push({
      amend: (action) =>
        action.attack && items.includes(action.source?.itemId ?? "")
          ? {
              ...action,
              requires: {
                ...action.requires,
                target: amending(action.requires?.target, [If.marksFewer(SWALLOWED, 1)]),
              },
            }
          : action,
    }),
  );
}

export const SWALLOWING: readonly Phrase[] = [
  ...saying("predicate", by("target", swallows), "be swallowed [whole] [by @self]"),
  ...saying("predicate", by("self", swallows), "swallows @other [that be no longer grappled]"),
  phrase("predicate", "swallows <creatures>", (creatures) => by("self", all(aimsAt(creatures), swallows))),
  ...saying("statement", known, "the (grapple | grappled condition) ends"),
  ...saying("predicate", known, "[be] no longer grappled", "isn't grappled"),
  ...saying("predicate", ({ ability }) => ability.onUse === true, "takes the @item 's damage"),
  ...saying("lead", inside, "while swallowed"),
  ...saying("subject", inside, "a/the/each swallowed creature/target"),
  phrase(
    "predicate",
    "can [only] have/swallow [only/just | up to | no more than] <number> [@noun] [swallowed] at a/1 time",
    room,
  ),
  phrase("predicate", "can't use <items> while it have a swallowed target", withEmptyMouth),
  phrase("statement", "while swallowing @other @me can't use <items>", withEmptyMouth),
  phrase(
    "statement",
    "if @me takes <number> (damage or more | or more damage) on/in a single turn from (a/the swallowed creature/target | a creature inside it | that creature | within) @me must (succeed on | make) a dc <number> con save [at the end of that turn] or regurgitate @rest",
    (atLeast, dc) => (draft) =>
      lastEffect(draft, isInside)?.modifiers.push(regurgitation(SWALLOWED, atLeast, dc)) ?? false,
  ),
  ...saying(
    "statement",
    known,
    "if @me dies ([a/any/the] swallowed creature/target | @other) [be] no longer [have the] restrained @rest",
  ),
  phrase("statement", "at the end of @self 's next turn the swallowed target takes <damages>", (damage) => (draft) => {
    const effect = lastEffect(draft, isInside);
    return effect ? (effect.periodic = { damage, event: "turn-start" }) : false;
  }),
  phrase(
    "statement",
    "if that damage doesn't kill it @me disgorges it @rest",
    () => (draft) => lastEffect(draft, isInside)?.ends.push(Until.turn("source", "end")) ?? false,
  ),
];
