import { describe, expect, it } from "vitest";
import { Save, Then } from "../../../src/engine/model/build.js";
import { sanctuary } from "../../../src/engine/model/idioms.js";
import { appraise, worthOfUse } from "../../../src/engine/planning/reactions/reaction-worth.js";
import { carryOut } from "../../../src/engine/rules/procedure/action.js";
import { runSync } from "../../../src/engine/rules/procedure/run.js";
import { typicalDamage } from "../../../src/engine/scoring/estimate/matchup.js";
import { Referee, seededDice } from "../../../src/engine/simulation/referee.js";
import { fight, hero, monster, power, weapon } from "../../support/creatures.js";

const trait = (...modifiers) => ({ traits: [{ id: "knack", name: "Knack", modifiers }] });

/** One use of the action by `a` on `b`, who has AC 14, +0 to saves and a sword. */
function planned(action, { own = {}, foe = {}, state = {}, others = [] } = {}) {
  const table = fight([
    monster("a", [3, 3], { actions: [action, weapon("club")], ...own }),
    hero("b", [4, 3], foe, state),
    ...others,
  ]);
  const [self, target] = table.combatants;
  const odds = [];
  return {
    value: worthOfUse(appraise(table, self), action, [target], odds),
    ...odds[0],
    typical: typicalDamage(table, self, target, action),
  };
}

const sword = (...outcomes) => weapon("sword", { riders: [{ outcomes }] });

describe("a plan counts", () => {
  it("a damage penalty: 60% of hits for 4 less 1d4, which leaves 1.5", () => {
    const own = trait({ kind: "damagePenalty", formula: "1d4" });
    const { expectedDamage, typical } = planned(weapon("bite", { damage: "4" }), { own });
    expect([expectedDamage, typical]).toEqual([expect.closeTo(0.9), expect.closeTo(0.9)]);
  });

  it("a push against one who fights hand to hand, and a pull against an archer", () => {
    const foe = { actions: [weapon("bow", { range: 80, longRange: 320 })] };
    const gain = (feet, options) => planned(sword(Then.push(feet)), options).value - planned(sword(), options).value;
    expect([gain(10), gain(-10), gain(10, { foe }), gain(-10, { foe })].map((each) => each > 1e-9)).toEqual([
      true,
      false,
      false,
      true,
    ]);
  });

  it("a drain only where there is a healer", () => {
    const healer = hero("c", [9, 3], {
      actions: [power("cure", [{ outcomes: [Then.heal("10")] }], { affects: "ally" })],
    });
    const gain = (others) =>
      planned(sword({ kind: "drain", type: "ALL" }), { others }).value - planned(sword(), { others }).value;
    expect([gain([]), gain([healer]) > 0]).toEqual([expect.closeTo(0), true]);
  });

  it("what comes of a save that fails by 5: 6 of 20 rolls against DC 11", () => {
    const outcomes = [Then.ifFailedBy(5, Then.damage([{ formula: "10", type: "fire" }]))];
    expect(planned(power("sting", [{ test: Save.against("con", 11), outcomes }])).expectedDamage).toBeCloseTo(3);
  });

  it("damage that heals its target, as a loss", () => {
    const foe = { immunities: [{ type: "fire" }], ...trait({ kind: "absorbs", types: ["fire"] }) };
    const { value, expectedHealing } = planned(
      power("flame", [{ outcomes: [Then.damage([{ formula: "2d6", type: "fire" }])] }]),
      { foe, state: { hp: 10 } },
    );
    expect([value < 0, expectedHealing]).toEqual([true, expect.closeTo(7)]);
  });

  it("a ward that turns half of the attacks away", () => {
    expect(planned(sword(), { foe: trait(sanctuary(Save.against("wis", 11))) }).hitChance).toBeCloseTo(0.3);
  });
});

it("an ability that leads to itself happens once more, and no oftener", () => {
  const echo = power("echo", [{ outcomes: [Then.damage([{ formula: "1", type: "fire" }]), Then.use("echo")] }]);
  const state = fight([monster("a", [3, 3], { actions: [echo] }), hero("b", [4, 3])]);
  const table = new Referee(state, seededDice(1, state), () => ({ react: () => null }));
  runSync(carryOut("a", echo, { type: "action", key: "echo", id: "echo", cost: "action", targets: ["b"] }), table);
  expect([table.state.combatants[1].hp, planned(echo).expectedDamage]).toEqual([28, 2]);
});
