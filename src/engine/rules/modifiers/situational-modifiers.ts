import { boardOf } from "../../board/board.js";
import { message, TacticianError, type Message } from "../../message.js";
import type { Action } from "../../model/action.js";
import type { AddedModifier } from "../../model/added-modifier.js";
import { joinFormulas, resolveNetAdvantage } from "../odds/d20.js";
import type { ModifierContext, ModifierEvaluator } from "./evaluator.js";
import { BUILT_IN_MODIFIERS } from "./index.js";
import { asMessage } from "../creature/names.js";
import { ADJACENT } from "../creature/nearness.js";
import { statsOf } from "../creature/effective-stats.js";
import type { Formula, RollMode } from "../../model/vocabulary.js";
import type { Situation } from "../mechanics/requirement.js";
import { withAuras } from "../creature/auras.js";

/** Feet at which a ranged attack is assumed to be made in a typical round. */
const TYPICAL_RANGE = 30;
const NO_SOURCES: readonly Message[] = [];

export interface SituationalModifiers {
  readonly mode: RollMode;
  /** Beyond the action's own bonus. */
  readonly attackBonus: Formula | undefined;
  /** With effects and cover. */
  readonly ac: number;
  readonly autoCrit: boolean;
  readonly autoMiss: boolean;
  /** Empty for a typical round. */
  readonly sources: readonly Message[];
  /** One bit for each evaluator that had a say. Two cells that differ in it may differ once a condition changes. */
  readonly causes: number;
}

/** The list for a state's `addedModifiers`, with one more. */
export function withModifier(
  added: readonly AddedModifier[] = [],
  evaluator: ModifierEvaluator,
): readonly AddedModifier[] {
  const { id } = evaluator;
  if ([...BUILT_IN_MODIFIERS, ...added].some((other) => other.id === id))
    throw new TacticianError(message("Refusal.modifierTaken", { id }));
  return [...added, evaluator];
}

export function evaluateSituationalModifiers(situation: Situation & { readonly action: Action }): SituationalModifiers {
  const { state, action, typical = false } = situation;
  const self = typical ? situation.self : withAuras(state, situation.self);
  const target = typical ? situation.target : withAuras(state, situation.target);
  const board = boardOf(state.board);
  const assumed = action.attack?.kind === "ranged" ? TYPICAL_RANGE : ADJACENT;
  const context: ModifierContext = {
    state,
    board,
    self,
    target,
    action,
    selfStats: statsOf(self),
    targetStats: statsOf(target),
    distance: typical ? assumed : board.distance(self, target),
    typical,
  };
  let advantage = false;
  let disadvantage = false;
  let autoCrit = false;
  let autoMiss = false;
  let { ac } = context.targetStats;
  let attackBonus: Formula | undefined;
  let sources: readonly Message[] = NO_SOURCES;
  let causes = 0;
  // A typical round is cached across states, so it heeds no added modifier.
  const evaluators: readonly ModifierEvaluator[] =
    state.addedModifiers && !typical ? [...BUILT_IN_MODIFIERS, ...state.addedModifiers] : BUILT_IN_MODIFIERS;
  for (let index = 0, bit = 1; index < evaluators.length; index++, bit *= 2) {
    const evaluator = evaluators[index]!;
    const found = typical && !evaluator.positionFree ? undefined : evaluator.evaluate(context);
    if (!found) continue;
    const effects = "label" in found ? [found] : found;
    if (effects.length > 0) causes += bit;
    for (const effect of effects) {
      advantage ||= effect.advantage === true;
      disadvantage ||= effect.disadvantage === true;
      autoCrit ||= effect.autoCrit === true;
      autoMiss ||= effect.autoMiss === true;
      ac += effect.acBonus ?? 0;
      attackBonus = joinFormulas(attackBonus, effect.attackBonus);
      if (!typical) sources = [...sources, asMessage(effect.label)];
    }
  }
  return { mode: resolveNetAdvantage(advantage, disadvantage), attackBonus, ac, autoCrit, autoMiss, sources, causes };
}
