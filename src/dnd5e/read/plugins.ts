/** Hands an item to the trait plugins as plain facts. */
import type { CreatureFacts, ItemFacts } from "../../engine/rules/traits/plugin.js";
import { traitPluginsFor } from "../../engine/rules/traits/registry.js";
import { stemOf, type Context, type Entry } from "./context.js";
import { readFeature } from "./features.js";
import { callOn, valueAt } from "./fields.js";
import { baseIdentifier, type HostItem } from "./host-item.js";
import { damagesIn, quote, type PlainText } from "./prose/plain-text.js";
import { resolveFormula, rolledBy } from "./rolls.js";

function creatureFacts({ actor, block, rules, items, slots }: Context): CreatureFacts {
  return {
    ...block,
    rules,
    slots,
    identifiers: items.map(baseIdentifier),
    resolve: (formula) => resolveFormula([formula], callOn(actor.live, "getRollData", undefined)),
  };
}

export function readByPlugin(item: HostItem, text: PlainText, context: Context): Entry | undefined {
  const id = baseIdentifier(item);
  const plugins = traitPluginsFor(id, item.type === "feat" ? text.text : "", context.rules);
  if (plugins.length === 0 || (item.type !== "feat" && item.activities.some(({ type }) => type === "attack")))
    return undefined;
  if (item.type === "equipment" && item.activities.length === 0) return undefined;
  const { uses, unread, disagreements } = readFeature(item, text, context);
  const facts: ItemFacts = {
    id: item.identifier,
    name: item.name,
    itemId: item.id,
    text: quote(text.text, text),
    uses,
    doubt: unread,
    activities: item.activities.map((activity) => ({
      ...stemOf(item, activity),
      type: activity.type,
      ...rolledBy(activity),
      roll: activity.roll.formula,
      dc: Number(valueAt(activity.live, "save.dc.value")) || undefined,
    })),
    damages: damagesIn(text),
    resource: item.uses.max > 0 ? `item.${item.id}` : undefined,
  };
  for (const plugin of plugins) {
    const reading = plugin.read(facts, creatureFacts(context));
    if (reading) return { ...reading, item, disagreements: reading.ignored ? [] : disagreements };
  }
  return undefined;
}
