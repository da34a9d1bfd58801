import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { rollSave } from "../../../src/dnd5e/perform/rolls.js";
import { carryOut } from "../../../src/engine/rules/procedure/action.js";
import { runAsync } from "../../../src/engine/rules/procedure/run.js";
import { describeWith } from "../../support/needs.js";
import { setUpTable } from "../../support/table.js";
import { bless } from "./suite/actions.js";
import { fightOn, playFight } from "./suite/fights.js";
import { onStandIn } from "./suite/hosts.js";
import { journalOf, storedTable } from "./suite/undo.js";

const ROUNDS = 3;
const BESTIARY = ["goblin", "bugbear", "skeleton", "mage", "dragon", "cleric"];
const SRD_MONSTERS = [
  "ghoul",
  "wight",
  "troll",
  "giant-spider",
  "zombie",
  "gorgon",
  "priest",
  "mummy",
  "vampire-spawn",
];

function itPlaysAndUndoes(open, rules, creatures, numRuns) {
  it(`plays random ${rules} fights as the referee does, and undoes any turn of them`, async () => {
    const creature = fc.constantFrom(...creatures);
    const casts = fc.record({ monsterA: creature, partyA: creature, monsterB: creature, partyB: creature });
    const agrees = fc.asyncProperty(casts, fc.nat(), async (cast, seed) => {
      expect(await playFight(await open(cast, rules), rules, seed, ROUNDS)).toEqual([]);
    });
    await fc.assert(agrees, { seed: 1, numRuns, endOnFailure: true });
  });
}

describe.each([
  { rules: "2014", generation: 13, systemVersion: "5.3.3" },
  { rules: "2024", generation: 14, systemVersion: "6.0.0" },
])("fights on the stand-in for Foundry $generation and dnd5e $systemVersion", ({ rules, ...habits }) => {
  const open = onStandIn(setUpTable, habits);
  itPlaysAndUndoes(open, rules, BESTIARY, 6);
  describeWith("shared", "with SRD monsters", () => {
    const paths = SRD_MONSTERS.map((name) => `monsters-${rules}/${name}`);
    itPlaysAndUndoes(open, rules, paths, 3);
  });
});

describe("undo at a live table", () => {
  const open = onStandIn(setUpTable);

  it("takes back an action that failed at any one of its host calls", async () => {
    const stage = await open({ mage: "mage", party: "cleric", partyGoblin: "goblin" });
    await bless(stage, "party", ["party", "partyGoblin"]);
    const [journal, before] = [journalOf(stage), await storedTable(stage)];
    const { habits, calls, dice } = stage.tokens.mage.client;
    dice.roll = (faces) => (faces === 20 ? 2 : faces);
    let failures = 0;
    for (let call = 1, reached = true; reached; call++) {
      const fight = fightOn(stage, "2014");
      const action = fight.creature("mage").profile.actions.find(({ id }) => id === "fireball");
      const step = {
        type: "action",
        key: action.key,
        id: action.id,
        cost: "action",
        targets: ["party", "partyGoblin"],
      };
      habits.faultAt = calls.length + call;
      await journal.step(() => runAsync(carryOut("mage", action, step), fight.table)).catch(() => failures++);
      await stage.settle();
      reached = calls.length >= habits.faultAt;
      habits.faultAt = null;
      expect([await journal.undoStep(), await storedTable(stage)]).toEqual([[], before]);
    }
    expect(failures).toBeGreaterThan(10);
  });

  it("takes back what a player's client spent during the step", async () => {
    const tokens = [{ id: "wizard", actor: "wizard", at: [0, 0], owner: "player" }];
    const table = await setUpTable({ tokens, users: ["gm", "player"] });
    const { player } = table.clients;
    const slotsFor = (client) => table.token("wizard", client).actor.system.spells.spell1.value;
    const journal = journalOf({ tokens: [table.token("wizard")] });
    await journal.step(() =>
      player.run(async () => {
        const token = table.token("wizard", player);
        await rollSave(token, { ability: "dex", mode: "normal" });
        await token.actor.update({ "system.spells.spell1.value": 3 });
      }),
    );
    expect([slotsFor(table.gm), await journal.undoStep()]).toEqual([3, []]);
    await table.settle();
    expect(slotsFor(player)).toBe(4);
  });
});
