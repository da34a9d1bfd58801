import { exploreTurn } from "../src/engine/planning/explorer.js";
import type { TurnAction } from "../src/engine/model/turn.js";
import { cellOf } from "../src/scenario/map.js";
import { everyTurn } from "./measure.js";
import { battle, dragonFight, goblinFight } from "./positions.js";

function stepText(step: TurnAction): string {
  if (step.type === "pass" || step.type === "door") return step.type;
  if (step.type === "move") return `${step.mode} ${cellOf(step.path.at(-1)!).join()}`;
  return [step.id, ...step.targets].join(" ");
}

/** One line for each turn of a few fixed positions: its plan, its value, and the candidates evaluated and pruned. */
export function signature(): string[] {
  const positions = {
    far: goblinFight(1),
    near: goblinFight(2, 2),
    dragon: dragonFight(1),
    ruins: battle(1, { combatants: 20, size: 40 }),
  };
  return Object.entries(positions).flatMap(([name, position]) =>
    everyTurn(position).map(({ state, id }) => {
      const { bestPath, candidatesEvaluated, candidatesPruned } = exploreTurn(state, id);
      const plan = bestPath.steps.map(stepText).join("; ");
      return `${name} ${id}: ${plan} = ${bestPath.totalValue.toFixed(2)} (${candidatesEvaluated}/${candidatesPruned})`;
    }),
  );
}
