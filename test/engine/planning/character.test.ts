import { describe, expect, it } from "vitest";
import { hero, monster, power, weapon } from "../../support/creatures.js";
import { archer, plan, slow } from "./first-plan.js";
import { Save, Then } from "../../../src/engine/model/build.js";

describe("what a creature knows", () => {
  const map = [".....#......", ".....#......", ".....#......", "............"];
  const table = { map, options: { knowsPositions: false } };

  it("readies an attack, and says why, when its side sees no enemy", () => {
    const { outline, cause } = plan([monster("self", [4, 0]), hero("foe", [6, 0])], table);
    expect([outline, cause]).toEqual([["ready:sword"], "noEnemySeen"]);
  });

  it("goes to where an enemy was last seen", () => {
    const lastSeenAt = { x: 0, y: 3, z: 0 };
    expect(
      plan([monster("self", [4, 0]), hero("foe", [6, 0], {}, { lastSeenAt })], table).finalCell.x,
    ).toBeLessThanOrEqual(1);
  });

  it("looks for the others where an enemy fell", () => {
    const fallen = hero("down", [0, 3], { character: true }, { hp: 0 });
    expect(plan([monster("self", [4, 0]), hero("foe", [6, 0]), fallen], table).finalCell.x).toBeLessThanOrEqual(1);
  });

  it("acts on what an ally sees", () => {
    expect(plan([monster("self", [4, 1]), monster("scout", [11, 3]), hero("foe", [6, 0])], table).targets).toEqual([
      "foe",
    ]);
  });

  it("names the lack of a route", () => {
    expect(plan([monster("self", [0, 0]), hero("foe", [2, 0])], { map: [".#."] }).cause).toBe("noRoute");
  });

  it("does not know a hero's saves if it is a beast, though the odds shown are true", () => {
    const spit = power("spit", [
      { test: Save.against("dex", 13), outcomes: [Then.damage([{ formula: "3d6", type: "acid" }])] },
    ]);
    const first = (int, temperament) =>
      plan([
        monster(
          "self",
          [5, 5],
          { actions: [spit], abilities: { str: 10, dex: 10, con: 10, int, wis: 10, cha: 10 } },
          { temperament },
        ),
        hero("nimble", [9, 5], { saves: { dex: 10 }, actions: [weapon("sword", { damage: "2d8 + 3" })] }),
        hero("clumsy", [9, 8], { saves: { dex: -2 } }),
      ]).actions[0].odds[0];
    expect(first(2, "brute")).toMatchObject({ targetId: "nimble", failChance: expect.closeTo(0.1) });
    expect(first(12, "brute").targetId).toBe("clumsy");
  });
});

describe("character and orders", () => {
  it("a mindless archer does not kite", () => {
    expect(
      plan([monster("self", [10, 6], archer, { temperament: "mindless" }), hero("foe", [13, 6], slow)]).outline,
    ).toEqual(["bow"]);
  });

  const flanked = (own, table) =>
    plan([monster("self", [5, 5], {}, own), hero("weak", [6, 5], {}, { hp: 5 }), hero("fresh", [4, 5])], table).targets;
  it("finishes the wounded, unless the table is merciful", () => {
    expect([flanked({}), flanked({}, { options: { lethality: "merciful" } })]).toEqual([["weak"], ["fresh"]]);
  });

  it("passes over an easy target for a wounded one only when ruthless", () => {
    const creatures = [monster("self", [5, 5]), hero("hurt", [6, 5], { ac: 17 }, { hp: 16 }), hero("easy", [4, 5])];
    const targets = ["fair", "ruthless"].map((lethality) => plan(creatures, { options: { lethality } }).targets);
    expect(targets).toEqual([["easy"], ["hurt"]]);
  });

  it.each([[{ attack: "fresh" }], [{ spare: ["weak"] }]])("obeys the order %j", (orders) =>
    expect(flanked({ orders })).toEqual(["fresh"]),
  );

  it("strikes the fallen only when ruthless", () => {
    const creatures = [
      monster("self", [5, 5]),
      hero("down", [6, 5], { character: true }, { hp: 0, statuses: ["unconscious"] }),
      hero("far", [23, 5], slow),
    ];
    expect(["fair", "ruthless"].map((lethality) => plan(creatures, { options: { lethality } }).targets)).toEqual([
      [],
      ["down"],
    ]);
  });

  it("holds a place, and guards an ally", () => {
    const hold = { x: 3, y: 3, z: 0 };
    expect(plan([monster("self", [5, 5], {}, { orders: { hold } }), hero("foe", [11, 5], archer)]).finalCell).toEqual(
      hold,
    );
    expect(
      plan([
        monster("self", [5, 5], {}, { orders: { guard: "ward" } }),
        monster("ward", [1, 5]),
        hero("foe", [11, 5]),
      ]).feetFrom("ward"),
    ).toBe(5);
  });

  it("flees when badly hurt and outmatched, yields if held, and does neither without the setting", () => {
    const hurt = (morale, statuses = []) =>
      plan([monster("self", [10, 6], {}, { hp: 5, statuses }), hero("foe", [11, 6])], { options: { morale } });
    expect(hurt(true)).toMatchObject({ morale: "flees", targets: [] });
    expect(hurt(true).feetFrom("foe")).toBeGreaterThan(30);
    expect(hurt(true, ["grappled"])).toMatchObject({ morale: "yields", outline: ["pass"] });
    expect(hurt(false).targets).toEqual(["foe"]);
  });
});
