/** The numbers at the top of a stat block. */
import * as v from "valibot";
import type { CombatProfile } from "../../engine/model/profile.js";
import { ABILITIES, CONDITIONS, MOVEMENT_MODES, PHYSICAL_DAMAGE, SIZES } from "../../engine/model/vocabulary.js";
import type { DamageFilter, Edition } from "../../engine/model/vocabulary.js";
import { readDieRules } from "./die-rules.js";
import { among, callOn, checked, flag, group, keyed, many, number, text, valueAt, words } from "./fields.js";
import { hasDice, resolveFormula } from "./items/rolls.js";
import { toFeet } from "./units.js";

const SENSES = ["darkvision", "blindsight", "tremorsense", "truesight"] as const;
/** What each level of exhaustion takes from a d20 test under the 2024 rules. dnd5e applies it only when rolling. */
const EXHAUSTION_PENALTY = 2;

const STOPPING_STATUSES = ["grappled", "restrained", "paralyzed", "petrified", "stunned", "unconscious", "prone"];
const STORED_SPEEDS = [
  "_source.system.attributes.movement.speeds",
  "_source.system.attributes.movement",
  "system.attributes.movement.fromSpecies",
];

const ability = v.object({
  value: v.number(),
  save: v.object({ value: v.number() }),
});
const speeds = keyed(MOVEMENT_MODES, () => number);
const senses = keyed(SENSES, () => number);
const damageTrait = group({ value: words, bypasses: words });
const skill = group({ total: number });

const actorSchema = v.object({
  name: text,
  type: text,
  coverBonus: number,
  statuses: words,
  items: many(v.unknown()),
  system: v.object({
    abilities: v.object(keyed(ABILITIES, () => ability)),
    attributes: v.object({
      ac: v.object({ value: v.number(), cover: number, calc: text, override: v.nullish(v.unknown()) }),
      hp: v.object({ max: v.number() }),
      prof: number,
      exhaustion: number,
      init: group({ total: number }),
      movement: group({
        speeds: v.optional(v.object(speeds)),
        hover: flag,
        ignoredDifficultTerrain: words,
        units: text,
      }),
      senses: group({ ranges: group(senses), units: text, special: text }),
      concentration: group({ save: v.optional(number) }),
      spell: group({ dc: number, attack: number, mod: number, level: number }),
    }),
    rolls: group({ ability: group({ save: group({ bonus: text }) }) }),
    details: group({ type: group({ value: text, subtype: text }), level: number }),
    skills: group({ ath: skill, acr: skill, ste: skill, prc: skill }),
    traits: group({
      size: v.nullish(v.picklist(SIZES), "med"),
      dr: damageTrait,
      di: damageTrait,
      dv: damageTrait,
      ci: group({ value: words }),
      weaponProf: group({ mastery: group({ value: words }) }),
    }),
  }),
});

/** dnd5e 6 moves the speeds, and warns when their old paths are read. */
const oldSpeedsSchema = v.object({ system: v.object({ attributes: v.object({ movement: group(speeds) }) }) });

export type HostActor = v.InferOutput<typeof actorSchema> & { readonly live: unknown };

export function parseActor(live: unknown): HostActor {
  return { ...checked(actorSchema, live), live };
}

function filtersOf({ value, bypasses }: v.InferOutput<typeof damageTrait>): DamageFilter[] {
  return value.map((type) => (bypasses.length > 0 && PHYSICAL_DAMAGE.includes(type) ? { type, bypasses } : { type }));
}

function saveDiceOf({ system, live }: HostActor): Pick<CombatProfile, "saveDice"> {
  const bonus = system.rolls.ability.save.bonus || checked(text, valueAt(live, "system.bonuses.abilities.save"));
  const dice = bonus && resolveFormula([bonus], callOn(live, "getRollData", undefined));
  // A bonus without dice is part of the save's value already.
  return hasDice(dice) ? { saveDice: dice } : {};
}

/** The rules apply conditions themselves, so a speed that dnd5e has set to 0 for one is taken from the stored data. */
function speedsOf({ system, statuses, live }: HostActor): CombatProfile["speeds"] {
  const { movement } = system.attributes;
  const prepared = movement.speeds ?? checked(oldSpeedsSchema, live).system.attributes.movement;
  const stopped = statuses.some((status) => STOPPING_STATUSES.includes(status));
  const storedSpeed = (mode: string): number =>
    STORED_SPEEDS.map((path) => Number(valueAt(live, `${path}.${mode}`))).find((speed) => speed > 0) ?? 0;
  return keyed(MOVEMENT_MODES, (mode) => toFeet(prepared[mode] || (stopped ? storedSpeed(mode) : 0), movement.units));
}

export type StatBlock = Omit<CombatProfile, "actions" | "multiattack" | "traits" | "resources" | "unread" | "ignored">;

export function readStatBlock(actor: HostActor, rules: Edition): StatBlock {
  const { abilities, attributes, details, skills, traits } = actor.system;
  const { ac, movement, senses } = attributes;
  const subtypes = details.type.subtype.toLowerCase().match(/[\p{L}-]+/gu);
  const cover = Math.max(ac.cover, actor.coverBonus);
  const weariness = rules === "2024" ? EXHAUSTION_PENALTY * attributes.exhaustion : 0;
  return {
    name: actor.name,
    character: actor.type === "character",
    creatureType: details.type.value,
    ...(subtypes && { subtypes }),
    size: traits.size,
    ac: ac.value - (ac.calc === "flat" || ac.override != null ? 0 : cover),
    maxHp: attributes.hp.max,
    proficiency: attributes.prof,
    initiative: attributes.init.total,
    speeds: speedsOf(actor),
    hovers: movement.hover,
    abilities: keyed(ABILITIES, (id) => abilities[id].value),
    saves: keyed(ABILITIES, (id) => abilities[id].save.value - (id === "dex" ? cover : 0) - weariness),
    ...saveDiceOf(actor),
    ...readDieRules(actor.live),
    ...(movement.ignoredDifficultTerrain.length > 0 && { ignoredTerrain: movement.ignoredDifficultTerrain }),
    concentrationSave: (attributes.concentration.save ?? abilities.con.save.value) - weariness,
    skills: {
      athletics: skills.ath.total - weariness,
      acrobatics: skills.acr.total - weariness,
      stealth: skills.ste.total - weariness,
      perception: skills.prc.total - weariness,
    },
    senses: keyed(SENSES, (sense) => toFeet(senses.ranges[sense], senses.units)),
    ...(senses.ranges.blindsight > 0 && /blind beyond/i.test(senses.special) && { sightless: true }),
    resistances: filtersOf(traits.dr),
    immunities: filtersOf(traits.di),
    vulnerabilities: filtersOf(traits.dv),
    conditionImmunities: among(CONDITIONS, traits.ci.value),
    exhaustion: attributes.exhaustion,
    ...(traits.ci.value.includes("exhaustion") && { tireless: true }),
  };
}
