import type { Forecast } from "../../engine/simulation/forecast.js";
import { cancelForecast, closeForecast, startForecast } from "../../foundry/commands.js";
import { display, watchDisplay } from "../../foundry/display.js";
import { localize, type Fight } from "../../foundry/host/host.js";
import { TacticianWindow, templatePath } from "../window.js";
import { decimal, percent, say } from "../wording.js";
import { chartOf } from "./chart.js";

function figuresOf(result: Forecast): object {
  const [low, high] = result.interval;
  return {
    wins: percent(result.partyWins),
    interval: say("Outlook.interval", { low: percent(low), high: percent(high) }),
    rounds: decimal(result.rounds),
    draws: result.draws > 0 && say("Outlook.draws", { share: percent(result.draws) }),
    heroes: result.heroes.map(({ name, drops, dies, hpLeft }) => ({
      name,
      figures: [drops, dies, hpLeft].map(percent),
    })),
    chart: chartOf(result.byRound),
    resources: result.resources.map(({ name, resource, had, spent }) => ({
      name,
      resource: localize(resource),
      spent: say("Outlook.spent", { spent: decimal(spent), had }),
    })),
    unread: result.unread.map(({ name, items }) => ({ name, items: items.join(", ") })),
    method: result.method.map(localize),
  };
}

class ForecastWindow extends TacticianWindow {
  static override DEFAULT_OPTIONS = {
    id: "npc-tactician-forecast",
    window: { title: "NPCTACTICIAN.Outlook.title" },
    position: { width: 440, top: 70, left: 200 },
    actions: { cancel: (): unknown => cancelForecast(), again: ForecastWindow.#again },
  };
  static override PARTS = { forecast: { template: templatePath("forecast"), scrollable: [""] } };

  fight: Fight | undefined;

  static #again(this: ForecastWindow): void {
    if (this.fight) void startForecast(this.fight);
  }

  protected override view(): object {
    const { forecast } = display();
    if (!forecast) return {};
    const { status, fights, result, stale } = forecast;
    const played = result?.fights ?? 0;
    return {
      running: status === "running",
      stale,
      played,
      fights,
      progress: say(`Outlook.Status.${status}`, { played, fights }),
      figures: result && played > 0 && figuresOf(result),
    };
  }

  protected override onDismiss(): void {
    void closeForecast();
  }
}

let forecastWindow: ForecastWindow | undefined;

export function openForecast(fight: Fight): void {
  (forecastWindow ??= new ForecastWindow()).fight = fight;
  void startForecast(fight);
}

/** Figures come faster than anyone reads them, and drawing them all would slow the forecast on a small machine. */
const REDRAW_MS = 500;

export function registerForecastWindow(): void {
  let drawnAt = 0;
  watchDisplay(({ forecast }, before) => {
    if (forecast === before.forecast) return;
    const onlyProgress = forecast?.status === "running" && forecast.result && before.forecast?.result;
    if (onlyProgress && performance.now() - drawnAt < REDRAW_MS) return;
    drawnAt = performance.now();
    forecastWindow?.present(forecast !== undefined);
  });
}
