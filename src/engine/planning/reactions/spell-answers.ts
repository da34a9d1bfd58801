/** What it is worth to counter a spell, or to block it. */
import { message } from "../../message.js";
import type { Action } from "../../model/action.js";
import { areAllies, combatantOf, findCombatant } from "../../rules/creature/creature.js";
import { nameOfAction } from "../../rules/creature/names.js";
import { getFullResolution } from "../../rules/odds/resolution.js";
import type { Combatant } from "../../model/state.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import { strikesOf } from "../../scoring/estimate/arsenal.js";
import { appraise, worthOfUse, type Evaluation } from "./reaction-worth.js";
import type { TriggerEvent } from "../../model/event.js";
import { DAMAGE_PER_SPELL_LEVEL } from "../../scoring/weights.js";

/** People often cast without targeting anyone, and name a creature once however many darts go its way. */
function targetsOf({ state, self }: Appraisal, { action: spell, targets }: TriggerEvent): Combatant[] {
  const named = targets.flatMap((id) => findCombatant(state, id) ?? []);
  if (!spell) return named;
  if (named.length === 0 && "affects" in spell.targeting && spell.targeting.affects !== "ally") named.push(self);
  const length = named.length === 0 ? 0 : Math.max(named.length, strikesOf(spell));
  return Array.from({ length }, (_, index) => named[index % named.length]!);
}

function isFullyRead({ profile }: Combatant, spell: Action): boolean {
  const isBlank = spell.impacts.length === 0 && !spell.when && spell.targeting.type === "self";
  return !isBlank && !profile.unread.some(({ id }) => id === spell.id);
}

/** A spell of unknown effect is taken to matter to each of its targets as much as a damaging one of its level. */
function worthByLevel(appraisal: Appraisal, level: number, targets: readonly Combatant[]): number {
  const affected = targets.length > 0 ? [...new Set(targets)] : [appraisal.self];
  return affected.reduce((sum, target) => sum + appraisal.hurt(target, level * DAMAGE_PER_SPELL_LEVEL), 0);
}

function highestSlotOf({ profile }: Combatant): number {
  return Math.max(1, ...Object.values(profile.resources).map(({ kind, level = 0 }) => (kind === "slot" ? level : 0)));
}

export function counter(
  appraisal: Appraisal,
  action: Action,
  chance: number,
  trigger: TriggerEvent,
): Evaluation | undefined {
  const { state, self } = appraisal;
  const caster = combatantOf(state, trigger.by);
  if (areAllies(self, caster)) return undefined;
  const spell = trigger.action;
  const level = spell ? (spell.spellLevel ?? 0) : highestSlotOf(caster);

  const targets = targetsOf(appraisal, trigger);
  const values = { action: nameOfAction(action), chance: Math.round(100 * chance), level };
  const guess = worthByLevel(appraisal, level, targets);
  if (!spell) return { value: chance * guess, reason: message("ReactionAdvice.countersUnknown", values) };

  const read = worthOfUse(appraise(state, { ...caster, temperament: "optimal" }), spell, targets);
  const guessed = !isFullyRead(caster, spell) && guess >= read;
  return {
    value: chance * (guessed ? guess : read),
    reason: message(guessed ? "ReactionAdvice.countersUnread" : "ReactionAdvice.counters", {
      ...values,
      spell: nameOfAction(spell),
    }),
  };
}

/** The damage that is aimed at the reactor, and whatever else the reaction's effect does while it lasts. */
export function block(appraisal: Appraisal, action: Action, trigger: TriggerEvent): Evaluation | undefined {
  const { state, self } = appraisal;
  const spell = trigger.action;
  if (!spell) return undefined;
  const strikes = targetsOf(appraisal, trigger).filter(({ id }) => id === self.id).length;
  const { expectedDamage } = getFullResolution(spell, combatantOf(state, trigger.by), self, state);
  const amount = Math.max(trigger.amount ?? 0, strikes * expectedDamage);
  if (amount === 0) return undefined;
  const values = { action: nameOfAction(action), spell: nameOfAction(spell), amount: Math.round(amount) };
  return {
    value: appraisal.hurt(self, amount) + Math.max(0, worthOfUse(appraisal, action, [])),
    reason: message("ReactionAdvice.blocks", values),
  };
}
