import { expect, it } from "vitest";
import { Journal } from "../../../src/dnd5e/perform/undo/journal.js";
import { freshBudget } from "../../../src/engine/rules/economy/budget.js";
import { isUp } from "../../../src/engine/rules/creature/creature.js";
import { legendaryActors } from "../../../src/engine/rules/economy/legendary.js";
import { runAsync } from "../../../src/engine/rules/procedure/run.js";
import { performStep } from "../../../src/engine/rules/procedure/step.js";
import { endTurn, startTurn } from "../../../src/engine/rules/procedure/turn.js";
import { takesTurn } from "../../../src/engine/rules/creature/effective-stats.js";
import { MAX_ROUNDS } from "../../../src/engine/simulation/fight.js";
import { policyNamed } from "../../../src/engine/simulation/policies/named.js";
import { Random } from "../../../src/engine/simulation/random.js";
import { audited } from "../../support/real-dnd5e/audit.js";
import { realTable } from "../../support/real-dnd5e/real-table.js";

const POLICY = policyNamed("tactician");

/** The sides face each other across 25 ft, and take their turns alternately. */
function castOf(sides) {
  const entries = Object.entries(sides).flatMap(([side, paths], column) =>
    paths.map((path, row) => [`${side}${row}`, { path, side, at: [6 + column * 7, 2 + row * 4] }]),
  );
  return Object.fromEntries(entries.sort(([, a], [, b]) => a.at[1] - b.at[1]));
}

function isDecided({ combatants }) {
  return new Set(combatants.filter(isUp).map(({ side }) => side)).size < 2;
}

async function act(stage, table, id, kind) {
  let budget = freshBudget(kind);
  let steps = [];
  while (!isDecided(stage.state()) && takesTurn(stage.creature(id), stage.state().rules)) {
    if (steps.length === 0) steps = [...POLICY.plan(stage.state(), id, budget).steps];
    const step = steps.shift();
    if (!step || step.type === "pass") return;
    const result = await runAsync(performStep(id, step, budget), table);
    expect(result.refusal).toBeUndefined();
    budget = result.budget;
    if (result.replan) steps = [];
  }
}

async function playTurn(stage, table, id) {
  if (stage.creature(id).dead) return;
  await runAsync(startTurn(id), table);
  await act(stage, table, id, "turn");
  await runAsync(endTurn(id), table);
  for (const legend of legendaryActors(stage.state(), id)) await act(stage, table, legend.id, "legendary");
}

async function open(world, rules, sides, seed) {
  const stage = await realTable(world, rules, castOf(sides), POLICY);
  const random = Random.seeded(seed);
  world.rollDie = (faces) => random.die(faces);
  return { stage, ...audited(world, stage) };
}

/** `encounters` maps a name to the paths of each side's creatures. */
export function describeFights(world, rules, encounters) {
  const cases = Object.keys(encounters).flatMap((name) => [1, 2].map((seed) => [name, seed]));

  it.each(cases)("plays %s on seed %i to its end, each roll and change as on the referee", async (name, seed) => {
    const { stage, table, differences } = await open(world, rules, encounters[name], seed);
    const combat = await world.startCombat([...stage.tokens.values()]);
    while (!isDecided(stage.state()) && combat.round <= MAX_ROUNDS) {
      stage.round = combat.round;
      await playTurn(stage, table, combat.combatant.name);
      await combat.nextTurn();
      await world.settled();
    }
    expect([differences, world.notices]).toEqual([[], []]);
    expect(isDecided(stage.state())).toBe(true);
  });

  it.each(Object.keys(encounters))("undoes each turn of the first two rounds of %s, last first", async (name) => {
    const { stage, table } = await open(world, rules, encounters[name], 3);
    const journal = new Journal(() => stage.tokens.values());
    const creatures = () =>
      stage
        .state()
        .combatants.map(
          ({ profile, hp, temporaryHp, maxHp, dead, deathSaves, resources, concentratingOn, effects }) => ({
            ...{ profile, hp, temporaryHp, maxHp, dead, deathSaves, resources, concentratingOn },
            effects: Object.fromEntries(effects.map((effect) => [effect.key, effect])),
          }),
        );
    const sheets = () => [creatures(), globalThis.game.messages.size];
    const earlier = [];
    for (const id of [...stage.tokens.keys(), ...stage.tokens.keys()].slice(0, 10)) {
      const before = sheets();
      await journal.step(() => playTurn(stage, table, id));
      await world.settled();
      if (JSON.stringify(sheets()) !== JSON.stringify(before)) earlier.unshift(before);
    }
    expect(earlier.length).toBeGreaterThan(1);
    for (const before of earlier) {
      expect(await journal.undoStep()).toEqual([]);
      await world.settled();
      expect(sheets()).toEqual(before);
    }
  });
}
