import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readActor } from "../../../src/dnd5e/read/actor.js";
import { reviveActor } from "../../../src/dnd5e/read/recording.js";
import { describeWith, SRD_ACTORS } from "../../support/needs.js";

describeWith("shared", "whether an area spreads round corners", () => {
  it.each([
    ["2014", "mage", "fireball", true],
    ["2014", "mage", "cone-of-cold", false],
    ["2024", "mage", "fireball", false],
    ["2014", "lich", "cloudkill", true],
    ["2014", "vrock", "spores", true],
    ["2014", "dretch", "fetid-cloud", true],
  ] as const)("is read from the text: %s %s, %s", (rules, monster, id, spreads) => {
    const recording = JSON.parse(readFileSync(join(SRD_ACTORS, `monsters-${rules}/${monster}.json`), "utf8"));
    const { actions } = readActor(reviveActor(recording), { rules }).profile;
    expect(actions.find((action) => action.id === id).targeting.area.spreads ?? false).toBe(spreads);
  });
});
