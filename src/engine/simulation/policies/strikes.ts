import { boardOf } from "../../board/board.js";
import { aimedPlacements, pointPlacements } from "../../board/placements.js";
import type { Area, AreaPlacement } from "../../board/types.js";
import type { Action } from "../../model/action.js";
import { paymentFor } from "../../rules/economy/budget.js";
import { areAllies, areEnemies, isInPlay, isPresent, withCombatant } from "../../rules/creature/creature.js";
import { checkStep, isAimed } from "../../rules/targeting/legality.js";
import { reachOf } from "../../rules/movement/opportunity.js";
import { getFullResolution } from "../../rules/odds/resolution.js";
import { isVerbal } from "../../rules/creature/speech.js";
import type { Combatant } from "../../model/state.js";
import { isCaughtBy, isEligible, targetsInArea } from "../../rules/targeting/targeting.js";
import type { ActionStep } from "../../model/turn.js";
import { canUseOn, stepOf, withRestOfRoutine, type Scene } from "./script.js";
import { enemiesOf, leastBy, type Station } from "./stations.js";
import { dealsDamage } from "../../model/parts.js";

/** How many places are compared for one shot or one cone, and how many groups and origins are tried for one blast. */
const PLACES_TRIED = 16;
const GROUPS_TRIED = 4;
const ORIGINS_TRIED = 4;

/** A way to use an action now. */
export interface Strike {
  readonly action: Action;
  readonly station: Station;
  readonly step: ActionStep;
  /** With the rest of its Multiattack, and with what befalls allies subtracted. */
  readonly worth: number;
}

/** What a script wants of its actions. */
export interface Purpose {
  isServedBy(action: Action): boolean;
  /** Hit points: what one use does to the target. */
  harm(scene: Scene, action: Action, self: Combatant, target: Combatant): number;
  /** Of the enemies that an action can reach, the lowest is its target. */
  rank(scene: Scene, enemy: Combatant): number;
}

/** The most expected damage, on the enemy with the least HP. */
export const DAMAGE: Purpose = {
  isServedBy: ({ impacts }) => impacts.some((impact) => dealsDamage(impact) && impact.on !== "self"),
  harm: ({ state, budget }, action, self, target) =>
    getFullResolution(action, self, target, state, budget).expectedDamage,
  rank: (_, { hp, temporaryHp }) => hp + temporaryHp,
};

interface Blast {
  readonly caught: readonly number[];
  readonly placements: readonly AreaPlacement[];
  /** Where an area that starts at its maker was aimed from. */
  readonly station?: Station;
}

function spread<Item>(items: readonly Item[], count: number): Item[] {
  const stride = Math.ceil(items.length / count);
  return items.filter((_, index) => index % stride === 0);
}

/** Finds the best use of each action for one purpose, from a set of stations. */
export class Strikes {
  readonly #scene: Scene;
  readonly #stations: readonly Station[];
  readonly #purpose: Purpose;
  /** By rank. */
  readonly #enemies: readonly Combatant[];
  readonly #bodies: readonly Combatant[];
  readonly #vantages = new Map<string, Station | undefined>();
  readonly #blasts = new Map<string, Blast[]>();

  constructor(scene: Scene, stations: readonly Station[], purpose: Purpose) {
    const { state, self } = scene;
    this.#scene = scene;
    this.#stations = stations;
    this.#purpose = purpose;
    this.#enemies = enemiesOf(state, self).sort((a, b) => purpose.rank(scene, a) - purpose.rank(scene, b));
    this.#bodies = state.combatants.filter((other) => other.id !== self.id && isPresent(other));
  }

  best(): Strike | undefined {
    const { usable, self } = this.#scene;
    const strikes = usable.flatMap((action) => {
      if (!this.#purpose.isServedBy(action)) return [];
      if (action.concentration && self.concentratingOn) return [];
      const { targeting } = action;
      return (targeting.type === "area" ? this.#onArea(action, targeting.area) : this.#onFirst(action)) ?? [];
    });
    return leastBy(strikes, ({ worth }) => -worth);
  }

  #harm(action: Action, self: Combatant, target: Combatant): number {
    return this.#purpose.harm(this.#scene, action, self, target);
  }

  /** Those that leave the movement which the action itself takes. */
  #stationsFor(action: Action): readonly Station[] {
    const { state, self, budget } = this.#scene;
    if (!action.takesFeet) return this.#stations;
    return this.#stations.filter(({ feet }) =>
      paymentFor(state, self, action, { ...budget, feetMoved: budget.feetMoved + feet }),
    );
  }

  /** The nearest of the stations that give the best odds. */
  #vantage(action: Action, target: Combatant): Station | undefined {
    const { state } = this.#scene;
    const key = `${target.id}|${action.attack?.kind}|${isVerbal(action)}|${action.takesFeet}|${JSON.stringify(action.targeting)}`;
    if (!this.#vantages.has(key)) {
      const board = boardOf(state.board);
      const inRange = this.#stationsFor(action).filter(
        (at) => board.distance(at, target) <= reachOf(action) && canUseOn(state, at.self, action, target),
      );
      const compared = action.attack ? spread(inRange, PLACES_TRIED) : inRange.slice(0, 1);
      const odds = ({ self }: Station): number => getFullResolution(action, self, target, state).hitChance;
      this.#vantages.set(
        key,
        leastBy(compared, (station) => -odds(station)),
      );
    }
    return this.#vantages.get(key);
  }

  #onFirst(action: Action): Strike | undefined {
    const { state, self, budget } = this.#scene;
    const { targeting } = action;
    if (targeting.type !== "creatures") return undefined;
    const eligible = this.#enemies.filter(
      (enemy) => isEligible(state, self, action, enemy) && paymentFor(state, self, action, budget, [enemy.id]),
    );
    for (const first of eligible) {
      const station = this.#vantage(action, first);
      if (!station || !isEligible(state, station.self, action, first)) continue;
      const reaches = (used: Action, enemy: Combatant): boolean => canUseOn(state, station.self, used, enemy);
      const worth = (used: Action): number => (reaches(used, first) ? this.#harm(used, station.self, first) : 0);
      if (worth(action) <= 0) continue;
      const others = targeting.repeats
        ? new Array<Combatant>(targeting.count - 1).fill(first)
        : eligible.filter((enemy) => enemy !== first && reaches(action, enemy)).slice(0, targeting.count - 1);
      const total = others.reduce(
        (sum, enemy) => sum + this.#harm(action, station.self, enemy),
        withRestOfRoutine(this.#scene, action, first.id, worth),
      );
      return {
        action,
        station,
        worth: total,
        step: stepOf(
          action,
          [first, ...others].map(({ id }) => id),
        ),
      };
    }
    return undefined;
  }

  #blastsOf(action: Action, area: Area): Blast[] {
    const { state, self } = this.#scene;
    const key = `${isAimed(action)}|${action.takesFeet}|${JSON.stringify(area)}`;
    let blasts = this.#blasts.get(key);
    if (blasts) return blasts;
    const board = boardOf(state.board);
    const bodies = this.#bodies;
    const wanted = bodies.flatMap((body, index) => (areEnemies(self, body) && isInPlay(body) ? [index] : []));
    if (isAimed(action)) {
      const near = this.#stationsFor(action).filter((at) =>
        this.#enemies.some((enemy) => board.distance(at, enemy) <= area.size),
      );
      blasts = spread(near, PLACES_TRIED).flatMap((station) =>
        aimedPlacements(board, area, station.self, bodies, wanted).map(({ caught, placement }) => ({
          caught,
          station,
          placements: [placement],
        })),
      );
    } else blasts = pointPlacements(board, area, bodies, wanted);
    this.#blasts.set(key, blasts);
    return blasts;
  }

  #onArea(action: Action, area: Area): Strike | undefined {
    const { state, self, budget } = this.#scene;
    const worths = this.#bodies.map((body) => {
      const sign = areAllies(self, body) ? -1 : Number(areEnemies(self, body) && isInPlay(body));
      return isCaughtBy(state, self, action, body) ? sign * this.#harm(action, self, body) : 0;
    });
    const ranked = this.#blastsOf(action, area)
      .map((blast) => ({ ...blast, worth: blast.caught.reduce((sum, index) => sum + worths[index]!, 0) }))
      .filter(({ worth }) => worth > 0)
      .sort((first, second) => second.worth - first.worth);
    for (const { worth, placements, station: aimedFrom } of ranked.slice(0, GROUPS_TRIED)) {
      for (const station of aimedFrom ? [aimedFrom] : spread(this.#stationsFor(action), PLACES_TRIED)) {
        const moved = withCombatant(state, station.self);
        for (const placement of spread(placements, ORIGINS_TRIED)) {
          const targets = targetsInArea(moved, station.self, action, placement).map(({ id }) => id);
          const step = { ...stepOf(action, targets), placement };
          if (!targets.includes(self.id) && !checkStep(moved, self.id, step, budget))
            return { action, station, step, worth };
        }
      }
    }
    return undefined;
  }
}
