import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { boardOf } from "../../../src/engine/board/board.js";
import { boardFromRows, openBoard } from "../../../src/engine/board/notation.js";
import type { Point, Wall } from "../../../src/engine/board/types.js";
import { anyBoard, anyBody, anyRows, anyWalls, at, HEX_GRIDS, SEEDED, SIZE, sketch, wall } from "./maps.js";

const across = (x: number, extra?: Partial<Wall>) => wall(x, -1, x, 9, extra);

describe("sight and line of effect", () => {
  it.each([
    ["a wall", [across(2)], false, false],
    ["a window", [across(2, { sight: "open" })], true, false],
    ["a curtain", [across(2, { solid: false })], false, true],
    ["one limited wall", [across(2, { sight: "limited", solid: false })], true, true],
    ["two limited walls", [2, 3].map((x) => across(x, { sight: "limited", solid: false })), false, true],
    ["a one-way wall from its open side", [across(2, { blocksFrom: "left" })], true, true],
    ["a one-way wall from its closed side", [across(2, { blocksFrom: "right" })], false, false],
    ["the joint of two walls", [wall(2, -1, 2, 0.5), wall(2, 0.5, 2, 9)], false, false],
    ["a wall drawn a little inside the cell", [across(0.9)], false, false],
    ["a wall across the cell's corner", [wall(-0.6, 2, 2.4, -1)], false, false],
  ])("through %s", (_, walls, sight, effect) => {
    const { board, a, b } = sketch("a...b", { walls });
    expect([board.canSee(a, b), board.hasLineOfEffect(a, b)]).toEqual([sight, effect]);
  });

  it("does not slip between two rocks that touch at a corner", () => {
    const { board, a, b } = sketch("a#/#b");
    expect(board.hasLineOfEffect(a, b)).toBe(false);
  });

  it.each(HEX_GRIDS)("is stopped by a ring of rock on $shifted $staggered", (grid) => {
    const open = boardOf(openBoard(7, 7, { grid }));
    const rock = open.stepsFrom(open.indexOf(3, 3), 1).map(({ to }) => to);
    const seen = (ring: number[]) => {
      const board = boardOf(openBoard(7, 7, { grid, rock: ring }));
      const floor = Array.from({ length: 49 }, (_, cell) => cell).filter((cell) => board.isFloor(cell));
      return floor.filter((cell) => board.canSee(at(3, 3), { position: board.positionOf(cell), span: 1 })).length;
    };
    expect(seen(rock)).toBe(1);
    expect(seen(rock.slice(1))).toBeGreaterThan(2);
  });

  it("is mutual between creatures on the floor, where rock is all that blocks", () => {
    fc.assert(
      fc.property(anyRows, anyBody, anyBody, (rows, a, b) => {
        const board = boardOf(boardFromRows(rows));
        fc.pre([a, b].every(({ position: { x, y }, span }) => board.fits(board.indexOf(x, y), span)));
        expect(board.hasLineOfEffect(a, b)).toBe(board.hasLineOfEffect(b, a));
      }),
      SEEDED,
    );
  });

  it("finds the same walls through its index as a test of every wall does", () => {
    const side = (a: Point, b: Point, c: Point) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
    const sixteenth = fc.nat(16 * SIZE).map((n) => n / 16);
    const point = fc.record({ x: sixteenth, y: sixteenth });
    fc.assert(
      fc.property(anyWalls, point, point, (walls, p, q) => {
        const blocked = walls.some(
          ({ from, to }) =>
            side(from, to, p) !== 0 &&
            side(from, to, p) !== side(from, to, q) &&
            side(p, q, from) * side(p, q, to) <= 0,
        );
        expect(boardOf(openBoard(SIZE, SIZE, { walls })).isClear(p, q)).toBe(!blocked);
      }),
      { ...SEEDED, numRuns: 2000 },
    );
  });

  it("answers the same whatever was asked before", () => {
    fc.assert(
      fc.property(anyBoard, fc.array(fc.tuple(anyBody, anyBody), { maxLength: 8 }), (board, pairs) => {
        for (const [a, b] of [...pairs, ...pairs]) {
          const fresh = boardOf({ ...board.data });
          expect([board.cover(a, b, []), board.canSee(a, b)]).toEqual([fresh.cover(a, b, []), fresh.canSee(a, b)]);
        }
      }),
      SEEDED,
    );
  });
});

describe("cover", () => {
  it.each([
    ["open ground", "a...b", "none"],
    ["a corridor", "#####/a...b/#####", "none"],
    ["round a corner, next to the target", "a#/.b", "none"],
    ["an archer at a corner", "a#..../.....b", "none"],
    ["a target half behind a pillar", "a...../....#./.....b", "half"],
    ["a target tucked behind a corner", "a...../....#b", "half"],
    ["a wall of rock", "..#../a.#.b/..#..", "total"],
    ["a creature in line", "a.c.b", "half"],
    ["a creature in line on the diagonal", "a../.c./..b", "half"],
    ["a creature beside the line", "a...b/..c..", "none"],
    ["a creature that the attacker can lean past", "ac.../....b", "none"],
    ["a creature behind the target", "a.bc", "none"],
    ["a medium creature before a large target", "a..cbb/....bb", "none"],
    ["a large creature before a medium target", "a.cc.b/..cc..", "half"],
  ])("with %s", (_, text, cover) => {
    const { board, bodies, a, b } = sketch(text);
    expect(board.cover(a, b, Object.values(bodies))).toBe(cover);
  });

  it("is three-quarters behind an arrow slit", () => {
    const { board, a, b } = sketch("a...b", { walls: [wall(4, -1, 4, 0.4), wall(4, 0.6, 4, 2)] });
    expect(board.cover(a, b, [])).toBe("three-quarters");
  });

  it("does not come from a creature that the shot passes over or under", () => {
    const board = boardOf(openBoard(9, 1));
    expect(board.cover(at(0, 0, 1, 4), at(8, 0), [at(4, 0)])).toBe("none");
    expect(board.cover(at(0, 0), at(8, 0), [at(4, 0, 1, 2)])).toBe("none");
  });
});

describe("flanking", () => {
  it.each([
    ["opposite sides", "acb", true],
    ["opposite corners", "a../.c./..b", true],
    ["a side and a far corner", "ac./..b", false],
    ["one too far away", "ac.b", false],
    ["opposite sides of a large target, out of line", "acc./.ccb", true],
    ["two sides that meet", "acc/.cc/..b", false],
    ["one cell of a large attacker", "aa../aacb", true],
  ])("from %s", (_, text, flanks) => {
    const { board, a, b, c } = sketch(text);
    expect(board.flanks(a, b, c)).toBe(flanks);
  });

  it.each(HEX_GRIDS)("has one opposite hex on $shifted $staggered", (grid) => {
    const board = boardOf(openBoard(7, 7, { grid }));
    const ring = board.stepsFrom(board.indexOf(3, 3), 1).map(({ to }) => ({ position: board.positionOf(to), span: 1 }));
    expect(ring.map((other) => board.flanks(ring[0]!, other, at(3, 3)))).toEqual([
      false,
      false,
      false,
      true,
      false,
      false,
    ]);
  });
});
