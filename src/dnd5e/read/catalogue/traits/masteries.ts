/** The weapon masteries of 2024. */
import type { Action, Impact } from "../../../../engine/model/action.js";
import type { Expiry } from "../../../../engine/model/effect.js";
import { followUp, moreOfTheSame, PRONE, UNTIL_NEXT_TURN, withImpacts, type Rules } from "./building.js";

export interface Wielder {
  /** Of the ability that the attack uses. */
  readonly modifier: number;
  readonly proficiency: number;
}

const BASE_DC = 8;

function lasting(id: string, { name }: Action, rules: Rules, ends: Expiry): Impact {
  return { effects: [{ id, name, ...rules, ends }] };
}

const RIDERS: Readonly<Record<string, (attack: Action, wielder: Wielder) => Impact>> = {
  graze: (attack, { modifier }) => ({ onMiss: true, damage: moreOfTheSame(attack, String(Math.max(0, modifier))) }),
  push: () => ({ when: { maxSize: "lg" }, push: 10 }),
  sap: (attack) =>
    lasting(
      "sap",
      attack,
      { rolls: [{ on: "attack", mode: "disadvantage" }] },
      { ...UNTIL_NEXT_TURN, on: ["attacks"] },
    ),
  slow: (attack) => lasting("slow-mastery", attack, { speedBonus: -10 }, UNTIL_NEXT_TURN),
  topple: (_, { modifier, proficiency }) => ({
    save: { abilities: ["con"], dc: BASE_DC + modifier + proficiency, half: false },
    effects: [PRONE],
  }),
  vex: (attack) =>
    lasting(
      "vex",
      attack,
      { rolls: [{ on: "attacked", mode: "advantage", when: { targetIsSource: true } }] },
      { turn: { of: "source", edge: "end", count: 2 }, on: ["attacked"] },
    ),
};

/** After a hit, one more attack on a creature beside the first, without a positive ability modifier to damage. */
function cleaving(attack: Action, { modifier }: Wielder): Action {
  const priorAction = { ids: [attack.id], outcome: "hit", besideTarget: true } as const;
  const impacts = attack.impacts.map((impact, index) => {
    const [base, ...others] = impact.damage ?? [];
    if (index > 0 || !base || modifier <= 0) return impact;
    return { ...impact, source: undefined, damage: [{ ...base, formula: `${base.formula} - ${modifier}` }, ...others] };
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
