import { boardOf } from "../../board/board.js";
import type { Body } from "../../board/types.js";
import type { Action } from "../../model/action.js";
import { spendAction } from "../../rules/economy/budget.js";
import { areAllies, combatantOf, isPresent } from "../../rules/creature/creature.js";
import { canBeHealed } from "../../rules/odds/impacts.js";
import { acBonusOf, countersSpells, softens } from "../../rules/targeting/reaction-options.js";
import { ADJACENT } from "../../rules/creature/nearness.js";
import { getFullResolution } from "../../rules/odds/resolution.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { isEligible } from "../../rules/targeting/targeting.js";
import type { TurnAction } from "../../model/turn.js";
import { PASS, type Policy } from "../policy.js";
import { canUseOn, averageDamage, closeIn, maneuverOf, sceneOf, stepOf, type Scene } from "./script.js";
import { advance, enemiesOf, leastBy, stationsOf, type Station } from "./stations.js";
import { DAMAGE, Strikes, type Purpose, type Strike } from "./strikes.js";
import type { TriggerEvent } from "../../model/event.js";
import { effectsIn, healingIn, ofKind } from "../../model/parts.js";
import { alterationsOf } from "../../rules/mechanics/alteration.js";

/** Where the scripts that share this turn differ. */
export interface Doctrine {
  /** The best use of an action, bonus action or legendary action. */
  strike(scene: Scene, stations: readonly Station[]): Strike | undefined;
  /** The way forward when there is none. */
  approach(scene: Scene, stations: readonly Station[]): TurnAction[];
}

/** A bonus action leaves the action for damage. After that, the lowest slot will do. */
const priceOf = ({ cost, spellLevel = 0 }: Action): number => (cost === "bonus" ? 0 : 10) + spellLevel;

function rescue({ state, self, usable }: Scene, stations: readonly Station[]): TurnAction[] | undefined {
  const fallen = state.combatants.filter(
    (ally) => areAllies(self, ally) && isPresent(ally) && ally.hp <= 0 && canBeHealed(ally),
  );
  const cures = usable.filter(({ impacts }) => impacts.some((impact) => healingIn(impact) && impact.on !== "self"));
  for (const cure of cures.sort((first, second) => priceOf(first) - priceOf(second))) {
    for (const ally of fallen) {
      const station =
        isEligible(state, self, cure, ally) && stations.find((at) => canUseOn(state, at.self, cure, ally));
      if (station) return [...station.moves(), stepOf(cure, [ally.id])];
    }
  }
  return undefined;
}

/** It risks an opportunity attack only when it could otherwise hurt nobody. */
export function bestStrike(scene: Scene, stations: readonly Station[], purpose: Purpose = DAMAGE): Strike | undefined {
  const safe = stations.filter(({ provokes }) => !provokes);
  return (
    new Strikes(scene, safe, purpose).best() ??
    (safe.length < stations.length ? new Strikes(scene, stations, purpose).best() : undefined)
  );
}

function isRanged({ attack, targeting }: Action): boolean {
  return attack ? attack.kind === "ranged" : targeting.type === "creatures" && targeting.range > 2 * ADJACENT;
}

/** Feet: the range of its best at-will damage, if that is dealt from afar. */
export function shootingRange({ profile }: Combatant): number | undefined {
  const atWill = profile.actions.filter(
    ({ cost, spends = [] }) => cost === "action" && spends.every(({ resource }) => resource.startsWith("quantity.")),
  );
  const ranged = leastBy(atWill.filter(isRanged), (action) => -averageDamage(action));
  if (ranged?.targeting.type !== "creatures" || ranged.properties?.includes("thr")) return undefined;
  const isBest = atWill.every((action) => averageDamage(action) <= averageDamage(ranged));
  return isBest && averageDamage(ranged) > 0 ? ranged.targeting.range : undefined;
}

function feetToNearest(state: SimulationState, body: Body, enemies: readonly Combatant[]): number {
  const board = boardOf(state.board);
  return enemies.reduce((feet, enemy) => Math.min(feet, board.distance(body, enemy)), Infinity);
}

/** After its attacks an archer backs off as far as it can while keeping a shot, and anyone else closes in. */
function reposition({ state, self }: Scene, stations: readonly Station[]): TurnAction[] {
  const safe = stations.filter(({ provokes }) => !provokes);
  const range = shootingRange(self);
  const board = boardOf(state.board);
  const enemies = enemiesOf(state, self);
  const hasShot = (station: Station): boolean =>
    enemies.some((enemy) => board.distance(station, enemy) <= range! && board.hasLineOfEffect(station, enemy));
  const posts = range === undefined ? [] : safe.filter(hasShot);
  return leastBy(posts, (station) => -feetToNearest(state, station, enemies))?.moves() ?? advance(state, self, safe);
}

/** A bonus or free action that makes the chosen strike deal more, such as Rage, or frees an archer for it. */
function preparation(scene: Scene, { action, station, step }: Strike): Action | undefined {
  const { state, self, budget, usable } = scene;
  if (action.cost !== "action" || !action.attack) return undefined;
  if (
    shootingRange(self) &&
    !budget.disengaged &&
    budget.feetMoved === 0 &&
    feetToNearest(state, self, enemiesOf(state, self)) <= ADJACENT
  ) {
    const slipAway = maneuverOf(scene, "disengage", "bonus");
    if (slipAway) return slipAway;
  }
  const target = combatantOf(state, step.targets[0]!);
  const damageOf = (attacker: Combatant): number =>
    getFullResolution(action, attacker, target, state, budget).expectedDamage;
  return usable.find(({ cost, targeting, impacts, concentration }) => {
    if ((cost !== "bonus" && cost !== "free") || targeting.type !== "self" || (concentration && self.concentratingOn))
      return false;
    const gained = impacts.flatMap(effectsIn).map((effect) => ({ ...effect, key: effect.id, sourceId: self.id }));
    return (
      gained.length > 0 && damageOf({ ...station.self, effects: [...self.effects, ...gained] }) > damageOf(station.self)
    );
  });
}

/** A bonus or free action, such as Aggressive or Action Surge, after which there is something to strike. */
function enabler(scene: Scene): Action | undefined {
  const { state, self, budget, usable } = scene;
  return usable.find((action) => {
    const helps =
      action.movement ?? action.maneuvers?.some((maneuver) => maneuver === "dash" || maneuver === "extra-action");
    if (!helps || action.cost === "action" || action.targeting.type !== "self") return false;
    const after = spendAction(state, self, action, [], budget);
    return bestStrike(sceneOf(state, self, after), stationsOf(state, self, after)) !== undefined;
  });
}

export function planTurn(scene: Scene, doctrine: Doctrine): TurnAction[] {
  const { state, self, budget } = scene;
  const stand = maneuverOf(scene, "stand");
  if (stand) return [stepOf(stand)];
  const stations = stationsOf(state, self, budget);
  const healing = rescue(scene, stations);
  if (healing) return healing;

  const strike = doctrine.strike(scene, stations);
  const first = strike ? preparation(scene, strike) : enabler(scene);
  if (first) return [stepOf(first)];
  if (strike) return [...strike.station.moves(), strike.step];
  if (budget.kind !== "turn" || budget.actions === 0) return [...reposition(scene, stations), PASS];

  const approach = doctrine.approach(scene, stations);
  if (approach.some(({ type }) => type === "action")) return [...approach, PASS];
  const fallback = maneuverOf(scene, "escape") ?? maneuverOf(scene, "dodge", "action");
  return [...approach, ...(fallback ? [stepOf(fallback)] : []), PASS];
}

/** Whether a reaction that deals no damage plainly helps against this event. */
function helps(action: Action, { event, action: cause, total = 0, ac = 0, critical }: TriggerEvent): boolean {
  if (countersSpells(action)) return (cause?.spellLevel ?? 0) > 0;
  if (softens(action) || ofKind(alterationsOf(action), "disadvantage")) return true;
  if (action.impacts.some(({ outcomes }) => ofKind(outcomes, "split") ?? ofKind(outcomes, "use"))) return true;
  return event === "attacked" && !critical && total < ac + acBonusOf(action);
}

/** A competent GM's script: the most expected damage, on the weakest enemy that it can reach. */
export const focus: Policy = {
  plan: (state, id, budget) => ({
    steps: planTurn(sceneOf(state, combatantOf(state, id), budget), { strike: bestStrike, approach: closeIn }),
  }),
  react(state, id, trigger, options) {
    const [self, cause] = [combatantOf(state, id), combatantOf(state, trigger.by)];
    const damageOf = (action: Action): number =>
      action.targeting.type === "self" ? 0 : getFullResolution(action, self, cause, state).expectedDamage;
    const defence = leastBy(
      options.filter((option) => helps(option, trigger)),
      priceOf,
    );
    return (
      defence ??
      leastBy(
        options.filter((option) => damageOf(option) > 0),
        (option) => -damageOf(option),
      ) ??
      null
    );
  },
  resist: (_state, _id, _sourceId, { outcomes }) =>
    outcomes.some(({ kind }) => kind === "effect" || kind === "drop" || kind === "kill"),
};
