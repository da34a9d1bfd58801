/** A creature that fights away from its allies is met by more enemies than they can answer, so a side moves as one. */
import type { Body } from "../../board/types.js";
import { ADJACENT } from "../../rules/creature/nearness.js";
import { takesTurn } from "../../rules/creature/effective-stats.js";
import type { Appraisal } from "../appraisal.js";
import { matchupOf } from "../estimate/matchup.js";
import { ALLIES_WEIGHED, COHESION } from "../weights.js";

/** An ally, the feet within which it could strike at whoever attacks the creature, and what its help is worth. */
interface Backer {
  readonly ally: Body;
  readonly feet: number;
  readonly value: number;
}

export class Cohesion {
  readonly #appraisal: Appraisal;
  readonly #backers: readonly Backer[];
  readonly #perFoot: number;

  /** `areaShare` of the enemies' damage comes from those with an area, which punishes a crowd. */
  constructor(appraisal: Appraisal, areaShare: number) {
    const { state, self, weights, caution, turnValue } = appraisal;
    const [enemy] = appraisal.enemies;
    const stake = weights.cohesion * Math.max(0, 1 - areaShare / COHESION.scattersAt) * caution * turnValue;
    const allies = appraisal.allies.filter((ally) => takesTurn(ally, state.rules)).slice(0, ALLIES_WEIGHED);
    const strength = allies.reduce((sum, ally) => sum + appraisal.threatOf(ally), 0);
    this.#appraisal = appraisal;
    this.#perFoot = (COHESION.perStride * stake) / Math.min(COHESION.feet, appraisal.strideOf(self) || Infinity);
    this.#backers =
      !enemy || stake === 0
        ? []
        : allies.map((ally) => {
            const { melee, ranged } = matchupOf(state, ally, enemy);
            const feet = appraisal.strideOf(ally) + Math.max(melee.range, ranged.range) - ADJACENT;
            return { ally, feet, value: (stake * appraisal.threatOf(ally)) / strength };
          });
  }

  /** Weighted, and never positive. */
  at(body: Body): number {
    if (this.#backers.length === 0) return 0;
    let nearest: number = COHESION.feet;
    let forgone = 0;
    for (const { ally, feet, value } of this.#backers) {
      const distance = this.#appraisal.board.distance(body, ally);
      nearest = Math.min(nearest, distance);
      if (distance > feet) forgone += value;
    }
    return -forgone - this.#perFoot * Math.max(0, nearest - COHESION.slack);
  }
}
