import { boardOf } from "../../board/board.js";
import type { Maneuver } from "../../model/action.js";
import { DODGING, HIDING } from "../economy/basic-actions.js";
import { areEnemies } from "../creature/creature.js";
import { canAct, has } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { hideDc } from "../targeting/targeting.js";
import { checkTotal, isRescued } from "./d20.js";
import { applyEffect, cure } from "./effects.js";
import { findAlive, read, report } from "./look.js";
import { ask, type Procedure } from "./run.js";
import { breakConcentration } from "./vitality.js";
import { escapeHold } from "../mechanics/endings/escape.js";
import { blindnessToPlace } from "../perception/perception.js";
import { dcToFind, hidersNear, marksAfterSearch, STEALTH } from "../perception/searching.js";
import { setNote } from "./marks.js";

function watchersOf(state: SimulationState, creature: Combatant): Combatant[] {
  return state.combatants.filter((other) => areEnemies(creature, other) && !other.hidden && canAct(other));
}

function* hide(state: SimulationState, self: Combatant): Procedure {
  const { id, name } = self;
  const dc = hideDc(state, self);
  const total = yield* checkTotal(self, "stealth");
  yield* report(total >= dc ? "Play.hides" : "Play.failsToHide", { name, total, dc });
  if (total < dc && !(yield* isRescued({ by: id, targets: [id], total, ac: dc }))) return;
  yield* applyEffect(id, HIDING, id);
  yield* setNote(id, STEALTH, Math.max(total, dc));
}

/** In 2014 it is a contest, whose tie leaves the other hidden. */
function* search(state: SimulationState, self: Combatant): Procedure {
  const { id, name } = self;
  const total = yield* checkTotal(self, "perception");
  const margin = state.rules === "2014" ? 1 : 0;
  const found = hidersNear(state, self).filter((hider) => total >= dcToFind(state, hider) + margin);
  const targets = found.map((hider) => hider.name);
  yield* report(found.length > 0 ? "Play.finds" : "Play.findsNobody", { name, total, targets });
  for (const hider of found) yield* cure(hider.id, "hiding");
  if (found.length === 0) yield* ask("change", { id, change: { marks: marksAfterSearch(state, self) } });
}

/** At the end of a turn, whoever hides in plain view of an enemy is found. */
export function* findHiders(handles: (hider: Combatant) => boolean): Procedure {
  const state = yield* read();
  for (const hider of state.combatants) {
    if (hider.dead || !has(hider, "hiding") || has(hider, "invisible") || !handles(hider)) continue;
    const board = boardOf(state.board);
    const seesPlainly = (watcher: Combatant): boolean =>
      !has(watcher, "blinded") &&
      !blindnessToPlace(state, watcher, hider, hider) &&
      board.cover(watcher, hider, []) === "none";
    const sheltered = has(hider, "coverThreeQuarters") || has(hider, "coverTotal");
    if (!sheltered && watchersOf(state, hider).some(seesPlainly)) yield* cure(hider.id, "hiding");
  }
}

/** Dash, Disengage and an extra action change only the budget of the turn. */
export function* performManeuver(id: string, maneuver: Maneuver): Procedure {
  const state = yield* read();
  const self = findAlive(state, id);
  if (!self) return;
  if (maneuver === "dodge") yield* applyEffect(id, DODGING, id);
  else if (maneuver === "stand") yield* cure(id, "prone");
  else if (maneuver === "release") yield* breakConcentration(self);
  else if (maneuver === "hide") yield* hide(state, self);
  else if (maneuver === "search") yield* search(state, self);
  else if (maneuver === "escape") yield* escapeHold(state, self);
}
