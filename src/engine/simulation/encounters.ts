import { boardOf } from "../board/board.js";
import type { BoardData } from "../board/types.js";
import { message, TacticianError } from "../message.js";
import type { Action } from "../model/action.js";
import { newCombatant, sizeRank } from "../rules/creature/creature.js";
import { damageTaken } from "../rules/odds/damage.js";
import type { CombatProfile } from "../model/profile.js";
import { DEFAULT_OPTIONS, type Combatant, type SimulationState } from "../model/state.js";
import { EDITIONS, type Edition } from "../model/vocabulary.js";
import { dungeonMap, fieldMap, START_COLUMNS, wildsMap } from "./arena-maps.js";
import { averageDamage } from "./policies/script.js";
import { Random } from "./random.js";
import { damageIn } from "../model/parts.js";

/** Those that a match goes through unless it names one. */
export const DEFAULT_FAMILIES = ["skirmish", "dungeon", "casters", "boss"] as const;
export const FAMILIES = [...DEFAULT_FAMILIES, "wilds"] as const;
export type Family = (typeof FAMILIES)[number];

export type Roster = Readonly<Record<Edition, readonly CombatProfile[]>>;

/** Feet. Slower creatures, and those that only swim, would decide a fight by never arriving. */
const SLOWEST_SPEED = 20;
/** HP that bound troops and casters, and from which a creature without legendary actions can be a boss. */
const TROOP_HP = { least: 7, most: 120 };
const BOSS_HP = 150;
const ATTEMPTS = 200;

const isLevelledSpell = ({ spellLevel = 0, cost }: Action): boolean => spellLevel > 0 && cost === "action";
const isAtWillDamage = (action: Action): boolean =>
  action.cost === "action" &&
  !action.requires &&
  !isLevelledSpell(action) &&
  averageDamage(action) >= 2 &&
  action.attack !== undefined;

function canHurt(attacker: CombatProfile, target: CombatProfile): boolean {
  return attacker.actions.filter(isAtWillDamage).some(({ impacts }) => {
    const parts = damageIn(impacts[0]).map((part) => ({ ...part, amount: 2 }));
    return damageTaken(target, parts) > 0;
  });
}

interface Pools {
  readonly troops: readonly CombatProfile[];
  readonly casters: readonly CombatProfile[];
  readonly bosses: readonly CombatProfile[];
}

const knownPools = new WeakMap<readonly CombatProfile[], Pools>();

function poolsOf(profiles: readonly CombatProfile[]): Pools {
  let pools = knownPools.get(profiles);
  if (pools) return pools;
  const able = profiles.filter(
    (one) => Math.max(one.speeds.walk, one.speeds.fly) >= SLOWEST_SPEED && canHurt(one, one),
  );
  const bosses = able.filter((one) => !one.character && (one.maxHp >= BOSS_HP || "legact" in one.resources));
  const lesser = able.filter(
    (one) =>
      !bosses.includes(one) &&
      one.maxHp >= TROOP_HP.least &&
      one.maxHp <= TROOP_HP.most &&
      sizeRank(one.size) <= sizeRank("lg"),
  );
  const casters = lesser.filter(({ actions }) =>
    actions.some((action) => isLevelledSpell(action) && averageDamage(action) > 0),
  );
  const troops = lesser.filter((one) => !one.actions.some(isLevelledSpell));
  knownPools.set(profiles, (pools = { troops, casters, bosses }));
  return pools;
}

/** One with between half and twice the HP, or else the one that comes nearest. */
function peerOf(random: Random, pool: readonly CombatProfile[], hp: number): CombatProfile {
  const gap = ({ maxHp }: CombatProfile): number => Math.abs(Math.log2(maxHp / hp));
  const limit = Math.max(1, Math.min(...pool.map(gap)));
  return random.pick(pool.filter((profile) => gap(profile) <= limit));
}

function draftTeam(random: Random, { troops, casters, bosses }: Pools, family: Family): CombatProfile[] {
  if (family === "boss") {
    const boss = random.pick(bosses);
    const minion = peerOf(random, troops, boss.maxHp / 5);
    return [boss, ...new Array<CombatProfile>(random.between(1, 3)).fill(minion)];
  }
  const leader = random.pick(family === "casters" ? casters : troops);
  const peer = (pool: readonly CombatProfile[]): CombatProfile => peerOf(random, pool, leader.maxHp);
  if (family === "casters") return [leader, peer(casters), peer(troops), peer(troops)].slice(0, random.between(3, 4));
  const second = peer(troops);
  return [leader, second, leader, peer(troops), second].slice(0, random.between(3, 5));
}

/** Both sides, or nothing if the team does not fit. */
function deploy(random: Random, data: BoardData, team: readonly CombatProfile[]): Combatant[] | undefined {
  const board = boardOf(data);
  const west: Combatant[] = [];
  for (const [index, profile] of team.entries()) {
    const creature = newCombatant({ id: `m${index + 1}`, side: "monsters", profile, position: { x: 0, y: 0, z: 0 } });
    const position = {
      x: random.between(0, START_COLUMNS - creature.span),
      y: random.between(0, data.height - creature.span),
      z: 0,
    };
    const placed = { ...creature, position };
    if (west.some((other) => board.overlaps(other, placed))) return undefined;
    west.push(placed);
  }
  const east = west.map((creature, index): Combatant => {
    const position = { ...creature.position, x: data.width - creature.position.x - creature.span };
    return { ...creature, id: `p${index + 1}`, side: "party", position };
  });
  return [...west, ...east].map((creature) => ({ ...creature, name: `${creature.name} ${creature.id}` }));
}

function inInitiativeOrder(random: Random, creatures: readonly Combatant[]): Combatant[] {
  const rolled = creatures.map((creature) => ({
    creature,
    count: random.die(20) + creature.profile.initiative,
    tie: random.die(1000),
  }));
  return rolled
    .sort((first, second) => second.count - first.count || second.tie - first.tie)
    .map(({ creature }) => creature);
}

function groundFor(random: Random, family: Family): Pick<SimulationState, "board" | "lighting"> {
  if (family === "wilds") return wildsMap(random);
  if (family === "dungeon") return { board: dungeonMap(random) };
  return { board: fieldMap(random, family === "skirmish" ? 0 : random.between(0, 4)) };
}

/** The same team at both ends of a mirrored map. Each of its members can hurt each other one. */
export function generateEncounter(roster: Roster, family: Family, seed: number): SimulationState {
  const random = Random.seeded(seed);
  const editions = EDITIONS.filter((rules) => {
    const { troops, casters, bosses } = poolsOf(roster[rules]);
    return troops.length > 0 && (family === "boss" ? bosses : family === "casters" ? casters : troops).length > 0;
  });
  for (let attempt = 0; attempt < ATTEMPTS && editions.length > 0; attempt++) {
    const rules = random.pick(editions);
    const team = draftTeam(random, poolsOf(roster[rules]), family);
    if (!team.every((attacker) => team.every((target) => canHurt(attacker, target)))) continue;
    const ground = groundFor(random, family);
    const creatures = deploy(random, ground.board, team);
    if (creatures)
      return { rules, options: DEFAULT_OPTIONS, ...ground, combatants: inInitiativeOrder(random, creatures), round: 1 };
  }
  throw new TacticianError(message("Arena.noCreatures", { family }));
}
