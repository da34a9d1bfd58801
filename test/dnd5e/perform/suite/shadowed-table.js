/**
 * A table that carries out each call twice with the same dice: through dnd5e, and on the referee's plain data. Wherever
 * the two disagree, the odds that the planner shows are not the odds that are rolled.
 */
import { isDeepStrictEqual } from "node:util";
import { readEffects } from "../../../../src/dnd5e/perform/effects.js";
import { readActor } from "../../../../src/dnd5e/read/actor.js";
import { readVitals } from "../../../../src/dnd5e/read/vitals.js";
import { openBoard } from "../../../../src/engine/board/notation.js";
import { averageOf } from "../../../../src/engine/dice/odds.js";
import { newCombatant } from "../../../../src/engine/rules/creature.js";
import { speedOf, standingOf } from "../../../../src/engine/rules/standing.js";
import { DEFAULT_OPTIONS } from "../../../../src/engine/rules/state.js";
import { focus } from "../../../../src/engine/simulation/policies/focus.js";
import { Referee } from "../../../../src/engine/simulation/referee.js";

const BOARD = openBoard(24, 24);
const CELLS_APART = 5;

/** One face for all dice of a size, as the two tables roll a formula's terms in different orders; but two for the d20. */
function loadedDice(random) {
  const share = random.between(1, 100) / 100;
  // A halfling rolls a 1 again, which only dnd5e knows.
  const d20s = [random.between(2, 20), random.between(2, 20)];
  return () => {
    let rolled = 0;
    return (faces) => (faces === 20 ? d20s[rolled++ % 2] : Math.ceil(share * faces));
  };
}

function bonusOn(on, creature) {
  const bonuses = standingOf(creature).rolls.filter(({ roll }) => roll.on === on && roll.bonus && !roll.when);
  return bonuses.reduce((sum, { roll }) => sum + averageOf(roll.bonus), 0);
}

/** What must agree, wherever the numbers are kept. */
function summaryOf(creature, rules) {
  const { hp, temporaryHp, maxHp, resources, concentratingOn, effects, profile } = creature;
  const { ac, conditions } = standingOf(creature);
  const upright = !conditions.has("prone") && speedOf(creature, "walk", rules);
  return {
    hp,
    temporaryHp,
    maxHp,
    resources: Object.fromEntries(Object.entries(resources).filter(([, left]) => left > 0)),
    concentratingOn,
    effects: [...new Set(effects.map(({ id }) => id))].filter((id) => !["disengage", "prone"].includes(id)).sort(),
    ac,
    upright,
    wisdomSave: profile.saves.wis + averageOf(profile.saveDice ?? "0") + bonusOn("save", creature),
  };
}

function comparable(method, result) {
  if (method === "rollDamage") {
    const totals = {};
    for (const { type, amount } of result) if (amount > 0) totals[type] = (totals[type] ?? 0) + amount;
    return totals;
  }
  return result?.natural ? { natural: result.natural, total: result.total } : result;
}

/** Ids that start with `party` are of the party. */
export function shadowedTable(stage, rules, random) {
  const ids = Object.keys(stage.tokens);
  const disagreements = [];
  const profiles = new Map();
  const unhosted = new Map(
    ids.map((id, index) => {
      const position = { x: CELLS_APART * (1 + (index % 2)), y: CELLS_APART * (1 + (index >> 1)), z: 0 };
      return [id, { side: id.startsWith("party") ? "party" : "monsters", position }];
    }),
  );
  const note = (id, facts) => unhosted.set(id, { ...unhosted.get(id), ...facts });

  function combatant(id) {
    const actor = stage.actor(id);
    const version = JSON.stringify(
      [...actor.effects].map((effect) => [effect.id, effect.name]).filter(([key]) => !key.includes("bloodied")),
    );
    const known = profiles.get(id + version) ?? readActor(actor, { rules }).profile;
    profiles.set(id + version, known);
    const { vitals } = readVitals(actor, known);
    return newCombatant({ id, profile: known, ...vitals, effects: readEffects(actor), ...unhosted.get(id) });
  }
  let state;
  const read = () =>
    (state ??= { rules, options: DEFAULT_OPTIONS, board: BOARD, round: 1, combatants: ids.map(combatant) });

  const shadowed = (method) => async (request) => {
    const dice = loadedDice(random);
    const refereeDie = dice();
    const referee = new Referee(
      read(),
      (_id, faces) => refereeDie(faces),
      () => focus,
    );
    const expected = comparable(method, referee[method](request));
    stage.loadDice(dice());
    const result = await stage.table[method](request);
    if (method === "change") {
      for (const key of ["reactionUsed", "marks"])
        if (key in request.change) note(request.id, { [key]: request.change[key] });
    }
    if (!method.startsWith("roll") || method === "rollAttack") state = undefined;

    const what = `${stage.actor(request.id).name}: ${method} ${request.action?.key ?? request.name?.key ?? request.name ?? request.effect?.id ?? ""}`;
    const compare = (field, byRules, byHost) => {
      if (!isDeepStrictEqual(byRules, byHost)) disagreements.push({ what, field, byRules, byHost });
    };
    compare("result", expected, comparable(method, result));
    read().combatants.forEach((creature, index) => {
      const [byRules, byHost] = [referee.state.combatants[index], creature].map((each) => summaryOf(each, rules));
      for (const field of fieldsToCompare(method, request, byRules)) compare(field, byRules[field], byHost[field]);
    });
    return result;
  };

  const choosing = (method) => async (request) => new Referee(read(), undefined, () => focus)[method](request);
  return {
    disagreements,
    forget: () => (state = undefined),
    ...Object.fromEntries(Object.keys(stage.table).map((method) => [method, shadowed(method)])),
    read: async () => read(),
    move: async ({ id, path }) => void (note(id, { position: path.at(-1) }), (state = undefined)),
    chooseReaction: choosing("chooseReaction"),
    chooseResistance: choosing("chooseResistance"),
    report: async () => {},
  };
}

function fieldsToCompare(method, { action }, summary) {
  const left = {
    // The attack roll, and not the beginning of the action, uses up ammunition.
    resources: action?.attack && action.spends?.some(({ resource }) => resource.startsWith("quantity.")),
    // The referee cannot take out of a profile what an ended effect had put into it.
    ...(["removeEffect", "endConcentration"].includes(method) || action?.concentration
      ? { ac: true, upright: true, wisdomSave: true }
      : {}),
  };
  return Object.keys(summary).filter((field) => !left[field]);
}
