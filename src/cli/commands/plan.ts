import { message } from "../../engine/message.js";
import { exploreTurn } from "../../engine/planning/explorer.js";
import type { TurnAction } from "../../engine/rules/turn.js";
import { cellOf } from "../../scenario/map.js";
import { type Command, forEachFile } from "../command.js";
import { openScenario } from "../files.js";
import { planText } from "../plan-text.js";

function stepJson(step: TurnAction): object {
  if (step.type === "pass") return step;
  if (step.type === "move") return { type: "move", path: step.path.map(cellOf), mode: step.mode };
  const { type, id, key, cost, targets, destination, odds = [] } = step;
  const attacks = odds.filter(({ hitChance }) => hitChance !== undefined);
  return {
    type,
    id,
    key,
    cost,
    targets,
    destination: destination && cellOf(destination),
    hitChance: attacks[0]?.hitChance,
    expectedDamage: attacks.length > 0 ? attacks.reduce((sum, each) => sum + each.expectedDamage, 0) : undefined,
  };
}

export const planCommand: Command = {
  name: "plan",
  usage: "[--exhaustive] FILE...",
  summary: message("Cli.plan.summary"),
  options: { exhaustive: { type: "boolean" } },
  run: (call) =>
    forEachFile(call, (file) => {
      const { state, turnId } = openScenario(file, call.actorsFolder);
      const start = performance.now();
      const result = exploreTurn(state, turnId, { exhaustive: call.flags.exhaustive === true });
      const ms = Number((performance.now() - start).toFixed(3));
      const { bestPath, candidatesEvaluated, candidatesPruned } = result;
      const { steps, totalValue, terms, reason } = bestPath;
      const stats = { ms, candidatesEvaluated, candidatesPruned };
      return {
        json: { steps: steps.map(stepJson), totalValue, terms, reason: call.say(reason), stats },
        text: () => `${planText(call, state, turnId, result)}\n\n${call.say(message("Cli.plan.stats", stats))}`,
      };
    }),
};
