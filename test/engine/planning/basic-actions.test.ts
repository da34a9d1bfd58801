import { describe, expect, it } from "vitest";
import { Until } from "../../../src/engine/model/build.js";
import { exploreTurn } from "../../../src/engine/planning/explorer.js";
import { freshBudget } from "../../../src/engine/rules/economy/budget.js";
import { Appraisal } from "../../../src/engine/scoring/appraisal.js";
import { damageByHelp } from "../../../src/engine/scoring/estimate/assistance.js";
import { SPEC_WEIGHTS } from "../../../src/engine/scoring/temperaments.js";
import { DEFAULT_WEIGHTS } from "../../../src/engine/scoring/weights.js";
import { playFight } from "../../../src/engine/simulation/fight.js";
import { policyNamed } from "../../../src/engine/simulation/policies/named.js";
import { fight, hero, monster, weapon } from "../../support/creatures.js";
import { ScriptedTable } from "../rules/procedure/scripted-table.js";

const at = (x, y) => ({ x, y, z: 0 });
const keysOf = (state, options) => exploreTurn(state, "a", options).bestPath.steps.map(({ key, type }) => key ?? type);
const ARMS = { actions: [weapon("sword"), weapon("bow", { range: 80, longRange: 320 })] };
const CORNER = ["..........", ".#########", ".#########", ".#########"];
const LOST = { knowsPositions: false };

describe("Ready", () => {
  const post = (options = {}) =>
    fight([monster("a", [9, 0], ARMS, { orders: { hold: at(9, 0) } }), hero("b", [0, 3])], { map: CORNER, options });

  it("covers a corner with a bow, whether or not the enemy is known of", () => {
    expect([keysOf(post()), keysOf(post(LOST))]).toEqual([["ready:bow"], ["ready:bow"]]);
  });

  it("is not in the repertoire of the spec baseline", () => {
    expect(keysOf(post(), { weights: SPEC_WEIGHTS })).not.toContain("ready:bow");
  });

  it("keeps its score when it is judged again", () => {
    const { steps, totalValue } = exploreTurn(post(), "a").bestPath;
    expect(exploreTurn(post(), "a", { keep: steps }).kept).toMatchObject({ steps, totalValue });
  });

  it("needs a reaction and an action", () => {
    const state = post();
    const spent = { ...state, combatants: [{ ...state.combatants[0], reactionUsed: true }, state.combatants[1]] };
    expect(keysOf(spent)).not.toContain("ready:bow");
    expect(keysOf(state, { budget: { ...freshBudget(), actions: 0 } })).toEqual(["pass"]);
  });

  it("goes off in a refereed fight, in the turn of whoever comes", () => {
    const reactions = [];
    const policies = { monsters: policyNamed("tactician"), party: policyNamed("mook") };
    const watch = ({ id, lines }) => lines.forEach(({ key }) => key.endsWith("Play.reacts") && reactions.push(id));
    expect([playFight(post(), { policies, seed: 1, watch }).illegal, reactions[0]]).toEqual([[], "b"]);
  });
});

describe("Help", () => {
  const brawl = (damage) =>
    fight([
      monster("a", [1, 1], { actions: [weapon("peck", { damage })] }, { orders: { hold: at(1, 1) } }),
      monster("c", [3, 1], { actions: [weapon("maul", { damage: "40" })] }),
      hero("b", [2, 1], { maxHp: 200 }),
    ]);

  it("is worth what advantage adds to the ally's next attack", () => {
    const state = brawl("1");
    const [helper, , target] = state.combatants;
    // +5 against AC 14 hits 60%, and 84% with advantage. The ally takes it up 4 times in 5.
    expect(damageByHelp(new Appraisal(state, helper, DEFAULT_WEIGHTS), helper, target)).toBeCloseTo(0.8 * 0.24 * 40);
  });

  it("is taken only by a creature whose own attack is worth less", () => {
    expect([keysOf(brawl("1")), keysOf(brawl("20"))]).toEqual([["help"], ["peck"]]);
  });
});

it("a weak creature walks over to wake a strong one", () => {
  const sleep = { key: "e", id: "sleep", name: "Sleep", conditions: ["unconscious"], ends: [Until.after("damaged")] };
  const ogre = monster("c", [4, 1], { maxHp: 90, actions: [weapon("maul", { damage: "30" })] }, { effects: [sleep] });
  const keys = keysOf(fight([monster("a", [1, 1]), ogre, hero("b", [5, 3], { maxHp: 120 })]));
  expect(keys.slice(0, 2)).toEqual(["move", "wake"]);
});

describe("a side that has lost its enemy", () => {
  it("goes to where it was last seen, and searches", () => {
    const hider = hero("b", [7, 1], {}, { statuses: ["hiding"], lastSeenAt: at(6, 1) });
    expect(keysOf(fight([monster("a", [1, 1]), hider], { options: LOST }))).toEqual(["move", "search"]);
  });

  it.each(["optimal", "artillery"])("looks farther afield until it has found it (%s)", (temperament) => {
    const map = [
      "....................",
      "###################.",
      "....................",
      ".###################",
      "....",
    ];
    const table = new ScriptedTable(
      [monster("a", [0, 0], {}, { temperament }), hero("b", [2, 4], {}, { lastSeenAt: at(3, 0) })],
      { map: map.map((cells) => cells.padEnd(20, "#")), options: LOST },
    );
    const taken = [];
    for (let turn = 0; turn < 14 && !taken.includes("sword"); turn++) {
      table.budget = freshBudget();
      for (const step of exploreTurn(table.state, "a").bestPath.steps) {
        taken.push(step.key);
        expect(table.step("a", step, ["search", "sword"].includes(step.key) ? [2] : []).refusal).toBeUndefined();
      }
    }
    expect(taken).toEqual(expect.arrayContaining(["search", "sword"]));
  });
});
