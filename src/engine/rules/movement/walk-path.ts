import type { GridPosition } from "../../board/types.js";
import { message, type Message } from "../../message.js";
import { allowancesOf, MoveRules, type CellCost } from "./move-rules.js";
import { headingOf, isSlanted, nearsFear, paceOf, PLUMB, provokedBy, StepPrices } from "./step-rules.js";
import { has, travelMode } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { MoveStep, StepMode, TurnBudget } from "../../model/turn.js";

/** Feet. Sums of exact diagonals and metric cells carry rounding errors. */
export const FEET_TOLERANCE = 1e-6;

export interface WalkedPath {
  readonly feet: number;
  readonly budget: TurnBudget;
  /** Entering the path's cell `index` gives `by` an opportunity attack. Each enemy is named once. */
  readonly provocations: readonly { readonly index: number; readonly by: string }[];
  /** For each cell of the path: how it is entered, whether a move may end there, and whether the step leads through something solid. */
  readonly cells: readonly { readonly mode: StepMode; readonly canStop: boolean; readonly through: boolean }[];
}

/** A sloping step is made at the higher of its two levels. Nothing, if a wall, a ledge or the edge of the board is in the way. */
export function stepBetween(
  moveRules: MoveRules,
  from: GridPosition,
  to: GridPosition,
): { heading: number; through: boolean } | undefined {
  const { board, narrowSpan } = moveRules;
  if (!board.contains(to.x, to.y)) return undefined;
  const [low, high] = from.z < to.z ? [from, to] : [to, from];
  if (from.z !== to.z && !moveRules.isOpenAbove(low)) return undefined;
  const end = board.indexOf(to.x, to.y);
  if (board.indexOf(from.x, from.y) === end) return from.z === to.z ? undefined : { heading: PLUMB, through: false };
  const start = { ...from, z: high.z };
  const exit = moveRules.exitsFrom(start, narrowSpan).find((each) => each >> 1 === end);
  if (exit === undefined) return undefined;
  return { heading: headingOf((exit & 1) === 1, from.z !== to.z), through: moveRules.leadsThrough(start, exit) };
}

/** Whether the creature has a hold all the way. */
export function hasHold(moveRules: MoveRules, from: GridPosition, to: GridPosition, ahead: CellCost): boolean {
  return ahead.mode !== "jump" && (to.z <= from.z || moveRules.at({ ...from, z: to.z }).mode !== "jump");
}

/** A jump is one step off, and then straight down. */
function isPartOfJump(from: GridPosition, to: GridPosition, index: number): boolean {
  return to.z === from.z - 1 && (index === 0 || (to.x === from.x && to.y === from.y));
}

/**
 * Checks and prices a path. With `passing`, it is only a stretch of a longer one, and may end anywhere.
 */
export function walkPath(
  state: SimulationState,
  mover: Combatant,
  step: Pick<MoveStep, "path" | "mode" | "drags">,
  budget: TurnBudget,
  passing = false,
): WalkedPath | { readonly refusal: Message } {
  const { name } = mover;
  const allowances = allowancesOf(state, mover, budget);
  const moveRules = new MoveRules(state, mover, step.mode, Math.max(...allowances));
  const gait = { crawling: has(mover, "prone"), disengaged: budget.disengaged, ...(step.drags && moveRules.dragging) };
  const prices = new StepPrices(moveRules.board, gait);
  const cells: WalkedPath["cells"][number][] = [];
  const provocations: { index: number; by: string }[] = [];
  let [position, cellCost] = [mover.position, moveRules.at(mover.position)];
  let [feet, odd, provoked] = [0, budget.oddDiagonal, 0];

  for (const [index, next] of step.path.entries()) {
    if (Math.abs(next.z - position.z) > 1) return { refusal: message("Refusal.cannotFly", { name }) };
    const { heading, through = false } = stepBetween(moveRules, position, next) ?? {};
    if (heading === undefined) return { refusal: message("Refusal.wayBlocked", { name }) };
    const ahead = moveRules.at(next);
    if (step.mode === "jump" ? !isPartOfJump(position, next, index) : !hasHold(moveRules, position, next, ahead)) {
      const isLevel = moveRules.locomotion.footing.mediumAt({ position: next, span: mover.span }) === "ground";
      return {
        refusal: message(isLevel && next.z === position.z ? "Refusal.leavesWater" : "Refusal.cannotFly", { name }),
      };
    }
    if (ahead.factor === Infinity) return { refusal: message("Refusal.creatureInWay", { name }) };
    if (nearsFear(cellCost, ahead)) return { refusal: message("Refusal.frightened", { name }) };
    feet += prices.feet(cellCost, ahead, heading, odd, through);
    const { mode, speed } = paceOf(cellCost, ahead);
    if (feet > allowances[speed]! + FEET_TOLERANCE) return { refusal: message("Refusal.tooFar", { name }) };
    cells.push({ mode: step.mode === "jump" ? step.mode : mode, canStop: ahead.canStop, through });
    if (isSlanted(heading)) odd = !odd;
    const leaving = provokedBy(cellCost, ahead, gait) & ~provoked;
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
    cells,
    budget: { ...budget, feetMoved: budget.feetMoved + feet, oddDiagonal: odd, runUp: mover.position },
  };
}

/** The path as one step for each mode of movement, as far as the creature could stop where the mode changes. */
export function cutByMode(
  { path }: Pick<MoveStep, "path">,
  { cells }: WalkedPath,
): Pick<MoveStep, "type" | "path" | "mode">[] {
  const steps: { type: "move"; path: GridPosition[]; mode: StepMode }[] = [];
  cells.forEach(({ mode }, index) => {
    const last = steps.at(-1);
    if (last && (last.mode === mode || !cells[index - 1]!.canStop)) last.path.push(path[index]!);
    else steps.push({ type: "move", path: [path[index]!], mode });
  });
  return steps;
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
    const pace = paceOf(moveRules.at(from), moveRules.at(to));
    // A token that is dragged through the air has been given some way to be there.
    feetMoved += prices.feetMade(pace.mode === "jump" ? { ...pace, factor: 1 } : pace, heading, oddDiagonal);
    if (isSlanted(heading)) oddDiagonal = !oddDiagonal;
  });
  return { ...budget, feetMoved, oddDiagonal };
}
