import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { readActor } from "../../../src/dnd5e/read/actor.js";
import { reviveActor } from "../../../src/dnd5e/read/recording.js";
import { describeWith, SHARED } from "../../support/needs.js";

/** Every so many actors of a folder are read, which keeps the suite quick. */
const FOLDERS = [
  ["srd/live/monsters-2014", "2014", 3],
  ["srd/live/monsters-2024", "2024", 3],
  ["third-party/compendium", "2014", 9],
  ["third-party/imported", "2014", 3],
] as const;
const ROLLS = ["attack", "save", "damage", "heal"];
const SETS_OFF =
  /^(?:when(?:ever)? |at the (?:start|end) of |(?:an?y?|each) creature that (?:starts|ends|touches|hits) )/i;

const itemsOf = (recording) => recording.items.$collection.filter(({ type }) => type === "feat" || type === "weapon");
const wordsOf = (item) => item.system.description.value.replace(/<[^>]*>/g, " ").trim();
const actionsOf = ({ actions }, item) => actions.filter(({ source }) => source?.itemId === item.id);

for (const [folder, rules, step] of FOLDERS) {
  describeWith("shared", `the monsters in ${folder}`, () => {
    const profileOf = (live) => readActor(live, { rules }).profile;
    let monsters;
    beforeAll(() => {
      monsters = readdirSync(join(SHARED, folder))
        .filter((file, index) => file.endsWith(".json") && index % step === 0)
        .map((file) => JSON.parse(readFileSync(join(SHARED, folder, file), "utf8")))
        .map((recording) => ({ recording, live: reviveActor(recording) }))
        .map((monster) => ({ ...monster, profile: profileOf(monster.live) }));
    });
    const itemsWhere = (holds) =>
      monsters.flatMap(({ recording, profile }) =>
        itemsOf(recording)
          .filter((item) => holds(item, profile))
          .map((item) => `${recording.name}: ${item.name}`),
      );

    it("have no ignored feature that rolls", () => {
      const rolls = (item) =>
        item.system.activities?.$collection.some(({ type }) => ROLLS.includes(type)) ||
        /\(\d+d\d+[^)]*\) \w+ damage|DC \d+ \w+ saving throw/.test(wordsOf(item));
      expect(itemsWhere((item, { ignored }) => ignored.includes(item.identifier) && rolls(item))).toEqual([]);
    });

    it("cannot choose to use what goes off by itself", () => {
      const chosen = ({ cost, requires }) => cost === "action" && !requires?.priorAction;
      const offered = (item, profile) => SETS_OFF.test(wordsOf(item)) && actionsOf(profile, item).some(chosen);
      expect(itemsWhere(offered)).toEqual([]);
    });

    it("keep 95% of their weapons", () => {
      const isWeapon = (item) => item.type === "weapon" && /attack/i.test(wordsOf(item));
      const kept = itemsWhere((item, profile) => isWeapon(item) && actionsOf(profile, item).length > 0);
      expect(kept.length / itemsWhere(isWeapon).length).toBeGreaterThanOrEqual(0.95);
    });

    it.each([
      "It can use this only under a full moon.",
      "It must have eaten a turnip to use this.",
      "This doesn't function in the rain.",
    ])("lose every action and trait that gains the sentence: %s", (sentence) => {
      const left = monsters.flatMap(({ recording, live }) => {
        for (const { id, system } of itemsOf(recording))
          live.items.get(id).system.description.value = `${system.description.value}<p>${sentence}</p>`;
        const profile = profileOf(live);
        // In an item with several breaths, the sentence belongs to the last.
        return itemsOf(recording)
          .filter(
            (item) => (item.system.activities?.$collection ?? []).filter(({ type }) => type === "save").length < 2,
          )
          .filter(
            (item) => actionsOf(profile, item).length > 0 || profile.traits.some(({ id }) => id === item.identifier),
          )
          .map((item) => `${recording.name}: ${item.name}`);
      });
      expect(left).toEqual([]);
    });
  });
}
