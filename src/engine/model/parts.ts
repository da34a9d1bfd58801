/** Finding the parts of an ability. None of these looks into nested impacts. */
import type { Outcome } from "../rules/mechanics/outcome.js";
import type { Test } from "../rules/mechanics/test.js";
import type { Feature } from "./features.js";
import type { EffectRules, EffectTemplate } from "./effect.js";
import type { Condition, DamagePart, Formula } from "./vocabulary.js";
import type { Impact } from "./ability.js";

export type OfKind<Member, Kind> = Extract<Member, { readonly kind: Kind }>;

/** A row for each kind of a union. A kind without one does not compile. */
export type ByKind<Member extends { readonly kind: string }, Args extends unknown[], Result> = {
  readonly [Kind in Member["kind"]]: (member: OfKind<Member, Kind>, ...args: Args) => Result;
};

/** Calls the member's row. */
export function byKind<Member extends { readonly kind: string }, Args extends unknown[], Result>(
  table: ByKind<Member, Args, Result>,
): (member: Member, ...args: Args) => Result {
  return (member, ...args) => table[member.kind as Member["kind"]](member as never, ...args);
}

const NONE: readonly never[] = [];

export function ofKind<Member extends { readonly kind: string }, Kind extends Member["kind"]>(
  members: readonly Member[] | undefined,
  kind: Kind,
): OfKind<Member, Kind> | undefined {
  if (members) for (const member of members) if (member.kind === kind) return member as OfKind<Member, Kind>;
  return undefined;
}

export function allOfKind<Member extends { readonly kind: string }, Kind extends Member["kind"]>(
  members: readonly Member[] | undefined,
  kind: Kind,
): OfKind<Member, Kind>[] {
  return (members ?? NONE).filter((member): member is OfKind<Member, Kind> => member.kind === kind);
}

export function saveIn({ test }: Impact): OfKind<Test, "save"> | undefined {
  return test?.kind === "save" ? test : undefined;
}

export function damageIn(impact: Impact | undefined): readonly DamagePart[] {
  let parts: readonly DamagePart[] = NONE;
  for (const outcome of impact?.outcomes ?? NONE) {
    if (outcome.kind === "damage") parts = parts === NONE ? outcome.parts : [...parts, ...outcome.parts];
  }
  return parts;
}

export function dealsDamage(impact: Impact | undefined): boolean {
  return damageIn(impact).length > 0;
}

/** The impact with other dice for its damage. */
export function withDamage(impact: Impact, change: (parts: readonly DamagePart[]) => readonly DamagePart[]): Impact {
  const first = ofKind(impact.outcomes, "damage");
  const outcomes = impact.outcomes.flatMap((outcome): Outcome[] =>
    outcome === first ? [{ ...first, parts: change(damageIn(impact)) }] : outcome.kind === "damage" ? [] : [outcome],
  );
  return first ? { ...impact, outcomes } : impact;
}

export function healingIn(impact: Impact | undefined): Formula | undefined {
  let sum: Formula | undefined;
  for (const outcome of impact?.outcomes ?? NONE) {
    if (outcome.kind === "heal") sum = sum ? `${sum} + ${outcome.formula}` : outcome.formula;
  }
  return sum;
}

export function effectsIn(impact: Impact | undefined): readonly EffectTemplate[] {
  return ofKind(impact?.outcomes, "effect") ? allOfKind(impact?.outcomes, "effect").map(({ effect }) => effect) : NONE;
}

export function imposes({ conditions }: EffectRules, condition: Condition): boolean {
  return conditions?.includes(condition) ?? false;
}

export function grantsFeature({ modifiers }: Pick<EffectRules, "modifiers">, feature: Feature): boolean {
  return modifiers?.some((modifier) => modifier.kind === "feature" && modifier.feature === feature) ?? false;
}
