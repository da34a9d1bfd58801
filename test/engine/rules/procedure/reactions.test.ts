import { describe, expect, it } from "vitest";
import { afterDamageByHand, afterMoveByHand } from "../../../../src/engine/rules/procedure/by-hand.js";
import { ANY_SPELL, HALVES, hero, monster, power, weapon } from "../../../support/creatures.js";
import { condition, harm, save, ScriptedTable, SLOTS, spell } from "./scripted-table.js";
import { Grant, If, Then, Until } from "../../../../src/engine/model/build.js";
import { countering } from "../../../../src/engine/model/idioms.js";

const at = (x, y) => ({ x, y, z: 0 });
const onSelf = (id, when, outcomes = [], more = {}) =>
  power(id, [{ outcomes }], { cost: "reaction", targeting: { type: "self" }, when, ...more });
const untilNextTurn = [Until.turn("bearer", "start")];
const shield = onSelf(
  "shield",
  { event: "attacked" },
  [Then.effect({ id: "shield", name: "Shield", modifiers: [Grant.ac(5)], ends: untilNextTurn })],
  spell(1),
);
const rebuke = power("rebuke", [{ outcomes: [Then.damage(harm("1d10"))] }], {
  cost: "reaction",
  when: { event: "damaged" },
});
const absorb = onSelf("absorb", { event: "damaged", if: [If.damageType("fire")] }, [
  Then.effect({ id: "absorb", name: "Absorb", modifiers: [Grant.resistance([{ type: "fire" }])], ends: untilNextTurn }),
]);
const against = (reactions, attacker = {}, state = {}) =>
  new ScriptedTable([
    monster("a", [1, 1], attacker),
    hero("b", [2, 1], { actions: reactions, resources: SLOTS }, state),
  ]);

describe("an opportunity attack", () => {
  const circleAndLeave = [
    [2, 1],
    [3, 1],
    [4, 1],
    [4, 2],
    [5, 2],
    [6, 2],
  ];
  const passing = (guard = {}, mover = {}, options = {}) =>
    new ScriptedTable([monster("a", [1, 1], {}, mover), hero("b", [3, 2], guard)], options);

  it("calls for a new plan when its maker dies of the answer to it", () => {
    const mover = monster("a", [1, 1], { actions: [rebuke] });
    const table = new ScriptedTable([mover, hero("b", [2, 1], { character: false }, { hp: 1 })]);
    expect(table.walk("a", [[0, 1]], [15, 1, 5]).replan).toBe(true);
    expect(table.of("b").dead).toBe(true);
  });

  it("is offered once, in the last cell within reach, and the move goes on", () => {
    const table = passing();
    expect(table.walk("a", circleAndLeave, [9, 1])).toMatchObject({ replan: true, budget: { feetMoved: 30 } });
    expect(table.offers).toEqual([{ id: "b", event: "leaves-reach", at: at(4, 2) }]);
    expect(table.of("a")).toMatchObject({ hp: 26, position: at(6, 2) });
    expect(table.of("b").reactionUsed).toBe(true);
  });

  it("costs no reaction when declined", () => {
    const table = passing({}, {}, { declines: true });
    expect([table.walk("a", circleAndLeave).replan, table.of("b").reactionUsed]).toEqual([false, false]);
  });

  it.each([
    ["kills", {}, { hp: 1 }],
    ["trips", { actions: [weapon("bite", { riders: [{ outcomes: [Then.effect(condition("prone"))] }] })] }, {}],
  ])("ends the move where it %s", (_, guard, mover) => {
    const table = passing(guard, mover);
    expect(table.walk("a", circleAndLeave, [9, 1]).budget.feetMoved).toBe(20);
    expect(table.of("a").position).toEqual(at(4, 2));
  });

  it("is not made when the host stops the token short", () => {
    const table = passing();
    const move = table.move.bind(table);
    table.move = ({ id, path }) => move({ id, path: path.slice(0, 2) });
    expect(table.walk("a", circleAndLeave)).toMatchObject({ replan: true, budget: { feetMoved: 10 } });
    expect(table.offers).toEqual([]);
  });

  it.each([
    [false, [9, 1], 26],
    [true, [], 30],
  ])("follows a move by hand, disengaged: %s", (disengaged, dice, hp) => {
    const table = passing({}, { position: at(6, 2) });
    table.run(
      afterMoveByHand("a", { from: at(1, 1), path: circleAndLeave.map(([x, y]) => at(x, y)), disengaged }),
      dice,
    );
    expect(table.of("a")).toMatchObject({ hp, position: at(6, 2) });
  });
});

describe("a reaction to an attack", () => {
  it("Shield turns a hit into a miss, and lasts until the caster's turn", () => {
    const table = against([shield]);
    table.use("a", "sword", ["b"], [13]);
    table.use("a", "sword", ["b"], [13]);
    expect([table.of("b").hp, table.of("b").resources.spell1, table.offers.length]).toEqual([30, 1, 1]);
    table.start("b");
    expect(table.of("b")).toMatchObject({ effects: [], reactionUsed: false });
  });

  it("Parry holds against one melee attack, and is not offered on a miss", () => {
    const table = against([
      onSelf("parry", { event: "attacked", if: [If.attack("melee")] }, [Then.alter({ kind: "armor", bonus: 2 })]),
    ]);
    for (const dice of [[8], [10], [10, 1]]) table.use("a", "sword", ["b"], dice);
    expect([table.of("b").hp, table.offers.length]).toEqual([26, 1]);
  });

  it("an ally can impose disadvantage before the roll, and Shield still comes after it", () => {
    const protect = onSelf("protect", { event: "targeted", whose: "ally", within: 5 }, [
      Then.alter({ kind: "disadvantage" }),
    ]);
    const table = new ScriptedTable([
      monster("a", [1, 1]),
      hero("b", [2, 1], { actions: [shield], resources: SLOTS }),
      hero("c", [3, 1], { actions: [protect] }),
    ]);
    table.use("a", "sword", ["b"], [19, 10]);
    expect(table.offers.map(({ id, event }) => `${id} ${event}`)).toEqual(["c targeted", "b attacked"]);
    expect(table.of("b").hp).toBe(30);
  });

  it.each([
    ["Uncanny Dodge", "attacked", HALVES, [9, 8], 25],
    ["halving on damage", "damaged", HALVES, [9, 8], 25],
    ["deflecting", "attacked", { kind: "reduceDamage", formula: "1d10" }, [9, 7, 8], 26],
  ])("%s lessens 11 damage", (_, event, change, dice, hp) => {
    const table = against([onSelf("soften", { event }, [Then.alter(change)])]);
    table.use("a", "sword", ["b"], dice);
    expect(table.of("b").hp).toBe(hp);
  });
});

describe("a reaction to damage", () => {
  it("Absorb Elements halves the damage that calls for it", () => {
    const table = against([absorb], { actions: [weapon("sword"), weapon("torch", { type: "fire" })] });
    table.use("a", "sword", ["b"], [9, 1]);
    table.use("a", "torch", ["b"], [9, 8]);
    expect(table.of("b").hp).toBe(30 - 4 - 5);
  });

  it.each([
    [30, [9, 1, 7], 23],
    [1, [9, 1], 30],
  ])("Hellish Rebuke needs its caster to survive with %i HP", (hp, dice, left) => {
    const table = against([rebuke], {}, { hp });
    table.use("a", "sword", ["b"], dice);
    expect(table.of("a").hp).toBe(left);
  });

  it("gives back HP that a person had already taken off", () => {
    const table = against([absorb], {}, { hp: 0 });
    table.run(afterDamageByHand("b", { amount: 12, hpBefore: 10, by: "a", damageTypes: ["fire"] }));
    expect(table.of("b")).toMatchObject({ hp: 4, dead: false });
  });
});

describe("Counterspell", () => {
  const counter = (counters) =>
    power("counter", [countering(counters)], { cost: "reaction", when: ANY_SPELL, ...spell(3) });
  const cast = (rules, counters, level, dice, own = []) => {
    const bolt = power("bolt", [{ outcomes: [Then.damage(harm("10"))] }], { ...spell(3), spellLevel: level });
    const table = new ScriptedTable(
      [
        monster("a", [1, 1], { actions: [bolt, ...own], resources: SLOTS }),
        hero("b", [5, 1], { actions: [counter(counters)], resources: SLOTS }),
      ],
      { rules },
    );
    table.use("a", "bolt", ["b"], dice);
    return { hurt: table.of("b").hp < 30, slots: table.of("a").resources.spell3 };
  };

  it.each([
    ["2014", { checkBonus: 3 }, 3, [], false, 1],
    ["2014", { checkBonus: 3 }, 5, [12], false, 1],
    ["2014", { checkBonus: 3 }, 5, [11], true, 1],
    ["2024", { save: save("con", 14) }, 3, [13], false, 2],
    ["2024", { save: save("con", 14) }, 3, [14], true, 1],
  ])("in %s with %j against level %i and dice %j", (rules, counters, level, dice, hurt, slots) => {
    expect(cast(rules, counters, level, dice)).toEqual({ hurt, slots });
  });

  it("can be countered by the caster in 2014, but takes a second slot of the turn in 2024", () => {
    expect(cast("2014", { checkBonus: 3 }, 3, [], [counter({ checkBonus: 3 })])).toEqual({ hurt: true, slots: 0 });
    const bySave = { save: save("con", 14) };
    expect(cast("2024", bySave, 3, [2], [counter(bySave)])).toEqual({ hurt: false, slots: 2 });
  });
});
