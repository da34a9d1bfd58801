import { reviveActor } from "../../src/dnd5e/read/recording.js";
import { budgetFromScenario } from "../../src/scenario/budget.js";
import { parseScenario } from "../../src/scenario/parse.js";
import { stateFromScenario } from "../../src/scenario/state.js";
import type { Source } from "../host/source.js";
import { tableFromState } from "./from-state.js";

/** `loadRecording` is asked once for each `actor` that the scenario names. */
export async function tableFromScenario(
  text: string,
  loadRecording: (path: string) => Promise<Source>,
): Promise<ReturnType<typeof tableFromState>> {
  const scenario = parseScenario(text);
  const byPath = new Map<string, Source>();
  const recordings = new Map<string, Source>();
  for (const { id, actor } of scenario.tokens) {
    if (actor === undefined) continue;
    if (!byPath.has(actor)) byPath.set(actor, await loadRecording(actor));
    recordings.set(id, byPath.get(actor)!);
  }
  const state = stateFromScenario(scenario, (path) => reviveActor(byPath.get(path)));
  return tableFromState(state, scenario.turn, { recordings, budget: budgetFromScenario(scenario, state) });
}
