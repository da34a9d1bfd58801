import type { Entry } from "./stat-block.js";

const BLESSED_ROLLS = ["abilities.save", "mwak.attack", "rwak.attack", "msak.attack", "rsak.attack"];

/** Cantrips have the dice of a caster of 5th to 10th level, and healing is that of a +4 modifier. */
export const SPELLS = {
  fireBolt: { name: "Fire Bolt", spell: { level: 0 }, range: 120, attack: { damage: [["2d10", "fire"]] } },
  sacredFlame: {
    name: "Sacred Flame",
    cost: "action",
    spell: { level: 0 },
    range: 60,
    targets: 1,
    save: { ability: "dex", damage: ["2d8", "radiant"] },
  },
  bless: {
    name: "Bless",
    cost: "action",
    spell: { level: 1, concentration: true, rounds: 10 },
    range: 30,
    targets: 3,
    effect: { adds: Object.fromEntries(BLESSED_ROLLS.map((roll) => [`bonuses.${roll}`, "1d4"])) },
  },
  cureWounds: {
    name: "Cure Wounds",
    cost: "action",
    spell: { level: 1, upcastDice: 1 },
    range: "touch",
    targets: 1,
    heals: "1d8 + 4",
  },
  healingWord: {
    name: "Healing Word",
    cost: "bonus",
    spell: { level: 1, upcastDice: 1 },
    range: 60,
    targets: 1,
    heals: "1d4 + 4",
  },
  magicMissile: {
    name: "Magic Missile",
    cost: "action",
    spell: { level: 1 },
    range: 120,
    targets: 3,
    deals: ["1d4 + 1", "force"],
  },
  shield: {
    name: "Shield",
    cost: "reaction",
    spell: { level: 1, rounds: 1 },
    effect: { adds: { "attributes.ac.bonus": "5" } },
  },
  holdPerson: {
    name: "Hold Person",
    cost: "action",
    spell: { level: 2, concentration: true, rounds: 10 },
    range: 60,
    targets: 1,
    save: { ability: "wis" },
    effect: { statuses: ["paralyzed"] },
  },
  mistyStep: { name: "Misty Step", cost: "bonus", spell: { level: 2 } },
  counterspell: { name: "Counterspell", cost: "reaction", spell: { level: 3 }, range: 60, targets: 1 },
  fireball: {
    name: "Fireball",
    cost: "action",
    spell: { level: 3, upcastDice: 1 },
    range: 150,
    area: ["sphere", 20],
    save: { ability: "dex", damage: ["8d6", "fire"], onSave: "half" },
  },
} as const satisfies Record<string, Entry>;
