/** A random member of each kind of mechanic. This folder is type-checked, so a kind without a row does not compile. */

import type { Random } from "../../src/engine/simulation/random.js";
import type { Impact } from "../../src/engine/model/ability.js";
import { If, Save, Then } from "../../src/engine/model/build.js";
import type { OfKind } from "../../src/engine/model/parts.js";
import { type DamageFilter, type SavingThrow, SIZES } from "../../src/engine/model/vocabulary.js";
import type { Alteration } from "../../src/engine/rules/mechanics/alteration.js";
import type { Ending } from "../../src/engine/rules/mechanics/ending.js";
import type { Modifier } from "../../src/engine/rules/mechanics/modifier.js";
import type { Outcome } from "../../src/engine/rules/mechanics/outcome.js";
import type { Requirement } from "../../src/engine/rules/mechanics/requirement.js";
import type { Test } from "../../src/engine/rules/mechanics/test.js";

type Makers<Member extends { readonly kind: string }> = {
  readonly [Kind in Member["kind"]]: (draw: Draw) => Omit<OfKind<Member, Kind>, "kind">;
};

export const SEQUEL = "sequel";
const TYPES = ["fire", "cold", "slashing", "acid"];
const nothing = (): object => ({});

export class Draw {
  #marks = 0;
  constructor(readonly random: Random) {}

  upTo(most: number): number {
    return this.random.die(most);
  }

  oneOf<Item>(items: readonly Item[]): Item {
    return items[this.upTo(items.length) - 1]!;
  }

  maybe(): boolean {
    return this.upTo(2) === 1;
  }

  formula(): string {
    return `${this.upTo(3)}d${this.oneOf([4, 6, 10])} + ${this.upTo(3)}`;
  }

  save(): SavingThrow {
    return { abilities: [this.oneOf(["dex", "con", "wis"] as const)], dc: 8 + this.upTo(9), half: this.maybe() };
  }

  /** An effect that does nothing, by which to tell that its impact has taken hold. */
  marker(): Outcome {
    return Then.effect({ id: `marker-${++this.#marks}`, name: "Marker", ends: [] });
  }

  /** Damage and a marker, and above the last level a test, an `otherwise` and a nested impact. */
  impact(
    depth: number,
    test = this.maybe() ? this.member(TESTS, this.oneOf(["save", "contest"] as const)) : undefined,
  ): Impact {
    const nested = depth > 0 ? [this.member(OUTCOMES, this.oneOf(["branch", "table"] as const))] : [];
    const otherwise = test && depth > 0 && this.maybe() ? this.impact(0) : undefined;
    return { test, outcomes: [this.member(OUTCOMES, "damage"), this.marker(), ...nested], otherwise };
  }

  member<Member extends { readonly kind: string }>(
    makers: Makers<Member>,
    kind: NoInfer<Member["kind"]>,
  ): NoInfer<Member> {
    return { kind, ...makers[kind](this) } as unknown as Member;
  }
}

const who = (draw: Draw): { who: "self" | "target" } => ({ who: draw.oneOf(["self", "target"] as const) });
const types = (draw: Draw): { types: string[] } => ({ types: [draw.oneOf(TYPES)] });
const filters = (): { to: DamageFilter[] } => ({ to: [{ type: "fire" }, { type: "slashing" }] });
const dice = (draw: Draw): { formula: string } => ({ formula: draw.formula() });

export const TESTS: Makers<Test> = {
  contest: nothing,
  critical: nothing,
  failedBy: (draw) => ({ margin: 1 + draw.upTo(6) }),
  gaze: nothing,
  hits: (draw) => ({ count: draw.upTo(2) }),
  hpPool: (draw) => ({ formula: `1d20 + ${885 + draw.upTo(10)}` }),
  save: (draw) => draw.save(),
  spellCheck: (draw) => ({ bonus: draw.upTo(5) }),
};

export const REQUIREMENTS: Makers<Requirement> = {
  allyBeside: nothing,
  aloft: who,
  any: () => ({ options: [[If.advantage()], [If.is("wounded"), If.size("lg")]] }),
  attack: (draw) => ({ by: draw.oneOf(["melee", "ranged", "weapon"] as const) }),
  bears: () => ({ id: "knack" }),
  bloodied: who,
  character: nothing,
  charged: () => ({ feet: 20 }),
  creatureType: () => ({ types: ["humanoid"] }),
  critical: nothing,
  damageAmount: (draw) => ({ atMost: draw.upTo(10) }),
  damageType: types,
  felled: nothing,
  firstRound: nothing,
  foiled: nothing,
  grappled: who,
  has: (draw) => ({ ...who(draw), conditions: ["prone"] }),
  holdsFewer: () => ({ count: 1 }),
  hp: (draw) => ({ ...who(draw), atMost: draw.upTo(1000) }),
  hurtBy: types,
  hurtSource: () => ({ atLeast: 10 }),
  inForm: () => ({ forms: ["wolf", "hybrid"] }),
  inWater: who,
  isSource: nothing,
  justBloodied: nothing,
  landscape: () => ({ among: ["forest", "snow"] }),
  light: (draw) => ({ ...who(draw), levels: [draw.oneOf(["bright", "dim", "dark"] as const)] }),
  magical: nothing,
  manyHeaded: nothing,
  marked: () => ({ id: "mark" }),
  marksFewer: () => ({ id: "mark", count: 1 }),
  named: () => ({ word: "soldier" }),
  properties: () => ({ properties: ["fin"] }),
  rollMode: (draw) => ({ mode: draw.oneOf(["advantage", "disadvantage"] as const) }),
  saveAgainst: () => ({ conditions: ["charmed"] }),
  saveOf: () => ({ abilities: ["dex"] }),
  score: (draw) => ({ ability: "int", atMost: draw.upTo(20) }),
  sees: who,
  seesThrough: nothing,
  size: (draw) => ({ ...who(draw), atMost: draw.oneOf(SIZES) }),
  sunlight: nothing,
  within: (draw) => ({ feet: draw.upTo(10) }),
  wounded: nothing,
  yetToAct: nothing,
};

export const ALTERATIONS: Makers<Alteration> = {
  addToRoll: (draw) => ({ bonus: draw.upTo(4) }),
  armor: (draw) => ({ bonus: draw.upTo(4) }),
  disadvantage: nothing,
  negate: nothing,
  redirect: () => ({ feet: 5 }),
  reduceDamage: dice,
  scaleDamage: () => ({ factor: 0.5 }),
  stopDamage: types,
};

export const ENDINGS: Makers<Ending> = {
  after: (draw) => ({ deed: draw.oneOf(["damaged", "attacks", "casts", "attacked"] as const) }),
  concentration: nothing,
  escape: (draw) => (draw.maybe() ? { dc: 8 + draw.upTo(8) } : {}),
  save: (draw) => ({ save: draw.save() }),
  saveOnDamage: (draw) => ({ save: draw.save(), from: "others" }),
  sourceFalls: (draw) => ({ incapacitated: draw.maybe(), beyond: 120 }),
  turn: (draw) => ({ of: draw.oneOf(["source", "bearer"] as const), edge: "start", count: draw.upTo(3) }),
  unless: () => ({ holds: [If.is("wounded")] }),
  worsens: (draw) => ({ save: draw.save(), into: { id: "stone", name: "", conditions: ["petrified"], ends: [] } }),
};

export const MODIFIERS: Makers<Modifier> = {
  ability: (draw) => ({
    when: { event: "targeted" },
    targets: "cause",
    impacts: [{ test: Save.of(draw.save()), outcomes: [Then.alter({ kind: "negate" })] }],
  }),
  absorbs: () => ({ types: ["acid", "cold"] }),
  ac: (draw) => ({ bonus: draw.upTo(5) }),
  aura: (draw) => ({
    feet: 10,
    affects: "any",
    includesSelf: draw.maybe(),
    confers: { id: "dread", name: "Dread", modifiers: [draw.member(MODIFIERS, "roll"), draw.member(MODIFIERS, "ac")] },
  }),
  blocks: () => ({ ids: ["generated"] }),
  compelled: () => ({ to: "flee", dashes: true }),
  controlled: nothing,
  damageFactor: () => ({ factor: 0.5 }),
  damagePenalty: () => ({ formula: "1d10" }),
  extraReactions: () => ({ count: 2, opportunityOnly: true }),
  feature: () => ({ feature: "evasion" }),
  heads: () => ({ count: 5, severedBy: 25, regrows: { each: 2, unless: ["fire"], healsEach: 10 } }),
  form: () => ({ form: "wolf" }),
  immunity: filters,
  leap: () => ({ high: 10 }),
  light: () => ({ bright: 10, dim: 20 }),
  passes: () => ({ terrain: ["ice"] }),
  reaction: () => ({ when: { event: "comes-in-range", whose: "anyone", within: 30 }, key: SEQUEL }),
  resistance: filters,
  rider: (draw) => ({ impacts: [draw.impact(0)] }),
  roll: (draw) => ({
    on: draw.oneOf(["attack", "attacked", "save"] as const),
    mode: draw.oneOf(["advantage", "disadvantage"] as const),
    bonus: draw.oneOf(["1d4", "-1d4"]),
  }),
  sense: () => ({ sense: "blindsight", feet: 30 }),
  speed: () => ({ feet: -10, factor: 0.5 }),
  while: () => ({
    holds: [If.bloodied("self")],
    rules: { id: "cornered", name: "Cornered", modifiers: [{ kind: "ac", bonus: 2 }] },
  }),
  zone: () => ({
    area: { shape: "emanation", size: 20 },
    affects: "enemy",
    events: [],
    obscures: true,
    confers: { id: "shelter", name: "Shelter", modifiers: [{ kind: "immunity", ...filters() }] },
  }),
};

export const OUTCOMES: Makers<Outcome> = {
  alter: () => ({ change: { kind: "negate" } }),
  branch: (draw) => ({ impact: draw.impact(0) }),
  cure: () => ({ conditions: ["poisoned"] }),
  damage: (draw) => ({
    parts: Array.from({ length: draw.upTo(2) }, () => ({ ...dice(draw), type: draw.oneOf(TYPES) })),
  }),
  dispel: () => ({ level: 3, checkBonus: 3 }),
  distract: nothing,
  drain: () => ({ type: "ALL" }),
  drop: nothing,
  effect: () => ({ effect: { id: "dazzled", name: "Dazzled", conditions: ["blinded"], ends: [] } }),
  exhaust: nothing,
  gmTask: () => ({ task: "corrode", gearPenalty: 1 }),
  grantAttack: (draw) => ({ reaction: draw.maybe(), betrays: true }),
  heal: dice,
  kill: nothing,
  leech: (draw) => ({ type: "ALL", factor: draw.oneOf([0.5, 1]), temporary: draw.maybe() }),
  lift: () => ({ id: "ward" }),
  push: (draw) => ({ feet: draw.oneOf([10, -10]) }),
  recoil: nothing,
  reel: () => ({ feet: 25 }),
  release: () => ({ id: "swallowed" }),
  retreat: () => ({ mode: "burrow" }),
  rush: (draw) => ({ feet: 30, safe: draw.maybe() }),
  split: nothing,
  stabilise: nothing,
  summon: (draw) => ({ creature: "Wolf", count: "1d4", within: 30, delay: draw.oneOf(["1d4", undefined]), ends: [] }),
  table: (draw) => ({
    formula: "2d4",
    rows: [
      { from: 2, to: 3, impact: draw.impact(0) },
      { from: 3, to: 5, impact: draw.impact(0) },
    ],
  }),
  temporaryHp: dice,
  transform: (draw) => ({ form: "wolf", name: "Wolf", differs: draw.maybe() }),
  use: () => ({ key: SEQUEL }),
  wake: nothing,
};
