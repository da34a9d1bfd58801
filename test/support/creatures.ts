import { boardFromRows, openBoard } from "../../src/engine/board/notation.js";
import { newCombatant, statusEffect } from "../../src/engine/rules/creature/creature.js";
import { DEFAULT_OPTIONS } from "../../src/engine/model/state.js";
import { If, Then } from "../../src/engine/model/build.js";

const each = (value) => ({ str: value, dex: value, con: value, int: value, wis: value, cha: value });

/** A weapon attack: +5 for 1d8+3 slashing at 5 ft, unless told otherwise. */
export function weapon(
  id,
  { bonus = 5, damage = "1d8 + 3", type = "slashing", range = 5, longRange, riders = [], ...rest } = {},
) {
  return {
    key: id,
    id,
    name: id,
    cost: "action",
    targeting: { type: "creatures", affects: "enemy", range, longRange, count: 1 },
    attack: { kind: longRange ? "ranged" : "melee", weapon: true, bonus },
    impacts: [{ outcomes: [Then.damage([{ formula: damage, type }])] }, ...riders],
    ...rest,
  };
}

/** An action with no attack roll, aimed at one enemy within 60 ft unless told otherwise. */
export function power(id, impacts, { affects = "enemy", range = 60, count = 1, ...rest } = {}) {
  return {
    key: id,
    id,
    name: id,
    cost: "action",
    targeting: { type: "creatures", affects, range, count },
    impacts,
    ...rest,
  };
}

/** The impact of a reaction that alters its event. */
export const altering = (change) => ({ on: "self", outcomes: [Then.alter(change)] });
export const HALVES = { kind: "scaleDamage", factor: 0.5 };
export const ANY_SPELL = { event: "spell-cast", whose: "anyone", if: [If.sees("self")] };

export function bonusManeuver(id) {
  return { key: `bonus-${id}`, id, name: "", cost: "bonus", targeting: { type: "self" }, impacts: [], maneuvers: [id] };
}

/** A Medium humanoid with AC 14, 30 HP, speed 30, +0 to everything and a sword. */
export function profile({ speed = 30, fly = 0, saves = {}, ...rest } = {}) {
  return {
    name: "Soldier",
    character: false,
    creatureType: "humanoid",
    size: "med",
    ac: 14,
    maxHp: 30,
    proficiency: 2,
    initiative: 0,
    speeds: { walk: speed, fly, swim: 0, climb: 0, burrow: 0 },
    hovers: false,
    abilities: each(10),
    saves: { ...each(0), ...saves },
    concentrationSave: 0,
    skills: { athletics: 0, acrobatics: 0, stealth: 0, perception: 0 },
    senses: { darkvision: 0, blindsight: 0, tremorsense: 0, truesight: 0 },
    resistances: [],
    immunities: [],
    vulnerabilities: [],
    conditionImmunities: [],
    exhaustion: 0,
    actions: [weapon("sword")],
    multiattack: [],
    traits: [],
    resources: {},
    unread: [],
    ignored: [],
    ...rest,
  };
}

function creature(side, id, [x, y, z = 0], stats = {}, { statuses = [], effects = [], ...rest } = {}) {
  return newCombatant({
    id,
    name: id,
    side,
    profile: profile(stats),
    position: { x, y, z },
    effects: [...statuses.map(statusEffect), ...effects],
    temperament: "optimal",
    ...rest,
  });
}

/** `(id, [x, y], what differs in its profile, what differs in its state)`. */
export const monster = (...given) => creature("monsters", ...given);
export const hero = (...given) => creature("party", ...given);

export function fight(combatants, { map, size = [24, 14], rules = "2014", options = {}, round = 1, board = {} } = {}) {
  return {
    rules,
    round,
    options: { ...DEFAULT_OPTIONS, ...options },
    board: map ? boardFromRows(map, board) : openBoard(...size, board),
    combatants,
  };
}
