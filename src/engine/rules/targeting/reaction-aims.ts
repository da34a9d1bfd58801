/** Whom a reaction involves besides the creature that caused it, and where it leads. */
import { boardOf } from "../../board/board.js";
import { LIMITS } from "../../board/limits.js";
import type { GridPosition } from "../../board/types.js";
import type { Action } from "../../model/action.js";
import { freshBudget } from "../economy/budget.js";
import { areAllies, areEnemies, CELLS_ACROSS, isInPlay, isUp, sizeRank, withCombatant } from "../creature/creature.js";
import { MoveRules } from "../movement/move-rules.js";
import { walkPath } from "../movement/walk-path.js";
import { reachOf } from "../movement/opportunity.js";
import { ADJACENT } from "../creature/nearness.js";
import { statsOf } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { canTeleportTo } from "./targeting.js";
import { SIZES, type MovementMode, type Size } from "../../model/vocabulary.js";

/** How far from the first half of a creature the second may be put. */
const SPLIT_FEET = 15;

export interface Halves {
  readonly size: Size;
  readonly span: number;
  readonly hp: number;
  /** Of the second. */
  readonly position: GridPosition;
}

/** The ally that takes a redirected attack: the hardest to hit, and then the healthiest. */
export function standInFor(state: SimulationState, self: Combatant, feet: number): Combatant | undefined {
  const board = boardOf(state.board);
  return state.combatants
    .filter((ally) => ally.id !== self.id && areAllies(ally, self) && isInPlay(ally))
    .filter((ally) => ["sm", "med"].includes(ally.profile.size) && ally.span === self.span)
    .filter((ally) => board.distance(self, ally) <= feet && board.hasLineOfEffect(self, ally))
    .sort((a, b) => statsOf(b).ac - statsOf(a).ac || b.hp - a.hp)[0];
}

/** The spaces for a creature within this many feet of another, nearest first. */
export function spacesAround(state: SimulationState, other: Combatant, span: number, feet: number): GridPosition[] {
  const board = boardOf(state.board);
  const cells = Math.ceil(feet / state.board.cellFeet) + Math.max(span, other.span);
  const offsets = Array.from({ length: 2 * cells + 1 }, (_, index) => index - cells);
  const gap = (position: GridPosition): number => board.distance({ position, span }, other);
  return offsets
    .flatMap((x) => offsets.map((y) => ({ x: other.position.x + x, y: other.position.y + y, z: 0 })))
    .filter((position) => board.contains(position.x, position.y) && gap(position) <= feet)
    .sort((a, b) => gap(a) - gap(b));
}

/** Where a teleport ends: nearest to the creature that it pursues, or else beside the most enemies. */
export function landingBy(
  state: SimulationState,
  self: Combatant,
  action: Action,
  quarry: Combatant,
): GridPosition | undefined {
  const isFree = (position: GridPosition): boolean => canTeleportTo(state, self, reachOf(action), position);
  const feet = action.targeting.type === "teleport" && action.targeting.beside;
  if (feet) return spacesAround(state, quarry, self.span, feet).find(isFree);
  const board = boardOf(state.board);
  const enemies = enemiesOf(state, self).filter((enemy) => board.distance(self, enemy) <= reachOf(action) + ADJACENT);
  const caught = (position: GridPosition): number =>
    enemies.filter((enemy) => board.distance({ position, span: self.span }, enemy) <= ADJACENT).length;
  return enemies
    .flatMap((enemy) => spacesAround(state, enemy, self.span, ADJACENT))
    .filter((position) => caught(position) > caught(self.position))
    .sort((a, b) => caught(b) - caught(a))
    .find(isFree);
}

function enemiesOf(state: SimulationState, self: Combatant): Combatant[] {
  return state.combatants.filter((other) => areEnemies(self, other) && isInPlay(other));
}

/** Takes whichever step leads farthest from the nearest enemy, for as long as one does. */
export function flightOf(
  state: SimulationState,
  self: Combatant,
  mode: MovementMode,
  budget = freshBudget(),
): GridPosition[] {
  const moveRules = new MoveRules(state, self, mode);
  const { board } = moveRules;
  const path: GridPosition[] = [];
  for (let here = self.position; ;) {
    const next = board
      .stepsFrom(board.indexOf(here.x, here.y), self.span)
      .map(({ to }) => ({ ...board.positionOf(to), z: here.z }))
      .filter((cell) => moveRules.feetToEnemy(cell) > moveRules.feetToEnemy(here))
      .sort((a, b) => moveRules.feetToEnemy(b) - moveRules.feetToEnemy(a))
      .find((cell) => "feet" in walkPath(state, self, { mode, path: [...path, cell] }, budget));
    if (!next) return path;
    path.push((here = next));
  }
}

/** What each half of a creature that splits is like, and the nearest free space for the second. */
export function halvesOf(state: SimulationState, self: Combatant): Halves | undefined {
  const rank = sizeRank(self.profile.size);
  const { combatants } = state;
  const isFull = combatants.filter(isUp).length >= LIMITS.combatants || combatants.length >= LIMITS.tokens;
  if (rank < sizeRank("med") || isFull) return undefined;
  const size = SIZES[rank - 1]!;
  const span = Math.min(self.span, CELLS_ACROSS[size]);
  const first = { ...self, span };
  const position = spacesAround(state, first, span, SPLIT_FEET).find((space) =>
    canTeleportTo(withCombatant(state, first), { ...first, id: "" }, Infinity, space),
  );
  return position && { size, span, hp: Math.floor(self.hp / 2), position };
}
