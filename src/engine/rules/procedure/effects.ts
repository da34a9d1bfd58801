import { message } from "../../message.js";
import type { Impact } from "../../model/action.js";
import { nameOfLayer } from "../creature/names.js";
import { statusEffect, findCombatant } from "../creature/creature.js";
import { effectOn, rollToDispel } from "../odds/impacts.js";
import type { Effect, EffectTemplate, Expiry } from "../../model/effect.js";
import type { Combatant } from "../../model/state.js";
import type { Condition } from "../../model/vocabulary.js";
import { alive, findAlive, read, report } from "./look.js";
import { ask, type Procedure } from "./run.js";

export type ExpiryEvent = NonNullable<Expiry["on"]>[number];

export function imposes(effect: EffectTemplate, condition: Condition): boolean {
  return effect.conditions?.includes(condition) ?? false;
}

function isPlainStatus({ name, ends, conditions, id }: EffectTemplate): boolean {
  return !name && conditions?.length === 1 && conditions[0] === id && Object.keys(ends).length === 0;
}

/** A second dose from the same source replaces the first, so that its time starts again. */
export function* applyEffect(id: string, template: EffectTemplate, sourceId: string): Procedure {
  const state = yield* read();
  const bearer = findAlive(state, id);
  const effect = bearer && effectOn(bearer, template);
  if (!effect || (effect.ends.concentration && !findCombatant(state, sourceId)?.concentratingOn)) return;
  const alike = bearer.effects.filter((other) => other.id === effect.id);
  if (isPlainStatus(effect) && alike.some(isPlainStatus)) return;
  for (const earlier of alike) {
    const isSame = earlier.sourceId === sourceId && String(earlier.conditions) === String(effect.conditions);
    if (isSame) yield* ask("removeEffect", { id, key: earlier.key });
  }
  yield* ask("addEffect", { id, effect, sourceId });
  yield* report("Play.gains", { name: bearer.name, effect: nameOfLayer(effect) });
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
  const depends = (effect: Effect): boolean => effect.sourceId === sourceId && effect.ends.concentration === true;
  if (state.combatants.some((creature) => !creature.dead && creature.effects.some(depends))) return;
  yield* ask("endConcentration", { id: source.id });
}

export function* endEffect(id: string, effect: Effect): Procedure {
  const bearer = findCombatant(yield* read(), id);
  if (!bearer?.effects.some(({ key }) => key === effect.key)) return;
  yield* ask("removeEffect", { id, key: effect.key });
  yield* report("Play.loses", { name: bearer.name, effect: nameOfLayer(effect) });
  if (effect.features?.includes("swallowed")) yield* applyStatus(id, "prone");
  // A player's spell may have parts on the table that the rules cannot see.
  const isPlayers = findCombatant(yield* read(), effect.sourceId)?.profile.character;
  if (effect.ends.concentration && !isPlayers) yield* releaseConcentration(effect.sourceId);
}

/** Takes the bearer as it was before the event, so that an effect which the event itself brought stays. */
export function* endEffectsOn(bearer: Combatant, event: ExpiryEvent): Procedure {
  const givesAway = event === "attacks" || event === "casts";
  for (const effect of bearer.effects) {
    if (effect.ends.on?.includes(event) || (givesAway && imposes(effect, "hiding"))) {
      yield* endEffect(bearer.id, effect);
    }
  }
}

export function* cure(id: string, condition: Condition): Procedure {
  for (const effect of (yield* alive(id))?.effects ?? []) {
    if (imposes(effect, condition)) yield* endEffect(id, effect);
  }
}

export function* dispel(casterId: string, impact: Impact, id: string): Procedure {
  for (const effect of (yield* alive(id))?.effects ?? []) {
    const needed = rollToDispel(impact, effect);
    if (needed === Infinity) continue;
    const check = { id: casterId, formula: "1d20", label: message("Play.dispelling") };
    if (needed <= 1 || (yield* ask("rollDice", check)) >= needed) yield* endEffect(id, effect);
  }
}
