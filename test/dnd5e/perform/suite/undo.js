import { describe, expect, it } from "vitest";
import { readEffects } from "../../../../src/dnd5e/perform/effects/effects.js";
import { Journal } from "../../../../src/dnd5e/perform/undo/journal.js";
import { remaining } from "../../../../src/dnd5e/perform/resources.js";
import { message } from "../../../../src/engine/message.js";
import { actionFrom, begin, bless, hurt, onceHook, one, SHIELD, spellFrom } from "./actions.js";

export function journalOf({ tokens }) {
  return new Journal(() => Object.values(tokens));
}

/** All that is stored about an actor, but for what dnd5e remembers of the last roll's options. */
export function storedActor(actor) {
  const { system, items, effects } = JSON.parse(JSON.stringify(actor.toObject()));
  const byId = (list, pick) => Object.fromEntries(list.map((entry) => [entry._id, pick(entry)]));
  // Foundry gives null and 0 the same meaning here.
  for (const field of ["temp", "tempmax"]) system.attributes.hp[field] ??= 0;
  return {
    system,
    items: byId(items, (item) => item.system),
    effects: byId(effects, (effect) => ({ ...effect, _stats: null })),
  };
}

export async function storedTable({ tokens, settle }) {
  await settle();
  return Object.values(tokens).map(({ actor }) => storedActor(actor));
}

const keysOf = (problems) => problems.map(({ key }) => key.replace("NPCTACTICIAN.", ""));

export function describeUndo(open) {
  describe("undo", () => {
    it("takes back a step, and then all the others", async () => {
      const stage = await open({ mage: "mage" });
      const journal = journalOf(stage);
      for (const amount of [1, 2, 4, 8]) await journal.step(() => hurt(stage, "mage", amount));
      await journal.step(async () => {});
      expect([await journal.undoStep(), stage.hp("mage")]).toEqual([[], 33]);
      expect([await journal.undoTurn(), stage.hp("mage"), journal.canUndo]).toEqual([[], 40, false]);
      expect(await journal.undoStep()).toEqual([]);
    });

    it("gives back slots, uses and legendary pools, and deletes its own cards", async () => {
      const stage = await open({ mage: "mage", dragon: "dragon" });
      const [journal, before] = [journalOf(stage), await storedTable(stage)];
      const breath = stage.item("dragon", "Cold Breath");
      await journal.step(async () => {
        await begin(stage, "mage", spellFrom(stage.item("mage", "Fireball"), 3));
        await begin(stage, "dragon", actionFrom(breath, { spends: [one(`item.${breath.id}`), one("legact")] }));
        await stage.table.spend({ id: "dragon", spends: [one("legres")] });
      });
      expect(await storedTable(stage)).not.toEqual(before);
      expect([await journal.undoStep(), await storedTable(stage)]).toEqual([[], before]);
      expect(stage.messages()).toEqual([]);
    });

    it("leaves another's card in chat, says so, and keeps it from refunding again", async () => {
      const stage = await open({ mage: "mage" });
      const journal = journalOf(stage);
      const [activity] = stage.item("mage", "Fireball").system.activities;
      await journal.step(() => activity.use({ subsequentActions: false, create: false }, { configure: false }, {}));
      expect(keysOf(await journal.undoStep())).toEqual(["Undo.messagesStay"]);
      expect([remaining(stage.actor("mage"), "spell3"), stage.messages()[0].system.deltas]).toEqual([3, null]);
    });

    it("switches an item's effect back, and names the items and enchantments that others made or deleted", async () => {
      const stage = await open({ mage: "mage" });
      const [journal, mage, dagger] = [journalOf(stage), stage.actor("mage"), stage.item("mage", "Dagger")];
      const [glow] = await dagger.createEmbeddedDocuments("ActiveEffect", [{ name: "Glow", disabled: true }]);
      await journal.step(async () => {
        await glow.update({ disabled: false });
        await dagger.createEmbeddedDocuments("ActiveEffect", [{ name: "Keen" }]);
        await mage.createEmbeddedDocuments("Item", [{ ...dagger.toObject(), name: "Conjured Blade" }]);
        await stage.item("mage", "Fireball").delete();
      });
      const problems = await journal.undoStep();
      expect(keysOf(problems)).toEqual(["Undo.stays", "Undo.stays", "Undo.staysDeleted"]);
      expect(problems.map(({ values }) => values.what)).toEqual(["Keen", "Conjured Blade", "Fireball"]);
      expect(stage.item("mage", "Dagger").effects.get(glow.id).disabled).toBe(true);
    });

    it("brings back a concentration with its dependents, which then depend on it again", async () => {
      const stage = await open({ cleric: "cleric", goblin: "goblin", mage: "mage" });
      await bless(stage, "cleric", ["goblin", "cleric"]);
      const [journal, before] = [journalOf(stage), await storedTable(stage)];
      await journal.step(() => bless(stage, "cleric", ["mage"]));
      expect([await journal.undoStep(), await storedTable(stage)]).toEqual([[], before]);
      await stage.actor("cleric").endConcentration();
      await stage.settle();
      expect(readEffects(stage.actor("goblin"))).toEqual([]);
    });

    it("takes back a fall with its riders, and a healing with the death saves that it cleared", async () => {
      const stage = await open({ cleric: "cleric" });
      const [journal, standing] = [journalOf(stage), await storedTable(stage)];
      await journal.step(async () => {
        await stage.table.change({ id: "cleric", change: { hp: 0, deathSaves: { successes: 1, failures: 2 } } });
        await stage.actor("cleric").toggleStatusEffect("unconscious", { active: true });
        await stage.settle();
      });
      const fallen = await storedTable(stage);
      await journal.step(async () => {
        await stage.table.heal({ id: "cleric", amount: 3, temporary: false });
        for (const { key } of readEffects(stage.actor("cleric"))) await stage.table.removeEffect({ id: "cleric", key });
      });
      expect([await journal.undoStep(), await storedTable(stage)]).toEqual([[], fallen]);
      expect([await journal.undoStep(), await storedTable(stage)]).toEqual([[], standing]);
    });

    it("records what others did during a step, and a step that failed", async () => {
      const stage = await open({ mage: "mage" });
      const journal = journalOf(stage);
      const failing = journal.step(async () => {
        await stage.actor("mage").update({ "system.spells.spell1.value": 0 });
        await journal.step(() => hurt(stage, "mage", 5));
        throw new Error("lost connection");
      });
      await expect(failing).rejects.toThrow("lost connection");
      await journal.undoStep();
      expect([stage.hp("mage"), remaining(stage.actor("mage"), "spell1"), journal.canUndo]).toEqual([40, 4, false]);
    });

    it("leaves what it did not cause, also between two of its own changes to one actor", async () => {
      const stage = await open({ mage: "mage", goblin: "goblin" });
      let isOwn = true;
      const journal = new Journal(
        () => Object.values(stage.tokens),
        () => isOwn,
      );
      await journal.step(async () => {
        await hurt(stage, "mage", 5);
        isOwn = false;
        await stage.actor("mage").update({ "system.spells.spell1.value": 1 });
        await hurt(stage, "goblin", 2);
        isOwn = true;
        await hurt(stage, "mage", 3);
      });
      expect(await journal.undoStep()).toEqual([]);
      expect([stage.hp("mage"), remaining(stage.actor("mage"), "spell1"), stage.hp("goblin")]).toEqual([40, 1, 5]);
    });

    it("leaves what someone changed since, says so, and takes back the rest", async () => {
      const stage = await open({ mage: "mage", goblin: "goblin" });
      const journal = journalOf(stage);
      await journal.step(async () => {
        for (const id of ["mage", "goblin"]) await hurt(stage, id, 2);
        await stage.table.addEffect({ id: "mage", effect: SHIELD, sourceId: "mage" });
      });
      await stage.actor("mage").update({ "system.attributes.hp.value": 30 });
      await [...stage.actor("mage").effects][0].update({ name: "The GM's own" });
      const problems = await journal.undoTurn();
      expect(problems.map(({ values }) => values.what)).toEqual(["Shield", message("Undo.hitPoints")]);
      expect(keysOf(problems)).toEqual(["Undo.changedSince", "Undo.changedSince"]);
      expect([stage.hp("mage"), stage.hp("goblin"), stage.actor("mage").effects.size]).toEqual([30, 7, 1]);
    });

    it("says so when another module refuses a write, and goes on", async () => {
      const stage = await open({ mage: "mage", goblin: "goblin" });
      const journal = journalOf(stage);
      await journal.step(async () => {
        for (const id of ["mage", "goblin"]) await hurt(stage, id, 2);
      });
      onceHook("preUpdateActor", () => false);
      expect(keysOf(await journal.undoStep())).toEqual(["Undo.failed"]);
      expect([stage.hp("mage"), stage.hp("goblin")]).toEqual([38, 7]);
    });

    it("takes back other entries last first, and names those that fail", async () => {
      const journal = journalOf(await open({}));
      const undone = [];
      const entry = (name, undo) => ({ label: message(name), undo: async () => (undone.push(name), undo()) });
      await journal.step(async () => {
        journal.record(entry("position", () => false));
        journal.record(entry("budget", () => true));
      });
      journal.record(entry("flag", () => Promise.reject(new Error("gone"))));
      const problems = await journal.undoTurn();
      expect(undone).toEqual(["flag", "budget", "position"]);
      expect(problems.map(({ values }) => values.what)).toEqual([message("flag"), message("position")]);
    });
  });
}
