/** The parts from which traits and spells are put together. */
import { message } from "../../../../engine/message.js";
import type { Action, Maneuver } from "../../../../engine/model/action.js";
import type { EffectRules, EffectTemplate } from "../../../../engine/model/effect.js";
import type { DamagePart } from "../../../../engine/model/vocabulary.js";
import type { ItemFacts, TraitPlugin } from "./plugin.js";
import type { Impact } from "../../../../engine/model/ability.js";
import { Grant, If, Then, Until } from "../../../../engine/model/build.js";
import { damageIn, imposes, withDamage } from "../../../../engine/model/parts.js";
import type { Ending } from "../../../../engine/rules/mechanics/ending.js";
import type { Outcome } from "../../../../engine/rules/mechanics/outcome.js";
import { type Requirement } from "../../../../engine/rules/mechanics/requirement.js";

export const ROUNDS_PER_MINUTE = 10;
export const SELF = { type: "self" } as const;
export const PRONE: EffectTemplate = { id: "prone", name: "", conditions: ["prone"], ends: [] };

/** For an effect that a creature gives itself in its own turn. */
export const THIS_TURN: readonly Ending[] = [Until.turn("source", "end")];
export const UNTIL_NEXT_TURN: readonly Ending[] = [Until.turn("source", "start")];
export const FOR_A_MINUTE: readonly Ending[] = [Until.turn("source", "start", ROUNDS_PER_MINUTE)];

/** For a plugin that plays the heart of an ability, but not all of it. */
export const PARTLY = message("Reading.partly");

/** Among the properties of an action that turns undead. */
export const TURNS_UNDEAD = "turns-undead";

export type Rules = Omit<EffectRules, "id" | "name">;
type Stem = Pick<Action, "key" | "id" | "name" | "cost" | "spends" | "source">;

/** `ids` is a list with spaces between its entries. */
export function trait(
  ids: string,
  read: TraitPlugin["read"],
  more?: Pick<TraitPlugin, "rules" | "wording">,
): TraitPlugin {
  return { ids: ids.split(" "), read, ...more };
}

export function rulesOf({ id, name }: { id: string; name: string }, rules: Rules): EffectRules {
  return { id, name, ...rules };
}

export function variantOf(action: Action, variant: string): Action {
  return { ...action, key: `${action.key}.${variant}` };
}

/** An attack that another action allows, at no cost of its own. */
export function followUp(action: Action, allowedBy: string, requires: NonNullable<Action["requires"]>): Action {
  const target = amending(action.requires?.target, requires.target);
  return { ...variantOf(action, allowedBy), cost: "free", requires: { ...action.requires, ...requires, target } };
}

export function maneuverActions(stem: Stem, maneuvers: readonly Maneuver[]): Action[] {
  return maneuvers.map((id) => ({
    ...stem,
    key: `${stem.key}.${id}`,
    id,
    targeting: SELF,
    impacts: [],
    maneuvers: [id],
  }));
}

/** An action of the creature on itself, through one of the item's activities if it has any. */
export function selfAction(item: ItemFacts, cost: Action["cost"], rest: Partial<Action> = {}, activity = 0): Action {
  const { key = item.itemId, spends, source } = item.activities[activity] ?? {};
  const paid =
    spends ?? (item.resource && item.activities.length === 0 ? [{ resource: item.resource, amount: 1 }] : undefined);
  const { id, name } = item;
  return {
    key,
    id,
    name,
    cost,
    targeting: SELF,
    impacts: [],
    ...(paid && { spends: paid }),
    ...(source && { source }),
    ...rest,
  };
}

export function gaining(item: { id: string; name: string }, rules: Rules, ends: readonly Ending[]): Impact {
  return { on: "self", outcomes: [Then.effect({ ...rulesOf(item, rules), ends })] };
}

/** Into the Ethereal Plane, and back. */
export function jaunts(action: Action): Action[] {
  const isThere = If.has(["ethereal"], "self");
  const going = (impact: Impact, wanted: Requirement): Action => ({
    ...action,
    targeting: SELF,
    impacts: [impact],
    requires: { self: [...(action.requires?.self ?? []), wanted] },
  });
  return [
    going(gaining(action, { conditions: ["ethereal"] }, []), If.not(isThere)),
    variantOf(going({ on: "self", outcomes: [Then.cure("ethereal")] }, isThere), "back"),
  ];
}

export function withOutcomes(impact: Impact, ...outcomes: Outcome[]): Impact {
  return { ...impact, outcomes: [...impact.outcomes, ...outcomes] };
}

export function keeping(impact: Impact, keeps: (outcome: Outcome) => boolean): Impact {
  return { ...impact, outcomes: impact.outcomes.filter(keeps) };
}

/** What a later part is about. Two that are about the same cannot both be meant. */
function topicOf(part: { readonly kind: string }): string {
  const { kind, who, not, deed, by, factor } = part as { kind: string } & Record<string, unknown>;
  const hasTwoSides = ["size", "creatureType", "has", "hp"].includes(kind);
  return JSON.stringify([kind, who, hasTwoSides && not, deed, by === "weapon", factor === undefined]);
}

/** The later parts, in place of the earlier ones that are about the same. */
export function amending<Part extends { readonly kind: string }>(
  earlier: readonly Part[] = [],
  later: readonly Part[] = [],
): Part[] {
  return [...earlier.filter((part) => !later.some((other) => topicOf(other) === topicOf(part))), ...later];
}

export function withImpacts(action: Action, ...impacts: Impact[]): Action {
  return { ...action, impacts: [...action.impacts, ...impacts] };
}

/** Extra damage of the attack's own type. */
export function moreOfTheSame(attack: Action, formula: string): DamagePart[] {
  return [{ type: "", ...damageIn(attack.impacts[0])[0], formula }];
}

/** The damage of the item's first activity that has any, or else the first that its text names. */
export function damageOf({ activities, damages }: ItemFacts): Impact | undefined {
  const activity = activities.find(({ damage }) => damage);
  if (activity?.damage) return { outcomes: [Then.damage(activity.damage)], source: activity.source };
  return damages[0]?.length ? { outcomes: [Then.damage(damages[0])] } : undefined;
}

/** Each effect of the impact, changed. */
export function withEffects(impact: Impact, change: (effect: EffectTemplate) => EffectTemplate): Impact {
  return {
    ...impact,
    outcomes: impact.outcomes.map((outcome) =>
      outcome.kind === "effect" ? Then.effect(change(outcome.effect)) : outcome,
    ),
  };
}

/** For the area of a trait that builds its own. */
export function spreadOf({ text }: ItemFacts): { spreads?: true } {
  return /spreads? around corners/.test(text) ? { spreads: true } : {};
}

export function numberIn({ text }: ItemFacts, pattern: RegExp): number | undefined {
  return Number(pattern.exec(text)?.[1]) || undefined;
}

export function isWeaponAttack({ attack, spellLevel }: Action): boolean {
  return attack?.weapon === true && spellLevel === undefined;
}

export function modifierOf(score: number): number {
  return Math.floor((score - 10) / 2);
}

/** Not every such creature's weapons are marked as magical, and those that are not cannot be rolled by the host as they stand. */
export function magical(action: Action): Action {
  const [hit, ...riders] = action.impacts;
  if (!isWeaponAttack(action) || !hit || damageIn(hit).every(({ properties }) => properties?.includes("mgc")))
    return action;
  const enchanted = withDamage({ ...hit, source: undefined }, (parts) =>
    parts.map((part) => ({ ...part, properties: [...(part.properties ?? []), "mgc"] })),
  );
  return { ...action, impacts: [enchanted, ...riders] };
}

/** Whomever it grapples comes along when it moves. */
export function dragging(action: Action): Action {
  const dragged = (effect: EffectTemplate): EffectTemplate =>
    imposes(effect, "grappled")
      ? { ...effect, modifiers: [...(effect.modifiers ?? []), Grant.feature("dragged")] }
      : effect;
  return { ...action, impacts: action.impacts.map((impact) => withEffects(impact, dragged)) };
}

/** Reckless Attack, through an action that does nothing yet. */
export function recklessly(action: Action): Action {
  const modifiers = [
    Grant.roll({ on: "attack", mode: "advantage", if: [If.attack("weapon"), If.attack("melee")] }),
    Grant.roll({ on: "attacked", mode: "advantage" }),
  ];
  return withImpacts(action, gaining(action, { modifiers }, UNTIL_NEXT_TURN));
}
