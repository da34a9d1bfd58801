import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { canAimAt, catches, emanationOf, feetToOrigin, startsAt } from "../../../src/engine/board/areas.js";
import { type Board, boardOf } from "../../../src/engine/board/board.js";
import { openBoard } from "../../../src/engine/board/notation.js";
import { aimedPlacements, pointPlacements } from "../../../src/engine/board/placements.js";
import type { Area, AreaPlacement, Body } from "../../../src/engine/board/types.js";
import { anyBoard, anyBody, at, SEEDED, SIZE, sketch, wall } from "./maps.js";

const FIREBALL: Area = { shape: "sphere", size: 20 };
const field = boardOf(openBoard(30, 30));
const place = (area: Area, x: number, y: number): AreaPlacement => ({ area, origin: { x, y }, z: 0, direction: 0 });
const caughtBy = (board: Board, placement: AreaPlacement, bodies: Body[]) =>
  bodies.flatMap((body, index) => (catches(board, placement, body) ? [index] : []));

describe("an area", () => {
  const everyCell = Array.from({ length: 900 }, (_, cell) => at(cell % 30, Math.floor(cell / 30)));

  it.each([
    ["a 20 ft sphere", place(FIREBALL, 15, 15), 52],
    ["a 5 ft sphere", place({ shape: "sphere", size: 5 }, 15, 15), 4],
    ["a 20 ft cube", place({ shape: "cube", size: 20 }, 15, 15), 16],
    ["a 15 ft cone", place({ shape: "cone", size: 15 }, 15, 15.5), 5],
    ["a 30 ft line", place({ shape: "line", size: 30 }, 15, 15.5), 6],
    ["a 30 ft line 10 ft wide", place({ shape: "line", size: 30, width: 10 }, 15, 15), 12],
    ["10 ft around a large creature", emanationOf(field, { shape: "emanation", size: 10 }, at(9, 9, 2)), 36],
  ])("holds the cells of %s", (_, placement, cells) => {
    expect(caughtBy(field, placement, everyCell)).toHaveLength(cells);
  });

  it("catches a large creature by one cell, and misses one that flies above it", () => {
    const bodies = [at(9, 13, 3), at(9, 13), at(15, 15, 1, 3), at(15, 15, 1, 4)];
    expect(caughtBy(field, place(FIREBALL, 15, 15), bodies)).toEqual([0, 2]);
  });

  it("is as far away as its origin is from the caster's edge", () => {
    expect(feetToOrigin(field, at(0, 0), place(FIREBALL, 13, 1))).toBe(60);
    expect(feetToOrigin(field, at(0, 0, 2), place(FIREBALL, 13.01, 0.99))).toBe(55);
  });
});

describe("placements at a point", () => {
  it("finds the one that spares a friend", () => {
    const { board, a, b, c } = sketch("....ab.c....");
    const sets = pointPlacements(board, FIREBALL, [a, b, c], [0, 1]).map(({ caught }) => caught.join(""));
    expect(sets.sort()).toEqual(["0", "01", "012", "12"]);
  });

  it("works in a corridor one cell wide, and never reaches both sides of a wall", () => {
    const { board, a, b } = sketch("######/.ab.../######", { walls: [wall(2, 0, 2, 3)] });
    const groups = pointPlacements(board, FIREBALL, [a, b], [0, 1]);
    expect(groups.map(({ caught }) => caught)).toEqual([[0], [1]]);
    expect(groups[1]!.placements.some((placement) => canAimAt(board, a, placement))).toBe(false);
    expect(groups[1]!.placements.every((placement) => canAimAt(board, at(5, 1), placement))).toBe(true);
  });

  it("finds every origin that a search of all corners finds", () => {
    const board = boardOf(openBoard(SIZE, SIZE));
    const area = fc.constantFrom<Area>(FIREBALL, { shape: "sphere", size: 5 }, { shape: "cube", size: 20 });
    fc.assert(
      fc.property(area, fc.array(anyBody, { minLength: 3, maxLength: 6 }), (area, bodies) => {
        const label = ({ origin }: AreaPlacement, caught: number[]) => `${origin.x},${origin.y}:${caught.join()}`;
        const corners = Array.from({ length: (SIZE + 1) ** 2 }, (_, n) =>
          place(area, n % (SIZE + 1), Math.floor(n / (SIZE + 1))),
        );
        const expected = corners
          .filter((corner) => caughtBy(board, corner, bodies).some((index) => index === 0 || index === 2))
          .map((corner) => label(corner, caughtBy(board, corner, bodies)));
        const found = pointPlacements(board, area, bodies, [2, 0]).flatMap(({ caught, placements }) =>
          placements.map((placement) => label(placement, caught)),
        );
        expect(found.sort()).toEqual(expected.sort());
      }),
      SEEDED,
    );
  });

  it("bounds the search for an area larger than the map", () => {
    const board = boardOf(openBoard(500, 500));
    const [group] = pointPlacements(board, { shape: "sphere", size: 5280 }, [at(3, 3)], [0]);
    expect(group!.placements.length).toBeLessThan(700);
  });

  it("lists exactly those that each placement catches, on any map", () => {
    fc.assert(
      fc.property(anyBoard, fc.array(anyBody, { minLength: 2, maxLength: 4 }), (board, bodies) => {
        for (const { caught, placements } of pointPlacements(board, { shape: "sphere", size: 10 }, bodies, [0, 1])) {
          for (const placement of placements) expect(caughtBy(board, placement, bodies)).toEqual(caught);
        }
      }),
      SEEDED,
    );
  });
});

describe("placements that start at the actor", () => {
  const sets = (text: string, area: Area, wanted: number[]) => {
    const { board, bodies, a } = sketch(text);
    const all = Object.keys(bodies)
      .sort()
      .map((letter) => bodies[letter]!);
    return aimedPlacements(board, area, a, all, wanted).map(({ caught }) => caught.join(""));
  };

  it("turns a cone to catch two, or to spare one", () => {
    expect(sets("...b/a.../...c", { shape: "cone", size: 20 }, [1, 2]).sort()).toEqual(["1", "12", "2"]);
    expect(sets("a...b/....c", { shape: "cone", size: 30 }, [1]).sort()).toEqual(["1", "12"]);
  });

  it("lays a line through a row, as far as the rock", () => {
    expect(sets("abc#d", { shape: "line", size: 60 }, [1, 2, 3]).sort()).toEqual(["1", "12"]);
  });

  it("sets a cube against the actor, and not beyond a wall", () => {
    expect(sets("......./..b..../.a..c../......./.......", { shape: "cube", size: 15 }, [1, 2])).toContain("12");
    expect(sets(".#.../a#b../.#...", { shape: "cube", size: 15 }, [1])).toEqual([]);
  });

  it("tilts a cone from the air", () => {
    const cone: Area = { shape: "cone", size: 30 };
    expect(aimedPlacements(field, cone, at(5, 5, 1, 4), [at(7, 5)], [0])).toHaveLength(1);
    expect(aimedPlacements(field, cone, at(5, 5, 1, 7), [at(7, 5)], [0])).toHaveLength(0);
  });

  it("offers only what the actor may place, with exactly those that it catches", () => {
    const area = fc.record({
      shape: fc.constantFrom("cone", "line", "cube", "emanation", "sphere"),
      size: fc.constantFrom(10, 15, 30),
    });
    fc.assert(
      fc.property(
        anyBoard,
        area,
        anyBody,
        fc.array(anyBody, { minLength: 2, maxLength: 5 }),
        (board, area, from, bodies) => {
          for (const { caught, placement } of aimedPlacements(board, area, from, bodies, [0, 1])) {
            expect(startsAt(board, placement, from)).toBe(true);
            expect(startsAt(board, placement, at(from.position.x + 20, from.position.y, from.span))).toBe(false);
            expect(caughtBy(board, placement, bodies)).toEqual(caught);
          }
        },
      ),
      { ...SEEDED, numRuns: 400 },
    );
  });
});
