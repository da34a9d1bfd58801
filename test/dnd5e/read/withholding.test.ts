import { describe, expect, it } from "vitest";
import { textOf } from "../../../src/cli/texts.js";
import { activity, attack, feature, profileOf, read, recharging, routinesIn, saving } from "./sheet.js";
import { spell, spending, unreadIn, utility, weapon } from "./sheet.js";
import { Grant, If, Save, Then } from "../../../src/engine/model/build.js";
import { thorns } from "../../../src/engine/model/idioms.js";
import { effectsIn } from "../../../src/engine/model/parts.js";

const HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage";
const SAVE = "must succeed on a DC 13 Constitution saving throw or";
const HARM = `${SAVE} take 7 (2d6) cold damage`;
const CHILL = `One creature within 30 feet of the brute ${HARM}.`;

const cold = (rest?) => saving("con", 13, { onSave: "none", damage: [["2d6", "cold"]], ...rest });
const chill = (text, rest?) => feature("Chill", text, [cold()], rest);
const corrected = (corrections) => ({ flags: { "npc-tactician": { corrections: { version: 1, ...corrections } } } });
const idsIn = ({ actions }) => actions.map(({ id }) => id);
const conditionsOf = ({ impacts }) => impacts.flatMap(effectsIn).flatMap((each) => each.conditions);

const REASONS = {
  trigger: /goes off by itself/,
  requirement: /When or on whom/,
  limit: /A limit on it/,
  cost: /What it costs/,
  ending: /How its effect ends/,
};

describe("an action is withheld", () => {
  it.each([
    ["trigger", `When the brute is startled, each creature within 10 feet of it ${HARM}.`],
    ["trigger", `A creature that ends its turn beside the brute ${HARM}.`],
    ["trigger", `Each time a bell rings, one creature within 30 feet of the brute ${HARM}.`],
    ["requirement", `One creature within 5 feet of the brute that has lost its shadow ${HARM}.`],
    ["requirement", `One sleeping creature within 30 feet of the brute ${HARM}.`],
    ["requirement", `One creature standing in mud within 30 feet of the brute ${HARM}.`],
    ["requirement", `Each creature wearing iron within 30 feet of the brute ${HARM}.`],
    ["requirement", `The brute glares at a creature whose name it knows. The target ${HARM}.`],
    ["requirement", `While the brute is in fog, it howls. ${CHILL}`],
    ["requirement", `If the brute has fed today, one creature within 30 feet of it ${HARM}.`],
    ["limit", `${CHILL} The brute can use this action only at night.`],
    ["limit", `${CHILL} The brute must be in a bog to use this action.`],
    ["limit", `${CHILL} It can't use this again until it finishes a long rest.`],
    ["limit", `${CHILL} Creatures with fur are immune to this effect.`],
    ["limit", `${CHILL} A creature can avert its eyes.`],
    ["cost", `${CHILL} The brute then takes 7 (2d6) cold damage for each victim.`],
    ["cost", `${CHILL} The brute is destroyed.`],
    ["cost", `${CHILL} The brute is pushed 10 feet.`],
    [
      "ending",
      `One creature within 30 feet ${SAVE} be restrained for 1 minute. It can make a Strength check to burst out.`,
    ],
    ["ending", `One creature within 30 feet ${SAVE} be stunned. A pinch of salt ends the effect.`],
    ["ending", `One creature within 30 feet ${SAVE} be stunned, and its eyes roll for 1d4 rounds.`],
    ["ending", `One creature within 30 feet ${SAVE} be charmed for 1 day. If it is harmed, it repeats the save.`],
  ])("for an unread %s: %s", (kind, text) => {
    const profile = profileOf([kind === "ending" ? feature("Chill", text, [saving("con", 13)]) : chill(text)]);
    expect(profile.actions).toEqual([]);
    expect(unreadIn(profile).chill).toMatch(/^It is not played unless you allow it/);
    expect(unreadIn(profile).chill).toMatch(REASONS[kind]);
  });

  it("if it is a passive trait that an importer marked as an action", () => {
    const text = "The brute is made of ice. Whoever licks it takes 7 (2d6) cold damage.";
    const licked = activity("damage", { damage: [["2d6", "cold"]] });
    expect(profileOf([feature("Icy", text, [licked], { properties: ["trait"] })]).actions).toEqual([]);
  });

  it("if only dnd5e's field for an activation's condition restricts it", () => {
    const item = feature("Chill", CHILL, [cold({ activation: { type: "action", condition: "While raging" } })]);
    expect(unreadIn(profileOf([item])).chill).toContain("“While raging”");
  });

  it.each(["Chill (Recharge 5–6)", "Chill (1/Day)"])("as %s until it has uses to count that by", (name) => {
    expect(profileOf([feature(name, CHILL, [cold()])]).actions).toEqual([]);
    expect(profileOf([feature(name, CHILL, [cold(spending("itemUses"))], recharging("5"))]).actions).toHaveLength(1);
  });

  it("with a reason in German too", () => {
    const [{ why }] = profileOf([chill(`${CHILL} The brute is destroyed.`)]).unread;
    expect(textOf(why, "de")).toMatch(/Korrekturen erlaubst.*kostet.*„The brute is destroyed“/);
  });

  it("and so is a legendary action that points at it", () => {
    const again = feature("Again", "The brute uses Chill.", [utility("legendary")]);
    expect(idsIn(profileOf([chill(CHILL), again], { legendary: 3 }))).toEqual(["chill", "chill"]);
    expect(profileOf([chill(`${CHILL} The brute is destroyed.`), again], { legendary: 3 }).actions).toEqual([]);
  });
});

describe("the rest is played", () => {
  it("if only a further benefit is unread", () => {
    const profile = profileOf([chill(`${CHILL} If the target dies, the brute regains 5 hit points.`)]);
    expect(profile.actions[0].impacts).toMatchObject([
      { test: Save.of({ dc: 13 }), outcomes: [Then.damage([{ formula: "2d6" }])] },
    ]);
    expect(unreadIn(profile).chill).toMatch(/^This part of its text is not played/);
  });

  it("without an effect whose ending is unread", () => {
    const profile = profileOf([chill(`One creature within 30 feet ${HARM} and be blinded. Warmth ends the effect.`)]);
    expect(profile.actions[0].impacts).toMatchObject([{ outcomes: [Then.damage([{ formula: "2d6" }])] }]);
    expect(conditionsOf(profile.actions[0])).toEqual([]);
    expect(unreadIn(profile).chill).toMatch(/^Part of it is not played/);
  });

  it.each([
    `The target ${SAVE} be paralyzed. A slap frees it.`,
    `The target ${SAVE} be poisoned for 1 minute. Dwarves are immune to this venom.`,
    `The target is grappled (escape dc 13). The brute can carry only one victim in its pouch.`,
    `If the moon is up, the target must make a DC 13 Constitution saving throw. On a failure, it is stunned.`,
    `Spit. Ranged Weapon Attack: +4 to hit, range 30 ft., one target. Hit: 3 (1d6) acid damage, and it is blinded.`,
  ])("of an attack without this rider: %s", (rider) => {
    const profile = profileOf([weapon("Claw", `${HIT}. ${rider}`)]);
    expect(profile.actions[0].impacts).toEqual([
      expect.objectContaining({ outcomes: [Then.damage([expect.anything()])] }),
    ]);
    expect(profile.unread).toHaveLength(1);
  });
});

describe("an attack itself is withheld", () => {
  it.each([
    HIT.replace("one target", "one creature that is asleep"),
    `${HIT}, or 2 (1d4) slashing damage if the brute is dry`,
    `${HIT}. The brute can make this attack only from hiding`,
  ])("as %s", (text) => {
    expect(idsIn(profileOf([weapon("Claw", `${text}.`), weapon("Bite", `${HIT}.`)]))).toEqual(["bite"]);
  });

  it("in another form, and leaves the Multiattack", () => {
    const profile = profileOf([
      weapon("Bite (Toad or Hybrid Form Only)", "", [attack()], { identifier: "bite" }),
      weapon("Club (Humanoid Form Only)", "", [attack()], { identifier: "club" }),
      feature("Multiattack", "The brute makes two attacks: one with its bite and one with its club."),
    ]);
    expect(routinesIn(profile)).toEqual(["1 bite"]);
    expect(unreadIn(profile).club).toContain("hybrid form");
  });
});

describe("a common restriction is read", () => {
  it.each([
    [`The brute chills a creature it is grappling. The target ${HARM}.`, [If.grappled()]],
    [`The brute kicks a Medium or smaller creature within 5 feet of it. The target ${HARM}.`, [If.size("med")]],
    [`One creature within 30 feet that can hear the brute ${HARM}.`, [If.not(If.has(["deafened"]))]],
    [`One creature within 5 feet that has 0 hit points ${HARM}.`, [If.hp(0)]],
    [`One creature within 30 feet that is not undead ${HARM}.`, [If.not(If.type("undead"))]],
  ])("%s", (text, target) => {
    expect(profileOf([chill(text)])).toMatchObject({ actions: [{ requires: { target } }], unread: [] });
  });

  it.each([
    ["The brute has three long arms, each of which can grapple only one target", 3],
    ["The brute can grapple up to two creatures at one time", 2],
  ])("%s", (limit, holdsFewerThan) => {
    const { actions } = profileOf([weapon("Arm", `${HIT}, and the target is grappled (escape DC 13). ${limit}.`)]);
    expect(actions[0].impacts[1].if).toEqual([If.holdsFewer(holdsFewerThan)]);
  });

  it("in a number of targets", () => {
    const text = `The brute points at up to three creatures within 60 feet of it. Each target ${HARM}.`;
    expect(profileOf([chill(text)]).actions[0].targeting).toMatchObject({ type: "creatures", range: 60, count: 3 });
  });

  it("in the room that a swallower has", () => {
    const inside = "A swallowed creature has total cover. The brute can swallow just one at a time.";
    const { actions } = profileOf([
      weapon("Maw", `${HIT}. If the target is Small or smaller, it is swallowed. ${inside}`),
    ]);
    expect(actions[0].impacts[1].if).toEqual([If.size("sm"), If.marksFewer("swallowed", 1)]);
  });

  it("in an aura that an importer marked as an action", () => {
    const text = `A creature that starts its turn within 10 feet of the brute ${HARM}.`;
    const { actions, traits } = profileOf([chill(text, { properties: ["trait"] })]);
    expect(actions).toEqual([]);
    expect(traits).toMatchObject([
      { modifiers: [Grant.zone({ area: { size: 10 }, impacts: [{ test: Save.of({ dc: 13 }) }] })] },
    ]);
  });

  it("in the save of a hide that harms its attacker", () => {
    const text = `A creature that hits the brute with an attack from within 5 feet ${HARM}.`;
    const { traits } = profileOf([feature("Rime", text, [cold({ cost: "" })])]);
    expect(traits).toMatchObject([{ modifiers: [thorns({ test: Save.of({ dc: 13 }) })] }]);
  });
});

describe("a familiar name does not excuse a restriction", () => {
  it.each([
    ["Regeneration", "The brute regains 5 hit points at the start of its turn if it is in a temple."],
    ["Magic Resistance", "While it is angry, the brute has advantage on saving throws against spells."],
    ["Pack Tactics", "The brute has advantage on attack rolls. This trait doesn't function in the rain."],
    ["Parry", "The brute adds 2 to its AC against one attack. To do so, it must be standing in water."],
    ["Invisibility", "The brute turns invisible for 1 minute. It must be in fog to use this action."],
  ])("%s: %s", (name, text) => {
    const profile = profileOf([feature(name, text, name === "Invisibility" ? [utility()] : [])]);
    expect([profile.actions, profile.traits]).toEqual([[], []]);
    expect(Object.values(unreadIn(profile))).toEqual([expect.stringMatching(/^It is not played unless/)]);
  });
});

describe("a spell is withheld", () => {
  it("if Spellcasting limits it and nothing counts its castings", () => {
    const innate = (name) => spell(name, 0, cold(), { method: "innate" });
    const casting = feature("Innate Spellcasting", "It can cast these spells. At will: sleet 1/day each: hail, frost");
    const profile = profileOf([casting, innate("Sleet"), innate("Hail"), innate("Frost")]);
    expect(idsIn(profile)).toEqual(["sleet"]);
    expect(unreadIn(profile).hail).toContain("1/day");
  });

  it("if its data would harm without any roll, and its text has more to say", () => {
    const harm = activity("damage", { damage: [["6d6", "bludgeoning"]] });
    const rest = { duration: { value: 8, units: "hour" }, text: "You hide in a wall, and are hurt if it falls." };
    expect(profileOf([spell("Wall Walk", 0, harm, rest)]).actions).toEqual([]);
  });
});

describe("an item that rolls is never ignored", () => {
  it("but played, whatever its name", () => {
    const profile = profileOf([feature("Shriek", CHILL, [cold()])]);
    expect([idsIn(profile), profile.ignored]).toEqual([["shriek"], []]);
  });

  it("but listed, if only its text rolls", () => {
    const profile = profileOf([feature("Illumination", "The brute shines. Its light deals 3 (1d6) radiant damage.")]);
    expect([Object.keys(unreadIn(profile)), profile.ignored]).toEqual([["illumination"], []]);
  });
});

describe("a GM's correction", () => {
  const items = () => [chill(`${CHILL} The brute can use this action only at night.`)];

  it("switches a withheld ability on, which stays marked so that it can be switched off", () => {
    const { profile, items: verdicts } = read(items(), corrected({ allowed: ["chill"] }));
    expect([idsIn(profile), profile.unread]).toEqual([["chill"], []]);
    expect(verdicts).toEqual([{ id: "chill", name: "Chill", verdict: "played", withheld: true }]);
  });

  it("that builds on the ability keeps it on", () => {
    const profile = profileOf(items(), corrected({ multiattack: [[{ options: ["chill"], count: 2 }]] }));
    expect([routinesIn(profile), profile.unread]).toEqual([["2 chill"], []]);
  });

  it("that replaces a withheld rider does not bring that rider back", () => {
    const claw = weapon("Claw", `${HIT}. The target ${SAVE} be paralyzed. A slap frees it.`);
    const riders = [{ action: "claw", condition: "stunned", until: "next-turn" }];
    expect(conditionsOf(profileOf([claw], corrected({ riders })).actions[0])).toEqual(["stunned"]);
  });
});
