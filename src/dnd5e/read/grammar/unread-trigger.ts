/** When an unread sentence applies. Nothing is played from this: it only picks the moment at which the GM is told. */
import type { Trigger } from "../../../engine/model/ability.js";
import type { Chart } from "./chart.js";
import type { Draft, ParsedAbility } from "./parsed-ability.js";
import { wordSet } from "./phrase.js";

const OPENERS = wordSet("when whenever if");

export function triggerOf({ trigger, zone, aim }: ParsedAbility): Trigger | undefined {
  if (!zone) return trigger;
  const event = zone.find((each) => each !== "enter") ?? "move-end";
  return { event, whose: "anyone", within: aim.within ?? aim.area?.size ?? 0 };
}

/** From the sentence's opening, or a clause further on. Each is tried on a draft of its own. */
export function triggerIn(chart: Chart, newDraft: () => Draft): Trigger | undefined {
  const starts = chart.tokens.flatMap(({ word }, at) => (at === 0 || OPENERS.has(word) ? at : []));
  for (const at of starts) {
    const matches = [...chart.matches("lead", at), ...(at === 0 ? chart.matches("subject", at) : [])];
    for (const { value: step } of matches.sort((a, b) => b.end - a.end)) {
      const draft = newDraft();
      const trigger = step(draft) !== false && triggerOf(draft.ability);
      if (trigger) return trigger;
    }
  }
  return undefined;
}
