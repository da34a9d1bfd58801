import * as v from "valibot";
import type { Effect, EffectTemplate } from "../../../model/effect.js";
import { ofKind } from "../../../model/parts.js";
import { kind, signed } from "../../../model/shapes.js";
import type { Combatant, SimulationState } from "../../../model/state.js";
import { chanceOfCheck, chanceToWinContest, skillToBreakFree } from "../../odds/checks.js";
import { makesCheck, winsContest } from "../../procedure/d20.js";
import { endEffect } from "../../procedure/effects.js";
import { findAlive } from "../../procedure/look.js";
import type { Procedure } from "../../procedure/run.js";
import type { EndingMechanic } from "../ending.js";

/** The bearer spends an action on a check against this DC, or without one on a contest with the source. */
const schema = kind("escape", { dc: v.optional(signed) });

export const mechanic: EndingMechanic<typeof schema> = { schema };

/** For a hold that names neither a DC nor a holder. */
const DEFAULT_DC = 10;

export function holdOn({ effects }: Combatant): Effect | undefined {
  return effects.find(({ ends }) => ofKind(ends, "escape"));
}

export function* escapeHold(state: SimulationState, self: Combatant): Procedure {
  const hold = holdOn(self);
  if (!hold) return;
  const skill = skillToBreakFree(self);
  const dc = ofKind(hold.ends, "escape")?.dc;
  const holder = findAlive(state, hold.sourceId);
  const free = yield* dc === undefined && holder
    ? winsContest({ id: self.id, skill }, { id: holder.id, skill: "athletics" })
    : makesCheck(self, skill, dc ?? DEFAULT_DC, ["Play.escapes", "Play.failsToEscape"]);
  // One grapple may be written as several effects, such as grappled and restrained.
  for (const effect of free ? self.effects : []) {
    const way = ofKind(effect.ends, "escape");
    if (way && way.dc === dc && effect.sourceId === hold.sourceId) yield* endEffect(self.id, effect);
  }
}

export function chanceToEscape(
  state: SimulationState,
  bearer: Combatant,
  { ends }: EffectTemplate,
  source: Combatant,
): number {
  const way = ofKind(ends, "escape");
  if (!way) return 0;
  const skill = skillToBreakFree(bearer);
  return way.dc === undefined
    ? chanceToWinContest(state, bearer, skill, source, "athletics")
    : chanceOfCheck(state, bearer, skill, way.dc);
}
