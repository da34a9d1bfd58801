import { idOf, openFight, thug } from "./support.js";
import { effectFlag } from "../../src/dnd5e/perform/effects/effect-flag.js";
import { Grant } from "../../src/engine/model/build.js";
import { Must } from "../../src/engine/model/compulsions.js";
import { describe, expect, it } from "vitest";

const applied = (sourceId: string, rules: object) => ({
  _id: "hex".padEnd(16, "0"),
  name: "Hex",
  flags: effectFlag({ id: "hex", name: "Hex", sourceId: idOf(sourceId), ends: [], ...rules }),
});

describe("a compelled creature", () => {
  it("runs if it is an NPC, and Undo brings it back", async () => {
    const effects = [applied("fighter", { modifiers: [Must.flee()] })];
    const fight = await openFight({
      set: { mode: "autopilot" },
      tokens: [
        { id: "thug", actor: thug(), at: [3, 1], effects },
        { id: "fighter", actor: "fighter", at: [1, 1] },
      ],
    });
    await fight.start();
    expect(fight.cell("thug")[0]).toBe(9);
    await fight.press("undoTurn");
    expect(fight.cell("thug")).toEqual([3, 1]);
  });

  it("stays where it is if it is a hero, and the GM is told", async () => {
    const effects = [applied("thug", { modifiers: [Must.approach()] })];
    const fight = await openFight({
      set: { mode: "autopilot" },
      tokens: [
        { id: "fighter", name: "Ada", actor: "fighter", at: [1, 1], effects },
        { id: "thug", name: "Siren", actor: thug(), at: [6, 1] },
      ],
    });
    await fight.start();
    expect(fight.notices()).toContain("The turn of Ada: Must go straight to Siren (Hex).");
    expect(fight.cell("fighter")).toEqual([1, 1]);
  });
});

it("asks a player whether to look away from a gaze", async () => {
  const impacts = [{ test: { kind: "gaze" }, outcomes: [{ kind: "drop" }] }];
  const gaze = Grant.zone({
    area: { shape: "emanation", size: 30 },
    affects: "enemy",
    events: ["turn-start"],
    impacts,
  });
  const fight = await openFight({
    users: ["gm", "player"],
    tokens: [
      { id: "fighter", actor: "fighter", at: [1, 1], owner: "player" },
      { id: "thug", actor: thug(), at: [4, 1], effects: [applied("thug", { modifiers: [gaze] })] },
    ],
  });
  await fight.start();
  await fight.answer("player", /^Avert/);
  const { effects, system } = fight.actor("fighter");
  expect([effects.map(({ name }) => name), system.attributes.hp.value]).toEqual([["Hex"], system.attributes.hp.max]);
});
