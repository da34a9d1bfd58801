import { describe, expect, it } from "vitest";
import { textOf } from "../../../src/cli/texts.js";
import { readActor } from "../../../src/dnd5e/read/actor.js";
import { reviveActor } from "../../../src/dnd5e/read/recording.js";
import { readVitals } from "../../../src/dnd5e/read/vitals.js";
import {
  activity,
  actor,
  area,
  attack,
  bow,
  feature,
  profileOf,
  read,
  recharging,
  saving,
  spending,
  unreadIn,
  utility,
  weapon,
} from "./sheet.js";
import { If, Save, Then } from "../../../src/engine/model/build.js";
import { damageIn } from "../../../src/engine/model/parts.js";

const breath = (name, text, system = {}, more = {}) =>
  feature(name, text, [saving("dex", 13, { damage: [["4d6", "fire"]], ...area("cone", 15), ...more })], system);

describe("the numbers", () => {
  it("are in feet", () => {
    const spear = weapon("Spear", "", [attack()], {
      modes: ["oneHanded", "thrown"],
      range: { value: 6, long: 18, reach: 3, units: "m" },
    });
    const { speeds, actions } = profileOf([spear, breath("Cough", "", {}, area("cone", 4.5, "m"))], {
      attributes: { movement: { walk: 9, units: "m" } },
    });
    expect(speeds.walk).toBe(30);
    expect(actions.map(({ targeting }) => targeting)).toMatchObject([
      { range: 10 },
      { range: 20, longRange: 60 },
      { area: { size: 15 } },
    ]);
  });

  it("leave out a cover status, which the rules add", () => {
    expect(profileOf([], { attributes: { ac: { value: 17, cover: 2 } } })).toMatchObject({
      ac: 15,
      saves: { dex: 0, con: 2 },
    });
  });

  it("take in the exhaustion of 2024 only", () => {
    const saveOf = (rules) => profileOf([], { rules, attributes: { exhaustion: 2 } }).saves.con;
    expect([saveOf("2014"), saveOf("2024")]).toEqual([2, -2]);
  });

  it("keep the speed that a condition has stopped", () => {
    const _source = { system: { attributes: { movement: { walk: "30", fly: "60" } } } };
    const stopped = { _source, attributes: { movement: { walk: 0, fly: 0 } } };
    expect(profileOf([], { ...stopped, statuses: ["grappled"] }).speeds).toMatchObject({ walk: 30, fly: 60 });
    expect(profileOf([], stopped).speeds).toMatchObject({ walk: 0, fly: 0 });
  });

  it("let only physical damage bypass a resistance", () => {
    const dr = { value: new Set(["slashing", "cold"]), bypasses: new Set(["mgc"]) };
    expect(profileOf([], { traits: { dr } }).resistances).toEqual([
      { type: "slashing", bypasses: ["mgc"] },
      { type: "cold" },
    ]);
  });

  it("name the field that is missing", () => {
    const attempt = () => readActor(actor([], { attributes: { ac: { flat: 15 } } }), { rules: "2014" });
    expect(attempt).toThrow(/system\.attributes\.ac\.value/);
  });
});

describe("weapons", () => {
  const sword = (text) => weapon("Sword", text, [attack()], { modes: ["oneHanded", "twoHanded"] });
  const damageOf = ({ actions }) => actions.map(({ impacts }) => damageIn(impacts[0])[0].formula);
  const TWO_HANDS = "Hit: 7 (1d8 + 3) slashing damage, or 8 (1d10 + 3) slashing damage if used with two hands.";

  it("take two hands if the text says so and no shield is carried", () => {
    const shield = feature("Shield", "", [], { type: "equipment", equipped: true });
    shield.system.type = { value: "shield" };
    expect(damageOf(profileOf([sword(TWO_HANDS)]))).toEqual(["1d8 + 3", "1d10 + 3"]);
    expect(damageOf(profileOf([sword(TWO_HANDS), shield]))).toEqual(["1d8 + 3"]);
    expect(damageOf(profileOf([sword("")]))).toEqual(["1d8 + 3"]);
  });

  it("spend ammunition only if there is some on the sheet", () => {
    const arrows = feature("Arrows", "", [], { type: "consumable", quantity: 7 });
    arrows.system.type = { value: "ammo" };
    const { profile, vitals } = read([bow("Bow", { ammunitionOptions: [{ value: "arrows" }] }), arrows, bow("Sling")]);
    expect(profile.actions.map(({ spends }) => spends)).toEqual([
      [{ resource: "quantity.arrows", amount: 1 }],
      undefined,
    ]);
    expect(vitals.resources).toEqual({ "quantity.arrows": 7 });
  });

  it("give a character an off-hand attack after a light one", () => {
    const knife = weapon("Knife", "", [attack()], {
      modes: ["oneHanded", "offhand"],
      properties: new Set(["lgt"]),
      quantity: 1,
    });
    expect(profileOf([knife]).actions).toHaveLength(1);
    expect(profileOf([knife], { type: "character" }).actions[1]).toMatchObject({
      cost: "bonus",
      requires: { priorAction: { properties: ["lgt"], otherItem: true } },
    });
  });

  it("do not offer a second attack that has no stated occasion", () => {
    const profile = profileOf([weapon("Gore", "", [attack(), attack({ damage: [["3d8", "piercing"]] })])]);
    expect(damageOf(profile)).toEqual(["1d8 + 3"]);
    expect(unreadIn(profile).gore).toMatch(/first attack/);
  });
});

describe("a legendary action", () => {
  const legendary = (name, text) =>
    profileOf([weapon("Tail"), weapon("Bite"), feature(name, text, [utility("legendary")])], {
      legendary: 3,
    }).actions.slice(2);

  it("borrows the attacks that it names, at its own price", () => {
    expect(legendary("Lash Out (Costs 2 Actions)", "The brute makes one tail attack or uses its Bite.")).toMatchObject([
      { id: "tail", cost: "legendary", spends: [{ resource: "legact", amount: 2 }], source: { itemId: "tail" } },
      { id: "bite", cost: "legendary" },
    ]);
  });

  it("may move first and strike afterwards", () => {
    const text =
      "The brute flies up to half its Fly Speed, and it makes one Bite attack. It can't take this action again until the start of its next turn.";
    expect(legendary("Dive", text)).toMatchObject([
      { id: "bite", cost: "legendary", movement: { feet: 30 }, oncePerRound: true },
      { id: "dive", cost: "legendary", movement: { feet: 30 }, targeting: { type: "self" } },
      { id: "bite", cost: "free", requires: { priorAction: { ids: ["dive"] } } },
    ]);
  });
});

describe("each item", () => {
  it("is played, ignored or unread", () => {
    const { items } = read([
      weapon("Bite"),
      feature("Mossy Hide", "Moss grows on the brute's back."),
      feature("Keen Nose", "The brute has advantage on checks that rely on smell."),
      feature("Spiteful", "The brute has advantage on attack rolls against dwarves."),
      feature("Duck", "The brute ducks.", [utility("reaction")]),
      feature("Zorn", "Der Rohling wird sehr schnell furchtbar wütend."),
      feature("Mystery"),
    ]);
    expect(items.map(({ verdict }) => verdict)).toEqual([
      "played",
      "ignored",
      "ignored",
      "unread",
      "unread",
      "unread",
      "unread",
    ]);
  });

  it("may fail without stopping the others", () => {
    const throwing = weapon("Horn", "", [Object.assign(attack(), { getAttackData: () => JSON.parse("{") })]);
    const badFormula = weapon("Hoof", "", [attack({ damage: [["2d", "bludgeoning"]] })]);
    const profile = profileOf([throwing, badFormula, { ...weapon("Tail"), system: 5 }, { id: "odd" }, weapon("Bite")]);
    expect(profile.actions.map(({ id }) => id)).toEqual(["bite"]);
    expect(unreadIn(profile)).toEqual({
      horn: expect.stringMatching(/Reading it failed/),
      hoof: expect.stringMatching(/2d/),
      tail: expect.stringMatching(/field system/),
      odd: expect.stringMatching(/field type/),
    });
  });
});

describe("vitals", () => {
  it("are read anew without the profile changing", () => {
    const live = actor([breath("Cough", "", recharging("5"), spending("itemUses"))], {
      slots: [2],
      statuses: ["prone", "bloodied"],
    });
    const { profile } = readActor(live, { rules: "2014" });
    expect(profile.resources["item.cough"]).toEqual({ kind: "recharge", max: 1, rechargeOn: 5 });
    live.items.get("cough").system.uses.value = 0;
    live.system.attributes.hp.value = 0;
    expect(readVitals(live, profile)).toEqual({
      vitals: { hp: 0, temporaryHp: 0, maxHp: 40, dead: false, resources: { spell1: 2, "item.cough": 0 } },
      statuses: ["prone"],
    });
  });
});

describe("a disagreement between data and text", () => {
  const SAVE =
    "Each creature in a 15-foot cone must succeed on a DC 13 Dexterity saving throw or take 14 (4d6) fire damage.";
  const at = (field) => `system.activities.act0.${field}`;
  const none = { onSave: "none" };
  const limited = (text, rest) => breath("Cough", text, recharging("5"), { ...spending("itemUses"), ...rest });

  it.each([
    [limited(SAVE), /half damage/, { [at("damage.onSave")]: "none" }],
    [limited(SAVE.replace("13", "15"), none), /DC 15/, { [at("save.dc.formula")]: "15" }],
    [limited(SAVE.replace("15", "30"), none), /30 ft/, { [at("target.template.size")]: "30" }],
    [limited(SAVE.replace("Dexterity", "Wisdom"), none), /WIS/, { [at("save.ability")]: ["wis"] }],
    [
      breath("Cough (Recharge 4–6)", SAVE, {}, none),
      /Recharge 4/,
      { "system.uses.recovery": [{ period: "recharge", formula: "4" }] },
    ],
    [
      breath("Fire Breath", SAVE, {}, none),
      /no limit/,
      { [at("consumption.targets")]: [{ type: "itemUses", value: "1" }] },
    ],
    [
      breath("Cough", SAVE, recharging("5"), none),
      /no activity spends/,
      { [at("consumption.targets")]: [{ type: "itemUses" }] },
    ],
    [
      weapon("Pike", "Melee Weapon Attack: +5 to hit, reach 10 ft., one target."),
      /10 ft/,
      { "system.range.reach": 10 },
    ],
  ])("is reported with its fix (%#)", (item, what, fix) => {
    const { disagreements } = read([item]);
    expect(disagreements.map((found) => textOf(found.what))).toEqual([expect.stringMatching(what)]);
    expect(disagreements[0]).toMatchObject({ itemId: item.id, fix });
  });

  it("is not made up", () => {
    expect(
      read([breath("Fire Breath (Recharge 5-6)", SAVE, recharging("5"), { ...none, ...spending("itemUses") })])
        .disagreements,
    ).toEqual([]);
  });

  it("about half damage is settled by the text", () => {
    expect(profileOf([breath("Cough", SAVE)]).actions[0].impacts[0].test.half).toBe(false);
  });
});

describe("the GM's corrections", () => {
  const items = () => [
    feature("Multiattack", "Zwei Angriffe mit Biss und Schwanz.", [utility()]),
    weapon("Bite"),
    weapon("Tail"),
    feature("Call", "", [activity("summon")]),
  ];
  const flagged = (corrections) => ({
    flags: { "npc-tactician": { corrections: JSON.parse(JSON.stringify({ version: 1, ...corrections })) } },
  });
  const corrected = (corrections) => profileOf(items(), flagged(corrections));

  it("set the routine, which is then no longer unread", () => {
    const profile = corrected({ multiattack: [[{ options: ["bite", "tail"], count: 2 }]] });
    expect(profile.multiattack).toEqual([{ slots: [{ options: ["bite.act0", "tail.act0"], count: 2 }] }]);
    expect(Object.keys(unreadIn(profile))).toEqual(["call"]);
  });

  it("attach a rider", () => {
    const rider = {
      action: "tail",
      save: { ability: "con", dc: 12, half: false },
      condition: "stunned",
      until: "save",
      maxSize: "med",
    };
    expect(corrected({ riders: [rider] }).actions[1].impacts[1]).toMatchObject({
      if: [If.size("med")],
      test: Save.of({ abilities: ["con"], dc: 12 }),
      outcomes: [Then.effect({ conditions: ["stunned"], ends: [{ kind: "save", save: { dc: 12 } }] })],
    });
  });

  it("forbid an action, also inside a routine", () => {
    const profile = corrected({
      forbidden: ["bite"],
      multiattack: [
        [
          { options: ["bite"], count: 1 },
          { options: ["tail"], count: 2 },
        ],
      ],
    });
    expect(profile.actions.map(({ id }) => id)).toEqual(["tail"]);
    expect(profile.multiattack).toEqual([{ slots: [{ options: ["tail.act0"], count: 2 }] }]);
  });

  it("can be left out", () => {
    const live = actor(items(), flagged({ forbidden: ["bite"] }));
    expect(readActor(live, { rules: "2014", corrected: false }).profile.actions).toHaveLength(2);
  });

  it.each([
    [{ version: 2, forbidden: ["bite"] }, /newer release/],
    [{ forbidden: ["bite"], multiattack: [[{ options: ["tail"], count: 0 }]] }, /multiattack\.0\.0\.count/],
    [{ forbidden: ["bite"], riders: [{ action: "tail" }] }, /needs damage or a condition/],
    [{ riders: [{ action: "horn", condition: "prone" }] }, /no longer has: horn/],
  ])("that cannot be used are reported, and nothing is half applied (%#)", (corrections, reason) => {
    const profile = corrected(corrections);
    expect(unreadIn(profile).corrections).toMatch(reason);
    expect(profile.actions.map(({ impacts }) => impacts.length)).toEqual([1, 1]);
  });
});

describe("a recording", () => {
  const calls = {
    roll: [
      { args: [], result: { $extends: "system", dice: "1d8" } },
      { args: [{ mode: "both" }], result: { dice: "1d10" } },
    ],
  };
  const recorded = {
    uuid: "Actor.a",
    system: { prof: { $string: "2" }, tags: { $set: ["x"] }, far: { $number: "Infinity" } },
    held: { $set: [{ $ref: "Item.i" }] },
    items: {
      $collection: [
        {
          id: "i",
          system: {
            activities: { $collection: [{ id: "v", own: { $ref: "Item.i" }, bad: { $throws: "no" }, $calls: calls }] },
          },
        },
      ],
    },
  };

  it("comes back with its sets, references and methods", () => {
    const live = reviveActor(recorded);
    const [item] = live.items;
    const activity = item.system.activities.get("v");
    expect([`${live.system.prof}`, live.system.tags, live.system.far]).toEqual(["2", new Set(["x"]), Infinity]);
    expect(activity.own === item && activity.item === item && live.held.has(item)).toBe(true);
    expect(activity.uuid).toBe("Actor.a.Item.i.Activity.v");
    expect([activity.roll({ mode: "one" }).dice, activity.roll({ mode: "both" }).dice, activity.roll().far]).toEqual([
      "1d8",
      "1d10",
      Infinity,
    ]);
    expect(() => activity.bad).toThrow("no");
  });

  it.each([null, [], { system: {}, items: [] }])("is not %j", (json) => {
    expect(() => reviveActor(json)).toThrow(/notARecording/);
  });
});
