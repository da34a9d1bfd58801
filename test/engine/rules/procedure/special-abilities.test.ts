import { textOf } from "../../../../src/cli/texts.js";
import { boardOf } from "../../../../src/engine/board/board.js";
import { Grant, If, Save, Then, Until } from "../../../../src/engine/model/build.js";
import { exploreTurn } from "../../../../src/engine/planning/explorer.js";
import { freshBudget } from "../../../../src/engine/rules/economy/budget.js";
import { getFullResolution } from "../../../../src/engine/rules/odds/resolution.js";
import { saveModifiers } from "../../../../src/engine/rules/odds/saving-throws.js";
import { isTaskForGm } from "../../../../src/engine/rules/procedure/look.js";
import { hero, monster, power, profile, weapon } from "../../../support/creatures.js";
import { actionStep, condition, harm, save, ScriptedTable, trait } from "./scripted-table.js";
import { describe, expect, it } from "vitest";

const having = (...modifiers) => ({ traits: [trait("knack", { modifiers })] });
const bearing = (...modifiers) => ({ effects: [{ key: "held", id: "held", name: "Held", modifiers, ends: [] }] });
const twice = (key, count = 2, more = {}) => [{ slots: [{ options: [key], count, ...more }] }];
const firstAction = (table, id) => exploreTurn(table.state, id).bestPath.steps.find(({ type }) => type === "action");
const oddsOf = (table, id, targetId, budget) =>
  getFullResolution(table.of(id).profile.actions[0], table.of(id), table.of(targetId), table.state, budget);

function playPlan(table, id, dice) {
  const { steps } = exploreTurn(table.state, id).bestPath;
  table.budget = freshBudget();
  for (const step of steps) expect(table.step(id, step, step.type === "action" ? dice : []).refusal).toBeUndefined();
  return steps;
}

describe("an aura", () => {
  const confers = {
    id: "knack",
    name: "Valor",
    modifiers: [Grant.roll({ on: "attack", mode: "advantage" }), Grant.roll({ on: "save", bonus: "2" })],
  };
  const aura = { kind: "aura", feet: 10, affects: "ally", if: [If.not(If.has(["incapacitated"], "self"))], confers };
  const led = (x, statuses = [], more = {}) =>
    new ScriptedTable([
      monster("leader", [x, 1], having({ ...aura, ...more }), { statuses }),
      monster("a", [4, 1]),
      hero("b", [5, 1]),
    ]);

  it("holds within its feet, while its requirements do: +5 against AC 14 is 0.6, or 1 − 0.4²", () => {
    const chances = [led(2), led(1), led(2, ["stunned"])].map((table) => oddsOf(table, "a", "b").hitChance);
    expect(chances).toEqual([0.84, 0.6, 0.6].map((chance) => expect.closeTo(chance)));
    const table = led(2);
    table.use("a", "sword", ["b"], [1, 9, 4]);
    expect(table.of("b").hp).toBe(23);
  });

  it("changes saves, and its bearer's only if it says so", () => {
    const fails = (table, id) => saveModifiers(table.state, table.of(id), save("wis", 11)).failChance;
    const chances = [
      fails(led(3), "a"),
      fails(led(3), "b"),
      fails(led(3), "leader"),
      fails(led(3, [], { includesSelf: true }), "leader"),
    ];
    expect(chances).toEqual([0.4, 0.5, 0.5, 0.4].map((chance) => expect.closeTo(chance)));
  });

  it("halves the damage that it gives resistance to, in the odds and at the table", () => {
    const table = led(3, [], { confers: { ...confers, modifiers: [Grant.resistance([{ type: "slashing" }])] } });
    // Half of 1d8 + 3, rounded down, is 3.5 on average, and half of 2d8 + 3 is 5.75.
    expect(oddsOf(table, "b", "a").expectedDamage).toBeCloseTo(0.55 * 3.5 + 0.05 * 5.75);
    table.use("b", "sword", ["a"], [9, 4]);
    expect(table.of("a").hp).toBe(27);
  });

  it("is named to the GM when it changes attacks that a person rolls", () => {
    const table = led(2);
    table.start("a", [], { byHand: true });
    expect(table.lines.filter(isTaskForGm).map((line) => textOf(line))).toEqual([expect.stringContaining("Valor")]);
  });
});

describe("a rider", () => {
  const armed = (test) =>
    new ScriptedTable([
      monster("a", [1, 1], {
        actions: [weapon("claw", { damage: "1d4", riders: [{ test, outcomes: [Then.damage(harm("1d6"))] }] })],
        multiattack: twice("claw"),
      }),
      hero("b", [2, 1]),
      hero("c", [1, 2]),
    ]);

  it.each([
    ["b", [9, 1], [9, 1, 6], 22],
    ["b", [8], [9, 1], 29],
    ["c", [9, 1], [9, 1], 29],
  ])("on two hits, after a blow at %s with %j and one at b with %j, leaves %i HP", (first, dice, more, hp) => {
    const table = armed({ kind: "hits", count: 2 });
    table.use("a", "claw", [first], dice);
    table.step("a", actionStep("claw", ["b"]), more);
    expect(table.of("b").hp).toBe(hp);
  });

  it("on two hits adds 0.6 × 0.65 × 3.5 to the second blow of a plan", () => {
    const { steps } = exploreTurn(armed({ kind: "hits", count: 2 }).state, "a").bestPath;
    const [first, second] = steps.filter(({ odds }) => odds).map(({ odds }) => odds[0]);
    expect(second.targetId).toBe(first.targetId);
    // A critical hit, which comes in 0.05, doubles the dice.
    expect(second.expectedDamage - first.expectedDamage).toBeCloseTo(0.6 * 0.65 * 3.5);
  });

  it("on a critical hit comes only then, undoubled", () => {
    const table = armed({ kind: "critical" });
    expect(oddsOf(table, "a", "b").expectedDamage).toBeCloseTo(0.65 * 2.5 + 0.05 * 3.5);
    table.use("a", "claw", ["b"], [19, 1]);
    table.use("a", "claw", ["b"], [20, 1, 1, 6]);
    expect(table.of("b").hp).toBe(21);
  });
});

describe("a petrifying gaze", () => {
  const stiff = condition("restrained", [
    { kind: "worsens", save: save("con", 12), into: condition("petrified"), wait: 1 },
  ]);
  const impacts = [
    {
      test: { kind: "gaze" },
      outcomes: [Then.branch({ test: Save.against("con", 12), outcomes: [Then.effect(stiff)] })],
    },
  ];
  const gaze = Grant.zone({
    area: { shape: "emanation", size: 30 },
    affects: "enemy",
    events: ["turn-start"],
    impacts,
  });
  const facing = (int, more = {}) =>
    new ScriptedTable([
      monster("a", [1, 1], having(gaze)),
      hero("b", [2, 1], { abilities: { ...profile().abilities, int } }, more),
      monster("c", [3, 1]),
    ]);

  it.each([
    [11, ["incapacitated", "petrified"]],
    [12, []],
  ])(
    "restrains a beast, and after a second save of %i at the end of its next turn leaves it %j",
    (roll, conditions) => {
      const table = facing(2);
      table.start("b", [11]);
      table.end("b");
      table.start("b", [1]);
      expect(table.conditions("b")).toEqual(["restrained"]);
      table.end("b", [roll]);
      expect(table.conditions("b")).toEqual(conditions);
    },
  );

  it("is averted by a thinking creature, which then fights that one foe blind", () => {
    const table = facing(10);
    table.start("b");
    const chances = [
      ["b", "a"],
      ["a", "b"],
      ["b", "c"],
    ].map(([id, target]) => oddsOf(table, id, target).hitChance);
    expect(chances).toEqual([0.36, 0.84, 0.6].map((chance) => expect.closeTo(chance)));
  });

  it("cannot be averted in surprise", () => {
    const table = facing(10, { statuses: ["surprised"] });
    table.start("b", [1]);
    expect(table.conditions("b")).toContain("restrained");
  });
});

describe("a rush", () => {
  const through = (area, range, impact, rush, more) =>
    power("rush", [impact, { on: "self", outcomes: [{ kind: "rush", ...rush }] }], {
      targeting: { type: "area", area, range, affects: "any" },
      ...more,
    });
  const crush = { outcomes: [Then.damage(harm("10"))] };

  it.each([
    [true, [], 30],
    [false, [9, 1], 26],
  ])("tramples a row and stops behind it; safe: %s", (safe, dice, hp) => {
    const trample = through({ shape: "line", size: 25, width: 5 }, 0, crush, { feet: 30, safe });
    const table = new ScriptedTable([
      monster("a", [1, 1], { actions: [trample], speed: 0 }),
      hero("b", [2, 1]),
      hero("c", [4, 1]),
    ]);
    playPlan(table, "a", dice);
    expect([table.of("a").position, table.of("a").hp, table.of("b").hp, table.of("c").hp]).toEqual([
      { x: 5, y: 1, z: 0 },
      hp,
      20,
      20,
    ]);
  });

  it("as a leap takes its feet from the turn's movement", () => {
    const leap = through({ shape: "cube", size: 5 }, 15, crush, { feet: 15 }, { takesFeet: 15 });
    const from = (x) =>
      new ScriptedTable([monster("a", [x, 1], { actions: [leap] }), hero("b", [12, 1], { speed: 0 })], {
        declines: true,
      });
    const table = from(6);
    playPlan(table, "a", []);
    expect([table.of("a").position.x, table.of("b").hp, table.budget.feetMoved]).toEqual([11, 20, 30]);
    expect(firstAction(from(4), "a")?.id).not.toBe("rush");
  });

  it("engulfs, carries, and lets out beside it", () => {
    const inside = {
      id: "engulfed",
      name: "Engulf",
      conditions: ["restrained"],
      modifiers: [Grant.feature("engulfed")],
      ends: [Until.escape(12)],
    };
    const engulf = through(
      { shape: "line", size: 15, width: 10 },
      0,
      { outcomes: [Then.damage(harm("1")), Then.effect(inside)] },
      { feet: 15, safe: true },
    );
    const table = new ScriptedTable([monster("a", [1, 1], { size: "lg", actions: [engulf] }), hero("b", [4, 1])], {
      declines: true,
    });
    const gap = () => boardOf(table.state.board).distance(table.of("a"), table.of("b"));
    playPlan(table, "a", []);
    expect(gap()).toBe(0);
    const { x, y } = table.of("a").position;
    table.walk(
      "a",
      [1, 2, 3].map((step) => [x, y + step]),
    );
    expect(gap()).toBe(0);
    table.use("b", "escape", [], [12]);
    expect([gap(), table.conditions("b")]).toEqual([5, []]);
  });
});

it("reels in what is grappled, when that brings it to the jaws", () => {
  const grip = { ...condition("grappled"), key: "grip", sourceId: "a" };
  const tendril = weapon("tendril", { range: 50, impacts: [{ outcomes: [Then.effect(condition("grappled"))] }] });
  const reel = power("reel", [{ outcomes: [{ kind: "reel", feet: 25 }] }], {
    cost: "bonus",
    targeting: { type: "self" },
  });
  const table = new ScriptedTable([
    monster("a", [1, 1], { speed: 0, actions: [weapon("bite"), tendril, reel] }),
    hero("b", [7, 1], {}, { effects: [grip] }),
    hero("c", [7, 3]),
  ]);
  expect(firstAction(table, "a").id).toBe("reel");
  table.use("a", "reel");
  expect([table.of("b").position.x, table.of("c").position.x]).toEqual([2, 7]);
});

describe("a granted attack", () => {
  const ordering = (ally) =>
    new ScriptedTable([
      monster("a", [1, 1], {
        speed: 0,
        actions: [power("order", [{ outcomes: [{ kind: "grantAttack", reaction: true }] }], { affects: "ally" })],
      }),
      monster("ally", [5, 1], ally),
      hero("b", [6, 1]),
    ]);

  it("is planned, made at once, and takes the ally's reaction", () => {
    const table = ordering();
    playPlan(table, "a", [9, 4]);
    table.use("a", "order", ["ally"]);
    expect([table.of("b").hp, table.of("ally").reactionUsed]).toEqual([23, true]);
  });

  it("is left to the player of a character", () => {
    const table = ordering({ character: true });
    table.use("a", "order", ["ally"]);
    expect([table.of("b").hp, table.lines.filter(isTaskForGm).length]).toEqual([30, 1]);
  });
});

describe("a creature with heads", () => {
  const heads = { kind: "heads", count: 2, severedBy: 25, regrows: { each: 2, unless: ["fire"], healsEach: 10 } };
  const blow = (id, amount, type) => power(id, [{ outcomes: [Then.damage(harm(String(amount), type))] }]);
  const hydra = (others = []) =>
    new ScriptedTable([
      monster("a", [3, 3], {
        maxHp: 200,
        multiattack: twice("sword", 2, { perHead: true }),
        ...having(heads, { kind: "extraReactions", opportunityOnly: true }),
      }),
      hero("b", [4, 3], { maxHp: 200, actions: [blow("cut", 13, "slashing"), blow("burn", 25, "fire")] }),
      ...others,
    ]);
  const bites = (table) => exploreTurn(table.state, "a").bestPath.steps.filter(({ id }) => id === "sword").length;

  it("loses one to 25 damage in a turn, and grows two", () => {
    const table = hydra();
    table.use("b", "cut", ["a"]);
    table.end("b");
    table.use("b", "cut", ["a"]);
    expect(bites(table)).toBe(2);
    for (let blows = 0; blows < 3; blows++) table.use("b", "cut", ["a"]);
    expect(bites(table)).toBe(1);
    table.end("a");
    expect([bites(table), table.of("a").hp]).toEqual([3, 200 - 65 + 20]);
  });

  it("grows none after fire, and dies with the last", () => {
    const table = hydra();
    table.use("b", "burn", ["a"]);
    table.end("b");
    table.end("a");
    expect([bites(table), table.of("a").hp]).toEqual([1, 175]);
    table.use("b", "burn", ["a"]);
    expect(table.of("a").dead).toBe(true);
  });

  it("makes one opportunity attack for each in a round", () => {
    const table = hydra([hero("c", [2, 3]), hero("d", [3, 2])]);
    table.walk("b", [[5, 3]], [1]);
    table.walk("c", [[1, 3]], [1]);
    table.walk("d", [[3, 1]], []);
    expect(table.offers).toHaveLength(2);
    table.start("a");
    expect([table.of("a").reactionUsed, table.of("a").marks]).toEqual([false, []]);
  });
});

describe("a creature without air", () => {
  const turnsUp = (feature, con, rules = "2014", more = {}) => {
    const table = new ScriptedTable(
      [hero("b", [1, 1], { abilities: { ...profile().abilities, con }, ...more }, bearing(Grant.feature(feature)))],
      { rules },
    );
    let turns = 0;
    for (table.start("b"); table.of("b").hp > 0 && turns < 50; turns++) {
      table.end("b");
      table.start("b");
    }
    return turns;
  };

  it.each([
    ["suffocating", 14, "2014", 2],
    ["suffocating", 8, "2014", 1],
    ["breathless", 8, "2014", 6],
    ["breathless", 12, "2014", 21],
    ["suffocating", 14, "2024", 6],
  ])("that is %s with Constitution %i in %s has %i turns", (feature, con, rules, turns) => {
    expect(turnsUp(feature, con, rules)).toBe(turns);
  });

  it("does not mind if it is undead", () =>
    expect(turnsUp("suffocating", 10, "2014", { creatureType: "undead" })).toBe(50));
});
