import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { actorLoader, readJson } from "../src/cli/files.js";
import { readActor } from "../src/dnd5e/read/actor.js";
import { reviveActor } from "../src/dnd5e/read/recording.js";
import { message, TacticianError } from "../src/engine/message.js";
import { exploreTurn } from "../src/engine/planning/explorer.js";
import type { ExploreOptions } from "../src/engine/planning/plan.js";
import type { SimulationState } from "../src/engine/model/state.js";
import { EDITIONS } from "../src/engine/model/vocabulary.js";
import { dropCaches } from "../src/engine/scoring/caches.js";
import { Forecaster } from "../src/engine/simulation/forecast.js";
import {
  coldTimings,
  everyTurn,
  forgotten,
  liveHeap,
  quantile,
  sum,
  timed,
  type Timing,
  turnsOf,
  warmTimings,
} from "./measure.js";
import { battle, dragonInCrowd, goblinBattle, goblinFight, heroFight, monsterFight, nightBattle } from "./positions.js";

/** One line of the table. A figure that is not a time has no `cpu`. */
export interface Row {
  readonly label: string;
  readonly goal: string;
  readonly wall: string;
  readonly cpu?: string;
}

export interface Settings {
  readonly actors: string;
  /** Only every so-many fights or monsters are used, for a quick look. */
  readonly every: number;
}

export interface Case {
  readonly needsActors?: boolean;
  run(settings: Settings): Row[];
}

const TOO_LARGE = message("Refusal.tooManyPlans").key;
const HEAP_FIGHTS = 100;
const FORECAST_FIGHTS = 200;
const DRAGON_RUNS = 5;
const NOTABLE_LOSS = 0.05;
const SCALING_SEEDS = 5;

const seeds = (count: number): number[] => Array.from({ length: count }, (_, n) => n + 1);
const thinned = <Item>(items: readonly Item[], every: number): Item[] => items.filter((_, n) => n % every === 0);
const figure = (value: number): string => value.toFixed(value < 10 ? 1 : 0);

function row(label: string, goal: string, show: (clock: keyof Timing) => string): Row {
  return { label, goal, wall: show("wall"), cpu: show("cpu") };
}

/** An untimed pass over copies of the positions lets the compiler settle, so "cold" means the engine's caches alone. */
function turnRows(label: string, goal: string, starts: readonly SimulationState[]): Row[] {
  const fights = starts.map((start, seed) => turnsOf(start, seed));
  fights.forEach(warmTimings);
  const timings = { warm: fights.flatMap(warmTimings), cold: fights.flatMap(coldTimings) };
  return Object.entries(timings).map(([caches, all]) =>
    row(`${label}, ${caches} (${all.length} turns)`, goal, (clock) => {
      const times = all.map((timing) => timing[clock]);
      return `median ${figure(quantile(times, 0.5))} ms, p95 ${figure(quantile(times, 0.95))} ms`;
    }),
  );
}

function nightRows({ every }: Settings): Row[] {
  const used = thinned(seeds(2), every);
  const [day, night] = [battle, nightBattle].map((fight) => used.map((seed) => turnsOf(fight(seed), seed)));
  [...day!, ...night!].forEach(warmTimings);
  const label = "The battle with 50 doors and 30 lights";
  const times = Object.entries({ warm: warmTimings, cold: coldTimings }).map(([caches, time]) => {
    const timings = [day!, night!].map((fights) => fights.flatMap(time));
    return row(`${label}, p95 against that without, ${caches}`, "at most 2 times", (clock) => {
      const [before, after] = timings.map((all) =>
        quantile(
          all.map((timing) => timing[clock]),
          0.95,
        ),
      );
      return `${(after! / before!).toFixed(2)} times (${figure(after!)} ms, ${figure(before!)} ms)`;
    });
  });
  day!.length = night!.length = 0;
  dropCaches();
  const start = nightBattle(1);
  const turns = turnsOf(start, 1);
  const heap = liveHeap(turns.at(-1)!.state);
  return [
    ...times,
    { label: `${label}, heap after ${turns.length} turns`, goal: "under 100 MB", wall: `${figure(heap)} MB` },
  ];
}

function heapRows({ every }: Settings): Row[] {
  const heaps = thinned(seeds(HEAP_FIGHTS), every).map((seed) => {
    const start = battle(seed);
    turnsOf(start, seed, 1);
    const heap = liveHeap(start);
    dropCaches();
    return heap;
  });
  const tenth = Math.ceil(heaps.length / 10);
  const [early, late] = [heaps.slice(0, tenth), heaps.slice(-tenth)].map((part) => figure(sum(part) / tenth));
  const wall = `at most ${figure(Math.max(...heaps))} MB; ${early} MB in the first tenth, ${late} MB in the last tenth`;
  return [{ label: `Heap after round 1 of ${heaps.length} fights of 40 combatants`, goal: "under 100 MB, flat", wall }];
}

/** Each SRD monster's first turn, pruned and with other options. One whose search is refused as too large is left out. */
function againstPruned({ actors, every }: Settings, options: ExploreOptions) {
  const load = actorLoader(actors);
  const tried = EDITIONS.flatMap((rules) =>
    thinned(readdirSync(join(actors, `monsters-${rules}`)), every).map((file) => {
      const state = monsterFight(`monsters-${rules}/${file}`, rules, load);
      const plan = (given: ExploreOptions): Timing & { result: number } => {
        const copy = forgotten(state);
        return timed(() => exploreTurn(copy, "monsters-0", given).bestPath.totalValue);
      };
      try {
        return { name: `${rules}/${basename(file, ".json")}`, pruned: plan({}), full: plan(options) };
      } catch (error) {
        if (error instanceof TacticianError && error.detail.key === TOO_LARGE) return undefined;
        throw error;
      }
    }),
  );
  const runs = tried.filter((run) => run !== undefined);
  return { runs, count: `${runs.length} of ${tried.length} SRD monsters` };
}

function exhaustiveRows(settings: Settings): Row[] {
  const { runs, count } = againstPruned(settings, { exhaustive: true });
  const total = (search: "pruned" | "full", clock: keyof Timing): number => sum(runs.map((run) => run[search][clock]));
  const ratio = (clock: keyof Timing): string =>
    `${figure(total("full", clock) / total("pruned", clock))} times faster`;
  return [row(`Pruned against exhaustive, cold (${count})`, "10 times faster", ratio)];
}

/** The loss is measured against the bound alone, which loses nothing and is much quicker than the exhaustive search. */
function pruningRows(settings: Settings): Row[] {
  const { runs, count } = againstPruned(settings, { threshold: 0, alternatives: 0 });
  const losses = runs.map(({ name, pruned, full }) => ({
    name,
    lost: Math.max(full.result - pruned.result, 0),
    size: Math.abs(full.result),
  }));
  const share = (100 * sum(losses.map(({ lost }) => lost))) / sum(losses.map(({ size }) => size));
  const worst = losses.filter(({ lost, size }) => lost > NOTABLE_LOSS * size);
  return [
    { label: `Plan value lost by pruning (${count})`, goal: "under 1%", wall: `${share.toFixed(2)}%` },
    {
      label: `Monsters that lose over ${100 * NOTABLE_LOSS}%`,
      goal: "none",
      wall: worst.map(({ name, lost, size }) => `${name} ${figure(lost)} of ${figure(size)}`).join(", ") || "none",
    },
  ];
}

/** The heap is read before any collection, so it holds the plan's garbage too. */
function dragonRows({ actors }: Settings): Row[] {
  const state = dragonInCrowd(1, actorLoader(actors));
  const runs = seeds(DRAGON_RUNS + 1).map(() => {
    const copy = forgotten(state);
    liveHeap(copy);
    return { ...timed(() => exploreTurn(copy, "monsters-0")), heap: process.memoryUsage().heapUsed / 1e6 };
  });
  const label = "An ancient red dragon among 199";
  const [first, ...later] = runs;
  return [
    row(`${label}, first plan of the process`, "1 s", (clock) => `${figure(first![clock])} ms`),
    row(
      `${label}, cold`,
      "1 s",
      (clock) =>
        `${figure(
          quantile(
            later.map((run) => run[clock]),
            0.5,
          ),
        )} ms`,
    ),
    { label: `${label}, heap`, goal: "150 MB", wall: `${figure(Math.max(...runs.map(({ heap }) => heap)))} MB` },
  ];
}

function growthRows(label: string, goal: string, small: [number, number], large: [number, number]): Row[] {
  const fightsOf = (shape: [number, number]) =>
    seeds(SCALING_SEEDS).map((seed) => everyTurn(goblinBattle(seed, ...shape)));
  const [few, many] = [fightsOf(small), fightsOf(large)];
  [...few, ...many].forEach(warmTimings);
  return Object.entries({ warm: warmTimings, cold: coldTimings }).map(([caches, time]) => {
    const [before, after] = [few.flatMap(time), many.flatMap(time)];
    const mean = (timings: Timing[], clock: keyof Timing): number =>
      sum(timings.map((each) => each[clock])) / timings.length;
    return row(`${label}, ${caches}`, goal, (clock) => `${figure(mean(after, clock) / mean(before, clock))} times`);
  });
}

function forecastRows(): Row[] {
  const forecaster = new Forecaster(forgotten(goblinFight(1)), { seed: 1 });
  const timing = timed(() => seeds(FORECAST_FIGHTS).forEach(() => forecaster.playFight()));
  const label = `Forecast of ${FORECAST_FIGHTS} fights of goblins and bugbears`;
  return [row(label, "under 20 s", (clock) => `${figure(timing[clock] / 1000)} s`)];
}

/** An untimed pass lets the compiler settle. Each reading is of a fresh copy, as after a change to the actor. */
function readingRows({ actors, every }: Settings): Row[] {
  const recordings = EDITIONS.flatMap((rules) => {
    const folder = join(actors, `monsters-${rules}`);
    return thinned(readdirSync(folder), every).map((file) => ({ rules, json: readJson(join(folder, file)) }));
  });
  const pass = (): Timing[] =>
    recordings.map(({ rules, json }) => {
      const actor = reviveActor(json);
      return timed(() => readActor(actor, { rules }));
    });
  pass();
  const timings = pass();
  const label = `Reading an SRD monster (${timings.length} actors)`;
  return [
    row(
      label,
      "median 5 ms",
      (clock) =>
        `median ${figure(
          quantile(
            timings.map((timing) => timing[clock]),
            0.5,
          ),
        )} ms`,
    ),
  ];
}

export const CASES: Readonly<Record<string, Case>> = {
  goblins: {
    run({ every }) {
      const starts = thinned(seeds(30), every).map((seed) => goblinFight(seed));
      return turnRows("Two goblins and two bugbears a side, 15 by 15", "median 3 ms", starts);
    },
  },
  heroes: {
    needsActors: true,
    run({ actors, every }) {
      const load = actorLoader(actors);
      const starts = thinned(seeds(10), every).map((seed) => heroFight(seed, load));
      return turnRows("Four level 5 heroes a side, 20 by 20", "median 15 ms, p95 50 ms", starts);
    },
  },
  battle: {
    run({ every }) {
      const starts = thinned(seeds(2), every).map((seed) => battle(seed));
      return turnRows("40 combatants, 100 by 100, 1,000 walls", "p95 100 ms", starts);
    },
  },
  dragon: { needsActors: true, run: dragonRows },
  night: { run: nightRows },
  heap: { run: heapRows },
  pruning: { needsActors: true, run: pruningRows },
  exhaustive: { needsActors: true, run: exhaustiveRows },
  reading: { needsActors: true, run: readingRows },
  growth: {
    run: () => [
      ...growthRows("A turn with 80 combatants against one with 8", "at most 15 times", [8, 60], [80, 60]),
      ...growthRows("A turn on 190 by 190 cells against one on 60 by 60", "at most 2 times", [8, 60], [8, 190]),
    ],
  },
  forecast: { run: forecastRows },
};
