import { expect, it } from "vitest";
import { Journal } from "../../../src/dnd5e/perform/undo/journal.js";
import { readActor } from "../../../src/dnd5e/read/actor.js";
import { carryOut } from "../../../src/engine/rules/procedure/action.js";
import { runAsync } from "../../../src/engine/rules/procedure/run.js";
import { Random } from "../../../src/engine/simulation/random.js";
import { audited } from "../../support/real-dnd5e/audit.js";
import { realTable } from "../../support/real-dnd5e/real-table.js";
import { actorPaths } from "../../support/real-dnd5e/suite.js";

const STURDY = { "system.attributes.hp": { value: 900, max: 1000 } };

/** Actions that differ only in their numbers take the same way through dnd5e, so one of each kind is enough. */
function kindOf({ id, cost, source, spends = [], impacts }, profile) {
  const payment = spends.map(({ resource }) => profile.resources[resource]?.kind);
  const shape = impacts.map((impact) => [...Object.keys(impact), ...impact.outcomes.map(({ kind }) => kind)].sort());
  return JSON.stringify([id, cost, source?.attackMode, payment, shape]);
}

/** The highest slot comes first, as upcasting has more that can go wrong. */
function newKinds(profile, seen) {
  return profile.actions.toReversed().filter((action) => {
    const kind = kindOf(action, profile);
    return !seen.has(kind) && seen.add(kind);
  });
}

/** Attacks hit and saves fail, so that as much as possible happens. */
function loadDice(world, table, random) {
  world.rollDie = (faces) => random.die(faces);
  const loaded = (method, natural) => (request) => {
    world.script = request.mode === "normal" ? [natural] : [natural, natural];
    return table[method](request);
  };
  return {
    ...table,
    rollAttack: (request) => loaded("rollAttack", 19 + random.die(2) - 1)(request),
    rollSave: loaded("rollSave", 1),
  };
}

/**
 * What the journal must restore, which leaves out what the canvas and the tracker keep. An item that comes back goes to
 * the end of the list, so lists may be in another order.
 */
function sheetOf({ profile, ...creature }) {
  const actions = Object.fromEntries(profile.actions.map((action) => [action.key, action]));
  const unread = profile.unread.map((item) => JSON.stringify(item)).sort();
  const lists = { actions, unread, ignored: profile.ignored.toSorted() };
  return { ...creature, position: null, marks: null, reactionUsed: null, profile: { ...profile, ...lists } };
}

async function tryActions(world, rules, path, actions) {
  await world.clear();
  const stage = await realTable(world, rules, {
    actor: { path, side: "monsters", at: [2, 2] },
    target: { path: `monsters-${rules}/commoner`, side: "party", at: [1, 2], changes: STURDY },
  });
  const { table, differences } = audited(world, stage);
  const journal = new Journal(() => stage.tokens.values());
  const sheets = () => stage.state().combatants.map(sheetOf);
  const before = sheets();
  for (const action of actions) {
    const { key, id, cost } = action;
    const step = { type: "action", key, id, cost, targets: ["target"] };
    const loaded = loadDice(world, table, Random.seeded(1));
    await journal.step(() => runAsync(carryOut("actor", action, step), loaded));
    await world.settled();
    expect.soft(await journal.undoTurn(), `${path} ${id}`).toEqual([]);
    await world.settled();
    expect.soft(sheets(), `${path} ${id}, undone`).toEqual(before);
  }
  return [...differences, ...world.notices.map(({ text }) => `${path}: ${text}`)];
}

export function describeEveryAction(world, rules) {
  const seen = new Set();
  it.each(["monsters", "heroes"])(
    "plays each kind of action of the %s as the referee does, and undoes it",
    async (folder) => {
      const differences = [];
      const known = seen.size;
      for (const path of actorPaths(rules).filter((each) => each.startsWith(folder))) {
        const actions = newKinds(readActor(world.prepare(path), { rules }).profile, seen);
        if (actions.length > 0) differences.push(...(await tryActions(world, rules, path, actions)));
      }
      expect(seen.size - known).toBeGreaterThan(30);
      expect(differences).toEqual([]);
    },
  );
}
