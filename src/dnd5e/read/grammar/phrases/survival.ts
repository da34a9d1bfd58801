/** How a creature outlasts its wounds, and hurts those who hold it. */
import { If, Then } from "../../../../engine/model/build.js";
import { fortitude, rising } from "../../../../engine/model/idioms.js";
import type { Step } from "../parsed-ability.js";
import { type Phrase, phrase } from "../phrase.js";
import { about, all, does, IN_DATA, NOTHING } from "../steps.js";
import { aimsAt } from "./creatures.js";
import { harms } from "./harm.js";
import type { DamagePhrase } from "../tokens.js";
import { always, mine, narrows } from "./triggers.js";
import { isLimited } from "./limits.js";

function toGrapplers(damage: DamagePhrase): Step {
  const holds = If.any([If.grappled()], [If.grappled("self")]);
  return all(aimsAt({ aim: { within: 5, single: false }, if: [holds] }), about("target"), harms(damage));
}

export const SURVIVAL: readonly Phrase[] = [
  phrase(
    "statement",
    "if @me takes <damageTypes> damage [or damage from @thing] this trait doesn't function (at the start of | on) (@my | the creature 's) next turn",
    (types) => narrows({ kind: "hurtBy", types, not: true }),
  ),
  phrase(
    "statement",
    "@me [only] dies [only] if it starts (its turn | a round) with/at 0 hp and doesn't regenerate",
    () => (draft) => {
      const { trigger } = draft.ability;
      if (trigger?.event !== "turn-start") return false;
      draft.ability.trigger = { ...trigger, if: trigger.if?.filter(({ kind }) => kind !== "hp") };
      return always(...rising())(draft);
    },
  ),
  phrase(
    "statement",
    "if damage reduces @me to 0 hp it (must make | makes) a con save [with a] dc [of] 5 (+ | plus) the damage taken unless the damage be radiant or from a critical hit",
    () => always(fortitude()),
  ),
  phrase(
    "statement",
    "on a (success | successful save) @me drops to 1 hp instead",
    () =>
      ({ extras }) =>
        extras.length > 0,
  ),
  phrase("predicate", "(be reduced | drops) to 1 hp instead", () => (draft) => {
    const { identifier: id, name } = draft.item;
    const spent = Then.effect({ id: `${id}-spent`, name, ends: [] });
    // Where the data counts no uses, it works once.
    const once = isLimited(draft) ? NOTHING : all(narrows(If.not(If.bears(`${id}-spent`))), does(spent));
    return draft.ability.trigger?.event === "dropping" && all(does(Then.alter({ kind: "negate" })), once)(draft);
  }),
  phrase("statement", "if @me fails a save it can choose to succeed instead", () => IN_DATA),
  phrase("statement", "@me deals <damages> to any creature grappling it", (damage) =>
    all(aimsAt({ aim: { within: 5, single: false }, if: [If.grappled("self")] }), about("target"), harms(damage)),
  ),
  phrase("statement", "@me deals <damages> to any creature it be grappling or any creature grappling it", toGrapplers),
  phrase(
    "statement",
    "a creature grappled by or grappling @me takes <damages> at the start of @self 's turn",
    (damage) => all(mine("turn-start"), toGrapplers(damage)),
  ),
];
