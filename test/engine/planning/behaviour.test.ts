import { describe, expect, it } from "vitest";
import { bonusManeuver, hero, monster, power, weapon } from "../../support/creatures.js";
import { archer, bow, plan, slow } from "./first-plan.js";
import { Grant, If, Save, Then, Until } from "../../../src/engine/model/build.js";
import { thorns } from "../../../src/engine/model/idioms.js";

const sneakAttack = {
  id: "sneak-attack",
  name: "",
  modifiers: [
    Grant.rider({ if: [If.sneak()], oncePerTurn: "sneak", outcomes: [Then.damage([{ formula: "3d6", type: "" }])] }),
  ],
};
const blast = (area, range) => ({
  ...power("blast", [
    {
      test: Save.of({ abilities: ["dex"], dc: 15, half: true }),
      outcomes: [Then.damage([{ formula: "6d6", type: "fire" }])],
    },
  ]),
  targeting: { type: "area", area, range, affects: "any" },
});

describe("the six basic behaviours", () => {
  it("an archer in normal range shoots and retreats", () => {
    const { outline, feetFrom } = plan([monster("self", [10, 6], archer), hero("foe", [13, 6], slow)]);
    expect(outline).toContain("bow");
    expect(feetFrom("foe")).toBeGreaterThan(25);
  });

  it("an archer at long range moves in, shoots and moves out", () => {
    const sling = weapon("sling", { range: 30, longRange: 120 });
    const { outline, actions } = plan([monster("self", [6, 6], { actions: [sling] }), hero("foe", [13, 6])]);
    expect(outline).toEqual(["move", "sling", "move"]);
    expect(actions[0].odds[0].mode).toBe("normal");
  });

  it("a melee creature 50 ft from an archer dashes", () => {
    const { outline, feetFrom } = plan([monster("self", [1, 6]), hero("foe", [11, 6], archer)]);
    expect([outline, feetFrom("foe")]).toEqual([["dash", "move"], 5]);
  });

  it("a rogue 50 ft away dashes as a bonus action and strikes with Sneak Attack", () => {
    const rogue = {
      actions: [weapon("sword"), bonusManeuver("dash"), bonusManeuver("disengage")],
      traits: [sneakAttack],
    };
    const { outline, actions, provokes } = plan([
      monster("self", [1, 6], rogue),
      monster("ally", [12, 6]),
      hero("foe", [11, 6]),
    ]);
    expect(outline.slice(0, 3)).toEqual(["bonus-dash", "move", "sword"]);
    expect(actions[1].odds[0].expectedDamage).toBeCloseTo(0.6 * 18 + 0.05 * 15);
    expect(provokes).toEqual([]);
  });

  it("a fighter with two light weapons follows up with the off hand", () => {
    const offHand = weapon("off-hand", {
      cost: "bonus",
      damage: "1d6",
      requires: { priorAction: { properties: ["lgt"] } },
    });
    const actions = [weapon("sword"), weapon("scimitar", { damage: "1d6 + 3", properties: ["lgt"] }), offHand];
    expect(plan([monster("self", [5, 5], { actions }), hero("foe", [6, 5])]).outline).toEqual(["scimitar", "off-hand"]);
  });

  it("a surrounded tank stays and fights", () => {
    const foes = [
      [7, 6],
      [9, 5],
      [9, 7],
    ].map((at, n) => hero(`foe${n}`, at, { maxHp: 7 }));
    const { outline, provokes } = plan([monster("self", [8, 6], { ac: 20, maxHp: 60 }), ...foes]);
    expect([outline.includes("sword"), provokes]).toEqual([true, []]);
  });
});

describe("whole turns", () => {
  it("moves between the attacks of a Multiattack", () => {
    const stats = {
      actions: [weapon("sword", { bonus: 20 })],
      multiattack: [{ slots: [{ options: ["sword"], count: 2 }] }],
    };
    const weak = [{}, { hp: 1 }];
    const { outline, targets } = plan([
      monster("self", [5, 5], stats),
      hero("near", [6, 5], ...weak),
      hero("far", [9, 5], ...weak),
    ]);
    expect([outline.join(), targets]).toEqual([expect.stringContaining("sword,move,sword"), ["near", "far"]]);
  });

  it("fears no opportunity attack between two blows from an enemy that the first has dropped", () => {
    const stats = {
      actions: [weapon("sword", { bonus: 20 })],
      multiattack: [{ slots: [{ options: ["sword"], count: 2 }] }],
    };
    const creatures = [monster("self", [5, 5], stats), hero("near", [6, 5], {}, { hp: 1 })];
    const weights = { opportunity: 1, holdsLine: 0, futureWorth: 0, hpCap: 0, danger: 0 };
    const { terms, targets } = plan([...creatures, hero("far", [9, 5], {}, { hp: 1 })], {}, { weights });
    // Only a natural 1 leaves it standing, to strike for 4.725.
    expect([targets, terms.opportunity]).toEqual([["near", "far"], expect.closeTo(-0.05 * 4.725)]);
  });

  it("takes a bonus Disengage after the attack, which may make it needless", () => {
    const { outline, provokes } = plan([
      monster("self", [10, 6], { actions: [weapon("sword"), bonusManeuver("disengage")] }),
      hero("foe", [11, 6], slow),
    ]);
    expect([outline, provokes]).toEqual([["sword", "bonus-disengage", "move"], []]);
  });

  it("dashes twice to reach a distant archer", () => {
    const stats = { actions: [weapon("sword"), bonusManeuver("dash")] };
    expect(plan([monster("self", [0, 1], stats), hero("foe", [30, 1], archer)], { size: [32, 3] }).finalCell.x).toBe(
      18,
    );
  });

  it.each([0, 2])("takes a kill that removes all the danger, with %i alternatives", (alternatives) => {
    const deadly = { actions: [power("bolt", [{ outcomes: [Then.damage([{ formula: "60", type: "fire" }])] }])] };
    expect(
      plan([monster("self", [4, 1], deadly), hero("foe", [1, 1], deadly)], { size: [16, 6] }, { alternatives }).outline,
    ).toEqual(["bolt"]);
  });

  it("sets out for an enemy on the far side of a huge map with walls", () => {
    const board = { walls: [{ from: { x: 100, y: 0 }, to: { x: 100, y: 5 }, solid: true, sight: "blocked" }] };
    expect(
      plan([monster("self", [2, 2]), hero("foe", [497, 497], archer)], { size: [500, 500], board }).finalCell,
    ).toMatchObject({ x: 14, y: 14 });
  });

  it("stands up before it attacks", () => {
    expect(
      plan([monster("self", [5, 5], {}, { statuses: ["prone"] }), hero("foe", [6, 5])]).outline.slice(0, 2),
    ).toEqual(["stand", "sword"]);
  });

  it("does not spend its turn on running from an enemy that will only follow", () => {
    expect(
      plan([monster("self", [5, 5], { maxHp: 11, speed: 40 }), hero("foe", [6, 5], { ac: 18, maxHp: 50 })]).outline,
    ).toContain("sword");
  });

  it("walks round an enemy's reach when it can", () => {
    const { provokes, targets } = plan([
      monster("self", [2, 5], { speed: 40 }),
      hero("guard", [5, 5], { ac: 25 }),
      hero("weak", [9, 5], {}, { hp: 2 }),
    ]);
    expect([targets, provokes]).toEqual([["weak"], []]);
  });

  it("breaks free when it is held out of reach of everyone", () => {
    const effects = [{ key: "web", id: "web", name: "", conditions: ["restrained"], ends: [Until.escape(11)] }];
    expect(plan([monster("self", [2, 5], {}, { effects }), hero("foe", [9, 5], archer)]).outline).toEqual(["escape"]);
  });

  it("shoves a foe that it cannot hurt, for the allies who act next", () => {
    const self = monster("self", [5, 5], {
      actions: [],
      skills: { athletics: 8, acrobatics: 0, stealth: 0, perception: 0 },
    });
    const strong = { actions: [weapon("sword", { damage: "4d6" })] };
    const { actions } = plan([
      self,
      monster("a", [7, 5], strong),
      monster("b", [6, 6], strong),
      hero("foe", [6, 5], { maxHp: 200 }),
    ]);
    expect(actions.map(({ id }) => id)).toEqual(["shove"]);
  });

  it("shoots, steps behind a wall and hides", () => {
    const map = ["...#..........", "...#..........", "..............", ".............."];
    const { outline } = plan(
      [monster("self", [2, 2], { actions: [bow, bonusManeuver("hide")] }), hero("foe", [12, 2], archer)],
      { map },
    );
    expect(outline.slice(-3)).toEqual(["bow", "move", "bonus-hide"]);
  });

  it("never plans to hide twice", () => {
    const self = monster("self", [2, 0], { actions: [bonusManeuver("hide")] });
    const { bestPath, alternatives } = plan([self, hero("foe", [12, 0], archer)], {
      map: ["...#..........", "...#..........", "...#.........."],
    });
    const hides = [bestPath, ...alternatives].map(({ steps }) => steps.filter(({ id }) => id === "hide").length);
    expect(Math.max(...hides)).toBe(1);
  });

  it("strikes a body that burns it once waiting has got it nowhere", () => {
    const traits = [
      { id: "heat", name: "", modifiers: [thorns({ outcomes: [Then.damage([{ formula: "15", type: "fire" }])] })] },
    ];
    const targets = (round) =>
      plan([monster("self", [5, 5]), hero("foe", [6, 5], { traits })], {
        round,
        options: { lethality: "ruthless" },
      }).actions.filter(({ id }) => id === "sword").length;
    expect([targets(1), targets(12)]).toEqual([0, 1]);
  });

  it("flies out of the reach of those on the ground", () => {
    const { finalCell, outline } = plan([monster("self", [1, 1], { ...archer, fly: 30 }), hero("foe", [3, 1])], {
      size: [5, 3],
      board: { ceiling: 4 },
    });
    expect([outline.includes("bow"), finalCell.z]).toEqual([true, 2]);
  });

  it("squeezes only where no wider way leads to the enemy", () => {
    const rows = (last) => ["..###...", "........", "..###...", "..###...", last, last];
    const reached = (map) =>
      plan([monster("self", [0, 1], { size: "lg", speed: 15 }), hero("foe", [7, 1], archer)], { map }).finalCell;
    expect(reached(rows("..###..."))).toMatchObject({ x: 3, y: 1 });
    expect(reached(rows("........")).y).toBeGreaterThan(2);
  });
});

describe("enemies that are out of the fight", () => {
  const banished = {
    id: "banished",
    name: "",
    conditions: ["incapacitated", "coverTotal"],
    ends: [Until.concentration()],
  };
  const banish = power("banish", [{ outcomes: [Then.effect(banished)] }], { concentration: true });
  const caster = (own) => monster("self", [5, 5], { actions: [weapon("sword"), banish] }, own);
  const bearing = (effect) => ({ effects: [{ ...effect, key: effect.id, sourceId: "self" }] });

  it("banishes the stronger of two, but never the last", () => {
    const giant = hero("giant", [6, 5], { maxHp: 90, actions: [weapon("sword", { damage: "4d8" })] });
    expect(plan([caster(), giant, hero("foe", [4, 5])]).actions).toMatchObject([{ id: "banish", targets: ["giant"] }]);
    expect(plan([caster(), giant]).outline).not.toContain("banish");
  });

  it("stops concentrating once only the banished are left", () => {
    const creatures = [caster({ concentratingOn: "banish" }), hero("gone", [6, 5], {}, bearing(banished))];
    expect(plan(creatures).outline).toContain("release");
    expect(plan([...creatures, hero("foe", [4, 5])]).outline).not.toContain("release");
  });

  it("lets a sleeper lie while another enemy is up", () => {
    const asleep = { id: "sleep", name: "", conditions: ["incapacitated"], ends: [Until.after("damaged")] };
    const foes = [hero("sleeper", [6, 5], {}, { hp: 27, ...bearing(asleep) }), hero("foe", [4, 5])];
    expect(plan([monster("self", [5, 5]), ...foes]).targets).toEqual(["foe"]);
  });

  it("wakes a sleeper once every enemy sleeps", () => {
    const asleep = { id: "sleep", name: "", conditions: ["unconscious"], ends: [Until.after("damaged")] };
    const mighty = { maxHp: 200, actions: [weapon("maul", { damage: "6d12" })] };
    const foes = [hero("near", [6, 5], mighty, bearing(asleep)), hero("far", [20, 5], mighty, bearing(asleep))];
    const { targets, terms } = plan([monster("self", [5, 5]), ...foes]);
    expect([targets, terms.control]).toEqual([["near"], expect.closeTo(0)]);
  });

  it("wastes no blow on a statue, but names it among those that an area catches", () => {
    const foes = [hero("statue", [12, 5], {}, { hp: 1, statuses: ["petrified"] }), hero("foe", [13, 5])];
    expect(plan([monster("self", [11, 5]), ...foes]).targets).toEqual(["foe"]);
    const roar = {
      ...blast({ shape: "emanation", size: 30 }, 0),
      targeting: { type: "area", area: { shape: "emanation", size: 60 }, range: 0, affects: "enemy" },
    };
    expect(plan([monster("self", [11, 5], { actions: [roar] }), ...foes]).targets).toEqual(["statue", "foe"]);
  });
});

describe("areas and volleys", () => {
  it("places a sphere to catch the enemies and spare the friend", () => {
    const self = monster("self", [1, 7], { actions: [blast({ shape: "sphere", size: 20 }, 150)] });
    expect(plan([self, monster("friend", [12, 7]), hero("a", [13, 7]), hero("b", [15, 6])]).targets).toEqual([
      "a",
      "b",
    ]);
  });

  it("walks to where a line runs through both enemies", () => {
    const self = monster("self", [5, 2], { actions: [blast({ shape: "line", size: 60, width: 5 }, 0)] });
    expect(plan([self, hero("a", [8, 6]), hero("b", [14, 6])]).targets).toEqual(["a", "b"]);
  });

  it("shares out darts so that none is wasted", () => {
    const darts = {
      ...power("darts", [{ outcomes: [Then.damage([{ formula: "1d4 + 1", type: "force" }])] }]),
      targeting: { type: "creatures", affects: "enemy", range: 120, count: 3, repeats: true },
    };
    const foes = ["a", "b", "c"].map((id, n) => hero(id, [15, 2 + 3 * n], {}, { hp: 2 }));
    expect(plan([monster("self", [1, 5], { actions: [darts] }), ...foes]).targets.toSorted()).toEqual(["a", "b", "c"]);
  });
});

describe("alternatives", () => {
  const creatures = [
    monster("self", [5, 5], { actions: [weapon("sword"), bow] }),
    hero("weak", [6, 5], {}, { hp: 5 }),
    hero("fresh", [4, 5]),
  ];

  it("are two, worse than the best, and differ in action or target", () => {
    const { bestPath, alternatives } = plan(creatures);
    const paths = [bestPath, ...alternatives];
    const deeds = paths.map(({ steps }) =>
      steps
        .filter(({ id }) => id)
        .map(({ id, targets }) => id + targets)
        .join(),
    );
    expect(new Set(deeds).size).toBe(3);
    expect(paths.map(({ totalValue }) => totalValue)).toEqual(
      paths.map(({ totalValue }) => totalValue).sort((a, b) => b - a),
    );
  });

  it("answer why not, or say that it cannot be done", () => {
    expect(plan(creatures, {}, { insist: { actionId: "bow", targetId: "fresh" } }).actions).toMatchObject([
      { id: "bow", targets: ["fresh"] },
    ]);
    expect(plan(creatures, {}, { insist: { actionId: "stand" } }).cause).toBe("impossible");
  });
});
