import { availableParallelism } from "node:os";
import { message, TacticianError } from "../../engine/message.js";
import { LETHALITIES, TEMPERAMENTS } from "../../engine/model/state.js";
import { TERMS } from "../../engine/scoring/terms.js";
import { summarise, type BoutResult, type Match } from "../../engine/simulation/arena.js";
import { FAMILIES, type Roster } from "../../engine/simulation/encounters.js";
import { policyNamed } from "../../engine/simulation/policies/named.js";
import { MAX_SEED } from "../../engine/simulation/random.js";
import { type Call, type Command, wholeNumber } from "../command.js";
import { showFight } from "./arena-fight.js";
import { playPairs } from "./arena-pool.js";
import { readRoster } from "./arena-roster.js";
import { percentage, studyLines, summaryLines } from "./arena-text.js";

export const MAX_PAIRS = 100_000;
const MAX_JOBS = 256;
const PROGRESS_EVERY_MS = 2000;

/** The settings that are added to the first policy, one for each row. An empty one leaves it as it is. */
const STUDIES = {
  ablation: ["", ...[...TERMS, "singledOut", "cohesion"].map((weight) => `${weight}=0`)],
  lethality: LETHALITIES,
  temperaments: TEMPERAMENTS,
} as const;

interface Size {
  readonly pairs: number;
  readonly jobs: number;
}

function choice<Name extends string>(call: Call, flag: string, names: readonly Name[]): Name | undefined {
  const found = call.flags[flag];
  const name = names.find((each) => each === String(found).trim().toLowerCase());
  if (found === undefined || name) return name;
  throw new TacticianError(message("Arena.badChoice", { flag, found: String(found), names }));
}

function play(call: Call, roster: Roster, match: Match, size: Size): Promise<BoutResult[][]> {
  let [done, points, shownAt] = [0, 0, performance.now()];
  return playPairs(roster, match, size, (results) => {
    done++;
    for (const { score } of results) points += score / results.length;
    if (performance.now() - shownAt < PROGRESS_EVERY_MS) return;
    shownAt = performance.now();
    const values = { policy: match.policies[0], done, pairs: size.pairs, score: percentage(points / done) };
    call.progress(call.say(message("Arena.progress", values)));
  });
}

async function runStudy(call: Call, match: Match, size: Size, settings: readonly string[]): Promise<void> {
  const [first, opponent] = match.policies;
  const policies = settings.map((setting) =>
    setting ? `${first}${first.includes(":") ? "," : ":"}${setting}` : first,
  );
  policies.forEach(policyNamed);
  const roster = readRoster(call);
  const rows = [];
  for (const policy of policies) {
    const row = { policy, ...summarise(await play(call, roster, { ...match, policies: [policy, opponent] }, size)) };
    if (call.json) call.print(JSON.stringify(row));
    rows.push(row);
  }
  if (!call.json) call.print(studyLines(call, opponent, rows).join("\n"));
}

async function run(call: Call): Promise<void> {
  const [first, second, ...rest] = call.operands;
  if (first === undefined || second === undefined || rest.length > 0)
    throw new TacticianError(message("Arena.twoPolicies"));
  call.operands.forEach(policyNamed);
  const seed = wholeNumber(call, "seed", { fallback: 1, min: 0, max: MAX_SEED });
  const match: Match = { policies: [first, second], seed, family: choice(call, "family", FAMILIES) };
  const size = {
    pairs: wholeNumber(call, "pairs", { fallback: 100, min: 1, max: MAX_PAIRS }),
    jobs: wholeNumber(call, "jobs", { fallback: availableParallelism(), min: 1, max: MAX_JOBS }),
  };
  const study = choice(call, "study", Object.keys(STUDIES) as (keyof typeof STUDIES)[]);

  if (call.flags.fight !== undefined || call.flags.save !== undefined) {
    if (study) throw new TacticianError(message("Arena.studyOrFight"));
    const fight = wholeNumber(call, "fight", { fallback: 0, min: 0, max: 2 * MAX_PAIRS - 1 });
    return showFight(call, readRoster(call), match, fight);
  }
  if (study) return runStudy(call, match, size, STUDIES[study]);
  const pairs = await play(call, readRoster(call), match, size);
  const summary = summarise(pairs);
  call.print(call.json ? JSON.stringify(summary) : summaryLines(call, match, summary, pairs).join("\n"));
}

const text = { type: "string" } as const;

export const arenaCommand: Command = {
  name: "arena",
  usage: "A B [--pairs N] [--seed S] [--family NAME] [--jobs N] [--study NAME] [--fight N] [--save FILE]",
  summary: message("Arena.summary"),
  options: { pairs: text, seed: text, family: text, jobs: text, study: text, fight: text, save: text },
  run,
};
