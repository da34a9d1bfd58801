import { boardOf } from "../../board/board.js";
import type { Effect } from "../../model/effect.js";
import { ADJACENT } from "../creature/nearness.js";
import { canAct, statsOf } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { applyEffect, endEffect } from "./effects.js";
import { fall, isFalling } from "./falling.js";
import { findAlive, read } from "./look.js";
import { push } from "./move.js";
import { ask, type Procedure } from "./run.js";
import { breakConcentration } from "./vitality.js";
import { effectsIn, grantsFeature, imposes, ofKind } from "../../model/parts.js";
import { endingMechanic } from "../mechanics/ending.js";
import { needsConcentration } from "../mechanics/endings/concentration.js";
import { nodesOf } from "../odds/nodes.js";
import { isDueToLeave } from "../creature/summoned.js";
import { leave } from "./summoning.js";
import { hasServed } from "../movement/barriers.js";
import { If } from "../../model/build.js";
import { meets } from "../mechanics/requirement.js";
import { effectOn } from "../odds/impacts.js";

function reachOfGrapple({ profile }: Combatant): number {
  let reach = ADJACENT;
  for (const { targeting, impacts } of profile.actions) {
    const grapples = nodesOf(impacts).some(({ impact }) =>
      effectsIn(impact).some((effect) => imposes(effect, "grappled")),
    );
    if (grapples && targeting.type === "creatures") reach = Math.max(reach, targeting.range);
  }
  return reach;
}

/** Brings along whoever is swallowed, dragged or attached, once the other has moved out of touch. */
function keepTogether(state: SimulationState, bearer: Combatant, effect: Effect): Procedure | undefined {
  const source = effect.modifiers && !bearer.dead ? findAlive(state, effect.sourceId) : undefined;
  if (!source) return undefined;
  const feet = boardOf(state.board).distance(source, bearer);
  const onto = (moved: Combatant, { position }: Combatant): Procedure | undefined =>
    feet > ADJACENT ? ask("move", { id: moved.id, path: [position], mode: "forced" }) : undefined;
  if (grantsFeature(effect, "engulfed") && !boardOf(state.board).overlaps(source, bearer))
    return ask("move", { id: bearer.id, path: [source.position], mode: "forced" });
  if (grantsFeature(effect, "swallowed")) return onto(bearer, source);
  if (grantsFeature(effect, "clung-to")) return onto(source, bearer);
  const slack = grantsFeature(effect, "dragged") ? feet - reachOfGrapple(source) : 0;
  return slack > 0 ? push(bearer.id, source.id, -slack) : undefined;
}

function hasLapsed(state: SimulationState, bearer: Combatant, effect: Effect): boolean {
  if (effect.ends.some((ending) => endingMechanic(ending).hasCome?.(ending, { state, bearer, effect }))) return true;
  if (hasServed(state, bearer, ofKind(effect.modifiers, "zone"))) return true;
  if (grantsFeature(effect, "clinging")) {
    const isHost = ({ dead, effects }: Combatant): boolean =>
      !dead && effects.some((other) => other.sourceId === bearer.id && grantsFeature(other, "clung-to"));
    return !state.combatants.some(isHost);
  }
  if (effect.sourceId === undefined || effect.sourceId === bearer.id) return false;
  const source = findAlive(state, effect.sourceId);
  if (grantsFeature(effect, "clung-to") || grantsFeature(effect, "engulfed")) return !source;
  // A swallowed creature is free once what swallowed it is dead.
  if (imposes(effect, "coverTotal")) return !source;
  if (!imposes(effect, "grappled")) return false;
  if (!source || bearer.dead || !canAct(source)) return true;
  return !needsConcentration(effect) && boardOf(state.board).distance(source, bearer) > reachOfGrapple(source);
}

/** Whatever cannot go on as it is, each with a name by which to know it again. */
function* upsets(state: SimulationState): Generator<[name: string, remedy: Procedure]> {
  for (const creature of state.combatants) {
    const { id } = creature;
    if (creature.concentratingOn && !canAct(creature)) yield [`concentration ${id}`, breakConcentration(creature)];
    for (const effect of creature.effects) {
      const closingUp = keepTogether(state, creature, effect);
      if (closingUp) yield [`together ${id} ${effect.key}`, closingUp];
      if (hasLapsed(state, creature, effect)) yield [`effect ${id} ${effect.key}`, endEffect(id, effect)];
    }
    for (const { holds, rules } of creature.dead ? [] : statsOf(creature).whiles) {
      const effect = { ...rules, ends: [{ kind: "unless", holds } as const] };
      const isDue = meets([If.not(If.bears(rules.id)), ...holds], { state, self: creature, target: creature });
      if (isDue && effectOn(creature, effect)) yield [`while ${id} ${rules.id}`, applyEffect(id, effect, id)];
    }
    if (isFalling(state, creature)) yield [`fall ${id}`, fall(state, creature)];
    if (isDueToLeave(creature)) yield [`leave ${id}`, leave(creature)];
  }
}

/**
 * Ends concentration, grapples, flight and climbs that have lost their footing, and says whether there were any. Each is tried
 * once, since a host may refuse the change.
 */
export function* settle(): Procedure<boolean> {
  const tried = new Set<string>();
  for (let found = true; found;) {
    found = false;
    for (const [name, remedy] of upsets(yield* read())) {
      if (tried.has(name)) continue;
      tried.add(name);
      yield* remedy;
      found = true;
      break;
    }
  }
  return tried.size > 0;
}
