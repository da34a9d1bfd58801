import { describe, expect, it } from "vitest";
import { textOf } from "../../../src/cli/texts.js";
import { sayAction, sayTrait } from "../../../src/engine/wording/say-back.js";
import { attack, feature, profileOf, recharging, saving, spending, unreadIn, utility, weapon } from "./sheet.js";

const power = (text, ability = "wis", rest = {}) =>
  feature("Knack", text, [
    saving(ability, 13, { onSave: "none", ...recharging("5"), ...spending("activityUses"), ...rest }),
  ]);
const passive = (text) => feature("Knack", text);
const HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage.";
const blow = (text) => weapon("Knack", `${HIT} ${text}`, [attack()]);

/** What is played, in plain words. Nothing may be left unread. */
function said(item) {
  const profile = profileOf([item]);
  expect(unreadIn(profile)).toEqual({});
  const { actions, traits } = profile;
  return [...actions.map((each) => sayAction(each, actions)), ...traits.map((each) => sayTrait(each, actions))]
    .map((each) => textOf(each))
    .join(" ");
}

const SAVES_OR =
  "One creature that the brute can see within 30 feet of it must succeed on a DC 13 Wisdom saving throw or";
const CHARM = `${SAVES_OR} be charmed for 1 minute.`;

describe("a text that compels", () => {
  it.each([
    [`${CHARM} The charmed target obeys the brute's spoken orders.`, "charmed; fights on the user's side ("],
    [
      `${CHARM} While charmed, the target is incapacitated and must move toward the brute by the shortest route.`,
      "moving towards the user",
    ],
    [
      `${SAVES_OR} be frightened for 1 minute. While frightened, it must take the Dash action and move away from the brute.`,
      "moving away from the user and takes the Dash action",
    ],
    [
      `${CHARM} While charmed, the target must attack the nearest creature it can see.`,
      "charmed; attacks the nearest creature",
    ],
    [`${CHARM} While charmed, the target suffers the effects of the confusion spell.`, "roll 1d10: on 1, only moves"],
    [
      `${CHARM} Each time the target takes damage, it can repeat the saving throw.`,
      "DC 13 Wisdom save when it takes damage",
    ],
    [`${CHARM} When the brute or its allies harm the target, it repeats the save.`, "when the user's side damages it"],
    [`${SAVES_OR} be charmed until the brute dies.`, "(until the user dies)"],
    [`${CHARM} The brute can have no more than two creatures charmed at a time.`, "fewer than 2 are under its knack"],
    [`${SAVES_OR} use its reaction to move its speed away from the brute.`, "uses its reaction to move away"],
    [
      `${SAVES_OR} be possessed by the brute. The possession lasts until the body drops to 0 hit points.`,
      "with weapons only",
    ],
  ])("%s", (text, words) => expect(said(power(text))).toContain(words));

  it.each([
    [
      "leaves the creature its action",
      `${CHARM} While charmed, the target must move toward the brute by the shortest route.`,
    ],
    [
      "is for one turn of a longer effect",
      `${CHARM} A charmed target must take the Dash action and move toward the brute on its next turn.`,
    ],
  ])("is not played as a lost turn if it %s", (_, text) => {
    const profile = profileOf([power(text)]);
    expect([Object.keys(unreadIn(profile)), JSON.stringify(profile.actions).includes("compelled")]).toEqual([
      ["knack"],
      false,
    ]);
  });
});

describe("a trait", () => {
  const GAZE =
    "When a creature that can see the brute starts its turn within 20 feet of the brute, the brute can force it to make a DC 13 Constitution saving throw. On a failure, the creature is restrained. It must repeat the saving throw at the end of its next turn, becoming paralyzed on a failure or ending the effect on a success.";

  it("with a gaze that worsens waits for the end of the next turn, and can be averted only if it says so", () => {
    const impactOf = (text) => profileOf([passive(text)]).traits[0].modifiers[0].impacts[0];
    const plain = impactOf(GAZE.replace("paralyzed", "petrified"));
    expect(plain).toMatchObject({
      test: { kind: "save" },
      outcomes: [{ effect: { ends: [{ kind: "worsens", wait: 1, into: { conditions: ["petrified"] } }] } }],
    });
    expect(
      impactOf(`${GAZE.replace("paralyzed", "petrified")} A creature can avert its gaze at the start of its turn.`)
        .test,
    ).toEqual({ kind: "gaze" });
  });

  it.each([
    [
      "Each ally within 15 feet of the brute has advantage on attack rolls.",
      "Allies within 15 ft have: advantage on its attack rolls",
    ],
    [
      "Each enemy within 10 feet of the brute has disadvantage on Wisdom saving throws.",
      "Enemies within 10 ft have: disadvantage on its saves",
    ],
    [
      "The brute and any newts within 20 feet of it have resistance to fire damage.",
      "it itself have: resists damage (fire) if the other creature is a kind of newt",
    ],
    [
      "The brute has three heads. When it takes 15 or more damage in a single turn, one of its heads dies.",
      "has 3 heads, loses one in each turn in which it takes 15 damage",
    ],
    [
      "The brute gains three extra reactions that can only be used to make opportunity attacks.",
      "extra reactions for opportunity attacks: 3",
    ],
  ])("%s", (text, words) => expect(said(passive(text))).toContain(words));
});

describe("an attack", () => {
  it.each([
    [
      "When the brute scores a critical hit, it rolls its damage dice three times.",
      "on a critical hit, (1d8 slashing damage)",
    ],
    ["If the brute scores a critical hit, the target is knocked prone.", "slashing damage; on a critical hit, (prone)"],
    [
      "The brute attaches to the target. A creature can use its action to remove the brute with a DC 11 Strength check.",
      "carries the user along (until it escapes (DC 11))",
    ],
    [
      "The target is grappled (escape DC 12). Until this grapple ends, the target can't breathe.",
      "grappled; cannot breathe",
    ],
  ])("%s", (text, words) => expect(said(blow(text))).toContain(words));
});

describe("an action", () => {
  const crushing = (text) =>
    power(`${text} must succeed on a DC 13 Dexterity saving throw or take 7 (2d6) bludgeoning damage.`, "dex", {
      damage: [["2d6", "bludgeoning"]],
    });

  it("that tramples reaches as far as leaves room to get clear: 30 ft less its own 5", () => {
    const text =
      "The brute moves up to 30 feet and can move through the space of any Small or smaller creature. Each creature whose space it enters";
    expect(said(crushing(text))).toMatch(/a line of 25 ft.*Small or smaller.*goes up to 30 ft straight through them/);
  });

  it("that leaps takes its movement", () => {
    const text =
      "The brute spends 10 feet of movement to leap to a space within 20 feet that contains one or more creatures. Each of those creatures";
    expect(said(crushing(text))).toMatch(/up to 20 ft away.*Takes 10 ft of its movement/);
  });

  it.each([
    [
      "The brute pulls every creature it is grappling up to 10 feet closer.",
      "pulls each creature that it grapples 10 ft closer",
    ],
    [
      "One ally within 30 feet of the brute can use its reaction to make one melee attack.",
      "Allies within 30 ft, up to 1. Effect: makes one melee weapon attack as its reaction",
    ],
  ])("%s", (text, words) => expect(said(feature("Knack", text, [utility()]))).toContain(words));
});
