/** The faces from `low` to `high`, both included. */
export interface FaceRange {
  readonly low: number;
  readonly high: number;
}

/** Changes each die by itself. A reroll happens once, unless it `repeats`. */
export type DieRule =
  | { readonly kind: "clamp"; readonly faces: FaceRange }
  | { readonly kind: "reroll"; readonly faces: FaceRange; readonly repeats: boolean };

/** Looks at all the dice of a term together. */
export type PoolRule =
  | { readonly kind: "keep" | "drop"; readonly highest: boolean; readonly count: number }
  | { readonly kind: "explode"; readonly faces: FaceRange; readonly limit: number };

export interface DiceTerm {
  readonly kind: "dice";
  readonly count: number;
  readonly faces: number;
  readonly rules: readonly DieRule[];
  readonly pool?: PoolRule;
}

export const UNARY = {
  negate: (value: number) => 0 - value,
  floor: Math.floor,
  ceil: Math.ceil,
  round: Math.round,
  trunc: Math.trunc,
  abs: Math.abs,
} as const;

export const BINARY = {
  "+": (left: number, right: number) => left + right,
  "-": (left: number, right: number) => left - right,
  "*": (left: number, right: number) => left * right,
  "/": (left: number, right: number) => left / right,
  min: Math.min,
  max: Math.max,
} as const;

/** Parts without dice are already worked out, so a formula with no dice at all is one `number`. */
export type Expression =
  | { readonly kind: "number"; readonly value: number }
  | DiceTerm
  | { readonly kind: "unary"; readonly operator: keyof typeof UNARY; readonly operand: Expression }
  | {
      readonly kind: "binary";
      readonly operator: keyof typeof BINARY;
      readonly left: Expression;
      readonly right: Expression;
    };

export function covers({ low, high }: FaceRange, face: number): boolean {
  return face >= low && face <= high;
}

export function clamp({ low, high }: FaceRange, face: number): number {
  return Math.min(high, Math.max(low, face));
}

/** A critical hit rolls twice as many dice. */
export function diceRolled(term: DiceTerm, critical: boolean): number {
  return critical ? term.count * 2 : term.count;
}

/** Dropping the lowest is keeping the highest. */
export function diceKept(
  rule: Extract<PoolRule, { kind: "keep" | "drop" }>,
  rolled: number,
): { highest: boolean; count: number } {
  const count = Math.min(rolled, rule.count);
  return rule.kind === "keep" ? { highest: rule.highest, count } : { highest: !rule.highest, count: rolled - count };
}
