import { describe, expect, it, vi } from "vitest";
import { FULL_AUTOMATION, MidiMock } from "../../../sandbox/host/midi/index.js";
import { creature, openFight, thug } from "../../table-cases/support.js";

const TWO_CLUBS = {
  entries: [
    { name: "Multiattack", cost: "action", text: "It makes two Club attacks." },
    { name: "Club", reach: 5, attack: { toHit: 5, damage: [["1d6 + 2", "bludgeoning"]] } },
  ],
};

async function openWith(midi) {
  const fight = await openFight({
    tokens: [
      { id: "thug", actor: thug(TWO_CLUBS), at: [1, 1] },
      { id: "hero", actor: creature({ hero: ["Fighter", 1] }), at: [2, 1] },
    ],
    plugins: [midi],
    set: { mode: "autopilot", endTurn: true },
  });
  const hp = () => fight.table.token("hero").actor.system.attributes.hp.value;
  return { fight, hp, whoseTurn: () => fight.table.combat().combatant.id };
}

describe("Autopilot beside Midi-QOL", () => {
  it("waits for a workflow that takes 2 s, changes HP once, and only then takes the next step", async () => {
    const midi = new MidiMock(FULL_AUTOMATION);
    const { fight, hp, whoseTurn } = await openWith(midi);
    const changes = [];
    fight.table.gm.hooks.on("updateActor", () => void changes.push({ hp: hp(), workflows: midi.calls.length }));
    fight.table.dice.script(15, 4, 15, 1);
    midi.delayMs = 2000;
    await fight.table.combat().startCombat();
    await vi.waitUntil(() => midi.calls.length > 0, { timeout: 30_000, interval: 5 });
    await fight.rest();
    expect(changes).toEqual([
      { hp: 24, workflows: 1 },
      { hp: 21, workflows: 2 },
    ]);
    expect([whoseTurn(), midi.strayUses]).toEqual(["hero", 0]);
  });

  it.each([
    ["missing", "has no call", 0],
    ["throws", "the workflow broke", 1],
    ["undefined", "gave no result", 1],
  ])("stops and tells the GM when the call is %s, and does not try again", async (fault, text, calls) => {
    const midi = Object.assign(new MidiMock(FULL_AUTOMATION), { fault });
    const { fight, hp, whoseTurn } = await openWith(midi);
    await fight.start();
    expect(fight.shown().notices.map((notice) => fight.say(notice.text))).toEqual([expect.stringContaining(text)]);
    expect([midi.calls.length, hp(), whoseTurn()]).toEqual([calls, 30, "thug"]);
  });
});

describe("a reload", () => {
  const BITE = {
    name: "Bite",
    reach: 5,
    attack: { toHit: 5, damage: [["1d6 + 2", "piercing"]] },
    text: "If the target is a creature, it must succeed on a DC 13 Strength saving throw or be knocked prone.",
  };

  /** Reloads once the old tab has come to the call that `stall` names, which it never gets past. */
  async function reloadAt(settings, stall) {
    const midi = new MidiMock(settings);
    const fight = await openFight({
      tokens: [
        { id: "wolf", actor: thug({ name: "Wolf", entries: [BITE] }), at: [1, 1] },
        { id: "hero", actor: creature({ name: "Hero", hero: ["Fighter", 1] }), at: [2, 1] },
      ],
      plugins: [midi],
    });
    await fight.start();
    // A hit, 6 damage and a failed save. Any further die would show in the result.
    fight.table.dice.script(15, 4, 2, 20, 20, 20);
    const [holder, method] = stall(fight);
    const stalled = vi.spyOn(holder, method).mockReturnValue(new Promise(() => undefined));
    void fight.as("gm", ({ commands }) => commands.press("runAll", fight.shown().offer));
    await vi.waitUntil(() => stalled.mock.calls.length > 0, { timeout: 30_000 });
    await fight.table.settle();
    stalled.mockRestore();
    await fight.table.reload("gm");
    await fight.rest();
    return { fight, midi, outcome: () => [fight.hp("hero"), fight.actor("hero").statuses.has("prone")] };
  }

  const bite = (fight) => Object.getPrototypeOf(fight.actor("wolf").items.contents[0].system.activities.contents[0]);

  it.each([
    ["the attack", (fight) => [bite(fight), "rollAttack"], 2],
    ["the damage", (fight) => [bite(fight), "rollDamage"], 1],
    ["applying the damage", (fight) => [fight.actor("hero"), "applyDamage"], 1],
  ])("of a workflow before %s leaves a button that finishes it with each die rolled once", async (_, stall, calls) => {
    const { fight, midi, outcome } = await reloadAt(FULL_AUTOMATION, stall);
    expect(fight.say((await fight.question()).text)).toMatch(/^Bite by Wolf against Hero is unfinished/);
    await fight.answer("gm", "Finish it");
    expect([outcome(), midi.calls.length]).toEqual([[24, true], calls]);
  });

  it("of a workflow changes nothing if the GM leaves it", async () => {
    const { fight, outcome } = await reloadAt(FULL_AUTOMATION, (fight) => [bite(fight), "rollDamage"]);
    await fight.answer("gm", "Leave it to me");
    expect([outcome(), fight.notices()[0]]).toEqual([[30, false], expect.stringMatching(/play the rest by hand/)]);
  });

  it.each([
    ["after the workflow", FULL_AUTOMATION, 1],
    ["of an action that Midi-QOL leaves to the module", {}, 0],
  ])("%s finishes the rider unasked", async (_, settings, calls) => {
    const { midi, outcome } = await reloadAt(settings, (fight) => [fight.actor("hero"), "rollSavingThrow"]);
    expect([outcome(), midi.calls.length]).toEqual([[24, true], calls]);
  });
});
