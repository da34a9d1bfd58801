/** Reactions that are features. Those that are spells are in `spells/reactions.ts`. */
import type { ReactionRule } from "../action.js";
import { numberIn, PARTLY, selfAction, trait } from "./building.js";
import type { CreatureFacts, ItemFacts, Reading, TraitPlugin } from "./plugin.js";

const GUARD_FEET = 5;
const PHYSICAL = ["bludgeoning", "piercing", "slashing"];

function reacting(item: ItemFacts, reaction: ReactionRule, whole = true): Reading {
  return { actions: [selfAction(item, "reaction", { reaction })], unread: whole ? undefined : PARTLY };
}

/** Every Parry in the SRD adds the creature's proficiency bonus, which serves where the text cannot be read. */
function parry(item: ItemFacts, { proficiency }: CreatureFacts): Reading {
  const acBonus = numberIn(item, /adds \+?(\d+) to its ac/) ?? (Number(item.activities[0]?.roll) || proficiency);
  const melee = item.id === "parry" || item.text.includes("melee");
  const rule: ReactionRule = { event: "attacked", acBonus, ...(melee && { when: { attackKind: "melee" } }) };
  return reacting(item, rule, !/on a miss|teleports/.test(item.text));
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

/** What is reduced to nothing can be thrown back, which is not played. */
function deflect(when: ReactionRule["when"]): TraitPlugin["read"] {
  return (item) => {
    const reducesDamage = item.activities.find(({ healing }) => healing)?.healing;
    if (!reducesDamage) return undefined;
    return reacting(item, { event: "damaged", reducesDamage, damageTypes: PHYSICAL, ...(when && { when }) }, false);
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
