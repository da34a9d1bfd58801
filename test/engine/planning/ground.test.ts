import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { boardOf } from "../../../src/engine/board/board.js";
import { exploreTurn } from "../../../src/engine/planning/explorer.js";
import { Pruning } from "../../../src/engine/planning/search/pruning.js";
import { freshBudget } from "../../../src/engine/rules/economy/budget.js";
import { checkStep } from "../../../src/engine/rules/targeting/legality.js";
import { walkPath } from "../../../src/engine/rules/movement/walk-path.js";
import { availableReactions } from "../../../src/engine/rules/targeting/reaction-options.js";
import { TEMPERAMENTS } from "../../../src/engine/model/state.js";
import { isInZone } from "../../../src/engine/rules/perception/zones.js";
import { playFight } from "../../../src/engine/simulation/fight.js";
import { policyNamed } from "../../../src/engine/simulation/policies/named.js";
import { bonusManeuver, fight, hero, monster, power, weapon } from "../../support/creatures.js";
import { bow, plan } from "./first-plan.js";
import { Then } from "../../../src/engine/model/build.js";

const POLICIES = ["mook", "mook+", "focus", "tactician"];
const wall = (x0, y0, x1, y1, more = {}) => ({
  from: { x: x0, y: y0 },
  to: { x: x1, y: y1 },
  solid: true,
  sight: "blocked",
  ...more,
});
const blast = (area, range = 0) => ({
  ...power("blast", [{ outcomes: [Then.damage([{ formula: "20", type: "fire" }])] }]),
  targeting: { type: "area", area, range, affects: "any" },
});
const walk = (...cells) => ({ type: "move", mode: "walk", path: cells.map(([x, y, z = 0]) => ({ x, y, z })) });

function duel(policy, creatures, table) {
  const policies = { monsters: policyNamed(policy), party: policyNamed(policy) };
  return playFight(fight(creatures, table), { policies, seed: 1 });
}

describe.each([5.08, 6.67, 10, 20])("on cells of %d ft", (cellFeet) => {
  const table = { board: { cellFeet } };

  it("neighbours are 5 ft apart, and others as the ruler has it", () => {
    const board = boardOf(fight([], table).board);
    const feet = [
      [4, 3],
      [4, 4],
      [5, 3],
    ].map((at) => board.distance(monster("a", [3, 3]), hero("b", at)));
    expect(feet).toEqual([5, 5, 2 * cellFeet]);
  });

  it("a creature steps up and strikes", () => {
    expect(plan([monster("self", [3, 3]), hero("foe", [5, 3])], table).outline.slice(0, 2)).toEqual(["move", "sword"]);
  });

  it("a step away costs the whole cell, and provokes", () => {
    const state = fight([monster("self", [3, 3]), hero("foe", [4, 3])], table);
    expect(walkPath(state, state.combatants[0], walk([2, 3]), freshBudget())).toMatchObject({
      feet: cellFeet,
      provocations: [{ index: 0, by: "foe" }],
    });
  });

  it("a shot from beside an enemy has disadvantage", () => {
    const { actions } = plan([monster("self", [3, 3], { actions: [bow], speed: 0 }), hero("foe", [4, 3])], table);
    expect(actions[0].odds[0].mode).toBe("disadvantage");
  });

  it("an aura of 5 ft holds the neighbours and nobody else", () => {
    const state = fight([monster("self", [3, 3]), hero("near", [4, 4]), hero("far", [5, 3])], table);
    const [bearer, ...others] = state.combatants;
    const zone = { area: { shape: "emanation", size: 5 }, affects: "enemy", events: [] };
    expect(others.map((other) => isInZone(state, { bearer, zone }, other))).toEqual([true, false]);
  });

  it.each([
    ["cone", 0],
    ["line", 0],
    ["cube", 0],
    ["cube", 30],
    ["sphere", 30],
  ])("a %s of 5 ft with a range of %d ft catches a neighbour", (shape, range) => {
    const caster = monster("self", [3, 3], { actions: [blast({ shape, size: 5 }, range)], speed: 0 });
    expect(plan([caster, hero("foe", [4, 3])], table).targets).toEqual(["foe"]);
  });

  it.each(POLICIES)("a duel of %s is decided", (policy) => {
    const { winner, illegal } = duel(policy, [monster("a", [1, 3]), hero("b", [6, 3])], table);
    expect([winner === null, illegal]).toEqual([false, []]);
  });
});

describe("below the floor", () => {
  it.each(POLICIES)("%s walks and fights in a pit", (policy) => {
    const { winner, illegal } = duel(policy, [monster("a", [1, 3, -2]), hero("b", [9, 3, -2])]);
    expect([winner === null, illegal]).toEqual([false, []]);
  });

  it("a flier climbs out, but does not sink into the ground", () => {
    const creatures = [monster("self", [3, 3, -3], { fly: 40 }), hero("foe", [6, 3])];
    expect(plan(creatures).outline).toContain("sword");
    const dive = { ...walk([3, 3, -4]), mode: "fly" };
    expect(checkStep(fight(creatures), "self", dive, freshBudget())?.key).toMatch(/cannotFly$/);
  });
});

describe("a creature that squeezes", () => {
  // A corridor one cell wide runs along row 2. The large creature's token overhangs the room south of it.
  const walls = [wall(0, 2, 12, 2), wall(0, 3, 12, 3)];
  const table = { size: [12, 7], board: { walls } };
  const large = (stats = {}) => monster("self", [4, 2], { size: "lg", ...stats });

  it("neither strikes nor is struck through the corridor's wall", () => {
    const board = boardOf(fight([], table).board);
    const beyond = hero("beyond", [5, 4]);
    expect([
      board.hasLineOfEffect(large(), beyond),
      board.hasLineOfEffect(beyond, large()),
      board.canSee(large(), beyond),
    ]).toEqual([false, false, false]);
    expect(plan([large(), beyond, hero("ahead", [6, 2])], table).targets).toEqual(["ahead"]);
  });

  it("breathes along the corridor only", () => {
    const dragon = large({ actions: [blast({ shape: "cone", size: 30 })], speed: 0 });
    const creatures = [dragon, hero("beyond", [7, 4]), hero("too", [8, 4]), hero("ahead", [8, 2])];
    const { steps, targets } = plan(creatures, table);
    expect(targets).toEqual(["ahead"]);
    expect(checkStep(fight(creatures, table), "self", steps[0], freshBudget())).toBeUndefined();
  });

  it("does not reach through rock", () => {
    const map = ["######", "......", "######", "......"];
    const board = boardOf(fight([], { map }).board);
    expect(board.hasLineOfEffect(monster("self", [2, 1], { size: "huge" }), hero("beyond", [5, 3]))).toBe(false);
  });

  it("is in the room if only a corner of its token overhangs a wall", () => {
    const board = boardOf(fight([], { board: { walls: [wall(0, 7.5, 7.5, 0)] } }).board);
    const ogre = monster("self", [3, 3], { size: "lg" });
    expect(
      [hero("inside", [5, 5]), hero("outside", [2, 2])].map((other) => board.hasLineOfEffect(ogre, other)),
    ).toEqual([true, false]);
  });
});

describe("a one-way wall", () => {
  // Looking south along the wall, the left is the east.
  const table = (blocksFrom) => ({ size: [30, 3], board: { walls: [wall(10, 0, 10, 3, { blocksFrom })] } });
  const creatures = [monster("self", [7, 1]), hero("foe", [27, 1])];

  it("is crossed from its open side on a long way", () => {
    expect(plan(creatures, table("left")).finalCell.x).toBe(19);
  });

  it("leaves no way from its closed side", () => {
    expect(plan(creatures, table("right")).cause).toBe("noRoute");
  });

  it.each(POLICIES)("does not keep %s from its enemy", (policy) => {
    expect(duel(policy, creatures, table("left")).winner).not.toBeNull();
  });
});

describe("stairs", () => {
  const stairs = [4, 14, 24];
  const table = { size: [10, 5], board: { stairs, ceiling: 0 } };

  it.each([[{}], [{ fly: 40 }]])("are passed by on the way to an enemy, by %j", (stats) => {
    const { steps, outline } = plan([monster("self", [2, 1], stats), hero("foe", [7, 1])], table);
    expect(outline).toContain("sword");
    expect(steps.flatMap(({ path = [] }) => path).filter(({ x, y }) => x === 4 && y < 3)).toEqual([]);
  });

  it("may be left, but not entered", () => {
    const refusal = (at, to) => checkStep(fight([monster("self", at)], table), "self", walk(to), freshBudget())?.key;
    expect([refusal([4, 1], [4, 2]), refusal([4, 1], [5, 1])]).toEqual([undefined, undefined]);
    expect(refusal([3, 1], [4, 1])).toMatch(/wayBlocked$/);
  });
});

describe("a creature that flees", () => {
  const table = { size: [30, 9], options: { morale: true } };
  const beaten = (stats = {}) => monster("self", [8, 4], stats, { hp: 1 });

  it("dashes", () => {
    const { outline, feetFrom } = plan([beaten(), hero("foe", [4, 4])], table);
    expect([outline, feetFrom("foe")]).toEqual([["dash", "move"], 20 + 60]);
  });

  it("disengages as a bonus action, and dashes too", () => {
    const nimble = beaten({ actions: [weapon("sword"), bonusManeuver("disengage")] });
    const { outline, provokes, feetFrom } = plan([nimble, hero("foe", [7, 4])], table);
    expect([outline.toSorted(), provokes, feetFrom("foe")]).toEqual([["bonus-disengage", "dash", "move"], [], 5 + 60]);
  });
});

describe("an area", () => {
  it("is placed without regard to an enemy that the side does not perceive", () => {
    const caster = monster("self", [0, 6], { actions: [blast({ shape: "sphere", size: 20 }, 150)], speed: 0 });
    const placementWith = (at) =>
      plan([caster, hero("foe", [12, 6]), hero("lurker", at, {}, { statuses: ["hiding"] })], {
        options: { knowsPositions: false },
      }).actions[0].placement;
    const unaware = placementWith([23, 13]);
    expect(placementWith([Math.floor(unaware.origin.x), Math.floor(unaware.origin.y)])).toEqual(unaware);
  });
});

describe("an opportunity attack", () => {
  it.each([
    ["a mover in sight", [], [], {}, 1],
    ["a blinded guard", ["blinded"], [], {}, 0],
    ["an invisible mover", [], ["invisible"], {}, 0],
    ["blindsight", ["blinded"], [], { senses: { blindsight: 10, darkvision: 0, tremorsense: 0, truesight: 0 } }, 1],
  ])("with %s", (_, own, others, stats, offered) => {
    const state = fight([
      monster("guard", [3, 3], stats, { statuses: own }),
      hero("mover", [4, 3], {}, { statuses: others }),
    ]);
    expect(availableReactions(state, "guard", { event: "leaves-reach", by: "mover", targets: ["guard"] })).toHaveLength(
      offered,
    );
  });
});

describe("the limits", () => {
  it("allow a duel on a long map", () => {
    expect(plan([monster("self", [4990, 3]), hero("foe", [4995, 3])], { size: [5000, 10] }).outline).toContain("sword");
  });

  it("do not count the dead", () => {
    const dead = Array.from({ length: 999 }, (_, n) =>
      monster(`dead${n}`, [n % 40, 8 + Math.floor(n / 40)], {}, { hp: 0, dead: true }),
    );
    expect(plan([monster("self", [3, 3]), hero("foe", [6, 3]), ...dead], { size: [40, 40] }).outline).toContain(
      "sword",
    );
  });
});

describe("the search", () => {
  const kinds = [
    {},
    { actions: [] },
    { actions: [], speed: 0 },
    { actions: [weapon("sword", { damage: "0" })] },
    { actions: [bow, bonusManeuver("dash"), bonusManeuver("hide")] },
    { actions: [weapon("lance", { range: Infinity })] },
    { actions: [power("ray", [{ outcomes: [Then.damage([{ formula: "2d6", type: "fire" }])] }], { range: Infinity })] },
    { actions: [blast({ shape: "cone", size: 15 })], fly: 20, speed: 0 },
    { actions: [{ ...power("leap", []), targeting: { type: "teleport", range: 30 } }] },
    { immunities: [{ type: "ALL" }], maxHp: 1 },
  ];
  const creature = fc.record({
    kind: fc.constantFrom(...kinds),
    hp: fc.constantFrom(1, 30),
    temperament: fc.constantFrom(...TEMPERAMENTS),
    statuses: fc.subarray(["prone", "paralyzed", "invisible", "grappled", "petrified"], { maxLength: 1 }),
  });
  const grounds = [
    {},
    { walls: [wall(3, 0, 3, 5)] },
    { walls: [wall(3, 0, 3, 4)], grid: { kind: "square", diagonals: "illegal" } },
    { terrain: [3, 11, 19, 27, 35].map((cell) => ({ cell, factor: Infinity })) },
    { cellFeet: 50 },
  ];

  it("compares numbers only, among the harmless, the helpless and the unreachable", () => {
    const keeps = vi.spyOn(Pruning.prototype, "keeps");
    const property = fc.property(
      fc.array(creature, { minLength: 1, maxLength: 4 }),
      fc.constantFrom(...grounds),
      fc.boolean(),
      (creatures, board, knowsPositions) => {
        const placed = creatures.map(({ kind, ...own }, n) =>
          (n % 2 ? hero : monster)(`c${n}`, [[2, 4, 1, 7][n], n], kind, own),
        );
        keeps.mockClear();
        const { bestPath, alternatives } = exploreTurn(
          fight(placed, { size: [8, 5], board, options: { morale: true, knowsPositions } }),
          "c0",
        );
        expect([bestPath, ...alternatives].filter(({ totalValue }) => !Number.isFinite(totalValue))).toEqual([]);
        expect(keeps.mock.calls.map(([, ceiling]) => ceiling)).not.toContainEqual(NaN);
      },
    );
    fc.assert(property, { seed: 14, numRuns: 300 });
    keeps.mockRestore();
  });
});
