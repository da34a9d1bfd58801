/** What a script makes of control and buff spells. It reckons by itself, so that no change to the planner's scoring can move it. */
import { boardOf } from "../../board/board.js";
import type { Action } from "../../model/action.js";
import type { EffectTemplate } from "../../model/effect.js";
import { effectsIn, ofKind } from "../../model/parts.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { areAllies, isInPlay } from "../../rules/creature/creature.js";
import { isControlled } from "../../rules/creature/allegiance.js";
import { hasFeature, takesTurn } from "../../rules/creature/effective-stats.js";
import { canAfford } from "../../rules/economy/budget.js";
import { lengthOf } from "../../rules/economy/routines.js";
import { effectOn } from "../../rules/odds/impacts.js";
import { getFullResolution } from "../../rules/odds/resolution.js";
import { isEligible } from "../../rules/targeting/targeting.js";
import { averageDamage, canUseOn, stepOf, type Scene } from "./script.js";
import { enemiesOf, leastBy, type Station } from "./stations.js";
import { DAMAGE, type Purpose, type Strike } from "./strikes.js";

/** Rounds that an effect is expected to tell, if nothing ends it sooner. */
const ROUNDS = 2.5;
/** The share of an opponent's blows that fall on any one creature. */
const SHARE_OF_BLOWS = 0.5;

const bearing = (creature: Combatant, effect: EffectTemplate, source: Combatant): Combatant => ({
  ...creature,
  effects: [...creature.effects, { ...effect, key: effect.id, sourceId: source.id }],
});

/** The expected damage of its hardest-hitting action, as often as its Multiattack allows. */
function outputOf(state: SimulationState, attacker: Combatant, target: Combatant): number {
  if (!takesTurn(attacker, state.rules) || isControlled(attacker)) return 0;
  const { actions, multiattack } = attacker.profile;
  const routines = hasFeature(attacker, "slowed") ? [] : multiattack;
  const uses = ({ key }: Action): number =>
    Math.max(1, ...routines.filter(({ slots }) => slots.some(({ options }) => options.includes(key))).map(lengthOf));
  const best = leastBy(
    actions.filter((action) => action.cost === "action" && canAfford(attacker, action)),
    (action) => -averageDamage(action) * uses(action),
  );
  if (!best) return 0;
  const count = uses(best) + Number(hasFeature(attacker, "hasted"));
  return count * getFullResolution(best, attacker, target, state).expectedDamage;
}

function nearestEnemyOf(state: SimulationState, creature: Combatant): Combatant | undefined {
  return leastBy(enemiesOf(state, creature), (enemy) => boardOf(state.board).distance(creature, enemy));
}

/** Hit points a round that its bearer's side gains by an effect, judged against the bearer's nearest enemy. */
function gainBy(state: SimulationState, bearer: Combatant, given: EffectTemplate, source: Combatant): number {
  const [effect, enemy] = [effectOn(bearer, given), nearestEnemyOf(state, bearer)];
  if (!effect || !enemy || bearer.effects.some(({ id }) => id === effect.id)) return 0;
  const balanceOf = (creature: Combatant): number =>
    outputOf(state, creature, enemy) - SHARE_OF_BLOWS * outputOf(state, enemy, creature);
  return balanceOf(bearing(bearer, effect, source)) - balanceOf(bearer);
}

/** `chance` is that of failing a repeated save. What damage ends, and being prone, is good for a round at most. */
function roundsOf({ ends, conditions }: EffectTemplate, chance: number): number {
  if (conditions?.[0] === "prone") return 0;
  if (ofKind(ends, "after") ?? ofKind(ends, "saveOnDamage")) return 1;
  const repeats = ofKind(ends, "save") ?? ofKind(ends, "escape");
  return Math.min(ofKind(ends, "turn")?.count ?? ROUNDS, repeats ? 1 + chance : ROUNDS);
}

const givesEffect = ({ impacts }: Action): boolean =>
  impacts.some((impact) => impact.on !== "self" && effectsIn(impact).length > 0);
const isForAllies = ({ targeting }: Action): boolean =>
  targeting.type === "self" || (targeting.type === "creatures" && targeting.affects === "ally");

/** Damage denied or opened up by an effect, on the enemy that hits hardest. It is wasted on one that is about to fall. */
export const CONTROL: Purpose = {
  isServedBy: (action) => !action.attack && givesEffect(action) && !isForAllies(action),
  harm(scene, action, self, target) {
    const { state, budget } = scene;
    if ((target.resources.legres ?? 0) > 0) return 0;
    let denied = 0;
    for (const { impact, chance } of getFullResolution(action, self, target, state, budget).impacts) {
      for (const effect of impact.on === "self" ? [] : effectsIn(impact))
        denied -= chance * roundsOf(effect, chance) * gainBy(state, target, effect, self);
    }
    return Math.min(target.hp, denied) + DAMAGE.harm(scene, action, self, target);
  },
  rank: ({ state, self }, enemy) => -outputOf(state, enemy, self),
};

/** What an aura, such as Spirit Guardians, does in a round to the enemies that are about to be inside it. */
function auraDamage({ state, self }: Scene, action: Action, { modifiers }: EffectTemplate): number {
  const zone = ofKind(modifiers, "zone");
  if (!zone?.impacts || zone.affects !== "enemy") return 0;
  const { impacts, area } = zone;
  return enemiesOf(state, self)
    .filter((enemy) => boardOf(state.board).distance(self, enemy) <= area.size)
    .reduce((sum, enemy) => sum + getFullResolution({ ...action, impacts }, self, enemy, state).expectedDamage, 0);
}

/** The best spell or feature for itself or the allies that it can reach from where it stands. */
export function bestBuff(scene: Scene, here: Station): Strike | undefined {
  const { state, self, usable } = scene;
  const buffs = usable
    .filter((action) => isForAllies(action) && !action.attack && !(action.concentration && self.concentratingOn))
    .flatMap((action) => {
      const effects = action.impacts.flatMap(effectsIn);
      // Attacking ends invisibility and Sanctuary.
      if (effects.length === 0 || effects.some(({ ends }) => ofKind(ends, "after"))) return [];
      const { targeting } = action;
      const takes = (ally: Combatant): boolean =>
        areAllies(self, ally) &&
        isInPlay(ally) &&
        isEligible(state, self, action, ally) &&
        canUseOn(state, self, action, ally);
      const gainFor = (ally: Combatant, effect: EffectTemplate): number =>
        ally.effects.some(({ id }) => id === effect.id)
          ? 0
          : roundsOf(effect, 1) * (gainBy(state, ally, effect, self) + auraDamage(scene, action, effect));
      const chosen = (targeting.type === "creatures" ? state.combatants.filter(takes) : [self])
        .map((ally) => ({ ally, gain: effects.reduce((sum, effect) => sum + gainFor(ally, effect), 0) }))
        .filter(({ gain }) => gain > 0)
        .sort((first, second) => second.gain - first.gain)
        .slice(0, targeting.type === "creatures" ? targeting.count : 1);
      const worth = chosen.reduce((sum, { gain }) => sum + gain, 0);
      const targets = targeting.type === "creatures" ? chosen.map(({ ally }) => ally.id) : [];
      return worth > 0 ? [{ action, station: here, step: stepOf(action, targets), worth }] : [];
    });
  return leastBy(buffs, ({ worth }) => -worth);
}
