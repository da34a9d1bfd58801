import { describe, expect, it } from "vitest";
import { freshBudget } from "../../../src/engine/rules/economy/budget.js";
import { Appraisal } from "../../../src/engine/scoring/appraisal.js";
import { prefersRange } from "../../../src/engine/scoring/estimate/arsenal.js";
import { buildEscapeDangerMap } from "../../../src/engine/scoring/position/danger-map.js";
import { expectedTurns } from "../../../src/engine/scoring/estimate/duration.js";
import { remainingValue } from "../../../src/engine/scoring/estimate/effect-value.js";
import { matchupOf } from "../../../src/engine/scoring/estimate/matchup.js";
import { applyUse } from "../../../src/engine/scoring/outcome/apply-use.js";
import { emptyProjection } from "../../../src/engine/scoring/outcome/projection.js";
import { withEffect } from "../../../src/engine/scoring/estimate/what-if.js";
import { defaultTemperament } from "../../../src/engine/scoring/temperaments.js";
import { DEFAULT_WEIGHTS } from "../../../src/engine/scoring/weights.js";
import { bonusManeuver, fight, hero, monster, power, profile, weapon } from "../../support/creatures.js";
import { Grant, Save, Then, Until } from "../../../src/engine/model/build.js";
import { fortitude } from "../../../src/engine/model/idioms.js";

const UNIT_WEIGHTS = { ...DEFAULT_WEIGHTS, damage: 1, kill: 1, control: 1, healing: 1, buff: 1, cost: 1 };
const condition = (name, ends = []) => ({ id: name, name: "", conditions: [name], ends });
const twice = { multiattack: [{ slots: [{ options: ["sword"], count: 2 }] }] };
const bow = weapon("bow", { range: 80, longRange: 320 });

/** The terms and odds after the first creature's uses, each `[action, ...target ids]`. */
function after(creatures, ...uses) {
  const [self] = creatures;
  const appraisal = new Appraisal(fight(creatures), self, UNIT_WEIGHTS);
  let projection = emptyProjection(appraisal);
  const odds = uses.map(([action, ...ids]) => {
    const targets = ids.map((id) => creatures.find((each) => each.id === id));
    const noted = [];
    projection = applyUse(
      appraisal,
      projection,
      { action, from: self.position, targets, budget: freshBudget() },
      noted,
    );
    return noted[0];
  });
  return { ...projection.terms, odds, appraisal };
}
const duel = (theirs = {}, theirStats = {}) => [monster("self", [0, 0]), hero("foe", [1, 0], theirStats, theirs)];
const sword = weapon("sword");

describe("damage and kill", () => {
  it("caps damage at the HP that are left, and pays the target's future for a kill", () => {
    const { damage, kill, odds, appraisal } = after(duel({ hp: 3 }), [sword, "foe"]);
    expect([damage, odds[0].dropChance]).toEqual([expect.closeTo(0.6 * 3), expect.closeTo(0.6)]);
    expect(kill).toBeCloseTo(0.6 * 4.725 * appraisal.horizon);
  });

  it("drops a zombie only if it fails its save of 5 + the damage", () => {
    const zombie = { saves: { con: 3 }, traits: [{ id: "fortitude", name: "", modifiers: [fortitude()] }] };
    const dropChance = (formula) =>
      after(
        [monster("self", [0, 0]), hero("foe", [1, 0], zombie, { hp: 1 })],
        [power("dart", [{ outcomes: [Then.damage([{ formula, type: "force" }])] }]), "foe"],
      ).odds[0].dropChance;
    expect(["3", "15"].map(dropChance)).toEqual([expect.closeTo(0.2), expect.closeTo(0.8)]);
  });

  it("breaks a concentration on the save that will be rolled, Bless included", () => {
    const dart = power("dart", [{ outcomes: [Then.damage([{ formula: "4", type: "force" }])] }]);
    const blessed = { id: "bless", name: "", modifiers: [Grant.roll({ on: "save", bonus: "1d4" })] };
    const kill = (traits, concentratingOn) =>
      after([monster("self", [0, 0]), hero("foe", [1, 0], { traits }, { concentratingOn })], [dart, "foe"]).kill;
    // DC 10 at +0 fails 45% of the time, and 32.5% with 1d4. An unread spell is worth one turn.
    expect([[], [blessed]].map((traits) => (kill(traits, "spell") - kill(traits)) / 4.725)).toEqual([
      expect.closeTo(0.45),
      expect.closeTo(0.325),
    ]);
  });

  it("gains from a blow on the fallen only if a spell could raise it, or nobody else is in reach", () => {
    const down = hero("down", [1, 0], { character: true }, { hp: 0 });
    const dart = power("dart", [{ outcomes: [Then.damage([{ formula: "4", type: "force" }])] }]);
    const cure = power("cure", [{ outcomes: [Then.heal("1d8")] }], { affects: "ally", spellLevel: 1 });
    const gainBeside = (other) => {
      const self = monster("self", [0, 0]);
      const appraisal = new Appraisal(fight([self, down, other]), self, { ...UNIT_WEIGHTS, fallen: 5 });
      const use = { action: dart, from: self.position, targets: [down], budget: freshBudget() };
      return applyUse(appraisal, emptyProjection(appraisal), use).value;
    };
    const others = [hero("near", [2, 0]), hero("healer", [2, 0], { actions: [cure] }), hero("far", [20, 0])];
    expect(others.map(gainBeside)).toEqual([0, 5, 5]);
  });

  it("puts more of a side's future down to the one that is to fall first, and keeps the sum", () => {
    const foes = [hero("weak", [1, 0], {}, { hp: 15 }), hero("fresh", [0, 1])];
    const { appraisal } = after([monster("self", [0, 0]), ...foes]);
    // They take 3.57 and 6.44 turns to drop, so the weak one is first 34.5 times in 35.5.
    // 1.972 × 3.57^0.75 is to 1.028 × 6.44^0.75 as 1.104 to 0.896.
    expect(foes.map((foe) => appraisal.futureOf(foe) / (4.725 * appraisal.horizon))).toEqual([
      expect.closeTo(1 + DEFAULT_WEIGHTS.precedence * 0.1039),
      expect.closeTo(1 - DEFAULT_WEIGHTS.precedence * 0.1039),
    ]);
  });

  it("pays less for a wound, as the last hit points take a whole blow, and the rest for the kill", () => {
    const dart = power("dart", [{ outcomes: [Then.damage([{ formula: "4", type: "force" }])] }]);
    const shareAt = (hp) => {
      const { kill, appraisal } = after(duel({ hp }), [dart, "foe"]);
      return kill / (4.725 * appraisal.horizon);
    };
    // 0.8 turns of a sword are 3.78 HP.
    expect([8, 4].map(shareAt)).toEqual([expect.closeTo((0.84 * 4) / 11.78), expect.closeTo(1)]);
  });

  it("pays for no turns that the target is going to lose anyway", () => {
    const stunned = { ...condition("incapacitated", [Until.turn("bearer", "end")]), key: "held" };
    const { kill, appraisal } = after(duel({ hp: 3, effects: [stunned] }), [sword, "foe"]);
    expect(kill).toBeCloseTo(0.6 * 4.725 * (appraisal.horizon - 1));
  });

  it("lets the second attack know that the first may have killed", () => {
    const { damage, odds } = after(duel({ hp: 3 }), [sword, "foe"], [sword, "foe"]);
    expect([damage, odds[1].dropChance]).toEqual([expect.closeTo(0.84 * 3), expect.closeTo(0.84)]);
  });

  it("lets the second attack know that the first may have knocked prone", () => {
    const trip = weapon("trip", { riders: [{ outcomes: [Then.effect(condition("prone"))] }] });
    expect(after(duel(), [trip, "foe"], [sword, "foe"]).odds[1].hitChance).toBeCloseTo(0.6 * 0.84 + 0.4 * 0.6);
  });

  it("adds a once-a-turn rider to the second attack only if the first missed", () => {
    const stab = weapon("stab", {
      riders: [{ oncePerTurn: "sneak", outcomes: [Then.damage([{ formula: "10", type: "piercing" }])] }],
    });
    const { odds } = after(duel(), [stab, "foe"], [stab, "foe"]);
    expect(odds.map(({ expectedDamage }) => expectedDamage)).toEqual([
      expect.closeTo(4.725 + 6),
      expect.closeTo(4.725 + 0.4 * 6),
    ]);
  });

  it("counts allies caught in a blast against it", () => {
    const blast = power("blast", [{ outcomes: [Then.damage([{ formula: "10", type: "fire" }])] }], { affects: "any" });
    expect(after([...duel(), monster("ally", [2, 0])], [blast, "foe", "ally"]).damage).toBeCloseTo(0);
  });

  it("scores harm to one and healing for another in one action", () => {
    const bloom = power(
      "bloom",
      [
        { on: "enemy", outcomes: [Then.damage([{ formula: "7", type: "necrotic" }])] },
        { on: "ally", outcomes: [Then.heal("5")] },
      ],
      { affects: "any", count: 2 },
    );
    const { damage, healing } = after([...duel(), monster("ally", [2, 0], {}, { hp: 4 })], [bloom, "foe", "ally"]);
    expect(damage).toBe(7);
    expect(healing).toBeGreaterThan(0);
  });
});

describe("control", () => {
  it.each([
    [0.6, 1.49],
    [0.7, 2.27],
  ])("a save failed at %f and repeated costs %f turns in ten rounds", (fail, turns) =>
    expect(fail * expectedTurns(fail, 10)).toBeCloseTo(turns, 2),
  );

  const inflict = (name) =>
    power(name, [
      { test: Save.against("wis", 13), outcomes: [Then.effect(condition(name, [Until.turn("bearer", "end")]))] },
    ]);

  it("is the damage really denied: all for incapacitated, the lost hits for poisoned", () => {
    const [stopped, poisoned] = ["incapacitated", "poisoned"].map((name) => after(duel(), [inflict(name), "foe"]));
    const worth = stopped.appraisal.worthOfOpponents(stopped.appraisal.enemies[0]);
    expect(stopped.control).toBeCloseTo(0.6 * 4.725 * worth);
    expect(poisoned.control).toBeCloseTo(0.6 * (4.725 - 2.71125) * worth);
  });

  it("is nothing against an immune creature, and little against Legendary Resistance", () => {
    const control = (stats) => after(duel({}, stats), [inflict("stunned"), "foe"]).control;
    expect(control({ conditionImmunities: ["stunned"] })).toBe(0);
    expect(control({ resources: { legres: { kind: "legendary-resistances", max: 3 } } })).toBeCloseTo(control({}) / 12);
  });
});

describe("how long an effect counts", () => {
  it("is 40% for invisibility that ends with an attack", () => {
    const round = [Until.turn("bearer", "start")];
    const vanish = (ends) => power("vanish", [{ on: "self", outcomes: [Then.effect(condition("invisible", ends))] }]);
    const buff = (ends) => after(duel(), [vanish(ends)]).buff;
    expect(buff(round)).toBeGreaterThan(0);
    expect(buff([...round, Until.after("attacks")])).toBeCloseTo(0.4 * buff(round));
  });

  it("is only up to its turn for a ward that an enemy raised on itself", () => {
    const ends = [Until.turn("source", "start")];
    const shield = { id: "shield", name: "", key: "shield", sourceId: "foe", modifiers: [Grant.ac(5)], ends };
    const [self, ally] = [monster("self", [0, 0]), monster("ally", [2, 0])];
    const foe = hero("foe", [1, 0], {}, { effects: [shield] });
    const valueWith = (order) => remainingValue(new Appraisal(fight(order), self, UNIT_WEIGHTS), foe, shield);
    expect(valueWith([self, foe, ally])).toBeCloseTo(0);
    expect(valueWith([self, ally, foe])).toBeGreaterThan(0);
  });
});

describe("healing", () => {
  const cure = power("cure", [{ outcomes: [Then.heal("1d8 + 4")] }], { affects: "ally" });
  const healing = (hp) =>
    after([...duel(), monster("ally", [2, 0], { character: true }, { hp })], [cure, "ally"]).healing;

  it("is nothing at full HP, and most for an ally at 0 HP", () => {
    expect(healing(30)).toBe(0);
    expect(healing(8)).toBeGreaterThan(healing(20));
    expect(healing(0)).toBeGreaterThan(healing(8));
  });

  it("stays finite when nobody threatens the ally", () => {
    expect(after([monster("self", [0, 0]), monster("ally", [1, 0], {}, { hp: 5 })], [cure, "ally"]).healing).toBe(0);
  });
});

describe("buffs, as changes to a typical round", () => {
  const [fighter, foe] = [monster("fighter", [0, 0], twice), hero("foe", [1, 0], { ac: 13 })];
  const state = fight([fighter, foe]);
  const dealt = (attacker, target = foe) => matchupOf(state, attacker, target).melee.damage;
  const buffed = (creature, layer) => withEffect(creature, { name: "", ends: [], ...layer }, "cleric");

  it("Bless adds 0.125 to the chance of each hit: 19% at 0.65", () => {
    const gain =
      dealt(buffed(fighter, { id: "bless", modifiers: [Grant.roll({ on: "attack", bonus: "1d4" })] })) - dealt(fighter);
    expect(gain / (2 * 0.65 * 7.5)).toBeCloseTo(0.125 / 0.65);
  });

  it("+2 AC takes 0.10 from it", () => {
    expect(
      dealt(fighter) - dealt(fighter, buffed(foe, { id: "shield-of-faith", modifiers: [Grant.ac(2)] })),
    ).toBeCloseTo(2 * 0.1 * 7.5);
  });

  it("Haste is one more attack, not a second turn", () => {
    expect(dealt(buffed(fighter, { id: "haste", modifiers: [Grant.feature("hasted")] })) / dealt(fighter)).toBeCloseTo(
      1.5,
    );
  });

  it("Dodge is disadvantage, not AC", () => {
    expect(dealt(fighter, buffed(foe, condition("dodging")))).toBeCloseTo(2 * (0.4225 * 7.5 + 0.0025 * 4.5));
  });
});

describe("cost", () => {
  const zap = power("zap", [{ outcomes: [Then.damage([{ formula: "20", type: "force" }])] }], {
    spellLevel: 2,
    spends: [{ resource: "spell2", amount: 1 }],
  });
  const stats = { actions: [sword, zap], resources: { spell2: { kind: "slot", level: 2, max: 9 } } };

  it("is higher for the last slot than for one of many", () => {
    const cost = (spell2) =>
      after(
        [monster("self", [0, 0], stats, { resources: { spell2 } }), hero("foe", [1, 0], { maxHp: 90 })],
        [zap, "foe"],
      ).cost;
    expect(cost(1)).toBeLessThan(cost(9));
    expect(cost(9)).toBeLessThan(0);
  });

  it("is the attack that a legendary action of two points displaces, if another turn is left to make it after", () => {
    const legendary = (amount) => ({ cost: "legendary", spends: [{ resource: "legact", amount }] });
    const [tail, wings] = [weapon("tail", legendary(1)), power("wings", [], legendary(2))];
    const resources = { legact: { kind: "legendary-actions", max: 3 } };
    const [dragon, foe] = [monster("self", [0, 0], { actions: [sword, tail, wings], resources }), hero("foe", [1, 0])];
    const party = [dragon, foe, hero("other", [2, 0])];
    const { cost, appraisal } = after(party, [wings, "foe"]);
    expect(cost).toBeCloseTo(-0.1 - 4.725 * appraisal.worthOf(foe));
    expect(after(party, [tail, "foe"]).cost).toBeCloseTo(-0.05);
    expect(after([dragon, foe], [wings, "foe"]).cost).toBeCloseTo(-0.1);
  });

  it("includes the concentration that is given up", () => {
    const effects = [{ ...condition("paralyzed", [Until.concentration()]), key: "hold", sourceId: "self" }];
    const cost = (concentratingOn) =>
      after(
        [monster("self", [0, 0], {}, { concentratingOn }), hero("foe", [1, 0], {}, { effects })],
        [power("other", [], { concentration: true }), "foe"],
      ).cost;
    expect(cost(undefined)).toBe(0);
    expect(cost("hold")).toBeLessThan(-4.725);
  });
});

describe("position", () => {
  const dangerAt = (x, stats = {}, table = {}) =>
    buildEscapeDangerMap(fight([monster("self", [9, 0], stats), hero("foe", [0, 0])], table), "self").find(
      ({ position }) => position.x === x && position.y === 0,
    )?.danger;

  it("danger is the enemy's expected damage within its reach, and is adjusted for AC", () => {
    expect(dangerAt(1)).toBeCloseTo(4.725);
    expect(dangerAt(1, { ac: 20 })).toBeCloseTo(0.3 * 7.5 + 0.225);
  });

  it("falls sharply one cell past the enemy's move and reach", () => expect(dangerAt(8)).toBeLessThan(dangerAt(7) / 2));

  it("reaches as far as an enemy's bonus teleport, unless that is a spell", () => {
    const dangerFrom = (more) => {
      const blink = power("blink", [], { cost: "bonus", targeting: { type: "teleport", range: 40 }, ...more });
      const state = fight([monster("self", [14, 0]), hero("foe", [0, 0], { actions: [sword, blink] })]);
      return buildEscapeDangerMap(state, "self").find(({ position }) => position.x === 15)?.danger;
    };
    expect(dangerFrom({})).toBeCloseTo(4.725 * 0.99);
    expect(dangerFrom({ spellLevel: 2 })).toBe(0);
  });

  it("leaves out cells that cannot be reached", () =>
    expect(dangerAt(12, {}, { map: ["...........#..."] })).toBeUndefined());

  it("knows the optimal range of each matchup", () => {
    const [archer, foe] = [monster("archer", [0, 0], { actions: [sword, bow] }), hero("foe", [9, 0])];
    expect(matchupOf(fight([archer, foe]), archer, foe)).toMatchObject({
      melee: { range: 5 },
      ranged: { range: 80, longRange: 320 },
    });
  });

  it.each([
    ["melee", [sword]],
    ["ranged", [bow, weapon("dagger", { damage: "1d4" })]],
    ["hybrid", [sword, bow]],
  ])("prefers %s", (preference, actions) => expect(prefersRange(profile({ actions }))).toBe(preference === "ranged"));
});

describe("the temperament of a stat block", () => {
  const scores = (changes) => ({ abilities: { ...profile().abilities, ...changes } });
  it.each([
    ["mindless", { creatureType: "undead", ...scores({ int: 3 }) }],
    ["brute", { creatureType: "beast", ...scores({ int: 3 }) }],
    ["skirmisher", { actions: [sword, bonusManeuver("disengage")] }],
    ["artillery", { actions: [bow] }],
    ["protector", { actions: [sword, power("cure", [{ outcomes: [Then.heal("1d8")] }], { affects: "ally" })] }],
    ["coward", scores({ str: 7, wis: 7 })],
    ["optimal", scores({ int: 17 })],
  ])("%s", (temperament, stats) => expect(defaultTemperament(profile(stats))).toBe(temperament));
});
