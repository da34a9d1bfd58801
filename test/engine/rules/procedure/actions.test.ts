import { describe, expect, it } from "vitest";
import { runAsync } from "../../../../src/engine/rules/procedure/run.js";
import { performStep } from "../../../../src/engine/rules/procedure/step.js";
import { hero, monster, power, weapon } from "../../../support/creatures.js";
import { actionStep, condition, harm, save, ScriptedTable, SLOTS, spell, trait } from "./scripted-table.js";
import { Grant, Save, Then } from "../../../../src/engine/model/build.js";
import { endurance, fortitude, thorns } from "../../../../src/engine/model/idioms.js";

/** `a` stands beside `b`. A sword is +5 for 1d8+3, against AC 14 and 30 HP. */
const duel = (a = {}, b = {}, bState = {}, options = {}) =>
  new ScriptedTable([monster("a", [1, 1], a), hero("b", [2, 1], b, bState)], options);
const armed = (more, stats = {}) => ({ actions: [weapon("sword", more)], ...stats });

describe("an attack", () => {
  it.each([
    ["misses one below the AC", {}, [8], 30],
    ["hits at the AC", {}, [9, 4], 23],
    ["doubles the dice on a 20", { ac: 40 }, [20, 4, 5], 18],
    ["misses on a 1", { ac: 2 }, [1], 30],
    ["is resisted, rounding down", { resistances: [{ type: "slashing" }] }, [9, 4], 27],
    [
      "is resisted once by a trait and the profile together",
      {
        resistances: [{ type: "slashing" }],
        traits: [trait("rage", { modifiers: [Grant.resistance([{ type: "slashing" }])] })],
      },
      [9, 5],
      26,
    ],
    [
      "is resisted by a trait alone",
      { traits: [trait("rage", { modifiers: [Grant.resistance([{ type: "slashing" }])] })] },
      [9, 5],
      26,
    ],
  ])("%s", (_, stats, dice, hp) => {
    const table = duel({}, stats);
    table.use("a", "sword", ["b"], dice);
    expect(table.of("b").hp).toBe(hp);
  });

  it("has advantage and is critical against a paralysed target", () => {
    const table = duel({}, {}, { statuses: ["paralyzed"] });
    table.use("a", "sword", ["b"], [2, 9, 1, 1]);
    expect(table.of("b").hp).toBe(25);
  });

  it("is refused before anything is rolled or spent", () => {
    const table = new ScriptedTable([monster("a", [1, 1]), hero("b", [5, 1])]);
    const before = table.state;
    expect(table.step("a", actionStep("sword", ["b"])).refusal.key).toMatch(/outOfReach/);
    expect(table.state).toBe(before);
  });

  it("brings its rider only after a hit and a failed save", () => {
    const wolf = armed({ riders: [{ test: Save.of(save("str", 11)), outcomes: [Then.effect(condition("prone"))] }] });
    const after = (dice) => {
      const table = duel(wolf);
      table.use("a", "sword", ["b"], dice);
      return table.conditions("b");
    };
    expect([after([8]), after([9, 1, 11]), after([9, 1, 10])]).toEqual([[], [], ["prone"]]);
  });

  it("does not double a rider's damage that has a save, and asks no save of the slain", () => {
    const spider = armed({
      riders: [{ test: Save.of(save("con", 11, true)), outcomes: [Then.damage(harm("1d6", "poison"))] }],
    });
    const table = duel(spider);
    table.use("a", "sword", ["b"], [20, 1, 1, 15, 5]);
    expect(table.of("b").hp).toBe(30 - 5 - 2);
    const weak = duel(spider, {}, { hp: 1 });
    weak.use("a", "sword", ["b"], [9, 1]);
    expect(weak.of("b").dead).toBe(true);
  });

  it("adds once-a-turn damage to the first hit, not to the first attack", () => {
    const sneak = trait("sneak", {
      modifiers: [Grant.rider({ oncePerTurn: "sneak", outcomes: [Then.damage(harm("1d6", ""))] })],
    });
    const table = duel({ traits: [sneak], multiattack: [{ slots: [{ options: ["sword"], count: 3 }] }] });
    for (const dice of [[2], [9, 1, 6], [9, 1]]) table.step("a", actionStep("sword", ["b"]), dice);
    expect(table.of("b").hp).toBe(30 - 10 - 4);
  });

  it("pays for a smite only on a hit, and grazes only on a miss", () => {
    const riders = [
      { spends: spell(1).spends, outcomes: [Then.damage(harm("2"))] },
      { onMiss: true, outcomes: [Then.damage(harm("3"))] },
    ];
    const table = duel(armed({ riders }, { resources: SLOTS }));
    table.use("a", "sword", ["b"], [2]);
    expect([table.of("b").hp, table.of("a").resources.spell1]).toEqual([27, 2]);
    table.use("a", "sword", ["b"], [9, 1]);
    expect([table.of("b").hp, table.of("a").resources.spell1]).toEqual([21, 1]);
  });

  it("drains and leeches only the named type", () => {
    const bite = armed({
      riders: [
        {
          outcomes: [
            Then.damage(harm("6", "necrotic")),
            { kind: "leech", type: "necrotic" },
            { kind: "drain", type: "necrotic" },
          ],
        },
      ],
    });
    const table = new ScriptedTable([monster("a", [1, 1], bite, { hp: 10 }), hero("b", [2, 1])]);
    table.use("a", "sword", ["b"], [9, 1]);
    expect([table.of("b").hp, table.of("b").maxHp, table.of("a").hp]).toEqual([20, 24, 16]);
  });

  it("gains half the damage, rounded down, as temporary HP", () => {
    const leech = { kind: "leech", type: "necrotic", factor: 0.5, temporary: true };
    const bite = armed({ riders: [{ outcomes: [Then.damage(harm("7", "necrotic")), leech] }] });
    const table = new ScriptedTable([monster("a", [1, 1], bite, { hp: 10 }), hero("b", [2, 1])]);
    table.use("a", "sword", ["b"], [9, 1]);
    expect([table.of("a").hp, table.of("a").temporaryHp]).toEqual([10, 3]);
  });

  it("is answered by a burning body, and gives a hider away", () => {
    const heated = trait("heated", { modifiers: [thorns({ outcomes: [Then.damage(harm("5"))] })] });
    const table = new ScriptedTable([
      monster("a", [1, 1], {}, { statuses: ["hiding"] }),
      hero("b", [2, 1], { traits: [heated] }),
    ]);
    table.use("a", "sword", ["b"], [1, 9, 1]);
    expect([table.of("a").hp, table.conditions("a")]).toEqual([25, []]);
  });
});

describe("a saving throw", () => {
  const area = { shape: "sphere", size: 10 };
  const blast = power("blast", [{ test: Save.of(save("dex", 15, true)), outcomes: [Then.damage(harm("2d6"))] }], {
    targeting: { type: "area", area, range: 60, affects: "any" },
  });
  const evasion = { traits: [trait("evasion", { modifiers: [Grant.feature("evasion")] })] };

  it("shares one roll of the damage across an area, with halves and Evasion", () => {
    const table = new ScriptedTable([
      monster("a", [1, 1], { actions: [blast] }),
      hero("b", [8, 1]),
      hero("c", [8, 2]),
      hero("d", [9, 1], evasion),
      hero("e", [9, 2], evasion),
    ]);
    const placement = { area, origin: { x: 9, y: 2 }, z: 0, direction: 0 };
    table.use("a", "blast", ["b", "c", "d", "e"], [14, 6, 5, 15, 14, 15], { placement });
    expect(["b", "c", "d", "e"].map((id) => table.of(id).hp)).toEqual([19, 25, 25, 30]);
  });

  it("can grant immunity for the fight", () => {
    const roar = power("roar", [
      { test: Save.of({ ...save("wis", 12), grantsImmunity: true }), outcomes: [Then.effect(condition("frightened"))] },
    ]);
    const table = duel({ actions: [roar] });
    table.use("a", "roar", ["b"], [12]);
    table.use("a", "roar", ["b"], []);
    expect(table.conditions("b")).toEqual([]);
  });

  it("becomes a success while Legendary Resistance lasts", () => {
    const hold = power("hold", [{ test: Save.of(save("wis", 12)), outcomes: [Then.effect(condition("stunned"))] }]);
    const table = duel({ actions: [hold] }, { resources: { legres: { kind: "legendary-resistances", max: 1 } } });
    table.use("a", "hold", ["b"], [2]);
    expect(table.conditions("b")).toEqual([]);
    table.use("a", "hold", ["b"], [2]);
    expect(table.conditions("b")).toContain("stunned");
  });
});

describe("0 HP", () => {
  const character = { character: true };
  const zap = (amount, type) => ({
    actions: [power("zap", [{ outcomes: [Then.damage(harm(String(amount), type))] }])],
  });

  it.each([
    [34, false],
    [35, true],
  ])("with 5 of 30 HP, %i damage kills outright: %s", (amount, dead) => {
    const table = duel(zap(amount), character, { hp: 5 });
    table.use("a", "zap", ["b"]);
    expect(table.of("b").dead).toBe(dead);
  });

  it("costs a fallen character two death saves for a blow from beside it", () => {
    const table = duel({}, character, { hp: 1 });
    table.use("a", "sword", ["b"], [9, 1]);
    expect(table.conditions("b")).toEqual(["incapacitated", "prone", "unconscious"]);
    table.use("a", "sword", ["b"], [9, 9, 1, 1]);
    expect(table.of("b").deathSaves).toEqual({ successes: 0, failures: 2 });
  });

  it.each([
    [[10, 10, 9, 10], { dead: false, hp: 0, deathSaves: { successes: 3, failures: 0 } }],
    [[1, 9], { dead: true }],
    [[9, 20], { hp: 1, deathSaves: { successes: 0, failures: 0 } }],
  ])("death saves of %j", (rolls, expected) => {
    const table = duel(zap(1), character, { hp: 1 });
    table.use("a", "zap", ["b"]);
    for (const roll of rolls) table.start("b", [roll]);
    table.start("b", []);
    expect(table.of("b")).toMatchObject(expected);
  });

  it("leaves a healed character awake and prone", () => {
    const cure = power("cure", [{ outcomes: [Then.heal("1d8")] }, { outcomes: [Then.temporaryHp("4")] }], {
      affects: "ally",
    });
    const table = new ScriptedTable([
      monster("a", [1, 1], zap(1)),
      hero("b", [2, 1], character, { hp: 1 }),
      hero("c", [3, 1], { actions: [cure] }),
    ]);
    table.use("a", "zap", ["b"]);
    table.use("c", "cure", ["b"], [6]);
    expect([table.of("b").hp, table.of("b").temporaryHp, table.conditions("b")]).toEqual([6, 4, ["prone"]]);
  });

  it.each([
    ["fire", [12], 1],
    ["fire", [11], 0],
    ["radiant", [], 0],
  ])("Undead Fortitude against 7 %s with %j leaves %i HP", (type, dice, hp) => {
    const table = duel(zap(7, type), { traits: [trait("fortitude", { modifiers: [fortitude()] })] }, { hp: 2 });
    table.use("a", "zap", ["b"], dice);
    expect(table.of("b")).toMatchObject({ hp, dead: hp === 0 });
  });

  it("is put off once by a trait that endures", () => {
    const relentless = {
      traits: [trait("relentless", { modifiers: [endurance("once")] })],
      resources: { once: { kind: "uses", max: 1 } },
    };
    const table = duel(zap(7), relentless, { hp: 2 });
    table.use("a", "zap", ["b"]);
    expect(table.of("b").hp).toBe(1);
    table.use("a", "zap", ["b"]);
    expect(table.of("b").dead).toBe(true);
  });

  it("sets off death bursts in a chain", () => {
    const burst = {
      traits: [
        trait("burst", {
          modifiers: [
            Grant.ability({ event: "death" }, { shape: "emanation", size: 5 }, { outcomes: [Then.damage(harm("4"))] }),
          ],
        }),
      ],
    };
    const table = new ScriptedTable([
      monster("a", [1, 1], zap(9)),
      hero("b", [2, 1], burst, { hp: 1 }),
      hero("c", [3, 1], burst, { hp: 1 }),
      hero("d", [4, 1]),
    ]);
    table.use("a", "zap", ["b"]);
    expect(["a", "c", "d"].map((id) => table.of(id).hp)).toEqual([26, 0, 26]);
  });
});

describe("a table that is not the referee", () => {
  it("keeps the budget when the host refuses", () => {
    const table = Object.assign(duel(), { begin: () => "refused" });
    expect(table.step("a", actionStep("sword", ["b"]))).toMatchObject({
      budget: { actions: 1 },
      refusal: { key: "NPCTACTICIAN.Play.refused" },
    });
  });

  it("sees a character die where the host takes three failures for death", () => {
    const table = duel({}, { character: true }, { hp: 0, deathSaves: { successes: 0, failures: 2 } });
    const change = table.change.bind(table);
    table.change = (request) =>
      change({
        ...request,
        change: { ...request.change, ...(request.change.deathSaves?.failures === 3 && { dead: true }) },
      });
    table.start("b", [2]);
    expect(table.lines.map(({ key }) => key)).toContain("NPCTACTICIAN.Play.dies");
  });

  it("drains nothing when the GM holds the damage back", () => {
    const table = duel(
      armed({ riders: [{ outcomes: [Then.damage(harm("6", "necrotic")), { kind: "drain", type: "necrotic" }] }] }),
    );
    table.applyDamage = () => 0;
    table.use("a", "sword", ["b"], [9, 1]);
    expect(table.of("b").maxHp).toBe(30);
  });

  it("copes with either creature vanishing during any roll", async () => {
    const riders = [
      {
        test: Save.of(save("str", 30)),
        outcomes: [
          Then.damage(harm("1")),
          { kind: "leech", type: "ALL" },
          Then.effect(condition("prone")),
          Then.push(10),
        ],
      },
    ];
    for (const gone of ["a", "b"]) {
      for (let moment = 1; moment <= 5; moment++) {
        const table = duel(armed({ riders }), {}, { concentratingOn: "bless" });
        table.dice.push(...new Array(9).fill(9));
        let calls = 0;
        const slow = new Proxy(
          {},
          {
            get: (_, method) => async (request) => {
              const answer = table[method](request);
              const waits = method === "begin" || method.startsWith("roll");
              if (waits && ++calls === moment)
                table.state = { ...table.state, combatants: table.state.combatants.filter(({ id }) => id !== gone) };
              return answer;
            },
          },
        );
        const { budget } = await runAsync(performStep("a", actionStep("sword", ["b"]), table.budget), slow);
        expect(budget.actions).toBe(0);
      }
    }
  });
});
