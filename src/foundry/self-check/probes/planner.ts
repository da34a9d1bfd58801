import { message } from "../../../engine/message.js";
import { readFight } from "../../fight/read-fight.js";
import { WorkerLine } from "../../worker/line.js";
import { demand, noted, type Probe } from "../probe.js";
import type { Stage } from "../scratch.js";

/** It starts a planner of its own, so that it shows the start and leaves the fight's planner alone. */
export const PLANNER_PROBE: Probe<Stage> = {
  name: message("SelfCheck.probe.planner"),
  async run({ fight, attacker, target }) {
    const { state } = await readFight(fight);
    const line = new WorkerLine();
    try {
      const { bestPath } = await line.ask("turn", "plan", state, { id: attacker.uuid, options: {} });
      const attacks = bestPath.steps.some((step) => step.type === "action" && step.targets.includes(target.uuid));
      demand({ "the plan attacks": [attacks, true] });
      return noted({ thread: line.thread }, line.thread === "main" ? "noted" : "passed");
    } finally {
      line.close();
    }
  },
};
