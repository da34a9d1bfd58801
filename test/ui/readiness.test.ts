import { expect, it, vi } from "vitest";
import { actorShelves } from "../../src/foundry/host/actors.js";
import { survey } from "../../src/ui/corrections/readiness.js";
import { actor, feature, weapon } from "../dnd5e/read/sheet.js";

const ACTORS = {
  ready: actor([weapon("Claw")]),
  broken: { type: "npc" },
  odd: actor([
    feature("Whim", "When a bell rings, each creature within 10 feet takes 1d6 damage of a whimsical type."),
  ]),
  off: actor([weapon("Pike", "Melee Weapon Attack: +9 to hit, reach 5 ft., one target.")]),
};

function shelves() {
  const inner = { id: "b", name: "Inner", type: "Actor", contents: [ACTORS.off], getSubfolders: () => [] };
  const outer = { ...inner, id: "a", contents: [ACTORS.ready, { type: "character" }], getSubfolders: () => [inner] };
  const pack = {
    collection: "world.beasts",
    documentName: "Actor",
    getIndex: async () => [...Object.keys(ACTORS), "gone"].map((_id) => ({ _id, name: _id, type: "npc" })),
    getDocument: async (id) => ACTORS[id],
  };
  vi.stubGlobal("game", { folders: [outer, { type: "Item" }], packs: [pack, { documentName: "Scene" }] });
  return actorShelves();
}

async function gradesOf(shelf, stopAfter = Infinity) {
  const [grades, stop] = [[], new AbortController()];
  for await (const { grade } of survey(await shelf.list(), "2014", stop.signal)) {
    if (grades.push(grade) === stopAfter) stop.abort();
  }
  return grades;
}

it("reads the NPCs of a folder and of those inside it", async () => {
  expect(shelves().map(({ kind }) => kind)).toEqual(["world", "folder", "compendium"]);
  expect(await gradesOf(shelves()[1])).toEqual(["ready", "disagrees"]);
});

it("goes on past an actor of a compendium that cannot be read or fetched", async () => {
  expect(await gradesOf(shelves()[2])).toEqual(["ready", "failed", "unread", "disagrees", "failed"]);
});

it("stops when it is cancelled", async () => {
  expect(await gradesOf(shelves()[2], 2)).toEqual(["ready", "failed"]);
});
