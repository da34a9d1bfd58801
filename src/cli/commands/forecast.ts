import { message } from "../../engine/message.js";
import { Forecaster, type Forecast } from "../../engine/simulation/forecast.js";
import { MAX_SEED } from "../../engine/simulation/random.js";
import { type Call, type Command, forEachFile, wholeNumber } from "../command.js";
import { openScenario } from "../files.js";
import { columns, percent } from "../layout.js";

const MAX_FIGHTS = 100_000;
const PROGRESS_EVERY_MS = 2000;
/** Characters for all of the fights, in the chart of when they end. */
const CHART_WIDTH = 50;

function forecastText({ say }: Call, forecast: Forecast): string {
  const { fights, partyWins, interval, draws, rounds } = forecast;
  const [low, high] = interval.map(percent) as [number, number];
  const heroes = forecast.heroes.map(({ id, name, drops, dies, hpLeft }) => [
    `  ${name}`,
    say(message("Forecasting.hero", { drops: percent(drops), dies: percent(dies), hp: percent(hpLeft) })),
    forecast.resources
      .filter((used) => used.id === id)
      .map(({ resource, had, spent }) => say(message("Forecasting.spent", { resource, had, spent: spent.toFixed(1) })))
      .join(", "),
  ]);
  const bar = (symbol: string, share: number): string => symbol.repeat(Math.round(share * CHART_WIDTH));
  const chart = forecast.byRound.map(({ round, wins, losses }) => [`  ${round}`, bar("+", wins) + bar("-", losses)]);
  return [
    say(message("Forecasting.wins", { wins: percent(partyWins), low, high, fights })),
    say(message("Forecasting.length", { rounds: rounds.toFixed(1), draws: percent(draws) })),
    ...columns(heroes),
    "",
    say(message("Forecasting.chart")),
    ...columns(chart),
    "",
    ...forecast.unread.map(({ name, items }) => say(message("Forecasting.unread", { name, items }))),
    ...forecast.method.map(say),
  ].join("\n");
}

export const forecastCommand: Command = {
  name: "forecast",
  usage: "[--fights N] [--seed S] FILE...",
  summary: message("Forecasting.summary"),
  options: { fights: { type: "string" }, seed: { type: "string" } },
  run(call) {
    const fights = wholeNumber(call, "fights", { fallback: 200, min: 1, max: MAX_FIGHTS });
    const seed = wholeNumber(call, "seed", { fallback: 1, min: 0, max: MAX_SEED });
    return forEachFile(call, (file) => {
      const { state, turnId, budget } = openScenario(file, call.actorsFolder);
      const forecaster = new Forecaster(state, { seed, turnId, budget });
      for (let done = 1, shownAt = performance.now(); done <= fights; done++) {
        forecaster.playFight();
        if (performance.now() - shownAt < PROGRESS_EVERY_MS) continue;
        shownAt = performance.now();
        call.progress(
          call.say(message("Forecasting.progress", { done, fights, wins: percent(forecaster.result().partyWins) })),
        );
      }
      const forecast = forecaster.result();
      const resources = forecast.resources.map((used) => ({ ...used, resource: call.say(used.resource) }));
      return {
        json: { ...forecast, resources, method: forecast.method.map(call.say) },
        text: () => forecastText(call, forecast),
      };
    });
  },
};
