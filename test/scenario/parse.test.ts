import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { duel, EXAMPLE, GOBLIN, open, refusalOf } from "./samples.js";

const edited = (from: string, to: string) => EXAMPLE.replace(from, to);

describe("a bad scenario", () => {
  it.each([
    ["an empty file", " \n", "The file is empty."],
    ["broken JSON", '{\n"rules": "2014",\n}', "not valid JSON at line 3"],
    ["a list", "[]", "A scenario is one JSON object"],
    ["a newer version", duel({ version: 3, portals: [] }), "has version 3"],
    ["unknown rules", duel({ rules: "5e" }), 'rules is "5e", but must be one of "2014", "2024".'],
    ["no turn", duel({ turn: undefined }), "turn is missing."],
    ["an unknown turn", duel({ turn: "orc" }), 'turn names the unknown token "orc". The tokens are: goblin, wizard.'],
    ["an unknown actor", duel({}, { actor: "nobody" }), 'names the unknown actor "nobody"'],
    ["no actor", duel({}, { actor: undefined }), '"goblin" needs either an actor or a profile'],
    ["an inherited profile", duel({}, { actor: undefined, profile: "toString" }), "which is not in profiles"],
    ["a repeated id", duel({}, {}, { id: "goblin" }), 'The token id "goblin" is repeated.'],
    ["a misspelt key", duel({}, { side: undefined, sied: "party" }), "tokens[0].sied is not a key"],
    ["a number in quotes", duel({}, {}, { hp: "7" }), 'tokens[1].hp is "7", but must be a number.'],
    ["negative HP", duel({}, { hp: -1 }), "tokens[0].hp is -1, but must be at least 0."],
    ["half a cell", duel({}, { at: [1.5, 1] }), "tokens[0].at[0] is 1.5, but must be a whole number."],
    ["one coordinate", duel({}, { at: [1] }), "tokens[0].at needs at least 2 entries, and has 1."],
    ["an unknown status", duel({}, { statuses: ["sleepy"] }), 'tokens[0].statuses[0] is "sleepy"'],
    ["no tokens", duel({ tokens: [] }), "tokens is empty."],
    ["no map", duel({ size: undefined }), "needs a map or a size"],
    ["a size unlike the map", duel({ map: ["......", "......"] }), "size differs from the map"],
    ["a short row", duel({ size: undefined, map: ["......", "....."] }), "map[1] has 5 cells"],
    ["an unknown symbol", duel({ size: undefined, map: ["......", "..X..."] }), 'map[1] holds "X"'],
    ["a token in rock", duel({ size: undefined, map: ["......", ".#...."] }), '"goblin" is at [1, 1], in solid rock'],
    ["a token off the map", duel({}, { at: [8, 0] }), '("goblin") is at [8, 0], off the map of 8 by 6'],
    ["a large token over the edge", duel({}, { actor: "ogre", at: [7, 0] }), "partly off the map"],
    ["an unknown item", duel({}, { unavailable: ["scimtar"] }), 'has no action or item "scimtar"'],
    ["slots that it lacks", duel({}, { slots: { 3: 1 } }), "has no spell slots of level 3"],
    ["an unknown resource", duel({}, { resources: { mana: 1 } }), 'has no resource "mana"'],
    ["an exit off the map", duel({}, { orders: { fleeTo: [99, 0] } }), "tokens[0].orders.fleeTo is at [99, 0]"],
    ["an order about nobody", duel({}, { orders: { attack: "bard" } }), "tokens[0].orders.attack names the unknown"],
    ["an attack with no roll", duel({ trigger: { event: "attacked", by: "wizard" } }), "trigger.total is missing."],
    ["a trigger's unknown action", duel({ trigger: { event: "spell-cast", by: "wizard", action: "zap" } }), '"zap"'],
    ["too large a map", duel({ size: [1001, 1000] }), "cells in all"],
    ["too many tokens", duel({ tokens: Array(201).fill(GOBLIN) }), "201 combatants on their feet; the limit is 200"],
    ["too many walls", duel({ walls: Array(20_001).fill(0) }), "20001 walls; the limit is 20000"],
    ["endless nesting", `{"tokens": ${"[".repeat(5000)}${"]".repeat(5000)}}`, "more than 40 deep"],
    [
      "a bad formula",
      edited("2d4 + 2", "2d4 + @mod"),
      'actions[0].impacts[0].outcomes[0].parts[0].formula is "2d4 + @mod"',
    ],
    ["a profile without AC", edited('"ac": 13,', ""), "profiles.wolf.ac is missing."],
    ["an unknown targeting", edited('"creatures"', '"ray"'), 'targeting.type is "ray", but must be one of "self"'],
    ["a repeated action key", edited('"key": "shortbow"', '"key": "scimitar"'), 'repeats the action key "scimitar"'],
    [
      "a routine of unknown attacks",
      edited('"ac": 13,', '"ac": 13, "multiattack": [{"slots": [{"options": ["claw"], "count": 2}]}],'),
      'names "claw"',
    ],
  ])("with %s is refused by name", (_, text, cause) => {
    expect(refusalOf(text)).toContain(cause);
  });

  it("is read or refused in words, whatever value stands wherever in it", () => {
    const places = (node: object): [object, string][] =>
      Object.entries(node).flatMap(([key, value]) => [
        [node, key] as [object, string],
        ...(typeof value === "object" ? places(value) : []),
      ]);
    fc.assert(
      fc.property(fc.nat(), fc.jsonValue({ maxDepth: 2 }), (pick, value) => {
        const json = JSON.parse(EXAMPLE);
        const all = places(json);
        const [node, key] = all[pick % all.length]!;
        Reflect.set(node, key, value);
        expect(refusalOf(JSON.stringify(json)) ?? "").not.toMatch(/NPCTACTICIAN|\{(place|found|limit|count|choices)\}/);
      }),
      { seed: 3, numRuns: 600 },
    );
  });
});

describe("a scenario as people save it", () => {
  const clean = duel({}, { statuses: ["prone"] }, { unavailable: ["fire-bolt"] });

  it.each([
    ["a byte order mark", `\uFEFF${clean}`],
    ["Windows line ends", JSON.stringify(JSON.parse(clean), null, "\t").replaceAll("\n", "\r\n")],
    ["the edition as a number", clean.replace('"2014"', "2014")],
    ["capitals and spaces in its words", clean.replace('"monsters"', '" Monsters"').replace('"prone"', '"PRONE"')],
    ["an item by its name", clean.replace("fire-bolt", "Fire Bolt")],
    ["a space after an id", clean.replace('"turn":"goblin"', '"turn":"goblin "')],
    ["null for what is not set", clean.replace('"side":', '"hp":null,"side":')],
  ])("reads the same with %s", (_, text) => {
    expect(open(text).state).toEqual(open(clean).state);
  });
});
