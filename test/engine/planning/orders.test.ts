import { describe, expect, it } from "vitest";
import { Then } from "../../../src/engine/model/build.js";
import { playFight } from "../../../src/engine/simulation/fight.js";
import { policyNamed } from "../../../src/engine/simulation/policies/named.js";
import { fight, hero, monster, power, weapon } from "../../support/creatures.js";
import { archer, plan } from "./first-plan.js";

const at = (x, y) => ({ x, y, z: 0 });
const ordered = (orders, cell = [5, 5], stats = {}, more = {}) => monster("self", cell, stats, { orders, ...more });
const dying = (cell) => hero("dying", cell, { ac: 8, actions: [weapon("axe", { damage: "6d12" })] }, { hp: 1 });
const tank = (cell) => hero("tank", cell, { ac: 24, maxHp: 100 });
const blast = power("blast", [{ outcomes: [Then.damage([{ formula: "8d6", type: "fire" }])] }], {
  targeting: { type: "area", affects: "any", range: 60, area: { shape: "sphere", size: 20 } },
});

describe("the order to attack", () => {
  it.each(["optimal", "brute", "coward", "mindless"])("binds a %s, however easy another kill is", (temperament) => {
    const self = ordered({ attack: "tank" }, [5, 5], {}, { temperament });
    const { targets, alternatives } = plan([self, dying([6, 5]), tank([1, 5])]);
    expect(targets).toEqual(["tank"]);
    expect(alternatives.flatMap(({ steps }) => steps.flatMap(({ targets = [] }) => targets))).not.toContain("dying");
  });

  it("takes it towards a target that it cannot attack yet, and says so", () => {
    const { cause, feetFrom } = plan([ordered({ attack: "tank" }), hero("foe", [2, 5]), tank([22, 5])]);
    expect([cause, feetFrom("tank")]).toEqual(["cannotAttack", 25]);
  });

  it("lapses with its target, and says so", () => {
    const gone = hero("gone", [9, 9], {}, { hp: 0, dead: true });
    expect(plan([ordered({ attack: "gone" }), gone, tank([6, 5])])).toMatchObject({
      cause: "targetGone",
      targets: ["tank"],
    });
  });

  it("leaves the GM free to ask about another target", () => {
    const creatures = [ordered({ attack: "tank" }), dying([6, 5]), tank([4, 5])];
    expect(plan(creatures, {}, { insist: { targetId: "dying" } }).targets).toEqual(["dying"]);
  });
});

describe("the order to spare", () => {
  it("turns a blow to another", () =>
    expect(plan([ordered({ spare: ["dying"] }), dying([6, 5]), tank([4, 5])]).targets).toEqual(["tank"]));

  it("keeps a creature out of an area, whatever that would gain", () => {
    const ring = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => hero(`foe${x}${y}`, [14 + x, 6 + y])));
    const { targets } = plan([ordered({ spare: ["foe00"] }, [5, 5], { actions: [blast] }), ...ring]);
    expect(targets.length).toBeGreaterThan(0);
    expect(targets).not.toContain("foe00");
  });
});

describe("the orders to hold and to guard", () => {
  it.each(["med", "lg"])("keep a %s creature from running out and back", (size) => {
    const self = ordered({ hold: at(5, 5) }, [5, 5], { size, speed: 60 });
    expect(plan([self, dying([9, 5])]).outline).toEqual(["ready:sword"]);
  });

  it("bring it back round a wall", () => {
    const map = ["..#.....", "..#.....", "........"];
    const { finalCell, cause } = plan([ordered({ hold: at(1, 0) }, [3, 0]), hero("foe", [7, 0], archer)], { map });
    expect([finalCell, cause]).toEqual([at(1, 0), "hold"]);
  });

  it("take a guard to its ally, and keep it there", () => {
    const guard = (cell) =>
      plan([ordered({ guard: "ward" }, cell, { speed: 60 }), monster("ward", [1, 5]), dying([6, 5])]);
    expect(guard([1, 12]).feetFrom("ward")).toBe(5);
    expect(guard([2, 5]).targets).toEqual([]);
  });

  it("come before an order to attack", () =>
    expect(plan([ordered({ hold: at(5, 5), attack: "tank" }), tank([8, 5]), dying([4, 5])])).toMatchObject({
      outline: ["sword"],
      targets: ["dying"],
      cause: "cannotAttack",
    }));
});

describe("the orders to reach a place and to flee to it", () => {
  const going = (order, place, stats, table) =>
    plan([ordered({ [order]: place }, [5, 5], stats), hero("foe", [4, 5], {}, { hp: 3 })], table);

  it.each(["reach", "fleeTo"])("%s: it dashes past an easy kill", (order) =>
    expect(going(order, at(23, 5))).toMatchObject({ outline: ["dash", "move"], finalCell: { x: 17 }, cause: order }),
  );

  it("one that reaches strikes in passing, and one that flees does not", () => {
    expect(going("reach", at(9, 5))).toMatchObject({ targets: ["foe"], finalCell: at(9, 5) });
    expect(going("fleeTo", at(9, 5))).toMatchObject({ outline: ["disengage", "move"], finalCell: at(9, 5) });
  });

  it.each(["reach", "fleeTo"])("%s: it stays once it is there, and says so", (order) =>
    expect(going(order, at(5, 5))).toMatchObject({ finalCell: at(5, 5), cause: "arrived" }),
  );

  it("say when no way leads there, or the place is taken", () => {
    expect(plan([ordered({ reach: at(3, 0) }, [1, 0]), tank([0, 0])], { map: ["..#."] })).toMatchObject({
      cause: "noWay",
      targets: ["tank"],
    });
    expect(going("reach", at(4, 5))).toMatchObject({ cause: "blocked", targets: ["foe"] });
  });

  it("open a door on the way", () => {
    const walls = [{ from: { x: 3, y: 0 }, to: { x: 3, y: 1 }, solid: true, opaque: true, door: "closed" }];
    const table = { size: [8, 1], board: { walls } };
    const { outline, finalCell } = plan([ordered({ fleeTo: at(6, 0) }, [2, 0]), tank([0, 0])], table);
    expect([outline.includes("door"), finalCell]).toEqual([true, at(6, 0)]);
  });

  it("a side that flees has lost the fight", () => {
    const policies = { monsters: policyNamed("tactician"), party: policyNamed("mook") };
    const state = fight([ordered({ fleeTo: at(23, 5) }), tank([0, 0])]);
    expect(playFight(state, { policies, seed: 1 })).toMatchObject({ winner: "party", rounds: 1 });
  });
});

describe("the order to defend a place", () => {
  const defending = (cell, ...foes) => plan([ordered({ defend: at(5, 5) }, cell), ...foes]);

  it("sends it at an intruder, and not at an easier enemy outside", () =>
    expect(defending([9, 5], tank([5, 11]), dying([12, 5])).targets).toEqual(["tank"]));

  it("keeps it at the place while nobody is within 30 ft", () => {
    expect(defending([5, 5], dying([12, 5])).finalCell).toEqual(at(5, 5));
    expect(defending([10, 5], tank([14, 5]))).toMatchObject({ finalCell: at(5, 5), cause: "defend" });
  });
});
