import type { GridPosition } from "../../board/types.js";
import { message, type Message } from "../../message.js";
import { feetLeft } from "../economy/budget.js";
import { MoveRules } from "./move-rules.js";
import { headingOf, isSlanted, nearsFear, PLUMB, provokedBy, StepPrices } from "./step-rules.js";
import { has, travelMode } from "../creature/effective-stats.js";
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

/** Nothing, if the walls or the edge of the board allow no such step. */
function legalHeading({ board, narrowSpan }: MoveRules, from: GridPosition, to: GridPosition): number | undefined {
  if (!board.contains(to.x, to.y)) return undefined;
  const [start, end] = [board.indexOf(from.x, from.y), board.indexOf(to.x, to.y)];
  if (start === end) return from.z === to.z ? undefined : PLUMB;
  const edge = board.stepsFrom(start, narrowSpan).find((step) => step.to === end);
  return edge && headingOf(edge.diagonal, from.z !== to.z);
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
  const prices = new StepPrices(moveRules.board, { crawling: has(mover, "prone") });
  const provocations: { index: number; by: string }[] = [];
  let [position, cellCost] = [mover.position, moveRules.at(mover.position)];
  let [feet, odd, provoked] = [0, budget.oddDiagonal, 0];

  for (const [index, next] of step.path.entries()) {
    const climb = next.z - position.z;
    if (Math.abs(climb) > 1 || (climb < 0 && next.z < 0) || (climb !== 0 && step.mode !== "fly"))
      return { refusal: message("Refusal.cannotFly", { name }) };
    const heading = legalHeading(moveRules, position, next);
    if (heading === undefined) return { refusal: message("Refusal.wayBlocked", { name }) };
    const ahead = moveRules.at(next);
    if (ahead.factor === Infinity) return { refusal: message("Refusal.creatureInWay", { name }) };
    if (nearsFear(cellCost, ahead)) return { refusal: message("Refusal.frightened", { name }) };
    feet += prices.feet(cellCost, ahead, heading, odd);
    if (feet > allowed + FEET_TOLERANCE) return { refusal: message("Refusal.tooFar", { name }) };
    if (isSlanted(heading)) odd = !odd;
    const leaving = provokedBy(cellCost, ahead, budget) & ~provoked;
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

/** The budget after a walk by hand, from the first of the cells. People may go where a plan may not, so it is measured and not judged. */
export function afterWalk(
  state: SimulationState,
  mover: Combatant,
  budget: TurnBudget,
  cells: readonly GridPosition[],
): TurnBudget {
  const moveRules = new MoveRules(state, mover, travelMode(mover));
  const prices = new StepPrices(moveRules.board, { crawling: has(mover, "prone") });
  let { feetMoved, oddDiagonal } = budget;
  cells.slice(1).forEach((to, index) => {
    const from = cells[index]!;
    const diagonal = state.board.grid.kind === "square" && from.x !== to.x && from.y !== to.y;
    const heading = from.x === to.x && from.y === to.y ? PLUMB : headingOf(diagonal, from.z !== to.z);
    feetMoved += prices.feetMade(moveRules.at(to), heading, oddDiagonal);
    if (isSlanted(heading)) oddDiagonal = !oddDiagonal;
  });
  return { ...budget, feetMoved, oddDiagonal };
}
