/** An actor's ActiveEffects, as the effects that the rules know. */
import { statusEffect } from "../../../engine/rules/creature/creature.js";
import type { Effect } from "../../../engine/model/effect.js";
import { CONDITIONS, type Condition } from "../../../engine/model/vocabulary.js";
import type { HostEffect, SystemActor } from "../documents.js";
import { withoutHostShare } from "./effect-changes.js";
import { storedEffect } from "./effect-flag.js";
import { giverOf, recognise, type IdOfActor } from "./hand-effects.js";

const STATUS_KEY = "status:";
/** dnd5e adds `incapacitated` to each of these, and so do the rules. */
const INCAPACITATING: readonly Condition[] = ["paralyzed", "petrified", "stunned", "unconscious"];

export function isCondition(status: string): status is Condition {
  return (CONDITIONS as readonly string[]).includes(status);
}

/** The conditions among some statuses, without one that another of them implies. */
export function conditionsAmong(statuses: ReadonlySet<string>): Condition[] {
  const implied = INCAPACITATING.some((condition) => statuses.has(condition));
  return [...statuses].filter(isCondition).filter((condition) => !(implied && condition === "incapacitated"));
}

/** The condition behind the key of an effect that stands for a bare status. */
export function statusOfKey(key: string): string | undefined {
  return key.startsWith(STATUS_KEY) ? key.slice(STATUS_KEY.length) : undefined;
}

/**
 * Everything that the actor bears: the effects that the module applied, those applied by hand that it recognises, and
 * one for each other condition. None repeats what is already in the actor's numbers.
 */
export function readEffects(document: unknown, idOfActor: IdOfActor = () => undefined): Effect[] {
  const actor = document as SystemActor;
  const effects = new Map<string, Effect>();
  const explained = new Set<string>();
  const addStatus = (condition: Condition, effect?: HostEffect): void => {
    const key = STATUS_KEY + condition;
    if (!actor.statuses.has(condition) || effects.has(key)) return;
    effects.set(key, { ...statusEffect(condition), ...(effect && giverOf(effect, idOfActor)), key });
  };

  for (const effect of actor.appliedEffects) {
    for (const status of effect.statuses) explained.add(status);
    const stored = storedEffect(effect);
    const borne = conditionsAmong(effect.statuses);
    const known = stored ?? recognise(effect, borne, idOfActor);
    if (known) {
      // The GM may have taken a status off the effect, or made the creature immune to it.
      const conditions = stored?.conditions?.filter((id) => effect.statuses.has(id) && actor.statuses.has(id));
      effects.set(effect.id, withoutHostShare({ ...known, conditions, key: effect.id }, effect, actor));
    }
    for (const condition of borne) if (!stored?.conditions?.includes(condition)) addStatus(condition, effect);
  }
  for (const condition of conditionsAmong(actor.statuses)) if (!explained.has(condition)) addStatus(condition);
  return [...effects.values()];
}
