import { describe, expect, it } from "vitest";
import { freshBudget } from "../../../src/engine/rules/economy/budget.js";
import { Forecaster } from "../../../src/engine/simulation/forecast.js";
import { fight, hero, monster, power } from "../../support/creatures.js";
import { MAGE } from "./roster.js";
import { Grant, Save, Then } from "../../../src/engine/model/build.js";

function forecast(combatants, fights, options = {}) {
  const forecaster = new Forecaster(fight(combatants, { size: [16, 6] }), { seed: 1, ...options });
  for (let played = 0; played < fights; played++) forecaster.playFight();
  return forecaster.result();
}

const slayer = (damage, more = {}) => ({
  actions: [power("bolt", [{ outcomes: [Then.damage([{ formula: damage, type: "fire" }])], ...more }])],
});

describe("a forecast", () => {
  it("has its interval around a chance worked by hand", () => {
    // Each drops the other on a failed save of one half, and the hero goes first: 1/2 + 1/8 + ... = 2/3.
    const duellist = slayer("30", { test: Save.against("wis", 11) });
    const { interval, heroes, partyWins, byRound } = forecast(
      [hero("b", [1, 1], { ...duellist, character: true }), monster("a", [4, 1], duellist)],
      150,
    );
    expect(interval[0]).toBeLessThan(2 / 3);
    expect(interval[1]).toBeGreaterThan(2 / 3);
    expect(heroes[0].drops).toBeCloseTo(1 - partyWins);
    expect(heroes[0].dies).toBe(0);
    expect(byRound.reduce((sum, { wins }) => sum + wins, 0)).toBeCloseTo(partyWins);
    expect(byRound.at(-1).partyHp).toBeCloseTo(partyWins);
  });

  it("does not give a spent action back", () => {
    const duel = [hero("b", [1, 1], { ...slayer("60"), character: true }), monster("a", [4, 1], slayer("60"))];
    const winsWith = (actions) => forecast(duel, 2, { turnId: "a", budget: { ...freshBudget(), actions } }).partyWins;
    expect([winsWith(1), winsWith(0)]).toEqual([0, 1]);
  });

  it("does not start a turn under way again", () => {
    const burning = {
      key: "k",
      id: "burning",
      name: "",
      ends: [],
      modifiers: [
        Grant.ability({ event: "turn-start" }, "self", { outcomes: [Then.damage([{ formula: "60", type: "fire" }])] }),
      ],
    };
    const duel = [monster("a", [4, 1], slayer("60"), { effects: [burning] }), hero("b", [1, 1], { character: true })];
    expect([undefined, freshBudget()].map((budget) => forecast(duel, 2, { turnId: "a", budget }).partyWins)).toEqual([
      1, 0,
    ]);
  });

  it("starts with the creature whose turn it is", () => {
    const duel = [hero("b", [1, 1], { ...slayer("60"), character: true }), monster("a", [4, 1], slayer("60"))];
    expect(forecast(duel, 2)).toMatchObject({ partyWins: 1, rounds: 1 });
    expect(forecast(duel, 2, { turnId: "a" })).toMatchObject({
      partyWins: 0,
      heroes: [{ dies: 1, drops: 1, hpLeft: 0 }],
    });
  });

  it("is the same for the same seed, and names what was spent, unread and left out", () => {
    const unread = [{ id: "gaze", name: "Gaze", why: { key: "" } }];
    const cast = [
      hero("b", [1, 1], MAGE),
      monster("a", [12, 1], { unread }),
      monster("c", [12, 2]),
      monster("lurker", [12, 4], {}, { hidden: true }),
    ];
    const result = forecast(cast, 4);
    expect(result).toEqual(forecast(cast, 4));
    expect(result.resources).toMatchObject([{ id: "b", had: 2, resource: { values: { level: 3 } } }]);
    expect(result.unread).toEqual([{ id: "a", name: "a", items: ["Gaze"] }]);
    expect(result.method.at(-1).values).toEqual({ names: ["lurker"] });
  });

  it("has plain figures before its first fight", () => {
    expect(forecast([hero("b", [1, 1]), monster("a", [4, 1])], 0)).toMatchObject({
      fights: 0,
      partyWins: 0,
      interval: [0, 1],
      byRound: [],
    });
  });

  it("needs both sides", () => {
    expect(() => forecast([monster("a", [4, 1])], 1)).toThrow("Forecasting.noParty");
    expect(() => forecast([hero("b", [4, 1])], 1)).toThrow("Forecasting.noMonsters");
  });
});
