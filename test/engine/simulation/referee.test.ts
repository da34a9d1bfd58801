import { describe, expect, it } from "vitest";
import { freshBudget } from "../../../src/engine/rules/economy/budget.js";
import { runSync } from "../../../src/engine/rules/procedure/run.js";
import { performStep } from "../../../src/engine/rules/procedure/step.js";
import { getFullResolution } from "../../../src/engine/rules/odds/resolution.js";
import { playFight } from "../../../src/engine/simulation/fight.js";
import { focus } from "../../../src/engine/simulation/policies/focus.js";
import { tactician } from "../../../src/engine/simulation/policies/tactician.js";
import { Random } from "../../../src/engine/simulation/random.js";
import { Referee, seededDice } from "../../../src/engine/simulation/referee.js";
import { fight, hero, monster, power, weapon } from "../../support/creatures.js";
import { bow } from "./roster.js";
import { Grant, If, Save, Then, Until } from "../../../src/engine/model/build.js";

const TRIALS = 2500;
/** Standard errors. A right rule is this far off once in 16,000 seeds. */
const TOLERANCE = 4;

const effect = (id, rest) => ({ key: id, id, name: id, ends: [], ...rest });
const poison = {
  test: Save.of({ abilities: ["con"], dc: 12, half: true }),
  outcomes: [Then.damage([{ formula: "3d6", type: "poison" }])],
};
const bolt = power("bolt", [
  {
    test: Save.of({ abilities: ["dex"], dc: 15, half: true }),
    outcomes: [Then.damage([{ formula: "8d6", type: "fire" }])],
  },
]);
const bless = effect("bless", {
  modifiers: [Grant.roll({ on: "attack", bonus: "1d4" }), Grant.roll({ on: "save", bonus: "1d4" })],
});
const sneak = effect("sneak", {
  modifiers: [
    Grant.rider({ oncePerTurn: "sneak", if: [If.sneak()], outcomes: [Then.damage([{ formula: "2d6", type: "" }])] }),
  ],
});

describe("the referee's long-run damage is the planner's expectation", () => {
  it.each([
    ["a sword", weapon("sword"), {}, {}, {}],
    ["a blessed bow in melee", bow, { effects: [bless] }, {}, {}],
    ["Sneak Attack on the prone", weapon("sword"), { effects: [sneak] }, {}, { statuses: ["prone"] }],
    [
      "Sneak Attack on a resistant target",
      weapon("sword"),
      { effects: [sneak] },
      { resistances: [{ type: "slashing" }] },
      { statuses: ["prone"] },
    ],
    ["a sword on the paralysed", weapon("sword"), {}, {}, { statuses: ["paralyzed"] }],
    ["a poisoned bite", weapon("bite", { riders: [poison] }), {}, { vulnerabilities: [{ type: "poison" }] }, {}],
    [
      "a weakened sword on a raging target",
      weapon("sword"),
      { effects: [effect("weak", { modifiers: [{ kind: "damageFactor", factor: 0.5 }] })] },
      {},
      { effects: [effect("rage", { modifiers: [Grant.resistance([{ type: "slashing" }])] })] },
    ],
    ["a bolt on a blessed, resistant target", bolt, {}, { resistances: [{ type: "fire" }] }, { effects: [bless] }],
    [
      "a bolt on a dodger with Evasion",
      bolt,
      {},
      { traits: [effect("evasion", { modifiers: [Grant.feature("evasion")] })] },
      { statuses: ["dodging"] },
    ],
  ])("for %s", (_, action, attackerState, stats, targetState) => {
    const attacker = monster("a", [1, 1], { actions: [action] }, attackerState);
    const target = hero("b", [2, 1], { ...stats, maxHp: 500 }, targetState);
    const state = fight([attacker, target]);
    const referee = new Referee(state, seededDice(7, state), () => focus);
    const step = { type: "action", key: action.key, id: action.id, cost: "action", targets: ["b"] };
    const taken = Array.from({ length: TRIALS }, () => {
      referee.state = state;
      runSync(performStep("a", step, freshBudget()), referee);
      return 500 - referee.state.combatants[1].hp;
    });

    const { damage, expectedDamage } = getFullResolution(action, attacker, target, state);
    const variance = damage.chances.reduce(
      (sum, chance, index) => sum + chance * (damage.min + index - expectedDamage) ** 2,
      0,
    );
    const mean = taken.reduce((sum, amount) => sum + amount) / TRIALS;
    expect(Math.abs(mean - expectedDamage)).toBeLessThan(TOLERANCE * Math.sqrt(variance / TRIALS));
    const unhurt = damage.min === 0 ? damage.chances[0] : 0;
    const seen = taken.filter((amount) => amount === 0).length / TRIALS;
    expect(Math.abs(seen - unhurt)).toBeLessThanOrEqual(TOLERANCE * Math.sqrt((unhurt * (1 - unhurt)) / TRIALS));
  });
});

describe("the dice", () => {
  it("do not give neighbouring seeds neighbouring first rolls", () => {
    const rolls = Array.from({ length: 2000 }, (_, seed) => Random.seeded(seed).die(20));
    const repeats = rolls.filter((roll, seed) => Math.abs(roll - rolls[seed + 1]) <= 1).length / rolls.length;
    expect(new Set(rolls).size).toBe(20);
    expect(repeats).toBeCloseTo(58 / 400, 1);
  });
});

describe("a fight", () => {
  const state = fight([monster("a", [1, 1]), hero("b", [9, 1])]);
  const against = (plan) => playFight(state, { seed: 1, policies: { monsters: { ...focus, plan }, party: focus } });

  it("refuses an illegal step, and counts it", () => {
    const leap = () => ({ steps: [{ type: "move", mode: "walk", path: [{ x: 20, y: 10, z: 0 }] }] });
    const { illegal, rounds, winner, state: after } = against(leap);
    expect([winner, after.combatants[0].position.x]).toEqual(["party", 1]);
    expect(illegal).toHaveLength(rounds);
  });

  it("ends a turn that goes in circles", () => {
    expect(against(() => ({ steps: [{ type: "move", mode: "walk", path: [] }] })).illegal.length).toBeGreaterThan(0);
  });

  it("is lost by a side that gives up", () => {
    expect(against(() => ({ steps: [], givesUp: true }))).toMatchObject({ winner: "party", rounds: 1 });
  });

  it("is a draw after 20 rounds", () => {
    const walled = fight([monster("a", [0, 0]), hero("b", [2, 0])], { map: [".#."] });
    expect(playFight(walled, { seed: 1, policies: { monsters: focus, party: focus } })).toMatchObject({
      winner: null,
      rounds: 20,
      illegal: [],
    });
  });

  it("gives a lair its action once a round, and a legend one after each other turn", () => {
    const sting = (cost) => power(cost, [{ outcomes: [Then.damage([{ formula: "1", type: "fire" }])] }], { cost });
    const lair = fight([
      monster("a", [1, 1], { actions: [sting("lair"), sting("legendary")] }),
      hero("b", [2, 1], { actions: [], maxHp: 5 }),
    ]);
    const used = [];
    playFight(lair, {
      seed: 1,
      policies: { monsters: focus, party: focus },
      watch: ({ id, what }) => id === "a" && what.cost === what.key && what.key && used.push(what.key),
    });
    expect(used).toEqual(["lair", "legendary", "lair", "legendary", "lair"]);
  });
});

describe("the end of a fight", () => {
  const policies = { monsters: tactician({}), party: focus };

  it("comes when a side has only statues left", () => {
    const state = fight([monster("self", [0, 0]), hero("foe", [9, 0], {}, { statuses: ["petrified"] })]);
    expect(playFight(state, { policies, seed: 1 })).toMatchObject({ winner: "monsters", rounds: 0 });
  });

  it("is not put off by a banishment of the last enemy", () => {
    const banished = effect("banished", {
      conditions: ["incapacitated", "coverTotal"],
      ends: [Until.concentration()],
      sourceId: "self",
    });
    const state = fight([
      monster(
        "self",
        [0, 0],
        { actions: [power("bolt", [{ outcomes: [Then.damage([{ formula: "30", type: "fire" }])] }])] },
        { concentratingOn: "banish" },
      ),
      hero("foe", [9, 0], {}, { effects: [banished] }),
    ]);
    expect(playFight(state, { policies, seed: 1 })).toMatchObject({ winner: "monsters", rounds: 1, illegal: [] });
  });
});
