import { message } from "../../engine/message.js";
import type { ArenaSummary, BoutResult, Match } from "../../engine/simulation/arena.js";
import { HABITS, type Habit } from "../../engine/simulation/behaviour.js";
import type { Call } from "../command.js";
import { columns } from "../layout.js";

/** How many fights of each kind are named, to be looked at with `--fight`. */
const FIGHTS_NAMED = 8;

export const percentage = (share: number): string => `${(share * 100).toFixed(1)}%`;

function habitText(habit: Habit, value: number): string {
  return habit === "feetToEnemy" || habit === "feetToAlly" ? value.toFixed(1) : percentage(value);
}

export function summaryLines(
  { say }: Call,
  { policies }: Match,
  summary: ArenaSummary,
  pairs: readonly BoutResult[][],
): string[] {
  const { score, interval, draws, illegal, rounds, families } = summary;
  const [low, high] = interval.map(percentage) as [string, string];
  const [first, second] = policies;
  const named = (key: string, fights: readonly BoutResult[]): string[] =>
    fights.length > 0
      ? [say(message(key, { fights: fights.slice(0, FIGHTS_NAMED).map(({ fight }) => String(fight)) }))]
      : [];
  const refused = pairs.flat().filter((result) => result.illegal.length > 0);
  return [
    say(message("Arena.score", { first, second, pairs: summary.pairs, score: percentage(score), low, high })),
    ...columns(Object.entries(families).map(([family, share]) => [`  ${family}`, percentage(share)])),
    say(message("Arena.totals", { draws: percentage(draws), illegal, rounds: rounds.toFixed(1) })),
    ...named("Arena.lostTwice", pairs.filter((pair) => pair.every((result) => result.score === 0)).flat()),
    ...named(
      "Arena.undecided",
      pairs.flat().filter((result) => result.score === 0.5),
    ),
    ...refused
      .slice(0, FIGHTS_NAMED)
      .map(({ fight, illegal: [reason] }) => say(message("Arena.illegalIn", { fight, reason: reason! }))),
  ];
}

export function studyLines(
  { say }: Call,
  opponent: string,
  rows: readonly (ArenaSummary & { policy: string })[],
): string[] {
  const headings = ["policy", "score", "interval", "draws", ...HABITS].map((name) =>
    say(message(`Arena.column.${name}`)),
  );
  const cells = rows.map(({ policy, score, interval, draws, behaviour }) => [
    policy,
    percentage(score),
    interval.map(percentage).join("–"),
    percentage(draws),
    ...HABITS.map((habit) => habitText(habit, behaviour[habit])),
  ]);
  return [say(message("Arena.study", { opponent, pairs: rows[0]!.pairs })), ...columns([headings, ...cells])];
}
