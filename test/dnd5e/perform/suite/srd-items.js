/** What only the SRD's own actors have. All are of the 2024 rules. */
import { describe, expect, it } from "vitest";
import { readEffects } from "../../../../src/dnd5e/perform/effects/effects.js";
import { remaining } from "../../../../src/dnd5e/perform/resources.js";
import { actionFrom, attack, begin, damageOf, one, SHIELD, spellFrom } from "./actions.js";
import { journalOf, storedTable } from "./undo.js";
import { Grant, Then, Until } from "../../../../src/engine/model/build.js";
import { ofKind } from "../../../../src/engine/model/parts.js";

const RANGER = "heroes-2024/quillathe-ranger-5";
const HASTE_CASTER = "heroes-2024/morthos-sorcerer-17";
const GOBLIN = "monsters-2024/goblin-warrior";

export function describeSrdItems(openWith) {
  const open = (cast) => openWith(cast, "2024");
  const quantityOf = (stage, id, name) => stage.item(id, name).system.quantity;

  describe("items of the SRD", () => {
    it("rolls the dice of an upcast spell, and the base dice again afterwards", async () => {
      const stage = await open({ wizard: "heroes-2024/zanna-wizard-11" });
      const counts = [];
      for (const level of [5, 3]) {
        const fireball = spellFrom(stage.item("wizard", "Fireball"), level);
        const slots = remaining(stage.actor("wizard"), `spell${level}`);
        await begin(stage, "wizard", fireball);
        await damageOf(stage, "wizard", fireball, "fire");
        counts.push([stage.dice().length, slots - remaining(stage.actor("wizard"), `spell${level}`)]);
      }
      expect(counts).toEqual([
        [10, 1],
        [8, 1],
      ]);
    });

    it("charges a cached spell to its cast activity, at that activity's level", async () => {
      const stage = await open({ mage: "monsters-2024/mage" });
      const { linkedActivity } = stage.item("mage", "Fireball").system;
      const resource = `activity.${linkedActivity.item.id}.${linkedActivity.id}`;
      const fireball = actionFrom(stage.item("mage", "Fireball"), { spends: [one(resource)] });
      const results = [];
      for (let casting = 0; casting < 3; casting++) results.push(await begin(stage, "mage", fireball));
      await damageOf(stage, "mage", fireball, "fire");
      expect([results, stage.dice().length]).toEqual([["begun", "begun", "refused"], 9]);
    });

    it("uses one arrow for each shot that is planned with one", async () => {
      const stage = await open({ ranger: RANGER, goblin: GOBLIN });
      const spends = [one(`quantity.${stage.item("ranger", "Arrows").id}`)];
      const shot = actionFrom(stage.item("ranger", "Longbow"), { spends });
      for (const action of [shot, { ...shot, spends: [] }]) {
        await begin(stage, "ranger", action, ["goblin"]);
        await attack(stage, "ranger", action, "goblin");
        expect(quantityOf(stage, "ranger", "Arrows")).toBe(59);
      }
    });

    it("throws a monster's javelin for ever, and a counted one once", async () => {
      const stage = await open({ ogre: "monsters-2024/ogre", goblin: GOBLIN });
      const item = stage.item("ogre", "Javelin");
      const carried = item.system.quantity;
      const left = [];
      for (const spends of [[], [one(`quantity.${item.id}`)]]) {
        const action = actionFrom(item, { source: { attackMode: "thrown" }, spends });
        await begin(stage, "ogre", action, ["goblin"]);
        await attack(stage, "ogre", action, "goblin");
        left.push(quantityOf(stage, "ogre", "Javelin"));
      }
      expect([left, stage.notices()]).toEqual([[carried, carried - 1], []]);
    });

    it("drinks potions until none is left, and undo brings them back", async () => {
      const stage = await open({ ranger: RANGER });
      const [journal, before] = [journalOf(stage), await storedTable(stage)];
      const item = stage.item("ranger", "Potion of Healing");
      const potion = actionFrom(item, { spends: [one(`quantity.${item.id}`)] });
      const results = [];
      for (let sip = 0; sip < 3; sip++) results.push(await journal.step(() => begin(stage, "ranger", potion)));
      expect(results).toEqual(["begun", "begun", "refused"]);
      stage.script(1, 4);
      const impact = { outcomes: [Then.heal("100")], source: potion.source };
      const healed = await stage.table.rollDamage({ id: "ranger", name: item.name, impact, critical: false });
      expect(healed).toMatchObject([{ amount: 7, type: "healing" }]);
      expect([await journal.undoTurn(), await storedTable(stage)]).toEqual([[], before]);
    });

    it("brings back an item that was used up and deleted", async () => {
      const stage = await open({ ranger: RANGER });
      await stage.item("ranger", "Potion of Healing").update({ "system.quantity": 1 });
      const [journal, before] = [journalOf(stage), await storedTable(stage)];
      const item = stage.item("ranger", "Potion of Healing");
      await journal.step(() => begin(stage, "ranger", actionFrom(item, { spends: [one(`item.${item.id}`)] })));
      expect(stage.item("ranger", "Potion of Healing")).toBeUndefined();
      expect([await journal.undoStep(), await storedTable(stage)]).toEqual([[], before]);
    });

    it("brings back the last scroll of a spell together with the actor's copy of that spell", async () => {
      const stage = await open({ ranger: RANGER });
      const scroll = stage.item("ranger", "Spell Scroll: Detect Poison and Disease");
      await scroll.update({ "system.quantity": 1 });
      const [journal, before] = [journalOf(stage), await storedTable(stage)];
      const spell = actionFrom(stage.item("ranger", "Detect Poison and Disease"), {
        spends: [one(`item.${scroll.id}`)],
      });
      await journal.step(() => begin(stage, "ranger", spell));
      expect(stage.actor("ranger").items.get(scroll.id)).toBeFalsy();
      expect([await journal.undoStep(), await storedTable(stage)]).toEqual([[], before]);
    });

    describe("applied by hand", () => {
      /** As dnd5e's chat card does it, which names the effect that it copies. */
      async function applied(caster, spell, effectName) {
        const stage = await open({ caster, goblin: GOBLIN });
        const original = stage.item("caster", spell).effects.find(({ name }) => name === effectName);
        const copy = { ...original.toObject(), transfer: false, origin: original.uuid };
        await stage.actor("goblin").createEmbeddedDocuments("ActiveEffect", [copy]);
        return readEffects(stage.actor("goblin"), (uuid) =>
          uuid === stage.actor("caster").uuid ? "caster" : undefined,
        );
      }

      it("a spell has the rules that dnd5e does not apply", async () => {
        expect(await applied("heroes-2024/akra-cleric-5", "Guiding Bolt", "Guiding Bolt")).toMatchObject([
          {
            id: "guiding-bolt",
            sourceId: "caster",
            modifiers: [Grant.roll({ on: "attacked", mode: "advantage" })],
            ends: [Until.after("attacked")],
          },
        ]);
      });

      it("Haste keeps its action, and leaves its AC and speed to the actor's numbers", async () => {
        const [haste] = await applied(HASTE_CASTER, "Haste", "Hasted");
        expect(haste.modifiers).toMatchObject([Grant.feature("hasted"), { kind: "roll", mode: "advantage" }]);
      });

      it("the lethargy after Haste is not Haste", async () => {
        expect(await applied(HASTE_CASTER, "Haste", "Lethargy")).toMatchObject([{ id: "incapacitated" }]);
      });
    });

    it("keeps Shield's +5 in the effect's rules where a flat AC ignores it", async () => {
      const stage = await open({ archmage: "monsters-2024/archmage" });
      const item = stage.item("archmage", "Shield");
      const source = { itemId: item.id, effectId: item.effects.find(({ type }) => type !== "enchantment").id };
      await stage.table.addEffect({ id: "archmage", effect: { ...SHIELD, source }, sourceId: "archmage" });
      const shield = readEffects(stage.actor("archmage")).find(({ id }) => id === "shield");
      expect([stage.actor("archmage").system.attributes.ac.value, ofKind(shield.modifiers, "ac").bonus]).toEqual([
        17, 5,
      ]);
    });
  });
}
