import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { BESTIARY, bestiaryActor } from "../../sandbox/bestiary/index.js";
import { ENCOUNTERS } from "../../sandbox/setup/encounters.js";
import { tableFromScenario } from "../../sandbox/setup/from-scenario.js";
import { rebuildActor } from "../../sandbox/setup/rebuild-actor.js";
import { worldData } from "../../sandbox/setup/world-data.js";
import { readActor } from "../../src/dnd5e/read/actor.js";
import { reviveActor } from "../../src/dnd5e/read/recording.js";
import { describeWith, SCENARIOS, SRD_ACTORS } from "../support/needs.js";
import { setUpTable } from "../support/table.js";

describe("the encounters", () => {
  it.each(Object.entries(ENCOUNTERS))("puts everyone in the %s on the floor of an even map", (_, { map, tokens }) => {
    expect(new Set(map.map(({ length }) => length)).size).toBe(1);
    expect(tokens.filter(({ at: [x, y] }) => "#TO".includes(map[y][x]))).toEqual([]);
  });
});

describe("an actor rebuilt from a profile", () => {
  it.each(Object.keys(BESTIARY))("is the %s again", (key) => {
    const { profile } = readActor(reviveActor(bestiaryActor(key)), { rules: "2014" });
    expect(rebuildActor(profile, "2014").inexact).toEqual([]);
  });

  it("names what it could not rebuild", () => {
    const { profile } = readActor(reviveActor(bestiaryActor("ogre")), { rules: "2014" });
    const actions = profile.actions.map((action) =>
      action.id === "greatclub"
        ? { ...action, impacts: [...action.impacts, { outcomes: [{ kind: "drop" }] }] }
        : action,
    );
    expect(rebuildActor({ ...profile, actions }, "2014").inexact).toEqual(["Greatclub"]);
  });
});

describe("a scenario as a table", () => {
  it("keeps the turn, the door, and what each creature has left", async () => {
    const scenario = {
      rules: "2014",
      size: [8, 4],
      round: 3,
      turn: "caster",
      walls: [{ from: [4, 0], to: [4, 1], door: "open" }],
      tokens: [
        { id: "hero", actor: "fighter", side: "party", at: [0, 0], hp: 9, statuses: ["prone"] },
        { id: "caster", actor: "mage", side: "monsters", at: [6, 2], slots: { 3: 0 }, unavailable: ["shield"] },
      ],
    };
    const { spec } = await tableFromScenario(JSON.stringify(scenario), async (key) => bestiaryActor(key));
    const table = await setUpTable(spec);
    const [hero, caster] = table.combat().turns.map(({ actor }) => readActor(actor, { rules: "2014" }));
    expect(table.combat().current).toMatchObject({ round: 3, turn: 1 });
    expect(table.gm.canvas.scene.walls.contents).toMatchObject([{ door: 1, ds: 1 }]);
    expect([hero.vitals.hp, hero.statuses]).toEqual([9, ["prone"]]);
    expect(caster.vitals.resources).toMatchObject({ spell2: 3, spell3: 0 });
    expect(caster.profile.actions.map(({ id }) => id)).not.toContain("shield");
  });

  it("spends its spell slots", async () => {
    const tokens = [{ id: "caster", actor: "mage", side: "monsters", at: [0, 0], slots: { 2: 1 } }];
    const scenario = JSON.stringify({ rules: "2014", size: [2, 2], turn: "caster", tokens });
    const table = await setUpTable((await tableFromScenario(scenario, async (key) => bestiaryActor(key))).spec);
    const { actor } = table.combat().combatant;
    const [mistyStep] = actor.items.find(({ name }) => name === "Misty Step").system.activities;
    await mistyStep.use({}, { configure: false });
    expect(actor.system.spells.spell2.value).toBe(0);
  });
});

describeWith("shared", "the shared scenarios", () => {
  const readText = (...path) => readFileSync(join(...path), "utf8");

  it("all become worlds", async () => {
    for (const file of readdirSync(SCENARIOS, { recursive: true }).filter((name) => name.endsWith(".json"))) {
      const text = readText(SCENARIOS, file);
      const { spec } = await tableFromScenario(text, async (actor) =>
        JSON.parse(readText(SRD_ACTORS, `${actor}.json`)),
      );
      expect(worldData(spec).scenes[0].tokens, file).toHaveLength(JSON.parse(text).tokens.length);
    }
  });
});
