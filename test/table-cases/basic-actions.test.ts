import { describe, expect, it } from "vitest";
import { bow, melee } from "../../sandbox/bestiary/weapons.js";
import { creature, type Fight, idOf, openFight } from "./support.js";

const users = ["gm", "player"];
const archer = () => creature({ entries: [bow("Bow", 5, "1d8 + 3", [80, 320])] });
const swordsman = () => creature({ hero: ["Fighter", 1], entries: [melee("Sword", 5, ["1d8 + 3", "slashing"])] });
const playersChat = ({ table }: Fight) =>
  table.clients.player!.collection("ChatMessage").filter(({ visible, showsAsBlank }) => visible || showsAsBlank);
const effectsOf = async (fight: Fight, token: string) =>
  (await fight.state()).combatants.find(({ id }) => id === idOf(token))!.effects.map(({ id }) => id);

async function ambush(ground: object, at: readonly [number, number]) {
  const fight = await openFight({
    users,
    ...ground,
    tokens: [
      { id: "archer", actor: archer(), at: [9, 0] },
      { id: "hero", actor: swordsman(), at, owner: "player" },
    ],
  });
  await fight.start();
  await fight.press("runAll");
  return fight;
}
const CORNER = { map: ["..........", ".#########", ".#########", ".#########"] };

describe("a readied attack", () => {
  it("shows the players no card and no icon, and is undone", async () => {
    const fight = await ambush(CORNER, [0, 3]);
    expect([await effectsOf(fight, "archer"), playersChat(fight)]).toEqual([["ready"], []]);
    const [{ name, statuses, duration, flags }] = [...fight.actor("archer").effects].map((each) => each.toObject());
    expect([name, statuses, duration?.rounds ?? duration?.value ?? 0, flags.dnd5e]).toEqual(["Ready", [], 0, {}]);
    await fight.press("undoStep");
    expect(await effectsOf(fight, "archer")).toEqual([]);
  });

  it("goes off as a player drags a token past the corner, and is undone", async () => {
    const fight = await ambush(CORNER, [0, 3]);
    await fight.next();
    await fight.drag("player", "hero", [[0, 2]]);
    expect(fight.shown().prompts).toEqual([]);
    await fight.drag("player", "hero", [
      [0, 0],
      [2, 0],
    ]);
    fight.table.dice.script(19, 4);
    await fight.answer("gm", /Bow/);
    expect([fight.hp("hero"), await effectsOf(fight, "archer")]).toEqual([23, []]);
    await fight.press("undoStep");
    expect([fight.hp("hero"), await effectsOf(fight, "archer")]).toEqual([30, ["ready"]]);
  });

  it("goes off as a door is opened by hand", async () => {
    const fight = await ambush({ size: [10, 1], walls: [{ from: [4, 0], to: [4, 1], door: 1 }] }, [3, 0]);
    await fight.next();
    const [door] = fight.table.gm.canvas.scene.walls.filter((wall) => wall.door === 1);
    await door.update({ ds: 1 });
    fight.table.dice.script(19, 4);
    await fight.answer("gm", /Bow/);
    expect(fight.hp("hero")).toBe(23);
  });
});

describe("at the table", () => {
  async function beside() {
    const fight = await openFight({
      users,
      tokens: [
        { id: "archer", actor: archer(), at: [1, 1] },
        { id: "friend", actor: archer(), at: [2, 2] },
        { id: "hero", actor: swordsman(), at: [2, 1], owner: "player" },
      ],
    });
    await fight.start();
    return fight;
  }

  it("Help puts its effect on the enemy, until it is undone", async () => {
    const fight = await beside();
    await fight.choose({ actionId: "help" });
    await fight.press("runAll");
    expect([...fight.actor("hero").effects].map(({ name }) => name)).toEqual(["Help"]);
    await fight.press("undoTurn");
    expect(await effectsOf(fight, "hero")).toEqual([]);
  });

  it("a sleeper is woken, and sleeps again on undo", async () => {
    const fight = await beside();
    await fight.actor("friend").toggleStatusEffect("unconscious", { active: true });
    await fight.rest();
    await fight.choose({ actionId: "wake", targetId: idOf("friend") });
    await fight.press("runAll");
    expect(fight.actor("friend").statuses.has("unconscious")).toBe(false);
    await fight.press("undoTurn");
    expect(fight.actor("friend").statuses.has("unconscious")).toBe(true);
  });

  it("a Search finds a hero who has hidden, who hides again on undo", async () => {
    const fight = await openFight({
      users,
      tokens: [
        { id: "archer", actor: archer(), at: [1, 1] },
        { id: "hero", actor: swordsman(), at: [2, 1], owner: "player" },
      ],
    });
    await fight.start();
    await fight.actor("hero").toggleStatusEffect("hiding", { active: true });
    await fight.rest();
    fight.table.dice.script(16);
    await fight.press("runAll");
    expect(fight.whispers().join()).toContain("with Perception 16");
    expect(fight.actor("hero").statuses.has("hiding")).toBe(false);
    await fight.press("undoTurn");
    expect(fight.actor("hero").statuses.has("hiding")).toBe(true);
  });
});
