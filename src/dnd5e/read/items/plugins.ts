/** Hands an item to the trait plugins as plain facts. */
import type { Message } from "../../../engine/message.js";
import type { CreatureFacts, ItemFacts, TraitPlugin } from "../catalogue/traits/plugin.js";
import { traitPluginsFor } from "../catalogue/traits/registry.js";
import { stemOf, type Context, type Entry } from "./context.js";
import { readFeature } from "./features.js";
import { callOn, valueAt } from "../fields.js";
import { baseIdentifier, type HostItem } from "./host-item.js";
import { damagesIn, quote, sentencesOf, type PlainText } from "../grammar/plain-text.js";
import { isDailyLimit, limitOnUse, restrictionOnUse } from "../grammar/restrictions.js";
import { resolveFormula, rolledBy } from "./rolls.js";
import { reasonFor, withholdingOf } from "./withholding.js";

/** What every reaction to an attack asks for. */
const SEES_ATTACKER = String.raw`must (?:be able to )?see the attack(?:er)?(?: and (?:must )?be wielding an? [\w ]*weapon)?$`;

function creatureFacts({ actor, block, rules, items, slots }: Context): CreatureFacts {
  return {
    ...block,
    rules,
    slots,
    identifiers: items.map(baseIdentifier),
    resolve: (formula) => resolveFormula([formula], callOn(actor.live, "getRollData", undefined)),
  };
}

/** A plugin knows the usual text of its feature, and an item of the same name may be more limited than that. */
function unheededBy({ heeds }: TraitPlugin, item: HostItem, text: PlainText): Message | undefined {
  const known = new RegExp([heeds?.source ?? [], SEES_ATTACKER].flat().join("|"), "g");
  const sentences = sentencesOf(text.text);
  const [restriction] = sentences.flatMap((sentence, index) => {
    const rest = sentence.replace(known, "");
    const found =
      (heeds && index === 0 && restrictionOnUse(rest, quote(sentence, text))) ||
      limitOnUse(rest, quote(sentence, text));
    return found && !(isDailyLimit(found) && item.uses.max > 0) ? found : [];
  });
  return restriction && reasonFor(restriction);
}

/** With `byName`, the catalogue is asked too, and not only the plugins of other modules. */
export function readByPlugin(item: HostItem, text: PlainText, context: Context, byName: boolean): Entry | undefined {
  const id = baseIdentifier(item);
  const plugins = traitPluginsFor(id, item.type === "feat" ? text.text : "", context.rules, byName);
  if (plugins.length === 0 || (item.type !== "feat" && item.activities.some(({ type }) => type === "attack")))
    return undefined;
  if (item.type === "equipment" && item.activities.length === 0) return undefined;
  const { uses, restrictions, unread, disagreements } = readFeature(item, text, context);
  const held = withholdingOf(restrictions, uses);
  const doubt = held?.why ?? unread;
  const facts: ItemFacts = {
    id: item.identifier,
    name: item.name,
    itemId: item.id,
    text: quote(text.text, text),
    uses,
    doubt,
    restriction: held?.why,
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
    if (!reading) continue;
    // A plugin that passes on the doubts of the ordinary reading has built on that reading.
    const why = (reading.unread === doubt ? held?.why : undefined) ?? unheededBy(plugin, item, text);
    return {
      ...reading,
      item,
      withholding: why && { why, kept: [] },
      disagreements: reading.ignored ? [] : disagreements,
    };
  }
  return undefined;
}
