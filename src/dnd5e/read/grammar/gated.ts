import type { Impact } from "../../../engine/model/ability.js";
import { Then } from "../../../engine/model/build.js";
import { saveIn } from "../../../engine/model/parts.js";
import type { ParsedAbility } from "./parsed-ability.js";

declare module "./parsed-ability.js" {
  interface ParsedAbility {
    avertable?: boolean;
  }
}

/** Puts each impact behind the test that the text has set before it. */
export function gated(impacts: readonly Impact[], { avertable }: ParsedAbility): Impact[] {
  return impacts.map((impact) => {
    const { on, if: wanted = [], ...rest } = impact;
    const others = wanted.filter(({ kind }) => kind !== "critical");
    const isCritical = others.length < wanted.length;
    if (!isCritical && !(avertable && saveIn(impact))) return impact;
    const outer = { ...(on && { on }), ...(others.length > 0 && { if: others }) };
    return { ...outer, test: { kind: isCritical ? "critical" : "gaze" }, outcomes: [Then.branch(rest)] };
  });
}
