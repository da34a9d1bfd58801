import { message, TacticianError } from "../../engine/message.js";
import type { SimulationState } from "../../engine/model/state.js";
import type { Forecast } from "../../engine/simulation/forecast.js";
import { display, show } from "../display.js";
import { readFight } from "../fight/read-fight.js";
import type { Fight } from "../host/host.js";
import { notify } from "../client.js";
import { turnUnderWay } from "../fight/tracker.js";
import { Superseded, WorkerLine } from "../worker/line.js";
import { versionOf } from "../worker/planner.js";

export const DEFAULT_FIGHTS = 200;
const MAX_FIGHTS = 10_000;
/** Fixed, so that the same position always gives the same figures. */
const SEED = 1;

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

/** The one forecast that the window shows. */
class ShownForecast {
  #line?: WorkerLine;
  #fight?: Fight;

  async start(fight: Fight, fights: number): Promise<void> {
    this.cancel();
    this.#fight = fight;
    const line = (this.#line = new WorkerLine());
    try {
      await playForecast(fight, fights, line, (state, result) => {
        if (this.#line !== line) throw new Superseded();
        const stale = result && display().forecast?.stale;
        show({ forecast: { status: result?.fights === fights ? "done" : "running", state, fights, result, stale } });
      });
    } catch (error) {
      if (this.#line === line) this.close();
      throw error;
    }
  }

  /** Marks the figures for as long as the table differs from theirs. */
  async compare(): Promise<void> {
    const now = display().forecast && (await readFight(this.#fight!).catch(() => undefined));
    const { forecast } = display();
    if (forecast)
      show({ forecast: { ...forecast, stale: !now || versionOf(now.state) !== versionOf(forecast.state) } });
  }

  /** Keeps the figures of the fights played so far. */
  cancel(): void {
    const { forecast } = display();
    this.#line?.close();
    this.#line = undefined;
    if (forecast?.status === "running") show({ forecast: { ...forecast, status: "cancelled" } });
  }

  close(): void {
    this.cancel();
    show({ forecast: undefined });
  }
}

export const shownForecast = new ShownForecast();
