/** Actions and effects as a file holds them: the engine's own types, checked key by key. */
import * as v from "valibot";
import type { Area, AreaPlacement, Point } from "../engine/board/types.js";
import {
  type Action,
  type ActionRequirement,
  type AttackRoll,
  COSTS,
  type Impact,
  REACTION_EVENTS,
  type ReactionRule,
  type SavingThrow,
  type Targeting,
} from "../engine/model/action.js";
import {
  type Effect,
  type EffectTemplate,
  type Expiry,
  FEATURES,
  type Layer,
  type RollModifier,
  type Trigger,
  type Zone,
} from "../engine/model/effect.js";
import {
  ABILITIES,
  CONDITIONS,
  MOVEMENT_MODES,
  type DamageFilter,
  type DamagePart,
  type DieRule,
  type HostSource,
  type Requirement,
  SIZES,
  type Spend,
} from "../engine/model/vocabulary.js";
import { amount, extent, flag, formula, list, oneOf, type Schema, shape, signed, span, text, whole } from "./shapes.js";

const MAX_SPELL_LEVEL = 9;

const texts = v.optional(list(text));
const conditions = v.optional(list(oneOf(CONDITIONS)));
const attackKind = oneOf(["melee", "ranged"]);
const affects = oneOf(["enemy", "ally", "any"]);

const requirement = v.optional(
  shape<Requirement>({
    maxSize: v.optional(oneOf(SIZES)),
    largerThan: v.optional(oneOf(SIZES)),
    creatureTypes: texts,
    notCreatureTypes: texts,
    targetHas: conditions,
    targetLacks: conditions,
    selfLacks: conditions,
    targetBears: v.optional(text),
    selfBears: v.optional(text),
    grappledBySelf: flag,
    grapplesSelf: flag,
    borneByFewerThan: v.optional(v.strictObject({ id: text, count: extent })),
    targetYetToAct: flag,
    holdsFewerThan: v.optional(extent),
    targetWounded: flag,
    targetBloodied: flag,
    selfBloodied: flag,
    targetHpAtMost: v.optional(extent),
    targetHpAbove: v.optional(extent),
    targetIsSource: flag,
    targetSeesSelf: flag,
    charged: v.optional(amount),
    notCharged: v.optional(amount),
    advantage: flag,
    allyBesideTarget: flag,
    sneak: flag,
    attackKind: v.optional(attackKind),
    weapon: flag,
    properties: texts,
    magical: flag,
    abilities: v.optional(list(oneOf(ABILITIES))),
    against: conditions,
    sunlight: flag,
    firstRound: flag,
  }),
);

const source = v.optional(
  shape<HostSource>({
    itemId: text,
    activityId: v.optional(text),
    attackMode: v.optional(text),
    slot: v.optional(text),
    effectId: v.optional(text),
  }),
);

const spends = v.optional(list(shape<Spend>({ resource: text, amount: signed })));

const savingThrow = shape<SavingThrow>({
  abilities: v.pipe(v.array(oneOf(ABILITIES)), v.nonEmpty()),
  dc: signed,
  half: v.boolean(),
  grantsImmunity: flag,
  ignoresCover: flag,
});

const area = shape<Area>({
  shape: oneOf(["sphere", "cube", "cone", "line", "emanation"]),
  size: amount,
  width: v.optional(amount),
  spreads: flag,
});

export const damageFilters = list(shape<DamageFilter>({ type: text, bypasses: texts }));

const impact: Schema<Impact> = shape<Impact>({
  on: v.optional(oneOf(["self", "enemy", "ally"])),
  when: requirement,
  onMiss: flag,
  oncePerTurn: v.optional(text),
  spends,
  save: v.optional(savingThrow),
  contest: flag,
  damage: v.optional(list(shape<DamagePart>({ formula, type: text, properties: texts }))),
  healing: v.optional(formula),
  temporaryHp: v.optional(formula),
  drains: v.optional(text),
  leeches: v.optional(text),
  slays: flag,
  fatal: flag,
  effects: v.optional(list(v.lazy(() => effectTemplate))),
  cures: conditions,
  dispels: v.optional(v.strictObject({ level: extent, checkBonus: signed })),
  badly: v.optional(v.strictObject({ by: extent, effects: list(v.lazy(() => effectTemplate)) })),
  spares: v.optional(list(v.lazy(() => effectTemplate))),
  push: v.optional(signed),
  corrodes: flag,
  source,
});

const rollModifier = shape<RollModifier>({
  on: oneOf(["attack", "attacked", "save"]),
  when: requirement,
  mode: v.optional(oneOf(["advantage", "disadvantage"])),
  bonus: v.optional(formula),
  critical: flag,
  illusory: flag,
});

const trigger = shape<Trigger>({
  event: oneOf(["turn-start", "turn-end", "hit", "struck", "damaged", "death"]),
  damageTypes: texts,
  impact,
  area: v.optional(area),
  stoppedBy: texts,
  roll: v.optional(v.strictObject({ formula, total: signed })),
});

const placement = shape<AreaPlacement>({
  area,
  origin: shape<Point>({ x: signed, y: signed }),
  z: signed,
  direction: signed,
  pitch: v.optional(signed),
  span: v.optional(span),
});

const zone = shape<Zone>({
  area,
  placement: v.optional(placement),
  affects,
  events: list(oneOf(["enter", "turn-start", "turn-end"])),
  impact: v.optional(impact),
  difficult: flag,
  obscures: flag,
  confers: v.optional(v.strictObject({ id: text, name: text, conditions, immunities: v.optional(damageFilters) })),
});

const layerEntries = {
  id: text,
  name: text,
  conditions,
  features: v.optional(list(oneOf(FEATURES))),
  rolls: v.optional(list(rollModifier)),
  ac: v.optional(signed),
  speedFactor: v.optional(amount),
  speedBonus: v.optional(signed),
  damageFactor: v.optional(amount),
  damagePenalty: v.optional(formula),
  resistances: v.optional(damageFilters),
  immunities: v.optional(damageFilters),
  blocks: texts,
  absorbs: texts,
  ward: v.optional(savingThrow),
  spellLevel: v.optional(whole(0, MAX_SPELL_LEVEL)),
  endures: v.optional(shape<NonNullable<Layer["endures"]>>({ maxDamage: v.optional(extent), resource: text })),
  triggers: v.optional(list(trigger)),
  zone: v.optional(zone),
};

const ends = shape<Expiry>({
  turn: v.optional(v.strictObject({ of: oneOf(["source", "bearer"]), edge: oneOf(["start", "end"]), count: extent })),
  save: v.optional(savingThrow),
  outOfSight: flag,
  unless: requirement,
  strain: v.optional(v.strictObject({ damage: extent, dc: signed })),
  escape: v.optional(v.union([signed, v.literal("contest")])),
  on: v.optional(list(oneOf(["damaged", "attacks", "casts", "attacked"]))),
  concentration: flag,
});

export const layer = shape<Layer>(layerEntries);
const effectTemplate = shape<EffectTemplate>({ ...layerEntries, ends, source });
export const effect = shape<Effect>({ ...layerEntries, ends, source, key: text, sourceId: v.optional(text) });

const targeting: Schema<Targeting> = v.variant("type", [
  v.strictObject({ type: v.literal("self") }),
  v.strictObject({
    type: v.literal("creatures"),
    affects,
    range: extent,
    longRange: v.optional(extent),
    count: extent,
    repeats: flag,
    needsSight: flag,
  }),
  v.strictObject({ type: v.literal("area"), area, range: extent, affects }),
  v.strictObject({ type: v.literal("teleport"), range: extent }),
]);

export const rollMode = oneOf(["advantage", "disadvantage", "normal"]);

export const dieRule = shape<DieRule>({
  mode: v.optional(rollMode),
  lucky: flag,
  elvenAccuracy: flag,
  minimum: v.optional(signed),
  maximum: v.optional(signed),
});

const attackRoll = shape<AttackRoll>({
  kind: attackKind,
  weapon: v.boolean(),
  bonus: signed,
  bonusDice: v.optional(formula),
  criticalOn: v.optional(whole(1)),
  die: v.optional(dieRule),
});

const priorAction = shape<ActionRequirement>({
  ids: texts,
  attackKind: v.optional(attackKind),
  weapon: flag,
  properties: texts,
  sameTarget: flag,
  otherItem: flag,
  besideTarget: flag,
  outcome: v.optional(oneOf(["hit", "kill"])),
});

/** Files from before these reactions were played have `byHand`, which is passed over. */
const reaction = shape<ReactionRule & { byHand?: unknown }>({
  event: oneOf(REACTION_EVENTS),
  when: requirement,
  damageTypes: texts,
  guards: v.optional(extent),
  acBonus: v.optional(signed),
  imposesDisadvantage: flag,
  halvesDamage: flag,
  reducesDamage: v.optional(formula),
  within: v.optional(extent),
  minHp: v.optional(signed),
  bloodies: flag,
  catches: v.optional(savingThrow),
  saveBonus: v.optional(signed),
  redirects: v.optional(extent),
  pursues: v.optional(extent),
  flees: v.optional(oneOf(MOVEMENT_MODES)),
  splits: flag,
  follows: v.optional(text),
  bound: flag,
  byHand: v.optional(v.unknown()),
  retort: v.optional(text),
  counters: v.optional(v.union([v.strictObject({ checkBonus: signed }), v.strictObject({ save: savingThrow })])),
});

export const action = shape<Action>({
  key: text,
  id: text,
  name: text,
  cost: oneOf(COSTS),
  targeting,
  attack: v.optional(attackRoll),
  impacts: list(impact),
  maneuvers: v.optional(list(oneOf(["dash", "disengage", "dodge", "hide", "stand", "escape", "extra-action"]))),
  movement: v.optional(shape<NonNullable<Action["movement"]>>({ feet: amount, approach: flag, safe: flag })),
  spends,
  spellLevel: v.optional(whole(0, MAX_SPELL_LEVEL)),
  magical: flag,
  concentration: flag,
  properties: texts,
  requires: v.optional(
    shape<NonNullable<Action["requires"]>>({
      self: requirement,
      target: requirement,
      priorAction: v.optional(priorAction),
    }),
  ),
  routineOnly: flag,
  oncePerRound: flag,
  reaction: v.optional(reaction),
  source,
});
