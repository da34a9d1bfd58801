import { describe, expect, it } from "vitest";
import { TurnSearch } from "../../../src/engine/planning/search/search.js";
import { freshBudget } from "../../../src/engine/rules/economy/budget.js";
import { Appraisal } from "../../../src/engine/scoring/appraisal.js";
import { PositionScorer } from "../../../src/engine/scoring/position/position.js";
import { weightsFor } from "../../../src/engine/scoring/temperaments.js";
import { fight, hero, monster, power, weapon } from "../../support/creatures.js";
import { archer, plan } from "./first-plan.js";
import { Then } from "../../../src/engine/model/build.js";

describe("a Multiattack of a long and a short reach", () => {
  const actions = [weapon("tail", { range: 10, damage: "2d8" }), weapon("bite")];
  const slots = actions.map(({ key }) => ({ options: [key], count: 1 }));

  it.each([3, 5, 7])("is made from one place, by a creature that starts in row %i", (y) => {
    const self = monster("self", [1, y], { actions, multiattack: [{ slots }] });
    const { outline } = plan([self, hero("foe", [6, 5], { maxHp: 100 })]);
    expect([outline[0], ...outline.slice(1, 3).toSorted()]).toEqual(["move", "bite", "tail"]);
  });
});

describe("a search without pruning", () => {
  function searchWith(capacity, stats) {
    const state = fight([monster("self", [5, 5], stats), hero("left", [7, 4]), hero("right", [7, 6])]);
    const [self] = state.combatants;
    const appraisal = new Appraisal(state, self, weightsFor(self, "fair"));
    const scorer = new PositionScorer(appraisal, { rumours: [], hasActed: false });
    const unlimited = { beam: Infinity, variety: Infinity, breadth: Infinity, cells: Infinity, work: Infinity };
    const limits = { ...unlimited, bound: false, threshold: 0, plans: 1, capacity };
    const search = new TurnSearch(appraisal, scorer, freshBudget(), limits, () => true);
    search.run();
    return search;
  }
  const refusal = (limit) => `NPCTACTICIAN.Refusal.tooManyPlans {"limit":${limit}}`;

  it("is refused once it has more candidates than there is room for", () => {
    const stats = { speed: 0, actions: archer.actions, multiattack: [{ slots: [{ options: ["bow"], count: 4 }] }] };
    const { evaluated } = searchWith(Infinity, stats);
    expect(searchWith(2 * evaluated, stats).evaluated).toBe(evaluated);
    expect(() => searchWith(evaluated >> 1, stats)).toThrow(refusal(evaluated >> 1));
  });

  it("is refused sooner when each candidate reaches many cells", () => {
    const stats = { fly: 80, actions: [weapon("claw")], multiattack: [{ slots: [{ options: ["claw"], count: 2 }] }] };
    const { evaluated } = searchWith(Infinity, stats);
    expect(() => searchWith(evaluated, stats)).toThrow(refusal(evaluated));
  });

  it("is refused for the cells of a creature that can only move", () => {
    const stats = { fly: 80, actions: [] };
    const { evaluated } = searchWith(Infinity, stats);
    expect(() => searchWith(evaluated, stats)).toThrow(refusal(evaluated));
  });

  it("needs no room for the moves that follow a last action", () => {
    const stats = { fly: 80, actions: archer.actions };
    const bestWith = (capacity) => searchWith(capacity, stats).completePlans.ranked[0].value;
    // Enough for the moves before the shot, and not for those after each way to take it.
    expect(bestWith(400)).toBe(bestWith(Infinity));
  });
});

describe('"why not?"', () => {
  const foes = [hero("near", [6, 5]), hero("far", [10, 5])];
  const asking = (creatures, table) => plan(creatures, table, { insist: { targetId: "far" } }).targets;

  it.each([
    ["told to hold its place", { orders: { hold: { x: 5, y: 5, z: 0 } } }],
    ["told to spare the target", { orders: { spare: ["far"] } }],
    ["whose morale has broken", { hp: 1, temperament: "coward" }],
  ])("answers for a creature %s", (_, own) => {
    expect(asking([monster("self", [5, 5], {}, own), ...foes], { options: { morale: true } })).toContain("far");
  });

  it("answers about a statue", () => {
    const statue = hero("far", [10, 5], {}, { statuses: ["petrified"] });
    expect(asking([monster("self", [5, 5]), foes[0], statue])).toContain("far");
  });

  it("answers about a maneuver that is of no use", () => {
    const { outline } = plan([monster("self", [5, 5])], {}, { insist: { actionId: "disengage" } });
    expect(outline).toContain("disengage");
  });
});

describe("the pruned search", () => {
  it("finds a middle slot level when it is the cheapest that kills", () => {
    const levels = [1, 2, 3, 4, 5];
    const actions = levels.map((level) => ({
      ...power("bolt", [{ outcomes: [Then.damage([{ formula: `${10 * level}`, type: "force" }])] }]),
      key: `bolt-${level}`,
      spellLevel: level,
      spends: [{ resource: `spell${level}`, amount: 1 }],
    }));
    const resources = Object.fromEntries(levels.map((level) => [`spell${level}`, { kind: "slot", level, max: 4 }]));
    const { outline } = plan([monster("self", [5, 5], { actions, resources }), hero("foe", [9, 5], { maxHp: 30 })]);
    expect(outline).toContain("bolt-3");
  });

  it("looks past a crowd for an enemy whose hit points are worth far more", () => {
    const crowd = Array.from({ length: 12 }, (_, row) => hero(`guard-${row}`, [14, row], { maxHp: 80, speed: 0 }));
    const mage = hero("mage", [18, 13], { maxHp: 5, actions: [weapon("ray", { range: 120, damage: "6d10" })] });
    expect(plan([monster("self", [4, 13], archer), ...crowd, mage]).targets).toEqual(["mage"]);
  });
});
