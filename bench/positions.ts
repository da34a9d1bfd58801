/** The fights that the benchmark plays. Each follows from its seed alone. */
import { bestiaryActor } from "../sandbox/bestiary/index.js";
import { reviveActor } from "../src/dnd5e/read/recording.js";
import type { SimulationState } from "../src/engine/model/state.js";
import type { Edition } from "../src/engine/model/vocabulary.js";
import { combatantOf, moved, withCombatant } from "../src/engine/rules/creature/creature.js";
import { Random } from "../src/engine/simulation/random.js";
import type { Pair, Scenario, ScenarioToken, ScenarioWall } from "../src/scenario/format.js";
import { type LoadActor, stateFromScenario } from "../src/scenario/state.js";

/** Cells from one creature's corner to the next, which leaves room for a large one. */
const SPACING = 2;
const GOBLINOIDS = ["goblin", "goblin", "bugbear", "bugbear"];
const WAR_BAND = ["goblin", "bugbear", "wolf", "skeleton", "ogre", "goblin", "fighter", "rogue", "cleric", "mage"];
const HEROES = ["randal-fighter", "riswynn-rogue", "akra-cleric", "zanna-wizard"].map(
  (hero) => `heroes-2024/${hero}-5`,
);
/** Cells of map for each wall: 1,000 walls on 100 by 100. */
const CELLS_PER_WALL = 10;
const LONGEST_WALL = 2;
/** The lamps stand within `spread` cells of the middle. */
const NIGHT = { doors: 50, lamps: 24, torches: 6, spread: 30 };
const TORCH = { bright: 20, dim: 40 };

const fromBestiary: LoadActor = (key) => reviveActor(bestiaryActor(key));

interface Layout {
  readonly size: number;
  readonly monsters: readonly string[];
  readonly party: readonly string[];
  /** Cells between the front ranks. */
  readonly gap: number;
  readonly rules?: Edition;
  readonly walls?: readonly ScenarioWall[];
}

/** Two blocks that face each other across the middle of the map, in a shuffled order of initiative. */
function lineUp(
  { size, gap, rules = "2014", walls, ...sides }: Layout,
  seed: number,
  load: LoadActor,
): SimulationState {
  const random = Random.seeded(seed);
  const middle = Math.floor(size / 2);
  const tokens = (["monsters", "party"] as const).flatMap((side) => {
    const perRank = Math.min(sides[side].length, Math.ceil(2 * Math.sqrt(sides[side].length)));
    return sides[side].map((actor, n): ScenarioToken => {
      const depth = Math.ceil(gap / 2) + SPACING * Math.floor(n / perRank);
      const y = middle - perRank + SPACING * (n % perRank);
      return { id: `${side}-${n}`, actor, side, at: [side === "party" ? middle - depth : middle + depth, y] };
    });
  });
  const rolled = tokens.map((token) => ({ token, initiative: random.die(1000) }));
  const order = rolled.sort((a, b) => b.initiative - a.initiative).map(({ token }) => token);
  const scenario: Scenario = { rules, size: [size, size], walls, tokens: order, turn: order[0]!.id };
  return stateFromScenario(scenario, load);
}

/** Laid outwards from the middle, so that a larger map has the same walls there, and more around them. */
function ruins(size: number, seed: number): ScenarioWall[] {
  const random = Random.seeded(seed);
  const middle = Math.floor(size / 2);
  return Array.from({ length: Math.round(size ** 2 / CELLS_PER_WALL) }, (_, n) => {
    const ring = Math.floor(Math.sqrt(n * CELLS_PER_WALL) / 2);
    const along = random.between(-ring, ring);
    const across = random.pick([-ring, ring]);
    const [x, y] = random.pick<Pair>([
      [middle + along, middle + across],
      [middle + across, middle + along],
    ]);
    const length = random.between(1, LONGEST_WALL);
    return {
      from: [x, y],
      to: random.pick<Pair>([
        [x + length, y],
        [x, y + length],
      ]),
    };
  });
}

export function goblinFight(seed: number, gap = 8): SimulationState {
  return lineUp({ size: 15, monsters: GOBLINOIDS, party: GOBLINOIDS, gap }, seed, fromBestiary);
}

export function heroFight(seed: number, load: LoadActor): SimulationState {
  return lineUp({ size: 20, monsters: HEROES, party: HEROES, gap: 8, rules: "2024" }, seed, load);
}

/** `band` is repeated until each side has half of the combatants. */
export function battle(seed: number, { combatants = 40, size = 100, band = WAR_BAND } = {}): SimulationState {
  const army = Array.from({ length: combatants / 2 }, (_, n) => band[n % band.length]!);
  return lineUp({ size, monsters: army, party: army, gap: 10, walls: ruins(size, seed) }, seed, fromBestiary);
}

/** The battle at night. Of the walls nearest its middle, every fourth is a closed door. Some of the party carry torches. */
export function nightBattle(seed: number): SimulationState {
  const { board, combatants, ...rest } = battle(seed);
  const random = Random.seeded(seed);
  const near = (): number => board.width / 2 + random.between(-NIGHT.spread, NIGHT.spread);
  const lamps = Array.from({ length: NIGHT.lamps }, () => ({ ...TORCH, position: { x: near(), y: near(), z: 0 } }));
  const isDoor = (n: number): boolean => n % 4 === 0 && n / 4 < NIGHT.doors;
  const bearers = combatants.filter(({ side }) => side === "party").slice(0, NIGHT.torches);
  return {
    ...rest,
    board: { ...board, walls: board.walls.map((wall, n) => (isDoor(n) ? { ...wall, door: "closed" } : wall)) },
    lighting: { ambient: "dark", lamps },
    combatants: combatants.map((creature) => (bearers.includes(creature) ? { ...creature, light: TORCH } : creature)),
  };
}

export function goblinBattle(seed: number, combatants: number, size: number): SimulationState {
  return battle(seed, { combatants, size, band: GOBLINOIDS });
}

export function dragonFight(seed: number): SimulationState {
  const party = ["fighter", "rogue", "cleric", "wizard"];
  return lineUp({ size: 20, monsters: ["dragon"], party, gap: 6 }, seed, fromBestiary);
}

/** An ancient red dragon, `monsters-0`, in front of 99 orcs and across from 100 heroes. */
export function dragonInCrowd(seed: number, load: LoadActor): SimulationState {
  const party = Array.from({ length: 100 }, (_, n) => HEROES[n % HEROES.length]!);
  const orcs = party.slice(1).map(() => "monsters-2014/orc");
  const state = lineUp(
    { size: 80, monsters: ["monsters-2024/ancient-red-dragon", ...orcs], party, gap: 16, rules: "2024" },
    seed,
    load,
  );
  const dragon = moved(combatantOf(state, "monsters-0"), { x: 38, y: 38, z: 0 });
  return withCombatant(state, dragon);
}

/** One monster, `monsters-0`, a move away from four heroes. */
export function monsterFight(actor: string, rules: Edition, load: LoadActor): SimulationState {
  return lineUp({ size: 20, monsters: [actor], party: HEROES, gap: 4, rules }, 1, load);
}
