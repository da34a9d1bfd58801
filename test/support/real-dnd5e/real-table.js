import { readEffects } from "../../../src/dnd5e/perform/effects/effects.js";
import { createSystemTable } from "../../../src/dnd5e/perform/table.js";
import { readActor } from "../../../src/dnd5e/read/actor.js";
import { openBoard } from "../../../src/engine/board/notation.js";
import { newCombatant } from "../../../src/engine/rules/creature/creature.js";
import { DEFAULT_OPTIONS } from "../../../src/engine/model/state.js";

const BOARD = openBoard(24, 16);

/** `cast` maps ids to `{path, side, at: [x, y], changes}`. */
export async function realTable(world, rules, cast, policy) {
  const placed = {};
  for (const [id, { path, changes, ...place }] of Object.entries(cast)) {
    placed[id] = { ...place, token: await world.place(path, { name: id, changes }) };
  }
  return tableOver(placed, rules, policy);
}

/**
 * A whole table for the rules' procedures: creatures are dnd5e's, read and changed by the module's own code, and what
 * belongs to the canvas and the tracker is kept here. `cast` maps ids to `{token, side, at: [x, y]}`.
 */
export function tableOver(cast, rules, policy) {
  const tokens = new Map();
  const notes = new Map();
  for (const [
    id,
    {
      token,
      side,
      at: [x, y],
    },
  ] of Object.entries(cast)) {
    tokens.set(id, token);
    notes.set(id, { side, position: { x, y, z: 0 } });
  }
  const tokenOf = (id) => tokens.get(id);
  const idOfActor = (uuid) => [...tokens].find(([, { actor }]) => actor.uuid === uuid)?.[0];
  const note = (id, facts) => void notes.set(id, { ...notes.get(id), ...facts });

  // dnd5e makes a new `system` whenever it prepares an actor, so that is when to read it again.
  const readings = new WeakMap();
  const readingOf = (actor) => {
    if (!readings.has(actor.system)) {
      const { profile, vitals } = readActor(actor, { rules });
      readings.set(actor.system, { profile, ...vitals, effects: readEffects(actor, idOfActor) });
    }
    return readings.get(actor.system);
  };

  const system = createSystemTable({ tokenOf });
  const stage = {
    tokens,
    tokenOf,
    round: 1,
    lines: [],
    creature: (id) => newCombatant({ id, name: id, ...readingOf(tokenOf(id).actor), ...notes.get(id) }),
    state: () => ({
      rules,
      options: DEFAULT_OPTIONS,
      board: BOARD,
      combatants: [...tokens.keys()].map(stage.creature),
      round: stage.round,
    }),
    table: {
      ...system,
      read: async () => stage.state(),
      move: async ({ id, path }) => note(id, { position: path.at(-1) ?? notes.get(id).position }),
      async change(request) {
        const { reactionUsed, marks } = { ...notes.get(request.id), ...request.change };
        note(request.id, { reactionUsed: reactionUsed ?? false, marks });
        await system.change(request);
      },
      // New tokens need a canvas, so nobody joins this table.
      summon: async () => null,
      split: async () => undefined,
      chooseReaction: async ({ id, trigger, options, state }) =>
        policy?.react(state, id, trigger, options)?.key ?? null,
      chooseToAvert: async ({ advised }) => advised,
      chooseResistance: async ({ id, sourceId, impact, state }) => policy?.resist(state, id, sourceId, impact) ?? false,
      report: async (line) => void stage.lines.push(line),
    },
  };
  return stage;
}
