import { saveIn } from "../../../model/parts.js";
import { extent, kind } from "../../../model/shapes.js";
import { saveModifiers, type SaveModifiers } from "../../odds/saving-throws.js";
import { immediately } from "../../procedure/run.js";
import type { TestMechanic } from "../test.js";

/** In a branch of a saving throw: that save has failed by this much or more. */
const schema = kind("failedBy", { margin: extent });

export const mechanic: TestMechanic<typeof schema> = {
  schema,
  run: ({ margin }, trial) => immediately({ holds: trial.margin >= margin }),
  chance({ margin }, { state, self, target, action, typical }, { enclosing }) {
    const save = enclosing && saveIn(enclosing.impact);
    if (!save) return Number(margin <= 0);
    const against = (dc: number): SaveModifiers =>
      saveModifiers(state, target, { ...save, dc }, { by: self, action, typical, ...enclosing });
    const { autoFail, failChance } = against(save.dc);
    // A save that fails outright has no roll to fall short by.
    if (autoFail || margin <= 1) return Number(margin <= 1);
    return failChance && against(save.dc - margin + 1).failChance / failChance;
  },
};
