import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { beforeAll, expect, it } from "vitest";
import { takeCensus, withPlans } from "../../../src/cli/commands/coverage-census.js";
import { textOf } from "../../../src/cli/texts.js";
import { readActor } from "../../../src/dnd5e/read/actor.js";
import { reviveActor } from "../../../src/dnd5e/read/recording.js";
import { profile as profileSchema } from "../../../src/scenario/profile-schema.js";
import { describeWith, SRD_ACTORS } from "../../support/needs.js";
import { Grant, If, Save, Then, Until } from "../../../src/engine/model/build.js";
import { regurgitation } from "../../../src/engine/model/idioms.js";

/** The coverage command plans for every monster; this keeps the suite quick. */
const PLAN_SAMPLE_STEP = 12;

const APPEARS = { on: "self", outcomes: [{ kind: "lift" }] };
const FEEDS = [{ kind: "kill" }, Then.branch({ on: "self", outcomes: [Then.heal("3d6")] })];

describeWith("shared", "the SRD's creatures", () => {
  let all, monsters;
  beforeAll(() => {
    all = takeCensus(SRD_ACTORS);
    monsters = all.filter(({ kind }) => kind === "monster");
  });

  const shareOf = (specimens, holds) => specimens.filter(holds).length / specimens.length;
  const profileOf = (edition, name) =>
    all.find(({ slug, edition: rules }) => slug === name && rules === edition).reading.profile;
  const actionOf = (edition, name, id) => profileOf(edition, name).actions.find((action) => action.id === id);

  it("are all read, and no item fails", () => {
    expect(all.filter(({ reading }) => reading)).toHaveLength(771);
    const reasons = all.flatMap(({ reading }) => reading.profile.unread.map(({ why }) => textOf(why)));
    expect(reasons.filter((reason) => /NPCTACTICIAN|failed:|wrong type|not in English/.test(reason))).toEqual([]);
  });

  it("have dnd5e's own to-hit, damage and DC", () => {
    const comparisons = all.flatMap(({ slug, comparisons }) =>
      comparisons.map((comparison) => ({ slug, ...comparison })),
    );
    expect(comparisons.length).toBeGreaterThan(4000);
    expect(comparisons.filter(({ agrees }) => !agrees)).toEqual([]);
  });

  it("have nothing unread in four monsters of five", () => {
    expect(shareOf(monsters, ({ reading }) => reading.profile.unread.length === 0)).toBeGreaterThanOrEqual(0.8);
  });

  it("agree with the oracle on 95% of Multiattacks", () => {
    const listed = monsters.filter(({ oracle }) => oracle !== undefined);
    expect(listed).toHaveLength(142);
    expect(shareOf(listed, ({ oracle }) => oracle)).toBeGreaterThanOrEqual(0.95);
  });

  it("have profiles that are plain data, with distinct keys and known resources", () => {
    for (const { slug, reading } of all) {
      const { actions, multiattack, resources } = reading.profile;
      const keys = actions.map(({ key }) => key);
      const saved = v.safeParse(profileSchema, JSON.parse(JSON.stringify(reading.profile)));
      expect(
        saved.issues?.map((issue) => v.getDotPath(issue)),
        slug,
      ).toBeUndefined();
      expect(new Set(keys).size, slug).toBe(keys.length);
      expect(
        multiattack
          .flatMap(({ slots }) => slots.flatMap(({ options }) => options))
          .filter((key) => !keys.includes(key)),
        slug,
      ).toEqual([]);
      expect(
        actions.flatMap(({ spends = [] }) => spends).filter(({ resource }) => !(resources[resource]?.max > 0)),
        slug,
      ).toEqual([]);
    }
  });

  it("make legal plans with their own abilities", () => {
    const sample = all.filter(
      ({ kind, reading }, index) =>
        kind === "hero" || (index % PLAN_SAMPLE_STEP === 0 && reading.profile.actions.length > 0),
    );
    const planned = withPlans(sample).filter(({ kind }) => kind === "monster");
    expect(planned.length).toBeGreaterThan(40);
    expect(planned.filter(({ plan }) => plan !== "uses-abilities").map(({ slug }) => slug)).toEqual([]);
  });

  it.each([
    [
      "2014",
      "wolf",
      "bite",
      { impacts: [{}, { test: Save.of({ abilities: ["str"], dc: 11 }), outcomes: [Then.effect({ id: "prone" })] }] },
    ],
    ["2024", "wolf", "bite", { impacts: [{}, { if: [If.size("med")], outcomes: [Then.effect({ id: "prone" })] }] }],
    [
      "2024",
      "boar",
      "gore",
      {
        impacts: [
          {},
          {
            if: [If.size("med"), If.charged(20)],
            outcomes: [Then.damage([{ formula: "1d6" }]), Then.effect({ id: "prone" })],
          },
        ],
      },
    ],
    ["2014", "goblin", "shortbow", { attack: { kind: "ranged", bonus: 4 }, targeting: { range: 80, longRange: 320 } }],
    ["2014", "salamander", "salamander-tail", { attack: { kind: "melee" }, requires: { target: [If.holdsFewer(1)] } }],
    [
      "2014",
      "adult-red-dragon",
      "wing-attack",
      { spends: [{ amount: 2 }], impacts: [{ test: Save.of({ half: false }) }], movement: { feet: 40 } },
    ],
    [
      "2014",
      "giant-toad",
      "swallow",
      { attack: { bonus: 4 }, requires: { target: expect.arrayContaining([If.grappled(), If.size("med")]) } },
    ],
    [
      "2024",
      "behir",
      "swallow",
      {
        cost: "bonus",
        impacts: [
          {
            test: Save.of({ dc: 18 }),
            outcomes: [{}, Then.effect({ modifiers: expect.arrayContaining([regurgitation("swallowed", 30, 14)]) })],
          },
        ],
      },
    ],
    [
      "2024",
      "ettercap",
      "reel",
      { requires: { target: [If.has(["restrained"])] }, impacts: [{ outcomes: [Then.push(-25)] }] },
    ],
    [
      "2024",
      "aboleth",
      "consume-memories",
      {
        requires: { target: [If.any([If.has(["charmed"])], [If.grappled()])] },
        impacts: [{ outcomes: [{ kind: "damage" }] }],
      },
    ],
    [
      "2024",
      "gelatinous-cube",
      "engulf",
      {
        impacts: [
          { test: Save.of({ half: true }), outcomes: [{}, Then.effect({ ends: [Until.escape(12)] })] },
          { outcomes: [{ kind: "rush", feet: 15, safe: true }] },
        ],
      },
    ],
    [
      "2024",
      "bulette",
      "deadly-leap",
      { takesFeet: 5, impacts: [{ test: { dc: 15 } }, { outcomes: [{ kind: "rush", feet: 15 }] }] },
    ],
    [
      "2014",
      "vampire",
      "charm",
      {
        impacts: [
          {
            outcomes: [
              Then.effect({ conditions: ["charmed"], ends: [{ kind: "saveOnDamage" }, { kind: "sourceFalls" }] }),
            ],
          },
        ],
      },
    ],
    [
      "2014",
      "will-o-wisp",
      "consume-life",
      { requires: { target: [If.hp(0)] }, impacts: [{ outcomes: FEEDS }, APPEARS] },
    ],
    [
      "2024",
      "will-o-wisp",
      "consume-life",
      {
        requires: { target: [If.not(If.type("undead", "construct")), If.hp(0)] },
        impacts: [{ outcomes: FEEDS }, APPEARS],
      },
    ],
    ["2024", "gibbering-mouther", "bite", { impacts: [{ outcomes: [{ kind: "damage" }, Then.finish()] }, {}] }],
    ["2024", "sea-hag", "death-glare", { impacts: [{ outcomes: [{ kind: "drop" }] }, {}] }],
    [
      "2014",
      "darkmantle",
      "darkness-aura",
      { impacts: [{ outcomes: [Then.effect({ modifiers: [Grant.zone({ area: { spreads: true } })] })] }] },
    ],
    [
      "2024",
      "water-elemental",
      "whelm",
      {
        impacts: [
          {
            outcomes: [
              { kind: "damage" },
              Then.branch({ if: [If.size("lg"), If.holdsFewer(2)], outcomes: [Then.effect({})] }),
            ],
          },
        ],
      },
    ],
    ["2014", "giant-crab", "claw", { impacts: [{}, { if: [If.holdsFewer(2)] }] }],
    [
      "2014",
      "vrock",
      "stunning-screech",
      { impacts: [{ if: [If.not(If.has(["deafened"])), If.not(If.type("demon"))] }] },
    ],
    [
      "2024",
      "beiro-bard-17",
      "rope-of-entanglement",
      { impacts: [{ outcomes: [Then.effect({ ends: [Until.escape(15)] })] }] },
    ],
    [
      "2024",
      "riswynn-rogue-17",
      "iron-bands",
      { impacts: [{ outcomes: [Then.effect({ ends: [Until.escape(20)] })] }] },
    ],
    [
      "2024",
      "quillathe-ranger-17",
      "natures-veil",
      { impacts: [{ outcomes: [Then.effect({ ends: [{ kind: "turn", count: 2 }] })] }] },
    ],
    ["2024", "mage", "fireball", { spellLevel: 4, impacts: [{ outcomes: [Then.damage([{ formula: "9d6" }])] }] }],
    ["2024", "pit-fiend", "bite", { impacts: [{}, { test: Save.of({ abilities: ["con"], dc: 21 }) }] }],
    [
      "2024",
      "riswynn-rogue-5",
      "shortbow",
      {
        impacts: expect.arrayContaining([
          expect.objectContaining({ outcomes: [Then.damage([expect.objectContaining({ formula: "3d6" })])] }),
        ]),
      },
    ],
    ["2024", "sefris-warlock-11", "eldritch-blast", { targeting: { count: 3, repeats: true } }],
    ["2024", "merric-barbarian-5", "rage", { cost: "bonus", spends: [{ amount: 1 }] }],
    ["2024", "krusk-paladin-5", "divine-smite", { cost: "bonus", requires: { priorAction: { outcome: "hit" } } }],
    ["2014", "werewolf", "spear-humanoid-form-only", { requires: { self: [{ kind: "inForm", forms: ["humanoid"] }] } }],
    ["2024", "perrin-monk-5", "flurry-of-blows", { cost: "bonus", attack: { kind: "melee" } }],
  ])("%s %s: %s", (edition, name, id, expected) => {
    expect(actionOf(edition, name, id)).toMatchObject(expected);
  });

  it.each([
    ["2014", "djinni", "create-whirlwind", { impacts: [{ outcomes: [Then.effect({ ends: [Until.escape(18)] })] }] }],
    ["2014", "gelatinous-cube", "ooze-cube", { impacts: [{ outcomes: [Then.damage([{ formula: "3d6" }])] }] }],
  ])("%s %s: %s is withheld until the GM allows it", (rules, name, id, expected) => {
    expect(actionOf(rules, name, id)).toBeUndefined();
    const recording = JSON.parse(readFileSync(join(SRD_ACTORS, `monsters-${rules}`, `${name}.json`), "utf8"));
    recording.flags = { "npc-tactician": { corrections: { version: 1, allowed: [id] } } };
    const { actions } = readActor(reviveActor(recording), { rules }).profile;
    expect(actions.find((action) => action.id === id)).toMatchObject(expected);
  });

  it("are not offered Gaseous Form, whose data lacks its drawbacks", () => {
    expect(actionOf("2024", "cloud-giant", "gaseous-form")).toBeUndefined();
  });

  it("give each fighter its attacks", () => {
    const attacksAt = (level) =>
      profileOf("2024", `randal-fighter-${level}`).multiattack.map(({ slots }) => slots[0].count);
    expect([1, 5, 11, 17].map(attacksAt)).toEqual([[], [2], [3], [3]]);
  });
});
