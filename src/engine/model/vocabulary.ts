import * as v from "valibot";
import type { Area, AreaPlacement } from "../board/types.js";
import { lazy } from "./lazy.js";
import {
  amount,
  between,
  flag,
  formula,
  list,
  oneOf,
  record,
  type Schema,
  shape,
  type Shape,
  signed,
  span,
  text,
  whole,
} from "./shapes.js";

export const EDITIONS = ["2014", "2024"] as const;
export type Edition = (typeof EDITIONS)[number];

export const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"] as const;
export type AbilityScore = (typeof ABILITIES)[number];

/** Smallest first. */
export const SIZES = ["tiny", "sm", "med", "lg", "huge", "grg"] as const;
export type Size = (typeof SIZES)[number];

export const MOVEMENT_MODES = ["walk", "fly", "swim", "climb", "burrow"] as const;
export type MovementMode = (typeof MOVEMENT_MODES)[number];

/** dnd5e's status ids. */
export const CONDITIONS = [
  "blinded",
  "charmed",
  "deafened",
  "frightened",
  "grappled",
  "incapacitated",
  "invisible",
  "paralyzed",
  "petrified",
  "poisoned",
  "prone",
  "restrained",
  "stunned",
  "unconscious",
  "surprised",
  "dodging",
  "hiding",
  "ethereal",
  "silenced",
  "coverHalf",
  "coverThreeQuarters",
  "coverTotal",
] as const;
export type Condition = (typeof CONDITIONS)[number];

export const LANDSCAPES = ["forest", "grass", "swamp", "sand", "snow", "rock", "cave"] as const;
export type Landscape = (typeof LANDSCAPES)[number];

export const SKILLS = ["athletics", "acrobatics", "stealth", "perception"] as const;
export type Skill = (typeof SKILLS)[number];

export type RollMode = "advantage" | "disadvantage" | "normal";

export const rollModeSchema = oneOf(["advantage", "disadvantage", "normal"]);

/** What a creature's sheet does to one kind of d20 roll, which the host applies by itself. */
export const dieRuleSchema = record({
  mode: v.optional(rollModeSchema),
  /** A 1 on the die that counts is rolled again, once. */
  lucky: flag,
  /** Advantage rolls three dice. */
  elvenAccuracy: flag,
  minimum: v.optional(signed),
  maximum: v.optional(signed),
});
export type DieRule = Shape<typeof dieRuleSchema>;

/** A dice formula with every reference filled in, such as `2d6 + 3`. */
export type Formula = string;

/** Only these can bypass a defence by being magical, silvered or adamantine. */
export const PHYSICAL_DAMAGE: readonly string[] = ["bludgeoning", "piercing", "slashing"];

export const damagePartSchema = record({
  formula,
  /** dnd5e's damage type, such as `fire`. Empty for damage of no type. */
  type: text,
  /** What may bypass a resistance: `mgc`, `sil`, `ada`. */
  properties: v.optional(list(text)),
});
export type DamagePart = Shape<typeof damagePartSchema>;

/** `type` is a damage type, or `ALL`. */
export const damageFilterSchema = record({ type: text, bypasses: v.optional(list(text)) });
export type DamageFilter = Shape<typeof damageFilterSchema>;

/** Where the host finds the real activity. The engine only passes it on. */
export const hostSourceSchema = record({
  itemId: text,
  activityId: v.optional(text),
  attackMode: v.optional(text),
  /** dnd5e's slot key, such as `spell5` or `pact`. */
  slot: v.optional(text),
  /** The item's own effect that stands for this one. */
  effectId: v.optional(text),
});
export type HostSource = Shape<typeof hostSourceSchema>;

/** `resource` is a key of the profile's `resources`. */
export const spendSchema = record({ resource: text, amount: signed });
export type Spend = Shape<typeof spendSchema>;

export const savingThrowEntries = {
  /** The target uses the one that it is best at. */
  abilities: v.pipe(list(oneOf(ABILITIES)), v.nonEmpty()) as Schema<readonly AbilityScore[]>,
  dc: signed,
  /** A success takes half the damage. It always avoids the other outcomes. */
  half: v.boolean(),
  /** A success makes the target immune to this action for the rest of the fight. */
  grantsImmunity: flag,
  /** Half and three-quarters cover add nothing to it. */
  ignoresCover: flag,
  /** The target has advantage on it, as against a charm from someone whom it is fighting. */
  advantage: flag,
  /** It has disadvantage while these hold, with the one who forces the save as self. */
  disadvantageIf: v.optional(lazy("requirements")),
};
export const savingThrowSchema = record(savingThrowEntries);
export type SavingThrow = Shape<typeof savingThrowSchema>;

/** `any` is friend and foe. */
export const affectsSchema = oneOf(["enemy", "ally", "any"]);

export const spellLevelSchema = v.optional(whole(0, 9));

export const areaSchema = shape<Area>({
  shape: oneOf(["sphere", "cube", "cone", "line", "emanation", "wall"]),
  size: amount,
  width: v.optional(amount),
  spreads: flag,
});

export const glowEntries = {
  bright: amount,
  dim: amount,
  darkness: flag,
  priority: v.optional(signed),
  sunlight: flag,
  throughWalls: flag,
  beam: v.optional(record({ angle: between(0, 360), direction: signed })),
};

export const placementSchema = shape<AreaPlacement>({
  area: areaSchema,
  origin: record({ x: signed, y: signed }),
  z: signed,
  direction: signed,
  pitch: v.optional(signed),
  span: v.optional(span),
});
