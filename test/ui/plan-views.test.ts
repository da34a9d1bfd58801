import fc from "fast-check";
import { beforeEach, describe, expect, it } from "vitest";
import { insideTest } from "../../src/engine/board/areas.js";
import { boardOf } from "../../src/engine/board/board.js";
import { openBoard } from "../../src/engine/board/notation.js";
import { message } from "../../src/engine/message.js";
import { noTerms } from "../../src/engine/scoring/terms.js";
import { outlineOf } from "../../src/ui/overlay/area-outline.js";
import { pictureOf } from "../../src/ui/overlay/picture.js";
import { scoreTable } from "../../src/ui/panel/score-table.js";
import { stepLines } from "../../src/ui/panel/step-lines.js";
import { bonusManeuver, fight, hero, monster, weapon } from "../support/creatures.js";
import { speak } from "./speak.js";

const cell = (x, y, z = 0) => ({ x, y, z });
const odds = (targetId, given) => ({
  targetId,
  expectedDamage: 0,
  expectedHealing: 0,
  dropChance: 0,
  modifiers: [],
  ...given,
});
const bite = (given) => ({ type: "action", key: "Bite", id: "Bite", cost: "action", targets: ["Wizard"], ...given });

const state = fight([
  monster("Wyrm", [0, 0], { actions: [weapon("Bite")], fly: 60 }),
  monster("Kobold", [4, 0]),
  hero("Wizard", [3, 0]),
  hero("Fighter", [2, 1]),
]);
const packTactics = message("Modifier.named", { name: "Pack Tactics" });
const strikeAndRise = [
  { type: "move", mode: "walk", path: [cell(1, 0), cell(2, 0)], feet: 10 },
  bite({
    odds: [
      odds("Wizard", {
        hitChance: 0.84,
        mode: "advantage",
        modifiers: [packTactics],
        expectedDamage: 6.74,
        dropChance: 0.31,
      }),
    ],
  }),
  { type: "move", mode: "fly", path: [cell(2, 0, 1), cell(1, 0, 2)], feet: 10, provokes: ["Fighter"] },
];

beforeEach(() => speak());

describe("the steps in the panel", () => {
  it("give distance, odds, their causes, height and opportunity attacks", () => {
    expect(stepLines(state, "Wyrm", strikeAndRise)).toEqual([
      { title: "Move 10 ft", targets: [] },
      {
        title: "Bite",
        targets: [{ name: "Wizard", odds: "84% to hit (advantage: Pack Tactics), 6.7 damage, 31% to drop" }],
      },
      { title: "Fly 10 ft, to a height of 10 ft", targets: [], warning: "Provokes an opportunity attack from Fighter" },
    ]);
  });

  it("count the darts that go to one creature, and name a cost other than the action", () => {
    const [line] = stepLines(state, "Wyrm", [bite({ cost: "bonus", targets: ["Wizard", "Fighter", "Wizard"] })]);
    expect(line.tag).toBe("bonus action");
    expect(line.targets.map(({ name }) => name)).toEqual(["Wizard ×2", "Fighter"]);
  });
});

it("says which attack is readied, and how far it reaches", () => {
  const step = { type: "action", key: "ready:Bite", id: "ready", cost: "action", targets: [] };
  expect(stepLines(state, "Wyrm", [step])).toEqual([{ title: "Ready", tag: "Bite, 5 ft", targets: [] }]);
});

it("says which use of a feature a step is", () => {
  const nimble = { ...bonusManeuver("disengage"), name: "Nimble Escape" };
  const step = { type: "action", key: nimble.key, id: nimble.id, cost: "bonus", targets: ["Goblin"] };
  expect(stepLines(fight([monster("Goblin", [0, 0], { actions: [nimble] })]), "Goblin", [step])).toEqual([
    { title: "Nimble Escape", tag: "Disengage, bonus action", targets: [] },
  ]);
});

describe("the picture on the map", () => {
  it("numbers the steps as the panel does, and aims from where the creature then stands", () => {
    const { spots, routes, aims } = pictureOf(state, "Wyrm", strikeAndRise);
    expect(spots.map(({ centre, role, steps, captions }) => [centre.x, centre.y, role, steps, captions])).toEqual([
      [0.5, 0.5, "actor", [], []],
      [2.5, 0.5, "actor", [1], []],
      [3.5, 0.5, "enemy", [2], ["84% hit"]],
      [1.5, 0.5, "actor", [3], ["▲ 10 ft"]],
      [2.5, 1.5, "provoked", [], []],
    ]);
    expect(routes.map(({ points }) => points.map(({ x }) => x))).toEqual([
      [0.5, 1.5, 2.5],
      [2.5, 2.5, 1.5],
    ]);
    expect(aims.map(({ from, to }) => [from.centre.x, to.centre.x])).toEqual([[2.5, 3.5]]);
  });

  it("marks an ally caught in an area apart from the enemies", () => {
    const placement = { area: { shape: "sphere", size: 10 }, origin: { x: 4, y: 1 }, z: 0, direction: 0 };
    const blast = bite({ targets: ["Wizard", "Kobold"], placement, odds: [odds("Kobold", { failChance: 0.6 })] });
    const { spots, areas, aims } = pictureOf(state, "Wyrm", [blast]);
    expect(spots.slice(1).map(({ role, captions }) => [role, captions])).toEqual([
      ["enemy", []],
      ["ally", ["60% to fail"]],
    ]);
    expect([areas, aims]).toEqual([[placement], []]);
  });

  it("outlines the very cells that the rules count as inside an area", () => {
    const board = boardOf(openBoard(24, 24));
    const placements = fc.record({
      area: fc.record({ shape: fc.constantFrom("sphere", "cube", "cone", "line"), size: fc.constantFrom(15, 20, 30) }),
      origin: fc.constant({ x: 12, y: 12 }),
      z: fc.constant(0),
      direction: fc.double({ min: -Math.PI, max: Math.PI, noNaN: true }),
    });
    const MARGIN = 0.03;
    const property = fc.property(placements, (placement) => {
      const outline = outlineOf(board, placement);
      const edges = outline
        .map((from, index) => [from, outline[(index + 1) % outline.length]])
        .filter(([from, to]) => Math.hypot(to.x - from.x, to.y - from.y) > 1e-6);
      for (let index = 0; index < 24 * 24; index++) {
        const body = { position: cell(index % 24, Math.floor(index / 24)), span: 1 };
        const { x, y } = board.centreOf(body);
        const depths = edges.map(
          ([a, b]) => ((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)) / Math.hypot(b.x - a.x, b.y - a.y),
        );
        const depth = Math.min(...depths);
        if (Math.abs(depth) > MARGIN && depth > 0 !== insideTest(board, placement)(body)) return false;
      }
      return true;
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it("ends an outline at a wall, and lets it through a gap", () => {
    const wall = (top, bottom) => ({ from: { x: 14, y: top }, to: { x: 14, y: bottom }, solid: true, sight: "open" });
    const board = boardOf(openBoard(24, 24, { walls: [wall(0, 11.5), wall(12.5, 24)] }));
    const ball = { area: { shape: "sphere", size: 20 }, origin: { x: 12, y: 12 }, z: 0, direction: 0 };
    const outline = outlineOf(board, ball);
    const beyond = outline.filter(({ x }) => x > 14.01);
    expect(Math.min(...outline.map(({ x }) => x))).toBeCloseTo(8);
    expect(Math.max(...beyond.map(({ x }) => x))).toBeCloseTo(16);
    // The gap is half a cell to each side at two cells' distance.
    for (const { x, y } of beyond) expect(Math.abs(y - 12) / (x - 12)).toBeLessThanOrEqual(0.25);
  });
});

it("lists a term of the score when it counts for either plan", () => {
  const path = (terms, totalValue) => ({ terms: { ...noTerms(), ...terms }, totalValue });
  const { rows, totals } = scoreTable([path({ damage: 8, ally: 0.01 }, 8.01), path({ damage: 4, danger: -2 }, 2)]);
  expect(rows.map(({ cells }) => cells.map(({ value, bar }) => [value, bar]))).toEqual([
    [
      ["+8", 100],
      ["+4", 50],
    ],
    [
      ["0", 0],
      ["−2", 25],
    ],
  ]);
  expect(totals).toEqual(["+8", "+2"]);
});

describe("a door and a jump", () => {
  const door = { from: { x: 1, y: 0 }, to: { x: 1, y: 1 } };
  const aloft = fight([monster("Ogre", [0, 0, 2]), hero("Wizard", [3, 0])]);
  const steps = [
    { type: "door", doors: [door], cost: "free" },
    { type: "move", mode: "jump", path: [cell(1, 0, 1), cell(1, 0)], feet: 10 },
  ];

  it("are lines of the panel, with their cost and their risk", () => {
    speak();
    expect(stepLines(aloft, "Ogre", steps)).toMatchObject([
      { title: "Open the door", tag: "free interaction" },
      { title: "Jump down 10 ft, to the level of the floor", warning: "The fall deals 1d6 damage and leaves it prone" },
    ]);
  });

  it("are in the picture, where the door is opened from", () => {
    speak();
    const { doors, spots } = pictureOf(aloft, "Ogre", steps);
    expect([doors, spots[0].steps, spots[0].captions]).toEqual([[door], [1], ["Open the door"]]);
  });
});
