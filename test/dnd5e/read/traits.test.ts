/** Traits from the sheet to the table. `m` has AC 15 and 40 HP, and `h` AC 14. All weapons are +5 for 1d8+3. */
import { describe, expect, it } from "vitest";
import { Grant, If, Save, Then } from "../../../src/engine/model/build.js";
import { statsOf } from "../../../src/engine/rules/creature/effective-stats.js";
import { meets } from "../../../src/engine/rules/mechanics/requirement.js";
import { checkMode } from "../../../src/engine/rules/odds/checks.js";
import { perceives } from "../../../src/engine/rules/perception/perception.js";
import { applyEffect, applyStatus, cure } from "../../../src/engine/rules/procedure/effects.js";
import { settle } from "../../../src/engine/rules/procedure/settle.js";
import { condition, ScriptedTable } from "../../engine/rules/procedure/scripted-table.js";
import { hero, monster, weapon as blade } from "../../support/creatures.js";
import { activity, feature, profileOf, read, utility, weapon } from "./sheet.js";

const ARMS = [blade("sword"), blade("torch", { type: "fire" })];
const WALKER = {
  attributes: { movement: { walk: 30, units: "ft" }, senses: { blindsight: 30, ranges: { blindsight: 30 } } },
};

function stage(text, { state, options, others = [], activities, foe } = {}) {
  const profile = profileOf([weapon("Claw"), feature("Knack", text, activities)], WALKER);
  expect(profile.unread).toEqual([]);
  const creatures = [monster("m", [1, 1], profile, state), hero("h", [2, 1], { actions: ARMS, ...foe }), ...others];
  return new ScriptedTable(creatures, { options });
}

const verdictOn = (text, name = "Knack") => read([feature(name, text)]).items[0].verdict;

describe("rules under a proviso", () => {
  it("come as it is met, and go with it", () => {
    const table = stage("While bloodied, the brute is invisible and has resistance to fire damage.", {
      state: { hp: 25 },
    });
    table.start("h");
    expect(table.conditions("m")).toEqual([]);
    table.use("h", "sword", ["m"], [15, 2]);
    expect([table.of("m").hp, table.conditions("m")]).toEqual([20, ["invisible"]]);
    expect(statsOf(table.of("m")).resistances).toEqual([{ type: "fire" }]);
    expect(table.run(settle())).toBe(false);
    table.heal({ id: "m", amount: 1, temporary: false });
    table.run(settle());
    expect(table.of("m").effects).toEqual([]);
  });

  it("can take a sense away", () => {
    const table = stage("While deafened, the brute can't use its blindsight.");
    const rangeAfter = (change) => (table.run(change), table.run(settle()), statsOf(table.of("m")).senses.blindsight);
    expect([rangeAfter(applyStatus("m", "deafened")), rangeAfter(cure("m", "deafened"))]).toEqual([0, 30]);
  });

  it("are unread if it is about another creature", () => {
    expect(verdictOn("The brute is invisible if the target is prone.")).toBe("unread");
  });

  it.each([
    [undefined, 20],
    ["sand", 20],
    ["swamp", 25],
  ])("heed the landscape %s", (landscape, hp) => {
    const text = "While in a forest or a marsh, the brute regains 5 hit points at the start of its turn.";
    const table = stage(text, { state: { hp: 20 }, options: { landscape } });
    table.start("m");
    expect(table.of("m").hp).toBe(hp);
  });
});

describe("ability checks", () => {
  const modesOf = (table) =>
    ["athletics", "stealth", "perception"].map((skill) => checkMode(table.state, table.of("m"), skill)[0]).join("");

  it.each([
    ["In sunlight, the brute has disadvantage on ability checks.", { sunlight: true }, "ddd"],
    ["In sunlight, the brute has disadvantage on ability checks.", {}, "nnn"],
    ["The brute has advantage on Strength and Wisdom checks.", {}, "ana"],
    ["The brute has disadvantage on Perception checks that rely on sight.", {}, "nnd"],
    ["The brute has advantage on Stealth checks to hide in grassland.", { landscape: "grass" }, "nan"],
    ["The brute has advantage on Stealth checks to hide in grassland.", {}, "nnn"],
  ])("%s %j", (text, options, modes) => expect(modesOf(stage(text, { options }))).toBe(modes));

  it("have advantage to escape only while it is held, and so have its saves", () => {
    const table = stage("The brute has advantage on saves and ability checks to escape grapples.");
    expect(modesOf(table)).toBe("nnn");
    expect(statsOf(table.of("m")).rolls.map(({ roll }) => roll.if?.[0].kind)).toEqual(["has", "has"]);
    table.run(applyEffect("m", condition("grappled"), "h"));
    expect(modesOf(table)).toBe("ann");
  });

  it("give no advantage on all saves where the purpose is unknown", () => {
    expect(verdictOn("The brute has advantage on saves and ability checks made to stay awake.")).toBe("unread");
  });
});

describe("defences", () => {
  it("keep a condition off the allies in an aura", () => {
    const others = [monster("near", [1, 3]), monster("far", [1, 4])];
    const table = stage("Each ally within 10 feet of the brute can't be frightened.", { others });
    for (const id of ["near", "far"]) table.run(applyStatus(id, "frightened"));
    expect([table.conditions("near"), table.conditions("far")]).toEqual([[], ["frightened"]]);
  });

  it("halve the damage of a failed save of any ability", () => {
    const impacts = [
      {
        test: Save.of({ abilities: ["con"], dc: 30, half: true }),
        outcomes: [Then.damage([{ formula: "10", type: "cold" }])],
      },
    ];
    const text =
      "If the brute is subjected to an effect that allows it to make a save to take only half damage, it instead takes no damage if it succeeds on the save, and only half damage if it fails.";
    const table = stage(text, { foe: { actions: [{ ...blade("chill"), attack: undefined, impacts }] } });
    table.use("h", "chill", ["m"], [2]);
    expect(table.of("m").hp).toBe(35);
  });

  it("hold it at 1 HP once, where no uses are counted", () => {
    const text = "If the brute would take 9 or less damage that would reduce it to 0 hp, it drops to 1 hp instead.";
    const table = stage(text, { state: { hp: 3 } });
    table.use("h", "sword", ["m"], [15, 2]);
    expect(table.of("m").hp).toBe(1);
    table.start("h");
    table.use("h", "sword", ["m"], [15, 2]);
    expect(table.of("m").dead).toBe(true);
  });
});

it("sees through a fog that blinds its enemy", () => {
  const table = stage("The brute can see through areas obscured by smoke or mist.");
  const zone = Grant.zone({ area: { shape: "emanation", size: 60 }, affects: "any", events: [], obscures: true });
  table.run(applyEffect("h", { id: "fog", name: "Fog", modifiers: [zone], ends: [] }, "h"));
  const [self, foe] = [{ ...table.of("m"), position: { x: 1, y: 9, z: 0 } }, table.of("h")];
  expect([perceives(table.state, self, foe), perceives(table.state, foe, self)]).toEqual([true, false]);
});

it("passes the kinds of difficult terrain that its text names", () => {
  const table = stage("Difficult terrain made of loose rocks or mud doesn't cost the brute extra movement.");
  expect(statsOf(table.of("m")).passes).toEqual(["rocks", "mud"]);
});

it.each([
  ["that are flying", { z: 2 }, 10, true],
  ["that are flying", { z: 0 }, 10, false],
  ["on the ground", { z: 0 }, 10, true],
  ["with an Intelligence of 4 or lower", { z: 0 }, 4, true],
  ["with an Intelligence of 4 or lower", { z: 0 }, 5, false],
  ["with an Intelligence of 5 or higher", { z: 0 }, 5, true],
])("picks creatures %s: %j, Intelligence %i", (which, { z }, int, holds) => {
  const table = stage(`The brute has advantage on attack rolls against creatures ${which}.`);
  const [self, foe] = table.state.combatants;
  const target = { ...foe, position: { ...foe.position, z }, profile: { ...foe.profile, abilities: { int } } };
  expect(meets(statsOf(self).rolls[0].roll.if, { state: table.state, self, target })).toBe(holds);
});

it.each([
  ["When a creature misses the brute with a melee attack, the attacker takes 4 cold damage.", "sword", [2], 26],
  ["When a creature deals fire damage to the brute, the attacker takes 4 cold damage.", "torch", [15, 1], 26],
  ["When a creature deals fire damage to the brute, the attacker takes 4 cold damage.", "sword", [15, 1], 30],
  ["When a creature deals 6 or more damage to the brute, the attacker takes 4 cold damage.", "sword", [15, 3], 26],
  ["When a creature deals 6 or more damage to the brute, the attacker takes 4 cold damage.", "sword", [15, 2], 30],
])("%s (%s, %j)", (text, key, dice, hp) => {
  const table = stage(text);
  table.use("h", key, ["m"], dice);
  expect(table.of("h").hp).toBe(hp);
});

it.each([
  ["Every 3 days without honey, the brute suffers one level of exhaustion.", "ignored"],
  ["Unless its nest has been burnt, a slain brute hatches anew in 1d4 weeks with all its hit points.", "ignored"],
  ["When it sulks, a scowl gives it advantage on Charisma checks.", "ignored"],
  ["After 1 hour in the mud, the brute has total cover.", "unread"],
  ["The brute knows the weather. It is under the effect of a blur spell.", "unread"],
  ["The brute can spend 1 minute to grow wings. It can then fly.", "unread"],
])("has a bearing on a fight or not: %s", (text, verdict) => expect(verdictOn(text)).toBe(verdict));

it("takes an AC that a text explains to be on the sheet", () => {
  const profile = profileOf([
    feature("Knack", "Warts give the brute a +2 bonus to AC (included above)."),
    feature("Odd AC"),
  ]);
  expect([profile.unread, profile.traits]).toEqual([[], []]);
});

describe("an identifier", () => {
  const GERMAN = "Der Rohling wird sehr schnell furchtbar wütend.";
  const heals = () => [activity("heal", { cost: "", damage: [["5", "healing"]] })];
  const hurts = () => [activity("damage", { cost: "", damage: [["1d10", "piercing"]] })];

  it.each([
    ["Regeneration", heals, { when: { event: "turn-start" }, impacts: [{ outcomes: [Then.heal("5")] }] }],
    ["Barbed Hide", hurts, { impacts: [{ if: [If.grappled("self")], outcomes: [{ parts: [{ formula: "1d10" }] }] }] }],
    ["Berserk", () => [], { impacts: [{ outcomes: [{ kind: "table" }] }] }],
    ["Freeze", () => [], { when: { if: [If.up(), If.damageType("cold")] } }],
    ["Aversion to Fire", () => [], { when: { if: [If.up(), If.damageType("fire")] } }],
    ["Aura of Authority", () => [], { kind: "aura", feet: 10, includesSelf: true }],
  ])("stands for a trait in another language: %s", (name, activities, modifier) => {
    const { unread, traits } = profileOf([feature(name, GERMAN, activities())]);
    expect([unread, traits[0].modifiers]).toMatchObject([[], [modifier]]);
  });

  it.each([
    ["Aggressive", "2014", [{ cost: "bonus", movement: { feet: 30, approach: true } }]],
    ["Shadow Stealth", "2014", [{ cost: "bonus", maneuvers: ["hide"], requires: { self: [{ kind: "light" }] } }]],
    ["Rampage", "2014", [{ cost: "bonus", requires: { priorAction: { outcome: "kill" } } }]],
    ["Rampage", "2024", [{ cost: "bonus", requires: { self: [If.bears("rampage")] } }]],
  ])("stands for an action in another language: %s %s", (name, rules, wanted) => {
    for (const activities of [[], [utility("bonus")]]) {
      const { unread, actions } = profileOf(
        [weapon("Biss", "", undefined, { identifier: "bite" }), feature(name, GERMAN, activities)],
        { rules },
      );
      expect([unread, actions.filter(({ cost }) => cost === "bonus").slice(0, 1)]).toMatchObject([[], wanted]);
    }
  });

  it("does not excuse a text that has grown", () => {
    const text = "A rider of the brute can be granted its resistance to fire damage.";
    const name = "Confer Fire Resistance";
    expect([
      verdictOn(text, name),
      verdictOn(`${text} That rider can't be charmed or frightened by anyone.`, name),
    ]).toEqual(["ignored", "unread"]);
  });
});
