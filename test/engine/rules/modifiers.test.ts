import { describe, expect, it } from "vitest";
import { dropCaches } from "../../../src/engine/scoring/caches.js";
import { exploreTurn } from "../../../src/engine/planning/explorer.js";
import {
  evaluateSituationalModifiers,
  withModifier,
} from "../../../src/engine/rules/modifiers/situational-modifiers.js";
import { fight, hero, monster, profile, weapon } from "../../support/creatures.js";
import { Grant } from "../../../src/engine/model/build.js";

const sword = weapon("sword");
const bow = weapon("bow", { range: 30, longRange: 120 });
const pack = { traits: [{ id: "pack-tactics", name: "", modifiers: [Grant.feature("pack-tactics")] }] };

function modifiers({
  action = sword,
  at = [3, 2],
  stats,
  own,
  theirStats,
  theirs,
  others = [],
  from = [2, 2],
  ...table
}) {
  const [self, target] = [monster("self", from, stats, own), hero("target", at, theirStats, theirs)];
  return evaluateSituationalModifiers({ state: fight([self, target, ...others], table), self, target, action });
}
const statuses = (...names) => ({ statuses: names });
const held = (sourceId) => ({
  effects: [{ key: "g", id: "grappled", name: "", conditions: ["grappled"], ends: [], sourceId }],
});

describe("advantage and disadvantage on attacks", () => {
  it.each([
    ["nothing special", {}, "normal"],
    ["at the normal range", { action: bow, at: [8, 2] }, "normal"],
    ["one cell past it", { action: bow, at: [9, 2] }, "disadvantage"],
    ["a prone target from 5 ft", { theirs: statuses("prone") }, "advantage"],
    [
      "a prone target with a 10 ft reach",
      { action: weapon("pike", { range: 10 }), at: [4, 2], theirs: statuses("prone") },
      "disadvantage",
    ],
    ["a bow at a prone target from 5 ft", { action: bow, theirs: statuses("prone") }, "normal"],
    ["a bow beside an enemy", { action: bow }, "disadvantage"],
    ["a bow beside an incapacitated enemy", { action: bow, theirs: statuses("incapacitated") }, "normal"],
    [
      "a bow beside an enemy who cannot see it",
      { action: bow, at: [7, 2], others: [hero("blind", [2, 3], {}, statuses("blinded"))] },
      "normal",
    ],
    ["Pack Tactics with an ally beside the target", { stats: pack, others: [monster("ally", [4, 2])] }, "advantage"],
    [
      "Pack Tactics with a stunned ally",
      { stats: pack, others: [monster("ally", [4, 2], {}, statuses("stunned"))] },
      "normal",
    ],
    ["Pack Tactics with a distant ally", { stats: pack, others: [monster("ally", [5, 2])] }, "normal"],
    [
      "two advantages and one disadvantage",
      { stats: pack, own: statuses("poisoned"), theirs: statuses("prone"), others: [monster("ally", [4, 2])] },
      "normal",
    ],
    ...["restrained", "stunned", "paralyzed", "petrified", "unconscious", "blinded"].map((name) => [
      `a ${name} target`,
      { theirs: statuses(name) },
      "advantage",
    ]),
    ...["invisible", "dodging", "hiding"].map((name) => [
      `a target that is ${name}`,
      { theirs: statuses(name) },
      "disadvantage",
    ]),
    ...["prone", "poisoned", "restrained", "blinded", "frightened"].map((name) => [
      `a ${name} attacker`,
      { own: statuses(name) },
      "disadvantage",
    ]),
    ["an invisible attacker", { own: statuses("invisible") }, "advantage"],
    [
      "an invisible attacker within blindsight",
      { own: statuses("invisible"), theirStats: { senses: { ...profile().senses, blindsight: 10 } } },
      "normal",
    ],
    ["a dodging target that is grappled", { theirs: statuses("dodging", "grappled") }, "normal"],
    [
      "a poisoned attacker that is immune",
      { stats: { conditionImmunities: ["poisoned"] }, own: statuses("poisoned") },
      "normal",
    ],
    ["grappled by another in 2014", { own: held("third") }, "normal"],
    ["grappled by another in 2024", { own: held("third"), rules: "2024" }, "disadvantage"],
    ["grappled by the target in 2024", { own: held("target"), rules: "2024" }, "normal"],
    ["three levels of exhaustion in 2014", { stats: { exhaustion: 3 } }, "disadvantage"],
    ["three levels of exhaustion in 2024", { stats: { exhaustion: 3 }, rules: "2024" }, "normal"],
    ["flanking, by default", { others: [monster("ally", [4, 2])] }, "normal"],
    ["flanking, with the rule on", { others: [monster("ally", [4, 2])], options: { flanking: true } }, "advantage"],
    ["side by side, with the rule on", { others: [monster("ally", [2, 3])], options: { flanking: true } }, "normal"],
    [
      "squeezing in 2014",
      { stats: { size: "lg" }, from: [0, 1], at: [2, 1], map: ["####", "....", "####"] },
      "disadvantage",
    ],
  ])("%s", (_, setup, mode) => expect(modifiers(setup).mode).toBe(mode));
});

describe("other modifiers", () => {
  it.each([
    ["paralyzed", [3, 2], true],
    ["unconscious", [3, 2], true],
    ["paralyzed", [4, 2], false],
    ["stunned", [3, 2], false],
  ])("a hit on a %s target at %j is critical: %s", (name, at, critical) => {
    expect(modifiers({ at, theirs: statuses(name) }).autoCrit).toBe(critical);
  });

  it.each([
    ["a creature in between", { others: [hero("screen", [5, 2])] }, 16],
    ["a half-cover status", { theirs: statuses("coverHalf") }, 16],
    ["both, which do not add up", { others: [hero("screen", [5, 2])], theirs: statuses("coverHalf") }, 16],
    ["a three-quarters status", { theirs: statuses("coverThreeQuarters") }, 19],
    ["a corpse in between", { others: [hero("screen", [5, 2], {}, { hp: 0, dead: true })] }, 14],
  ])("cover from %s", (_, setup, ac) => expect(modifiers({ action: bow, at: [7, 2], ...setup }).ac).toBe(ac));

  it("a wall gives total cover", () => {
    expect(modifiers({ action: bow, from: [0, 0], at: [2, 0], map: [".#.", ".#."] }).autoMiss).toBe(true);
  });

  it("higher ground is +2 from 10 ft up, and only with the rule on", () => {
    const bonus = (z, higherGround) =>
      modifiers({ action: bow, from: [0, 2, z], options: { higherGround } }).attackBonus;
    expect([bonus(2, true), bonus(1, true), bonus(2, false)]).toEqual(["2", undefined, undefined]);
  });

  it("an effect adds its dice once, however many casters gave it", () => {
    const bless = (key) => ({
      key,
      id: "bless",
      name: "Bless",
      modifiers: [Grant.roll({ on: "attack", bonus: "1d4" })],
      ends: [],
    });
    expect(modifiers({ own: { effects: [bless("a"), bless("b")] } }).attackBonus).toBe("1d4");
  });
});

describe("another module's modifier", () => {
  const plain = fight([monster("self", [2, 2]), hero("target", [3, 2])]);
  const fromSouth = {
    id: "from-the-south",
    evaluate: ({ self, target }) =>
      self.position.y > target.position.y ? { label: "Sun behind", advantage: true } : undefined,
  };
  const planWith = (addedModifiers) => exploreTurn({ ...plain, addedModifiers }, "self");

  it("steers the plan", () => {
    const attack = planWith(withModifier([], fromSouth)).bestPath.steps.find(({ id }) => id === "sword");
    expect(attack.odds[0]).toMatchObject({
      hitChance: expect.closeTo(0.84),
      modifiers: [{ values: { name: "Sun behind" } }],
    });
  });

  it("leaves nothing in the caches, even if it claims to be position-free", () => {
    const always = { id: "always", positionFree: true, evaluate: () => ({ label: "Luck", advantage: true }) };
    dropCaches();
    const before = planWith(undefined);
    dropCaches();
    expect(planWith(withModifier([], always)).bestPath.totalValue).toBeGreaterThan(before.bestPath.totalValue);
    expect(planWith(undefined)).toEqual(before);
  });

  it("is refused if its id is taken", () => {
    expect(() => withModifier([fromSouth], fromSouth)).toThrow("modifierTaken");
    expect(() => withModifier([], { ...fromSouth, id: "cover" })).toThrow("modifierTaken");
  });
});
