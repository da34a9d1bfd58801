/** The creature on which the self-check works. Its dice have one face, so that every total is known beforehand. */
import { SCRATCH_FLAGS } from "./scratch-flag.js";

/** What dnd5e has to derive from the data below. */
export const DUMMY = {
  ac: 13,
  hp: 100,
  wisdomSave: 1,
  toHit: 4,
  /** `3d1 + 2`, of a type that the dummy resists. */
  damage: 5,
  criticalDamage: 8,
  spellDc: 13,
  /** `2d1`, and one more die from a slot of level 2. */
  upcastDamage: 3,
  secondLevelSlots: 2,
  rechargeOn: 5,
} as const;

export const WEAPON = "test-club";
export const SPELL = "test-bolt";
export const BREATH = "test-breath";

const ACTION = { type: "action" };
const ONE_CREATURE = { affects: { type: "creature", count: "1" } };

function item(name: string, type: string, system: object, activity: object): object {
  const _id = "selfCheck0000000";
  const identifier = name.toLowerCase().replace(" ", "-");
  return {
    name,
    type,
    system: { ...system, identifier, activities: { [_id]: { _id, activation: ACTION, ...activity } } },
  };
}

function dice(number: number, type: string, scaling: object = {}): object {
  return { number, denomination: 1, types: [type], scaling };
}

export function dummyData(name: string): object {
  const weapon = item(
    "Test Club",
    "weapon",
    { type: { value: "natural" }, equipped: true, damage: { base: dice(3, "bludgeoning") } },
    { type: "attack", attack: { ability: "str", type: { value: "melee", classification: "weapon" } } },
  );
  const spell = item(
    "Test Bolt",
    "spell",
    {
      level: 1,
      method: "spell",
      prepared: 1,
      properties: ["concentration"],
      activation: ACTION,
      duration: { value: "1", units: "minute" },
      range: { value: "30", units: "ft" },
      target: ONE_CREATURE,
    },
    {
      type: "save",
      save: { ability: ["wis"], dc: { calculation: "spellcasting" } },
      damage: { onSave: "half", parts: [dice(2, "psychic", { mode: "whole", number: 1 })] },
    },
  );
  const breath = item(
    "Test Breath",
    "feat",
    { uses: { max: "1", recovery: [{ period: "recharge", formula: String(DUMMY.rechargeOn) }] } },
    {
      type: "save",
      consumption: { targets: [{ type: "itemUses", value: "1" }] },
      target: { template: { type: "cone", size: "15", units: "ft" } },
      save: { ability: ["dex"], dc: { calculation: "", formula: "10" } },
      damage: { onSave: "half", parts: [dice(4, "fire")] },
    },
  );
  return {
    name,
    type: "npc",
    flags: SCRATCH_FLAGS,
    items: [weapon, spell, breath],
    system: {
      abilities: { str: { value: 14 }, int: { value: 16 }, wis: { value: 12 } },
      attributes: {
        ac: { calc: "natural", flat: DUMMY.ac },
        hp: { value: DUMMY.hp, max: DUMMY.hp },
        movement: { walk: "30", units: "ft" },
        spellcasting: "int",
        spell: { level: 3 },
      },
      details: { cr: 1 },
      spells: { spell1: { value: 4 }, spell2: { value: DUMMY.secondLevelSlots } },
      traits: { dr: { value: ["bludgeoning"] } },
    },
  };
}
