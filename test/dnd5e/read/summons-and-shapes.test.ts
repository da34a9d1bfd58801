import { describe, expect, it } from "vitest";
import { readActor } from "../../../src/dnd5e/read/actor.js";
import { isSameCreature } from "../../../src/dnd5e/read/summonable.js";
import { ScriptedTable, actionStep } from "../../engine/rules/procedure/scripted-table.js";
import { hero, monster } from "../../support/creatures.js";
import { activity, actor, attack, feature, profileOf, spending, unreadIn, utility, weapon } from "./sheet.js";

const ONCE = { uses: { max: 1, value: 1 } };
const findActor = ({ creature }) => (creature === "ghosts" ? undefined : actor([weapon("Bite")], { name: creature }));
const summoner = (text, main = utility("action", spending("itemUses"))) =>
  readActor(actor([feature("Whistle", text, [main], main.consumption && ONCE)]), { rules: "2014", findActor }).profile;
const summoningsIn = ({ actions }) => actions.map(({ impacts }) => impacts[0].outcomes[0]);

describe("a summoning", () => {
  it("has its choices, its delay and its endings read", () => {
    const profile = summoner(
      `The brute magically calls 1d6 swarms of gnats or leeches, or 2 bog wolves. The called creatures arrive in 1d3 rounds,
      acting as allies of the brute. They remain for 1 minute, until the brute dies, or until it dismisses them.`,
    );
    const shared = { kind: "summon", delay: "1d3", within: 15, ends: [{ count: 10 }, { kind: "sourceFalls" }] };
    expect(summoningsIn(profile)).toMatchObject([
      { ...shared, count: "1d6", creature: "swarms of gnats" },
      { ...shared, count: "1d6", creature: "swarms of leeches" },
      { ...shared, count: "2", creature: "bog wolves" },
    ]);
    expect([Object.keys(profile.summonable).length, profile.unread]).toEqual([3, []]);
  });

  it("has its range read, and keeps the choices that have a stat block", () => {
    const profile = summoner(
      "The brute summons 3 ghosts or 1 toad. They appear in unoccupied spaces within 40 feet of the brute.",
    );
    expect(summoningsIn(profile)).toMatchObject([{ creature: "toad", within: 40 }]);
    expect(unreadIn(profile).whistle).toContain("It summons ghosts");
  });

  it.each([
    "The brute summons 2 toads. The toads crawl out of the mud an hour later.",
    "The brute summons 2 toads, provided the moon is full.",
    "The brute summons 2 fiends.",
  ])("is not played as: %s", (text) => {
    const profile = summoner(text);
    expect([profile.actions, profile.unread.length]).toEqual([[], 1]);
  });

  it("without a limit in its data is not repeated while the summoned are about", () => {
    const { actions, summonable } = summoner("The brute summons 1 toad.", utility());
    const table = new ScriptedTable([monster("a", [2, 5], { actions, summonable }), hero("b", [9, 5])]);
    table.use("a", actions[0].key);
    expect(() => table.use("a", actions[0].key)).toThrow("unavailable");
  });

  describe("with a summon activity", () => {
    const main = () =>
      activity("summon", {
        ...spending("itemUses"),
        range: { value: 30, units: "ft" },
        profiles: [{ _id: "first", uuid: "Actor.toad", name: "Toad", count: "1d4" }],
      });

    it.each([
      ["", { count: "1d4", within: 30 }],
      ["The brute summons 2 toads.", { count: "1d4", within: 30 }],
    ])("and the text %j takes the activity's creature and numbers", (text, numbers) => {
      expect(summoningsIn(summoner(text, main()))).toMatchObject([
        { uuid: "Actor.toad", profileId: "first", ...numbers },
      ]);
    });

    it("and a text that is not understood is withheld", () => {
      const profile = summoner("A corpse beside the brute rises as a toad.", main());
      expect([profile.actions, unreadIn(profile).whistle]).toEqual([
        [],
        expect.stringContaining("unless you allow it"),
      ]);
    });
  });

  it.each([
    ["Wolf", "wolves", true],
    ["Swarm of Bats", "swarms of bats", true],
    ["Zombie", "zombies", true],
    ["Giant Octopus", "giant octopuses", true],
    ["Harpy", "harpies", true],
    ["Dire Wolf", "wolves", false],
  ])("takes %s for %s: %s", (name, plural, same) => {
    expect(isSameCreature(name, plural)).toBe(same);
  });
});

describe("a change of shape", () => {
  const SHIFTS =
    "The brute can use a bonus action to transform into a Large toad or a hybrid, or back into its true form.";
  const SAME =
    "Its statistics, other than its size, are the same in each form. It reverts to its true form if it dies.";
  const shifter = (text) => [
    feature("Slough", text),
    weapon("Tongue (Toad Form Only)", "", [attack()], { identifier: "tongue" }),
    weapon("Club (Hybrid or True Form Only)", "", [attack()], { identifier: "club" }),
    feature("Multiattack (Hybrid Form Only)", "The brute makes two club attacks."),
  ];

  it("opens the actions of the other forms", () => {
    const { actions, traits, multiattack, unread } = profileOf(shifter(`${SHIFTS} ${SAME}`));
    expect([unread, multiattack[0].forms]).toEqual([[], ["hybrid"]]);
    const table = new ScriptedTable([monster("a", [2, 5], { actions, traits, multiattack }), hero("b", [3, 5])]);
    const keyOf = (words) => actions.find(({ name }) => name.includes(words)).key;
    const refuses = (name, dice) => table.step("a", actionStep(keyOf(name), ["b"]), dice).refusal !== undefined;
    expect(refuses("Tongue")).toBe(true);
    expect(table.use("a", keyOf("Slough (toad)")).budget).toMatchObject({ bonus: false, actions: 1 });
    expect([refuses("Club"), refuses("Tongue", [1])]).toEqual([true, false]);
  });

  it.each([SHIFTS, `${SHIFTS} ${SAME} As a toad it takes double damage from salt.`])(
    "keeps to one form if it is read only in part",
    (text) => {
      const profile = profileOf(shifter(text));
      expect([profile.actions.map(({ id }) => id), Object.keys(unreadIn(profile))]).toEqual([
        ["club"],
        ["slough", "tongue"],
      ]);
    },
  );

  it("is a disguise if no item needs a form", () => {
    expect(profileOf([feature("Slough", `${SHIFTS} ${SAME}`)]).ignored).toEqual(["slough"]);
  });
});
