/** The rules for attack rolls that other modules have registered on this client. Each state that is read carries them. */
import type { AddedModifier } from "../engine/model/added-modifier.js";
import type { ModifierEvaluator } from "../engine/rules/modifiers/evaluator.js";
import { withModifier } from "../engine/rules/modifiers/situational-modifiers.js";

let added: readonly AddedModifier[] | undefined;

export function addedModifiers(): readonly AddedModifier[] | undefined {
  return added;
}

export function addModifier(evaluator: ModifierEvaluator): void {
  added = withModifier(added, evaluator);
}
