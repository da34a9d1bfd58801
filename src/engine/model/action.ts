import * as v from "valibot";
import { triggerSchema } from "./ability.js";
import {
  affectsSchema,
  areaSchema,
  dieRuleSchema,
  hostSourceSchema,
  spellLevelSchema,
  spendSchema,
} from "./vocabulary.js";
import { amount, extent, flag, formula, list, oneOf, record, type Shape, signed, text, whole } from "./shapes.js";
import { lazy } from "./lazy.js";

export const COSTS = ["action", "bonus", "movement", "free", "reaction", "legendary", "lair"] as const;
export type Cost = (typeof COSTS)[number];

/** What an action does to the turn itself. */
export const MANEUVERS = [
  "dash",
  "disengage",
  "dodge",
  "hide",
  "search",
  "stand",
  "escape",
  "release",
  "extra-action",
] as const;
export type Maneuver = (typeof MANEUVERS)[number];

const attackKind = oneOf(["melee", "ranged"]);
const requirements = v.optional(lazy("requirements"));

const attackRollSchema = record({
  kind: attackKind,
  weapon: v.boolean(),
  bonus: signed,
  /** Dice that the host adds by itself, such as `1d4`. */
  bonusDice: v.optional(formula),
  /** The lowest natural roll that is a critical hit; 20 by default. */
  criticalOn: v.optional(whole(1)),
  die: v.optional(dieRuleSchema),
});
export type AttackRoll = Shape<typeof attackRollSchema>;

/** All distances are in feet. */
const targetingSchema = v.variant("type", [
  v.strictObject({ type: v.literal("self") }),
  v.strictObject({
    type: v.literal("creatures"),
    affects: affectsSchema,
    /** The reach, or the normal range. */
    range: extent,
    longRange: v.optional(extent),
    count: extent,
    /** One creature may be named several times, as for darts and rays. */
    repeats: flag,
    needsSight: flag,
  }),
  v.strictObject({
    type: v.literal("area"),
    area: areaSchema,
    /** How far away the origin may be; 0 when the area starts at the actor. */
    range: extent,
    /** `enemy` and `ally` are for creatures of the actor's choice. */
    affects: affectsSchema,
  }),
  v.strictObject({
    type: v.literal("teleport"),
    range: extent,
    /** In a reaction: it ends within this many feet of the creature that caused the event. */
    beside: v.optional(extent),
  }),
]);
export type Targeting = Readonly<Shape<typeof targetingSchema>>;

/** Something done earlier in this turn. */
const priorActionSchema = record({
  /** Action ids; any one will do. */
  ids: v.optional(list(text)),
  attackKind: v.optional(attackKind),
  /** The earlier action was a weapon attack. */
  weapon: flag,
  properties: v.optional(list(text)),
  sameTarget: flag,
  /** Its target is another creature within 5 ft of this action's. */
  besideTarget: flag,
  /** It was made with another item. */
  otherItem: flag,
  outcome: v.optional(oneOf(["hit", "kill"])),
});
export type ActionRequirement = Shape<typeof priorActionSchema>;

/** An ability that a creature chooses to use. Each attack mode and each slot level of an item is an action of its own. */
export const actionSchema = record({
  /** Unique in a profile, and the same each time that the actor is read. */
  key: text,
  /** The item's identifier, or the name of a basic action such as `dash`. */
  id: text,
  /** As on the sheet. Empty for the basic actions, whose names are in `lang/`. */
  name: text,
  cost: oneOf(COSTS),
  /** For a reaction. It is aimed at the creature that caused the event, or at the ally that the event is about. */
  when: v.optional(triggerSchema),
  requires: v.optional(
    record({ self: requirements, target: requirements, priorAction: v.optional(priorActionSchema) }),
  ),
  targeting: targetingSchema,
  attack: v.optional(attackRollSchema),
  impacts: list(lazy("impact")),
  maneuvers: v.optional(list(oneOf(MANEUVERS))),
  /** Feet of extra movement. `approach` may only bring the actor closer to an enemy. */
  movement: v.optional(record({ feet: amount, approach: flag, safe: flag })),
  /** Feet of the turn's own movement that it takes, as a leap does. */
  takesFeet: v.optional(amount),
  /** Slots, uses, ammunition and legendary actions. */
  spends: v.optional(list(spendSchema)),
  /** The level at which it is cast; 0 for a cantrip. */
  spellLevel: spellLevelSchema,
  magical: flag,
  concentration: flag,
  /** dnd5e's item properties, such as `lgt` and `fin`, or `vocal` for a spell with a verbal component. */
  properties: v.optional(list(text)),
  /** It can be used only as part of a Multiattack routine. */
  routineOnly: flag,
  /** It cannot be used again until the actor's next turn starts. */
  oncePerRound: flag,
  /** It cannot be used again in this fight. */
  oncePerFight: flag,
  /** The activity that the host uses. */
  source: v.optional(hostSourceSchema),
});
export type Action = Shape<typeof actionSchema>;

const MAX_ATTACKS_IN_SLOT = 100;

const routineSlotSchema = record({
  /** Action keys. Each of the `count` uses may be any of them. */
  options: list(text),
  count: whole(0, MAX_ATTACKS_IN_SLOT),
  /** It follows a hit by an earlier slot, against the same target. */
  afterHit: flag,
  /** `count` is for the heads that the creature starts with, and follows their number. */
  perHead: flag,
});
export type RoutineSlot = Shape<typeof routineSlotSchema>;

/** One way to take a Multiattack, or the Attack action with Extra Attack. Its slots come in any order. */
export const routineSchema = record({
  slots: list(routineSlotSchema),
  targets: v.optional(oneOf(["same", "different"])),
  /** It can be taken only in these forms. */
  forms: v.optional(list(text)),
});
export type Routine = Shape<typeof routineSchema>;
