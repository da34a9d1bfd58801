/** For generated abilities of every kind, what the planner shows is what the referee rolls in the long run. */

import { describe, expect, it } from "vitest";
import { actionSchema, effectSchema } from "../../src/engine/rules/mechanics/schemas.js";
import {
  ALTERATIONS,
  Draw,
  ENDINGS,
  MODIFIERS,
  OUTCOMES,
  REQUIREMENTS,
  SEQUEL,
  TESTS,
} from "../generated/mechanics.js";
import * as v from "valibot";
import { LANGUAGES, textOf } from "../../src/cli/texts.js";
import { Grant, If, Save, Then } from "../../src/engine/model/build.js";
import { EVENTS, NO_ANSWERS } from "../../src/engine/model/event.js";
import { FEATURES } from "../../src/engine/model/features.js";
import { appraise } from "../../src/engine/planning/reactions/reaction-worth.js";
import { freshBudget } from "../../src/engine/rules/economy/budget.js";
import { chanceToEscape, escapeHold } from "../../src/engine/rules/mechanics/endings/escape.js";
import { chanceToShakeOff } from "../../src/engine/rules/mechanics/endings/save.js";
import { changesBy } from "../../src/engine/rules/odds/answers.js";
import { carryOut } from "../../src/engine/rules/procedure/action.js";
import { raiseEvent } from "../../src/engine/rules/procedure/events.js";
import { runSync } from "../../src/engine/rules/procedure/run.js";
import { endTurn } from "../../src/engine/rules/procedure/turn.js";
import { applyUse } from "../../src/engine/scoring/outcome/apply-use.js";
import { emptyProjection } from "../../src/engine/scoring/outcome/projection.js";
import { Random } from "../../src/engine/simulation/random.js";
import { Referee, seededDice } from "../../src/engine/simulation/referee.js";
import { sayEffect } from "../../src/engine/wording/effects.js";
import { sayAction, sayTrait } from "../../src/engine/wording/say-back.js";
import { fight, hero, monster, power, weapon } from "../support/creatures.js";

const RUNS = 500;
const SIGMAS = 4.5;
/** The odds round once for each type of damage, and the table once for each part. */
const ROUNDING = 0.5;
const PASSIVE = { react: () => null, resist: () => false };

class Tally extends Referee {
  damage = 0;
  healing = 0;
  marks = new Set();

  applyDamage(request) {
    const taken = super.applyDamage(request);
    if (request.id === "b") this.damage += taken;
    return taken;
  }

  heal(request) {
    if (request.id === "b" && !request.temporary) this.healing += request.amount;
    super.heal(request);
  }

  addEffect(request) {
    if (request.id === "b") this.marks.add(request.effect.id);
    super.addEffect(request);
  }
}

function played(state, procedureOf) {
  const dice = seededDice(1, state);
  return Array.from({ length: RUNS }, () => {
    const table = new Tally(state, dice, () => PASSIVE);
    return { table, result: runSync(procedureOf(), table) };
  });
}

function expectMean(what, shown, values, slack = 0) {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length;
  const allowed = SIGMAS * Math.sqrt((variance + 1 / RUNS) / RUNS) + slack;
  expect(Math.abs(shown - mean), `${what}: shown ${shown}, rolled ${mean}`).toBeLessThanOrEqual(allowed);
}

function expectChance(what, shown, happened) {
  const allowed = SIGMAS * Math.sqrt((shown * (1 - shown) + 1e-9) / RUNS) + (shown > 0 && shown < 1 ? 1 / RUNS : 0);
  const share = happened.filter(Boolean).length / RUNS;
  expect(Math.abs(shown - share), `${what}: shown ${shown}, rolled ${share}`).toBeLessThanOrEqual(allowed);
}

function duel(action, own = [], theirs = [], effects = []) {
  const traitsOf = (modifiers) => [{ id: "knack", name: "Knack", modifiers }];
  const target = { size: "sm", maxHp: 2000, immunities: [{ type: "acid" }], traits: traitsOf(theirs) };
  return fight([
    monster("a", [3, 3], { actions: [action, weapon(SEQUEL)], traits: traitsOf(own) }),
    hero("b", [4, 3], target, { hp: 900, effects }),
  ]);
}

function expectWords(message) {
  for (const language of LANGUAGES) expect(textOf(message, language)).not.toMatch(/NPCTACTICIAN|\{\w+\}|undefined/);
}

function expectOddsRolled(impacts, attacks, own = [], theirs = []) {
  const action = attacks ? weapon("generated", { impacts }) : power("generated", impacts);
  v.parse(actionSchema, action);
  expectWords(sayAction(action, [action]));
  const state = duel(action, own, theirs);
  const [self, target] = state.combatants;
  const appraisal = appraise(state, self);
  const odds = [];
  const use = { action, from: self.position, targets: [target], budget: freshBudget() };
  const { effects } = applyUse(appraisal, emptyProjection(appraisal), use, odds).outcomes.get("b").outcome;
  const [{ hitChance = 0, expectedDamage, expectedHealing, dropChance }] = odds;

  const step = { type: "action", key: action.key, id: action.id, cost: "action", targets: ["b"] };
  const runs = played(state, () => carryOut("a", action, step));
  expectChance(
    "a hit",
    hitChance,
    runs.map(({ result }) => result.hit),
  );
  expectChance(
    "a drop",
    dropChance,
    runs.map(({ result }) => result.killed),
  );
  expectMean(
    "damage",
    expectedDamage,
    runs.map(({ table }) => table.damage),
    ROUNDING,
  );
  expectMean(
    "healing",
    expectedHealing,
    runs.map(({ table }) => table.healing),
    ROUNDING,
  );
  for (const id of new Set([
    ...effects.map(({ template }) => template.id),
    ...runs.flatMap(({ table }) => [...table.marks]),
  ])) {
    const shown = effects.find(({ template }) => template.id === id)?.chance ?? 0;
    if (id.startsWith("marker") || id === "dazzled")
      expectChance(
        id,
        shown,
        runs.map(({ table }) => table.marks.has(id)),
      );
  }
}

/** Each kind with a seed of its own, once with an attack roll and once without. */
function forEachKind(makers, check) {
  const cases = Object.keys(makers).flatMap((kind) => [true, false].map((attacks) => [kind, attacks]));
  it.each(cases)("%s, with an attack roll: %s", (kind, attacks) => {
    const seed = [...kind].reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) % 1_000_003, Number(attacks));
    const draw = new Draw(Random.seeded(seed));
    check(draw.member(makers, kind), draw, attacks);
  });
}

describe("an outcome", () =>
  forEachKind(OUTCOMES, (outcome, draw, attacks) => {
    const last = draw.impact(0, Save.of(draw.save()));
    expectOddsRolled([draw.impact(1), { ...last, outcomes: [...last.outcomes, outcome] }], attacks);
  }));

describe("a test", () =>
  forEachKind(TESTS, (test, draw, attacks) => {
    const nested = { test: Save.of(draw.save()), outcomes: [Then.branch(draw.impact(1, test))] };
    expectOddsRolled([draw.impact(1, test), nested, { ...draw.impact(1), onMiss: true }], attacks);
  }));

describe("a requirement", () =>
  forEachKind(REQUIREMENTS, (requirement, draw, attacks) =>
    expectOddsRolled(
      [requirement, If.not(requirement)].map((each) => ({ ...draw.impact(0), if: [each] })),
      attacks,
    ),
  ));

describe("a modifier", () =>
  forEachKind(MODIFIERS, (modifier, draw, attacks) => {
    expectWords(sayTrait({ id: "knack", name: "Knack", modifiers: [modifier] }, []));
    const impacts = [{ ...draw.impact(0), test: undefined }, draw.impact(1)];
    expectOddsRolled(impacts, attacks, [modifier]);
    expectOddsRolled(impacts, attacks, [], [modifier]);
  }));

describe("an alteration", () =>
  forEachKind(ALTERATIONS, (change, draw) => {
    const ability = Grant.ability({ event: "attacked" }, "cause", {
      test: Save.of(draw.save()),
      outcomes: [Then.alter(change)],
    });
    expectWords(sayTrait({ id: "knack", name: "Knack", modifiers: [ability] }, []));
    const alone = duel(weapon("generated"), [], [ability]);
    const state = { ...alone, combatants: [...alone.combatants, hero("c", [5, 3])] };
    const event = { event: "attacked", by: "a", targets: ["b"], total: 14, ac: 14 };
    const [target, self] = state.combatants;
    const [{ chance }] = changesBy(ability, { state, self, target, event });
    const altered = ({ result }) => JSON.stringify(result) !== JSON.stringify(NO_ANSWERS);
    expectChance("the change", chance, played(state, () => raiseEvent(event)).map(altered));
  }));

describe("an ending", () =>
  forEachKind(ENDINGS, (ending) => {
    const effect = { key: "held", id: "held", name: "Held", sourceId: "a", ends: [ending] };
    v.parse(effectSchema, effect);
    expectWords(sayEffect(effect, []));
    const state = duel(weapon("generated"), [], [], [effect]);
    const [source, bearer] = state.combatants;
    const shakes = ["save", "worsens"].includes(ending.kind)
      ? chanceToShakeOff(state, ending, bearer, effect, source)
      : 0;
    function* struggle() {
      yield* escapeHold(state, bearer);
      yield* endTurn("b");
    }
    const isFree = ({ table }) => table.state.combatants[1].effects.length === 0;
    expectChance(
      "its end in one turn",
      shakes + chanceToEscape(state, bearer, effect, source),
      played(state, struggle).map(isFree),
    );
  }));

it("has words for every feature and event", () => {
  const abilities = EVENTS.map((event) => Grant.ability({ event }, "self"));
  expectWords(sayTrait({ id: "all", name: "All", modifiers: [...FEATURES.map(Grant.feature), ...abilities] }, []));
});
