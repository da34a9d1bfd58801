/** What an ability costs, and how often and when it can be used. */
import { If } from "../../../../engine/model/build.js";
import type { Cost } from "../../../../engine/model/action.js";
import { countOfDeeds, type Draft, type Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";
import { all, beginAbility, by, IN_DATA, isAboutSelf, NOTHING, requires, sets } from "../steps.js";
import { narrows } from "./triggers.js";

declare module "../meanings.js" {
  interface Meanings {
    cost: Cost;
  }
}

function costs(cost: Cost): Step {
  return (draft) => {
    if (draft.kind === "attack" && draft.ability.base) return false;
    if (draft.kind === "trait" && !draft.ability.cost && countOfDeeds(draft.ability) > 0) beginAbility(draft);
    const wanted = draft.sentence.when.splice(0);
    draft.ability.cost = cost;
    draft.current.when = [];
    return requires(wanted)(draft);
  };
}

/** After an attack or a trait's hit, a cost is that of the further attack. */
function paid(cost: Cost): Step {
  return (draft) => {
    const use = draft.ability.uses.at(-1);
    if (use?.sameTarget && (draft.kind === "attack" || draft.ability.onHit)) return (use.cost = cost);
    if (draft.ability.base) return false;
    for (const each of draft.sentence.when.splice(0))
      (isAboutSelf(each) ? draft.ability.self : draft.ability.target).push(each);
    return (draft.ability.cost = cost);
  };
}

export const isLimited = ({ item }: Draft): boolean =>
  item.uses.max > 0 || item.activities.some(({ uses }) => uses.max > 0);

export const LIMITS: readonly Phrase[] = [
  ...table("cost", { "a/its action": "action", "a/its bonus action": "bonus", "a/its reaction": "reaction" }),
  phrase("lead", "@first as <cost>", costs),
  phrase("tail", "as <cost>", paid),
  phrase("predicate", "[can] use/take <cost> to <predicate>", (cost, step) => by("self", all(costs(cost), step))),
  ...saying("lead", NOTHING, "@first on (each of its | its) turns"),
  ...saying("tail", NOTHING, "on (each of its | its) turns"),
  ...saying("lead", sets({ oncePerTurn: true }), "once (per/each/a | on each of its | on its) turn"),
  ...saying(
    "statement",
    sets({ oncePerRound: true }),
    "[failure or success] @me can't take/use this action again until the start of its next turn",
  ),
  // The pool of legendary actions is on the sheet, and the engine knows when they are taken.
  ...saying(
    "statement",
    IN_DATA,
    "@me can take @number legendary actions [@lore]",
    "only 1 legendary action @rest",
    "@me regains spent legendary actions at @rest",
  ),
  // `withholding.ts` holds these against the item's uses.
  ...saying(
    "statement",
    NOTHING,
    "@first (recharge @number [@number] | @number day [each] | recharges after/on a [short or] long rest | costs @number actions)",
  ),
  phrase(
    "statement",
    "[to do so] @me must (see | be able to see) the attacker/attack/target [and (must |) be wielding a (melee |) weapon]",
    () => narrows(If.sees("self")),
  ),
  phrase(
    "statement",
    "[to do so] @me must (see | be able to see) the attacker and (not be | can't be) <states>",
    (state) => (draft) => {
      const wanted = state("self", draft);
      return wanted !== undefined && narrows(If.sees("self"), ...wanted.map(If.not))(draft);
    },
  ),
  phrase("statement", "[to do so] @me must see the attacker and be within <feet> of it", (feet) =>
    narrows(If.sees("self"), If.within(feet)),
  ),
];
