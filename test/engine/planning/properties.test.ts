import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { exploreTurn } from "../../../src/engine/planning/explorer.js";
import { actionByKey } from "../../../src/engine/rules/economy/basic-actions.js";
import { freshBudget, spendAction } from "../../../src/engine/rules/economy/budget.js";
import { combatantOf, withCombatant } from "../../../src/engine/rules/creature/creature.js";
import { checkStep } from "../../../src/engine/rules/targeting/legality.js";
import { walkPath } from "../../../src/engine/rules/movement/walk-path.js";
import { TEMPERAMENTS } from "../../../src/engine/model/state.js";
import { dropCaches } from "../../../src/engine/scoring/caches.js";
import { bonusManeuver, fight, hero, monster, power, weapon } from "../../support/creatures.js";
import { Grant, Save, Then, Until } from "../../../src/engine/model/build.js";

const SIDE = 9;
const save = { abilities: ["dex"], dc: 13, half: true };
const area = (id, shape, size, range) => ({
  ...power(id, [{ test: Save.of(save), outcomes: [Then.damage([{ formula: "3d6", type: "fire" }])] }], {
    spends: [{ resource: "spell1", amount: 1 }],
    spellLevel: 1,
  }),
  targeting: { type: "area", area: { shape, size }, range, affects: "any" },
});
const resources = { spell1: { kind: "slot", level: 1, max: 2 } };
const prone = { id: "prone", name: "", conditions: ["prone"], ends: [] };
const bless = {
  id: "bless",
  name: "Bless",
  modifiers: [Grant.roll({ on: "attack", bonus: "1d4" })],
  ends: [Until.concentration()],
};
const hold = { id: "hold", name: "Hold", conditions: ["paralyzed"], ends: [Until.save(save), Until.concentration()] };
const leap = { ...power("leap", [], { cost: "bonus" }), targeting: { type: "teleport", range: 15 } };

const KINDS = [
  {},
  { actions: [] },
  {
    actions: [
      weapon("sword"),
      weapon("bow", { range: 20, longRange: 60 }),
      bonusManeuver("disengage"),
      bonusManeuver("dash"),
      bonusManeuver("hide"),
    ],
  },
  {
    actions: [
      weapon("bite", { riders: [{ test: Save.of({ ...save, half: false }), outcomes: [Then.effect(prone)] }] }),
      weapon("tail", { range: 10 }),
    ],
    multiattack: [
      {
        slots: [
          { options: ["bite"], count: 1 },
          { options: ["tail"], count: 1 },
        ],
      },
    ],
    traits: [{ id: "pack-tactics", name: "", modifiers: [Grant.feature("pack-tactics")] }],
  },
  { fly: 20, speed: 10, actions: [weapon("sword"), area("breath", "cone", 15, 0)], resources },
  {
    actions: [
      area("burst", "sphere", 10, 30),
      power("hold", [{ test: Save.of(save), outcomes: [Then.effect(hold)] }], { concentration: true }),
      leap,
    ],
    resources,
  },
  {
    actions: [
      weapon("sword"),
      power("cure", [{ outcomes: [Then.heal("1d8")] }], { affects: "ally", cost: "bonus" }),
      power("bless", [{ outcomes: [Then.effect(bless)] }], { affects: "ally", count: 3, concentration: true }),
    ],
  },
];
const GRIDS = [
  ...["equidistant", "alternating-1", "exact", "illegal"].map((diagonals) => ({ kind: "square", diagonals })),
  { kind: "hex", staggered: "rows", shifted: "odd" },
];

const positions = fc
  .record({
    cells: fc.uniqueArray(fc.nat(SIDE * SIDE - 1), { minLength: 16, maxLength: 24 }),
    creatures: fc.array(
      fc.record({
        kind: fc.constantFrom(...KINDS),
        hp: fc.integer({ min: 1, max: 30 }),
        statuses: fc.subarray(["prone", "poisoned", "invisible", "grappled"], { maxLength: 1 }),
      }),
      { minLength: 2, maxLength: 5 },
    ),
    grid: fc.constantFrom(...GRIDS),
    rules: fc.constantFrom("2014", "2024"),
    temperament: fc.constantFrom(...TEMPERAMENTS),
    knowsPositions: fc.boolean(),
    flanking: fc.boolean(),
  })
  .map(({ cells, creatures, grid, rules, temperament, ...options }) => {
    const mark = (cell) => (cells.indexOf(cell) < 5 ? "." : "#~"[cells.indexOf(cell) % 2]);
    const map = Array.from({ length: SIDE }, (_, y) =>
      Array.from({ length: SIDE }, (_, x) => mark(y * SIDE + x)).join(""),
    );
    const placed = creatures.map(({ kind, ...own }, n) =>
      (n % 2 ? hero : monster)(
        `c${n}`,
        [cells[n] % SIDE, Math.floor(cells[n] / SIDE)],
        { speed: 20, ...kind },
        { ...own, temperament },
      ),
    );
    return fight(placed, { map, rules, options, board: { grid, ceiling: 2 } });
  });

const CARRIED = [undefined, undefined, { bright: 5, dim: 10 }, { bright: 0, dim: 5, darkness: true }];

/** The same at night, with one lamp, and with what each creature carries and sees. */
const nights = fc
  .tuple(
    positions,
    fc.nat(SIDE - 1),
    fc.array(fc.tuple(fc.constantFrom(...CARRIED), fc.constantFrom(0, 15)), { minLength: 5, maxLength: 5 }),
  )
  .map(([state, x, eyes]) => ({
    ...state,
    lighting: { ambient: "dark", lamps: [{ position: { x, y: x, z: 0 }, bright: 5, dim: 15 }] },
    combatants: state.combatants.map(({ profile, ...creature }, n) => ({
      ...creature,
      light: eyes[n][0],
      profile: { ...profile, senses: { ...profile.senses, darkvision: eyes[n][1] } },
    })),
  }));

function holds(numRuns, check) {
  fc.assert(fc.property(positions, check), { seed: 20, numRuns });
  fc.assert(fc.property(nights, check), { seed: 20, numRuns: numRuns / 5 });
}

/** Takes the steps with every roll missing its mark, and returns the first refusal. */
function refusalOf(start, steps) {
  let [state, budget] = [start, freshBudget()];
  for (const step of steps) {
    const refusal = checkStep(state, "c0", step, budget);
    if (refusal || step.type === "pass") return refusal;
    const self = combatantOf(state, "c0");
    const position = step.path?.at(-1) ?? step.destination ?? self.position;
    budget =
      step.type === "move"
        ? walkPath(state, self, step, budget).budget
        : spendAction(state, self, actionByKey(self, state.rules, step.key), step.targets, budget);
    state = withCombatant(state, {
      ...self,
      position,
      effects: self.effects.filter(({ id }) => step.id !== "stand" || id !== "prone"),
    });
  }
  return undefined;
}

describe("over random positions", () => {
  it("every plan is legal and ends where it says, and its terms are finite and add up", () =>
    holds(150, (state) => {
      const { bestPath, alternatives } = exploreTurn(state, "c0");
      for (const { steps, terms, totalValue, finalCell } of [bestPath, ...alternatives]) {
        expect(steps.length).toBeGreaterThan(0);
        expect(refusalOf(state, steps)).toBeUndefined();
        expect(
          steps.reduce((at, step) => step.path?.at(-1) ?? step.destination ?? at, state.combatants[0].position),
        ).toEqual(finalCell);
        expect(steps.some((step, n) => step.type === "move" && steps[n + 1]?.type === "move")).toBe(false);
        expect(Object.values(terms).every(Number.isFinite)).toBe(true);
        expect(Object.values(terms).reduce((sum, term) => sum + term)).toBeCloseTo(totalValue, 9);
      }
    }));

  it("a plan that is kept on the same table has the same steps, odds, reason and score", () =>
    holds(150, (state) => {
      const { bestPath, alternatives } = exploreTurn(state, "c0");
      for (const path of [bestPath, ...alternatives]) {
        const { kept } = exploreTurn(state, "c0", { keep: path.steps, alternatives: 0 });
        expect(kept).toMatchObject({ steps: path.steps, reason: path.reason, finalCell: path.finalCell });
        expect(kept.totalValue).toBeCloseTo(path.totalValue, 6);
      }
    }));

  it("caching never changes a plan, nor does a copy of the state", () =>
    holds(60, (state) => {
      for (const { id } of state.combatants) exploreTurn(state, id);
      const warm = exploreTurn(state, "c0");
      dropCaches();
      expect(exploreTurn(structuredClone(state), "c0")).toEqual(warm);
    }));

  it("the bound alone loses nothing against the exhaustive search", () =>
    holds(80, (state) => {
      const best = (options) => exploreTurn(state, "c0", { alternatives: 0, ...options }).bestPath.totalValue;
      expect(best({ threshold: 0 })).toBeCloseTo(best({ exhaustive: true }), 1);
    }));

  it("the harshest threshold still returns a legal plan", () =>
    holds(60, (state) => {
      const { bestPath } = exploreTurn(state, "c0", { threshold: 1, alternatives: 0 });
      expect(bestPath.reason.key).not.toContain("impossible");
      expect(refusalOf(state, bestPath.steps)).toBeUndefined();
    }));
});

it("returns a plan when every value is negative", () => {
  const state = fight([
    monster("c0", [0, 0], { actions: [] }, { statuses: ["restrained"] }),
    hero("foe", [2, 0], { actions: [weapon("pike", { range: 10 })] }),
  ]);
  const { bestPath } = exploreTurn(state, "c0");
  expect(bestPath.totalValue).toBeLessThan(0);
  expect(refusalOf(state, bestPath.steps)).toBeUndefined();
});
