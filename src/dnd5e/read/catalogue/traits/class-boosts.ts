/** Class features that add to a character's spells, saves or blows, and so move a forecast. */
import type { Impact } from "../../../../engine/model/ability.js";
import type { Action } from "../../../../engine/model/action.js";
import { Grant, If, Then } from "../../../../engine/model/build.js";
import { damageIn, dealsDamage, saveIn } from "../../../../engine/model/parts.js";
import {
  FOR_A_MINUTE,
  gaining,
  isWeaponAttack,
  modifierOf,
  moreOfTheSame,
  PARTLY,
  rulesOf,
  selfAction,
  trait,
  variantOf,
  withImpacts,
  withOutcomes,
} from "./building.js";
import type { CreatureFacts, ItemFacts, Reading, TraitPlugin } from "./plugin.js";

export const AURA_OF_PROTECTION = "aura-of-protection";
const WIDE_AURA_LEVEL = 18;

const isCantrip = (action: Action): boolean => action.spellLevel === 0 && dealsDamage(action.impacts[0]);
const charismaOf = ({ abilities }: CreatureFacts): string => String(Math.max(1, modifierOf(abilities.cha)));

/** The paladin's own saves already hold the bonus. */
function auraOfProtection(item: ItemFacts, creature: CreatureFacts): Reading {
  const feet = Number(creature.resolve("@classes.paladin.levels")) >= WIDE_AURA_LEVEL ? 30 : 10;
  const modifiers = [Grant.roll({ on: "save", bonus: charismaOf(creature) })];
  const confers = { id: AURA_OF_PROTECTION, name: item.name, modifiers };
  const isAlert = If.not(If.has([creature.rules === "2014" ? "unconscious" : "incapacitated"], "self"));
  const aura = { kind: "aura", feet, affects: "ally", if: [isAlert], confers } as const;
  return { traits: [{ id: `${item.id}-source`, name: item.name, modifiers: [aura] }] };
}

function potentCantrip(_: ItemFacts, { rules }: CreatureFacts): Reading {
  const amend = (action: Action): Action => {
    const [first, ...others] = action.impacts;
    if (!first || !isCantrip(action)) return action;
    const save = saveIn(first);
    if (save) return { ...action, impacts: [{ ...first, test: { ...save, half: true } }, ...others] };
    const half = damageIn(first).map((part) => ({ ...part, formula: `floor((${part.formula}) / 2)` }));
    return action.attack && rules === "2024"
      ? withImpacts(action, { onMiss: true, outcomes: [Then.damage(half)] })
      : action;
  };
  return { amend };
}

/** A player may have typed the bonus into the cantrip already. */
function potentSpellcasting(_: ItemFacts, { abilities }: CreatureFacts): Reading {
  const amend = (action: Action): Action => {
    const [first, ...others] = action.impacts;
    if (!first || !isCantrip(action) || /[+-]/.test(damageIn(first)[0]?.formula ?? "")) return action;
    const more = Then.damage(moreOfTheSame(action, String(modifierOf(abilities.wis))));
    return { ...action, impacts: [{ ...withOutcomes(first, more), source: undefined }, ...others] };
  };
  return { amend };
}

function repellingBlast(_: ItemFacts, { rules }: CreatureFacts): Reading {
  const push: Impact = { ...(rules === "2024" && { if: [If.size("lg")] }), outcomes: [Then.push(10)] };
  return { amend: (action) => (action.id === "eldritch-blast" ? withImpacts(action, push) : action) };
}

/** Only for the character's own kills, and those by an attack. */
function darkOnesBlessing(item: ItemFacts): Reading | undefined {
  const formula = item.activities[0]?.temporaryHp;
  if (!formula) return undefined;
  const blessed = Then.branch({ on: "self", if: [If.is("felled")], outcomes: [Then.temporaryHp(formula)] });
  return { traits: [rulesOf(item, { modifiers: [Grant.rider({ outcomes: [blessed] })] })], unread: PARTLY };
}

/** The higher DC is not played. */
function innateSorcery(item: ItemFacts): Reading {
  const modifiers = [Grant.roll({ on: "attack", mode: "advantage", if: [If.not(If.attack("weapon"))] })];
  const impacts = [gaining(item, { modifiers }, FOR_A_MINUTE)];
  return { actions: [selfAction(item, "bonus", { impacts })], unread: PARTLY };
}

function retaliation(item: ItemFacts): Reading {
  const strikes = (action: Action): boolean =>
    action.cost === "action" && isWeaponAttack(action) && action.attack?.kind === "melee";
  const when = { event: "damaged", if: [If.within(5)] } as const;
  return {
    extend: (actions) =>
      actions.filter(strikes).map((action) => ({ ...variantOf(action, item.id), cost: "reaction", when })),
  };
}

export const CLASS_BOOSTS: readonly TraitPlugin[] = [
  trait(AURA_OF_PROTECTION, auraOfProtection),
  trait("potent-cantrip", potentCantrip),
  trait(
    "potent-spellcasting blessed-strikes-potent-spellcasting elemental-fury-potent-spellcasting",
    potentSpellcasting,
  ),
  trait("repelling-blast", repellingBlast),
  trait("dark-ones-blessing", darkOnesBlessing),
  trait("innate-sorcery", innateSorcery),
  trait("retaliation", retaliation),
  trait("clouds-jaunt", (item) => ({
    actions: [selfAction(item, "bonus", { targeting: { type: "teleport", range: 30 } })],
  })),
];
