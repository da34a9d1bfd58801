/** The heights at which a plan may gain anything. Each level more is as much work again as the floor. */
import { highestWall } from "../../board/variants.js";
import type { MovementMode } from "../../model/vocabulary.js";
import { canClimbWalls, footingOf, isBuried } from "../../rules/movement/footing.js";
import { LOW_WALL } from "../../rules/movement/locomotion.js";
import { isInWater } from "../../rules/movement/water.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import { matchupOf } from "../../scoring/estimate/matchup.js";
import type { PositionScorer } from "../../scoring/position/position.js";

/** In cells. A creature that is beyond them can always come back. */
export interface Heights {
  readonly bottom: number;
  readonly top: number;
}

/** A burrower goes under to flee, to glide past a wall, or to come up to enemies that it cannot reach yet. */
function wouldDive(appraisal: Appraisal, scorer: PositionScorer): boolean {
  const { self, enemies } = appraisal;
  const { burrow, fly } = self.profile.speeds;
  if (burrow === 0 || fly > 0) return false;
  if (scorer.fleeing || scorer.attraction.atAnyCost) return true;
  return !scorer.hasActed && !enemies.some((enemy) => appraisal.canEngage(self, enemy));
}

export function heightsFor(appraisal: Appraisal, scorer: PositionScorer, mode: MovementMode): Heights {
  const { state, self, board, weights } = appraisal;
  const { ceiling, cellFeet } = state.board;
  const enemies = scorer.danger.threats.map(({ enemyReach }) => enemyReach.enemy);
  const leavesGround = self.profile.speeds.fly > 0 || canClimbWalls(self) || isInWater(state, self);
  const goals = enemies.map((enemy) => {
    if (mode !== "fly") return leavesGround ? enemy.position.z : 0;
    const { melee, ranged } = matchupOf(state, enemy, self);
    const earthbound = enemy.profile.speeds.fly === 0 && melee.damage > ranged.damage && weights.danger > 0;
    return enemy.position.z + (earthbound ? board.cellsWithin(melee.range) + 1 : 0);
  });
  const wall = board.hasHeights ? highestWall(state.board, leavesGround ? ceiling * cellFeet : LOW_WALL) : 0;
  const depths = enemies.map((enemy) => (isBuried(state, enemy) ? 0 : enemy.position.z));
  return {
    top: Math.max(footingOf(state).summit, Math.min(ceiling, Math.max(Math.ceil(wall / cellFeet), ...goals))),
    bottom: Math.min(wouldDive(appraisal, scorer) ? -1 : 0, ...depths),
  };
}
