/** "If both attacks hit, the target is grappled": what follows is read like the rider of an attack. */
import type { Impact } from "../../../engine/model/ability.js";
import { Grant, Then } from "../../../engine/model/build.js";
import type { Modifier } from "../../../engine/rules/mechanics/modifier.js";
import { impactsIn } from "../grammar/impacts.js";
import type { PlainText } from "../grammar/plain-text.js";
import { understand, type UnreadSentence } from "../grammar/understand.js";
import { narrowed } from "../items/automatic.js";
import { type ActionsOf, optionsOf } from "../items/chosen.js";
import type { Context } from "../items/context.js";
import { endlessIn } from "../items/features.js";
import type { HostItem } from "../items/host-item.js";
import { spanOf } from "../grammar/tokens.js";
import type { Hits } from "./phrases.js";

export interface Rider {
  readonly modifiers: readonly Modifier[];
  readonly unread: readonly UnreadSentence[];
}

/** `text` holds the words after the rider's opening. */
export function readRider(item: HostItem, hits: Hits, text: PlainText, actionsOf: ActionsOf, context: Context): Rider {
  const { abilities, unread, restrictions, extras } = understand(text, item, "attack", context);
  const [parsed] = abilities;
  const whole = { sentence: spanOf(text.sentences.flat()), words: spanOf(text.sentences.flat()) };
  const none = { modifiers: [], unread: unread.length > 0 ? unread : [whole] };
  if (!parsed || restrictions.length + endlessIn(parsed, text).length + extras.length + parsed.adjustments.length > 0)
    return none;
  const used = parsed.uses.map((use) => optionsOf(use, actionsOf)[0]);
  // Only an action that costs nothing and rolls no attack can be part of a hit.
  if (used.some((action) => !action || action.attack || action.spends)) return none;
  const saving = item.activities.find(({ type }) => type === "save");
  const impacts: Impact[] = [
    ...(parsed.base ? [{ outcomes: [Then.damage(parsed.base.parts)] }] : []),
    ...impactsIn(parsed, { item, activity: undefined, saving, ownTurn: true }).map((impact) =>
      narrowed(impact, parsed.target),
    ),
    ...used.flatMap((action) => action?.impacts.map((impact) => narrowed(impact, action.requires?.target ?? [])) ?? []),
  ];
  const ids = hits.items && [...new Set(actionsOf(hits.items).map(({ id }) => id))];
  const test = { kind: "hits", count: hits.count, ...(ids && { ids }) } as const;
  const rider = narrowed({ test, outcomes: impacts.map(Then.branch) }, hits.if);
  return { modifiers: impacts.length > 0 ? [Grant.rider(rider)] : [], unread };
}
