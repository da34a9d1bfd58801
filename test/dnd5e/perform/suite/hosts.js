/**
 * The suites in this folder take an `open(cast, rules)` function, so that the same expectations hold for the stand-in
 * and for the real dnd5e. A cast maps combatant ids to creatures: a key of `SRD_TWINS`, or the path of an SRD actor.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect } from "vitest";
import { createSystemTable } from "../../../../src/dnd5e/perform/table.js";
import { SRD_ACTORS } from "../../../support/needs.js";

/** The SRD actor that the real dnd5e plays for each creature of the sandbox's bestiary. */
const SRD_TWINS = {
  goblin: "monsters-2014/goblin",
  bugbear: "monsters-2014/bugbear",
  skeleton: "monsters-2014/skeleton",
  mage: "monsters-2014/mage",
  dragon: "monsters-2014/adult-white-dragon",
  cleric: "heroes-2014/akra-cleric-1",
};

function stage(tokens, host) {
  const actor = (id) => tokens[id].actor;
  const lines = [];
  return {
    ...host,
    lines,
    tokens,
    actor,
    table: createSystemTable({ tokenOf: (id) => tokens[id], report: (line) => lines.push(line) }),
    hp: (id) => actor(id).system.attributes.hp.value,
    item: (id, name) => actor(id).items.find((item) => item.name === name),
    messages: () => [...globalThis.game.messages],
    /** The faces of the dice rolled since the last call. */
    dice: () =>
      host
        .rolled()
        .splice(0)
        .map(({ faces }) => faces),
  };
}

function recording(path) {
  return JSON.parse(readFileSync(join(SRD_ACTORS, `${path}.json`), "utf8"));
}

export function onStandIn(setUpTable, habits) {
  let current;
  afterEach(async () => {
    await current?.settle();
    expect(current?.gm.calls.filter((call) => call.startsWith("dialog")) ?? []).toEqual([]);
    expect(current?.gm.hooks.errors ?? []).toEqual([]);
    current = undefined;
  });
  return async (cast, rules = "2014") => {
    const specs = Object.entries(cast).map(([id, name], index) => ({
      id,
      actor: name in SRD_TWINS ? name : recording(name),
      at: [index * 4, 0],
    }));
    const table = (current = await setUpTable({ tokens: specs, size: [40, 8], rules, habits }));
    return stage(Object.fromEntries(specs.map(({ id }) => [id, table.token(id)])), {
      script: (...results) => table.dice.script(...results),
      rolled: () => table.dice.log,
      settle: table.settle,
      notices: () => table.gm.notifications.log,
    });
  };
}

export function onRealSystem(world) {
  return async (cast) => {
    await world.clear();
    await globalThis.game.settings.set("dnd5e", "autoRecharge", "no");
    await globalThis.game.settings.set("dnd5e", "disableConcentration", false);
    const tokens = {};
    for (const [id, name] of Object.entries(cast)) tokens[id] = await world.place(SRD_TWINS[name] ?? name);
    return stage(tokens, {
      script: (...results) => world.script.push(...results),
      rolled: () => world.rolled,
      settle: world.settled,
      notices: () => world.notices,
    });
  };
}
