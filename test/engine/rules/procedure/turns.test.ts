import { describe, expect, it } from "vitest";
import { afterMoveByHand } from "../../../../src/engine/rules/procedure/by-hand.js";
import { legendaryActors } from "../../../../src/engine/rules/economy/legendary.js";
import { freshBudget } from "../../../../src/engine/rules/economy/budget.js";
import { hero, monster, power, weapon } from "../../../support/creatures.js";
import { actionStep, condition, harm, save, ScriptedTable, SLOTS, spell, trait } from "./scripted-table.js";
import { Grant, If, Save, Then, Until } from "../../../../src/engine/model/build.js";

const withPower = (impacts, more = {}, target = {}) =>
  new ScriptedTable([
    monster("a", [1, 1], { actions: [power("cast", impacts, more), weapon("sword")], resources: SLOTS }),
    hero("b", [2, 1], target),
    hero("c", [1, 2]),
  ]);

describe("effects", () => {
  const hold = [
    {
      test: Save.of(save("wis", 13)),
      outcomes: [Then.effect(condition("paralyzed", [Until.save(save("wis", 13)), Until.concentration()]))],
    },
  ];
  const held = () => {
    const table = withPower(hold, { ...spell(1), concentration: true });
    table.use("a", "cast", ["b"], [12]);
    return table;
  };

  it("end on a repeated save, and the concentration with the last of them", () => {
    const table = held();
    table.end("b", [12]);
    expect(table.conditions("b")).toContain("paralyzed");
    table.end("b", [13]);
    expect([table.conditions("b"), table.of("a").concentratingOn]).toEqual([[], undefined]);
  });

  it.each([
    [10, true],
    [9, false],
  ])("after a concentration save of %i, last: %s", (roll, lasts) => {
    const table = held();
    table.use("c", "sword", ["a"], [9, 1, roll]);
    expect(table.conditions("b").includes("paralyzed")).toBe(lasts);
  });

  it("count the turns of their source, or of their bearer once the source is dead", () => {
    const table = withPower([{ outcomes: [Then.effect(condition("poisoned", [Until.turn("source", "end", 2)]))] }]);
    table.use("a", "cast", ["b"]);
    table.end("a");
    table.end("b");
    table.start("a");
    expect(table.conditions("b")).toEqual(["poisoned"]);
    table.change({ id: "a", change: { dead: true, hp: 0 } });
    table.end("b");
    expect(table.conditions("b")).toEqual([]);
  });

  it("end on damage, and leave a sleeper prone", () => {
    const table = withPower([{ outcomes: [Then.effect(condition("unconscious", [Until.after("damaged")]))] }]);
    table.use("a", "cast", ["b"]);
    table.use("a", "sword", ["b"], [9, 9, 1, 1]);
    expect(table.conditions("b")).toEqual(["prone"]);
    expect(table.use("b", "stand").budget.feetMoved).toBe(15);
    expect(table.conditions("b")).toEqual([]);
  });

  it("do not take hold of the immune, and do not stack", () => {
    const poison = [{ outcomes: [Then.effect(condition("poisoned", [Until.save(save("con", 10))]))] }];
    const table = withPower(poison, {}, { conditionImmunities: ["poisoned"] });
    for (const id of ["b", "c", "c"]) table.use("a", "cast", [id]);
    expect(["b", "c"].map((id) => table.of(id).effects.length)).toEqual([0, 1]);
  });

  it("of Dodge last until the dodger's next turn", () => {
    const table = withPower([]);
    table.use("b", "dodge");
    table.end("b");
    table.use("a", "sword", ["b"], [19, 2]);
    table.start("b");
    expect([table.of("b").hp, table.conditions("b")]).toEqual([30, []]);
  });
});

describe("a grapple", () => {
  const grappled = () => {
    const table = withPower([{ outcomes: [Then.push(10)] }]);
    table.use("a", "grapple", ["b"], [11, 10]);
    expect(table.conditions("b")).toEqual(["grappled"]);
    return table;
  };

  it("is escaped by winning the contest, not by a tie", () => {
    const table = grappled();
    table.use("b", "escape", [], [10, 10]);
    expect(table.conditions("b")).toEqual(["grappled"]);
    table.use("b", "escape", [], [11, 10]);
    expect(table.conditions("b")).toEqual([]);
  });

  it("ends with distance", () => {
    const table = grappled();
    table.use("a", "cast", ["b"]);
    expect([table.of("b").position.x, table.conditions("b")]).toEqual([4, []]);
  });

  it("ends when the grappler dies", () => {
    const table = grappled();
    table.change({ id: "a", change: { hp: 1 } });
    table.use("c", "sword", ["a"], [9, 1]);
    expect(table.conditions("b")).toEqual([]);
  });
});

describe("zones", () => {
  const zone = {
    area: { shape: "emanation", size: 10 },
    affects: "enemy",
    events: ["enter", "turn-start"],
    impacts: [{ outcomes: [Then.damage(harm("1d6"))] }],
  };

  it("hurt on entering and at the start of a turn, once a turn", () => {
    const table = new ScriptedTable([
      monster("a", [1, 1], { traits: [trait("aura", { modifiers: [Grant.zone(zone)] })] }),
      hero("b", [5, 1]),
    ]);
    expect(
      table.walk(
        "b",
        [
          [4, 1],
          [3, 1],
          [4, 2],
          [3, 2],
        ],
        [4],
      ).replan,
    ).toBe(true);
    table.end("b");
    table.start("b", [2]);
    expect([table.of("b").hp, table.of("b").position]).toEqual([24, { x: 3, y: 2, z: 0 }]);
  });

  it("hurt a player's character that was dragged through them", () => {
    const table = new ScriptedTable([
      monster("a", [1, 1], { traits: [trait("aura", { modifiers: [Grant.zone(zone)] })] }),
      hero("b", [5, 1]),
    ]);
    const path = [4, 3, 4, 3, 4, 5].map((x) => ({ x, y: 1, z: 0 }));
    table.run(afterMoveByHand("b", { from: path.at(-1), path }), [4]);
    expect(table.of("b").hp).toBe(26);
  });

  it("stay where they were placed, and halt whom they restrain", () => {
    const area = { shape: "sphere", size: 5 };
    const web = {
      id: "web",
      name: "Web",
      ends: [Until.concentration()],
      modifiers: [Grant.zone({ ...zone, area, impacts: [{ outcomes: [Then.effect(condition("restrained"))] }] })],
    };
    const table = new ScriptedTable([
      monster("a", [1, 1], {
        actions: [
          power("web", [{ on: "self", outcomes: [Then.effect(web)] }], {
            concentration: true,
            targeting: { type: "area", area, range: 60, affects: "any" },
          }),
        ],
      }),
      hero("b", [9, 1]),
    ]);
    table.use("a", "web", [], [], { placement: { area, origin: { x: 7, y: 2 }, z: 0, direction: 0 } });
    const { budget } = table.walk("b", [
      [8, 1],
      [7, 1],
      [6, 1],
      [5, 1],
    ]);
    expect([table.of("b").position.x, budget.feetMoved, table.conditions("b")]).toEqual([7, 10, ["restrained"]]);
  });
});

describe("the start of a turn", () => {
  it("regenerates, unless fire has stopped it for once", () => {
    const regeneration = trait("regeneration", {
      modifiers: [
        Grant.ability({ event: "turn-start", if: [If.up(), { kind: "hurtBy", types: ["fire"], not: true }] }, "self", {
          outcomes: [Then.heal("10")],
        }),
      ],
    });
    const table = withPower([{ outcomes: [Then.damage(harm("15"))] }], {}, { traits: [regeneration] });
    table.use("a", "cast", ["b"]);
    const hp = [1, 2, 3].map(() => (table.start("b"), table.of("b").hp));
    expect(hp).toEqual([15, 25, 30]);
  });

  it("recharges, and brings back legendary actions", () => {
    const tail = weapon("tail", { cost: "legendary", spends: [{ resource: "legact", amount: 1 }] });
    const resources = {
      legact: { kind: "legendary-actions", max: 1 },
      breath: { kind: "recharge", max: 1, rechargeOn: 5 },
    };
    const table = new ScriptedTable([
      monster("a", [1, 1], { actions: [tail], resources }, { resources: { legact: 1, breath: 0 } }),
      hero("b", [2, 1]),
    ]);
    expect(["a", "b"].map((after) => legendaryActors(table.state, after).length)).toEqual([0, 1]);
    table.budget = freshBudget("legendary");
    table.step("a", actionStep("tail", ["b"]), [2]);
    expect(legendaryActors(table.state, "b")).toEqual([]);
    table.start("a", [4]);
    expect(table.of("a").resources).toEqual({ legact: 1, breath: 0 });
    table.start("a", [5]);
    expect(table.of("a").resources.breath).toBe(1);
  });

  it("leaves a player's death saves and own effects to the player", () => {
    const lasting = (id, sourceId) => ({ ...condition(id, [Until.save(save("con", 10))]), key: id, sourceId });
    const effects = [lasting("poisoned", "a"), lasting("blinded", "b")];
    const table = new ScriptedTable([
      monster("a", [1, 1]),
      hero("b", [2, 1], { character: true }, { hp: 0, effects, reactionUsed: true }),
    ]);
    table.start("b", [], { byHand: true });
    table.end("b", [10], { byHand: true });
    expect([table.conditions("b"), table.of("b").reactionUsed]).toEqual([["blinded"], false]);
  });
});

describe("what people did by hand", () => {
  it("a player's concentration outlasts the one effect of it that the rules know", () => {
    const held = {
      ...condition("restrained", [Until.save(save("str", 10)), Until.concentration()]),
      key: "web",
      sourceId: "b",
    };
    const table = new ScriptedTable([
      monster("a", [1, 1], {}, { effects: [held] }),
      hero("b", [5, 1], { character: true }, { concentratingOn: "web" }),
    ]);
    table.end("a", [10]);
    expect([table.conditions("a"), table.of("b").concentratingOn]).toEqual([[], "web"]);
  });

  it("a toggled Dodge ends with a monster's next turn, and a character may lie on a balcony", () => {
    const table = new ScriptedTable([
      monster("a", [1, 1], {}, { statuses: ["dodging"] }),
      hero("b", [5, 1, 4], { character: true, fly: 30 }, { statuses: ["prone"] }),
    ]);
    table.start("a");
    expect([table.conditions("a"), table.of("b").position.z]).toEqual([[], 4]);
  });
});

describe("falling and hiding", () => {
  it.each([
    [false, [3, 4], 0, 23],
    [true, [], 4, 30],
  ])("a flier knocked prone at 20 ft, hovering: %s", (hovers, dice, z, hp) => {
    const table = new ScriptedTable([
      monster("a", [1, 1], { actions: [power("trip", [{ outcomes: [Then.effect(condition("prone"))] }])] }),
      hero("b", [2, 1, 4], { fly: 60, hovers }),
    ]);
    table.use("a", "trip", ["b"], dice);
    expect(table.of("b")).toMatchObject({ position: { z }, hp });
  });

  it("a hider needs the check, and is found in plain view", () => {
    const table = new ScriptedTable([monster("a", [0, 0]), hero("b", [4, 0])], {
      rules: "2024",
      map: ["..#..", "..#..", "..#..", "....."],
    });
    table.use("a", "hide", [], [14]);
    expect(table.conditions("a")).toEqual([]);
    table.use("a", "hide", [], [15]);
    table.end("a");
    expect(table.conditions("a")).toEqual(["hiding"]);
    table.move({ id: "b", path: [{ x: 1, y: 2, z: 0 }] });
    table.end("b");
    expect(table.conditions("a")).toEqual([]);
  });
});
