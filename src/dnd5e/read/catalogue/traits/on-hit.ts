/** Traits that add to the creature's attacks. */
import type { Action } from "../../../../engine/model/action.js";
import { damageOf, isWeaponAttack, magical, moreOfTheSame, trait, withImpacts } from "./building.js";
import type { TraitPlugin } from "./plugin.js";
import { If, Then } from "../../../../engine/model/build.js";
import { damageIn, dealsDamage } from "../../../../engine/model/parts.js";
import type { Requirements } from "../../../../engine/rules/mechanics/requirement.js";

/** Extra dice of the weapon's own damage type. */
function extraDamage(
  wanted: Requirements,
  once: boolean,
  fits?: (attack: Action, character: boolean) => boolean,
): TraitPlugin["read"] {
  return (item, { character }) => {
    const formula = damageIn(damageOf(item))[0]?.formula;
    if (!formula) return undefined;
    const amend = (action: Action): Action =>
      isWeaponAttack(action) && (fits?.(action, character) ?? true)
        ? withImpacts(action, {
            if: wanted,
            ...(once && { oncePerTurn: item.id }),
            outcomes: [Then.damage(moreOfTheSame(action, formula))],
          })
        : action;
    return { amend };
  };
}

function suitsSneaking({ properties, attack, source, impacts }: Action, character: boolean): boolean {
  if (!dealsDamage(impacts[0])) return false;
  return (
    !character || Boolean(properties?.includes("fin")) || (attack?.kind === "ranged" && source?.attackMode !== "thrown")
  );
}

export const ON_HIT_TRAITS: readonly TraitPlugin[] = [
  trait("magic-weapons angelic-weapons hellish-weapons", () => ({ amend: magical })),
  trait("sneak-attack", extraDamage([If.sneak()], true, suitsSneaking)),
  trait("martial-advantage", extraDamage([If.is("allyBeside")], true)),
  trait("surprise-attack", extraDamage([If.is("firstRound"), If.has(["surprised"])], false)),
  trait("hunters-prey colossus-slayer", extraDamage([If.is("wounded")], true)),
  trait("frenzy", extraDamage([If.bears("rage"), If.advantage(), If.attack("melee")], true), { rules: "2024" }),
];
