/** Reactions that are features. Those that are spells are in `spells/reactions.ts`. */
import type { Action, ReactionRule } from "../action.js";
import { isCalled, numberIn, PARTLY, selfAction, trait } from "./building.js";
import type { CreatureFacts, ItemFacts, Reading, TraitPlugin } from "./plugin.js";

const GUARD_FEET = 5;
const PHYSICAL = ["bludgeoning", "piercing", "slashing"];

function reacting(item: ItemFacts, reaction: ReactionRule, whole = true): Reading {
  return { actions: [selfAction(item, "reaction", { reaction })], unread: whole ? undefined : PARTLY };
}

/** Every Parry in the SRD adds the creature's proficiency bonus, which serves where the text cannot be read. */
function parry(item: ItemFacts, { proficiency, identifiers }: CreatureFacts): Reading {
  const acBonus = numberIn(item, /adds \+?(\d+) to its ac/) ?? (Number(item.activities[0]?.roll) || proficiency);
  const melee = item.id === "parry" || item.text.includes("melee");
  const rule: ReactionRule = { event: "attacked", acBonus, ...(melee && { when: { attackKind: "melee" } }) };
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

function guard(item: ItemFacts): Reading | undefined {
  const acBonus = numberIn(item, /\+(\d+) bonus to (?:the wearer's )?ac/);
  return acBonus ? reacting(item, { event: "attacked", guards: GUARD_FEET, acBonus }, false) : undefined;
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
    const rule: ReactionRule = { event: "damaged", reducesDamage, damageTypes: PHYSICAL, ...(when && { when }) };
    const retort = character ? undefined : redirection(item);
    if (!retort) return reacting(item, rule, false);
    return { actions: [selfAction(item, "reaction", { reaction: { ...rule, retort: retort.key } }), retort] };
  };
}

export const REACTION_TRAITS: readonly TraitPlugin[] = [
  trait("parry riposte", parry, { wording: /adds \+?\d+ to its ac against (?:one|that|the) (?:melee )?attack/ }),
  trait("shield protection", guard),
  trait("protection fighting-style-protection warding-flare", distract, {
    wording: /^(?:when|trigger:) .*\bimposes? disadvantage on (?:the|that) (?:triggering )?attack roll/,
  }),
  trait("uncanny-dodge", (item) => reacting(item, { event: "attacked", halvesDamage: true }), {
    wording: /halves? the (?:attack's damage|damage that it takes from an attack)/,
  }),
  trait("deflect-missile deflect-missiles", deflect({ attackKind: "ranged" })),
  trait("deflect-attacks", deflect(undefined)),
];
