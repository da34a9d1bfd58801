import { obscuringZones } from "../perception/zones.js";
import { message } from "../../message.js";
import { discerns, perceives } from "../perception/perception.js";
import type { ModifierEvaluator } from "./evaluator.js";

const UNSEEN_ATTACKER = { label: message("Modifier.unseenAttacker"), advantage: true };
const UNSEEN_TARGET = { label: message("Modifier.unseenTarget"), disadvantage: true };

/** Covers blinded, invisible and hiding, and walls that stop sight but not weapons. */
export const unseen: ModifierEvaluator = {
  id: "unseen",
  positionFree: true,
  evaluate({ state, board, self, target, selfStats, targetStats, distance, typical }) {
    const clear = typical || (board.isOpen && obscuringZones(state).length === 0);
    const sees = clear ? discerns(selfStats, targetStats, distance) : perceives(state, self, target);
    const seen = clear ? discerns(targetStats, selfStats, distance) : perceives(state, target, self);
    if (sees) return seen ? undefined : UNSEEN_ATTACKER;
    return seen ? UNSEEN_TARGET : [UNSEEN_ATTACKER, UNSEEN_TARGET];
  },
};
