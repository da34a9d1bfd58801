import { describe, expect, it } from "vitest";
import { textOf } from "../../sandbox/host/enrichment.js";
import { type Fight, openFight, thug } from "./support.js";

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
    expect(fight.whispers().filter((html) => html.includes("recharges Cold Breath (rolled 6)"))).toHaveLength(lines);
  });

  it("when a hidden creature dashes, and the GM reads its name as it was typed", async () => {
    const name = "Bob [[1d20]] @UUID[x]{y}";
    const fight = await openFight({
      users,
      size: [30, 3],
      set: { knowsPositions: true },
      tokens: [{ id: "bob", name, actor: thug(), at: [25, 1], hidden: true }, HERO],
    });
    await fight.start();
    await fight.press("runAll");
    expect(playersChat(fight)).toEqual([]);
    expect(textOf(fight.whispers().join(""))).toContain(`${name} uses Dash`);
  });
});
