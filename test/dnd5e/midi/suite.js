/** What must hold beside Midi-QOL, on any host. `open(cast, midi)` takes keys of the bestiary, or their SRD twins. */
import { describe, expect, it, vi } from "vitest";
import { FULL_AUTOMATION, MidiMock } from "../../../sandbox/host/midi/index.js";
import { isMidiRolling, reactionUsedElsewhere, withMidi } from "../../../src/dnd5e/midi/index.js";
import { readMessage } from "../../../src/dnd5e/perform/messages.js";
import { freshBudget } from "../../../src/engine/rules/economy/budget.js";
import { runAsync } from "../../../src/engine/rules/procedure/run.js";
import { performStep } from "../../../src/engine/rules/procedure/step.js";
import { has } from "../../../src/engine/rules/creature/effective-stats.js";
import { onceHook } from "../perform/suite/actions.js";
import { raiseEvent } from "../../../src/engine/rules/procedure/events.js";
import { effectsIn } from "../../../src/engine/model/parts.js";

const ALWAYS_REACTS = { react: (_state, _id, _trigger, [first]) => first, resist: () => false };

/** `actor` stands beside `foe`, and a third creature, `friend`, behind the foe. */
export async function duel(open, [actor, foe, friend], settings = FULL_AUTOMATION, gambits = []) {
  const midi = new MidiMock(settings, gambits);
  const cast = {
    actor: { name: actor, side: "monsters", at: [4, 4] },
    foe: { name: foe, side: "party", at: [5, 4] },
    ...(friend && { friend: { name: friend, side: "party", at: [8, 4] } }),
  };
  const stage = await open(cast, midi, ALWAYS_REACTS);
  const table = withMidi(stage.table, stage.tokenOf);
  const action = (id, actionId, spellLevel) =>
    stage
      .creature(id)
      .profile.actions.find((it) => it.id === actionId && (!spellLevel || it.spellLevel === spellLevel));
  return {
    ...stage,
    midi,
    action,
    run: (procedure) => runAsync(procedure, table),
    hp: (id) => stage.creature(id).hp,
    told: () => stage.lines.map(({ key }) => key.replace("NPCTACTICIAN.", "")),
    use(actionId, { targets = ["foe"], level, ...rest } = {}) {
      const { key, id, cost } = action("actor", actionId, level);
      return runAsync(performStep("actor", { type: "action", key, id, cost, targets, ...rest }, freshBudget()), table);
    },
  };
}

function describeDelegation(open) {
  it("waits for a slow workflow, after which the damage has been applied once", async () => {
    const fight = await duel(open, ["goblin", "ogre"]);
    fight.midi.delayMs = 2000;
    fight.script(15, 4);
    const updates = [];
    globalThis.Hooks.on("updateActor", ({ system }) => void updates.push(system.attributes.hp.value));
    const step = fight.use("scimitar");
    await vi.waitFor(() => expect(isMidiRolling()).toBe(true));
    expect(fight.hp("foe")).toBe(59);
    const { budget } = await step;
    expect([updates, fight.midi.calls.length, isMidiRolling()]).toEqual([[53], 1, false]);
    expect(budget.done).toMatchObject([{ hit: true, killed: false }]);
    expect(fight.told()).toEqual(["Play.usesOn", "Midi.hit", "Play.takes"]);
  });

  it.each([
    ["missing", "Midi.missing", 0],
    ["throws", "Midi.failed", 1],
    ["undefined", "Midi.noResult", 1],
    ["aborted", "Midi.aborted", 1],
  ])("stops with a message and no second try when the call is %s", async (fault, key, calls) => {
    const fight = await duel(open, ["goblin", "ogre"]);
    fight.midi.fault = fault;
    await expect(fight.use("scimitar")).rejects.toMatchObject({ detail: { key: `NPCTACTICIAN.${key}` } });
    expect([fight.midi.calls.length, fight.hp("foe"), fight.rolled(), isMidiRolling()]).toEqual([calls, 59, [], false]);
  });

  it("adds a rider that only the prose has, on the save that Midi-QOL rolled", async () => {
    const fight = await duel(open, ["wolf", "ogre"]);
    fight.script(15, 1, 2, 3);
    await fight.use("bite");
    expect([fight.hp("foe"), has(fight.creature("foe"), "prone")]).toEqual([54, true]);
    expect(fight.rolled().map(({ faces }) => faces)).toEqual([20, 4, 4, 20]);
  });

  it.each([
    ["a miss", [2], 59],
    ["a save", [15, 1, 2, 19], 54],
  ])("adds no rider after %s", async (_outcome, dice, hp) => {
    const fight = await duel(open, ["wolf", "ogre"]);
    fight.script(...dice);
    await fight.use("bite");
    expect([fight.hp("foe"), has(fight.creature("foe"), "prone"), fight.rolled().length]).toEqual([
      hp,
      false,
      dice.length,
    ]);
  });

  it("marks a creature that Midi-QOL has killed as dead", async () => {
    const fight = await duel(open, ["goblin", "goblin"]);
    fight.script(20, 6, 6);
    const { budget } = await fight.use("scimitar");
    expect([fight.creature("foe").dead, budget.done[0].killed]).toEqual([true, true]);
    expect(fight.lines.find(({ key }) => key.endsWith("takes")).values.amount).toBe(14);
  });

  it("lets a character that Midi-QOL has dropped fall unconscious, with no failed death save", async () => {
    const fight = await duel(open, ["goblin", "cleric"]);
    await fight.table.change({ id: "foe", change: { hp: 2 } });
    fight.script(19, 1);
    await fight.use("scimitar");
    const foe = fight.creature("foe");
    expect([foe.hp, has(foe, "unconscious"), foe.deathSaves?.failures ?? 0]).toEqual([0, true, 0]);
  });

  it("passes on the disadvantage that the plan showed", async () => {
    const fight = await duel(open, ["goblin", "ogre"]);
    fight.script(19, 2);
    await fight.use("shortbow");
    expect([fight.midi.calls[0].disadvantage, fight.hp("foe")]).toEqual([true, 59]);
  });

  it("heals once, from one slot", async () => {
    const fight = await duel(open, ["cleric", "ogre"]);
    await fight.table.change({ id: "actor", change: { hp: 1 } });
    const slots = fight.creature("actor").resources.spell1;
    fight.script(1);
    await fight.use("cure-wounds", { targets: ["actor"], level: 1 });
    const healed = fight.lines.reduce((sum, { key, values }) => sum + (key.endsWith("regains") ? values.amount : 0), 0);
    expect([fight.hp("actor"), fight.creature("actor").resources.spell1]).toEqual([1 + healed, slots - 1]);
    expect([fight.midi.calls.length, fight.rolled().length]).toEqual([1, 1]);
  });

  it.each([
    ["chat", 0],
    ["none", 1],
  ])("with doConcentrationCheck %s, rolls %i concentration saves", async (doConcentrationCheck, saves) => {
    const fight = await duel(open, ["goblin", "cleric"], { ...FULL_AUTOMATION, doConcentrationCheck });
    const bless = fight.action("foe", "bless");
    await fight.table.begin({ id: "foe", action: bless, step: { targets: ["foe"] } });
    fight.script(19, 1);
    await fight.use("scimitar");
    expect(fight.rolled()).toHaveLength(2 + saves);
  });
}

function describePlayingAlone(open) {
  it.each([
    ["it is as installed", {}],
    ["it checks no hits", { ...FULL_AUTOMATION, autoCheckHit: "none" }],
    ["it rolls no saves", { ...FULL_AUTOMATION, autoCheckSaves: "none" }],
    ["it only shows a damage card", { ...FULL_AUTOMATION, autoApplyDamage: "noCard" }],
    ["it does not wait for its damage", { ...FULL_AUTOMATION, waitForDamageApplication: false }],
  ])("plays the whole action without a workflow when %s", async (_case, settings) => {
    const fight = await duel(open, ["wolf", "ogre"], settings);
    fight.script(15, 1, 2, 3);
    await fight.use("bite");
    expect([fight.hp("foe"), has(fight.creature("foe"), "prone")]).toEqual([54, true]);
    expect([fight.midi.calls.length, fight.midi.strayUses]).toEqual([0, 0]);
  });

  it.each([
    ["ogre", 1],
    ["cleric", 0],
  ])("where Midi-QOL damages only NPCs, an attack on the %s starts %i workflows", async (foe, calls) => {
    const fight = await duel(open, ["goblin", foe], { ...FULL_AUTOMATION, autoApplyDamage: "yesCardNPC" });
    const before = fight.hp("foe");
    fight.script(19, 1);
    await fight.use("scimitar");
    expect([before - fight.hp("foe"), fight.midi.calls.length]).toEqual([3, calls]);
  });

  it("plays an area itself, as Midi-QOL would wait for a template", async () => {
    const fight = await duel(open, ["mage", "ogre"]);
    const { area } = fight.action("actor", "fireball", 3).targeting;
    fight.script(1, ...Array(8).fill(2));
    await fight.use("fireball", { level: 3, placement: { area, origin: { x: 10, y: 5 }, z: 0, direction: 0 } });
    expect([fight.hp("foe"), fight.creature("actor").resources.spell3]).toEqual([43, 2]);
    expect([fight.midi.calls.length, fight.midi.strayUses]).toEqual([0, 0]);
  });
}

function describeForcedDialogs(open) {
  const activityOf = (fight, id) => {
    const { itemId, activityId } = fight.action("actor", id).source;
    return fight.tokenOf("actor").actor.items.get(itemId).system.activities.get(activityId);
  };

  it("plays a weapon that can be thrown itself", async () => {
    const fight = await duel(open, ["ogre", "ogre"]);
    fight.script(15, 3, 1);
    await fight.use("javelin");
    expect([fight.hp("foe"), fight.midi.calls.length]).toEqual([59 - 3 - 1 - 4, 0]);
  });

  it.each([
    [true, 0],
    [false, 1],
  ])("with gmConfirmAmmunition %s, starts %i workflows for a bow", async (gmConfirmAmmunition, calls) => {
    const fight = await duel(open, ["goblin", "ogre"], { ...FULL_AUTOMATION, gmConfirmAmmunition });
    activityOf(fight, "shortbow").item.system.properties.add("amm");
    fight.script(15, 15, 3);
    await fight.use("shortbow");
    expect([fight.hp("foe"), fight.midi.calls.length]).toEqual([59 - 3 - 2, calls]);
  });

  it.each(["forceRollDialog", "forceDamageDialog"])("plays an activity with %s itself", async (property) => {
    const fight = await duel(open, ["goblin", "ogre"]);
    activityOf(fight, "scimitar").midiProperties = { [property]: "always" };
    fight.script(15, 3);
    await fight.use("scimitar");
    expect([fight.hp("foe"), fight.midi.calls.length]).toEqual([59 - 3 - 2, 0]);
  });

  it("rolls an attack from its numbers where Midi-QOL 13.0.18 gives no rolls", async () => {
    const fight = await duel(open, ["goblin", "ogre"], {});
    fight.midi.version = "13.0.18";
    fight.script(7, 3);
    await fight.use("scimitar");
    expect([fight.hp("foe"), fight.lines[1].values.total]).toEqual([59 - 3 - 2, 7 + 4]);
  });

  it("stops when another module cancels the roll", async () => {
    const fight = await duel(open, ["goblin", "ogre"], {});
    onceHook("dnd5e.preRollAttack", () => false);
    await expect(fight.use("scimitar")).rejects.toMatchObject({
      detail: { key: "NPCTACTICIAN.Execution.rollCancelled" },
    });
    expect(fight.rolled()).toEqual([]);
  });
}

function describeSecrets(open) {
  it.each([
    ["as installed", {}],
    ["fully automated", FULL_AUTOMATION],
  ])("posts nothing for a hidden attacker, with Midi-QOL %s", async (_case, settings) => {
    const fight = await duel(open, ["goblin", "ogre"], settings);
    await fight.tokenOf("actor").update({ hidden: true });
    fight.script(15, 3);
    await fight.use("scimitar");
    expect([fight.hp("foe"), fight.midi.calls.length, [...globalThis.game.messages]]).toEqual([59 - 3 - 2, 0, []]);
  });

  it("starts no workflow against a hidden target, whose card would name it", async () => {
    const fight = await duel(open, ["goblin", "ogre"]);
    await fight.tokenOf("foe").update({ hidden: true });
    fight.script(15, 3);
    await fight.use("scimitar");
    const named = [...globalThis.game.messages].flatMap((posted) => readMessage(posted)?.targets ?? []);
    expect([fight.hp("foe"), fight.midi.calls.length, named]).toEqual([59 - 3 - 2, 0, []]);
  });
}

function describeReactions(open) {
  it("leaves Shield to Midi-QOL's prompt, and notes the reaction as used", async () => {
    const fight = await duel(open, ["goblin", "mage"]);
    const shield = fight.action("foe", "shield", 1);
    fight.midi.react = async () => {
      await fight.table.begin({ id: "foe", action: shield, step: { targets: ["foe"] } });
      await fight.table.addEffect({ id: "foe", effect: effectsIn(shield.impacts[0])[0], sourceId: "foe" });
    };
    fight.script(10);
    await fight.use("scimitar");
    const { hp, reactionUsed, resources } = fight.creature("foe");
    expect([hp, reactionUsed, resources.spell1]).toEqual([40, true, 3]);
    expect(fight.told()).toEqual(["Play.usesOn", "Midi.miss"]);
  });

  it.each([
    ["has its prompts off", { ...FULL_AUTOMATION, gmDoReactions: "none" }],
    ["does not roll the attack", { ...FULL_AUTOMATION, autoApplyDamage: "none" }],
  ])("asks about Shield itself when Midi-QOL %s", async (_case, settings) => {
    const fight = await duel(open, ["goblin", "mage"], settings);
    fight.script(10);
    await fight.use("scimitar");
    expect([fight.hp("foe"), fight.creature("foe").resources.spell1]).toEqual([40, 3]);
    expect(fight.told()).toContain("Play.reacts");
  });

  it.each([
    [FULL_AUTOMATION, 0],
    [{}, 1],
  ])("after an attack by hand under %j, takes %i reactions", async (settings, taken) => {
    const fight = await duel(open, ["goblin", "mage"], settings);
    const action = fight.action("actor", "scimitar");
    const trigger = { event: "attacked", by: "actor", action, targets: ["foe"], total: 14, ac: 12 };
    expect((await fight.run(raiseEvent(trigger))).taken).toHaveLength(taken);
  });

  it.each([
    ["neither module does", {}, [], 1],
    ["Gambit's does", {}, ["Enable Opportunity Attack"], 0],
    ["Midi-QOL does", { opportunityAttacks: "prompt" }, [], 0],
  ])("offers an opportunity attack only if no other module does: %s", async (_case, settings, gambits, taken) => {
    const fight = await duel(open, ["goblin", "ogre"], settings, gambits);
    const trigger = { event: "leaves-reach", by: "actor", targets: ["foe"] };
    expect((await fight.run(raiseEvent(trigger))).taken).toHaveLength(taken);
  });

  it("keeps a spell from Midi-QOL while someone could counter it", async () => {
    const fight = await duel(open, ["mage", "ogre", "mage"], FULL_AUTOMATION, ["Enable Counterspell"]);
    await fight.table.change({ id: "actor", change: { reactionUsed: true } });
    await fight.use("fire-bolt");
    expect([fight.told().includes("Play.countered"), fight.hp("foe"), fight.rolled()]).toEqual([true, 59, []]);
  });

  it("leaves Gambit's own Counterspell to it", async () => {
    const fight = await duel(open, ["mage", "ogre", "mage"], FULL_AUTOMATION, ["Enable Counterspell"]);
    const spell = fight.tokenOf("friend").actor.items.find(({ name }) => name === "Counterspell");
    await spell.update({ "flags.gambits-premades.gpsUuid": "its-own" });
    await fight.use("fire-bolt");
    expect([fight.told().includes("Play.reacts"), fight.midi.calls.length]).toEqual([false, 1]);
  });

  it.each([
    ["all", true],
    ["none", false],
  ])("writes a reaction to both ledgers where enforceReactions is %s", async (enforceReactions, inMidi) => {
    const fight = await duel(open, ["goblin", "ogre"], { ...FULL_AUTOMATION, enforceReactions });
    await fight.run(raiseEvent({ event: "leaves-reach", by: "actor", targets: ["foe"] }));
    expect([fight.creature("foe").reactionUsed, reactionUsedElsewhere(fight.tokenOf("foe").actor)]).toEqual([
      true,
      inMidi,
    ]);
    expect(fight.midi.calls).toMatchObject([{ notReaction: true }]);
  });
}

export function describeMidi(open) {
  describe("an action that Midi-QOL plays", () => describeDelegation(open));
  describe("an action that it would not finish", () => describePlayingAlone(open));
  describe("what it does whatever it is told", () => describeForcedDialogs(open));
  describe("a hidden token", () => describeSecrets(open));
  describe("reactions", () => describeReactions(open));

  it("changes nothing on a client whose workflows are switched off", async () => {
    const { table, tokenOf } = await duel(open, ["goblin", "ogre"]);
    await globalThis.game.settings.set("midi-qol", "EnableWorkflow", false);
    expect(withMidi(table, tokenOf)).toBe(table);
    await globalThis.game.settings.set("midi-qol", "EnableWorkflow", true);
  });
}
