/** A sentence that the GM has typed, read as a text of an item that has no data. */
import type { Impact } from "../../engine/model/ability.js";
import type { Action } from "../../engine/model/action.js";
import type { EffectRules } from "../../engine/model/effect.js";
import { impactsIn } from "./grammar/impacts.js";
import { plainText } from "./grammar/plain-text.js";
import { understand } from "./grammar/understand.js";
import type { Context, MarkedText } from "./items/context.js";
import { markedText } from "./items/doubts.js";
import { endlessIn, readFeature } from "./items/features.js";
import { type HostItem, parseItem } from "./items/host-item.js";

export interface TypedReading {
  readonly actions: readonly Action[];
  readonly traits: readonly EffectRules[];
  /** For a text that says what a hit brings. */
  readonly riders: readonly Impact[];
  readonly text: MarkedText;
}

const NO_ENRICHERS = { lookup: () => undefined, damage: () => [], save: () => "" };

function itemOf({ id, name }: { id: string; name: string }, cost?: string): HostItem {
  const activities = cost ? [{ id: "typed", type: "utility", activation: { type: cost } }] : [];
  return parseItem({ id, name, type: "feat", identifier: id, live: { system: { activities } } });
}

/** It is a rider if it can be one, and else a trait, an action or a reaction. `others` are the actions that it may name. */
export function readSentence(
  typed: string,
  context: Context,
  owner: { id: string; name: string },
  others: readonly Action[] = [],
): TypedReading {
  const text = plainText(typed.replaceAll("<", " "), NO_ENRICHERS);
  const item = itemOf(owner);
  const asRider = understand(text, item, "attack", context);
  const [parsed] = asRider.abilities;
  const isRider = /^(?:on a hit|hit:|(?:if )?the target)/.test(text.text);
  if (parsed && isRider) {
    const held = asRider.restrictions.length + endlessIn(parsed, text).length > 0;
    const damage = parsed.base ? [{ outcomes: [{ kind: "damage", parts: parsed.base.parts } as const] }] : [];
    const riders = [...damage, ...impactsIn(parsed, { item, activity: undefined, saving: undefined, ownTurn: true })];
    return { actions: [], traits: [], riders: held ? [] : riders, text: markedText(text, asRider.unread) };
  }
  const actionsOf = (ids?: readonly string[]): Action[] =>
    others.filter(({ source }) => ids?.includes(source?.itemId ?? "") ?? true);
  const entries = [undefined, "action", "reaction"].map((cost) =>
    readFeature(itemOf(owner, cost), text, context, actionsOf),
  );
  const plays = entries.filter(({ actions = [], traits = [] }) => actions.length + traits.length > 0);
  const entry = plays.find(({ unread, withholding }) => !unread && !withholding) ?? plays[0] ?? entries[1];
  const own = (action: Action): Action =>
    action.source?.itemId === owner.id && action.source.activityId === "typed"
      ? { ...action, source: undefined }
      : action;
  return {
    actions: (entry?.withholding?.kept ?? entry?.actions ?? []).map(own),
    traits: entry?.withholding ? [] : (entry?.traits ?? []),
    riders: [],
    text: entry?.text ?? markedText(text, asRider.unread),
  };
}
