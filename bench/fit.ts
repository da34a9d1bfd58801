/**
 * Tries many weights at once in self-play. In each pair one side has a random half of them high and the rest low, and
 * the other side the opposite. The other weights' effects then average out, so every pair tells about every weight.
 */
import { parseArgs } from "node:util";
import { wholeNumber } from "../src/cli/command.js";
import { MAX_PAIRS } from "../src/cli/commands/arena.js";
import { readRoster } from "../src/cli/commands/arena-roster.js";
import { percentage } from "../src/cli/commands/arena-text.js";
import { textOf } from "../src/cli/texts.js";
import { TacticianError } from "../src/engine/message.js";
import { playPair, type BoutResult } from "../src/engine/simulation/arena.js";
import type { Roster } from "../src/engine/simulation/encounters.js";
import { policyNamed } from "../src/engine/simulation/policies/named.js";
import { MAX_SEED, Random } from "../src/engine/simulation/random.js";
import { intervalOfMean, meanOf } from "../src/engine/simulation/statistics.js";

const USAGE = "Usage: bench fit --seed S [--pairs N] [--actors DIR] WEIGHT=LOW:HIGH...";

/** Two settings of the arena's planner, such as `danger=0.6` and `danger=1.2`. */
type Trial = readonly [low: string, high: string];

/** For each trial, what the side with the high value made of each pair, from 0 to 1. */
export function playTrials(roster: Roster, trials: readonly Trial[], seed: number, pairs: number) {
  const random = Random.seeded(seed);
  const findings = trials.map((trial) => ({ trial, scores: [] as number[], hpLeads: [] as number[] }));
  for (let pair = 0; pair < pairs; pair++) {
    const isHigh = trials.map(() => random.between(0, 1) === 1);
    const policy = (first: boolean) =>
      `tactician:${trials.map((trial, n) => trial[Number(isHigh[n] === first)]).join()}`;
    const results = playPair(roster, { policies: [policy(true), policy(false)], seed }, pair);
    findings.forEach(({ scores, hpLeads }, n) => {
      const ofHigh = (measure: (result: BoutResult) => number) =>
        meanOf(results.map((result) => (isHigh[n] ? measure(result) : 1 - measure(result))));
      scores.push(ofHigh(({ score }) => score));
      hpLeads.push(ofHigh(({ hpLead }) => (1 + hpLead) / 2));
    });
  }
  return findings;
}

function trialOf(text: string): Trial {
  const [, name, low, high] = /^(\w+)=([^:]+):([^:]+)$/.exec(text) ?? [];
  if (!name) throw new RangeError(`"${text}" is not WEIGHT=LOW:HIGH. ${USAGE}`);
  const trial = [`${name}=${low}`, `${name}=${high}`] as const;
  policyNamed(`tactician:${trial.join()}`);
  return trial;
}

const figureOf = (shares: readonly number[]): string =>
  `${percentage(meanOf(shares))} (${intervalOfMean(shares).map(percentage).join(" to ")})`;

function printFit(args: string[]): void {
  const text = { type: "string" } as const;
  const options = { seed: text, pairs: text, actors: text };
  const { values: flags, positionals } = parseArgs({ args, options, allowPositionals: true });
  // With no default, nobody fits on the arena's usual seed by accident.
  if (flags.seed === undefined || positionals.length === 0) throw new RangeError(USAGE);
  const seed = wholeNumber({ flags }, "seed", { fallback: 0, min: 0, max: MAX_SEED });
  const pairs = wholeNumber({ flags }, "pairs", { fallback: 1000, min: 1, max: MAX_PAIRS });
  const trials = positionals.map(trialOf);
  const roster = readRoster({ actorsFolder: flags.actors, say: textOf, progress: console.error });
  console.log("| High | Against | Score | HP left |\n| --- | --- | --- | --- |");
  for (const { trial, scores, hpLeads } of playTrials(roster, trials, seed, pairs))
    console.log(`| ${trial[1]} | ${trial[0]} | ${figureOf(scores)} | ${figureOf(hpLeads)} |`);
}

/** Whether all went well. */
export function fit(args: string[]): boolean {
  try {
    printFit(args);
    return true;
  } catch (error) {
    console.error(error instanceof TacticianError ? textOf(error.detail) : (error as Error).message);
    return false;
  }
}
