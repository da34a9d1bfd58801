import { nameOfEffect } from "../creature/names.js";
import { statusEffect, findCombatant } from "../creature/creature.js";
import { effectOn } from "../odds/impacts.js";
import type { Effect, EffectTemplate } from "../../model/effect.js";
import type { Condition } from "../../model/vocabulary.js";
import { alive, findAlive, read, report } from "./look.js";
import { ask, type Procedure } from "./run.js";
import { grantsFeature, imposes } from "../../model/parts.js";
import { needsConcentration } from "../mechanics/endings/concentration.js";

function isPlainStatus({ name, ends, conditions, id }: EffectTemplate): boolean {
  return !name && conditions?.length === 1 && conditions[0] === id && ends.length === 0;
}

/** A second dose from the same source replaces the first, so that its time starts again. */
export function* applyEffect(id: string, template: EffectTemplate, sourceId: string): Procedure {
  const state = yield* read();
  const bearer = findAlive(state, id);
  const effect = bearer && effectOn(bearer, template);
  if (!effect || (needsConcentration(effect) && !findCombatant(state, sourceId)?.concentratingOn)) return;
  const alike = bearer.effects.filter((other) => other.id === effect.id);
  if (isPlainStatus(effect) && alike.some(isPlainStatus)) return;
  for (const earlier of alike) {
    const isSame = earlier.sourceId === sourceId && String(earlier.conditions) === String(effect.conditions);
    if (isSame) yield* ask("removeEffect", { id, key: earlier.key });
  }
  yield* ask("addEffect", { id, effect, sourceId });
  yield* report("Play.gains", { name: bearer.name, effect: nameOfEffect(effect) });
  // Whoever falls unconscious is still on the ground after waking.
  if (imposes(effect, "unconscious")) yield* applyStatus(id, "prone");
}

export function* applyStatus(id: string, condition: Condition): Procedure {
  const { name, conditions, ends } = statusEffect(condition);
  yield* applyEffect(id, { id: condition, name, conditions, ends }, id);
}

/** Ends the source's concentration once nothing on the table depends on it. */
export function* releaseConcentration(sourceId: string | undefined): Procedure {
  const state = yield* read();
  const source = findCombatant(state, sourceId);
  if (!source?.concentratingOn) return;
  const depends = (effect: Effect): boolean => effect.sourceId === sourceId && needsConcentration(effect);
  if (state.combatants.some((creature) => !creature.dead && creature.effects.some(depends))) return;
  yield* ask("endConcentration", { id: source.id });
}

export function* endEffect(id: string, effect: Effect): Procedure {
  const bearer = findCombatant(yield* read(), id);
  if (!bearer?.effects.some(({ key }) => key === effect.key)) return;
  yield* ask("removeEffect", { id, key: effect.key });
  yield* report("Play.loses", { name: bearer.name, effect: nameOfEffect(effect) });
  if (grantsFeature(effect, "swallowed")) yield* applyStatus(id, "prone");
  // A player's spell may have parts on the table that the rules cannot see.
  const isPlayers = findCombatant(yield* read(), effect.sourceId)?.profile.character;
  if (needsConcentration(effect) && !isPlayers) yield* releaseConcentration(effect.sourceId);
}

export function* cure(id: string, condition: Condition): Procedure {
  for (const effect of (yield* alive(id))?.effects ?? []) {
    if (imposes(effect, condition)) yield* endEffect(id, effect);
  }
}
