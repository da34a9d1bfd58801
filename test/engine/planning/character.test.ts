import { describe, expect, it } from "vitest";
import { bonusManeuver, fight, hero, monster, power, weapon } from "../../support/creatures.js";
import { archer, plan, slow } from "./first-plan.js";
import { exploreTurn } from "../../../src/engine/planning/explorer.js";
import { textOf } from "../../../src/cli/texts.js";
import { Grant, Save, Then, Until } from "../../../src/engine/model/build.js";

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

describe("character", () => {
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
});

const wits = (int, more = {}) => ({ abilities: { str: 10, dex: 10, con: 10, int, wis: 10, cha: 10 }, ...more });
const own = { temperament: undefined };
const ruthless = { options: { lethality: "ruthless" } };
const frail = { ac: 10, maxHp: 12, actions: [weapon("ray", { damage: "4d10", range: 120, longRange: 120 })] };
const sturdy = { ac: 19, maxHp: 50 };
const twice = (key) => [{ slots: [{ options: [key], count: 2 }] }];

describe("wits", () => {
  const inMelee = (int, wizard, table) =>
    plan(
      [monster("self", [8, 5], wits(int), own), hero("fighter", [7, 5], sturdy), hero("wizard", [13, 5], wizard)],
      table,
    );

  it.each([2, 7, 8, 13])("keep a creature with Intelligence %i in the line, at any lethality", (int) => {
    expect(inMelee(int, frail)).toMatchObject({ targets: ["fighter"], provokes: [] });
    expect(inMelee(int, frail, ruthless).provokes).toEqual([]);
  });

  it("let the cunning take a blow for a clear gain, and for a small one only when ruthless", () => {
    const easier = { ...frail, maxHp: 70 };
    expect(
      [inMelee(14, frail), inMelee(14, easier), inMelee(14, easier, ruthless)].map(({ targets }) => targets),
    ).toEqual([["wizard"], ["fighter"], ["wizard"]]);
  });

  it("send the dull at the nearest, and others at the best target", () => {
    const first = (int) =>
      plan([monster("self", [3, 5], wits(int), own), hero("near", [6, 3], sturdy), hero("far", [9, 8], { ac: 12 })])
        .targets;
    expect([first(6), first(14)]).toEqual([["near"], ["far"]]);
  });

  it("keep a beast from comparing armour, or fearing spells", () => {
    const bolt = power("bolt", [{ outcomes: [Then.damage([{ formula: "6d6", type: "fire" }])] }], { spellLevel: 2 });
    const score = (int, stats) =>
      plan([monster("self", [5, 5], wits(int), own), hero("foe", [6, 5], stats)]).bestPath.totalValue;
    const others = [{ ac: 20 }, { actions: [weapon("sword"), bolt] }];
    for (const other of others) {
      expect(score(2, other)).toBe(score(2, {}));
      expect(score(6, other)).not.toBe(score(6, {}));
    }
  });
});

describe("lethality", () => {
  const party = [
    hero("wizard", [3, 6], { ...frail, maxHp: 20 }),
    ...[3, 5, 8].map((y) => hero(`fighter${y}`, [5, y], sturdy)),
  ];
  const shots = (int, table) => {
    const archers = [4, 5, 6, 7].map((y) => monster(`archer${y}`, [15, y], wits(int, archer), own));
    const state = fight([...archers, ...party], table);
    return new Set(archers.map(({ id }) => exploreTurn(state, id).bestPath.steps.find(({ odds }) => odds).targets[0]));
  };

  it.each([6, 10, 16])("spreads a volley when fair, and joins it when ruthless, at Intelligence %i", (int) => {
    expect(shots(int).size).toBeGreaterThanOrEqual(3);
    expect([...shots(int, ruthless)]).toEqual(["wizard"]);
  });

  it("sends a fair creature at the enemy that no ally is fighting", () => {
    const creatures = [
      monster("self", [10, 6]),
      monster("ally", [7, 5]),
      hero("busy", [6, 5], { ac: 10 }),
      hero("free", [6, 8]),
    ];
    expect([plan(creatures).targets, plan(creatures, ruthless).targets]).toEqual([["free"], ["busy"]]);
  });

  it("answers why not with a real blow at an enemy that it would leave to an ally, and scores its reluctance", () => {
    const weak = { actions: [weapon("dagger", { damage: "1d4" })] };
    const actions = [weapon("club", { damage: "3d8 + 2" }), weapon("javelin", { range: 30, longRange: 120 })];
    const creatures = [
      monster("self", [11, 6], { actions }),
      monster("ally", [5, 5]),
      hero("busy", [6, 5], weak),
      hero("free", [6, 9], weak),
    ];
    const asked = plan(creatures, {}, { insist: { targetId: "busy" } });
    expect(asked.actions).toMatchObject([{ id: "club", targets: ["busy"] }]);
    expect(asked.bestPath.totalValue).toBeLessThan(plan(creatures).bestPath.totalValue);
  });

  it("has a fair pack hunter join one ally, but not two", () => {
    const traits = [{ id: "pack-tactics", name: "", modifiers: [Grant.feature("pack-tactics")] }];
    const first = (...cells) =>
      plan([
        monster("self", [11, 6], wits(3, { traits }), own),
        ...cells.map((cell) => monster(`ally${cell}`, cell)),
        hero("busy", [6, 5]),
        hero("free", [8, 8]),
      ]).targets;
    expect([first([5, 5]), first([5, 5], [5, 4])]).toEqual([["busy"], ["free"]]);
  });

  it.each(["optimal", "brute"])(
    "has a ruthless %s finish a hero at 2 HP, although a healer stands by",
    (temperament) => {
      const word = power("word", [{ outcomes: [Then.heal("2d4 + 3")] }], { affects: "ally", cost: "bonus" });
      const creatures = [
        monster("self", [5, 5], {}, { temperament }),
        hero("rogue", [6, 5], { character: true }, { hp: 2 }),
        hero("cleric", [4, 5], { character: true, actions: [weapon("sword"), word] }),
      ];
      expect(plan(creatures, ruthless).targets).toEqual(["rogue"]);
    },
  );
});

describe("temperaments", () => {
  const armed = { actions: [weapon("club", { damage: "2d8 + 2" }), weapon("javelin", { range: 30, longRange: 120 })] };
  const meeting = (temperament, stats = armed, allies = []) =>
    plan([monster("self", [12, 5], stats, { temperament }), ...allies, hero("a", [6, 5]), hero("b", [6, 6])]);

  it.each(["brute", "mindless"])("a %s charges", (temperament) =>
    expect(meeting(temperament).outline).toEqual(["move", "club"]),
  );

  it.each(["artillery", "coward"])("%s throws, and comes no nearer", (temperament) => {
    const { outline, feetFrom } = meeting(temperament);
    expect(outline).toContain("javelin");
    expect(feetFrom("a")).toBeGreaterThanOrEqual(30);
  });

  it("a coward with only a sword joins a fight, but starts none", () => {
    expect(meeting("coward", {}).targets).toEqual([]);
    const bold = [4, 5, 6].map((y) => monster(`bold${y}`, [5, y]));
    expect(
      plan([monster("self", [12, 5], {}, { temperament: "coward" }), ...bold, hero("foe", [6, 5])]).targets,
    ).toEqual(["foe"]);
  });

  it("a skirmisher strikes whatever the odds, and gets away if it can", () => {
    expect(meeting("skirmisher", { maxHp: 11 }).outline).toEqual(["move", "sword"]);
    const nimble = meeting("skirmisher", { speed: 50, actions: [weapon("sword"), bonusManeuver("disengage")] });
    expect(nimble).toMatchObject({ outline: ["move", "sword", "bonus-disengage", "move"], provokes: [] });
  });

  it("a protector stays by its ward, and fights the ward's attacker", () => {
    const ward = monster("ward", [14, 5], frail);
    expect(meeting("protector", armed, [ward]).feetFrom("ward")).toBeLessThanOrEqual(10);
    const creatures = [monster("self", [12, 5], {}, { temperament: "protector" }), ward];
    expect(plan([...creatures, hero("easy", [9, 5], { ac: 10 }), hero("attacker", [15, 5])]).targets).toEqual([
      "attacker",
    ]);
  });
});

describe("morale", () => {
  const options = { morale: true };
  const foe = hero("foe", [11, 6], { maxHp: 200 });

  it("breaks when badly hurt and outmatched: it flees, yields if held, and does neither without the setting", () => {
    const hurt = (morale, statuses = []) =>
      plan([monster("self", [10, 6], {}, { hp: 5, statuses }), hero("foe", [11, 6])], { options: { morale } });
    expect(hurt(true)).toMatchObject({ morale: "flees", targets: [] });
    expect(hurt(true).feetFrom("foe")).toBeGreaterThan(30);
    expect(hurt(true, ["grappled"])).toMatchObject({ morale: "yields", outline: ["pass"] });
    expect(hurt(false).targets).toEqual(["foe"]);
  });

  // A leader, itself and four of its kind. It has 30 HP.
  it.each([
    [false, 0, 7, 8, "flees"],
    [false, 2, 7, 8, "flees"],
    [false, 3, 15, 16, "alliesLost"],
    [true, 0, 15, 16, "leaderFallen"],
    [true, 2, 30, undefined, "leaderFallen"],
  ])("with its leader down: %s, and %i others, breaks at %i HP", (leaderDown, lost, breaks, holds, cause) => {
    const down = (is) => (is ? { hp: 0, dead: true } : {});
    const band = [
      monster("leader", [2, 1], { maxHp: 45 }, down(leaderDown)),
      ...[0, 1, 2, 3].map((n) => monster(`ally${n}`, [n, 0], {}, down(n < lost))),
    ];
    const at = (hp) => plan([monster("self", [10, 6], {}, { hp }), ...band, foe], { options });
    expect(at(breaks)).toMatchObject({ morale: "flees", cause });
    expect(textOf(at(breaks).bestPath.reason)).toContain("Its morale breaks, and it flees: ");
    if (holds) expect(at(holds).morale).toBeUndefined();
  });

  it("overrides an order to hold", () => {
    const self = monster("self", [10, 6], {}, { hp: 5, orders: { hold: { x: 10, y: 6, z: 0 } } });
    expect(plan([self, foe], { options }).feetFrom("foe")).toBeGreaterThan(30);
  });
});

describe("a turn", () => {
  it("uses an action that recharges as soon as it is the best, at next to no price", () => {
    const breath = power("breath", [{ outcomes: [Then.damage([{ formula: "4d6", type: "fire" }])] }], {
      spends: [{ resource: "breath", amount: 1 }],
    });
    const stats = {
      maxHp: 200,
      actions: [weapon("sword"), breath],
      resources: { breath: { kind: "recharge", max: 1, rechargeOn: 6 } },
    };
    const { outline, terms } = plan([monster("self", [5, 5], stats), hero("foe", [6, 5], { maxHp: 200 })]);
    expect(outline).toEqual(["breath"]);
    expect(-terms.cost).toBeLessThan(0.05 * (terms.damage + terms.kill));
  });

  it("shows off a limited ability that does little, but not one that does nothing, nor at full strength", () => {
    const effect = { id: "sick", name: "Sick", conditions: ["poisoned"], ends: [Until.turn("bearer", "end")] };
    const stench = power("stench", [{ test: Save.against("con", 12), outcomes: [Then.effect(effect)] }], {
      count: 2,
      spends: [{ resource: "stench", amount: 1 }],
    });
    const stats = { actions: [weapon("sword"), stench], resources: { stench: { kind: "uses", max: 1 } } };
    const uses = (foe, table) =>
      plan([monster("self", [5, 5], stats), hero("a", [6, 5], foe), hero("b", [6, 6], foe)], table).outline;
    const immune = { conditionImmunities: ["poisoned"] };
    expect([uses({}), uses(immune), uses({}, ruthless)]).toEqual([["stench"], ["sword"], ["sword"]]);
  });

  it("scores a signature that is strong anyway as what it does", () => {
    const breath = power("breath", [{ outcomes: [Then.damage([{ formula: "20d6", type: "fire" }])] }], {
      spends: [{ resource: "breath", amount: 1 }],
    });
    const stats = { actions: [weapon("sword"), breath], resources: { breath: { kind: "uses", max: 1 } } };
    const creatures = [monster("self", [5, 5], stats), hero("foe", [6, 5], { maxHp: 200 })];
    expect(plan(creatures).terms).toEqual(plan(creatures, {}, { weights: { flair: 0 } }).terms);
  });

  it("shows a weak area off once, and then strikes", () => {
    const effect = { id: "dazzled", name: "Dazzled", modifiers: [Grant.feature("no-reactions")], ends: [] };
    const breath = power("breath", [{ outcomes: [Then.effect(effect)] }], {
      targeting: { type: "area", affects: "enemy", range: 0, area: { shape: "cone", size: 15 } },
      spends: [{ resource: "breath", amount: 1 }],
    });
    const stats = {
      actions: [weapon("sword"), breath],
      resources: { breath: { kind: "recharge", max: 1, rechargeOn: 5 } },
    };
    const turn = (marks) =>
      plan([monster("self", [5, 5], stats, { temperament: "brute", marks }), hero("foe", [6, 5], { maxHp: 200 })])
        .outline;
    expect([turn([]), turn(["shown:breath"])]).toEqual([["breath"], ["sword"]]);
  });

  it("goes to the one blow that is all of a Multiattack, and not to a shove", () => {
    const slots = ["sword", "antennae"].map((key) => ({ options: [key], count: 1 }));
    const self = monster("self", [5, 5], { multiattack: [{ slots }] }, { temperament: "brute" });
    const creatures = [self, monster("ally", [7, 5]), hero("foe", [6, 5], { maxHp: 60 }, { hp: 30 })];
    const { outline, terms } = plan(creatures, { options: { lethality: "fair" } });
    expect(outline).toEqual(["sword"]);
    expect(terms.cost).toBeCloseTo(0);
  });

  it("of a creature that reels its prey in goes to its long reach, and not to a Dash", () => {
    const effect = { id: "held", name: "Held", conditions: ["grappled"], ends: [] };
    const tendril = weapon("tendril", { range: 50, impacts: [{ outcomes: [Then.effect(effect)] }] });
    const reel = power("reel", [{ outcomes: [{ kind: "reel", feet: 25 }] }], { targeting: { type: "self" } });
    const stats = { speed: 10, actions: [weapon("bite", { damage: "4d8 + 4" }), tendril, reel] };
    expect(plan([monster("self", [14, 5], stats, { temperament: "brute" }), hero("foe", [5, 5])]).outline).toEqual([
      "tendril",
    ]);
  });

  it("is not spent on one bite from a safe height", () => {
    const actions = [weapon("bite", { range: 10, damage: "2d10 + 6" }), weapon("claw", { damage: "2d6 + 6" })];
    const multiattack = [
      {
        slots: [
          { options: ["bite"], count: 1 },
          { options: ["claw"], count: 2 },
        ],
      },
    ];
    const foes = [5, 6, 7].map((y) => hero(`foe${y}`, [9, y], { maxHp: 60, multiattack: twice("sword") }));
    expect(
      plan([monster("self", [3, 5], { fly: 80, maxHp: 150, actions, multiattack }), ...foes]).targets,
    ).toHaveLength(3);
  });

  it("has no step that gains next to nothing", () => {
    // A step back makes the foe's walk a little longer, but leaves it within its stride.
    const creatures = [
      monster("self", [15, 5], archer),
      hero("foe", [18, 5], { speed: 60, actions: [weapon("axe", { damage: "4d10" })] }),
    ];
    expect(plan(creatures, {}, { weights: { fuss: 0 } }).outline).toContain("move");
    expect(plan(creatures).outline).toEqual(["bow"]);
  });
});
