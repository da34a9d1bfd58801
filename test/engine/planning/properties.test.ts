import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { exploreTurn } from "../../../src/engine/planning/explorer.js";
import { actionByKey, actionsOf } from "../../../src/engine/rules/economy/basic-actions.js";
import { freshBudget, spendAction } from "../../../src/engine/rules/economy/budget.js";
import { combatantOf, withCombatant } from "../../../src/engine/rules/creature/creature.js";
import { knowsOf } from "../../../src/engine/rules/perception/knowledge.js";
import { targetsInArea } from "../../../src/engine/rules/targeting/targeting.js";
import { boardOf } from "../../../src/engine/board/board.js";
import { aimedPlacements, pointPlacements } from "../../../src/engine/board/placements.js";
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

const positionsOf = (kinds, first = kinds) =>
  fc
    .record({
      own: fc.constantFrom(...first),
      cells: fc.uniqueArray(fc.nat(SIDE * SIDE - 1), { minLength: 16, maxLength: 24 }),
      creatures: fc.array(
        fc.record({
          kind: fc.constantFrom(...kinds),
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
    .map(({ cells, own: self, creatures, grid, rules, temperament, ...options }) => {
      const mark = (cell) => (cells.indexOf(cell) < 5 ? "." : "#~"[cells.indexOf(cell) % 2]);
      const map = Array.from({ length: SIDE }, (_, y) =>
        Array.from({ length: SIDE }, (_, x) => mark(y * SIDE + x)).join(""),
      );
      const placed = creatures.map(({ kind, ...own }, n) =>
        (n % 2 ? hero : monster)(
          `c${n}`,
          [cells[n] % SIDE, Math.floor(cells[n] / SIDE)],
          { speed: 20, ...(n === 0 ? self : kind) },
          { ...own, temperament },
        ),
      );
      return fight(placed, { map, rules, options, board: { grid, ceiling: 2 } });
    });

const positions = positionsOf(KINDS);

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

/** Takes the steps with every roll missing its mark, as far as the first refusal. */
function after(start, steps) {
  let [state, budget] = [start, freshBudget()];
  for (const step of steps) {
    const refusal = checkStep(state, "c0", step, budget);
    if (refusal || step.type === "pass") return { state, budget, refusal };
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
  return { state, budget };
}

const refusalOf = (start, steps) => after(start, steps).refusal;

const stepOf = ({ key, id, cost }, targets, more) => ({ type: "action", key, id, cost, targets, ...more });

/** Whether the rules allow the action on the target here, or after a straight walk. An area must spare its maker. */
function isLegalSomehow(start, action, target) {
  const { x, y } = start.combatants[0].position;
  const walks = [-1, 0, 1].flatMap((dx) =>
    [-1, 0, 1].flatMap((dy) =>
      [1, 2, 4].map((length) => Array.from({ length }, (_, n) => ({ x: x + dx * (n + 1), y: y + dy * (n + 1), z: 0 }))),
    ),
  );
  return [[], ...walks.map((path) => [{ type: "move", mode: "walk", path }])].some((steps) => {
    const { state, budget, refusal } = after(start, steps);
    if (refusal) return false;
    const [self] = state.combatants;
    const { area: shape, range } = action.targeting;
    const board = boardOf(state.board);
    const placements = !shape
      ? [undefined]
      : range === 0
        ? aimedPlacements(board, shape, self, [target], [0]).map(({ placement }) => placement)
        : pointPlacements(board, shape, [target], [0]).flatMap((group) => group.placements);
    return placements.some((placement) => {
      const targets = placement ? targetsInArea(state, self, action, placement).map(({ id }) => id) : [target.id];
      const isSuicide = placement && targets.includes("c0");
      return (
        targets.includes(target.id) &&
        !isSuicide &&
        !checkStep(state, "c0", stepOf(action, targets, { placement }), budget)
      );
    });
  });
}

const darts = power("darts", [{ outcomes: [Then.damage([{ formula: "1d4 + 1", type: "force" }])] }], { range: 30 });
const VOLLEY = { actions: [weapon("sword"), { ...darts, targeting: { ...darts.targeting, count: 3, repeats: true } }] };
const routineOf = (...counts) => [{ slots: counts.map(([key, count]) => ({ options: [key], count })) }];
const MULTIATTACKERS = [
  KINDS[3],
  {
    fly: 40,
    actions: [weapon("bite", { range: 10, damage: "3d10" }), weapon("claw", { damage: "1d4" })],
    multiattack: routineOf(["bite", 1], ["claw", 2]),
  },
  {
    actions: [weapon("axe", { damage: "2d12" }), weapon("dart", { range: 20, longRange: 60, damage: "1", bonus: 0 })],
    multiattack: routineOf(["axe", 2], ["dart", 2]),
  },
];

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

  it('"why not" finds a legal plan for each action on each creature that has one', () =>
    fc.assert(
      fc.property(positionsOf(KINDS, [...KINDS.slice(2), VOLLEY]), (state) => {
        const [self, ...others] = state.combatants;
        for (const action of actionsOf(self, state.rules).filter(({ targeting }) => targeting.affects)) {
          for (const target of others.filter((each) => knowsOf(state, self, each))) {
            if (!isLegalSomehow(state, action, target)) continue;
            const insist = { actionId: action.id, targetId: target.id };
            const { steps } = exploreTurn(state, "c0", { insist }).bestPath;
            expect(
              steps.some(({ id, targets }) => id === action.id && targets.includes(target.id)),
              JSON.stringify(insist),
            ).toBe(true);
            expect(refusalOf(state, steps)).toBeUndefined();
          }
        }
      }),
      { seed: 20, numRuns: 40, endOnFailure: true },
    ));

  it("no plan leaves out an attack of its Multiattack that has a target in reach, nor does the plan after a step", () =>
    fc.assert(
      fc.property(positionsOf(KINDS, MULTIATTACKERS), fc.constantFrom(0.5, 1), (position, threshold) => {
        // They outlast the turn, so that no attack is wasted.
        const combatants = position.combatants.map((each) => ({ ...each, hp: 200, maxHp: 200 }));
        const start = { ...position, combatants };
        const { bestPath, alternatives } = exploreTurn(start, "c0", { threshold });
        const begun = bestPath.steps.slice(0, bestPath.steps.findIndex(({ targets }) => targets?.length) + 1);
        const midway = after(start, begun);
        const rest = exploreTurn(midway.state, "c0", { threshold, budget: midway.budget }).bestPath.steps;
        for (const steps of [bestPath.steps, ...alternatives.map((path) => path.steps), [...begun, ...rest]]) {
          const { state, budget } = after(start, steps);
          if (budget.routineLength === 0) continue;
          const [self] = state.combatants;
          const foes = state.combatants.filter(
            (each) =>
              each.side !== self.side &&
              knowsOf(start, combatants[0], each) &&
              knowsOf(midway.state, midway.state.combatants[0], each),
          );
          const left = self.profile.actions.flatMap((action) => foes.map(({ id }) => stepOf(action, [id])));
          expect(left.filter((step) => !checkStep(state, "c0", step, budget))).toEqual([]);
        }
      }),
      { seed: 20, numRuns: 80, endOnFailure: true },
    ));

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
