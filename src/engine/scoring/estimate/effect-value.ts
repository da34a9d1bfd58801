/**
 * What an effect is worth: the difference that it makes to the damage dealt and taken in a typical round, over its
 * expected duration. No condition or spell has a value of its own, so a new one needs no new number.
 */
import { entryIn } from "../../maps.js";
import { areAllies, findCombatant, isInPlay, moved } from "../../rules/creature/creature.js";
import { effectOn } from "../../rules/odds/impacts.js";
import type { Effect, EffectRules, EffectTemplate } from "../../model/effect.js";
import { ADJACENT, isGrappledBy } from "../../rules/creature/nearness.js";
import { has, isRooted, statsOf, takesTurn, type EffectiveStats } from "../../rules/creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import { isCharmedBy } from "../../rules/targeting/targeting.js";
import { isInZone } from "../../rules/perception/zones.js";
import type { Appraisal } from "../appraisal.js";
import { haulOf } from "./arsenal.js";
import { durationOf } from "./duration.js";
import { effectKeyOf } from "./effect-key.js";
import { averageDamage, matchupOf } from "./matchup.js";
import { withEffect, withoutEffect } from "./what-if.js";
import {
  CHARMED_SHARE,
  HIDING_PAYS,
  HINDRANCE,
  LINGERS,
  MIN_EXPOSURE,
  MIN_LIFE,
  MOST_OF_A_LIFE,
  OPENING_DRAWS,
  STAYS_IN_ZONE,
} from "../weights.js";
import type { Impact } from "../../model/ability.js";
import { Until } from "../../model/build.js";
import { imposes, ofKind } from "../../model/parts.js";
import { endsAfter } from "../../rules/mechanics/endings/after.js";
import { needsConcentration } from "../../rules/mechanics/endings/concentration.js";
import type { Zone } from "../../rules/mechanics/modifiers/zone.js";
import { fallsOnOwner, reachedBy } from "../../rules/odds/nodes.js";
import { bearingOf } from "../worth/modifiers.js";
import { damageByType, valueOfOutcomes } from "../worth/outcomes.js";
import { lightOn } from "../../rules/perception/light.js";
import { worseningValue } from "../worth/endings.js";
import { SUMMONED } from "../../rules/creature/summoned.js";
import { serviceOf } from "./reinforcements.js";
import { hasServed, isEnclosed } from "../../rules/movement/barriers.js";

/** It has an opponent in reach, or will have once the deciding creature has come to fight hand to hand. */
function isInMelee({ state, board, self }: Appraisal, creature: Combatant, opponents: readonly Combatant[]): boolean {
  return opponents.some((other) => {
    if (board.distance(creature, other) <= matchupOf(state, creature, other).melee.range) return true;
    const answer = other.id === self.id ? matchupOf(state, other, creature) : undefined;
    return answer !== undefined && answer.melee.damage > answer.ranged.damage;
  });
}

/** Damage a round that it can bring to bear from where it stands, with the blows of `armed`. */
function outputOf(
  appraisal: Appraisal,
  creature: Combatant,
  opponents: readonly Combatant[],
  inMelee: boolean,
  armed = creature,
): number {
  const { state } = appraisal;
  if (!takesTurn(creature, state.rules) || has(creature, "ethereal") || opponents.length === 0) return 0;
  const { speedFactor, speedBonus, features } = statsOf(creature);
  const { walk, fly } = creature.profile.speeds;
  const pace = speedFactor * Math.max(0, 1 + speedBonus / (Math.max(walk, fly) || Infinity));
  // Whoever grapples it is in its reach, unless it has yet to reel it in.
  const holder = opponents.find(({ id }) => isGrappledBy(creature, id));
  const engaged = holder ? !haulOf(holder) || appraisal.board.distance(creature, holder) <= ADJACENT : inMelee;
  const stuck = !engaged && (isRooted(creature, state.rules) || has(creature, "frightened"));
  let total = 0;
  for (const opponent of opponents) {
    // A charmed creature mostly finds another target.
    const share = isCharmedBy(creature, opponent) ? (opponents.length > 1 ? CHARMED_SHARE : 0) : 1;
    total += share * appraisal.estimateDamagePotential(armed, opponent, !stuck);
  }
  const slowed = engaged ? 0 : HINDRANCE.slowed * Math.max(0, 1 - pace);
  return (total / opponents.length) * (1 - slowed - (features.has("no-reactions") ? HINDRANCE.noReaction : 0));
}

/** Staying unseen until one attacks only puts blows off, or turns them on an ally. */
function isLurking(effect: EffectTemplate): boolean {
  return endsAfter(effect, "attacks") && (imposes(effect, "hiding") || imposes(effect, "invisible"));
}

/** Whether `other` has its turn between the deciding creature's and the bearer's. */
function actsBefore({ state, self }: Appraisal, other: Combatant, bearer: Combatant): boolean {
  const order = state.combatants;
  const place = (creature: Combatant) => order.findIndex(({ id }) => id === creature.id);
  const wait = (creature: Combatant) => (place(creature) - place(self) + order.length - 1) % order.length;
  return wait(other) < wait(bearer);
}

/** What one firing of some impacts, such as an aura's, does for the side of the creature that they fall on. */
export function impactValue(
  appraisal: Appraisal,
  source: Combatant,
  target: Combatant,
  impacts: readonly Impact[] | undefined,
): number {
  if (!impacts) return 0;
  const reached = reachedBy(impacts, { state: appraisal.state, self: source, target, typical: true }).filter(
    ({ node }) => target.id === source.id || !fallsOnOwner(node),
  );
  const damage = averageDamage(reached, statsOf(target));
  const dealt = damageByType(reached, damage);
  return reached.reduce(
    (sum, { impact, chance }) =>
      sum + (chance && chance * valueOfOutcomes({ appraisal, source, target, impact, dealt })),
    -appraisal.hurt(target, damage),
  );
}

const IN_THE_DARK: EffectTemplate = {
  id: "obscured",
  name: "",
  conditions: ["blinded"],
  ends: [Until.turn("bearer", "end")],
};

const forOneTurn = new WeakMap<EffectRules, EffectTemplate>();

/**
 * Where nobody sees, advantage and disadvantage cancel. So fog and darkness count only for a maker that sees through
 * them, and against a creature that does not and had any light to see by.
 */
export function blindnessValue(appraisal: Appraisal, maker: Combatant, creature: Combatant, zone: Zone): number {
  if (!zone.obscures && !zone.darkness) return 0;
  const sees = (viewer: Combatant): boolean => {
    const { blindsight, truesight, devilsSight } = statsOf(viewer).senses;
    return blindsight > 0 || (!zone.obscures && truesight + devilsSight > 0);
  };
  if (!sees(maker) || sees(creature)) return 0;
  const isInTheDark = statsOf(creature).senses.darkvision === 0 && lightOn(appraisal.state, creature) === "dark";
  return isInTheDark ? 0 : bearerValue(appraisal, creature, IN_THE_DARK, maker);
}

/** Whoever can move steps out of a zone before it casts, so what the zone confers counts only for those who cannot. */
export function conferredValue(appraisal: Appraisal, maker: Combatant, creature: Combatant, { confers }: Zone): number {
  if (!confers || !isRooted(creature, appraisal.state.rules)) return 0;
  return bearerValue(
    appraisal,
    creature,
    entryIn(forOneTurn, confers, () => ({ ...confers, ends: IN_THE_DARK.ends })),
    maker,
  );
}

const SHUT_IN: EffectTemplate = { ...IN_THE_DARK, id: "enclosed", conditions: ["incapacitated", "coverTotal"] };

/** A round inside a ring of walls, in which the creature neither strikes nor is struck. Whoever can fly leaves an open one. */
export function enclosureValue(appraisal: Appraisal, maker: Combatant, creature: Combatant, { barrier }: Zone): number {
  const { fly, climb } = creature.profile.speeds;
  return barrier && !(barrier.height && fly + climb > 0) ? bearerValue(appraisal, creature, SHUT_IN, maker) : 0;
}

/** What a zone does for its bearer's side in one round, with everyone where they stand now. */
export function zoneValue(appraisal: Appraisal, bearer: Combatant, zone: Zone): number {
  // Only whom it catches depends on the bearer's place, so what it does to each is worked out once.
  const maker = bearer.id === appraisal.self.id ? moved(bearer, appraisal.self.position) : bearer;
  let value = 0;
  if (hasServed(appraisal.state, bearer, zone)) return 0;
  for (const creature of appraisal.state.combatants) {
    if (!isInPlay(creature) || !isInZone(appraisal.state, { bearer, zone }, creature)) continue;
    const mired = zone.difficult ? -HINDRANCE.slowed * appraisal.threatOf(creature) : 0;
    value +=
      (areAllies(bearer, creature) ? 1 : -1) *
      (mired +
        (isEnclosed(appraisal.state, zone, creature) ? enclosureValue(appraisal, maker, creature, zone) : 0) +
        conferredValue(appraisal, maker, creature, zone) +
        blindnessValue(appraisal, maker, creature, zone) +
        impactValue(appraisal, maker, creature, zone.impacts));
  }
  return value;
}

/** What is known of one bearer against one source, whatever the effect. */
interface Pairing {
  readonly bearer: Combatant;
  readonly source: Combatant;
  readonly opponents: readonly Combatant[];
  readonly inMelee: boolean;
  /** The bearer's, without the effect. */
  readonly output: number;
  /** By each effect's key. */
  readonly values: Map<string, number>;
}

const pairings = () => new Map<EffectiveStats, Pairing[]>();

function pairingOf(appraisal: Appraisal, bearer: Combatant, source: Combatant): Pairing {
  const known = entryIn(appraisal.notes(pairings), statsOf(bearer), () => []);
  let pairing = known.find(
    (each) =>
      each.bearer.position === bearer.position &&
      each.source.position === source.position &&
      statsOf(each.source) === statsOf(source),
  );
  if (!pairing) {
    // The source comes as the caller has it, since it may bear the other half of a spell such as Hunter's Mark.
    const opponents = appraisal.opponentsOf(bearer).map((other) => (other.id === source.id ? source : other));
    const inMelee = isInMelee(appraisal, bearer, opponents);
    const output = outputOf(appraisal, bearer, opponents, inMelee);
    known.push((pairing = { bearer, source, opponents, inMelee, output, values: new Map() }));
  }
  return pairing;
}

/** What an effect does for its bearer's side, apart from its zone. A decision works it out once. */
export function bearerValue(
  appraisal: Appraisal,
  bearer: Combatant,
  effect: EffectTemplate,
  source: Combatant,
): number {
  const pairing = pairingOf(appraisal, bearer, source);
  return entryIn(pairing.values, effectKeyOf(effect), () => workOut(appraisal, pairing, effect));
}

function workOut(
  appraisal: Appraisal,
  { bearer, source, opponents, inMelee, output }: Pairing,
  given: EffectTemplate,
): number {
  const effect = effectOn(bearer, given);
  if (!effect || statsOf(bearer).active.some(({ id }) => id === effect.id)) return 0;
  const changed = withEffect(bearer, effect, source.id);
  const { turns: lasts, rounds, untilItsTurn } = durationOf(appraisal, bearer, effect, source);
  // What happens to a creature that is about to fall anyway matters little.
  const incoming = appraisal.calculateIncomingDPR(bearer);
  const turns = Math.min(lasts, Math.max(MIN_LIFE, (LINGERS * bearer.hp) / Math.max(1, incoming)));
  const bearings = effect.modifiers?.map((modifier) => bearingOf(modifier)) ?? [];
  // An effect with no modifiers is a condition, or a mark that some other rule looks for.
  const both = bearings.length === 0 || effect.conditions !== undefined;
  const bears = {
    dealt: both || bearings.some(({ dealt }) => dealt),
    taken: both || bearings.some(({ taken }) => taken),
  };
  const dealt =
    turns && turns * (outputOf(appraisal, changed, opponents, inMelee, bears.dealt ? changed : bearer) - output);
  let taken = 0;
  for (const opponent of bears.taken ? opponents : []) {
    const exposure = rounds + (untilItsTurn && actsBefore(appraisal, opponent, bearer) ? 1 : 0);
    if (exposure === 0 || !takesTurn(opponent, appraisal.state.rules)) continue;
    const more =
      appraisal.estimateDamagePotential(opponent, changed) - appraisal.estimateDamagePotential(opponent, bearer);
    if (more !== 0)
      taken += exposure * more * Math.min(1, appraisal.attention(opponent, bearer) * (more > 0 ? OPENING_DRAWS : 1));
  }
  const anyway = incoming * Math.max(rounds, MIN_EXPOSURE);
  let value =
    dealt * appraisal.worthOfOpponents(bearer) -
    (appraisal.hurt(bearer, Math.max(0, anyway + taken)) - appraisal.hurt(bearer, anyway));
  for (const { perTurn } of bearings) if (perTurn) value += Math.max(turns, 1) * perTurn(appraisal, bearer, source);
  value += worseningValue(appraisal, bearer, effect, source);
  if (isLurking(effect)) value *= HIDING_PAYS;
  // Nothing that is done to a creature is worse than its death.
  return Math.max(value, -MOST_OF_A_LIFE * appraisal.worthOf(bearer) * bearer.hp);
}

/** What gaining an effect does for the bearer's side; negative for a harmful one. */
export function effectValue(
  appraisal: Appraisal,
  bearer: Combatant,
  effect: EffectTemplate,
  source: Combatant,
): number {
  const value = bearerValue(appraisal, bearer, effect, source);
  const zone = ofKind(effect.modifiers, "zone");
  if (!zone || statsOf(bearer).active.some(({ id }) => id === effect.id)) return value;
  // An aura follows its bearer to the enemy, while creatures walk out of a placed area.
  const later =
    durationOf(appraisal, bearer, effect, source).turns *
    (zone.barrier ? 1 : zone.placement ? STAYS_IN_ZONE ** 2 : STAYS_IN_ZONE);
  return value + (1 + later) * zoneValue(appraisal, bearer, zone);
}

/** What keeping an effect that it already bears does for the bearer's side: its benefit over its remaining duration. */
export function remainingValue(appraisal: Appraisal, bearer: Combatant, effect: Effect): number {
  if (effect.id === SUMMONED) return serviceOf(appraisal, bearer, effect.ends);
  const source = findCombatant(appraisal.state, effect.sourceId);
  const without = withoutEffect(bearer, effect);
  return effectValue(appraisal, without, effect, source && source.id !== bearer.id ? source : without);
}

/** What the caster's side loses if its concentration ends now. */
export function estimateRemainingConcentrationValue(appraisal: Appraisal, caster: Combatant): number {
  if (!caster.concentratingOn) return 0;
  let [value, known] = [0, false];
  for (const bearer of appraisal.state.combatants) {
    for (const effect of bearer.effects) {
      if (effect.sourceId !== caster.id || !needsConcentration(effect)) continue;
      known = true;
      if (isInPlay(bearer)) value += (areAllies(caster, bearer) ? 1 : -1) * remainingValue(appraisal, bearer, effect);
    }
  }
  // A spell whose effect could not be read is taken to be worth one of the caster's turns.
  return known ? Math.max(0, value) : appraisal.threatOf(caster);
}
