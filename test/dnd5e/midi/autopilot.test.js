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
