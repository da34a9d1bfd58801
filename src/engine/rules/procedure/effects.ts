import { nameOfEffect } from "../creature/names.js";
import { findCombatant, isPresent, statusEffect } from "../creature/creature.js";
import { effectOn, immunityMark } from "../odds/impacts.js";
import type { Effect, EffectRules, EffectTemplate } from "../../model/effect.js";
import type { Condition } from "../../model/vocabulary.js";
import { alive, findAlive, read, report } from "./look.js";
import { ask, type Procedure } from "./run.js";
import { effectsIn, grantsFeature, imposes, ofKind } from "../../model/parts.js";
import { needsConcentration } from "../mechanics/endings/concentration.js";
import type { Action } from "../../model/action.js";
import type { Combatant } from "../../model/state.js";
import { type ImpactNode, nodesOf } from "../odds/nodes.js";
import { addMark } from "./marks.js";
import { boardOf } from "../../board/board.js";
import { ADJACENT } from "../creature/nearness.js";
import { spacesAround } from "../targeting/reaction-aims.js";
import { canTeleportTo } from "../targeting/targeting.js";
import { withAuras } from "../creature/auras.js";

function isPlainStatus({ name, ends, conditions, id }: EffectTemplate): boolean {
  return !name && conditions?.length === 1 && conditions[0] === id && ends.length === 0;
}

/** A second dose from the same source replaces the first, so that its time starts again. */
export function* applyEffect(id: string, template: EffectTemplate, sourceId: string): Procedure {
  const state = yield* read();
  const bearer = findAlive(state, id);
  const effect = bearer && effectOn(withAuras(state, bearer), template);
  if (!effect || (needsConcentration(effect) && !findCombatant(state, sourceId)?.concentratingOn)) return;
  const alike = bearer.effects.filter((other) => other.id === effect.id);
  if (isPlainStatus(effect) && alike.some(isPlainStatus)) return;
  // Starting again would put off for ever what it worsens into.
  if (alike.some((other) => other.sourceId === sourceId && ofKind(other.ends, "worsens"))) return;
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

/** The action of the source that an effect comes from. A bare condition could be from any. */
export function actionGiving(source: Combatant | undefined, effect: EffectRules): Action | undefined {
  const gives = ({ impact }: ImpactNode): boolean =>
    effectsIn(impact).some(({ id, name }) => name !== "" && id === effect.id);
  return source?.profile.actions.find(({ impacts }) => nodesOf(impacts).some(gives));
}

/** Puts a creature that shares a space in the nearest free one beside it. */
function* stepOut(id: string, ofId?: string): Procedure {
  const state = yield* read();
  const board = boardOf(state.board);
  const self = findAlive(state, id);
  const shares = (other: Combatant): boolean =>
    other.id !== id && other.id === (ofId ?? other.id) && isPresent(other) && board.overlaps(self!, other);
  const other = self && state.combatants.find(shares);
  const space =
    other &&
    spacesAround(state, other, self.span, ADJACENT).find((position) => canTeleportTo(state, self, Infinity, position));
  if (space) yield* ask("move", { id, path: [space], mode: "forced" });
}

export function* endEffect(id: string, effect: Effect): Procedure {
  const bearer = findCombatant(yield* read(), id);
  if (!bearer?.effects.some(({ key }) => key === effect.key)) return;
  yield* ask("removeEffect", { id, key: effect.key });
  yield* report("Play.loses", { name: bearer.name, effect: nameOfEffect(effect) });
  if (grantsFeature(effect, "swallowed")) yield* applyStatus(id, "prone");
  if (grantsFeature(effect, "engulfed")) yield* stepOut(id, effect.sourceId);
  if (grantsFeature(effect, "clinging")) yield* stepOut(id);
  const source = findCombatant(yield* read(), effect.sourceId);
  if (source && grantsFeature(effect, "immune-afterwards"))
    yield* addMark(id, immunityMark(source.id, actionGiving(source, effect) ?? effect));
  // A player's spell may have parts on the table that the rules cannot see.
  if (needsConcentration(effect) && !source?.profile.character) yield* releaseConcentration(effect.sourceId);
}

export function* cure(id: string, condition: Condition): Procedure {
  for (const effect of (yield* alive(id))?.effects ?? []) {
    if (imposes(effect, condition)) yield* endEffect(id, effect);
  }
}
