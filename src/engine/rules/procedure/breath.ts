/** Going without air. */
import type { Combatant } from "../../model/state.js";
import { hasFeature } from "../creature/effective-stats.js";
import { alive, findAlive, read, report } from "./look.js";
import { dropMarks, noteOf, setNote } from "./marks.js";
import type { Procedure } from "./run.js";
import { die, drop } from "./vitality.js";
import { DEADLY_EXHAUSTION } from "../mechanics/outcomes/exhaust.js";

/** Followed by the turns that the creature has begun without air. */
const AIRLESS = "airless:";
const ROUNDS_IN_A_MINUTE = 10;
const LEAST_ROUNDS_HELD = 5;
const NEED_NO_AIR = ["construct", "elemental", "undead"];

export function breathes({ profile }: Combatant): boolean {
  return !NEED_NO_AIR.includes(profile.creatureType);
}

function constitutionOf({ profile }: Combatant): number {
  return Math.floor((profile.abilities.con - 10) / 2);
}

function lacksAir(creature: Combatant): boolean {
  return breathes(creature) && (hasFeature(creature, "breathless") || hasFeature(creature, "suffocating"));
}

/** The turns that it has begun since its breath ran out. */
function turnsChoking(creature: Combatant): number {
  const held = Math.max(LEAST_ROUNDS_HELD, ROUNDS_IN_A_MINUTE * (1 + constitutionOf(creature)));
  return Number(noteOf(creature, AIRLESS) ?? 0) - (hasFeature(creature, "suffocating") ? 0 : held);
}

/** In 2014 a creature survives its Constitution modifier in rounds, and then drops as its turn starts. */
export function* drawBreath(id: string): Procedure {
  const state = yield* read();
  const before = findAlive(state, id);
  if (!before || !lacksAir(before)) return before?.marks?.length ? yield* dropMarks(id, AIRLESS) : undefined;
  yield* setNote(id, AIRLESS, Number(noteOf(before, AIRLESS) ?? 0) + 1);
  const self = yield* alive(id);
  if (!self?.hp || state.rules !== "2014" || turnsChoking(self) <= Math.max(1, constitutionOf(self))) return;
  yield* report("Play.suffocates", { name: self.name });
  yield* drop(id);
}

/** In 2024 each turn that it ends costs a level of exhaustion, which is the GM's to put on the sheet. */
export function* choke(id: string): Procedure {
  const state = yield* read();
  const self = findAlive(state, id);
  if (!self || state.rules !== "2024" || !lacksAir(self) || turnsChoking(self) < 1) return;
  if (turnsChoking(self) < DEADLY_EXHAUSTION) return yield* report("GmTask.exhaustion", { name: self.name });
  yield* report("Play.suffocates", { name: self.name });
  yield* die(id);
}
