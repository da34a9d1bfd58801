import type { GridPosition } from "../../board/types.js";
import { message } from "../../message.js";
import type { Effect } from "../../model/effect.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { canAct, has, speedOf } from "../creature/effective-stats.js";
import { footingOf } from "../movement/footing.js";
import { fallingDamage } from "../movement/forced.js";
import { isInWater } from "../movement/water.js";
import { applyStatus } from "./effects.js";
import { Injury } from "./injury.js";
import { alive, report } from "./look.js";
import { ask, type Procedure } from "./run.js";

/** Whether a flier can no longer stay in the air, or a climber has lost its hold. */
export function isFalling(state: SimulationState, creature: Combatant): boolean {
  const { position, profile } = creature;
  if (position.z <= 0 || creature.dead || profile.hovers || isInWater(state, creature)) return false;
  const footing = footingOf(state);
  if (footing.mediumAt(creature) !== "air") return false;
  // A player's character may have lain down on a balcony. It falls only by another creature's doing.
  const isImposed = ({ sourceId }: Effect): boolean => sourceId !== undefined && sourceId !== creature.id;
  if (profile.character && creature.hp > 0 && !creature.effects.some(isImposed)) return false;
  if (profile.speeds.fly === 0) return footing.isClinging(creature) && (has(creature, "prone") || !canAct(creature));
  const helpless = state.rules === "2024" && !canAct(creature);
  return helpless || has(creature, "prone") || speedOf(creature, "fly", state.rules) === 0;
}

/** What a creature suffers when it has come down so many feet. Says whether dice were rolled. */
export function* land(id: string, feet: number): Procedure<boolean> {
  const creature = yield* alive(id);
  const formula = fallingDamage(feet);
  if (!creature || !formula) return false;
  const amount = yield* ask("rollDice", { id, formula, label: message("Play.falling") });
  const injury = new Injury(creature, {});
  yield* injury.deal([{ amount, type: "bludgeoning" }]);
  yield* injury.close();
  if (injury.taken("ALL") > 0) yield* applyStatus(id, "prone");
  yield* injury.provoke();
  return true;
}

export function* fallTo({ id, name }: Combatant, position: GridPosition, feet: number): Procedure {
  yield* ask("move", { id, path: [position], mode: "forced" });
  if ((yield* alive(id))?.position.z !== position.z) return;
  yield* report("Play.falls", { name, feet });
  yield* land(id, feet);
}

export function* fall(state: SimulationState, creature: Combatant): Procedure {
  const { position } = creature;
  const z = footingOf(state).surfaceUnder(creature);
  yield* fallTo(creature, { ...position, z }, (position.z - z) * state.board.cellFeet);
}
