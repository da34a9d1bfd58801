import { DOOR_TYPES } from "../host/documents/wall.js";
import type { Cell, TableSpec, TokenSpec } from "./table-spec.js";

const hero = (actor: string, at: Cell): TokenSpec => ({ id: actor, actor, at, owner: "player" });

function numbered(actor: string, number: number, at: Cell): TokenSpec {
  return { id: actor + number, actor, name: `${actor[0]!.toUpperCase()}${actor.slice(1)} ${number}`, at };
}

/** Each fight begins on the left of its map, since the module's panel opens on the right. */
export const ENCOUNTERS = {
  ambush: {
    scenery: "forest",
    map: [
      "TT.T...,,,..T.TT..T.T",
      "T......,,,.....T....T",
      "..~~...,,,..~.....T..",
      ".T~~...,,..~~T.......",
      "..~...,,,...~...T..~.",
      "......,,,.......~~.~T",
      "T..T..,,,..T.........",
      ".....,,,,......T..T..",
      ".~...,,,...~~........",
      ".~~..,,,...~~..T...T.",
      "T....,,,.T...........",
      "....,,,,.....T..~~..T",
      ".T..,,,....~.....~...",
      "T...,,,..T.~~..T...T.",
      "TT..,,,.TT...T...T..T",
    ],
    tokens: [
      { id: "bugbear", actor: "bugbear", at: [2, 5] },
      numbered("wolf", 1, [11, 5]),
      hero("fighter", [7, 6]),
      numbered("goblin", 1, [2, 2]),
      hero("rogue", [8, 8]),
      numbered("wolf", 2, [11, 10]),
      hero("wizard", [5, 9]),
      numbered("goblin", 2, [11, 2]),
      hero("cleric", [6, 11]),
      numbered("goblin", 3, [1, 10]),
    ],
  },
  dungeon: {
    scenery: "dungeon",
    map: [
      "#####################",
      "#...........####....#",
      "#..O.....O..........#",
      "#...........####.O..#",
      "#~..........####....#",
      "#~~O.....O..####..~~#",
      "#...........######.##",
      "#.........~~######.##",
      "#####..###########.##",
      "###......#######....#",
      "#........#######.O..#",
      "#~.O................#",
      "#~~......#######~...#",
      "###......#######~~..#",
      "#####################",
    ],
    walls: [
      { from: [5, 9], to: [7, 9], door: DOOR_TYPES.DOOR, ds: 1 },
      { from: [12, 2], to: [12, 3], door: DOOR_TYPES.DOOR },
      { from: [10, 11], to: [10, 12], door: DOOR_TYPES.DOOR },
    ],
    tokens: [
      { id: "mage", actor: "mage", at: [6, 2] },
      hero("fighter", [5, 8]),
      numbered("skeleton", 1, [2, 3]),
      hero("rogue", [7, 10]),
      { id: "ogre", actor: "ogre", at: [7, 4] },
      hero("wizard", [2, 12]),
      numbered("skeleton", 2, [10, 4]),
      hero("cleric", [5, 10]),
    ],
  },
  dragon: {
    scenery: "ice",
    map: [
      "#####################",
      "###.......####...####",
      "##..........#......##",
      "#......~~.......O...#",
      "#.O....~~~..........#",
      "#..........O...~~...#",
      "##.............~~~.##",
      "#..~~..............##",
      "#..~~~.......#......#",
      "#........O..###..O..#",
      "##..........###.....#",
      "##.O.........#...~~##",
      "###.......~~......###",
      "####.....####...#####",
      "#####...#############",
    ],
    tokens: [
      { id: "dragon", actor: "dragon", at: [4, 2] },
      hero("fighter", [7, 9]),
      hero("rogue", [10, 10]),
      hero("wizard", [5, 12]),
      hero("cleric", [7, 11]),
    ],
  },
} satisfies Record<string, TableSpec>;

export type EncounterName = keyof typeof ENCOUNTERS;
