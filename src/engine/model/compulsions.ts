/** Well-known ways in which a creature is made to act, as combinations of general parts. */
import type { Modifier } from "../rules/mechanics/modifier.js";
import type { Outcome } from "../rules/mechanics/outcome.js";
import { Grant, Then, Until } from "./build.js";
import type { EffectRules, EffectTemplate } from "./effect.js";
import type { Edition, Formula } from "./vocabulary.js";

export const Must = {
  flee: (dashes = false): Modifier => ({ kind: "compelled", to: "flee", ...(dashes && { dashes }) }),
  approach: (dashes = false): Modifier => ({ kind: "compelled", to: "approach", ...(dashes && { dashes }) }),
  wander: (): Modifier => ({ kind: "compelled", to: "wander" }),
  lashOut: (): Modifier => ({ kind: "compelled", to: "lashOut" }),
  obey: (): Modifier => ({ kind: "controlled" }),
};

type Named = Pick<EffectRules, "id" | "name">;

export type Whim = readonly [from: number, to: number, Modifier];

/** One of these for the turn that is starting. Any other total leaves the turn alone. */
export function whims({ id, name }: Named, formula: Formula, rows: readonly Whim[]): Outcome {
  const ends = [Until.turn("bearer", "end")];
  return {
    kind: "table",
    formula,
    rows: rows.map(([from, to, modifier]) => ({
      from,
      to,
      impact: { outcomes: [Then.effect({ id: `${id}-whim`, name, modifiers: [modifier], ends })] },
    })),
  };
}

/** As under the Confusion spell. */
export function confusion(named: Named): Modifier[] {
  const roll = whims(named, "1d10", [
    [1, 1, Must.wander()],
    [2, 6, Grant.feature("loses-turn")],
    [7, 8, Must.lashOut()],
  ]);
  return [Grant.feature("no-reactions"), Grant.ability({ event: "turn-start" }, "self", { outcomes: [roll] })];
}

/** Turn Undead. In 2014 the creature can still Dash, and in 2024 it is incapacitated. */
export function turning(rules: Edition): Pick<EffectTemplate, "conditions" | "modifiers" | "ends"> {
  const ends = [Until.after("damaged")];
  if (rules === "2014") return { modifiers: [Must.flee(true), Grant.feature("no-reactions")], ends };
  return {
    conditions: ["frightened", "incapacitated"],
    modifiers: [Must.flee()],
    ends: [...ends, { kind: "sourceFalls", incapacitated: true }],
  };
}
