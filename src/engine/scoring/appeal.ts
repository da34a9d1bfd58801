/**
 * Whom a creature cares to go for, apart from what a blow would do there. Its reluctance grows with an enemy's distance
 * and with the allies that go for that enemy already. The state holds no record of their blows, so it takes them to
 * have chosen in turn as it would itself.
 */
import type { Action } from "../model/action.js";
import type { Combatant } from "../model/state.js";
import { areEnemies } from "../rules/creature/creature.js";
import { ADJACENT } from "../rules/creature/nearness.js";
import { hasMark, shownMark } from "../rules/procedure/marks.js";
import type { Appraisal } from "./appraisal.js";
import { matchupOf } from "./estimate/matchup.js";
import { needsFriend, wardOf } from "./estimate/teamwork.js";
import { orderedTargets } from "./orders.js";
import { ENGAGED, LEAST_APPEAL, MOST_FLAIR, RANKED, SHOWING_OFF } from "./weights.js";

/** The enemies among which it chooses: those beside it, or else those in view that it can get at in this turn. */
function choiceOf(appraisal: Appraisal): Combatant[] {
  const { self, board, enemies } = appraisal;
  const open = enemies
    .slice(0, RANKED)
    .filter((enemy) => appraisal.canEngage(self, enemy) && board.hasLineOfEffect(self, enemy));
  const beside = open.filter((enemy) => board.distance(self, enemy) <= ADJACENT);
  return beside.length > 0 ? beside : open;
}

function appeals(appraisal: Appraisal): (enemy: Combatant) => number {
  const { self, state, board, weights, allies } = appraisal;
  const isChoosy = weights.nearness + weights.spreading > 0 && orderedTargets(appraisal).length === 0;
  const choice = isChoosy ? choiceOf(appraisal) : [];
  if (choice.length === 0) return () => 1;
  const centre = wardOf(appraisal) ?? self;
  const nearness = weights.nearness * (board.distance(self, choice[0]!) <= ADJACENT ? ENGAGED : 1);
  const rivals = new Map<string, number>();
  // Those that hunt in packs go in pairs.
  const company = Number(needsFriend(self));
  const reluctanceTo = (enemy: Combatant): number =>
    (nearness * board.distance(centre, enemy)) / ADJACENT +
    weights.spreading * Math.abs((rivals.get(enemy.id) ?? 0) - company);
  let least = 0;
  const appealOf = (enemy: Combatant): number =>
    LEAST_APPEAL + (1 - LEAST_APPEAL) / (1 + Math.max(0, reluctanceTo(enemy) - least));
  const count = (enemy?: Combatant): void => {
    if (enemy) rivals.set(enemy.id, 1 + (rivals.get(enemy.id) ?? 0));
    least = Math.min(...choice.map(reluctanceTo));
  };
  count();
  const worthOf = (enemy: Combatant): number =>
    appealOf(enemy) * appraisal.worthOf(enemy) * appraisal.estimateDamagePotential(self, enemy);
  let earlier = 0;
  for (const ally of weights.spreading > 0 ? allies.slice(0, RANKED) : []) {
    const [nearest] = appraisal.opponentsOf(ally);
    if (board.distance(ally, nearest!) <= ADJACENT) count(nearest);
    else if (state.combatants.indexOf(ally) < state.combatants.indexOf(self) && appraisal.canEngage(ally, nearest!))
      earlier++;
  }
  while (earlier-- > 0) count(choice.reduce((best, enemy) => (worthOf(enemy) > worthOf(best) ? enemy : best)));
  return appealOf;
}

/** The share of its worth that a blow at this enemy keeps. It is 1 for the enemy that the creature likes best. */
export function appealOf(appraisal: Appraisal, enemy: Combatant): number {
  return appraisal.notes(appeals)(enemy);
}

/**
 * What the creature makes of an action's gain on one target. A signature is a monster's own action that is no spell and
 * no everyday attack. A weak one counts for more than it does, and a limited one is shown off wherever it does anything at all,
 * though an area only once in a fight.
 */
export function withFlair(appraisal: Appraisal, action: Action, target: Combatant, gain: number): number {
  const { self, state, weights, turnValue } = appraisal;
  const { profile } = self;
  const { attack, spellLevel, spends, cost } = action;
  const isSpecial = !attack || spends?.some(({ resource }) => profile.resources[resource]?.rechargeOn);
  if (!isSpecial || spellLevel !== undefined || profile.character || !profile.actions.includes(action)) return gain;
  const showsOff =
    spends && cost === "action" && gain > 0 && areEnemies(self, target) && !hasMark(self, shownMark(action));
  const { melee, ranged } = matchupOf(state, self, target);
  const everyday = Math.max(melee.damage, ranged.damage) * appraisal.worthOfOpponents(self);
  const room = Math.max(0, (MOST_FLAIR * everyday) / appraisal.estimateTargetsInArea(self, action) - gain);
  return gain + weights.flair * Math.min(room, showsOff ? Math.max(gain, SHOWING_OFF * turnValue) : gain);
}
