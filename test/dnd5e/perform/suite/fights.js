import { expect } from "vitest";
import { actionsOf } from "../../../../src/engine/rules/economy/basic-actions.js";
import { canAfford, freshBudget } from "../../../../src/engine/rules/economy/budget.js";
import { areEnemies, isInPlay } from "../../../../src/engine/rules/creature/creature.js";
import { isReady } from "../../../../src/engine/rules/targeting/legality.js";
import { carryOut } from "../../../../src/engine/rules/procedure/action.js";
import { runAsync } from "../../../../src/engine/rules/procedure/run.js";
import { performStep } from "../../../../src/engine/rules/procedure/step.js";
import { endTurn, startTurn } from "../../../../src/engine/rules/procedure/turn.js";
import { takesTurn } from "../../../../src/engine/rules/creature/effective-stats.js";
import { focus } from "../../../../src/engine/simulation/policies/focus.js";
import { Random } from "../../../../src/engine/simulation/random.js";
import { audited } from "../../../support/real-dnd5e/audit.js";
import { tableOver } from "../../../support/real-dnd5e/real-table.js";
import { journalOf, storedTable } from "./undo.js";

const CELLS_APART = 5;
const WILD_ACTIONS_PER_TURN = 2;

/** Ids that start with `party` are of the party. */
export function fightOn({ tokens }, rules) {
  const cast = Object.entries(tokens).map(([id, token], index) => {
    const at = [1 + (index % 2), 1 + (index >> 1)].map((cell) => cell * CELLS_APART);
    return [id, { token, side: id.startsWith("party") ? "party" : "monsters", at }];
  });
  return tableOver(Object.fromEntries(cast), rules, focus);
}

async function actByScript(fight, run, id) {
  let budget = freshBudget();
  const hasEnemies = (self) => fight.state().combatants.some((other) => areEnemies(self, other) && isInPlay(other));
  while (takesTurn(fight.creature(id), fight.state().rules) && hasEnemies(fight.creature(id))) {
    const [step] = focus.plan(fight.state(), id, budget).steps;
    if (!step || step.type === "pass") return;
    const result = await run(performStep(id, step, budget));
    expect(result.refusal).toBeUndefined();
    budget = result.budget;
  }
}

/** Whatever the range and the cost in time, so that actions which no script would choose are carried out too. */
async function actWildly(fight, run, id, random) {
  const pick = (list) => list[random.between(0, Math.max(0, list.length - 1))];
  for (let count = 0; count < WILD_ACTIONS_PER_TURN && isInPlay(fight.creature(id)); count++) {
    const [state, self] = [fight.state(), fight.creature(id)];
    const isUsable = (action) => action.cost !== "reaction" && canAfford(self, action) && isReady(state, self, action);
    const action = pick(actionsOf(self, state.rules).filter(isUsable));
    const forAlly = action.targeting.affects === "ally";
    const target = pick(state.combatants.filter((other) => !other.dead && areEnemies(self, other) !== forAlly));
    const { key, cost } = action;
    if (target) await run(carryOut(id, action, { type: "action", key, id: action.id, cost, targets: [target.id] }));
  }
}

/**
 * Plays some rounds, and returns where dnd5e and the referee differed. One turn in three is undone, which must leave
 * every actor as it was stored, and is then played again.
 */
export async function playFight(stage, rules, seed, rounds) {
  const random = Random.seeded(seed);
  const fight = fightOn(stage, rules);
  const { table, differences } = audited({ rolled: stage.rolled() }, fight);
  const journal = journalOf(stage);
  const run = (procedure) => journal.step(() => runAsync(procedure, table));
  const playTurn = async (id) => {
    journal.clear();
    await run(startTurn(id));
    await (random.die(2) === 1 ? actByScript : actWildly)(fight, run, id, random);
    await run(endTurn(id));
  };
  for (; fight.round <= rounds; fight.round++) {
    for (const id of Object.keys(stage.tokens)) {
      if (random.die(3) === 1) {
        const before = await storedTable(stage);
        await playTurn(id);
        expect([await journal.undoTurn(), await storedTable(stage)]).toEqual([[], before]);
      }
      await playTurn(id);
    }
  }
  return differences;
}
