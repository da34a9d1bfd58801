import type { Action } from "../../model/action.js";
import { moved } from "../../rules/creature/creature.js";
import { effectOn } from "../../rules/odds/impacts.js";
import type { EffectTemplate } from "../../model/effect.js";
import type { Combatant } from "../../model/state.js";
import type { Spend } from "../../model/vocabulary.js";
import type { Appraisal } from "../appraisal.js";
import { forgoneAttacks, priceOf } from "../estimate/cost.js";
import { effectValue } from "../estimate/effect-value.js";
import { type CreatureOutcome, type OutcomeScore, scoreOutcome, untouched } from "./creature-outcome.js";
import type { Projection } from "./projection.js";
import { addTerms, noTerms, type Terms } from "../terms.js";
import { RESISTANCE_BURNED } from "../weights.js";

/** Share of its value that an effect keeps against Legendary Resistance: it only brings the last one closer. */
export function pastResistance({ resources: { legres = 0 } }: Combatant): number {
  return legres > 0 ? RESISTANCE_BURNED / legres : 1;
}

/** A copy of an outcome, which is changed in place until it is settled. */
export type OpenOutcome = { -readonly [Field in keyof CreatureOutcome]: CreatureOutcome[Field] };

/** A projection while one more action is added to it. */
export class ProjectionBuilder implements Projection {
  self: Combatant;
  stance: Combatant;
  lastHit: number;
  concentrating?: Action;
  readonly outcomes = new Map<string, { readonly outcome: CreatureOutcome; readonly score: OutcomeScore }>();
  marks;
  readonly terms: Terms;
  value = 0;
  /** HP that the deciding creature is about to regain from the damage that it has dealt. */
  leeched = 0;
  /** The other actions that the one being added leads to. */
  readonly sequels: { key: string; target: Combatant; chance: number }[] = [];
  readonly #appraisal: Appraisal;

  constructor(appraisal: Appraisal, from: Projection) {
    this.#appraisal = appraisal;
    this.self = from.self;
    this.stance = from.stance;
    this.lastHit = from.lastHit;
    this.concentrating = from.concentrating;
    for (const [id, judged] of from.outcomes) this.outcomes.set(id, judged);
    this.marks = from.marks;
    this.terms = addTerms(noTerms(), from.terms);
  }

  outcomeOf(given: Combatant): OpenOutcome {
    const outcome = this.outcomes.get(given.id)?.outcome;
    if (!outcome) return untouched(given.id === this.self.id ? this.#appraisal.self : given);
    const { creature, damage, healing, temporaryHp, effects, relief, slain } = outcome;
    return { creature, damage, healing, temporaryHp, effects, relief, slain };
  }

  settle(outcome: CreatureOutcome): void {
    const before = this.outcomes.get(outcome.creature.id)?.score;
    const score = scoreOutcome(this.#appraisal, outcome);
    if (before) addTerms(this.terms, before.terms, -1);
    addTerms(this.terms, score.terms);
    this.outcomes.set(outcome.creature.id, { outcome, score });
  }

  pay(spends: readonly Spend[] | undefined, chance = 1): void {
    if (!spends?.length) return;
    const { cost, hoarding } = this.#appraisal.weights;
    const share = this.self.profile.resources[spends[0]!.resource]?.rechargeOn ? hoarding : 1;
    this.terms.cost -=
      chance * (cost * share * priceOf(this.#appraisal, spends) + forgoneAttacks(this.#appraisal, spends[0]!));
    const resources = { ...this.self.resources };
    for (const { resource, amount } of spends) resources[resource] = (resources[resource] ?? 0) - amount;
    this.self = moved(this.self, this.self.position, this.self.effects, resources);
  }

  addEffect(outcome: OpenOutcome, given: EffectTemplate, chance: number, saved = false): void {
    const { creature } = outcome;
    const template = effectOn(creature, given);
    if (!template || chance === 0) return;
    const value = effectValue(this.#appraisal, creature, template, creature.id === this.self.id ? creature : this.self);
    const holds = chance * (saved && value < 0 ? pastResistance(creature) : 1);
    const earlier = outcome.effects.find((pending) => pending.template.id === template.id);
    const either = 1 - (1 - holds) * (1 - (earlier?.chance ?? 0));
    outcome.effects = [
      ...outcome.effects.filter((pending) => pending !== earlier),
      { template, chance: either, value },
    ];
  }
}
