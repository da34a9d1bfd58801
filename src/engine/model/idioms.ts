/** Well-known abilities, as combinations of general parts. */
import type { Modifier } from "../rules/mechanics/modifier.js";
import type { Outcome } from "../rules/mechanics/outcome.js";
import type { Requirements } from "../rules/mechanics/requirement.js";
import type { EffectTemplate } from "./effect.js";
import type { SavingThrow } from "./vocabulary.js";
import type { Impact, Trigger } from "./ability.js";
import { Grant, If, Save, Then } from "./build.js";

const NEGATE = Then.alter({ kind: "negate" });
const FORTITUDE_BASE_DC = 5;

/** Undead Fortitude. */
export function fortitude(): Modifier {
  const when: Trigger = { event: "dropping", if: [If.not(If.is("critical")), If.not(If.damageType("radiant"))] };
  const test = { ...Save.against("con", FORTITUDE_BASE_DC), plusDamage: true };
  return Grant.ability(when, "self", { test, outcomes: [], otherwise: { outcomes: [NEGATE] } });
}

/** The bearer stays at 1 HP after at most `atMost` damage, and pays for it. */
export function endurance(resource: string, atMost?: number): Modifier {
  const when: Trigger = { event: "dropping", ...(atMost !== undefined && { if: [{ kind: "damageAmount", atMost }] }) };
  return Grant.ability(when, "self", { spends: [{ resource, amount: 1 }], outcomes: [NEGATE] });
}

/** The bearer dies only if the start of its turn leaves it at 0 HP. It belongs after its regeneration. */
export function rising(): Modifier[] {
  const when: Trigger = { event: "turn-start", if: [If.hp(0, "self"), If.not(If.is("character"))] };
  return [Grant.feature("outlives-zero"), Grant.ability(when, "self", { outcomes: [{ kind: "kill" }] })];
}

/** An attacker that fails the save loses its attack. */
export function sanctuary(save: SavingThrow): Modifier {
  return Grant.ability({ event: "targeted" }, "cause", { test: Save.of(save), outcomes: [NEGATE] });
}

/** Whoever hits the bearer from within 5 feet suffers these. */
export function thorns(...impacts: Impact[]): Modifier {
  return Grant.ability({ event: "struck", if: [If.within(5)] }, "cause", ...impacts);
}

/** A source that takes this much from the bearer in one turn must save, or give up every effect with this id. */
export function regurgitation(id: string, atLeast: number, dc: number): Modifier {
  const when: Trigger = { event: "turn-end", if: [{ kind: "hurtSource", atLeast }] };
  return Grant.ability(when, "source", { test: Save.against("con", dc), outcomes: [{ kind: "release", id }] });
}

/** A character whom the blow drops to 0 HP is stable, and bears these. */
export function sparing(effects: readonly EffectTemplate[], wanted: Requirements = []): Impact {
  return {
    if: [...wanted, If.is("character"), If.not(If.hp(0))],
    outcomes: [Then.if(If.is("felled"), { kind: "stabilise" }, ...effects.map(Then.effect))],
  };
}

/** Counterspell: by a check in 2014, and in 2024 by the caster's save, which leaves it the slot. */
export function countering(by: { checkBonus: number } | { save: SavingThrow }): Impact {
  return "save" in by
    ? { test: Save.of(by.save), outcomes: [Then.alter({ kind: "negate", refunds: true })] }
    : { test: { kind: "spellCheck", bonus: by.checkBonus }, outcomes: [NEGATE] };
}

/** The reactor takes no damage of these types if it makes the save. */
export function catching(save: SavingThrow, types: readonly string[]): Impact {
  return {
    on: "self",
    test: Save.of(save),
    outcomes: [],
    otherwise: { outcomes: [Then.alter({ kind: "stopDamage", types })] },
  };
}

export const CORROSION: Outcome = { kind: "gmTask", task: "corrode", gearPenalty: 1 };
