/** The weapon masteries of 2024. */
import type { Action, Impact } from "../action.js";
import type { Ending } from "../layer.js";
import { followUp, moreOfTheSame, PRONE, UNTIL_NEXT_TURN, withImpacts, type Rules } from "./building.js";

export interface Wielder {
  /** Of the ability that the attack uses. */
  readonly modifier: number;
  readonly proficiency: number;
}

const BASE_DC = 8;

function lasting(id: string, { name }: Action, rules: Rules, ends: Ending): Impact {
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

/** The attack with its mastery. Nothing, for a mastery that is not played. */
export function withMastery(attack: Action, mastery: string, wielder: Wielder): Action | undefined {
  const rider = RIDERS[mastery];
  if (rider) return withImpacts(attack, rider(attack, wielder));
  if (mastery !== "nick") return undefined;
  // The extra attack of a light weapon no longer takes the bonus action.
  return attack.source?.attackMode === "offhand" ? followUp(attack, mastery, {}) : attack;
}
