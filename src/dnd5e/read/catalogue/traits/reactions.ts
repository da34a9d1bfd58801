/** Reactions that are features. Those that are spells are in `spells/reactions.ts`. */
import type { Action } from "../../../../engine/model/action.js";
import { PHYSICAL_DAMAGE } from "../../../../engine/model/vocabulary.js";
import { FOR_A_MINUTE, gaining, numberIn, PARTLY, rulesOf, selfAction, trait, UNTIL_NEXT_TURN } from "./building.js";
import type { CreatureFacts, ItemFacts, Reading, TraitPlugin } from "./plugin.js";
import type { Trigger } from "../../../../engine/model/ability.js";
import { Grant, If, Save, Then } from "../../../../engine/model/build.js";
import { catching, CORROSION } from "../../../../engine/model/idioms.js";
import type { Alteration } from "../../../../engine/rules/mechanics/alteration.js";
import type { Outcome } from "../../../../engine/rules/mechanics/outcome.js";
import type { Requirement } from "../../../../engine/rules/mechanics/requirement.js";

const GUARD_FEET = 5;

function reaction(item: ItemFacts, when: Trigger, outcomes: readonly Outcome[], rest: Partial<Action> = {}): Action {
  return selfAction(item, "reaction", {
    when,
    ...rest,
    impacts: [...(rest.impacts ?? []), ...(outcomes.length > 0 ? [{ on: "self", outcomes } as const] : [])],
  });
}

function altering(item: ItemFacts, when: Trigger, change: Alteration, whole = true): Reading {
  return { actions: [reaction(item, when, [Then.alter(change)])], unread: whole ? undefined : PARTLY };
}

/** It strikes back if it turns the hit into a miss, or stops all its damage. */
function retorting(item: ItemFacts, when: Trigger, change: Alteration, key: string): Action {
  return reaction(item, when, [Then.alter(change), Then.if(If.is("foiled"), Then.use(key))]);
}

/** Every Parry in the SRD adds the creature's proficiency bonus, which serves where the text cannot be read. */
function parry(item: ItemFacts, { proficiency }: CreatureFacts): Reading {
  const bonus = Number(item.activities[0]?.roll) || proficiency;
  const when: Trigger = { event: "attacked", ...(item.id === "parry" && { if: [If.attack("melee")] }) };
  return altering(item, when, { kind: "armor", bonus });
}

/** No sheet says who wears the amulet. A standing order does, and without one any ally is guarded. */
function guard(item: ItemFacts): Reading | undefined {
  const acBonus = numberIn(item, /\+(\d+) bonus to (?:the wearer's )?ac/);
  const when = { event: "attacked", whose: "ward", within: GUARD_FEET } as const;
  if (!acBonus) return undefined;
  if (!item.text.includes("until the start of")) return altering(item, when, { kind: "armor", bonus: acBonus });
  const targeting = { type: "creatures", affects: "ally", range: GUARD_FEET, count: 1 } as const;
  const impacts = [
    { outcomes: [Then.effect({ ...rulesOf(item, { modifiers: [Grant.ac(acBonus)] }), ends: UNTIL_NEXT_TURN })] },
  ];
  return { actions: [selfAction(item, "reaction", { when, targeting, impacts })] };
}

function ink(item: ItemFacts): Reading | undefined {
  const feet = numberIn(item, /(\d+) feet cube/);
  const within = numberIn(item, /ends its turn within (\d+) feet/);
  if (!feet || !(within ?? item.text.includes("takes damage"))) return undefined;
  const wet = item.text.includes("underwater") ? [If.inWater("self")] : [];
  const when: Trigger = within
    ? { event: "turn-end", whose: "anyone", if: [If.within(within), ...wet] }
    : { event: "damaged", if: wet };
  const zone = { area: { shape: "cube", size: feet }, affects: "any", events: [], obscures: true } as const;
  const impacts = [gaining(item, { modifiers: [Grant.zone(zone)] }, FOR_A_MINUTE)];
  return { actions: [reaction(item, when, [{ kind: "retreat", mode: "swim" }], { impacts })] };
}

/** The touch is played only as this reaction, since its lasting harm is nothing that a plan can count on. */
function antennae(item: ItemFacts, { identifiers }: CreatureFacts): Reading | undefined {
  const [use] = item.uses;
  if (!use || !item.activities[0]?.dc || !identifiers.includes("reflexive-antennae")) return undefined;
  const targeting = { type: "creatures", affects: "enemy", range: GUARD_FEET, count: 1 } as const;
  const impacts = [{ test: Save.against("dex", item.activities[0].dc), outcomes: [CORROSION] }];
  return {
    actions: [{ ...use, cost: "reaction", targeting, impacts, when: { event: "attacked" } }],
    unread: PARTLY,
  };
}

function catchRock(item: ItemFacts): Reading | undefined {
  const dc = item.activities.find((activity) => activity.dc)?.dc;
  if (!dc) return undefined;
  const when: Trigger = {
    event: "damaged",
    if: [If.attack("ranged"), If.attack("weapon"), If.damageType("bludgeoning")],
  };
  return { actions: [reaction(item, when, [], { impacts: [catching(Save.against("dex", dc), ["bludgeoning"])] })] };
}

function inspire(item: ItemFacts): Reading | undefined {
  const [within, bonus] = [numberIn(item, /within (\d+) feet/), numberIn(item, /adds (\d+) to the roll/)];
  return within && bonus
    ? altering(item, { event: "failed-save", whose: "side", within }, { kind: "addToRoll", bonus })
    : undefined;
}

/** Warding Flare guards its bearer, and the Protection fighting style an ally beside it. */
function distract(item: ItemFacts): Reading {
  const forAlly = item.id.endsWith("protection") || /other than (?:you|it)|\ban ally\b/.test(item.text);
  return altering(
    item,
    { event: "targeted", ...(forAlly && { whose: "ally", within: GUARD_FEET }) },
    { kind: "disadvantage" },
  );
}

/** A monster's redirected force. A monk pays for throwing a missile back, which is not played. */
function redirection(item: ItemFacts): Action | undefined {
  const activity = item.activities.find(({ type }) => type === "save");
  const range = numberIn(item, /\bdex\w* save\b[^.]* can see within (\d+) feet/);
  if (!activity?.dc || !activity.damage || activity.spends || !range) return undefined;
  const { key, id, name, dc, damage, source } = activity;
  return {
    key,
    id,
    name,
    cost: "reaction",
    targeting: { type: "creatures", affects: "enemy", range, count: 1, needsSight: true },
    impacts: [{ test: Save.against("dex", dc), outcomes: [Then.damage(damage)], source }],
    source,
  };
}

function deflect(...wanted: Requirement[]): TraitPlugin["read"] {
  return (item, { character }) => {
    const formula = item.activities.find(({ healing }) => healing)?.healing;
    if (!formula) return undefined;
    const when: Trigger = { event: "damaged", if: [...wanted, If.damageType(...PHYSICAL_DAMAGE)] };
    const change = { kind: "reduceDamage", formula } as const;
    const retort = character ? undefined : redirection(item);
    return retort
      ? { actions: [retorting(item, when, change, retort.key), retort] }
      : altering(item, when, change, false);
  };
}

export const REACTION_TRAITS: readonly TraitPlugin[] = [
  trait("parry riposte", parry),
  trait("shield protection", guard),
  trait("protection fighting-style-protection warding-flare", distract, {
    wording: /^(?:when|trigger:) .*\bimposes? disadvantage on (?:the|that) (?:triggering )?attack roll/,
  }),
  trait("uncanny-dodge", (item) => altering(item, { event: "attacked" }, { kind: "scaleDamage", factor: 0.5 }), {
    wording: /halves? the (?:attack's damage|damage that it takes from an attack)/,
  }),
  trait("deflect-missile deflect-missiles", deflect(If.attack("ranged"))),
  trait("ink-cloud", ink),
  trait("antennae", antennae),
  trait("reflexive-antennae", (_, { identifiers }) => (identifiers.includes("antennae") ? {} : undefined)),
  trait("rock-catching", catchRock),
  trait("burst-of-ingenuity", inspire),
  trait("deflect-attacks", deflect()),
];
