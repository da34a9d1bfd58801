import { add, constant, type Distribution } from "../../dice/distribution.js";
import { entryIn } from "../../maps.js";
import type { EffectTemplate } from "../../model/effect.js";
import { concentrationDc, constitutionSave, saveModifiers } from "../../rules/odds/saving-throws.js";
import { statsOf, takesTurn } from "../../rules/creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import { areAllies, areEnemies } from "../../rules/creature/creature.js";
import type { Appraisal } from "../appraisal.js";
import { curesOf } from "../estimate/arsenal.js";
import { estimateRemainingConcentrationValue, impactValue, remainingValue } from "../estimate/effect-value.js";
import { shareOutOfAction } from "../estimate/duration.js";
import { withEffect } from "../estimate/what-if.js";
import { isSpared, orderedTargets } from "../orders.js";
import { noTerms, type Terms } from "../terms.js";
import { ENDURANCE, ORDER_WEIGHT, WASTED_HEALING } from "../weights.js";
import type { Impact } from "../../model/ability.js";
import { endsAfter } from "../../rules/mechanics/endings/after.js";
import { chanceToNegate } from "../../rules/odds/answers.js";

export interface PendingEffect {
  readonly template: EffectTemplate;
  readonly chance: number;
  /** What it does for the bearer's side if it takes hold. */
  readonly value: number;
}

/** What a plan has done to one creature so far, as probabilities. */
export interface CreatureOutcome {
  readonly creature: Combatant;
  readonly damage: Distribution;
  readonly healing: Distribution;
  readonly temporaryHp: number;
  readonly effects: readonly PendingEffect[];
  /** What the effects that it has lost, or the regeneration that it will miss, do for its side. */
  readonly relief: number;
  /** The chance that it has been dropped outright. That is in `damage` too, but no trait holds on against it. */
  readonly slain: number;
}

export interface OutcomeScore {
  /** Weighted, and signed for the deciding creature's side. */
  readonly terms: Terms;
  /** That it is at 0 HP. */
  readonly dropChance: number;
  /** That it will not act in its next turn, for any reason. */
  readonly outChance: number;
  /** How much more the damage so far could yet be worth, if later blows finish the creature. */
  readonly slack: number;
}

export const NOTHING = constant(0);

export function untouched(creature: Combatant): CreatureOutcome {
  return { creature, damage: NOTHING, healing: NOTHING, temporaryHp: 0, effects: [], relief: 0, slain: 0 };
}

export function accumulate(sum: Distribution, more: Distribution | undefined): Distribution {
  if (!more) return sum;
  return sum === NOTHING ? more : add(sum, more);
}

/** The mean up to a cap, the plain mean, and the chances of reaching the cap and of anything above 0. */
function measure(
  { min, chances }: Distribution,
  cap: number,
): { capped: number; mean: number; reaches: number; any: number } {
  let capped = 0;
  let mean = 0;
  let reaches = 0;
  let any = 0;
  for (let index = 0; index < chances.length; index++) {
    const chance = chances[index]!;
    const value = min + index;
    if (value <= 0) continue;
    any += chance;
    mean += chance * value;
    capped += chance * Math.min(value, cap);
    if (value >= cap) reaches += chance;
  }
  return { capped, mean, reaches, any };
}

/** The chance that enough damage really drops it. Several blows count as one, whose harder save stands for their several. */
function chanceToSuccumb({ state }: Appraisal, creature: Combatant, damage: number): number {
  let chance = 1;
  for (const { ability } of statsOf(creature).abilities) {
    if (ability.when.event !== "dropping") continue;
    const event = { event: "dropping", by: creature.id, targets: [creature.id], amount: Math.round(damage) } as const;
    // What has to be paid for is soon used up, and then the next blow tells.
    const lasts = ability.impacts.some(({ spends }) => spends) ? 1 - ENDURANCE : 1;
    chance *= 1 - lasts * chanceToNegate(ability, { state, self: creature, target: creature, event });
  }
  return chance;
}

const concentrations = () => new Map<string, number>();
const futuresInAction = () => new Map<string, number>();

export function concentrationValue(appraisal: Appraisal, caster: Combatant): number {
  if (!caster.concentratingOn) return 0;
  return entryIn(appraisal.notes(concentrations), caster.id, () =>
    estimateRemainingConcentrationValue(appraisal, caster),
  );
}

/** Its future, less the turns that it will lose to effects. */
function futureInAction(appraisal: Appraisal, creature: Combatant): number {
  return entryIn(
    appraisal.notes(futuresInAction),
    creature.id,
    () => appraisal.futureOf(creature) * (1 - shareOutOfAction(appraisal, creature)),
  );
}

function chanceToLoseConcentration({ state }: Appraisal, caster: Combatant, damage: number): number {
  if (!caster.concentratingOn) return 0;
  const save = constitutionSave(concentrationDc(damage, state));
  return saveModifiers(state, caster, save, { concentration: true, typical: true }).failChance;
}

export function burstsOf(creature: Combatant): { feet: number; impacts: readonly Impact[] }[] {
  return statsOf(creature).abilities.flatMap(({ ability: { when, targets, impacts } }) =>
    when.event === "death" && typeof targets === "object" ? { feet: targets.size, impacts } : [],
  );
}

/** What a creature's death burst would do for the deciding side, apart from the decider, whose place is not yet known. */
function burstValue(appraisal: Appraisal, dying: Combatant): number {
  let value = 0;
  for (const { feet, impacts } of burstsOf(dying)) {
    for (const other of [...appraisal.allies, ...appraisal.enemies]) {
      if (other.id === dying.id || appraisal.board.distance(dying, other) > feet) continue;
      value += (areAllies(appraisal.self, other) ? 1 : -1) * impactValue(appraisal, dying, other, impacts);
    }
  }
  return value;
}

/** Hit points that are restored keep a creature in the fight only as far as it is going to be attacked. */
function healingValue(
  appraisal: Appraisal,
  { creature, healing, temporaryHp }: CreatureOutcome,
): { healed: number; shielded: number } {
  if (healing === NOTHING && temporaryHp === 0) return { healed: 0, shielded: 0 };
  const { capped: healed, mean: rolled } = measure(healing, creature.maxHp - creature.hp);
  const shield = Math.max(0, temporaryHp - creature.temporaryHp);
  if (healed + shield === 0) return { healed: 0, shielded: 0 };
  const incoming = appraisal.calculateIncomingDPR(creature);
  const future = appraisal.weights.futureWorth * appraisal.futureOf(creature);
  if (creature.hp === 0) {
    // It is back for at least the turn that comes before the next blow, and for as long as the new HP last.
    const rounds = Math.min(appraisal.horizon, 1 + healed / Math.max(1, incoming));
    return {
      healed: healed + appraisal.threatOf(creature) * rounds * appraisal.worthOfOpponents(creature),
      shielded: 0,
    };
  }
  const needed = Math.min(1, (incoming * appraisal.horizon) / (creature.hp + healed));
  const worth = needed * (1 + future / (creature.hp + healed + shield + incoming));
  return { healed: Math.max(0, healed * worth - WASTED_HEALING * (rolled - healed)), shielded: shield * worth };
}

/** How much harm to this creature counts for the deciding side. A bystander is spared like an ally. */
export function stakeIn(appraisal: Appraisal, creature: Combatant): number {
  const { self } = appraisal;
  if (!areEnemies(self, creature)) return -1;
  if (!self.orders) return 1;
  if (isSpared(self, creature)) return -ORDER_WEIGHT;
  return appraisal.notes(orderedTargets).some(({ id }) => id === creature.id) ? ORDER_WEIGHT : 1;
}

/** Even the ruthless leave the fallen for later while others are in reach and none of those can cast them back up. */
function fallenValue(appraisal: Appraisal): number {
  const { self, enemies, weights } = appraisal;
  const raises = (enemy: Combatant) => curesOf(enemy).some(({ spellLevel }) => spellLevel !== undefined);
  const waits = enemies.some((enemy) => appraisal.canEngage(self, enemy)) && !enemies.some(raises);
  return waits ? Math.min(0, weights.fallen) : weights.fallen;
}

export function scoreOutcome(appraisal: Appraisal, outcome: CreatureOutcome): OutcomeScore {
  const { weights, state, self } = appraisal;
  const { creature } = outcome;
  const stake = stakeIn(appraisal, creature);
  const terms = noTerms();
  const pool = creature.hp + creature.temporaryHp;
  const { capped, mean, reaches, any } = measure(outcome.damage, pool);
  let dropChance = 0;
  let slack = 0;

  if (creature.hp === 0) {
    terms.damage = any * (stake > 0 ? appraisal.notes(fallenValue) : -appraisal.threatOf(creature));
  } else if (any > 0) {
    dropChance =
      reaches &&
      outcome.slain + (reaches - outcome.slain) * chanceToSuccumb(appraisal, creature, Math.max(pool, mean / any));
    const future = futureInAction(appraisal, creature);
    // With less focus fire, less of a wounded enemy's future is paid on the way, and the rest only for the kill.
    const share = stake > 0 ? (creature.hp / creature.maxHp) ** (1 - weights.focusFire) : 1;
    const perHp = ((1 - weights.killJump) * future * share) / (pool + (stake > 0 ? appraisal.overkill : 0));
    const putOff =
      stake > 0 ? (appraisal.threatOf(creature) * appraisal.horizon) / appraisal.futureOf(creature) - 1 : 0;
    const jump = Math.max(0, future - perHp * pool) + weights.finishing * future * Math.max(0, putOff);
    const breaks = dropChance + (any - dropChance) * chanceToLoseConcentration(appraisal, creature, mean / any);

    // Mercy spares enemies, but never makes the loss of an ally a gain.
    const kill = stake > 0 ? weights.kill : Math.abs(weights.kill);
    terms.damage = stake * weights.damage * (weights.hpCap ? capped : mean);
    terms.kill =
      kill *
      (stake * (perHp * capped + jump * dropChance + breaks * concentrationValue(appraisal, creature)) +
        dropChance * burstValue(appraisal, creature));
    slack = Math.max(0, stake * kill * jump * (capped / pool - dropChance));
  }

  const stays = 1 - dropChance;
  let acts = 1;
  let effects = outcome.relief;
  // Damage wakes a sleeper.
  for (const effect of any > 0 ? creature.effects : []) {
    if (endsAfter(effect, "damaged")) effects -= any * remainingValue(appraisal, creature, effect);
  }
  for (const { template, chance, value } of outcome.effects) {
    effects += acts * chance * value;
    if (!takesTurn(withEffect(creature, template, self.id), state.rules)) acts *= 1 - chance;
  }
  const { healed, shielded } = healingValue(appraisal, outcome);
  terms.healing = -stake * weights.healing * healed;
  if (areAllies(self, creature)) terms.buff = weights.buff * stays * (effects + shielded);
  else terms.control = -stake * weights.control * stays * (effects + shielded);
  return { terms, dropChance, outChance: 1 - stays * acts, slack };
}
