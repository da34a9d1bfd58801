import { boardOf } from "../../board/board.js";
import type { Action } from "../../model/action.js";
import { paymentFor } from "../../rules/economy/budget.js";
import { combatantOf } from "../../rules/creature/creature.js";
import { reachOf } from "../../rules/movement/opportunity.js";
import type { Combatant } from "../../model/state.js";
import { isEligible } from "../../rules/targeting/targeting.js";
import type { TurnAction } from "../../model/turn.js";
import { PASS, type Policy } from "../policy.js";
import {
  canUseOn,
  averageDamage,
  closeIn,
  maneuverOf,
  sceneOf,
  stepOf,
  withRestOfRoutine,
  type Scene,
} from "./script.js";
import { enemiesOf, gapTo, leastBy, stationsOf, type Station } from "./stations.js";

type Choose = (scene: Scene, weapons: readonly Action[], target: Combatant) => Action | undefined;

function weaponsOf({ usable, self }: Scene): Action[] {
  const isWeapon = (action: Action): boolean => action.attack !== undefined && action.spellLevel === undefined;
  const attacks = usable.filter(
    ({ attack, cost, targeting }) => attack && cost === "action" && targeting.type === "creatures",
  );
  return self.profile.actions.some(isWeapon) ? attacks.filter(isWeapon) : attacks;
}

/** The first station, and so the cheapest, from which one of the weapons reaches an enemy. */
function attack(
  scene: Scene,
  stations: readonly Station[],
  weapons: readonly Action[],
  choose: Choose,
  far = false,
): TurnAction[] | undefined {
  const { state, self, budget } = scene;
  if (weapons.length === 0) return undefined;
  const board = boardOf(state.board);
  const walks = new Map(enemiesOf(state, self).map((enemy) => [enemy, gapTo(state, self, [enemy])(self.position)]));
  const enemies = [...walks.keys()].sort((first, second) => walks.get(first)! - walks.get(second)! || 0);
  const farthest = Math.max(...weapons.map(reachOf));
  for (const station of stations) {
    for (const enemy of enemies) {
      const feet = board.distance(station, enemy);
      if (feet > farthest) continue;
      const reaches = (weapon: Action): boolean =>
        (far || (weapon.targeting.type === "creatures" && feet <= weapon.targeting.range)) &&
        canUseOn(state, station.self, weapon, enemy) &&
        isEligible(state, station.self, weapon, enemy) &&
        paymentFor(state, self, weapon, budget, [enemy.id]) !== undefined;
      const weapon = choose(scene, weapons.filter(reaches), enemy);
      if (weapon) return [...station.moves(), stepOf(weapon, [enemy.id])];
    }
  }
  return undefined;
}

function planTurn(scene: Scene, choose: Choose, attacksAgain: boolean): TurnAction[] {
  const { state, self, budget } = scene;
  const hasActed = budget.actions === 0;
  if (budget.kind !== "turn" || (hasActed && (!attacksAgain || budget.routineLength === 0))) return [PASS];
  const stand = maneuverOf(scene, "stand");
  if (stand) return [stepOf(stand)];
  const weapons = weaponsOf(scene);
  if (hasActed && weapons.length === 0) return [PASS];
  const stations = stationsOf(state, self, budget);
  const ofKind = (kind: string): Action[] => weapons.filter((weapon) => weapon.attack?.kind === kind);
  return (
    attack(scene, stations, ofKind("melee"), choose) ??
    attack(scene, stations, ofKind("ranged"), choose) ??
    attack(scene, stations, ofKind("ranged"), choose, true) ?? [...closeIn(scene, stations), PASS]
  );
}

/** One attack with its first weapon on the nearest enemy, in melee if it can get there. */
export const mook: Policy = {
  plan: (state, id, budget) => ({
    steps: planTurn(sceneOf(state, combatantOf(state, id), budget), (_, weapons) => weapons[0], false),
  }),
  react: (_state, _id, { event }, options) =>
    (event === "leaves-reach" && options.find(({ attack }) => attack)) || null,
  resist: () => false,
};

const hardestHitting: Choose = (scene, weapons, target) =>
  leastBy(weapons, (weapon) => -withRestOfRoutine(scene, weapon, target.id, averageDamage));

/** The same, with Multiattack and the weapon with the best average damage. */
export const mookPlus: Policy = {
  ...mook,
  plan: (state, id, budget) => ({
    steps: planTurn(sceneOf(state, combatantOf(state, id), budget), hardestHitting, true),
  }),
  react: (_state, _id, { event }, options) =>
    (event === "leaves-reach" &&
      leastBy(
        options.filter(({ attack }) => attack),
        (option) => -averageDamage(option),
      )) ||
    null,
};
