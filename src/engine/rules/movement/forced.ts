/** Where a creature ends up when it is pushed or dragged, and what a fall does to it. */
import { boardOf } from "../../board/board.js";
import { pushPath } from "../../board/push.js";
import type { GridPosition } from "../../board/types.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { Formula } from "../../model/vocabulary.js";
import { isPresent, moved } from "../creature/creature.js";
import { hasFeature } from "../creature/effective-stats.js";
import { ADJACENT } from "../creature/nearness.js";
import { footingOf, isBuried } from "./footing.js";
import { isInWater } from "./water.js";

const FEET_PER_FALLING_DIE = 10;
const MOST_FALLING_DICE = 20;

/** Bludgeoning damage. Whoever takes any of it lands prone. */
export function fallingDamage(feet: number): Formula | undefined {
  const dice = Math.min(MOST_FALLING_DICE, Math.floor(feet / FEET_PER_FALLING_DIE));
  return dice > 0 ? `${dice}d6` : undefined;
}

export interface Landing {
  /** The cells that it is pushed through. */
  readonly path: readonly GridPosition[];
  /** Where it comes to rest, and the feet that it has fallen to get there. */
  readonly position: GridPosition;
  readonly drop: number;
}

/** Negative feet pull. */
export function landingOf(state: SimulationState, creature: Combatant, source: Combatant, feet: number): Landing {
  const blockers = state.combatants.filter(
    ({ id, dead, hidden }) => id !== creature.id && id !== source.id && !dead && !hidden,
  );
  const path = isBuried(state, creature) ? [] : pushPath(boardOf(state.board), creature, source, feet, blockers);
  const end = moved(creature, path.at(-1) ?? creature.position);
  const footing = footingOf(state);
  const staysUp =
    path.length === 0 ||
    end.position.z <= 0 ||
    creature.profile.speeds.fly > 0 ||
    isInWater(state, end) ||
    footing.isOnUnknownGround(creature) ||
    (hasFeature(creature, "spider-climb") && footing.isClinging(creature));
  const z = staysUp ? end.position.z : footing.surfaceUnder(end);
  return { path, position: { ...end.position, z }, drop: (end.position.z - z) * state.board.cellFeet };
}

/**
 * Where a dragged creature is once its grappler has walked the `trail`, which ends where the grappler now is: in the last
 * free space on it. Nothing, if it need not move or has no room.
 */
export function draggedTo(
  state: SimulationState,
  held: Combatant,
  grappler: Combatant,
  trail: readonly GridPosition[],
): GridPosition | undefined {
  const board = boardOf(state.board);
  const isHeldAt = (position: GridPosition): boolean => {
    const body = { position, span: held.span };
    return board.distance(grappler, body) <= ADJACENT && board.hasLineOfEffect(grappler, body);
  };
  if (isHeldAt(held.position)) return undefined;
  const footing = footingOf(state);
  const back = Array.from({ length: held.span }, (_, cells) => cells);
  return trail
    .toReversed()
    .flatMap((position) =>
      board.cellsOf({ position, span: grappler.span }).map((cell) => board.positionOf(cell, position.z)),
    )
    .flatMap(({ x, y, z }) => back.flatMap((dy) => back.map((dx) => ({ x: x - dx, y: y - dy, z }))))
    .find((position) => {
      const body = { position, span: held.span };
      if (!board.contains(position.x, position.y) || !isHeldAt(position)) return false;
      if (!board.fits(board.indexOf(position.x, position.y), held.span, position.z)) return false;
      const isTaken = state.combatants.some(
        (other) => other.id !== held.id && isPresent(other) && board.overlaps(body, other),
      );
      return !isTaken && ["ground", "water"].includes(footing.mediumAt(body));
    });
}
