import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeEach, describe, expect, it } from "vitest";
import { readActor } from "../../src/dnd5e/read/actor.js";
import { reviveActor } from "../../src/dnd5e/read/recording.js";
import { localize } from "../../src/foundry/host/host.js";
import { saidOf } from "../../src/ui/corrections/cards.js";
import { AbilityEditor } from "../../src/ui/corrections/editor/ability-editor.js";
import { piecesOf } from "../../src/ui/corrections/marked-text.js";
import { storeCorrections, storeForAll } from "../../src/ui/corrections/sharing.js";
import { Sheet } from "../../src/ui/corrections/sheet.js";
import { actor, attack, feature, weapon } from "../dnd5e/read/sheet.js";
import { describeWith, SRD_ACTORS } from "../support/needs.js";
import { speak } from "./speak.js";

const ODD =
  "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage. The target hums away one of its hit points per verse.";

function atTable(lang = "en") {
  speak(lang);
  Object.assign(game, { settings: { get: () => "legacy" }, actors: [] });
}

/** Its flag is merged as the host would. */
function inWorld(name, items, corrections?) {
  const made = actor(items, { name, uuid: `Actor.${name}`, flags: { "npc-tactician": { corrections } } });
  made.items.some = (test) => made.items.contents.some(test);
  made.setFlag = async (scope, key, value) => void (made.flags[scope][key] = { ...made.flags[scope][key], ...value });
  game.actors.push(made);
  return made;
}

const claw = (id = "claw", rolls = {}) => ({ ...weapon("Claw", ODD, [attack({ id: `${id}Act`, ...rolls })]), id });
const profileOf = (live) => readActor(live, { rules: "2014" }).profile;
const stored = (live) => live.flags["npc-tactician"].corrections;

function editing(live, ref = "claw") {
  const sheet = new Sheet(live);
  sheet.load();
  if (ref) sheet.edit(sheet.subjects.find((each) => each.ref === ref));
  const editor = new AbilityEditor(sheet, ref || sheet.addAbility());
  return {
    sheet,
    editor,
    set: (path, value) => editor.rowAt(path).set(value),
    add: (path, what = "entry") => editor.rowAt(path).add(what),
    said: () =>
      saidOf(
        sheet,
        sheet.subjects.find((each) => each.ref === editor.ref),
      ).map(({ words }) => words),
    save: () => storeCorrections(live, sheet.corrections),
  };
}

function knockDown({ add, set }) {
  add("actions.0.impacts.0.outcomes", "effect");
  add("actions.0.impacts.0.outcomes.1.effect", "conditions");
  set("actions.0.impacts.0.outcomes.1.effect.conditions.0", "prone");
}

function faultOf(work) {
  try {
    work();
  } catch (error) {
    return localize(error.detail);
  }
}

beforeEach(() => atTable());

describe("the editor", () => {
  it("changes an item, which is then played as written and no longer unread", async () => {
    const live = inWorld("Brute", [claw()]);
    expect(profileOf(live).unread).toHaveLength(1);
    const form = editing(live);
    knockDown(form);
    expect(form.said()).toEqual([expect.stringMatching(/\+5 to hit.*1d8 \+ 3 slashing damage.*prone/)]);
    await form.save();
    const { actions, unread } = profileOf(live);
    expect(unread).toEqual([]);
    expect(actions[0].impacts[0].outcomes[1].effect).toMatchObject({ id: "claw-effect1", conditions: ["prone"] });
  });

  it("leaves unchanged numbers to the item, and follows them when they change", async () => {
    const before = inWorld("Brute", [claw()]);
    const form = editing(before);
    knockDown(form);
    await form.save();
    const after = inWorld("Brute", [claw("claw", { toHit: 8, damage: [["3d8", "cold"]] })], stored(before));
    expect(profileOf(after).actions[0]).toMatchObject({
      attack: { bonus: 8 },
      source: { activityId: "clawAct" },
      impacts: [{ source: { activityId: "clawAct" }, outcomes: [{ parts: [{ formula: "3d8" }] }, { kind: "effect" }] }],
    });
  });

  it("does not let the item roll the numbers that the GM has changed", async () => {
    const live = inWorld("Brute", [claw()]);
    const { set, save } = editing(live);
    set("actions.0.attack.bonus", "9");
    set("actions.0.impacts.0.outcomes.0.parts.0.formula", " 4d4 ");
    await save();
    const [{ attack, source, impacts }] = profileOf(live).actions;
    expect([attack.bonus, source, impacts[0].source]).toEqual([9, { itemId: "claw" }, undefined]);
    expect(impacts[0].outcomes[0].parts[0].formula).toBe("4d4");
  });

  it("adds an ability that has no item", async () => {
    const live = inWorld("Brute", []);
    const { editor, add, set, save, sheet } = editing(live, "");
    expect(faultOf(() => sheet.corrections)).toMatch(/does nothing yet/);
    editor.addTrait();
    editor.rename("Hard Shell");
    add("traits.0.modifiers", "ac");
    set("traits.0.modifiers.0.bonus", "2");
    await save();
    expect(profileOf(live).traits).toEqual([
      { id: "own-1", name: "Hard Shell", modifiers: [{ kind: "ac", bonus: 2 }] },
    ]);
  });

  it.each([
    [
      "a rider with no result",
      ({ add, editor }) => (add("actions.0.impacts"), editor.rowAt("actions.0.impacts.1.outcomes.0").remove()),
      /does nothing/,
    ],
    ["an effect with no rules", ({ add }) => add("actions.0.impacts.0.outcomes", "effect"), /“Effect” does nothing/],
    ["damage of 0", ({ set }) => set("actions.0.impacts.0.outcomes.0.parts.0.formula", "0"), /does nothing/],
    [
      "dice that cannot be rolled",
      ({ set }) => set("actions.0.impacts.0.outcomes.0.parts.0.formula", "2x6"),
      /“Dice” is missing or wrong/,
    ],
    ["a number that is left out", ({ set }) => set("actions.0.attack.bonus", ""), /“Bonus” is missing or wrong/],
    ["a reaction with no trigger", ({ set }) => set("actions.0.cost", "reaction"), /needs a trigger/],
    ["a legendary action that costs none", ({ set }) => set("actions.0.cost", "legendary"), /must spend/],
    ["a use of no action", ({ add }) => add("actions.0.impacts.0.outcomes", "use"), /missing or wrong/],
  ])("refuses %s", (_, change, why) => {
    const form = editing(inWorld("Brute", [claw()]));
    change(form);
    expect(faultOf(() => form.sheet.corrections)).toMatch(why);
  });

  it("reads a typed sentence at once, and adds it as a rider", async () => {
    const live = inWorld("Brute", [claw()]);
    const { editor, save } = editing(live);
    editor.typed = "The target must succeed on a DC 13 Strength saving throw or be knocked prone.";
    expect(editor.sentence.heard).toEqual([{ words: expect.stringMatching(/^On a hit: .*DC 13 Strength.*prone/) }]);
    editor.addSentence();
    await save();
    expect(profileOf(live).actions[0].impacts[1]).toMatchObject({ test: { abilities: ["str"], dc: 13 } });
  });

  it.each([
    [
      "A creature that hits the brute with a melee attack while within 5 feet of it takes 5 (2d4) fire damage.",
      "traits",
      /2d4 fire/,
    ],
    [
      "Each creature in a 15-foot cone must succeed on a DC 12 Constitution saving throw or take 7 (2d6) cold damage.",
      "actions",
      /cone of 15 ft.*DC 12.*2d6 cold/,
    ],
  ])("makes a new ability of %j", async (typed, part, words) => {
    const live = inWorld("Brute", []);
    const { editor, save, said } = editing(live, "");
    editor.typed = typed;
    editor.addSentence();
    expect(said()).toEqual([expect.stringMatching(words)]);
    await save();
    expect(profileOf(live)[part]).toMatchObject([{ id: "own-1", name: "New ability" }]);
  });

  it("marks the words of a typed sentence that it does not understand, and adds nothing of it", () => {
    const { editor, sheet } = editing(inWorld("Brute", [claw()]));
    editor.typed = "The target is knocked prone and hums away its luck.";
    expect(editor.sentence.pieces.filter(({ unread }) => unread)).toMatchObject([
      { words: expect.stringContaining("hums") },
    ]);
    expect(faultOf(() => editor.addSentence())).toMatch(/not understood/);
    expect(sheet.hasUnsavedChanges).toBe(false);
  });

  it("has unsaved changes only after a change", () => {
    const { sheet, set } = editing(inWorld("Brute", [claw()]));
    expect([sheet.hasUnsavedChanges, sheet.corrections.abilities]).toEqual([false, undefined]);
    set("actions.0.targeting.range", "10");
    expect(sheet.hasUnsavedChanges).toBe(true);
  });

  it("can show and say back, or refuse, whatever is chosen in it", () => {
    const picks = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 12, maxLength: 12 });
    const property = fc.property(picks, (chosen) => {
      const { editor, said } = editing(inWorld("Brute", [claw()]));
      editor.addTrait();
      for (const [row, option] of chosen) {
        const rows = editor.view().rows.filter(({ additions, choices }) => additions ?? choices);
        const { additions, choices, add, set } = rows[row % rows.length];
        const options = additions ?? choices;
        (additions ? add : set)(options[option % options.length].value);
      }
      expect(said().join()).not.toMatch(/undefined|NaN|\{\w+\}|^$/);
    });
    fc.assert(property, { seed: 1, numRuns: 15 });
  });
});

describe("stored corrections", () => {
  it("of the first release open whole, and are saved as they were", async () => {
    const first = {
      version: 1,
      multiattack: [[{ count: 2, options: ["claw"] }]],
      riders: [{ action: "claw", condition: "prone", until: "removed" }],
      forbidden: ["gaze"],
    };
    const live = inWorld("Brute", [claw()], structuredClone(first));
    const sheet = new Sheet(live);
    sheet.load();
    await storeCorrections(live, sheet.corrections);
    expect(stored(live)).toEqual({ ...first, allowed: [], atWill: [], abilities: [] });
  });

  it("for an item that is gone are reported, and not played", async () => {
    const live = inWorld("Brute", [claw()]);
    const form = editing(live);
    knockDown(form);
    await form.save();
    live.items.delete("claw");
    const { actions, unread } = profileOf(live);
    expect([actions, localize(unread[0].why)]).toEqual([[], expect.stringMatching(/no longer has: Claw/)]);
  });
});

describe("saving for all actors with the same item", () => {
  function world(ofLast?) {
    const actors = [
      inWorld("Brute", [claw()]),
      inWorld("Cousin", [claw("other", { toHit: 7 }), feature("Gaze")], { version: 1, forbidden: ["gaze"] }),
      inWorld("Stranger", [weapon("Claw", "Another text.")]),
      inWorld("Last", [claw("third")], ofLast),
    ];
    const form = editing(actors[0]);
    knockDown(form);
    return { actors, share: () => storeForAll(actors[0], "claw", form.sheet.corrections) };
  }
  const knocksDown = (live) => JSON.stringify(profileOf(live).actions).includes("prone");

  it("gives each its own ids and numbers, and keeps its other corrections", async () => {
    const { actors, share } = world();
    expect(await share()).toBe(2);
    expect(actors.map(knocksDown)).toEqual([true, true, false, true]);
    expect(profileOf(actors[1]).actions).toMatchObject([
      { key: "other.otherAct", attack: { bonus: 7 }, source: { itemId: "other", activityId: "otherAct" } },
    ]);
    expect(stored(actors[1]).forbidden).toEqual(["gaze"]);
  });

  it.each([
    ["has corrections of a newer release", { version: 2 }, undefined],
    ["cannot be written", undefined, () => Promise.reject(new Error("locked"))],
    ["has its write vetoed", undefined, () => Promise.resolve()],
  ])("changes none if one %s", async (_, ofLast, setFlag) => {
    const { actors, share } = world(ofLast);
    if (setFlag) actors[3].setFlag = setFlag;
    expect(await share().catch((error) => localize(error.detail))).toMatch(/^Nothing was saved, because Last/);
    expect(actors.map(knocksDown)).toEqual([false, false, false, false]);
    expect(stored(actors[1]).forbidden).toEqual(["gaze"]);
  });
});

it("cuts a text at its unread words, also where they overlap", () => {
  const unread = [
    { start: 4, end: 7 },
    { start: 2, end: 5 },
  ];
  expect(
    piecesOf({ words: "abcdefgh", unread })
      .map(({ words, unread }) => (unread ? words.toUpperCase() : words))
      .join(""),
  ).toBe("abCDEFGh");
});

describeWith("shared", "every 25th SRD monster", () => {
  it("has abilities that open in the editor in German, and are valid as they stand", () => {
    atTable("de");
    const folder = join(SRD_ACTORS, "monsters-2014");
    const files = readdirSync(folder).filter((_, index) => index % 25 === 0);
    expect(files.length).toBeGreaterThan(10);
    for (const file of files) {
      const sheet = new Sheet(reviveActor(JSON.parse(readFileSync(join(folder, file), "utf8"))));
      for (const subject of sheet.subjects) {
        sheet.edit(subject);
        const { rows } = new AbilityEditor(sheet, subject.ref).view();
        expect(
          rows.filter(({ wrong }) => wrong),
          `${file} ${subject.name}`,
        ).toEqual([]);
      }
    }
  });
});
