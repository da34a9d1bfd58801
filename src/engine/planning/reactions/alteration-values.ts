/** What each kind of alteration is worth against the event at hand. */
import { averageOf } from "../../dice/odds.js";
import type { Impact } from "../../model/ability.js";
import type { Action } from "../../model/action.js";
import type { TriggerEvent } from "../../model/event.js";
import { byKind, damageIn } from "../../model/parts.js";
import type { Combatant } from "../../model/state.js";
import { combatantOf, findCombatant, moved } from "../../rules/creature/creature.js";
import { statsOf } from "../../rules/creature/effective-stats.js";
import type { Alteration } from "../../rules/mechanics/alteration.js";
import { damageFactorOf, shareAfterSave } from "../../rules/odds/damage.js";
import { getFullResolution } from "../../rules/odds/resolution.js";
import { standInFor } from "../../rules/targeting/reaction-aims.js";
import { Appraisal } from "../../scoring/appraisal.js";
import { valueOfOutcomes } from "../../scoring/worth/outcomes.js";
import { counter } from "./spell-answers.js";
import { type Evaluation, helping } from "./reaction-worth.js";

/** The blow that a reaction answers. */
export interface Incoming {
  readonly appraisal: Appraisal;
  readonly action: Action;
  readonly trigger: TriggerEvent;
  /** That the alteration comes about. */
  readonly chance: number;
  /** The damage that is at stake. */
  readonly onHit: number;
  /** While the attack has not been rolled; and 0 afterwards. */
  readonly hitChance: number;
}

/** What the attack would cost the reactor, less what it costs the ally that stands in. */
function redirection({ appraisal, trigger: { by, action } }: Incoming, feet: number): number {
  const { state, self } = appraisal;
  const ally = standInFor(state, self, feet);
  if (!ally || !action) return 0;
  const harmTo = (victim: Combatant): number =>
    appraisal.hurt(victim, getFullResolution(action, combatantOf(state, by), victim, state).expectedDamage);
  return harmTo(self) - harmTo(moved(ally, self.position));
}

/** What a success would have spared the creature. A failed check, or lost concentration, counts as a lost turn. */
function rescue({ appraisal, trigger: { by, targets, impact } }: Incoming): number {
  const victim = findCombatant(appraisal.state, targets[0]) ?? appraisal.self;
  if (!impact) return appraisal.threatOf(victim);
  const [failing, saving] = damageBySave(victim, impact);
  const source = combatantOf(appraisal.state, by);
  const rest = valueOfOutcomes({ appraisal, source, target: victim, impact, dealt: () => failing - saving });
  return appraisal.hurt(victim, failing) - appraisal.hurt(victim, saving) - rest;
}

export function damageBySave(creature: Combatant, impact: Impact): [failing: number, saving: number] {
  const stats = statsOf(creature);
  const damage = damageIn(impact).reduce((sum, part) => sum + averageOf(part.formula) * damageFactorOf(stats, part), 0);
  return [damage * shareAfterSave(stats, impact, true), damage * shareAfterSave(stats, impact, false)];
}

function negation(incoming: Incoming): number | Evaluation | undefined {
  const { appraisal, action, trigger, chance, onHit, hitChance } = incoming;
  if (trigger.event === "spell-cast") return counter(appraisal, action, chance, trigger);
  if (trigger.event === "failed-save") return helping(action, chance * rescue(incoming));
  if (trigger.event !== "dropping") return onHit * (trigger.event === "targeted" ? hitChance : 1);
  return helping(action, chance * appraisal.threatOf(combatantOf(appraisal.state, trigger.targets[0]!)));
}

/** A number is the damage that it spares if it comes about. Anything else is valued in full, with its chance. */
export const gainBy = byKind<Alteration, [Incoming], number | Evaluation | undefined>({
  addToRoll: (_, incoming) => helping(incoming.action, incoming.chance * rescue(incoming)),
  // It is weighed together with the AC that the reaction's effects give.
  armor: () => 0,
  disadvantage: (_, { onHit, hitChance }) => onHit * hitChance * (1 - hitChance),
  negate: (_, incoming) => negation(incoming),
  redirect: ({ feet }, incoming) => helping(incoming.action, incoming.chance * redirection(incoming, feet)),
  reduceDamage: ({ formula }) => averageOf(formula),
  scaleDamage: ({ factor }, { onHit }) => onHit * (1 - factor),
  stopDamage: (_, { onHit }) => onHit,
});
