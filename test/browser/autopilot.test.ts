import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { openTable } from "../support/browser.js";
import { describeWith, SRD_ACTORS } from "../support/needs.js";
import { playFight, replayEvents, seatPlayer } from "./autopilot-fight.js";

const MAP = [
  "............",
  "...#........",
  "...#...~~...",
  ".......~~...",
  "............",
  "........#...",
  "............",
];
const AUTOPILOT = { "npc-tactician.mode": "autopilot", "npc-tactician.pace": 0, "npc-tactician.knowsPositions": true };

const outcomeOf = (creatures, usesOf) =>
  Object.entries(creatures).map(([id, { hp, at, items }]) => ({ id, hp, at, items: usesOf.includes(id) ? items : {} }));

async function open(spec, options) {
  const table = await openTable({ map: MAP, settings: AUTOPILOT, ...spec }, options);
  onTestFinished(table.close);
  return table;
}

async function checkFight(table, spec) {
  const fight = await playFight(table.gm);
  const npcs = spec.tokens.filter(({ id }) => !id.startsWith("hero")).map(({ id }) => id);
  const byNpcs = (kind) => fight.events.filter((event) => event.kind === kind && npcs.includes(event.id));

  expect([...table.errors, ...fight.complaints, ...fight.dialogs]).toEqual([]);
  expect(fight.standingSides).toBe(1);
  expect(outcomeOf(fight.after, npcs)).toEqual(outcomeOf(replayEvents(fight), npcs));
  for (const kind of ["move", "attack", "damage"]) expect(byNpcs(kind)).not.toEqual([]);
  expect(byNpcs("usage").some(({ item }) => item.endsWith("breath"))).toBe(true);
  expect(fight.events.some(({ kind }) => kind === "whisper")).toBe(true);
  return fight;
}

describeWith("browser", "a whole fight on Autopilot, through the unpacked zip", () => {
  it("ends as the rolls say", async () => {
    const spec = {
      tokens: [
        { id: "goblin", actor: "goblin", at: [0, 1] },
        { id: "heroFighter", actor: "fighter", at: [9, 3] },
        { id: "wolf", actor: "wolf", at: [1, 6] },
        { id: "ogre", actor: "ogre", at: [10, 4], side: "party" },
        { id: "dragon", actor: "dragon", at: [0, 3], hp: 60 },
        { id: "bugbear", actor: "bugbear", at: [10, 1], side: "party" },
      ],
    };
    await checkFight(await open(spec), spec);
  });
});

describeWith(
  ["browser", "shared"],
  "a whole fight between SRD actors, with a player, and the module on a second origin",
  () => {
    const recording = (path) => JSON.parse(readFileSync(join(SRD_ACTORS, `${path}.json`), "utf8"));

    it.each([
      ["2014", 13, "goblin", "quillathe-ranger-1"],
      ["2024", 14, "goblin-warrior", "riswynn-rogue-1"],
    ])(
      "ends as the rolls say and leaks nothing, under the %s rules on Foundry %i",
      async (rules, generation, goblin, hero) => {
        const monster = (name) => recording(`monsters-${rules}/${name}`);
        const flags = { "npc-tactician": { tactics: { version: 1, mode: "autopilot" } } };
        const spec = {
          rules,
          habits: { generation },
          users: ["gm", "player"],
          tokens: [
            { id: "lurker", name: "Lurker", actor: monster(goblin), at: [11, 0], hidden: true, flags },
            { id: "goblin", actor: monster(goblin), at: [0, 1] },
            { id: "hero", actor: recording(`heroes-${rules}/${hero}`), at: [9, 3], owner: "player" },
            { id: "hound", actor: monster("hell-hound"), at: [1, 3] },
            { id: "ogre", actor: monster("ogre"), at: [10, 4], side: "party" },
            { id: "wolf", actor: monster("wolf"), at: [1, 6] },
          ],
        };
        const table = await open(spec, { secondOrigin: true });
        const playersView = await seatPlayer(await table.join("player"));
        const workers = table.gm.workers().map((worker) => worker.url());
        table.gm.on("worker", (worker) => workers.push(worker.url()));
        const { events, summary, notices } = await checkFight(table, spec);
        expect(new Set(workers.map((url) => new URL(url).protocol))).toEqual(new Set(["blob:"]));

        // There was something to leak, and the GM has heard of it.
        const kindsOf = (who) => events.filter(({ id }) => id === who).map(({ kind }) => kind);
        expect(kindsOf("hound")).toContain("recharge");
        expect(kindsOf("lurker")).toContain("attack");
        expect(summary).not.toMatch(/Lurker|recharge|with Stealth/);
        expect(notices).toMatch(/Lurker uses/);
        expect(notices).toMatch(/Hell Hound (recharges|does not recharge) Fire Breath/);

        const got = await playersView();
        const rollTypes = new Set(got.messages.map(({ flags }) => flags.dnd5e?.roll?.type));
        expect(JSON.stringify(got)).not.toMatch(/lurker/i);
        expect(["attack", "save", "recharge", "skill"].filter((type) => rollTypes.has(type))).toEqual([
          "attack",
          "save",
        ]);
        expect([got.blankCards, got.areasLeft]).toEqual([0, []]);
        expect([got.questions.length > 0, got.areas.length > 0]).toEqual([true, true]);
      },
    );
  },
);
