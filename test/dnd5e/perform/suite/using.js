import { describe, expect, it } from "vitest";
import { remaining } from "../../../../src/dnd5e/perform/resources.js";
import { TacticianError } from "../../../../src/engine/message.js";
import { actionFrom, attack, basicAction, begin, damageOf, hurt, onceHook, one, spellFrom } from "./actions.js";
import { Then } from "../../../../src/engine/model/build.js";

const targeted = () => [...globalThis.game.user.targets].map(({ id }) => id);

export function describeUsing(open) {
  describe("using an action", () => {
    it("rolls a weapon's own attack and damage, as the acting copy of a shared actor", async () => {
      const stage = await open({ other: "goblin", goblin: "goblin", foe: "skeleton" });
      const scimitar = actionFrom(stage.item("goblin", "Scimitar"));
      stage.script(12, 5);
      expect(await begin(stage, "goblin", scimitar, ["foe"])).toBe("begun");
      expect(await attack(stage, "goblin", scimitar, "foe")).toMatchObject({ natural: 12, total: 16 });
      expect(await damageOf(stage, "goblin", scimitar, "slashing")).toMatchObject([{ amount: 7, type: "slashing" }]);
      expect(stage.messages().map(({ speaker }) => speaker.token)).toEqual(Array(3).fill(stage.tokens.goblin.id));
    });

    it.each([
      ["advantage", 15],
      ["disadvantage", 4],
    ])("attacks with %s and an extra die", async (mode, natural) => {
      const stage = await open({ goblin: "goblin", foe: "skeleton" });
      stage.script(4, 15, 3);
      const roll = await attack(stage, "goblin", actionFrom(stage.item("goblin", "Scimitar")), "foe", {
        mode,
        bonus: "-1d4",
      });
      expect(roll).toMatchObject({ natural, total: natural + 4 - 3 });
    });

    it("doubles the dice of a critical hit, and not the modifier", async () => {
      const stage = await open({ goblin: "goblin" });
      stage.script(6, 1);
      const rolled = await damageOf(stage, "goblin", actionFrom(stage.item("goblin", "Scimitar")), "slashing", true);
      expect(rolled).toMatchObject([{ amount: 9 }]);
    });

    it("puts the GM's targets back, also when a roll is cancelled", async () => {
      const stage = await open({ goblin: "goblin", foe: "skeleton", mine: "mage" });
      globalThis.canvas.tokens.setTargets([stage.tokens.mine.id], { mode: "replace" });
      let during;
      onceHook("dnd5e.preRollAttack", () => ((during = targeted()), false));
      const roll = attack(stage, "goblin", actionFrom(stage.item("goblin", "Scimitar")), "foe");
      await expect(roll).rejects.toThrow(/Execution.rollCancelled/);
      expect([during, targeted()]).toEqual([[stage.tokens.foe.id], [stage.tokens.mine.id]]);
    });

    it("spends one slot of the chosen level", async () => {
      const stage = await open({ mage: "mage" });
      const fireball = spellFrom(stage.item("mage", "Fireball"), 3);
      await begin(stage, "mage", fireball);
      await damageOf(stage, "mage", fireball, "fire");
      expect(stage.dice()).toHaveLength(8);
      expect(["spell2", "spell3"].map((slot) => remaining(stage.actor("mage"), slot))).toEqual([3, 2]);
    });

    it("rolls a cantrip at its caster's level", async () => {
      const stage = await open({ mage: "mage" });
      const bolt = actionFrom(stage.item("mage", "Fire Bolt"));
      await begin(stage, "mage", bolt);
      await damageOf(stage, "mage", bolt, "fire");
      expect(stage.dice()).toEqual([10, 10]);
    });

    it("refuses, with nothing spent or posted, when a resource is short, an item is gone or a module vetoes", async () => {
      const stage = await open({ mage: "mage" });
      const fireball = spellFrom(stage.item("mage", "Fireball"), 3);
      expect(await begin(stage, "mage", { ...fireball, spends: [one("spell3"), one("spell9")] })).toBe("refused");
      onceHook("dnd5e.preUseActivity", () => false);
      expect(await begin(stage, "mage", fireball)).toBe("refused");
      await stage.item("mage", "Fireball").delete();
      expect(await begin(stage, "mage", fireball)).toBe("refused");
      expect([remaining(stage.actor("mage"), "spell3"), stage.messages()]).toEqual([3, []]);
    });

    it("takes no slot for a spell that strikes again", async () => {
      const stage = await open({ mage: "mage" });
      expect(await begin(stage, "mage", actionFrom(stage.item("mage", "Fireball")))).toBe("begun");
      expect(remaining(stage.actor("mage"), "spell3")).toBe(3);
    });

    it("pays for a legendary action that makes a plain attack", async () => {
      const stage = await open({ dragon: "dragon" });
      const before = remaining(stage.actor("dragon"), "legact");
      const spends = [{ resource: "legact", amount: 2 }];
      await begin(stage, "dragon", actionFrom(stage.item("dragon", "Claw"), { cost: "legendary", spends }));
      expect(remaining(stage.actor("dragon"), "legact")).toBe(before - 2);
    });

    it("spends and gives back outside an action, and never above the maximum", async () => {
      const stage = await open({ dragon: "dragon" });
      const full = remaining(stage.actor("dragon"), "legres");
      await stage.table.spend({ id: "dragon", spends: [one("legres")] });
      expect(remaining(stage.actor("dragon"), "legres")).toBe(full - 1);
      await stage.table.spend({ id: "dragon", spends: [{ resource: "legres", amount: -2 }] });
      expect(remaining(stage.actor("dragon"), "legres")).toBe(full);
      const unknown = stage.table.spend({ id: "dragon", spends: [one("legres"), one("item.gone")] });
      await expect(unknown).rejects.toThrow(/Execution.noResource/);
      expect(remaining(stage.actor("dragon"), "legres")).toBe(full);
    });

    it("recharges a spent breath on a 5 and not on a 4, unless dnd5e rolls for it", async () => {
      const stage = await open({ dragon: "dragon" });
      const resource = `item.${stage.item("dragon", "Cold Breath").id}`;
      const recharged = async () => (
        await stage.table.recharge({ id: "dragon" }),
        remaining(stage.actor("dragon"), resource)
      );
      expect([await recharged(), stage.dice()]).toEqual([1, []]);
      await begin(stage, "dragon", actionFrom(stage.item("dragon", "Cold Breath"), { spends: [one(resource)] }));
      await globalThis.game.settings.set("dnd5e", "autoRecharge", "silent");
      expect([await recharged(), stage.dice()]).toEqual([0, []]);
      await globalThis.game.settings.set("dnd5e", "autoRecharge", "no");
      stage.script(4, 5);
      expect([await recharged(), await recharged()]).toEqual([0, 1]);
    });

    it("announces an action without an activity as text, and rolls it from its own numbers", async () => {
      const stage = await open({ goblin: "goblin", foe: "skeleton" });
      const name = "<img src=x onerror=alert(1)>";
      const kick = basicAction("kick", { name, attack: { kind: "melee", weapon: true, bonus: -1, bonusDice: "1d4" } });
      const damage = [
        { formula: "1d4 - 9", type: "cold" },
        { formula: "1d6", type: "fire", properties: ["mgc"] },
      ];
      stage.script(10, 2, 1, 1, 3, 4);
      await begin(stage, "goblin", kick, ["foe"]);
      expect(await attack(stage, "goblin", kick, "foe")).toMatchObject({ natural: 10, total: 11 });
      expect(
        await stage.table.rollDamage({
          id: "goblin",
          name,
          impact: { outcomes: [Then.damage(damage)] },
          critical: true,
        }),
      ).toEqual([
        { amount: 0, type: "cold", properties: [] },
        { amount: 7, type: "fire", properties: ["mgc"] },
      ]);
      const shown = stage.messages().map(({ content = "", flavor = "" }) => content + flavor);
      expect(shown.filter((html) => html.includes("img src") && !html.includes("<img"))).toHaveLength(3);
    });

    it("rolls the planned damage type where the item would roll another", async () => {
      const stage = await open({ goblin: "goblin" });
      const rolled = await damageOf(stage, "goblin", actionFrom(stage.item("goblin", "Scimitar")), "cold");
      expect(rolled).toMatchObject([{ amount: 100, type: "cold" }]);
    });

    it("says so when a token has left the scene", async () => {
      await expect(hurt(await open({ goblin: "goblin" }), "nobody", 1)).rejects.toThrow(TacticianError);
    });
  });

  describe("saves and checks", () => {
    const save = (stage, fields) =>
      stage.table.rollSave({ id: "goblin", ability: "dex", dc: 12, mode: "normal", ...fields });

    it("adds the actor's bonus and the rules' own", async () => {
      const stage = await open({ goblin: "goblin" });
      stage.script(9, 3);
      const { messageId, ...roll } = await save(stage, { bonus: "1d4" });
      expect([roll, messageId]).toEqual([{ natural: 9, total: 14 }, stage.messages()[0].id]);
    });

    it("counts a cover status once", async () => {
      const stage = await open({ goblin: "goblin" });
      await stage.actor("goblin").toggleStatusEffect("coverHalf", { active: true });
      stage.script(9);
      expect((await save(stage, { bonus: "2" })).total).toBe(9 + 2 + 2);
    });

    it("rolls one die when the rules have cancelled the system's disadvantage", async () => {
      const stage = await open({ goblin: "goblin" });
      await stage.actor("goblin").toggleStatusEffect("restrained", { active: true });
      await save(stage);
      expect(stage.dice()).toEqual([20]);
    });

    it("rolls concentration with Constitution, a skill with its bonus, and bare dice", async () => {
      const stage = await open({ goblin: "goblin" });
      stage.script(3, 9, 9, 2, 2);
      expect((await save(stage, { ability: "con", concentration: true, mode: "advantage" })).total).toBe(9);
      expect((await stage.table.rollCheck({ id: "goblin", skill: "stealth", mode: "normal" })).total).toBe(15);
      expect(await stage.table.rollDice({ id: "goblin", formula: "2d6 + 1", label: { key: "Falling" } })).toBe(5);
    });
  });
}
