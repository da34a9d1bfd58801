import { describe, expect, it } from "vitest";
import { melee } from "../../sandbox/bestiary/weapons.js";
import { Until } from "../../src/engine/model/build.js";
import { creature, openFight, thug } from "./support.js";

const HERO = { id: "hero", actor: creature({ hero: ["Fighter", 1], hp: 90 }), at: [12, 5], owner: "player" };

async function summoner({ ends = [{ kind: "sourceFalls" }], hidden = false, name = "Marsh Hound" } = {}) {
  const entries = [melee("Club", 0, ["1", "bludgeoning"]), { name: "Whistle", cost: "action", uses: 1 }];
  const fight = await openFight({
    users: ["gm", "player"],
    tokens: [
      { id: "boss", actor: thug({ entries }), at: [2, 5], hidden },
      HERO,
      { id: "hound", actor: thug({ name, size: "lg", hp: 19 }), at: [0, 0] },
    ],
  });
  // Only its actor stays in the world.
  const hound = fight.table.token("hound").baseActor;
  await fight.table.combat().combatants.get("hound").delete();
  await fight.table.token("hound").delete();
  const outcomes = [{ kind: "summon", creature: "marsh hounds", count: "2", within: 15, ends }];
  const read = ({ activities: [{ key, id, name, cost, spends, source }] }) => ({
    actions: [{ key, id, name, cost, spends, source, targeting: { type: "self" }, impacts: [{ outcomes }] }],
  });
  fight.as("gm", () => fight.api().registerTrait({ ids: ["whistle"], read }));
  return { fight, hound };
}

async function summoned(options) {
  const { fight } = await summoner(options);
  await fight.start();
  await fight.press("runAll");
  return fight;
}

const tokensOf = (fight) => fight.table.gm.canvas.scene.tokens.contents;
const order = (fight) => fight.table.combat().turns.map(({ token }) => token.name);
const WITH_HOUNDS = ["Thug", "Marsh Hound", "Marsh Hound", "Thug"];

describe("summoned creatures", () => {
  it("get unlinked tokens on the summoner's side, follow it in the tracker, and go with undo", async () => {
    const fight = await summoned();
    expect([order(fight), fight.turn(), fight.notices()]).toEqual([WITH_HOUNDS, "boss", []]);
    const hounds = (await fight.state()).combatants.slice(1, 3);
    expect(hounds).toMatchObject(Array(2).fill({ side: "monsters", hp: 19, span: 2, marks: ["summoned"] }));
    await fight.press("undoTurn");
    expect([order(fight).length, tokensOf(fight).length, fight.notices()]).toEqual([2, 2, []]);
    expect((await fight.state()).combatants[0].resources).toEqual({ "item.whistle000000000": 1 });
  });

  it("are hidden if their summoner is", async () => {
    const fight = await summoned({ hidden: true });
    expect(fight.table.combat().turns.map(({ hidden, token }) => hidden && token.hidden)).toEqual([
      true,
      true,
      true,
      false,
    ]);
  });

  it("leave when their time is up", async () => {
    const fight = await summoned({ ends: [Until.turn("bearer", "start", 1)] });
    await fight.next();
    expect([order(fight).length, tokensOf(fight).length, fight.turn()]).toEqual([2, 2, "hero"]);
  });

  it("leave when the summoner is killed by hand", async () => {
    const fight = await summoned();
    await fight.actor("boss").applyDamage([{ value: 50, type: "fire" }]);
    await fight.rest();
    expect([order(fight).length, tokensOf(fight).length]).toEqual([2, 2]);
    await fight.press("undoStep");
    expect([order(fight), fight.notices()]).toEqual([WITH_HOUNDS, []]);
    expect((await fight.state()).combatants[1].effects).toMatchObject([{ id: "summoned" }]);
  });

  it.each([
    [[Until.turn("source", "start", 10)], 2],
    [[{ kind: "sourceFalls" }], 4],
  ])("with the endings %j leave %i tokens after the fight", async (ends, left) => {
    const fight = await summoned({ ends });
    await fight.table.combat().delete();
    await fight.rest();
    expect(tokensOf(fight)).toHaveLength(left);
  });

  it("are not played without a stat block, and are once a compendium has one", async () => {
    const unreadOf = async ({ fight }) => (await fight.start(), (await fight.state()).combatants[0].profile.unread);
    const lacking = await summoner({ name: "Cur" });
    expect(lacking.fight.say((await unreadOf(lacking))[0].why)).toContain("no stat block");
    const found = await summoner({ name: "Cur" });
    const index = [{ uuid: found.hound.uuid, name: "Marsh Hound", type: "npc" }];
    found.fight.table.gm.globals.game.packs.push({ collection: "world.beasts", documentName: "Actor", index });
    expect(await unreadOf(found)).toEqual([]);
  });
});

describe.each([
  [13, "MeasuredTemplate", { t: "ray", distance: 60, width: 5 }],
  [14, "Region", { name: "Wall of Fire", shapes: [{ type: "line", length: 1200, width: 100 }] }],
])("a lasting zone on Foundry %i", (generation, type, picture) => {
  async function walled() {
    const save = { ability: "dex", damage: ["2d8", "fire"], onSave: "half" };
    const wall = { name: "Wall of Fire", cost: "action", range: 120, save, spell: { level: 1, concentration: true } };
    const actor = thug({ entries: [wall], casting: { ability: "int", level: 1, slots: [1] } });
    const fight = await openFight({
      habits: { generation },
      tokens: [
        { id: "boss", actor, at: [2, 5] },
        { ...HERO, owner: undefined },
      ],
    });
    await fight.start();
    await fight.press("runAll");
    return {
      fight,
      pictures: () => fight.table.gm.canvas.scene.collection(type).contents.map(({ _source }) => _source),
    };
  }

  it("is drawn once, is gone while its maker is hidden, and follows undo", async () => {
    const { fight, pictures } = await walled();
    expect(pictures()).toMatchObject([picture]);
    expect(JSON.stringify(pictures())).not.toContain("boss");
    for (const hidden of [true, false]) {
      await fight.table.token("boss").update({ hidden });
      await fight.rest();
      expect(pictures()).toHaveLength(hidden ? 0 : 1);
    }
    await fight.press("undoTurn");
    expect([pictures(), fight.notices()]).toEqual([[], []]);
  });

  it.each([
    ["concentration", (fight) => fight.actor("boss").endConcentration()],
    ["the fight", (fight) => fight.table.combat().delete()],
  ])("goes with the end of %s", async (_, end) => {
    const { fight, pictures } = await walled();
    expect(pictures()).toHaveLength(1);
    await end(fight);
    await fight.rest();
    expect(pictures()).toEqual([]);
  });
});

describe("a Wall of Force", () => {
  it("stands on the board that is read from the table, and goes with undo", async () => {
    const wall = { name: "Wall of Force", cost: "action", range: 120, spell: { level: 1, concentration: true } };
    const tokens = [
      { id: "boss", actor: thug({ entries: [wall], casting: { ability: "int", level: 1, slots: [1] } }), at: [2, 5] },
      { id: "one", actor: thug({ hero: ["Fighter", 1] }), at: [6, 2] },
      { id: "other", actor: thug({ hero: ["Fighter", 1] }), at: [6, 8] },
    ];
    const fight = await openFight({ tokens });
    const conjured = async () => (await fight.state()).board.walls.filter((each) => each.conjured).length;
    await fight.start();
    await fight.press("runAll");
    expect(await conjured()).toBe(12);
    await fight.press("undoTurn");
    expect([await conjured(), fight.notices()]).toEqual([0, []]);
  });
});
