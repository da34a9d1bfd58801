import { expect, it } from "vitest";
import { actorLoader } from "../../src/cli/files.js";
import { exploreTurn } from "../../src/engine/planning/explorer.js";
import { guardedReach } from "../../src/engine/rules/movement/move-rules.js";
import { parseScenario } from "../../src/scenario/parse.js";
import { stateFromScenario } from "../../src/scenario/state.js";
import { describeWith, SRD_ACTORS } from "../support/needs.js";

const load = actorLoader(SRD_ACTORS);
const HEROES = {
  fighter: "randal-fighter",
  cleric: "akra-cleric",
  rogue: "riswynn-rogue",
  wizard: "zanna-wizard",
  barbarian: "merric-barbarian",
};
const hero = (id, at, level = 5, more = {}) => ({
  id,
  actor: `heroes-2024/${HEROES[id]}-${level}`,
  side: "party",
  at,
  ...more,
});
const monster = (actor, at, more = {}) => ({
  id: "it",
  actor: `monsters-${actor}`,
  side: "monsters",
  at,
  temperament: "auto",
  ...more,
});
const party = (level) => [
  hero("fighter", [7, 5], level),
  hero("cleric", [7, 7], level),
  hero("rogue", [5, 4], level),
  hero("wizard", [4, 7], level),
];

function position(tokens, options = {}) {
  const file = { rules: /\d{4}/.exec(tokens[0].actor)[0], size: [24, 14], turn: tokens[0].id, tokens, options };
  return stateFromScenario(parseScenario(JSON.stringify(file)), load);
}

function plan(tokens, options, id = "it") {
  const { steps } = exploreTurn(position(tokens, options), id, { alternatives: 0 }).bestPath;
  return { outline: steps.map(({ id, type }) => id ?? type), targets: steps.flatMap(({ targets = [] }) => targets) };
}

describeWith("shared", "SRD monsters with a table's defaults", () => {
  it("are threatened by the weapon in a hero's hand, and not by the pike on its back", () =>
    expect(position([hero("fighter", [0, 0]), hero("barbarian", [1, 0])]).combatants.map(guardedReach)).toEqual([
      5, 10,
    ]));

  it.each(["2014/zombie", "2014/bandit", "2024/skeleton", "2024/knight"])(
    "a %s fights the fighter beside it",
    (actor) => {
      const { outline, targets } = plan([monster(actor, [8, 5]), hero("fighter", [7, 5]), hero("wizard", [14, 5])]);
      expect([outline.includes("move"), new Set(targets)]).toEqual([false, new Set(["fighter"])]);
    },
  );

  it("five bandits spread their bolts over the whole party, or join them when ruthless", () => {
    const bandits = [3, 4, 5, 6, 7].map((y) => monster("2014/bandit", [18, y], { id: `bandit${y}` }));
    const shot = (lethality) =>
      new Set(bandits.flatMap(({ id }) => plan([...bandits, ...party(1)], { lethality }, id).targets)).size;
    expect([shot("fair"), shot("ruthless")]).toEqual([4, 1]);
  });

  it.each(["2014/bugbear", "2024/ogre", "2024/knight"])("a ruthless %s goes for a rogue at 2 HP", (actor) => {
    const rogue = hero("rogue", [actor.endsWith("ogre") ? 10 : 9, 5], 5, { hp: 2 });
    const others = party(5).filter(({ id }) => id !== "rogue");
    expect(plan([monster(actor, [8, 5]), rogue, ...others], { lethality: "ruthless" }).targets).toContain("rogue");
  });

  it("a skirmisher wolf bites as soon as it can", () =>
    expect(plan([monster("2014/wolf", [16, 5], { temperament: "skirmisher" }), ...party(1)]).outline).toContain(
      "bite",
    ));

  it.each(["2014", "2024"])("a red dragon of %s breathes", (rules) =>
    expect(plan([monster(`${rules}/adult-red-dragon`, [13, 5]), ...party(11)]).outline).toContain("fire-breath"),
  );

  it.each([
    ["2024/gorgon", "prone", "trample"],
    ["2014/succubus-incubus", "charmed", "draining-kiss"],
    ["2014/sea-hag", "frightened", "death-glare"],
  ])("a %s follows up on a %s hero with %s", (actor, status, id) =>
    expect(plan([monster(actor, [8, 5]), hero("fighter", [7, 5], 5, { statuses: [status] })]).outline).toContain(id),
  );
});
