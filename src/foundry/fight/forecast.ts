import { message, TacticianError } from "../../engine/message.js";
import type { SimulationState } from "../../engine/model/state.js";
import type { Forecast } from "../../engine/simulation/forecast.js";
import { display, show } from "../display.js";
import { readFight } from "./read-fight.js";
import type { Fight } from "../host/host.js";
import { notify } from "../client.js";
import { turnUnderWay } from "./tracker.js";
import { Superseded, WorkerLine } from "../worker/line.js";

export const DEFAULT_FIGHTS = 200;
const MAX_FIGHTS = 10_000;
/** Fixed, so that the same position always gives the same figures. */
const SEED = 1;

let shownLine: WorkerLine | undefined;

/** Plays the fight out in a worker of its own, so that no turn waits for it. Closing the line cancels it. */
export async function playForecast(
  fight: Fight,
  fights: number,
  line = new WorkerLine(),
  onProgress?: (state: SimulationState, result?: Forecast) => void,
): Promise<Forecast> {
  if (!Number.isInteger(fights) || fights < 1 || fights > MAX_FIGHTS) {
    throw new TacticianError(message("Table.badFightCount", { limit: MAX_FIGHTS }));
  }
  const { state, skipped } = await readFight(fight);
  for (const { why } of skipped) notify("warning", why);
  const { id, budget } = turnUnderWay(fight);
  const turnId = state.combatants.find((creature) => creature.id === id)?.id;
  onProgress?.(state);
  try {
    let result: Forecast | undefined;
    do {
      const input = {
        restart: !result,
        fights: fights - (result?.fights ?? 0),
        seed: SEED,
        turnId,
        budget: turnId ? budget : undefined,
      };
      result = await line.ask("other", "forecast", state, input);
      onProgress?.(state, result);
    } while (result.fights < fights);
    return result;
  } finally {
    line.close();
  }
}

export async function showForecast(fight: Fight, fights: number): Promise<void> {
  cancelForecast();
  const line = (shownLine = new WorkerLine());
  try {
    await playForecast(fight, fights, line, (state, result) => {
      if (shownLine !== line) throw new Superseded();
      show({ forecast: { status: result?.fights === fights ? "done" : "running", state, fights, result } });
    });
  } catch (error) {
    if (shownLine === line) closeForecast();
    throw error;
  }
}

/** Keeps the figures of the fights played so far. */
export function cancelForecast(): void {
  const { forecast } = display();
  shownLine?.close();
  shownLine = undefined;
  if (forecast?.status === "running") show({ forecast: { ...forecast, status: "cancelled" } });
}

export function closeForecast(): void {
  cancelForecast();
  show({ forecast: undefined });
}
