/** Gives a monster one turn against two characters, and checks the plan step by step. */
import { openBoard } from "../../engine/board/notation.js";
import { exploreTurn } from "../../engine/planning/explorer.js";
import { actionByKey } from "../../engine/rules/economy/basic-actions.js";
import { freshBudget, spendAction } from "../../engine/rules/economy/budget.js";
import { combatantOf, newCombatant, withCombatant } from "../../engine/rules/creature/creature.js";
import { checkStep } from "../../engine/rules/targeting/legality.js";
import { walkPath } from "../../engine/rules/movement/walk-path.js";
import type { CombatProfile } from "../../engine/model/profile.js";
import { DEFAULT_OPTIONS, type SimulationState } from "../../engine/model/state.js";
import type { TurnAction } from "../../engine/model/turn.js";
import type { Edition } from "../../engine/model/vocabulary.js";
import { dropCaches } from "../../engine/scoring/caches.js";

export type PlanVerdict = "uses-abilities" | "basic-only" | "illegal";

const MONSTER = "monster";
const BOARD = openBoard(14, 10);
const CORNER = { x: 3, y: 3, z: 0 };
/** Cells between the monster and the second character. */
const GAP = 3;

function arena(profile: CombatProfile, opponent: CombatProfile, rules: Edition): SimulationState {
  const monster = newCombatant({ id: MONSTER, side: "monsters", profile, position: CORNER, temperament: "optimal" });
  const party = [0, GAP].map((gap) =>
    newCombatant({
      id: `hero-${gap}`,
      side: "party",
      profile: opponent,
      position: { ...CORNER, x: CORNER.x + monster.span + gap },
    }),
  );
  return { rules, options: DEFAULT_OPTIONS, board: BOARD, combatants: [monster, ...party], round: 1 };
}

function isLegal(start: SimulationState, steps: readonly TurnAction[]): boolean {
  let [state, budget] = [start, freshBudget()];
  for (const step of steps) {
    if (checkStep(state, MONSTER, step, budget)) return false;
    const self = combatantOf(state, MONSTER);
    const position = step.type === "move" ? step.path.at(-1) : step.type === "action" ? step.destination : undefined;
    const action = step.type === "action" && actionByKey(self, state.rules, step.key);
    if (action) budget = spendAction(state, self, action, step.targets, budget);
    if (step.type === "move") {
      const walk = walkPath(state, self, step, budget);
      if ("budget" in walk) budget = walk.budget;
    }
    if (position) state = withCombatant(state, { ...self, position });
  }
  return true;
}

export function judgePlan(profile: CombatProfile, opponent: CombatProfile, rules: Edition): PlanVerdict {
  const state = arena(profile, opponent, rules);
  const { steps } = exploreTurn(state, MONSTER, { alternatives: 0 }).bestPath;
  dropCaches();
  if (!isLegal(state, steps)) return "illegal";
  const isOwn = (step: TurnAction): boolean =>
    step.type === "action" && profile.actions.some(({ key }) => key === step.key);
  return steps.some(isOwn) ? "uses-abilities" : "basic-only";
}
