/** Reactions that are features. Those that are spells are in `spells/reactions.ts`. */
import type { Action, ReactionRule } from "../../../../engine/model/action.js";
import { PHYSICAL_DAMAGE } from "../../../../engine/model/vocabulary.js";
import {
  FOR_A_MINUTE,
  gaining,
  isCalled,
  numberIn,
  PARTLY,
  layerOf,
  selfAction,
  trait,
  UNTIL_NEXT_TURN,
  variantOf,
} from "./building.js";
import type { CreatureFacts, ItemFacts, Reading, TraitPlugin } from "./plugin.js";

const GUARD_FEET = 5;

function reacting(item: ItemFacts, reaction: ReactionRule, whole = true): Reading {
  return { actions: [selfAction(item, "reaction", { reaction })], unread: whole ? undefined : PARTLY };
}

/** It teleports, and blinds the enemies beside where it lands. */
function whirl(item: ItemFacts, rule: ReactionRule, range: number): Reading {
  const { id, name, itemId } = item;
  const ends = { turn: { of: "source", edge: "end", count: 1 } } as const;
  const blinding: Action = {
    key: `${itemId}.blinding`,
    id,
    name,
    cost: "reaction",
    targeting: { type: "area", area: { shape: "emanation", size: GUARD_FEET }, range: 0, affects: "enemy" },
    impacts: [{ effects: [{ id: "blinded", name: "", conditions: ["blinded"], ends }] }],
  };
  const reaction = { ...rule, follows: blinding.key };
  return { actions: [selfAction(item, "reaction", { reaction, targeting: { type: "teleport", range } }), blinding] };
}

/** Every Parry in the SRD adds the creature's proficiency bonus, which serves where the text cannot be read. */
function parry(item: ItemFacts, { proficiency, identifiers }: CreatureFacts): Reading {
  const acBonus = numberIn(item, /adds \+?(\d+) to its ac/) ?? (Number(item.activities[0]?.roll) || proficiency);
  const melee = item.id === "parry" || item.text.includes("melee");
  const rule: ReactionRule = { event: "attacked", acBonus, ...(melee && { when: { attackKind: "melee" } }) };
  const feet = numberIn(item, /teleports up to (\d+) feet.* within 5 feet of its destination.* blinded/);
  if (feet) return whirl(item, rule, feet);
  const weapon = /on a miss, [^.]* makes one ([a-z ]+) attack against/.exec(item.text)?.[1];
  if (!weapon || !identifiers.includes(weapon.replaceAll(" ", "-")))
    return reacting(item, rule, !/on a miss|teleports/.test(item.text));
  const retort = `${item.itemId}.retort`;
  const extend = (actions: readonly Action[]): Action[] => {
    const attack = actions.find((action) => action.cost === "action" && action.attack && isCalled(action, weapon));
    return attack ? [{ ...attack, key: retort, cost: "reaction" }] : [];
  };
  return { ...reacting(item, { ...rule, retort }), extend };
}

/** No sheet says who wears the amulet. A standing order does, and without one any ally is guarded. */
function guard(item: ItemFacts): Reading | undefined {
  const acBonus = numberIn(item, /\+(\d+) bonus to (?:the wearer's )?ac/);
  const reaction = { event: "attacked", guards: GUARD_FEET, bound: true } as const;
  if (!acBonus) return undefined;
  if (!item.text.includes("until the start of")) return reacting(item, { ...reaction, acBonus });
  const targeting = { type: "creatures", affects: "ally", range: GUARD_FEET, count: 1 } as const;
  const impacts = [{ effects: [{ ...layerOf(item, { ac: acBonus }), ends: UNTIL_NEXT_TURN }] }];
  return { actions: [selfAction(item, "reaction", { reaction, targeting, impacts })] };
}

function split(item: ItemFacts): Reading | undefined {
  const damageTypes = /subjected to ([a-z, ]+?) damage/.exec(item.text)?.[1]?.split(/,? or |, /);
  if (!damageTypes) return undefined;
  const rule = { minHp: numberIn(item, /(\d+)\+? hp/) ?? 2, splits: true } as const;
  const exposed = selfAction(item, "reaction", { reaction: { ...rule, event: "exposed", damageTypes } });
  const bloodied: Action = {
    ...variantOf(exposed, "bloodied"),
    reaction: { ...rule, event: "damaged", bloodies: true },
  };
  return { actions: item.text.includes("becomes bloodied") ? [exposed, bloodied] : [exposed] };
}

/** The board knows no water, so the creature is taken to be in it. */
function ink(item: ItemFacts): Reading | undefined {
  const feet = numberIn(item, /(\d+) feet cube/);
  const within = numberIn(item, /ends its turn within (\d+) feet/);
  if (!feet || !(within ?? item.text.includes("takes damage"))) return undefined;
  const trigger = within ? ({ event: "turn-end", within } as const) : ({ event: "damaged" } as const);
  const zone = { area: { shape: "cube", size: feet }, affects: "any", events: [], obscures: true } as const;
  const impacts = [gaining(item, { zone }, FOR_A_MINUTE)];
  return { actions: [selfAction(item, "reaction", { reaction: { ...trigger, flees: "swim" }, impacts })] };
}

/** The touch is played only as this reaction, since its lasting harm is nothing that a plan can count on. */
function antennae(item: ItemFacts, { identifiers }: CreatureFacts): Reading | undefined {
  const [use] = item.uses;
  if (!use || !item.activities[0]?.dc || !identifiers.includes("reflexive-antennae")) return undefined;
  const targeting = { type: "creatures", affects: "enemy", range: GUARD_FEET, count: 1 } as const;
  const impacts = [{ save: { abilities: ["dex"], dc: item.activities[0].dc, half: false }, corrodes: true } as const];
  return {
    actions: [{ ...use, cost: "reaction", targeting, impacts, reaction: { event: "attacked" } }],
    unread: PARTLY,
  };
}

function unnerve(item: ItemFacts): Reading | undefined {
  const range = numberIn(item, /starts its turn within (\d+) feet/);
  const use = item.uses.find(({ cost, impacts }) => cost === "reaction" && impacts.length > 0);
  if (!range || !use) return undefined;
  const targeting = { type: "creatures", affects: "enemy", range, count: 1, needsSight: true } as const;
  const reaction = { event: "turn-start", within: range } as const;
  return { actions: [{ ...use, targeting, requires: { target: { targetSeesSelf: true } }, reaction }] };
}

function redirect(item: ItemFacts): Reading | undefined {
  const redirects = numberIn(item, /ally within (\d+) feet.* swap places/);
  return redirects ? reacting(item, { event: "targeted", redirects }) : undefined;
}

function pursue(item: ItemFacts): Reading | undefined {
  const within = numberIn(item, /ends its move within (\d+) feet/);
  const pursues = numberIn(item, /teleport.* within (\d+) feet of the triggering/);
  if (!within || !pursues) return undefined;
  const reaction = { event: "move-end", within, pursues } as const;
  return {
    extend: (actions) => {
      const teleport = actions.find(({ targeting, spends }) => targeting.type === "teleport" && !spends);
      const targeting = teleport?.targeting ?? { type: "teleport", range: within };
      return [selfAction(item, "reaction", { reaction, targeting })];
    },
  };
}

function catchRock(item: ItemFacts): Reading | undefined {
  const dc = item.activities.find((activity) => activity.dc)?.dc;
  if (!dc) return undefined;
  const when = { attackKind: "ranged", weapon: true } as const;
  const catches = { abilities: ["dex"], dc, half: false } as const;
  return reacting(item, { event: "damaged", damageTypes: ["bludgeoning"], when, catches });
}

function inspire(item: ItemFacts): Reading | undefined {
  const [guards, saveBonus] = [numberIn(item, /within (\d+) feet/), numberIn(item, /adds (\d+) to the roll/)];
  return guards && saveBonus ? reacting(item, { event: "failed-save", guards, saveBonus }) : undefined;
}

/** Warding Flare guards its bearer, and the Protection fighting style an ally beside it. */
function distract(item: ItemFacts): Reading {
  const forAlly = item.id.endsWith("protection") || /other than (?:you|it)|\ban ally\b/.test(item.text);
  return reacting(item, { event: "targeted", imposesDisadvantage: true, ...(forAlly && { guards: GUARD_FEET }) });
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
    impacts: [{ save: { abilities: ["dex"], dc, half: false }, damage, source }],
    source,
  };
}

function deflect(when: ReactionRule["when"]): TraitPlugin["read"] {
  return (item, { character }) => {
    const reducesDamage = item.activities.find(({ healing }) => healing)?.healing;
    if (!reducesDamage) return undefined;
    const rule: ReactionRule = { event: "damaged", reducesDamage, damageTypes: PHYSICAL_DAMAGE, ...(when && { when }) };
    const retort = character ? undefined : redirection(item);
    if (!retort) return reacting(item, rule, false);
    return { actions: [selfAction(item, "reaction", { reaction: { ...rule, retort: retort.key } }), retort] };
  };
}

export const REACTION_TRAITS: readonly TraitPlugin[] = [
  trait("parry riposte", parry, {
    wording: /adds \+?\d+ to its ac against (?:one|that|the) (?:melee )?attack/,
    heeds: /^trigger: [^.]* is hit by [^.]*attack(?: roll)?(?: while holding a weapon)?|^when [^.,]* hits?\b/,
  }),
  trait("shield protection", guard),
  trait("protection fighting-style-protection warding-flare", distract, {
    wording: /^(?:when|trigger:) .*\bimposes? disadvantage on (?:the|that) (?:triggering )?attack roll/,
  }),
  trait("uncanny-dodge", (item) => reacting(item, { event: "attacked", halvesDamage: true }), {
    wording: /halves? the (?:attack's damage|damage that it takes from an attack)/,
  }),
  trait("deflect-missile deflect-missiles", deflect({ attackKind: "ranged" })),
  trait("split", split, { wording: /\bsplits into two new\b/ }),
  trait("ink-cloud", ink),
  trait("antennae", antennae),
  trait("reflexive-antennae", (_, { identifiers }) => (identifiers.includes("antennae") ? {} : undefined)),
  trait("unnerving-gaze unnerving-mask", unnerve),
  trait("redirect-attack", redirect),
  trait("pursuit", pursue),
  trait("rock-catching", catchRock),
  trait("burst-of-ingenuity", inspire),
  trait("deflect-attacks", deflect(undefined)),
];
