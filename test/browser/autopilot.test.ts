import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { openTable } from "../support/browser.js";
import { describeWith, SRD_ACTORS } from "../support/needs.js";
import { playFight, replayEvents } from "./autopilot-fight.js";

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

async function checkFight(spec) {
  const table = await openTable({ map: MAP, settings: AUTOPILOT, ...spec });
  onTestFinished(table.close);
  const fight = await playFight(table.gm);
  const npcs = spec.tokens.filter(({ id }) => !id.startsWith("hero")).map(({ id }) => id);
  const byNpcs = (kind) => fight.events.filter((event) => event.kind === kind && npcs.includes(event.id));

  expect([...table.errors, ...fight.complaints, ...fight.dialogs]).toEqual([]);
  expect(fight.standingSides).toBe(1);
  expect(outcomeOf(fight.after, npcs)).toEqual(outcomeOf(replayEvents(fight), npcs));
  for (const kind of ["move", "attack", "damage"]) expect(byNpcs(kind)).not.toEqual([]);
  expect(byNpcs("usage").some(({ item }) => item.endsWith("breath"))).toBe(true);
  expect(fight.events.some(({ kind }) => kind === "whisper")).toBe(true);
}

describeWith("browser", "a whole fight on Autopilot, through the unpacked zip", () => {
  it("ends as the rolls say", () =>
    checkFight({
      tokens: [
        { id: "goblin", actor: "goblin", at: [0, 1] },
        { id: "heroFighter", actor: "fighter", at: [9, 3] },
        { id: "wolf", actor: "wolf", at: [1, 6] },
        { id: "ogre", actor: "ogre", at: [10, 4], side: "party" },
        { id: "dragon", actor: "dragon", at: [0, 3], hp: 60 },
        { id: "bugbear", actor: "bugbear", at: [10, 1], side: "party" },
      ],
    }));
});

describeWith(["browser", "shared"], "a whole fight between SRD actors", () => {
  const recording = (path) => JSON.parse(readFileSync(join(SRD_ACTORS, `${path}.json`), "utf8"));

  it.each([
    ["2014", 13, "goblin", "quillathe-ranger-1"],
    ["2024", 14, "goblin-warrior", "riswynn-rogue-1"],
  ])("ends as the rolls say under the %s rules, on Foundry %i", (rules, generation, goblin, hero) =>
    checkFight({
      rules,
      habits: { generation },
      tokens: [
        { id: "goblin", actor: recording(`monsters-${rules}/${goblin}`), at: [0, 1] },
        { id: "hero", actor: recording(`heroes-${rules}/${hero}`), at: [9, 3] },
        { id: "hound", actor: recording(`monsters-${rules}/hell-hound`), at: [1, 3] },
        { id: "ogre", actor: recording(`monsters-${rules}/ogre`), at: [10, 4], side: "party" },
        { id: "wolf", actor: recording(`monsters-${rules}/wolf`), at: [1, 6] },
      ],
    }),
  );
});
