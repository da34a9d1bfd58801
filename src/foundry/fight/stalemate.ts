import type { SimulationState } from "../../engine/model/state.js";
import { isNpc } from "../flags.js";
import type { Fight } from "../host/host.js";

const QUIET_ROUNDS = 10;

/** A fight in which no person has a turn would otherwise run for ever if its sides cannot hurt each other. */
export class Stalemate {
  #lastChange?: { readonly hp: string; readonly round: number };

  isReached(fight: Fight, { combatants, round }: SimulationState): boolean {
    if (fight.turns.some(({ token, isDefeated }) => token?.actor && !isNpc(token) && !isDefeated)) return false;
    const hp = combatants.map((creature) => creature.hp).join();
    const last = this.#lastChange;
    const stalled = last?.hp === hp && round - last.round >= QUIET_ROUNDS;
    if (last?.hp !== hp || stalled) this.#lastChange = { hp, round };
    return stalled;
  }
}
