import { describe, expect, it } from "vitest";
import { textOf } from "../../sandbox/host/enrichment.js";
import { creature, type Fight, idOf, openFight, thug } from "./support.js";

const users = ["gm", "player"];
const HERO = { id: "hero", actor: "fighter", at: [1, 1], owner: "player" } as const;

/** The messages that the player's chat shows, whole or as a blank card. */
const playersChat = ({ table }: Fight) =>
  table.clients.player!.collection("ChatMessage").filter(({ visible, showsAsBlank }) => visible || showsAsBlank);

describe("a player's chat stays empty", () => {
  it.each([
    ["a hidden dragon", true, "no", 1],
    ["a dragon in sight", false, "no", 1],
    ["a hidden dragon, for which dnd5e rolls,", true, "yes", 0],
  ])("when %s recharges as its turn begins", async (_case, hidden, autoRecharge, lines) => {
    const fight = await openFight({
      users,
      settings: { "dnd5e.autoRecharge": autoRecharge },
      tokens: [{ id: "dragon", actor: "dragon", at: [4, 1], hidden }, HERO],
    });
    const breath = () => fight.actor("dragon").items.find(({ name }) => name === "Cold Breath");
    await breath().update({ "system.uses.spent": 1 });
    fight.table.dice.script(6);
    await fight.start();
    expect([breath().system.uses.spent, playersChat(fight)]).toEqual([0, []]);
    expect(fight.notices().filter((text) => text.includes("recharges Cold Breath (rolled 6)"))).toHaveLength(lines);
    expect(fight.whispers()).toEqual([]);
  });

  it.each([true, false])(
    "when a creature dashes unseen (hidden: %s), and the GM reads its name as it was typed",
    async (hidden) => {
      const name = "Bob [[1d20]] @UUID[x]{y}";
      const fight = await openFight({
        users,
        size: [30, 3],
        set: { knowsPositions: true },
        tokens: [{ id: "bob", name, actor: thug(), at: [25, 1], hidden, statuses: ["invisible"] }, HERO],
      });
      await fight.start();
      await fight.press("runAll");
      expect(playersChat(fight)).toEqual([]);
      expect(hidden ? fight.notices().join() : textOf(fight.whispers().join(""))).toContain(`${name} uses Dash`);
    },
  );
});

/** All the messages, combat flags and settings that reach the player's client from now on, to be searched for a sign. */
function overhear({ table }: Fight) {
  const received: unknown[] = [];
  const { hooks } = table.clients.player!;
  hooks.on("createChatMessage", (posted) => void received.push(posted.toObject()));
  for (const hook of ["updateCombat", "createSetting", "updateSetting"])
    hooks.on(hook, (changed) => void received.push([changed.flags, changed._source.value]));
  return (sign: RegExp) => received.map((each) => JSON.stringify(each)).filter((text) => sign.test(text));
}

const BREATH = {
  name: "Fire Breath",
  cost: "action",
  area: ["cone", 15],
  save: { ability: "dex", dc: 30, damage: ["8", "fire"], onSave: "half" },
  rechargeOn: 5,
} as const;

describe("a player's client gets nothing", () => {
  const openAmbush = (more = {}) =>
    openFight({
      users,
      tokens: [{ id: "lurker", name: "Lurker", actor: thug(), at: [4, 1], hidden: true }, HERO],
      ...more,
    });

  it("of a hidden creature's turn, its undo or its skip, and a reload keeps what it has spent", async () => {
    const fight = await openAmbush();
    const received = overhear(fight);
    await fight.start();
    await fight.press("runAll");
    expect(fight.notices()).toEqual([expect.stringMatching(/^Not sent to chat.*\nTurn of Lurker[^]*Lurker uses Club/)]);
    await fight.press("undoTurn");
    await fight.press("runAll");
    await fight.table.reload("gm");
    await fight.rest();
    expect(fight.shown().suggestion!.budget.actions).toBe(0);
    await fight.press("skipTurn");
    await fight.press("undoStep");
    expect(received(/Lurker|Token\.lurker|:lurker|[cC]lub/)).toEqual([]);
  });

  it("of it, and nor does a second GM, who is told so", async () => {
    const fight = await openAmbush({ users: ["gm", "gm2", "player"] });
    await fight.start();
    await fight.press("runAll");
    fight.leave("gm");
    await expect
      .poll(() => fight.notices("gm2"), { timeout: 30_000 })
      .toContainEqual(expect.stringMatching(/Another browser/));
  });

  it("of a hidden token outside the tracker that a breath burns, though no plan knows of it", async () => {
    const fight = await openFight({
      users,
      size: [8, 1],
      tokens: [
        { id: "drake", actor: creature({ name: "Drake", speeds: { walk: 0 }, entries: [BREATH] }), at: [0, 0] },
        { ...HERO, at: [2, 0] },
        { id: "spy", name: "Spy", actor: creature({}), at: [3, 0], hidden: true },
      ],
      set: { promptSeconds: 600 },
    });
    await fight.table.combat().combatants.get("spy")!.delete();
    const received = overhear(fight);
    await fight.start();
    expect(fight.shown().suggestion!.state.combatants.map(({ id }) => id)).not.toContain(idOf("spy"));
    await fight.press("runAll");
    await fight.answer("player", "Roll");
    expect([fight.hp("spy"), fight.notices().join()]).toEqual([22, expect.stringContaining("Spy fails")]);
    await fight.press("undoTurn");
    expect(fight.hp("spy")).toBe(30);
    expect(received(/\bspy\b/i)).toEqual([]);
  });

  it("of a Stealth total", async () => {
    const fight = await openFight({
      users,
      light: "dark",
      tokens: [{ id: "goblin", actor: "goblin", at: [8, 1] }, HERO],
    });
    const received = overhear(fight);
    await fight.start();
    const { id: actionId } = (await fight.state()).combatants[0]!.profile.actions.find(({ maneuvers }) =>
      maneuvers?.includes("hide"),
    )!;
    await fight.choose({ actionId });
    fight.table.dice.script(...Array(9).fill(20));
    await fight.press("runAll");
    expect(fight.notices()).toContain("Goblin hides, with Stealth 26.");
    expect(received(/stealth.?26|total\W+26/i)).toEqual([]);
  });
});

it("a summary is whispered although a hidden token has the same name", async () => {
  const tokens = [
    { id: "seen", name: "Thug", actor: thug(), at: [2, 1] },
    HERO,
    { id: "unseen", name: "Thug", actor: thug(), at: [15, 15], hidden: true },
  ] as const;
  const fight = await openFight({ users, tokens });
  await fight.start();
  await fight.press("runAll");
  expect([fight.whispers(), fight.notices()]).toEqual([[expect.stringContaining("Thug uses Club")], []]);
});
