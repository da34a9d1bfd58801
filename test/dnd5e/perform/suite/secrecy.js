/** What the players' clients get, and what they do not. */
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { textOf } from "../../../../sandbox/host/enrichment.js";
import { findActivity } from "../../../../src/dnd5e/perform/activities.js";
import { readEffects } from "../../../../src/dnd5e/perform/effects/effects.js";
import { readMessage } from "../../../../src/dnd5e/perform/messages.js";
import { remaining } from "../../../../src/dnd5e/perform/resources.js";
import { silenceHiddenRecharges } from "../../../../src/dnd5e/perform/secrecy.js";
import { actionFrom, attack, basicAction, begin, damageOf, hurt, one, onceHook } from "./actions.js";
import { Grant } from "../../../../src/engine/model/build.js";

const NAME = "Bob [[1d20]] @UUID[x]{y} &Reference[prone] https://example.org <b>";

async function hideInTracker({ id, name, parent }) {
  const combatants = [{ _id: "hiddenCombatant0", name, tokenId: id, sceneId: parent.id, hidden: true }];
  await globalThis.Combat.create({ combatants });
}

const hideToken = (token) => token.update({ hidden: true });
const withStatus = (status) => (token) => token.actor.toggleStatusEffect(status, { active: true });
const HIDDEN = [
  ["a hidden token", hideToken],
  ["a combatant that is hidden in the tracker", hideInTracker],
];
const UNSEEN = [
  ["a hiding creature", withStatus("hiding")],
  ["an invisible creature", withStatus("invisible")],
];

/** The tokens that the GM marks as targets from now on. */
function watchMarks() {
  const setTargets = vi.spyOn(globalThis.canvas.tokens, "setTargets");
  onTestFinished(() => setTargets.mockRestore());
  return () => setTargets.mock.calls.flatMap(([ids]) => ids);
}

function breathOf(stage) {
  const item = stage.item("dragon", "Cold Breath");
  return actionFrom(item, { spends: [one(`item.${item.id}`)] });
}

export function describeSecrecy(open) {
  describe.each([...HIDDEN, ...UNSEEN])("%s", (_kind, conceal) => {
    it("posts no card or roll and marks no target, though it pays and rolls", async () => {
      const stage = await open({ dragon: "dragon", foe: "skeleton" });
      await conceal(stage.tokens.dragon);
      const [marks, breath] = [watchMarks(), breathOf(stage)];
      await begin(stage, "dragon", basicAction("dash"));
      await begin(stage, "dragon", breath, ["foe"]);
      const [{ type }] = await damageOf(stage, "dragon", breath, "cold");
      stage.script(11, 12, 13, 4);
      const save = await stage.table.rollSave({ id: "dragon", ability: "dex", dc: 10, mode: "normal" });
      const held = await stage.table.rollSave({
        id: "dragon",
        ability: "con",
        dc: 10,
        mode: "normal",
        concentration: true,
      });
      const check = await stage.table.rollCheck({ id: "dragon", skill: "athletics", mode: "normal" });
      const total = await stage.table.rollDice({ id: "dragon", formula: "1d6", label: { key: "A fall" } });
      expect([type, save.natural, held.natural, check.natural, total]).toEqual(["cold", 11, 12, 13, 4]);
      expect([remaining(stage.actor("dragon"), breath.spends[0].resource), stage.messages(), marks()]).toEqual([
        0,
        [],
        [],
      ]);
      expect(stage.lines).toMatchObject([{ key: "NPCTACTICIAN.Execution.rolls", values: { total: 4 } }]);
    });

    it("is neither marked nor named as one of another creature's targets", async () => {
      const stage = await open({ dragon: "dragon", seen: "skeleton", unseen: "goblin" });
      await conceal(stage.tokens.unseen);
      const [marks, breath] = [watchMarks(), breathOf(stage)];
      await begin(stage, "dragon", breath, ["seen", "unseen"]);
      const [{ options }] = findActivity(stage.actor("dragon"), breath.source).getDamageConfig({}).rolls;
      await damageOf(stage, "dragon", breath, options.type ?? "");
      const named = stage.messages().map((posted) => readMessage(posted).targets.map(({ tokenUuid }) => tokenUuid));
      expect(named).toEqual([[stage.tokens.seen.uuid], [stage.tokens.seen.uuid]]);
      expect(new Set(marks())).toEqual(new Set([stage.tokens.seen.id]));
    });

    it("leaves an effect that shows its condition and not its giver, whom the rules still know", async () => {
      const stage = await open({ dragon: "dragon", foe: "goblin" });
      await conceal(stage.tokens.dragon);
      const { source } = breathOf(stage);
      for (const more of [{ conditions: ["frightened"] }, { modifiers: [Grant.ac(-1)] }]) {
        const effect = { id: "dread", name: "The dragon's dread", source, ends: [], ...more };
        await stage.table.addEffect({ id: "foe", effect, sourceId: "dragon" });
      }
      const shown = [...stage.actor("foe").effects].map(({ name, origin, description }) => [name, origin, description]);
      expect(shown).toEqual([
        ["Frightened", null, ""],
        [expect.stringMatching(/unknown.?effect/i), null, ""],
      ]);
      expect(readEffects(stage.actor("foe"))).toMatchObject(
        Array(2).fill({ name: "The dragon's dread", sourceId: "dragon" }),
      );
    });
  });

  describe("an attack", () => {
    it.each([
      ...HIDDEN.map(([kind, conceal]) => [kind, [], conceal]),
      ...UNSEEN.map(([kind, conceal]) => [kind, ["usage", "attack", "damage"], conceal]),
    ])("by %s posts %j", async (_kind, kinds, conceal) => {
      const stage = await open({ goblin: "goblin", foe: "skeleton" });
      await conceal(stage.tokens.goblin);
      const scimitar = actionFrom(stage.item("goblin", "Scimitar"), { attack: { kind: "melee", bonus: 4 } });
      stage.script(10, 3);
      await begin(stage, "goblin", scimitar, ["foe"]);
      const { total } = await attack(stage, "goblin", scimitar, "foe");
      const [{ amount }] = await damageOf(stage, "goblin", scimitar, "slashing");
      expect([total, amount, stage.messages().map((posted) => readMessage(posted).kind)]).toEqual([14, 5, kinds]);
    });
  });

  describe("a creature in plain sight", () => {
    it("recharges in silence, and the GM is told the die", async () => {
      const stage = await open({ dragon: "dragon" });
      await stage.table.spend({ id: "dragon", spends: breathOf(stage).spends });
      stage.script(4, 5);
      await stage.table.recharge({ id: "dragon" });
      await stage.table.recharge({ id: "dragon" });
      expect(stage.messages()).toEqual([]);
      expect(stage.lines).toMatchObject([
        { key: "NPCTACTICIAN.Execution.failsToRecharge", values: { action: "Cold Breath", total: 4 } },
        { key: "NPCTACTICIAN.Execution.recharges", values: { action: "Cold Breath", total: 5 } },
      ]);
    });

    it("hides and rolls Stealth in silence", async () => {
      const stage = await open({ goblin: "goblin" });
      stage.script(10);
      await begin(stage, "goblin", basicAction("hide", { maneuvers: ["hide"] }));
      const { natural } = await stage.table.rollCheck({ id: "goblin", skill: "stealth", mode: "normal" });
      expect([natural, stage.messages()]).toEqual([10, []]);
    });

    it("announces to those whom the GM's chat selector names", async () => {
      const stage = await open({ goblin: "goblin" });
      const { settings, release, user } = globalThis.game;
      const [key, mode] = release.generation >= 14 ? ["messageMode", "gm"] : ["rollMode", "gmroll"];
      const before = settings.get("core", key);
      await settings.set("core", key, mode);
      await begin(stage, "goblin", basicAction("dash"));
      await settings.set("core", key, before);
      await begin(stage, "goblin", basicAction("dash"));
      expect(stage.messages().map(({ whisper }) => whisper)).toEqual([[user.id], []]);
    });
  });

  describe("what others post because of the module", () => {
    it.each([
      ["for a hidden token goes nowhere, as players hold whispers too", hideToken, 0],
      ["for an unseen creature goes to the GM alone, or nowhere if it has a roll", withStatus("invisible"), 1],
    ])("%s", async (_, conceal, whispers) => {
      const stage = await open({ goblin: "goblin", other: "skeleton" });
      await conceal(stage.tokens.goblin);
      const { ChatMessage, game } = globalThis;
      const quietly = [{ configure: false }, {}];
      const say = (token) => ChatMessage.create({ content: token.id, speaker: ChatMessage.getSpeaker({ token }) });
      onceHook("dnd5e.preApplyDamage", () => void Object.values(stage.tokens).map(say));
      await hurt(stage, "goblin", 1);
      onceHook("dnd5e.preRollSavingThrow", (_config, _dialog, card) => void (card.create = true));
      await stage.table.rollSave({ id: "goblin", ability: "dex", dc: 10, mode: "normal" });
      await stage.actor("goblin").rollSavingThrow({ ability: "dex" }, ...quietly);
      expect(stage.messages().map(({ whisper, rolls }) => [whisper, rolls.length])).toEqual([
        ...Array(whispers).fill([[game.user.id], 0]),
        [[], 0],
        [[], 1],
      ]);
    });
  });

  describe("dnd5e's own recharge", () => {
    it.each([
      [true, false],
      [false, true],
    ])("for a token with hidden %s posts a roll: %s", async (hidden, posts) => {
      const stage = await open({ dragon: "dragon" });
      onTestFinished(silenceHiddenRecharges());
      const { id, name, parent } = stage.tokens.dragon;
      const { spends } = breathOf(stage);
      await stage.tokens.dragon.update({ hidden });
      await stage.table.spend({ id: "dragon", spends });
      await globalThis.game.settings.set("dnd5e", "autoRecharge", "yes");
      stage.script(6);
      const { Combat, game } = globalThis;
      const combatants = [{ name, tokenId: id, sceneId: parent.id }];
      await (game.combat ?? (await Combat.create({ combatants }))).startCombat();
      await vi.waitUntil(() => remaining(stage.actor("dragon"), spends[0].resource) === 1);
      await stage.settle();
      expect(stage.messages().some(({ rolls }) => rolls.length > 0)).toBe(posts);
    });
  });

  describe("a name that looks like a roll or a link", () => {
    it("is enriched if it is only escaped", () => {
      expect(textOf("Bob &#91;&#91;1d20&#93;&#93; @UUID[x]{y}")).toBe("Bob … …");
    });

    it("stays text in an announcement and in every roll's flavor", async () => {
      const stage = await open({ goblin: "goblin", foe: "skeleton" });
      const item = stage.item("goblin", "Scimitar");
      await item.update({ name: NAME });
      const kick = basicAction("kick", { name: NAME });
      await begin(stage, "goblin", kick, ["foe"]);
      for (const action of [kick, actionFrom(stage.item("goblin", NAME))]) {
        await attack(stage, "goblin", action, "foe");
        await damageOf(stage, "goblin", action, "slashing");
      }
      const [card, ...rolls] = stage.messages();
      expect([card.content, ...rolls.map(({ flavor }) => flavor)].map(textOf)).toEqual(Array(5).fill(NAME));
    });
  });
}
