/** The weapon masteries of 2024. */
import type { Action } from "../../../../engine/model/action.js";
import { followUp, moreOfTheSame, PRONE, UNTIL_NEXT_TURN, withImpacts, type Rules } from "./building.js";
import type { Impact } from "../../../../engine/model/ability.js";
import { Grant, If, Save, Then, Until } from "../../../../engine/model/build.js";
import { damageIn, withDamage } from "../../../../engine/model/parts.js";
import type { Ending } from "../../../../engine/rules/mechanics/ending.js";

export interface Wielder {
  /** Of the ability that the attack uses. */
  readonly modifier: number;
  readonly proficiency: number;
}

const BASE_DC = 8;

function lasting(id: string, { name }: Action, rules: Rules, ends: readonly Ending[]): Impact {
  return { outcomes: [Then.effect({ id, name, ...rules, ends })] };
}

const RIDERS: Readonly<Record<string, (attack: Action, wielder: Wielder) => Impact>> = {
  graze: (attack, { modifier }) => ({
    onMiss: true,
    outcomes: [Then.damage(moreOfTheSame(attack, String(Math.max(0, modifier))))],
  }),
  push: () => ({ if: [If.size("lg")], outcomes: [Then.push(10)] }),
  sap: (attack) =>
    lasting("sap", attack, { modifiers: [Grant.roll({ on: "attack", mode: "disadvantage" })] }, [
      ...UNTIL_NEXT_TURN,
      Until.after("attacks"),
    ]),
  slow: (attack) => lasting("slow-mastery", attack, { modifiers: [Grant.speed({ feet: -10 })] }, UNTIL_NEXT_TURN),
  topple: (_, { modifier, proficiency }) => ({
    test: Save.against("con", BASE_DC + modifier + proficiency),
    outcomes: [Then.effect(PRONE)],
  }),
  vex: (attack) =>
    lasting(
      "vex",
      attack,
      { modifiers: [Grant.roll({ on: "attacked", mode: "advantage", if: [If.is("isSource")] })] },
      [Until.turn("source", "end", 2), Until.after("attacked")],
    ),
};

/** After a hit, one more attack on a creature beside the first, without a positive ability modifier to damage. */
function cleaving(attack: Action, { modifier }: Wielder): Action {
  const priorAction = { ids: [attack.id], outcome: "hit", besideTarget: true } as const;
  const impacts = attack.impacts.map((impact, index) => {
    const [base, ...others] = damageIn(impact);
    if (index > 0 || !base || modifier <= 0) return impact;
    return withDamage({ ...impact, source: undefined }, () => [
      { ...base, formula: `${base.formula} - ${modifier}` },
      ...others,
    ]);
  });
  return { ...followUp(attack, "cleave", { priorAction }), impacts };
}

/** The attack with its mastery, and any attack that the mastery adds. Nothing, for a mastery that is not known. */
export function withMastery(attack: Action, mastery: string, wielder: Wielder): Action[] | undefined {
  const rider = RIDERS[mastery];
  if (rider) return [withImpacts(attack, rider(attack, wielder))];
  if (mastery === "cleave") return attack.attack?.kind === "melee" ? [attack, cleaving(attack, wielder)] : [attack];
  if (mastery !== "nick") return undefined;
  // The extra attack of a light weapon no longer takes the bonus action.
  return [attack.source?.attackMode === "offhand" ? followUp(attack, mastery, {}) : attack];
}
