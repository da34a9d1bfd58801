import { describe, expect, it } from "vitest";
import { perceives } from "../../../../src/engine/rules/perception/perception.js";
import { hero, monster, power, weapon } from "../../../support/creatures.js";
import { condition, harm, save, ScriptedTable, trait } from "./scripted-table.js";
import { Grant, If, Save, Then, Until } from "../../../../src/engine/model/build.js";
import { regurgitation, sanctuary, sparing } from "../../../../src/engine/model/idioms.js";

/** `a` stands beside `b`. A sword is +5 for 1d8+3, against AC 14 and 30 HP. */
const duel = (a = {}, b = {}, bState = {}, aState = {}) =>
  new ScriptedTable([monster("a", [1, 1], a, aState), hero("b", [2, 1], b, bState)]);
const withRider = (...riders) => ({ actions: [weapon("sword", { riders })] });
const borne = (id, rest) => ({ ...trait(id, rest), key: id, sourceId: "a", ends: [], ...rest });
const line = (count) => Array.from({ length: count }, (_, step) => [1, 2 + step]);

describe("a save that fails badly", () => {
  const sting = {
    test: Save.of(save("con", 12)),
    outcomes: [Then.effect(condition("poisoned")), Then.ifFailedBy(5, Then.effect(condition("stunned")))],
  };

  it.each([
    [12, []],
    [8, ["poisoned"]],
    [7, ["incapacitated", "poisoned", "stunned"]],
  ])("a %i leaves %j", (roll, conditions) => {
    const table = duel(withRider(sting));
    table.use("a", "sword", ["b"], [9, 1, roll]);
    expect(table.conditions("b")).toEqual(conditions);
  });
});

describe("a poison that spares", () => {
  it.each([
    [4, { successes: 3, failures: 0 }, true],
    [5, undefined, false],
  ])("at %i HP", (hp, deathSaves, paralyzed) => {
    const table = duel(withRider(sparing([condition("paralyzed")])), { character: true }, { hp });
    table.use("a", "sword", ["b"], [9, 1]);
    expect(table.of("b").deathSaves).toEqual(deathSaves);
    expect(table.conditions("b").includes("paralyzed")).toBe(paralyzed);
  });
});

describe("a swallowed creature", () => {
  const inside = borne("swallowed", {
    conditions: ["coverTotal"],
    modifiers: [Grant.feature("swallowed"), regurgitation("swallowed", 10, 14)],
  });

  it("is carried along", () => {
    const table = duel({}, { actions: [] }, { effects: [inside], reactionUsed: true });
    table.walk("a", line(4));
    expect(table.of("b").position).toEqual(table.of("a").position);
  });

  it.each([
    ["stays inside after too little damage", 6, [], ["coverTotal"]],
    ["stays inside if the swallower saves", 7, [14], ["coverTotal"]],
    ["comes out prone if it fails", 7, [13], ["prone"]],
  ])("%s", (_, damage, saves, conditions) => {
    const table = duel({}, {}, { effects: [inside] });
    table.use("b", "sword", ["a"], [9, damage]);
    table.end("b", saves);
    expect(table.conditions("b")).toEqual(conditions);
    expect(table.of("b").marks ?? []).toEqual([]);
  });
});

describe("creatures that hang together", () => {
  it("a grappler drags its victim instead of letting go", () => {
    const held = borne("grab", { conditions: ["grappled"], modifiers: [Grant.feature("dragged")] });
    const table = duel({}, {}, { effects: [held], reactionUsed: true });
    table.walk("a", line(4));
    expect(table.conditions("b")).toEqual(["grappled"]);
    expect(table.of("b").position.y).toBe(4);
  });

  it("a parasite rides its host, and is free once pulled off", () => {
    const clinging = {
      effects: [borne("clinging", { modifiers: [Grant.feature("clinging"), Grant.speed({ factor: 0 })] })],
      reactionUsed: true,
    };
    const table = duel(
      {},
      {},
      { effects: [borne("attached", { modifiers: [Grant.feature("clung-to")], ends: [Until.escape(0)] })] },
      clinging,
    );
    table.walk("b", [
      [3, 1],
      [4, 1],
    ]);
    expect(table.of("a").position).toEqual(table.of("b").position);
    table.use("b", "escape", [], [1]);
    expect(table.of("a").effects).toEqual([]);
  });
});

describe("damage", () => {
  it("heals a creature that absorbs it", () => {
    const golem = {
      immunities: [{ type: "fire" }],
      traits: [trait("absorption", { modifiers: [{ kind: "absorbs", types: ["fire"] }] })],
    };
    const table = duel({ actions: [power("flame", [{ outcomes: [Then.damage(harm("2d6"))] }])] }, golem, { hp: 10 });
    table.use("a", "flame", ["b"], [3, 4]);
    expect(table.of("b").hp).toBe(17);
  });

  it.each([
    ["slashing", ["poisoned"]],
    ["cold", []],
  ])("sets off a weakness to %s or not", (type, conditions) => {
    const weakness = Grant.ability({ event: "damaged", if: [If.damageType(type)] }, "self", {
      outcomes: [Then.effect(condition("poisoned"))],
    });
    const table = duel({}, { traits: [trait("weakness", { modifiers: [weakness] })] });
    table.use("a", "sword", ["b"], [9, 1]);
    expect(table.conditions("b")).toEqual(conditions);
  });

  it("is lessened by a penalty", () => {
    const table = duel({ traits: [trait("weak", { modifiers: [{ kind: "damagePenalty", formula: "1d6" }] })] });
    table.use("a", "sword", ["b"], [9, 5, 2]);
    expect(table.of("b").hp).toBe(24);
  });

  it("tests the concentration of a distracted creature with disadvantage", () => {
    const table = duel(
      {},
      { traits: [trait("insects", { modifiers: [Grant.feature("distracted")] })] },
      { concentratingOn: "bless" },
    );
    table.use("a", "sword", ["b"], [9, 1, 20, 9]);
    expect(table.of("b").concentratingOn).toBeUndefined();
  });
});

describe("spells", () => {
  it.each([
    [[12], 30],
    [[13, 9, 1], 26],
  ])("a ward lets an attack through only after a save: %j", (dice, hp) => {
    const table = duel({}, { traits: [trait("sanctuary", { modifiers: [sanctuary(save("wis", 13))] })] });
    table.use("a", "sword", ["b"], dice);
    expect(table.of("b").hp).toBe(hp);
  });

  it.each([
    [11, ["great", "mundane"]],
    [12, ["mundane"]],
  ])("dispelling ends low spells at once, and a 5th-level one on %i + 3 or not", (roll, left) => {
    const effects = [borne("small", { spellLevel: 3 }), borne("great", { spellLevel: 5 }), borne("mundane")];
    const table = duel(
      { actions: [power("dispel", [{ outcomes: [{ kind: "dispel", level: 3, checkBonus: 3 }] }])] },
      {},
      { effects },
    );
    table.use("a", "dispel", ["b"], [roll]);
    expect(table.of("b").effects.map(({ id }) => id)).toEqual(left);
  });

  it("fog hides those inside from all but blindsight", () => {
    const zone = { area: { shape: "emanation", size: 10 }, affects: "any", events: [], obscures: true };
    const senses = { darkvision: 60, blindsight: 30, tremorsense: 0, truesight: 0 };
    const table = duel({ senses, traits: [trait("fog", { modifiers: [Grant.zone(zone)] })] });
    expect(perceives(table.state, table.of("a"), table.of("b"))).toBe(true);
    expect(perceives(table.state, table.of("b"), table.of("a"))).toBe(false);
  });

  it("a fear is not saved against while its source is in sight", () => {
    const fear = borne("fear", {
      conditions: ["frightened"],
      ends: [Until.save(save("wis", 10), If.not(If.sees("self")))],
    });
    const seeing = duel({}, {}, { effects: [fear] });
    seeing.end("b", []);
    expect(seeing.conditions("b")).toEqual(["frightened"]);
    const blind = duel({}, {}, { effects: [fear], statuses: ["blinded"] });
    blind.end("b", [10]);
    expect(blind.conditions("b")).toEqual(["blinded"]);
  });
});

describe("an assassin", () => {
  const rolls = [
    { on: "attack", mode: "advantage", if: [If.is("yetToAct")] },
    { on: "attack", critical: true, if: [If.has(["surprised"])] },
  ];

  it("has advantage on one who has not acted, and a critical hit on the surprised", () => {
    const table = duel(
      { traits: [trait("assassinate", { modifiers: [...rolls.map(Grant.roll)] })] },
      {},
      { statuses: ["surprised"] },
    );
    table.use("a", "sword", ["b"], [2, 9, 1, 1]);
    expect(table.of("b").hp).toBe(25);
  });

  it("has none on one who came earlier in the round", () => {
    const table = duel({}, { traits: [trait("assassinate", { modifiers: [...rolls.map(Grant.roll)] })] });
    table.use("b", "sword", ["a"], [2]);
    expect(table.of("a").hp).toBe(30);
  });
});
