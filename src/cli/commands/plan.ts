import type { GridPosition } from "../../engine/board/types.js";
import { message } from "../../engine/message.js";
import { exploreTurn } from "../../engine/planning/explorer.js";
import type { TurnAction } from "../../engine/model/turn.js";
import type { Cell } from "../../scenario/format.js";
import { raised } from "../../scenario/heights.js";
import { cellOf } from "../../scenario/map.js";
import { type Command, forEachFile } from "../command.js";
import { openScenario } from "../files.js";
import { planText } from "../plan-text.js";

function stepJson(step: TurnAction, floor: number): object {
  const cellInFile = (position: GridPosition): Cell => cellOf(raised(position, floor));
  if (step.type === "pass") return step;
  if (step.type === "move")
    return { type: "move", path: step.path.map(cellInFile), mode: step.mode, drags: step.drags };
  if (step.type === "door")
    return { ...step, doors: step.doors.map(({ from, to }) => ({ from: [from.x, from.y], to: [to.x, to.y] })) };
  const { type, id, key, cost, targets, destination, odds = [] } = step;
  const attacks = odds.filter(({ hitChance }) => hitChance !== undefined);
  const saves = attacks.length > 0 ? [] : odds.filter(({ failChance }) => failChance !== undefined);
  const rolled = saves.length > 0 ? odds : attacks;
  return {
    type,
    id,
    key,
    cost,
    targets,
    destination: destination && cellInFile(destination),
    hitChance: attacks[0]?.hitChance,
    failChance: saves[0]?.failChance,
    expectedDamage: rolled.length > 0 ? rolled.reduce((sum, each) => sum + each.expectedDamage, 0) : undefined,
  };
}

export const planCommand: Command = {
  name: "plan",
  usage: "[--exhaustive] FILE...",
  summary: message("Cli.plan.summary"),
  options: { exhaustive: { type: "boolean" } },
  run: (call) =>
    forEachFile(call, (file) => {
      const { state, turnId, budget, floor } = openScenario(file, call.actorsFolder);
      const start = performance.now();
      const result = exploreTurn(state, turnId, { budget, exhaustive: call.flags.exhaustive === true });
      const ms = Number((performance.now() - start).toFixed(3));
      const { bestPath, candidatesEvaluated, candidatesPruned } = result;
      const { steps, totalValue, terms, reason } = bestPath;
      const stats = { ms, candidatesEvaluated, candidatesPruned };
      return {
        json: { steps: steps.map((step) => stepJson(step, floor)), totalValue, terms, reason: call.say(reason), stats },
        text: () => `${planText(call, state, turnId, result)}\n\n${call.say(message("Cli.plan.stats", stats))}`,
      };
    }),
};
