import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { playTrials } from "../../../bench/fit.js";
import { freshBudget } from "../../../src/engine/rules/economy/budget.js";
import { boardOf } from "../../../src/engine/board/board.js";
import { boutOf, playPair, summarise } from "../../../src/engine/simulation/arena.js";
import { FAMILIES, generateEncounter } from "../../../src/engine/simulation/encounters.js";
import { playFight } from "../../../src/engine/simulation/fight.js";
import { policyNamed } from "../../../src/engine/simulation/policies/named.js";
import { gapTo } from "../../../src/engine/simulation/policies/stations.js";
import { frameOf, parseReplay, REPLAY_FORMAT } from "../../../src/engine/simulation/replay.js";
import { intervalOfMean, intervalOfShare } from "../../../src/engine/simulation/statistics.js";
import { fight, hero, monster, power, profile } from "../../support/creatures.js";
import { ROSTER } from "./roster.js";
import { If } from "../../../src/engine/model/build.js";
import { combatantOf } from "../../../src/engine/rules/creature/creature.js";

const match = (policies, pairs) =>
  summarise(Array.from({ length: pairs }, (_, pair) => playPair(ROSTER, { policies, seed: 5 }, pair)));

describe("encounters", () => {
  it.each(FAMILIES)("of the family %s are mirrored, and everyone has room and a way to the enemy", (family) => {
    for (let seed = 0; seed < 20; seed++) {
      const state = generateEncounter(ROSTER, family, seed);
      const board = boardOf(state.board);
      const { width, rock } = state.board;
      expect(rock.every((cell) => rock.includes(cell - (cell % width) + width - 1 - (cell % width)))).toBe(true);
      for (const west of state.combatants.filter(({ side }) => side === "monsters")) {
        const east = state.combatants.find(({ id }) => id === west.id.replace("m", "p"));
        expect(east.profile).toBe(west.profile);
        expect(east.position).toEqual({ ...west.position, x: width - west.position.x - west.span });
        expect(board.fits(board.indexOf(west.position.x, west.position.y), west.span)).toBe(true);
        expect(state.combatants.filter((other) => board.overlaps(west, other))).toEqual([west]);
        expect(gapTo(state, west, [east])(west.position)).toBeLessThan(Infinity);
      }
    }
  });

  it("in the wilds are dark, with doors, ledges and water that are the same for both sides", () => {
    for (let seed = 0; seed < 20; seed++) {
      const { board, lighting } = generateEncounter(ROSTER, "wilds", seed);
      const opposite = (cell) => cell + board.width - 1 - 2 * (cell % board.width);
      for (const cells of [board.water, board.ledges.map(({ cell }) => cell)]) {
        expect(cells.length).toBeGreaterThanOrEqual(12);
        expect(new Set(cells.map(opposite))).toEqual(new Set(cells));
      }
      expect([lighting.ambient, board.walls.filter(({ door }) => door === "closed").length]).toEqual(["dark", 4]);
    }
  });

  it.each(["mook", "focus"])("in the wilds have %s open doors and swim, legally", (name) => {
    const [policy, seen] = [policyNamed(name), new Set()];
    const watch = ({ id, what, after }) => {
      if (what.type === "door") seen.add("door");
      const cells = what.type === "move" && !combatantOf(after, id).profile.speeds.fly ? what.path : [];
      if (cells.some(({ x, y }) => after.board.water.includes(y * after.board.width + x))) seen.add("swim");
    };
    for (let seed = 0; seed < 3; seed++) {
      const setup = { policies: { monsters: policy, party: policy }, seed, watch };
      expect(playFight(generateEncounter(ROSTER, "wilds", seed), setup).illegal).toEqual([]);
    }
    expect(seen).toEqual(new Set(["door", "swim"]));
  });

  it("need creatures that suit them", () => {
    expect(() => generateEncounter({ 2014: ROSTER[2014].slice(0, 2), 2024: [] }, "boss", 1)).toThrow(
      "Arena.noCreatures",
    );
  });
});

describe("a match", () => {
  it.each(["mook", "mook+", "focus", "expert", "spec", "tactician", "tactician:own,fair,unseeing"])(
    "of %s against itself scores exactly a half, legally",
    (policy) => {
      expect(match([policy, policy], 4)).toMatchObject({ score: 0.5, interval: [0.5, 0.5], illegal: 0 });
    },
  );

  it("keeps the table sound after every step", () => {
    const staysSound = (seed, fight) => {
      const { state, setup } = boutOf(ROSTER, { policies: ["focus", "mook+"], seed }, fight);
      const board = boardOf(state.board);
      const isSound = (creature, _, all) =>
        creature.hp >= 0 &&
        creature.hp <= creature.maxHp &&
        creature.dead === (creature.hp === 0) &&
        Object.entries(creature.resources).every(
          ([key, left]) => left >= 0 && left <= creature.profile.resources[key].max,
        ) &&
        all.every((other) => other === creature || other.dead || creature.dead || !board.overlaps(creature, other));
      let sound = true;
      const { illegal } = playFight(state, {
        ...setup,
        watch: ({ after }) => (sound &&= after.combatants.every(isSound)),
      });
      return sound && illegal.length === 0;
    };
    fc.assert(fc.property(fc.nat(), fc.nat(7), staysSound), { seed: 4, numRuns: 12 });
  });

  it("ranks the scripts in their order", () => {
    expect(match(["mook+", "mook"], 8).score).toBeGreaterThan(0.5);
    expect(match(["focus", "mook+"], 8).score).toBeGreaterThan(0.5);
  });

  it.each([
    ["minimax", "badPolicy"],
    ["focus:brute", "scriptHasNoSettings"],
    ["tactician:luck=1", "badSetting"],
    ["tactician:danger=", "badSetting"],
  ])("refuses the policy %s", (name, cause) => expect(() => policyNamed(name)).toThrow(`Arena.${cause}`));

  it("reads a policy's settings in any letter case", () => {
    expect(policyNamed(" Tactician: Brute, ruthless, Danger = 0.5").enlist({})).toEqual({ temperament: "brute" });
  });
});

describe("the setting unseeing", () => {
  it("goes after an enemy behind a wall only once it has been seen", () => {
    const map = ["....#....", "....#....", "....#....", "........."];
    const at = (place) => fight([monster("a", [0, 0]), hero("b", place)], { map, round: 5 });
    const moves = (policy) => policy.plan(at([8, 0]), "a", freshBudget()).steps.some(({ type }) => type === "move");
    const unseeing = policyNamed("tactician:unseeing");
    expect([moves(policyNamed("tactician")), moves(unseeing)]).toEqual([true, false]);
    unseeing.plan(at([3, 3]), "a", freshBudget());
    expect(moves(unseeing)).toBe(true);
  });
});

describe("a fit", () => {
  it("credits the side with the better value, whichever it is", () => {
    const trials = [
      ["damage=-9", "damage=1"],
      ["kill=2", "kill=2"],
    ];
    const [{ scores, hpLeads }] = playTrials(ROSTER, trials, 5, 3);
    expect(scores).toEqual([1, 1, 1]);
    expect(Math.min(...hpLeads)).toBeGreaterThan(0.5);
  });
});

describe("intervals", () => {
  it("agree with values worked by hand", () => {
    expect(intervalOfMean([0, 0.5, 0.5, 0.5, 1])[0]).toBeCloseTo(0.5 - 1.96 * Math.sqrt(0.125 / 5));
    expect(intervalOfShare(50, 100).map((share) => share.toFixed(3))).toEqual(["0.404", "0.596"]);
    expect(intervalOfShare(20, 20).map((share) => share.toFixed(3))).toEqual(["0.839", "1.000"]);
  });
});

describe("a replay", () => {
  it("leads from the start to the fight's last position", () => {
    const { state: start, setup } = boutOf(ROSTER, { policies: ["focus", "mook"], seed: 1 }, 0);
    const frames = [];
    const { winner, state } = playFight(start, {
      ...setup,
      watch: (happening) => frames.push(frameOf(happening) ?? []),
    });
    const replay = parseReplay(
      `\uFEFF${JSON.stringify({ format: REPLAY_FORMAT, version: 1, title: "", start, winner, frames: frames.flat() })}`,
    );
    const shown = new Map(
      [...replay.start.combatants, ...replay.frames.flatMap(({ changes }) => changes)].map(({ id, hp, position }) => [
        id,
        { hp, position },
      ]),
    );
    expect(state.combatants).toMatchObject([...shown.values()]);
  });

  it.each(["", "{}", JSON.stringify({ format: REPLAY_FORMAT, version: 2 })])("refuses %j", (text) => {
    expect(() => parseReplay(text)).toThrow("Arena.badReplay");
  });
});

describe("a creature that splits", () => {
  it("is followed through the fight with both its halves", () => {
    const when = { event: "exposed", if: [If.damageType("slashing"), If.not(If.hp(9, "self"))] };
    const split = power("split", [{ outcomes: [{ kind: "split" }] }], {
      cost: "reaction",
      targeting: { type: "self" },
      when,
    });
    const oozes = [profile({ size: "lg", maxHp: 40, actions: [...profile().actions, split] })];
    const roster = { 2014: oozes, 2024: oozes };
    const game = { policies: ["focus", "focus"], seed: 1, family: "skirmish" };
    const { state, setup } = boutOf(roster, game, 0);
    expect(playFight(state, setup).state.combatants.length).toBeGreaterThan(state.combatants.length);
    expect(summarise([playPair(roster, game, 0)])).toMatchObject({ score: 0.5, illegal: 0 });
  });
});
