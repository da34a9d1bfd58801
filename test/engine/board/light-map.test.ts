import { describe, expect, it } from "vitest";
import { lightMapOf } from "../../../src/engine/board/light-map.js";
import { MAX_LAMPS } from "../../../src/engine/board/lighting.js";
import { boardFromRows, openBoard } from "../../../src/engine/board/notation.js";

const NOTHING = { sources: [], darknesses: [] };
const SYMBOLS = { bright: "B", dim: "d", dark: ".", "magical-darkness": "M" };
const lamp = (x, bright, dim, more = {}) => ({ position: { x, y: 0, z: 0 }, bright, dim, ...more });
const wall = (x, more = {}) => ({ from: { x, y: -1 }, to: { x, y: 2 }, solid: true, sight: "blocked", ...more });

/** The light along a corridor of ten cells. */
function corridor(lamps, { ambient = "dark", patches, z = 0, ...board } = {}) {
  const map = lightMapOf(openBoard(10, 1, board), { ambient, lamps, patches });
  return Array.from({ length: 10 }, (_, x) => SYMBOLS[map.at({ x, y: 0, z }, NOTHING)]).join("");
}

describe("the light of a map", () => {
  const darkness = { darkness: true };
  it.each([
    ["two outer radii", [lamp(0, 10, 20)], {}, "BBBdd....."],
    ["a lamp with only dim light", [lamp(0, 0, 10)], {}, "ddd......."],
    ["a lamp with only bright light", [lamp(0, 10, 0)], {}, "BBB......."],
    ["two dim lights, which stay dim", [lamp(0, 0, 20), lamp(6, 0, 20)], {}, "dddddddddd"],
    ["dim light all round", [lamp(0, 5, 10)], { ambient: "dim" }, "BBdddddddd"],
    ["cells of 10 ft", [lamp(0, 10, 20)], { cellFeet: 10 }, "BBd......."],
    ["15 ft above a lamp", [lamp(0, 20, 25)], { z: 3 }, "BBBdd....."],
    ["a lamp off the centre of its cell", [lamp(3, 7.5, 7.5, { offset: { x: 0.5, y: 0 } })], {}, "..BBBB...."],
    ["a wall", [lamp(0, 50, 50)], { walls: [wall(3)] }, "BBB......."],
    ["a window", [lamp(0, 20, 20)], { walls: [wall(3, { sight: "open" })] }, "BBBBB....."],
    ["two limited walls", [lamp(0, 50, 50)], { walls: [2, 5].map((x) => wall(x, { sight: "limited" })) }, "BBBBB....."],
    ["a lamp that ignores walls", [lamp(0, 20, 20, { throughWalls: true })], { walls: [wall(3)] }, "BBBBB....."],
    ["a beam to the west", [lamp(5, 10, 15, { beam: { angle: 60, direction: 180 } })], {}, "..dBBB...."],
    ["a patch", [lamp(9, 0, 5)], { ambient: "bright", patches: [{ level: "dark", cells: [7, 8] }] }, "BBBBBBB.dB"],
    ["magical darkness by day", [lamp(4, 0, 10, darkness)], { ambient: "bright" }, "BBMMMMMBBB"],
    ["magical darkness round a torch", [lamp(4, 0, 5, darkness), lamp(4, 10, 15)], {}, ".dBMMMBd.."],
    ["a light that outshines it", [lamp(4, 0, 15, darkness), lamp(4, 5, 10, { priority: 1 })], {}, ".MdBBBdM.."],
  ])("has %s", (_, lamps, board, expected) => {
    expect(corridor(lamps, board)).toBe(expected);
  });

  it("leaves a shadow behind rock", () => {
    const map = lightMapOf(boardFromRows([".#.", "..."]), { ambient: "dark", lamps: [lamp(0, 30, 30)] });
    expect([0, 1].map((y) => map.at({ x: 2 * (1 - y), y, z: 0 }, NOTHING))).toEqual(["dark", "bright"]);
  });

  it("refuses more lamps than the limit", () => {
    const lamps = Array.from({ length: MAX_LAMPS }, () => lamp(0, 5, 5));
    expect(corridor(lamps)).toBe("BB........");
    expect(() => corridor([...lamps, lamps[0]])).toThrow("Limit.lights");
  });
});
