import { catches } from "../../board/areas.js";
import { boardOf } from "../../board/board.js";
import type { AreaPlacement, GridPosition } from "../../board/types.js";
import type { Action } from "../../model/action.js";
import { areEnemies, isAffected, isInPlay, isPresent } from "../creature/creature.js";
import { COVER_BONUS, coverByStatus } from "../modifiers/cover.js";
import { footingOf, isBuried } from "../movement/footing.js";
import { FEET_TOLERANCE } from "../movement/walk-path.js";
import { reachOf } from "../movement/opportunity.js";
import { blindnessToPlace, perceives } from "../perception/perception.js";
import { canAct, has, statsOf } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { meets } from "../mechanics/requirement.js";

export function isCharmedBy(creature: Combatant, other: Combatant): boolean {
  return (
    has(creature, "charmed") &&
    creature.effects.some((effect) => effect.sourceId === other.id && effect.conditions?.includes("charmed"))
  );
}

/** It does not tell friend from foe. */
function turnsOn(self: Combatant, other: Combatant): boolean {
  const { features, compulsion } = statsOf(self);
  return other.id !== self.id && (features.has("berserk") || compulsion?.to === "lashOut");
}

/** Whether the action may be aimed at this creature from somewhere. */
export function isEligible(state: SimulationState, self: Combatant, action: Action, target: Combatant): boolean {
  const { targeting } = action;
  if (targeting.type !== "creatures") return false;
  if (!isAffected(targeting.affects, self, target) && !(targeting.affects === "enemy" && turnsOn(self, target)))
    return false;
  if (target.id !== self.id) {
    if (!isPresent(target) || coverByStatus(target) === "total" || has(target, "ethereal") !== has(self, "ethereal"))
      return false;
    if (isBuried(state, target)) return false;
    if (targeting.affects !== "ally" && isCharmedBy(self, target)) return false;
  }
  return meets(action.requires?.target, { state, self, target, action });
}

/** Whether the target is within range, in line of effect, and seen if it has to be. */
export function canReach(state: SimulationState, self: Combatant, action: Action, target: Combatant): boolean {
  if (target.id === self.id) return true;
  if (isBuried(state, self) || isBuried(state, target)) return false;
  const board = boardOf(state.board);
  if (board.distance(self, target) > reachOf(action) + FEET_TOLERANCE || !board.hasLineOfEffect(self, target))
    return false;
  return action.targeting.type !== "creatures" || !action.targeting.needsSight || perceives(state, self, target);
}

/** Whether an area that covers this creature does anything to it. */
export function isCaughtBy(state: SimulationState, self: Combatant, action: Action, target: Combatant): boolean {
  const { targeting } = action;
  if (
    targeting.type !== "area" ||
    !isPresent(target) ||
    has(target, "ethereal") !== has(self, "ethereal") ||
    has(target, "coverTotal")
  )
    return false;
  if (isBuried(state, target)) return false;
  // An area that starts at its maker spares it, unless it is meant for allies.
  if (target.id === self.id && targeting.range === 0 && targeting.affects !== "ally") return false;
  return isAffected(targeting.affects, self, target) && meets(action.requires?.target, { state, self, target, action });
}

export function targetsInArea(
  state: SimulationState,
  self: Combatant,
  action: Action,
  placement: AreaPlacement,
): Combatant[] {
  const board = boardOf(state.board);
  return state.combatants
    .map((creature) => (creature.id === self.id ? self : creature))
    .filter((target) => isCaughtBy(state, self, action, target) && catches(board, placement, target));
}

/** Those whom the GM has hidden. No plan knows of them, but an area that is set off does not spare them. */
export function hiddenInArea(
  state: SimulationState,
  self: Combatant,
  action: Action,
  placement: AreaPlacement | undefined,
): Combatant[] {
  if (!placement) return [];
  return state.combatants.filter(
    (target) =>
      target.hidden &&
      isCaughtBy(state, self, action, { ...target, hidden: false }) &&
      catches(boardOf(state.board), placement, target),
  );
}

/** A free space on the ground that the creature can see, within range. */
export function canTeleportTo(state: SimulationState, self: Combatant, range: number, position: GridPosition): boolean {
  const board = boardOf(state.board);
  const { x, y, z } = position;
  const body = { position, span: self.span };
  if (x < 0 || y < 0 || x >= state.board.width || y >= state.board.height || z < 0) return false;
  if (z !== footingOf(state).surfaceUnder(body) || footingOf(state).mediumAt(body) === "solid") return false;
  const cell = board.indexOf(x, y);
  if (!board.fits(cell, self.span, z) || board.isOnStairs(cell, self.span)) return false;
  if (board.travelFeet({ position, span: 1 }, { position: self.position, span: 1 }) > range + FEET_TOLERANCE)
    return false;
  return (
    !blindnessToPlace(state, self, body) &&
    !state.combatants.some((other) => other.id !== self.id && isPresent(other) && board.overlaps(body, other))
  );
}

/** No enemy may have a clear view: each must be unable to see it, or be behind three-quarters cover of walls. */
export function canHide(state: SimulationState, self: Combatant): boolean {
  if (has(self, "hiding")) return false;
  if (COVER_BONUS[coverByStatus(self)] >= COVER_BONUS["three-quarters"]) return true;
  const board = boardOf(state.board);
  return state.combatants.every(
    (enemy) =>
      !areEnemies(self, enemy) ||
      !isInPlay(enemy) ||
      !canAct(enemy) ||
      !perceives(state, enemy, self) ||
      (state.rules === "2024" && board.cover(enemy, self, []) === "three-quarters"),
  );
}

export const HIDE_DC_2024 = 15;

/** 2014: at least the best passive Perception among the enemies. 2024: a fixed DC. */
export function hideDc(state: SimulationState, self: Combatant): number {
  if (state.rules === "2024") return HIDE_DC_2024;
  const watchers = state.combatants.filter((enemy) => areEnemies(self, enemy) && isInPlay(enemy));
  return 10 + Math.max(0, ...watchers.map((enemy) => enemy.profile.skills.perception));
}
