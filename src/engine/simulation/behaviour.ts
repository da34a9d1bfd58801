import { boardOf } from "../board/board.js";
import { actionByKey } from "../rules/economy/basic-actions.js";
import { areAllies, areEnemies, combatantOf, findCombatant, isInPlay } from "../rules/creature/creature.js";
import type { Combatant, SimulationState } from "../model/state.js";
import type { ActionStep } from "../model/turn.js";
import type { Happening } from "./fight.js";

/**
 * Means over a side's turns (`feetToEnemy`, `feetToAlly` at their end), its moves (`provokes`), its attack rolls
 * (`melee`, `onWeakest`, `onFallen`) and its actions (`guarded`: Dodge, Disengage or Hide; `spending`).
 */
export const HABITS = [
  "feetToEnemy",
  "feetToAlly",
  "provokes",
  "melee",
  "onWeakest",
  "onFallen",
  "guarded",
  "spending",
] as const;
export type Habit = (typeof HABITS)[number];

export type Behaviour = Record<Habit, { sum: number; count: number }>;

export function noBehaviour(): Behaviour {
  return Object.fromEntries(HABITS.map((habit) => [habit, { sum: 0, count: 0 }])) as Behaviour;
}

function note(behaviour: Behaviour, habit: Habit, value: number | boolean): void {
  if (value === Infinity) return;
  behaviour[habit].sum += Number(value);
  behaviour[habit].count++;
}

function noteAction(behaviour: Behaviour, state: SimulationState, self: Combatant, step: ActionStep): void {
  const action = actionByKey(self, state.rules, step.key);
  if (!action) return;
  const { attack, maneuvers = [], spends = [] } = action;
  const kinds = spends.map(({ resource }) => self.profile.resources[resource]?.kind);
  note(
    behaviour,
    "guarded",
    maneuvers.some((maneuver) => ["dodge", "disengage", "hide"].includes(maneuver)),
  );
  note(
    behaviour,
    "spending",
    kinds.some((kind) => kind === "slot" || kind === "uses" || kind === "recharge"),
  );
  const target = attack && state.combatants.find(({ id }) => id === step.targets[0]);
  if (!target) return;
  const enemies = state.combatants.filter((other) => areEnemies(self, other) && isInPlay(other));
  note(behaviour, "melee", attack.kind === "melee");
  note(behaviour, "onFallen", target.hp <= 0);
  if (enemies.length > 1) note(behaviour, "onWeakest", target.hp === Math.min(...enemies.map(({ hp }) => hp)));
}

export function observe(behaviour: Behaviour, { id, what, before, after }: Happening): void {
  const self = combatantOf(before, id);
  if (what === "start" || !isInPlay(self)) return;
  if (what === "end") {
    const others = before.combatants.filter((other) => other !== self && isInPlay(other));
    const nearest = (counts: typeof areAllies): number =>
      Math.min(
        ...others.filter((other) => counts(self, other)).map((other) => boardOf(before.board).distance(self, other)),
      );
    note(behaviour, "feetToEnemy", nearest(areEnemies));
    note(behaviour, "feetToAlly", nearest(areAllies));
  } else if (what.type === "action") noteAction(behaviour, before, self, what);
  else {
    const reacted = (other: Combatant): boolean =>
      other.reactionUsed && findCombatant(before, other.id)?.reactionUsed === false;
    note(
      behaviour,
      "provokes",
      after.combatants.some((other) => areEnemies(self, other) && reacted(other)),
    );
  }
}
