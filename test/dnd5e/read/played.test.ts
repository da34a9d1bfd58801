/** Abilities from the sheet to the table: read, planned, and carried out with scripted dice. */
import { describe, expect, it } from "vitest";
import { exploreTurn } from "../../../src/engine/planning/explorer.js";
import { shouldUseReaction } from "../../../src/engine/planning/reactions/reactions.js";
import { freshBudget } from "../../../src/engine/rules/economy/budget.js";
import { checkStep } from "../../../src/engine/rules/targeting/legality.js";
import { afterDamageByHand } from "../../../src/engine/rules/procedure/by-hand.js";
import { availableReactions } from "../../../src/engine/rules/targeting/reaction-options.js";
import { settle } from "../../../src/engine/rules/procedure/settle.js";
import { withMastery } from "../../../src/dnd5e/read/catalogue/traits/masteries.js";
import { actionStep, ScriptedTable } from "../../engine/rules/procedure/scripted-table.js";
import { hero, monster, weapon as blade } from "../../support/creatures.js";
import { activity, attack, feature, profileOf, read, routinesIn, saving, spell, utility, weapon } from "./sheet.js";
import { raiseEvent } from "../../../src/engine/rules/procedure/events.js";
import { If } from "../../../src/engine/model/build.js";

const ARMS = [blade("sword"), blade("torch", { type: "fire" }), blade("bow", { range: 80, longRange: 320 })];

/** `m` has AC 15 and 40 HP, and `h` AC 14 and 30 HP. All weapons are +5 for 1d8+3. */
function duel(items, { state, options, foe, sheet } = {}) {
  const profile = profileOf(items, { attributes: { movement: { walk: 30, units: "ft" } }, ...sheet });
  expect(profile.unread).toEqual([]);
  const creatures = [monster("m", [1, 1], profile, state), hero("h", [2, 1], { actions: ARMS, ...foe })];
  return new ScriptedTable(creatures, { options });
}

function planOf(table, id) {
  const { steps } = exploreTurn(table.state, id, { budget: table.budget }).bestPath;
  return steps.filter(({ targets }) => targets?.length);
}

describe("Regeneration", () => {
  const healing = (text) => [
    feature("Regeneration", `The brute regains 10 hit points at the start of its turn${text}`),
  ];
  const TROLL = healing(
    ". If it takes acid or fire damage, this trait doesn't function on its next turn. It dies only if it starts its turn with 0 hit points and doesn't regenerate.",
  );

  it("raises a troll from 0 HP, however often it was struck", () => {
    const table = duel(TROLL, { state: { hp: 4 } });
    table.use("h", "sword", ["m"], [10, 1]);
    table.use("h", "sword", ["m"], [10, 10, 1, 1]);
    expect(table.of("m")).toMatchObject({ hp: 0, dead: false });
    table.start("m");
    expect([table.of("m").hp, table.conditions("m")]).toEqual([10, ["prone"]]);
  });

  it("lets a fallen troll die once it is burnt, which an enemy plans", () => {
    const table = duel(TROLL, { state: { hp: 4 } });
    table.use("h", "sword", ["m"], [10, 1]);
    table.budget = freshBudget();
    expect(planOf(table, "h")).toMatchObject([{ key: "torch" }]);
    table.use("h", "torch", ["m"], [10, 10, 1, 1]);
    expect(table.of("m").dead).toBe(false);
    table.start("m");
    expect(table.of("m").dead).toBe(true);
  });

  it.each([
    [false, 14],
    [true, 4],
  ])("leaves a vampire, with sunlight %s, at %i HP", (sunlight, hp) => {
    const table = duel(healing(" if it isn't in sunlight."), { state: { hp: 4 }, options: { sunlight } });
    table.start("m");
    expect(table.of("m").hp).toBe(hp);
  });
});

describe("Absorb Elements", () => {
  const ITEMS = [weapon("Staff"), spell("Absorb Elements", 1, utility("reaction"))];
  const burnt = { event: "damaged", by: "h", targets: ["m"], amount: 30, damageTypes: ["fire"] };
  const caster = (sheet) => duel(ITEMS, { sheet: { slots: [2], ...sheet } });

  it("resists until the caster's turn, and adds 1d6 to its first melee hit", () => {
    const table = caster();
    table.use("h", "torch", ["m"], [10, 8]);
    table.use("h", "torch", ["m"], [10, 5]);
    expect(table.of("m").hp).toBe(40 - 5 - 4);
    table.start("m");
    table.use("m", "staff.act0", ["h"], [10, 1, 6]);
    expect(table.of("h").hp).toBe(30 - 4 - 6);
    table.end("m");
    expect(table.of("m").effects).toEqual([]);
  });

  it("gives back half of the damage that a person applied", () => {
    const table = caster();
    table.change({ id: "m", change: { hp: 10 } });
    table.run(afterDamageByHand("m", { ...burnt, hpBefore: 40 }));
    expect(table.of("m").hp).toBe(25);
  });

  it("is advised against a fireball, unless the caster resists fire anyway", () => {
    const { state } = caster();
    const options = availableReactions(state, "m", burnt);
    expect(shouldUseReaction(state, "m", burnt, options).use.when.if).toEqual([If.damageType("fire")]);
    const resistant = caster({ traits: { dr: { value: new Set(["fire"]) } } });
    expect(availableReactions(resistant.state, "m", burnt)).toEqual([]);
  });
});

describe("a Multiattack", () => {
  const multiattack = (text) => feature("Multiattack", text, [utility()]);

  it("drops a spell that is not on the sheet, as a disagreement", () => {
    const text = "It makes two Claw attacks. It can replace one attack with a use of Spellcasting to cast Mud Dart.";
    const { profile, disagreements } = read([weapon("Claw"), multiattack(text)]);
    expect(profile.unread).toEqual([]);
    expect(routinesIn(profile)).toEqual(["1 claw + 1 claw"]);
    expect(disagreements).toMatchObject([{ name: "Multiattack", what: { key: expect.stringMatching(/lacksSpell$/) } }]);
  });

  it.each([1, 2, 4])("makes %i attacks if that is what its die shows", (roll) => {
    const table = duel([weapon("Claw"), multiattack("It makes 1d4 Claw attacks.")], { foe: { maxHp: 200 } });
    table.start("m", [roll]);
    const steps = planOf(table, "m");
    for (const step of steps) expect(table.step("m", step, [10, 1]).refusal).toBeUndefined();
    expect([steps.length, table.of("h").hp]).toEqual([roll, 200 - 4 * roll]);
    table.end("m");
    expect(table.of("m").effects).toEqual([]);
  });

  describe("that engulfs after two hits", () => {
    const ITEMS = [
      weapon("Slam"),
      multiattack(
        "It makes two slam attacks. If both attacks hit a Medium or smaller target, it is grappled (escape DC 12) and the brute uses Engulf on it.",
      ),
      feature(
        "Engulf",
        "It engulfs a Medium or smaller creature grappled by it. The engulfed target is blinded and restrained, and it must succeed on a DC 14 Constitution saving throw at the start of each of the brute's turns or take 9 (2d8) bludgeoning damage. The brute can have only one creature engulfed at a time.",
        [saving("con", 14, { damage: [["2d8", "bludgeoning"]] })],
      ),
    ];

    it("holds and crushes its prey", () => {
      const table = duel(ITEMS);
      table.step("m", planOf(table, "m")[0], [10, 1]);
      table.step("m", planOf(table, "m")[0], [10, 1]);
      expect(table.conditions("h")).toEqual(["blinded", "grappled", "restrained"]);
      table.start("h", [13, 2, 3]);
      expect(table.of("h").hp).toBe(30 - 4 - 4 - 5);
    });

    it.each([
      ["after a miss", "med", [2]],
      ["on a Large target", "lg", [10, 1]],
    ])("only slams %s", (_, size, first) => {
      const table = duel(ITEMS, { foe: { size } });
      table.step("m", planOf(table, "m")[0], first);
      table.step("m", planOf(table, "m")[0], [10, 1]);
      expect(table.conditions("h")).toEqual([]);
    });
  });
});

describe("Riposte", () => {
  const text = "It adds 3 to its AC against that melee attack. On a miss, it makes one Rapier attack against the foe.";
  const ITEMS = [weapon("Rapier", "", [attack()]), feature("Riposte", text, [utility("reaction")])];

  it.each([
    ["strikes back when it turns the hit", [12, 10, 2], 40, 25],
    ["does not when the attack still hits", [13, 1], 36, 30],
  ])("%s", (_, dice, ...left) => {
    const table = duel(ITEMS);
    table.use("h", "sword", ["m"], dice);
    expect([table.of("m").hp, table.of("h").hp]).toEqual(left);
  });

  it("turns the hit of an attacker whom it kills", () => {
    const table = duel(ITEMS, { foe: { maxHp: 5 } });
    table.use("h", "sword", ["m"], [12, 10, 2]);
    expect([table.of("m").hp, table.of("h").dead]).toEqual([40, true]);
  });

  it("answers an attack that a person rolled", () => {
    const table = duel(ITEMS);
    const trigger = { event: "attacked", by: "h", action: ARMS[0], targets: ["m"], total: 17, ac: 15 };
    table.run(raiseEvent(trigger), [10, 2]);
    expect(table.of("h").hp).toBe(25);
  });
});

describe("Deflect Missile", () => {
  const item = feature("Deflect Missile", "Dexterity Saving Throw: DC 17, a foe it can see within 60 feet.", [
    activity("heal", { cost: "reaction", damage: [["1d10", "healing"]] }),
    saving("dex", 17, { cost: "", damage: [["1d10", "force"]] }),
  ]);

  it.each([
    ["redirects a missile that it stops", [4, 16, 7], 40, 23],
    ["only softens another", [3], 39, 30],
  ])("%s", (_, dice, ...left) => {
    const table = duel([item]);
    table.use("h", "bow", ["m"], [10, 10, 1, ...dice]);
    expect([table.of("m").hp, table.of("h").hp]).toEqual(left);
  });
});

describe("Berserk", () => {
  const golem = (hp) => {
    const item = feature(
      "Berserk",
      "If it starts its turn with 20 hit points or fewer, roll a d6. On a 6, it goes berserk.",
    );
    const profile = profileOf([item, weapon("Slam")], { attributes: { movement: { walk: 30, units: "ft" } } });
    expect(profile.unread).toEqual([]);
    return new ScriptedTable([monster("m", [1, 1], profile, { hp }), monster("friend", [2, 1]), hero("h", [4, 1])]);
  };

  it.each([
    [21, [], "h"],
    [20, [5], "h"],
    [20, [6], "friend"],
  ])("at %i HP, after the dice %j, strikes %s", (hp, dice, target) => {
    const table = golem(hp);
    table.start("m", dice);
    const [blow] = planOf(table, "m");
    expect(blow.targets).toEqual([target]);
    if (target === "friend") expect(table.step("m", blow, [1]).refusal).toBeUndefined();
  });

  it("ends when all HP are back", () => {
    const table = golem(20);
    table.start("m", [6]);
    table.heal({ id: "m", amount: 40, temporary: false });
    table.run(settle());
    expect(table.of("m").effects).toEqual([]);
  });
});

describe("Cleave", () => {
  const [axe, cleave] = withMastery(blade("axe"), "cleave", { modifier: 3, proficiency: 2 });
  const refusalAfter = (dice, second) => {
    const foes = [hero("a", [2, 1]), hero("beside", [2, 2]), hero("behind", [0, 1])];
    const table = new ScriptedTable([monster("m", [1, 1], { actions: [axe, cleave] }), ...foes]);
    table.use("m", "axe", ["a"], dice);
    return [table, checkStep(table.state, "m", actionStep(cleave.key, [second]), table.budget)];
  };

  it("follows a hit with one on a neighbour, without the modifier", () => {
    const [table] = refusalAfter([10, 4], "beside");
    table.step("m", actionStep(cleave.key, ["beside"]), [10, 4]);
    expect([table.of("a").hp, table.of("beside").hp]).toEqual([23, 26]);
  });

  it.each([
    [[2], "beside"],
    [[10, 4], "behind"],
    [[10, 4], "a"],
  ])("is refused after the dice %j against %s", (dice, second) => {
    expect(refusalAfter(dice, second)[1].key).toContain("noTimeLeft");
  });
});
