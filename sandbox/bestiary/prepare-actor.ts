import { ABILITIES, SIZES, type AbilityScore } from "../../src/engine/model/vocabulary.js";
import { overTheWire, type Source } from "../host/source.js";
import { prepareItem } from "./prepare-item.js";
import {
  identifierOf,
  idOf,
  modifierOf,
  proficiencyOf,
  saveOf,
  setOf,
  SPELL_LEVELS,
  spellAttackOf,
  type StatBlock,
} from "./stat-block.js";

const SKILL_ABILITIES = { acr: "dex", ath: "str", prc: "wis", ste: "dex" } as const;
const PLAIN_ROLL = { min: null, max: null, mode: 0 };

function abilityOf(block: StatBlock, ability: AbilityScore, index: number): Source {
  const [mod, proficiency] = [modifierOf(block, ability), proficiencyOf(block)];
  return {
    value: block.scores[index],
    mod,
    attack: mod + proficiency,
    dc: 8 + mod + proficiency,
    bonuses: { check: "", save: "" },
    check: { roll: PLAIN_ROLL },
    save: { value: saveOf(block, ability), roll: PLAIN_ROLL },
  };
}

function skillsOf(block: StatBlock): Source {
  const skills = Object.entries(SKILL_ABILITIES).map(([key, ability]): [string, Source] => {
    const total = block.skills?.[key] ?? modifierOf(block, ability);
    return [key, { ability, total, passive: 10 + total, roll: PLAIN_ROLL }];
  });
  return Object.fromEntries(skills);
}

function slotsOf({ casting }: StatBlock): Source {
  const slots = SPELL_LEVELS.map((level): [string, Source] => {
    const max = casting?.slots[level - 1] ?? 0;
    return [`spell${level}`, { value: max, max, level, type: "spell" }];
  });
  return { ...Object.fromEntries(slots), pact: { value: 0, type: "pact" } };
}

function attributesOf(block: StatBlock): Source {
  const { ac, hp, casting } = block;
  const [dexterity, attack] = [modifierOf(block, "dex"), spellAttackOf(block)];
  return {
    ac: { calc: "natural", flat: ac, base: ac, cover: 0, shield: 0, bonus: 0, min: 0, value: ac },
    hp: { value: hp, max: hp, effectiveMax: hp, temp: 0, tempmax: 0 },
    init: { mod: dexterity, total: dexterity, roll: PLAIN_ROLL },
    movement: {
      ...{ walk: 30, burrow: 0, climb: 0, fly: 0, swim: 0, ...block.speeds },
      units: "ft",
      hover: false,
      ignoredDifficultTerrain: setOf(),
    },
    senses: {
      ranges: { darkvision: 0, blindsight: 0, tremorsense: 0, truesight: 0, ...block.senses },
      units: "ft",
      special: block.sightless ? "Blind beyond this radius" : "",
    },
    concentration: { save: saveOf(block, "con"), limit: 1, roll: PLAIN_ROLL, bonuses: { save: "" } },
    death: { success: 0, failure: 0, roll: PLAIN_ROLL, bonuses: { save: "" } },
    exhaustion: 0,
    prof: proficiencyOf(block),
    spellcasting: casting?.ability ?? "",
    spell: { level: casting?.level ?? 0, attack, dc: 8 + attack, mod: attack - proficiencyOf(block) },
  };
}

function systemOf(block: StatBlock, rules: string): Source {
  const { actions = 0, resistances = 0 } = block.legendary ?? {};
  const defence = (types?: readonly string[]): Source => ({
    value: setOf(types),
    custom: "",
    bypasses: setOf(block.bypassedBy),
  });
  const noBonus = { attack: "", damage: "" };
  return {
    abilities: Object.fromEntries(ABILITIES.map((ability, index) => [ability, abilityOf(block, ability, index)])),
    attributes: attributesOf(block),
    bonuses: {
      ...{ mwak: noBonus, rwak: noBonus, msak: noBonus, rsak: noBonus },
      abilities: { check: "", save: "", skill: "" },
      spell: { dc: "" },
    },
    details: { type: { value: block.type ?? "humanoid", subtype: "" }, cr: block.cr, level: block.hero?.[1] ?? 0 },
    resources: {
      legact: { max: actions, spent: 0, value: actions },
      legres: { max: resistances, spent: 0, value: resistances },
      lair: { value: false, initiative: null, inside: false },
    },
    scale: {},
    skills: skillsOf(block),
    source: { rules },
    spells: slotsOf(block),
    traits: {
      size: block.size ?? "med",
      di: defence(block.immune),
      dr: defence(block.resistant),
      dv: defence(block.vulnerable),
      dm: { amount: {}, bypasses: setOf() },
      ci: { value: setOf(block.conditionImmune), custom: "" },
    },
  };
}

function classItemsOf({ hero }: StatBlock): Source[] {
  if (!hero) return [];
  const [name, levels] = hero;
  const identifier = identifierOf(name);
  const system = { identifier, levels, description: { value: "" } };
  return [{ id: idOf(name), name, type: "class", identifier, flags: {}, system, effects: { $collection: [] } }];
}

/** An actor as dnd5e prepares it, in the encoding that `reviveActor` reads. */
export function prepareActor(block: StatBlock, rules: string): Source {
  const { name, hero } = block;
  const span = Math.max(1, SIZES.indexOf(block.size ?? "med") - 1);
  const items = [...classItemsOf(block), ...block.entries.map((entry) => prepareItem(entry, block, rules))];
  return overTheWire({
    id: idOf(name),
    uuid: `Actor.${idOf(name)}`,
    name,
    type: hero ? "character" : "npc",
    flags: {},
    statuses: setOf(),
    concentration: { items: setOf(), effects: setOf() },
    classes: hero ? { [identifierOf(hero[0])]: { $ref: `Item.${idOf(hero[0])}` } } : {},
    prototypeToken: { name, width: span, height: span, disposition: hero ? 1 : -1, actorLink: hero !== undefined },
    system: systemOf(block, rules),
    effects: { $collection: [] },
    items: { $collection: items },
    $calls: { getRollData: [{ args: [], result: { $extends: "system", prof: proficiencyOf(block), name } }] },
  });
}
