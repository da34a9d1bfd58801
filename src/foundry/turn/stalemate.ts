import type { SimulationState } from "../../engine/rules/state.js";
import { isNpc } from "../flags.js";
import type { Fight } from "../host.js";

const QUIET_ROUNDS = 10;

const lastChanges = new WeakMap<Fight, { readonly hp: string; readonly round: number }>();

/** A fight in which no person has a turn would otherwise run for ever if its sides cannot hurt each other. */
export function isStalemate(fight: Fight, { combatants, round }: SimulationState): boolean {
  if (fight.turns.some(({ token, isDefeated }) => token?.actor && !isNpc(token) && !isDefeated)) return false;
  const hp = combatants.map((creature) => creature.hp).join();
  const last = lastChanges.get(fight);
  const stalled = last?.hp === hp && round - last.round >= QUIET_ROUNDS;
  if (last?.hp !== hp || stalled) lastChanges.set(fight, { hp, round });
  return stalled;
}
