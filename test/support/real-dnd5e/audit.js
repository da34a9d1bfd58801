/**
 * Repeats each call to the real table on the engine's referee, from the same state and with the same dice. The two
 * share no code for rolling or bookkeeping, so a difference is a fault in one of them, or in how the actor was read.
 */
import { isDeepStrictEqual } from "node:util";
import { statsOf, speedOf } from "../../../src/engine/rules/creature/effective-stats.js";
import { Referee } from "../../../src/engine/simulation/referee.js";

const ON_THE_CANVAS = ["move", "summon", "split"];
const UNAUDITED = ["read", ...ON_THE_CANVAS, "chooseReaction", "chooseResistance", "chooseToAvert", "report"];
/** The host bears these earlier than the referee, or bears them only to show them to other modules. */
const HOST_EFFECTS = ["prone", "disengage"];
/** The referee cannot take an effect back out of the numbers that dnd5e has prepared. */
const ENDS_EFFECTS = ["removeEffect", "endConcentration", "begin"];
const PREPARED_FACTS = ["ac", "walk"];

/** Without the keys that hold nothing. */
const asStored = (value) => JSON.parse(JSON.stringify({ value }));

function totalsByType(damage) {
  const totals = {};
  for (const { type, amount } of damage.toSorted((a, b) => a.type.localeCompare(b.type))) {
    totals[type] = (totals[type] ?? 0) + amount;
  }
  return totals;
}

const RESULTS = {
  rollDamage: totalsByType,
  rollAttack: ({ total, natural }) => ({ total, natural }),
  rollSave: ({ total, natural }) => ({ total, natural }),
  rollCheck: ({ total, natural }) => ({ total, natural }),
};

/** What counts in play, however it is split between the actor's numbers and its effects. */
function factsOf(creature, rules) {
  const { hp, temporaryHp, maxHp, dead, concentratingOn, resources, effects } = creature;
  if (dead) return { hp, dead };
  const { ac, conditions } = statsOf(creature);
  const borne = effects.filter(({ id }) => !HOST_EFFECTS.includes(id));
  return {
    hp,
    temporaryHp,
    maxHp,
    dead,
    concentratingOn,
    ac,
    walk: speedOf(creature, "walk", rules),
    conditions: [...conditions].sort(),
    effects: borne
      .map(({ id, ends }) => [
        id,
        Object.entries(ends)
          .filter(([, end]) => end !== undefined)
          .sort(),
      ])
      .sort(),
    // dnd5e deletes the last of a scroll or potion, and its resource with it.
    resources: Object.entries(resources).filter(([, left]) => left > 0),
  };
}

/** The referee pays for ammunition as an attack begins, and dnd5e with its roll. */
function ammunitionOf({ combatants }, method, { id, action }) {
  if (!action?.attack || !["begin", "rollAttack"].includes(method)) return [];
  const { resources } = combatants.find((creature) => creature.id === id).profile;
  return (action.spends ?? []).filter(({ resource }) => resources[resource].kind === "ammunition");
}

function replayOnReferee(before, method, request, dice) {
  const left = [...dice];
  const missing = [];
  const nextDie = (_id, faces) => {
    const index = left.findIndex((rolled) => rolled.faces === faces);
    if (index < 0) missing.push(faces);
    return index < 0 ? 1 : left.splice(index, 1)[0].result;
  };
  const referee = new Referee(before, nextDie, () => undefined);
  const result = referee[method](request);
  const sign = method === "begin" ? -1 : 1;
  const spends = ammunitionOf(before, method, request).map(({ resource, amount }) => ({
    resource,
    amount: sign * amount,
  }));
  if (spends.length > 0) referee.spend({ id: request.id, spends });
  return { result, state: referee.state, missing, extra: left.map(({ faces }) => faces) };
}

/** The stage's table, and the list to which each difference is added as a line of text. */
export function audited(world, stage) {
  const differences = [];
  const audit = (method) => async (request) => {
    const before = stage.state();
    world.rolled.length = 0;
    const result = await stage.table[method](request);
    const subject = request.action?.name ?? request.name ?? request.effect?.id ?? request.key ?? "";
    const compare = (what, real, expected) => {
      if (isDeepStrictEqual(asStored(real), asStored(expected))) return;
      const actor = stage.tokenOf(request.id).actor.name;
      differences.push(
        `${method} ${actor} ${subject}: ${what} is ${JSON.stringify(real)}, not ${JSON.stringify(expected)}`,
      );
    };

    const expected = replayOnReferee(before, method, request, world.rolled);
    const shown = RESULTS[method] ?? ((value) => value);
    compare("dice [missing, extra]", [expected.missing, expected.extra], [[], []]);
    compare("result", shown(result), shown(expected.result));
    for (const creature of expected.state.combatants) {
      const [real, planned] = [stage.creature(creature.id), creature].map((each) => factsOf(each, before.rules));
      const isKnown = (fact) => !(ENDS_EFFECTS.includes(method) && PREPARED_FACTS.includes(fact));
      for (const fact of Object.keys(planned).filter(isKnown))
        compare(`${creature.id}.${fact}`, real[fact], planned[fact]);
    }
    return result;
  };
  const methods = Object.keys(stage.table).filter((method) => !UNAUDITED.includes(method));
  return {
    differences,
    table: { ...stage.table, ...Object.fromEntries(methods.map((method) => [method, audit(method)])) },
  };
}
