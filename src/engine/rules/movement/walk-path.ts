import type { GridPosition } from "../../board/types.js";
import { message, type Message } from "../../message.js";
import { feetLeft } from "../economy/budget.js";
import { MoveRules, nearsFear } from "./move-rules.js";
import { has } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { MoveStep, TurnBudget } from "../../model/turn.js";

/** Feet. Sums of exact diagonals and metric cells carry rounding errors. */
export const FEET_TOLERANCE = 1e-6;

export interface WalkedPath {
  readonly feet: number;
  readonly budget: TurnBudget;
  /** Entering the path's cell `index` gives `by` an opportunity attack. Each enemy is named once. */
  readonly provocations: readonly { readonly index: number; readonly by: string }[];
}

function stepKind(
  moveRules: MoveRules,
  span: number,
  from: GridPosition,
  to: GridPosition,
): { diagonal: boolean; level: boolean } | undefined {
  const { board } = moveRules;
  if (to.x < 0 || to.y < 0 || to.x >= board.data.width || to.y >= board.data.height) return undefined;
  const [start, end] = [board.indexOf(from.x, from.y), board.indexOf(to.x, to.y)];
  if (start === end) return from.z === to.z ? undefined : { diagonal: false, level: false };
  const edge = board.stepsFrom(start, span).find((step) => step.to === end);
  return edge && { diagonal: edge.diagonal, level: true };
}

/**
 * Checks and prices a path. With `passing`, it is only a stretch of a longer one, and may end anywhere.
 */
export function walkPath(
  state: SimulationState,
  mover: Combatant,
  step: Pick<MoveStep, "path" | "mode">,
  budget: TurnBudget,
  passing = false,
): WalkedPath | { readonly refusal: Message } {
  const { name } = mover;
  const allowed = feetLeft(mover, step.mode, budget, state.rules);
  const moveRules = new MoveRules(state, mover, step.mode, allowed);
  const crawling = has(mover, "prone") ? 1 : 0;
  const provocations: { index: number; by: string }[] = [];
  let [position, cellCost] = [mover.position, moveRules.at(mover.position)];
  let [feet, odd, provoked] = [0, budget.oddDiagonal, 0];

  for (const [index, next] of step.path.entries()) {
    const climb = next.z - position.z;
    if (Math.abs(climb) > 1 || (climb < 0 && next.z < 0) || (climb !== 0 && step.mode !== "fly"))
      return { refusal: message("Refusal.cannotFly", { name }) };
    const kind = stepKind(moveRules, moveRules.narrowSpan, position, next);
    if (!kind) return { refusal: message("Refusal.wayBlocked", { name }) };
    const ahead = moveRules.at(next);
    if (ahead.factor === Infinity) return { refusal: message("Refusal.creatureInWay", { name }) };
    if (nearsFear(cellCost, ahead)) return { refusal: message("Refusal.frightened", { name }) };
    feet += moveRules.board.stepFeet(kind.diagonal, climb !== 0, odd, kind.level) * (ahead.factor + crawling);
    if (feet > allowed + FEET_TOLERANCE) return { refusal: message("Refusal.tooFar", { name }) };
    if (kind.diagonal || (kind.level && climb !== 0)) odd = !odd;
    const leaving = budget.disengaged ? 0 : cellCost.watched & ~ahead.withinReach & ~provoked;
    moveRules.guards.forEach(({ enemy }, bit) => leaving & (1 << bit) && provocations.push({ index, by: enemy.id }));
    provoked |= leaving;
    [position, cellCost] = [next, ahead];
  }
  if (!passing && step.path.length > 0) {
    if (!cellCost.canStop) return { refusal: message("Refusal.occupied", { name }) };
    if (budget.mustApproach && moveRules.feetToEnemy(position) > moveRules.feetToEnemy(mover.position)) {
      return { refusal: message("Refusal.mustApproach", { name }) };
    }
  }
  return {
    feet,
    provocations,
    budget: { ...budget, feetMoved: budget.feetMoved + feet, oddDiagonal: odd, runUp: mover.position },
  };
}
