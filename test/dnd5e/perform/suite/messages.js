import { describe, expect, it } from "vitest";
import { acChange, actionOf, readMessage } from "../../../../src/dnd5e/perform/messages.js";
import { actionFrom, attack, begin, spellFrom } from "./actions.js";

const activityOf = (item) => [...item.system.activities][0];
const quietly = () => ({ configure: false });

export function describeMessages(open) {
  describe("reading chat", () => {
    it("tells a person's attack, its target and its damage", async () => {
      const stage = await open({ cleric: "cleric", goblin: "goblin" });
      const { cleric, goblin } = stage.tokens;
      const mace = stage.item("cleric", "Mace");
      globalThis.canvas.tokens.setTargets([goblin.id], { mode: "replace" });
      stage.script(20, 3, 3);
      const [roll] = await activityOf(mace).rollAttack({}, quietly());
      await activityOf(mace).rollDamage({ isCritical: true }, quietly());
      const [attacked, damaged] = stage.messages().map(readMessage);
      expect(attacked).toMatchObject({
        kind: "attack",
        own: false,
        actorUuid: cleric.actor.uuid,
        itemId: mace.id,
        activityId: activityOf(mace).id,
        targets: [{ actorUuid: goblin.actor.uuid, tokenUuid: goblin.uuid, ac: 15 }],
        total: roll.total,
        natural: 20,
        critical: true,
      });
      expect(damaged).toMatchObject({ kind: "damage", critical: true, damageTypes: ["bludgeoning"] });

      const [card] = stage.messages();
      await card.update(acChange(card, 0, 20));
      expect(readMessage(card).targets).toEqual([{ ...attacked.targets[0], ac: 20 }]);
    });

    it("finds the action of a spell by the level at which it was cast", async () => {
      const stage = await open({ mage: "mage" });
      const missile = stage.item("mage", "Magic Missile");
      await activityOf(missile).use({ spell: { slot: "spell2" }, subsequentActions: false }, quietly());
      const facts = readMessage(stage.messages()[0]);
      const actions = [1, 2, 3].map((spellLevel) => spellFrom(missile, spellLevel, { spellLevel }));
      expect(facts).toMatchObject({ kind: "usage", own: false, tokenUuid: stage.tokens.mage.uuid, targets: [] });
      expect(actionOf(facts, actions)).toBe(actions[1]);
      expect(actionOf(facts, [actionFrom(stage.item("mage", "Dagger"))])).toBeUndefined();
    });

    it("knows the module's own messages, and the card that a roll belongs to", async () => {
      const stage = await open({ goblin: "goblin", foe: "skeleton" });
      const scimitar = actionFrom(stage.item("goblin", "Scimitar"));
      await begin(stage, "goblin", scimitar, ["foe"]);
      await attack(stage, "goblin", scimitar, "foe");
      await stage.table.rollSave({ id: "foe", ability: "dex", dc: 10, mode: "normal" });
      await stage.table.rollCheck({ id: "foe", skill: "athletics", mode: "normal" });
      expect(stage.messages().map(readMessage)).toMatchObject([
        { kind: "usage", own: true },
        { kind: "attack", own: true, originId: stage.messages()[0].id },
        { kind: "save", own: true, tokenUuid: stage.tokens.foe.uuid },
        { kind: "check", own: true },
      ]);
    });

    it("makes nothing of ordinary talk", async () => {
      await open({});
      expect(readMessage(await globalThis.ChatMessage.create({ content: "Hello" }))).toBeUndefined();
    });
  });
}
