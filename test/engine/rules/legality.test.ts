import { describe, expect, it } from "vitest";
import { actionByKey } from "../../../src/engine/rules/economy/basic-actions.js";
import { freshBudget, spendAction } from "../../../src/engine/rules/economy/budget.js";
import { checkStep } from "../../../src/engine/rules/targeting/legality.js";
import { walkPath } from "../../../src/engine/rules/movement/walk-path.js";
import { bonusManeuver, fight, hero, monster, power, weapon } from "../../support/creatures.js";
import { Grant } from "../../../src/engine/model/build.js";

const cells = (...points) => points.map(([x, y, z = 0]) => ({ x, y, z }));
const east = (from, to, y = 0) => cells(...Array.from({ length: to - from + 1 }, (_, n) => [from + n, y]));
const nameOf = (refusal) => refusal?.key.split(".").at(-1);

function walk(path, { self = monster("self", [0, 0]), others = [], mode = "walk", budget = {}, ...table } = {}) {
  const walked = walkPath(fight([self, ...others], table), self, { path, mode }, { ...freshBudget(), ...budget });
  return walked.refusal ? nameOf(walked.refusal) : walked;
}

/** Why the last of these actions is refused, after the others were taken. Each is `key` or `key>target`. */
function refusalAfter(stats, keys, table = {}, own = {}) {
  const self = monster("self", [1, 1], stats, own);
  const state = fight([self, hero("a", [2, 1]), hero("b", [1, 2])], table);
  let [budget, refusal] = [freshBudget(), undefined];
  for (const [key, target = "a"] of keys.map((each) => each.split(">"))) {
    expect(refusal).toBeUndefined();
    const action = actionByKey(self, state.rules, key);
    const targets = action.targeting.type === "self" ? [] : [target];
    refusal = checkStep(state, "self", { type: "action", key, id: action.id, cost: action.cost, targets }, budget);
    budget = spendAction(state, self, action, targets, budget);
  }
  return nameOf(refusal);
}

describe("movement", () => {
  it("allows the speed and not a cell more, twice that after a Dash", () => {
    expect([walk(east(1, 6)).feet, walk(east(1, 7)), walk(east(1, 12), { budget: { dashes: 1 } }).feet]).toEqual([
      30,
      "tooFar",
      60,
    ]);
  });

  it.each([
    ["difficult terrain", { map: [".~.."] }, 15],
    ["crawling", { self: monster("self", [0, 0], {}, { statuses: ["prone"] }) }, 20],
    [
      "crawling through difficult terrain",
      { map: [".~.."], self: monster("self", [0, 0], {}, { statuses: ["prone"] }) },
      25,
    ],
    ["flying over it", { map: [".~.."], mode: "fly", self: monster("self", [0, 0], { fly: 30 }) }, 10],
    ["an ally's space in 2014", { others: [monster("ally", [1, 0])] }, 15],
    ["an ally's space in 2024", { others: [monster("ally", [1, 0])], rules: "2024" }, 10],
    ["a Tiny enemy's space", { others: [hero("rat", [1, 0], { size: "tiny" })] }, 15],
  ])("prices two cells with %s", (_, setup, feet) => expect(walk(east(1, 2), setup).feet).toBe(feet));

  it("carries the count of diagonals from leg to leg", () => {
    const board = { grid: { kind: "square", diagonals: "alternating-1" } };
    const first = walk(cells([1, 1]), { board });
    expect([first.feet, walk(cells([1, 1]), { board, budget: first.budget }).feet]).toEqual([5, 10]);
  });

  it.each([
    ["an enemy", east(1, 2), { others: [hero("foe", [1, 0])] }, "creatureInWay"],
    ["stopping on an ally", east(1, 1), { others: [monster("ally", [1, 0])] }, "occupied"],
    ["a jump", cells([2, 0]), {}, "wayBlocked"],
    ["a corner of rock", cells([1, 1]), { map: [".#", ".."] }, "wayBlocked"],
    ["climbing into the air", cells([1, 0, 1]), {}, "cannotFly"],
    ["a grapple", east(1, 1), { self: monster("self", [0, 0], {}, { statuses: ["grappled"] }) }, "tooFar"],
  ])("is stopped by %s", (_, path, setup, refusal) => expect(walk(path, setup)).toBe(refusal));

  it("keeps a frightened creature from its fear, but not from running", () => {
    const effects = [{ key: "f", id: "fear", name: "", conditions: ["frightened"], ends: [], sourceId: "foe" }];
    const setup = { self: monster("self", [3, 0], {}, { effects }), others: [hero("foe", [9, 0])] };
    expect([walk(cells([4, 0]), setup), walk(cells([2, 0]), setup).feet]).toEqual(["frightened", 5]);
  });

  it("lets a Large creature squeeze through a corridor at double cost, but not stop against a wall", () => {
    const ogre = (at) => monster("self", at, { size: "lg" });
    expect(walk(east(1, 3, 1), { self: ogre([0, 1]), map: ["..####", "......", "..####"] }).feet).toBe(30);
    expect(walk(east(1, 1), { self: ogre([0, 0]), map: ["..#", "..#"] })).toBe("occupied");
  });
});

describe("opportunity attacks", () => {
  const provoked = (path, foe = hero("foe", [1, 1]), rest = {}) => walk(path, { others: [foe], ...rest }).provocations;

  it("come on leaving the reach, once, and not on circling within it", () => {
    expect(provoked(east(1, 2))).toEqual([]);
    expect(provoked(cells([1, 0], [2, 0], [3, 0], [2, 0], [3, 0]))).toEqual([{ index: 2, by: "foe" }]);
  });

  it.each([
    ["after Disengage", undefined, { budget: { disengaged: true } }],
    ["from an enemy without its reaction", hero("foe", [1, 1], {}, { reactionUsed: true }), {}],
    ["from a blinded enemy", hero("foe", [1, 1], {}, { statuses: ["blinded"] }), {}],
    [
      "from an archer with no melee weapon",
      hero("foe", [1, 1], { actions: [weapon("bow", { range: 80, longRange: 320 })] }),
      {},
    ],
    [
      "with Flyby",
      undefined,
      {
        mode: "fly",
        self: monster("self", [0, 0], {
          fly: 30,
          traits: [{ id: "flyby", name: "", modifiers: [Grant.feature("flyby")] }],
        }),
      },
    ],
  ])("do not come %s", (_, foe, rest) => expect(provoked(east(1, 4), foe, rest)).toEqual([]));
});

describe("the budget of a turn", () => {
  const slot = (count, ...options) => ({ options, count });
  const beast = {
    actions: ["bite", "claw", "sword"].map((id) => weapon(id)),
    multiattack: [{ slots: [slot(1, "bite"), slot(2, "claw")] }, { slots: [slot(2, "sword")] }],
  };

  it.each([
    [["claw", "bite", "claw>b"], undefined],
    [["sword", "sword"], undefined],
    [["bite", "sword"], "noTimeLeft"],
    [["bite", "bite"], "noTimeLeft"],
    [["bite", "claw", "claw", "claw"], "noTimeLeft"],
    [["bite", "dash"], "noTimeLeft"],
  ])("Multiattack %j: %s", (keys, refusal) => expect(refusalAfter(beast, keys)).toBe(refusal));

  it("keeps a routine's rule on targets", () => {
    const stats = { ...beast, multiattack: [{ slots: [slot(1, "bite"), slot(1, "claw")], targets: "different" }] };
    expect([refusalAfter(stats, ["bite>a", "claw>b"]), refusalAfter(stats, ["bite>a", "claw>a"])]).toEqual([
      undefined,
      "noTimeLeft",
    ]);
  });

  it("has one bonus action", () => {
    const stats = { actions: [bonusManeuver("dash"), bonusManeuver("disengage")] };
    expect([
      refusalAfter(stats, ["bonus-dash", "dash"]),
      refusalAfter(stats, ["bonus-dash", "bonus-disengage"]),
    ]).toEqual([undefined, "noTimeLeft"]);
  });

  it.each([
    [["dagger", "off-hand"], undefined],
    [["off-hand"], "noTimeLeft"],
    [["axe", "off-hand"], "noTimeLeft"],
  ])("two-weapon fighting %j: %s", (keys, refusal) => {
    const requires = { priorAction: { attackKind: "melee", properties: ["lgt"], otherItem: true } };
    const actions = [
      weapon("dagger", { properties: ["lgt"] }),
      weapon("axe"),
      weapon("off-hand", { cost: "bonus", requires }),
    ];
    expect(refusalAfter({ actions }, keys)).toBe(refusal);
  });

  const spell = (id, cost, spellLevel, resource) =>
    power(id, [], { cost, spellLevel, spends: resource && [{ resource, amount: 1 }] });
  const caster = {
    actions: [
      spell("quick", "bonus", 1, "spell1"),
      spell("slow", "action", 1, "spell1"),
      spell("innate", "action", 1, "item.gift"),
      spell("cantrip", "action", 0),
    ],
    resources: { spell1: { kind: "slot", level: 1, max: 2 }, "item.gift": { kind: "uses", max: 1 } },
  };
  it.each([
    ["2014", ["quick", "cantrip"], undefined],
    ["2014", ["quick", "innate"], "noTimeLeft"],
    ["2014", ["slow", "quick"], "noTimeLeft"],
    ["2024", ["quick", "innate"], undefined],
    ["2024", ["quick", "slow"], "noTimeLeft"],
  ])("spells in %s, %j: %s", (rules, keys, refusal) => expect(refusalAfter(caster, keys, { rules })).toBe(refusal));

  it.each([
    ["without a slot", caster, ["slow"], { resources: { spell1: 0 } }, "unavailable"],
    ["while stunned", {}, ["sword"], { statuses: ["stunned"] }, "cannotAct"],
    ["standing up when not prone", {}, ["stand"], {}, "unavailable"],
    ["standing up while grappled", {}, ["stand"], { statuses: ["prone", "grappled"] }, "noTimeLeft"],
    ["hiding in plain sight", {}, ["hide"], {}, "inPlainSight"],
    ["attacking oneself", {}, ["sword>self"], {}, "badTarget"],
  ])("refuses acting %s", (_, stats, keys, own, refusal) => expect(refusalAfter(stats, keys, {}, own)).toBe(refusal));
});
