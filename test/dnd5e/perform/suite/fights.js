import fc from "fast-check";
import { expect, it } from "vitest";
import { actionsOf } from "../../../../src/engine/rules/basic-actions.js";
import { canAfford, freshBudget } from "../../../../src/engine/rules/budget.js";
import { areEnemies, combatantOf, isInPlay } from "../../../../src/engine/rules/creature.js";
import { isReady } from "../../../../src/engine/rules/legality.js";
import { carryOut } from "../../../../src/engine/rules/procedure/action.js";
import { runAsync } from "../../../../src/engine/rules/procedure/run.js";
import { performStep } from "../../../../src/engine/rules/procedure/step.js";
import { endTurn, startTurn } from "../../../../src/engine/rules/procedure/turn.js";
import { takesTurn } from "../../../../src/engine/rules/standing.js";
import { focus } from "../../../../src/engine/simulation/policies/focus.js";
import { Random } from "../../../../src/engine/simulation/random.js";
import { shadowedTable } from "./shadowed-table.js";
import { journalOf, storedTable } from "./undo.js";

const MOST_STEPS = 12;

async function playScriptedTurn(table, journal, id) {
  let budget = freshBudget();
  for (let count = 0; count < MOST_STEPS; count++) {
    const state = await table.read();
    const self = combatantOf(state, id);
    if (!takesTurn(self, state.rules) || !state.combatants.some((other) => areEnemies(self, other) && isInPlay(other)))
      return;
    const [step] = focus.plan(state, id, budget).steps;
    if (!step || step.type === "pass") return;
    const result = await journal.step(() => runAsync(performStep(id, step, budget), table));
    if (result.refusal)
      return void table.disagreements.push({ what: `${self.name}: ${step.key}`, refusal: result.refusal });
    budget = result.budget;
  }
}

/** Whatever the range and the cost in time, so that actions which no script would choose are carried out too. */
export async function useAnyhow(table, id, action, random) {
  const state = await table.read();
  const self = combatantOf(state, id);
  if (!isInPlay(self) || !canAfford(self, action) || !isReady(state, self, action)) return;
  const { type, affects, area } = action.targeting;
  const fitting = state.combatants.filter((other) => !other.dead && areEnemies(self, other) !== (affects === "ally"));
  const target = fitting[random.between(0, Math.max(0, fitting.length - 1))];
  const targets = target && (type === "creatures" || type === "area") ? [target.id] : [];
  const placement = area && { area, origin: { x: self.position.x, y: self.position.y }, z: 0, direction: 0 };
  await runAsync(carryOut(id, action, { type: "action", ...action, targets, placement }), table);
}

async function playWildTurn(table, journal, id, random) {
  for (let count = 0; count < 2; count++) {
    const state = await table.read();
    const actions = actionsOf(combatantOf(state, id), state.rules).filter(({ cost }) => cost !== "reaction");
    await journal.step(() => useAnyhow(table, id, actions[random.between(0, actions.length - 1)], random));
  }
}

/** Plays some rounds. One turn in three is undone, which must leave every actor as it was, and then played again. */
export async function playFight(stage, rules, seed, rounds) {
  const random = Random.seeded(seed);
  const table = shadowedTable(stage, rules, random);
  const journal = journalOf(stage);
  const playTurn = async (id) => {
    journal.clear();
    await journal.step(() => runAsync(startTurn(id), table));
    await (random.die(2) === 1 ? playScriptedTurn : playWildTurn)(table, journal, id, random);
    await journal.step(() => runAsync(endTurn(id), table));
  };
  for (let round = 0; round < rounds; round++) {
    for (const id of Object.keys(stage.tokens)) {
      if (random.die(3) === 1) {
        const before = await storedTable(stage);
        await playTurn(id);
        expect(await journal.undoTurn()).toEqual([]);
        expect(await storedTable(stage)).toEqual(before);
        table.forget();
      }
      await playTurn(id);
    }
  }
  return table.disagreements;
}

export function describeFights(open, rules, creatures, numRuns) {
  it(`plays random ${rules} fights as the referee would, and any turn can be undone`, async () => {
    const creature = fc.constantFrom(...creatures);
    const cast = fc.record({ monsterA: creature, partyA: creature, monsterB: creature, partyB: creature });
    const agrees = fc.asyncProperty(cast, fc.nat(), async (members, seed) => {
      expect(await playFight(await open(members, rules), rules, seed, 3)).toEqual([]);
    });
    await fc.assert(agrees, { seed: 1, numRuns, endOnFailure: true });
  });
}
