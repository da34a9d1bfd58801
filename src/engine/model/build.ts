/** Short ways to write the common parts of an ability. Any part can also be written as plain data. */
import type { Alteration } from "../rules/mechanics/alteration.js";
import type { Ending } from "../rules/mechanics/ending.js";
import type { Deed } from "../rules/mechanics/endings/after.js";
import type { Modifier } from "../rules/mechanics/modifier.js";
import type { AutomaticAbility } from "../rules/mechanics/modifiers/ability.js";
import type { Outcome } from "../rules/mechanics/outcome.js";
import type { Requirement, Requirements } from "../rules/mechanics/requirement.js";
import type { Test } from "../rules/mechanics/test.js";
import type { Feature } from "./features.js";
import type { Impact, Trigger } from "./ability.js";
import type { EffectTemplate } from "./effect.js";
import type { AbilityScore, Condition, DamageFilter, DamagePart, Formula, SavingThrow, Size } from "./vocabulary.js";
import type { OfKind } from "./parts.js";
import type { Glow, LightLevel } from "../board/lighting.js";
import type { Senses } from "../rules/mechanics/modifiers/sense.js";

type Who = "self" | "target";
type Fields<Member, Kind> = Omit<OfKind<Member, Kind>, "kind">;

const of = (who: Who | undefined): { who?: Who } => (who === "self" ? { who } : {});

export const If = {
  not: ({ not, ...requirement }: Requirement): Requirement => (not ? requirement : { ...requirement, not: true }),
  any: (...options: Requirements[]): Requirement => ({ kind: "any", options }),
  size: (atMost: Size): Requirement => ({ kind: "size", atMost }),
  type: (...types: string[]): Requirement => ({ kind: "creatureType", types }),
  has: (conditions: readonly Condition[], who?: Who): Requirement => ({ kind: "has", conditions, ...of(who) }),
  hp: (atMost: number, who?: Who): Requirement => ({ kind: "hp", atMost, ...of(who) }),
  /** Self has at least 1 HP. */
  up: (): Requirement => If.not(If.hp(0, "self")),
  bloodied: (who?: Who): Requirement => ({ kind: "bloodied", ...of(who) }),
  grappled: (who?: Who): Requirement => ({ kind: "grappled", ...of(who) }),
  sees: (who?: Who): Requirement => ({ kind: "sees", ...of(who) }),
  light: (levels: readonly LightLevel[], who?: Who): Requirement => ({ kind: "light", levels, ...of(who) }),
  inWater: (who?: Who): Requirement => ({ kind: "inWater", ...of(who) }),
  bears: (id: string): Requirement => ({ kind: "bears", id }),
  marked: (id: string): Requirement => ({ kind: "marked", id }),
  marksFewer: (id: string, count: number): Requirement => ({ kind: "marksFewer", id, count }),
  holdsFewer: (count: number): Requirement => ({ kind: "holdsFewer", count }),
  within: (feet: number): Requirement => ({ kind: "within", feet }),
  charged: (feet: number): Requirement => ({ kind: "charged", feet }),
  advantage: (): Requirement => ({ kind: "rollMode", mode: "advantage" }),
  attack: (by: "melee" | "ranged" | "weapon" | "opportunity"): Requirement => ({ kind: "attack", by }),
  properties: (...properties: string[]): Requirement => ({ kind: "properties", properties }),
  saveOf: (...abilities: AbilityScore[]): Requirement => ({ kind: "saveOf", abilities }),
  saveAgainst: (...conditions: Condition[]): Requirement => ({ kind: "saveAgainst", conditions }),
  damageType: (...types: string[]): Requirement => ({ kind: "damageType", types }),
  /** For the kinds that need no more than their name. */
  is: (
    kind:
      | "character"
      | "yetToAct"
      | "wounded"
      | "isSource"
      | "allyBeside"
      | "magical"
      | "sunlight"
      | "firstRound"
      | "critical"
      | "justBloodied"
      | "foiled"
      | "felled",
  ): Requirement => ({ kind }),
  /** Advantage, or else an ally beside the target and no disadvantage. */
  sneak: (): Requirement =>
    If.any([If.advantage()], [{ kind: "rollMode", mode: "disadvantage", not: true }, If.is("allyBeside")]),
};

export const Save = {
  of: (save: SavingThrow): OfKind<Test, "save"> => ({ ...save, kind: "save" }),
  /** A save for nothing. */
  against: (ability: AbilityScore, dc: number): OfKind<Test, "save"> =>
    Save.of({ abilities: [ability], dc, half: false }),
};

export const Then = {
  damage: (parts: readonly DamagePart[]): Outcome => ({ kind: "damage", parts }),
  heal: (formula: Formula): Outcome => ({ kind: "heal", formula }),
  temporaryHp: (formula: Formula): Outcome => ({ kind: "temporaryHp", formula }),
  effect: (effect: EffectTemplate): Outcome => ({ kind: "effect", effect }),
  cure: (...conditions: Condition[]): Outcome => ({ kind: "cure", conditions }),
  push: (feet: number): Outcome => ({ kind: "push", feet }),
  use: (key: string): Outcome => ({ kind: "use", key }),
  alter: (change: Alteration): Outcome => ({ kind: "alter", change }),
  branch: (impact: Impact): Outcome => ({ kind: "branch", impact }),
  if: (requirement: Requirement, ...outcomes: Outcome[]): Outcome => Then.branch({ if: [requirement], outcomes }),
  ifFailedBy: (margin: number, ...outcomes: Outcome[]): Outcome =>
    Then.branch({ test: { kind: "failedBy", margin }, outcomes }),
  /** A creature that the blow leaves at 0 HP dies. */
  finish: (): Outcome => Then.if(If.is("felled"), { kind: "kill" }),
};

export const Grant = {
  feature: (feature: Feature): Modifier => ({ kind: "feature", feature }),
  roll: (roll: Fields<Modifier, "roll">): Modifier => ({ kind: "roll", ...roll }),
  ac: (bonus: number): Modifier => ({ kind: "ac", bonus }),
  speed: (change: Fields<Modifier, "speed">): Modifier => ({ kind: "speed", ...change }),
  resistance: (to: readonly DamageFilter[]): Modifier => ({ kind: "resistance", to }),
  light: (glow: Glow): Modifier => ({ kind: "light", ...glow }),
  sense: (sense: keyof Senses, feet?: number): Modifier => ({
    kind: "sense",
    sense,
    ...(feet !== undefined && { feet }),
  }),
  rider: (...impacts: Impact[]): Modifier => ({ kind: "rider", impacts }),
  zone: (zone: Fields<Modifier, "zone">): Modifier => ({ kind: "zone", ...zone }),
  ability: (when: Trigger, targets: AutomaticAbility["targets"], ...impacts: Impact[]): Modifier => ({
    kind: "ability",
    when,
    targets,
    impacts,
  }),
};

export const Until = {
  turn: (of: "source" | "bearer", edge: "start" | "end", count = 1): Ending => ({ kind: "turn", of, edge, count }),
  save: ({ abilities, dc, half, ignoresCover }: SavingThrow, ...wanted: Requirement[]): Ending => ({
    kind: "save",
    save: { abilities, dc, half, ...(ignoresCover && { ignoresCover }) },
    ...(wanted.length > 0 && { if: wanted }),
  }),
  escape: (dc?: number): Ending => ({ kind: "escape", ...(dc !== undefined && { dc }) }),
  after: (deed: Deed): Ending => ({ kind: "after", deed }),
  concentration: (): Ending => ({ kind: "concentration" }),
};
