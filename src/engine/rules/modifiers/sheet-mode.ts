import { message } from "../../message.js";
import type { ModifierEvaluator } from "./evaluator.js";

/** The advantage or disadvantage that the host has on record for the attack, whatever its cause. */
export const sheetMode: ModifierEvaluator = {
  id: "sheet-mode",
  positionFree: true,
  evaluate({ action }) {
    const mode = action.attack?.die?.mode;
    return (
      mode && { label: message("Play.onSheet"), advantage: mode === "advantage", disadvantage: mode === "disadvantage" }
    );
  },
};
