import { expect, it } from "vitest";
import { MONSTERS } from "../../sandbox/bestiary/monsters.js";
import { prepareActor } from "../../sandbox/bestiary/prepare-actor.js";
import { openTable } from "../support/browser.js";
import { describeWith } from "../support/needs.js";
import { violations } from "./ui-support.js";

/** With only its scimitar, it has to walk away from the fighter to obey its order. */
const goblin = prepareActor({ ...MONSTERS.goblin, entries: MONSTERS.goblin.entries.slice(0, 1) }, "2014");
const tactics = { version: 1, temperament: "mindless", orders: { attack: "Scene.scene.Token.cleric" } };

describeWith("browser", "a GM and a player", () => {
  it.each([
    { answer: "Longsword", goblinHp: 0, goblinMoved: false, clericHp: 38 },
    { answer: "Decline", goblinHp: 7, goblinMoved: true, clericHp: 38 - 8 },
  ])("a goblin's move prompts the player, and $answer decides its turn", async ({ answer, ...expected }) => {
    const table = await openTable({
      size: [12, 8],
      settings: { "npc-tactician.mode": "autopilot", "npc-tactician.pace": 0, "npc-tactician.promptSeconds": 120 },
      tokens: [
        {
          id: "goblin",
          name: "<img src=x onerror=alert(1)>",
          actor: goblin,
          at: [3, 3],
          flags: { "npc-tactician": { tactics } },
        },
        { id: "fighter", actor: "fighter", at: [2, 3], owner: "player" },
        { id: "cleric", actor: "cleric", at: [8, 3] },
      ],
    });
    const { gm } = table;
    const player = await table.join("player");
    const startX = await gm.evaluate("canvas.scene.tokens.get('goblin')._source.x");
    // Whoever attacks rolls a 19, and the most damage.
    await gm.evaluate("sandbox.client.dice.script(19, 8)");
    await gm.bringToFront();
    await gm.click("#combat-startCombat");

    const prompt = player.locator(".npc-tactician-prompt");
    await player.bringToFront();
    await prompt.getByText("A creature is leaving your reach.").waitFor();
    await gm.getByText("Waiting for player").first().waitFor();
    expect(await gm.locator(".npc-tactician-prompt").count()).toBe(0);
    expect(await prompt.locator(".advice").count()).toBe(0);
    await player.screenshot({ path: "test-results/reaction-player.png" });
    expect(await violations(player)).toEqual([]);
    await prompt.getByRole("button", { name: answer }).click();

    await gm.bringToFront();
    await gm.waitForFunction(
      "game.combat.combatant.id === 'fighter' || !!document.querySelector('.npc-tactician-summary')",
    );
    const hp = (id: string) => player.evaluate(`canvas.scene.tokens.get('${id}').actor.system.attributes.hp.value`);
    const outcome = async () => ({
      goblinHp: await hp("goblin"),
      goblinMoved: (await player.evaluate("canvas.scene.tokens.get('goblin')._source.x")) !== startX,
      clericHp: await hp("cleric"),
    });
    await expect.poll(outcome, { timeout: 20_000 }).toEqual(expected);
    await gm.screenshot({ path: `test-results/reaction-gm-${answer}.png` });
    expect([await prompt.count(), await player.locator(".npc-tactician-summary").count()]).toEqual([0, 0]);
    expect(await gm.locator("img[src=x]").count()).toBe(0);
    expect(table.errors).toEqual([]);
    await table.close();
  });
});
