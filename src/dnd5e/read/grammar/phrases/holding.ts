/** Engulfing, possessing and reeling in, and the breath of whoever is held. */
import { Grant, If } from "../../../../engine/model/build.js";
import { grantsFeature, ofKind } from "../../../../engine/model/parts.js";
import type { Ending } from "../../../../engine/rules/mechanics/ending.js";
import { atMost, escapes, isCalled, onEffect, restates, takesHold } from "../effect-steps.js";
import { phrase, type Phrase, saying, table } from "../phrase.js";
import { about, all, by, continuing, does, grants } from "../steps.js";
import { aimsAt } from "./creatures.js";

const ENGULFED = "engulfed";
const POSSESSED = "possessed";

export const WITH_THE_GRAPPLE: Ending = { kind: "unless", holds: [If.has(["grappled"], "self")] };
const engulfs = takesHold(ENGULFED, [Grant.feature("engulfed")]);

/** The body fights on in its own turn, and whatever is inside it waits. */
const possesses = takesHold(
  POSSESSED,
  [
    { kind: "controlled", bodyOnly: true },
    ...(["slowed", "no-spells", "no-reactions", "clung-to", "immune-afterwards"] as const).map(Grant.feature),
  ],
  [{ kind: "unless", holds: [If.up()] }],
  { conditions: ["coverTotal"], modifiers: [Grant.feature("loses-turn"), Grant.feature("no-reactions")] },
);

const ENGULFING: readonly Phrase[] = [
  ...saying("predicate", by("target", engulfs), "be engulfed [by @me]"),
  phrase("predicate", "engulfs <creatures>", (creatures) => {
    const isHeldAlready = ofKind(creatures.if, "grappled") !== undefined;
    return by(
      "self",
      all(
        aimsAt(creatures),
        isHeldAlready ? takesHold(ENGULFED, [Grant.feature("engulfed")], [WITH_THE_GRAPPLE]) : engulfs,
      ),
    );
  }),
  ...table("label", { engulfed: ENGULFED }),
  phrase(
    "predicate",
    "have total cover [against/from attacks and (other |) effects outside (of |) (@me | the @thing)]",
    () =>
      by(
        "target",
        onEffect(
          ({ conditions }) => conditions.includes("coverTotal") || conditions.push("coverTotal"),
          ({ id }) => id !== undefined,
        ),
      ),
  ),
  ...saying("statement", restates(ENGULFED), "when/if @self moves [a/the/any] engulfed creature/target moves with it"),
  phrase("predicate", "can [try to] escape by take a/its action to make <check>", (dc) =>
    escapes(ENGULFED, dc || undefined),
  ),
  ...saying("statement", restates(ENGULFED), "on a (success | successful check) @bearer escapes and enters @rest"),
  phrase(
    "predicate",
    "can [only] have [only | up to | no more than] <number> @noun [or (up to |) @number @noun] engulfed at a/1 time",
    (count) => atMost(count, isCalled(ENGULFED)),
  ),
];

const isPossessed = restates(POSSESSED);

const POSSESSION: readonly Phrase[] = [
  // As dnd5e spells it in one place.
  ...saying("creatureType", "humanoid", "humanioid"),
  ...saying("predicate", by("target", possesses), "be possessed by @me"),
  ...saying(
    "predicate",
    isPossessed,
    "@chore loses control of its body",
    "disappears | controls the body",
    "doesn't deprive @lore | retains awareness",
    "can't be targeted by any attack @rest",
    "retains its alignment @rest",
    "[otherwise] uses the possessed target @rest",
    "doesn't gain access @rest",
    "reappears/appears in a unoccupied space @lore",
  ),
  ...saying("statement", isPossessed, "@my game statistics be the same except"),
  ...saying("lead", isPossessed, "when the possession ends"),
  // Whoever forces it out tells the GM, who removes the effect.
  ...saying(
    "expiry",
    isPossessed,
    "the body drops to 0 hp",
    "@self leaves as a bonus action",
    "@self be turned or forced out @rest",
  ),
  ...saying("tail", isPossessed, "after succeeding on the save or after the possession ends"),
];

const breathless = grants(Grant.feature("breathless"));

const BREATH: readonly Phrase[] = [
  ...saying("barred", breathless, "breathe"),
  ...saying("predicate", by("target", breathless), "[be] at risk of suffocating"),
  ...saying(
    "predicate",
    by("target", grants(Grant.feature("suffocating"))),
    "be/starts suffocating/choking | starts to suffocate",
  ),
  ...saying(
    "subject",
    all(
      continuing((effect) => grantsFeature(effect, "suffocating")),
      about("target"),
    ),
    "a/the suffocating/choking [but conscious] creature/target",
  ),
  // No stat block says what a creature breathes, so each is taken to be able to.
  ...saying(
    "tail",
    onEffect(
      (effect) =>
        (effect.modifiers = effect.modifiers.filter(
          (each) => each.kind !== "feature" || each.feature !== "breathless",
        )),
    ),
    "unless it can breathe water",
  ),
];

export const HOLDING: readonly Phrase[] = [
  phrase(
    "predicate",
    "pulls each/every/all creature/target [that be] (grappled by @me | it be grappling) [up to] <feet> @closer",
    (feet) => by("self", does({ kind: "reel", feet })),
  ),
  ...ENGULFING,
  ...POSSESSION,
  ...BREATH,
];
