import { describe, expect, it } from "vitest";
import { shouldResist, shouldUseReaction } from "../../../src/engine/planning/reactions/reactions.js";
import { opportunityAttacks } from "../../../src/engine/rules/movement/opportunity.js";
import { REACTION_THRESHOLD } from "../../../src/engine/scoring/weights.js";
import { altering, ANY_SPELL, fight, HALVES, hero, monster, power, weapon } from "../../support/creatures.js";
import { Save, Then } from "../../../src/engine/model/build.js";
import { countering } from "../../../src/engine/model/idioms.js";

const club = weapon("club", { damage: "3d8 + 5" });
const slots = { spell1: { kind: "slot", level: 1, max: 3 }, spell3: { kind: "slot", level: 3, max: 2 } };
const reaction = (id, when, impact, rest = {}) => ({
  ...power(id, [impact]),
  cost: "reaction",
  targeting: { type: "self" },
  when,
  ...rest,
});
const parry = reaction("parry", { event: "attacked" }, altering({ kind: "armor", bonus: 2 }));
const counter = reaction("counter", ANY_SPELL, countering({ checkBonus: 3 }), {
  spellLevel: 3,
  spends: [{ resource: "spell3", amount: 1 }],
});

function advice(option, trigger, others = []) {
  const state = fight([
    monster("self", [5, 5], { actions: [weapon("sword"), option], resources: slots }),
    hero("foe", [6, 5], { actions: [club] }),
    ...others,
  ]);
  return shouldUseReaction(state, "self", { by: "foe", targets: ["self"], ...trigger }, [option]);
}

describe("reactions", () => {
  it.each([
    [13, false, null],
    [14, false, "parry"],
    [15, false, "parry"],
    [16, false, null],
    [15, true, null],
  ])("+2 on AC 14 against a total of %i (critical: %s) gives %s", (total, critical, use) => {
    expect(advice(parry, { event: "attacked", action: club, total, ac: 14, critical }).use?.id ?? null).toBe(use);
  });

  it("takes a plain opportunity attack, with nothing to keep the reaction for", () => {
    const [attack] = opportunityAttacks(monster("self", [0, 0]));
    const state = fight([monster("self", [5, 5]), hero("foe", [6, 5])]);
    expect(shouldUseReaction(state, "self", { event: "leaves-reach", by: "foe", targets: [] }, [attack])).toMatchObject(
      { use: attack, cost: 0 },
    );
  });

  it("halves a heavy blow, but keeps the reaction when a scratch comes before it", () => {
    const dodge = reaction("dodge-blow", { event: "damaged" }, altering(HALVES));
    expect(REACTION_THRESHOLD).toBe(0.6);
    expect([20, 1].map((amount) => advice(dodge, { event: "damaged", amount }).use)).toEqual([dodge, null]);
  });

  const spell = (formula, spellLevel) =>
    power("spell", [{ outcomes: [Then.damage([{ formula, type: "fire" }])] }], { spellLevel });
  it("counters a deadly spell, and lets a trifle pass", () => {
    expect(
      [spell("8d6", 3), spell("1", 0)].map((action) => advice(counter, { event: "spell-cast", action }).use),
    ).toEqual([counter, null]);
  });

  it("knows that a higher spell needs a check: DC 15 at +3", () => {
    expect(advice(counter, { event: "spell-cast", action: spell("8d6", 5) }).reason.values.chance).toBe(45);
  });
});

describe("Legendary Resistance", () => {
  const resists = (impact, hp = 200) => {
    const boss = monster(
      "boss",
      [5, 5],
      { maxHp: 200, actions: [club], resources: { legres: { kind: "legendary-resistances", max: 3 } } },
      { hp },
    );
    return shouldResist(fight([boss, hero("foe", [7, 5], { maxHp: 100 })]), "boss", "foe", {
      test: Save.of({ abilities: ["wis"], dc: 18, half: true }),
      ...impact,
    });
  };
  const damage = { outcomes: [Then.damage([{ formula: "4d6", type: "fire" }])] };

  it("is spent on paralysis", () =>
    expect(resists({ outcomes: [Then.effect({ id: "hold", name: "", conditions: ["paralyzed"], ends: [] })] })).toBe(
      true,
    ));
  it("is kept against a little damage, unless that would kill", () =>
    expect([resists(damage), resists(damage, 10)]).toEqual([false, true]));
});
