import { freshBudget } from "../../../../src/engine/rules/economy/budget.js";
import { combatantOf } from "../../../../src/engine/rules/creature/creature.js";
import { runSync } from "../../../../src/engine/rules/procedure/run.js";
import { performStep } from "../../../../src/engine/rules/procedure/step.js";
import { endTurn, startTurn } from "../../../../src/engine/rules/procedure/turn.js";
import { statsOf } from "../../../../src/engine/rules/creature/effective-stats.js";
import { Referee } from "../../../../src/engine/simulation/referee.js";
import { fight } from "../../../support/creatures.js";

/** A referee whose dice are given in order, and where every reaction and Legendary Resistance on offer is taken. */
export class ScriptedTable extends Referee {
  budget = freshBudget();

  constructor(combatants, options = {}) {
    const dice = [];
    const offers = [];
    const nextDie = (id, faces) => {
      if (dice.length === 0) throw new Error(`${id} rolls a d${faces} that the test did not expect`);
      return dice.shift();
    };
    const react = (state, id, trigger, choices) => {
      offers.push({ id, event: trigger.event, at: combatantOf(state, trigger.by).position });
      return options.declines ? null : choices[0];
    };
    super(fight(combatants, options), nextDie, () => ({ react, resist: () => true }));
    Object.assign(this, { dice, offers });
  }

  /** Every die given must be rolled, and no other. */
  run(procedure, dice = []) {
    this.dice.push(...dice);
    const result = runSync(procedure, this);
    if (this.dice.length > 0) throw new Error(`${this.dice.length} dice were not rolled`);
    return result;
  }

  step(id, step, dice) {
    const result = this.run(performStep(id, step, this.budget), dice);
    this.budget = result.budget;
    return result;
  }

  /** With a fresh budget, and it must be legal. */
  use(id, key, targets = [], dice = [], more = {}) {
    this.budget = freshBudget();
    const result = this.step(id, { ...actionStep(key, targets), ...more }, dice);
    if (result.refusal) throw new Error(result.refusal.key);
    return result;
  }

  walk(id, cells, dice) {
    this.budget = freshBudget();
    return this.step(id, { type: "move", mode: "walk", path: cells.map(([x, y]) => ({ x, y, z: 0 })) }, dice);
  }

  start(id, dice, options) {
    this.run(startTurn(id, options), dice);
  }

  end(id, dice, options) {
    this.run(endTurn(id, options), dice);
  }

  of(id) {
    return combatantOf(this.state, id);
  }

  conditions(id) {
    return [...statsOf(this.of(id)).conditions].sort();
  }
}

export const actionStep = (key, targets = []) => ({ type: "action", key, id: key, cost: "action", targets });
export const save = (ability, dc, half = false) => ({ abilities: [ability], dc, half });
export const harm = (formula, type = "fire") => [{ formula, type }];
export const condition = (id, ends = []) => ({ id, name: "", conditions: [id], ends });
export const trait = (id, rest) => ({ id, name: id, ...rest });
export const SLOTS = { spell1: { kind: "slot", max: 2, level: 1 }, spell3: { kind: "slot", max: 2, level: 3 } };
export const spell = (level) => ({ spellLevel: level, spends: [{ resource: `spell${level}`, amount: 1 }] });
