import type { Forecast } from "../../engine/simulation/forecast.js";
import { percent, say } from "../wording.js";

/** In the units of the chart's `viewBox`, which leaves room for the axes' labels. */
const PLOT = { left: 40, right: 392, top: 8, bottom: 98 };
const MOST_TICKS = 12;

export interface Chart {
  readonly party: string;
  readonly monsters: string;
  readonly rounds: readonly { readonly x: number; readonly label: number }[];
  readonly levels: readonly { readonly y: number; readonly label: string }[];
  readonly description: string;
}

/** Each side's remaining HP after each round, as the points of two SVG polylines. */
export function chartOf(byRound: Forecast["byRound"]): Chart | undefined {
  const last = byRound.at(-1);
  if (!last || byRound.length < 2) return undefined;
  const xOf = (index: number): number =>
    Math.round(PLOT.left + ((PLOT.right - PLOT.left) * index) / (byRound.length - 1));
  const yOf = (share: number): number => Math.round(PLOT.bottom - (PLOT.bottom - PLOT.top) * Math.min(1, share));
  const line = (side: "partyHp" | "monsterHp"): string =>
    byRound.map((round, index) => `${xOf(index)},${yOf(round[side])}`).join(" ");
  const stride = Math.ceil(byRound.length / MOST_TICKS);
  return {
    party: line("partyHp"),
    monsters: line("monsterHp"),
    rounds: byRound.flatMap(({ round }, index) => (index % stride ? [] : [{ x: xOf(index), label: round }])),
    levels: [0, 0.5, 1].map((share) => ({ y: yOf(share), label: percent(share) })),
    description: say("Outlook.chartSummary", { party: percent(last.partyHp), monsters: percent(last.monsterHp) }),
  };
}
