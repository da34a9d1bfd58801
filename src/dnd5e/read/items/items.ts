/** Reads an actor's items in the order in which they build on each other. One that fails is reported and left out. */
import { message, TacticianError, type Message } from "../../../engine/message.js";
import { isIdleTrait } from "../catalogue/traits/idle.js";
import { readAttacks, tellsAnAttack } from "./attacks.js";
import { costOf, type Context, type Entry } from "./context.js";
import { readFeature } from "./features.js";
import { baseIdentifier, type HostItem } from "./host-item.js";
import { masteryOf } from "./masteries.js";
import { readMultiattack } from "../multiattack/routines.js";
import { readByPlugin } from "./plugins.js";
import type { ActionsOf } from "./chosen.js";
import { doubtAbout, draftOf, isReadByText, markedText, speaksOfRules } from "./doubts.js";
import { isKnownOnlyByName } from "../catalogue/traits/registry.js";
import { textOf } from "../grammar/enrichers.js";
import { isForeign, type PlainText } from "../grammar/plain-text.js";
import { ROLLING_TYPES } from "./rolls.js";
import { readCast, readSpell } from "./spells.js";
import { failClosed } from "./withholding.js";
import { readSummonActivity } from "./summons.js";
import { changesForm, hasTraitOfAForm } from "./forms.js";
import { readTable } from "./tables.js";
import { withTurnLimits } from "./between-turns.js";
import { sentenceFor } from "../catalogue/traits/sentences.js";
import { namesOf } from "../grammar/names.js";

const GEAR = ["equipment", "consumable"];

export function causeOf(error: unknown): Message {
  if (error instanceof TacticianError) return error.detail;
  return message("Reading.failed", { error: error instanceof Error ? error.message : String(error) });
}

function attempt<Result>(item: HostItem, read: () => Result): Result | Entry {
  try {
    return read();
  } catch (error) {
    return { item, unread: causeOf(error) };
  }
}

function has(item: HostItem, ...types: string[]): boolean {
  return item.activities.some(({ type, canUse }) => canUse && types.includes(type));
}

/** Such an item is never ignored, whatever it is called. The text of a character's item also lists what it has not chosen. */
function rollsDice(item: HostItem, { text }: PlainText, { block }: Context): boolean {
  return has(item, ...ROLLING_TYPES) || (!block.character && (/<d\d+>/.test(text) || /\bdc \d+ \S+ save\b/.test(text)));
}

export function isMultiattack(item: Pick<HostItem, "identifier" | "name">): boolean {
  return /^multi-?attack/i.test(item.identifier) || /^\s*multi[\s-]?attack/i.test(item.name);
}

/** dnd5e has applied its effects, or it only names the AC, so it is part of the creature's numbers. */
function isInTheNumbers({ effects, activities, kind, type, name, description }: HostItem): boolean {
  const applied = effects.some(({ transfer, disabled, changes }) => transfer && !disabled && changes.length > 0);
  const worn = GEAR.includes(type) && ["light", "medium", "heavy", "shield", "natural", "ammo"].includes(kind.value);
  const labelsAc = !description.value && /\bAC\b/.test(name);
  return activities.length === 0 && (applied || worn || labelsAc);
}

/** Gear has the text of a rulebook, and is read from its data. */
function isStatBlockEntry(item: HostItem, text: PlainText, context: Context): boolean {
  return (item.type === "feat" || item.type === "weapon") && isReadByText(text, context);
}

function withoutPlugin(
  item: HostItem,
  text: PlainText,
  context: Context,
  actionsOf?: ActionsOf,
): Entry & { points?: boolean } {
  const byText = isStatBlockEntry(item, text, context);
  if (isInTheNumbers(item) && !byText) return { item };
  // A legendary action that only names an attack may have a copy of that attack's activity.
  const pointer =
    byText && item.activities.some((each) => costOf(each) === "legendary") && has(item, "attack")
      ? readFeature(item, text, context, actionsOf)
      : undefined;
  if (pointer?.points) return pointer;
  if (has(item, "attack") || (byText && tellsAnAttack(text)))
    return masteryOf(readAttacks(item, text, context), context);
  const rolls = has(item, ...ROLLING_TYPES);
  if (GEAR.includes(item.type) && !item.properties.includes("mgc") && !rollsDice(item, text, context))
    return { item, ignored: true };
  const entry = (byText && readTable(item, text, context)) || readFeature(item, text, context, actionsOf);
  const summons = has(item, "summon", "transform") && !rolls;
  if (summons && !(byText && entry.actions?.length)) return { ...readSummonActivity(item, text), text: entry.text };
  if (byText || entry.actions?.length) return entry;
  if (isForeign(text.text)) return { item, unread: message("Reading.notEnglish") };
  const chosen = item.activities.some(costOf);
  if (!rolls && !chosen && text.text !== "" && !speaksOfRules(text)) return { item, ignored: true };
  const reaction = item.activities.some((activity) => costOf(activity) === "reaction");
  const why = reaction ? message("Reading.unknownReaction") : chosen ? entry.unread : message("Reading.unknownTrait");
  return { item, unread: why ?? message("Reading.noEffect"), disagreements: entry.disagreements };
}

/** What a feature that casts spells says besides. The sentences about casting are held against its activities. */
function besideCasting(item: HostItem, text: PlainText, context: Context): Entry | undefined {
  const sentences = text.sentences.filter(
    (tokens) => !tokens.some(({ word }) => /^(?:cast|spell|will$|day$)/.test(word)),
  );
  const { unread } = draftOf(item, { ...text, sentences }, "action", context);
  const why = isReadByText(text, context) ? doubtAbout(item, text, unread, context) : undefined;
  return why && { item, unread: why, text: markedText(text, unread) };
}

function byCatalogue(item: HostItem, text: PlainText, context: Context): Entry | undefined {
  const words = text.sentences.flat().filter(({ word }) => !namesOf(context).self.has(word));
  if (!isKnownOnlyByName(baseIdentifier(item), words.length, text.sentences.length)) return undefined;
  const idle = isIdleTrait(baseIdentifier(item)) ? { item, ignored: true } : undefined;
  const entry = readByPlugin(item, text, context, true) ?? idle;
  return entry?.ignored && rollsDice(item, text, context) ? undefined : entry;
}

/** Nothing, unless its identifier stands for a sentence and the item's data has all that this needs. */
function bySentence(
  item: HostItem,
  context: Context,
  actionsOf?: ActionsOf,
): ReturnType<typeof withoutPlugin> | undefined {
  const value = sentenceFor(baseIdentifier(item), context.rules);
  if (!value || context.block.character || isStatBlockEntry(item, textOf(item, context.actor.live), context))
    return undefined;
  const said = { ...item, description: { value } };
  const entry = readFeature(said, textOf(said, context.actor.live), context, actionsOf);
  return entry.unread && (actionsOf ?? !entry.points)
    ? undefined
    : { ...entry, item, text: undefined, disagreements: [] };
}

/** An attack that needs an earlier action is no way to use its item, but something that follows from one. */
function actionsAmong(entries: readonly Entry[]): ActionsOf {
  return (ids) =>
    entries
      .filter(({ item, castBy }) => !ids || ids.includes(item.id) || ids.includes(castBy?.item.id ?? ""))
      .flatMap(({ actions = [] }) => actions)
      .filter(({ cost, requires }) => (cost === "action" || cost === "bonus") && !requires?.priorAction);
}

function multiattackOf(item: HostItem, text: PlainText, actionsOf: ActionsOf, context: Context): Entry {
  const { lacksSpell, ...read } = readMultiattack(item, text, actionsOf, context);
  const disagreements = lacksSpell
    ? [{ itemId: item.id, name: item.name, what: message("Disagreement.lacksSpell") }]
    : [];
  return { item, ...read, disagreements };
}

/** Lets each plugin change the actions of the other items, as Sneak Attack and Charge do. */
function amended(entries: readonly Entry[], { corrections }: Context): readonly Entry[] {
  let current = entries;
  for (const [index, { amend, item }] of entries.entries()) {
    if (!amend || corrections.abilities?.some(({ itemId }) => itemId === item.id)) continue;
    try {
      current = current.map((entry) =>
        entry.actions ? { ...entry, actions: entry.actions.map((action) => amend(action)) } : entry,
      );
    } catch (error) {
      current = current.with(index, { item, unread: causeOf(error) });
    }
  }
  return current;
}

function readAll(context: Context): Entry[] {
  const first: Entry[] = [];
  const guarded = (item: HostItem, read: () => Entry): Entry =>
    attempt(item, () => failClosed(withTurnLimits(item, read(), context), context));
  const waiting: { item: HostItem; text: PlainText }[] = [];
  const multiattacks: typeof waiting = [];
  const readOne = (item: HostItem): Entry | void => {
    if (item.type === "spell") return readSpell(item, context);
    const text = textOf(item, context.actor.live);
    if (isMultiattack(item)) return void multiattacks.push({ item, text });
    const byName = !isStatBlockEntry(item, text, context);
    const plugged = readByPlugin(item, text, context, byName);
    if (plugged && !plugged.ignored) return plugged;
    const idle = plugged !== undefined || (byName && isIdleTrait(baseIdentifier(item)));
    if (idle && !rollsDice(item, text, context)) return { item, ignored: true };
    if (idle && context.block.character) return { item, unread: message("Reading.unknownTrait") };
    const casts = item.activities.filter(({ type }) => type === "cast");
    if (casts.length > 0) first.push(...casts.map((cast) => guarded(item, () => readCast(item, cast, text, context))));
    if (casts.length > 0 && !has(item, ...ROLLING_TYPES)) return besideCasting(item, text, context);
    const entry = bySentence(item, context) ?? withoutPlugin(item, text, context);
    if (entry.points) return void waiting.push({ item, text });
    return (entry.unread && byCatalogue(item, text, context)) || entry;
  };
  for (const item of context.items) {
    const entry = attempt(item, () => readOne(item));
    if (entry) first.push(guarded(item, () => entry));
  }

  const changed = amended(first, context);
  const actions = changed.flatMap((entry) => entry.actions ?? []);
  const entries = changed.map((entry): Entry => {
    const { extend, item } = entry;
    return extend
      ? attempt(item, () => ({ ...entry, actions: [...(entry.actions ?? []), ...extend(actions)] }))
      : entry;
  });
  const actionsOf = actionsAmong([...entries]);
  for (const { item, text } of waiting)
    entries.push(
      guarded(item, () => bySentence(item, context, actionsOf) ?? withoutPlugin(item, text, context, actionsOf)),
    );
  for (const { item, text } of multiattacks) {
    const known = actionsAmong([...entries]);
    entries.push(guarded(item, () => multiattackOf(item, text, known, context)));
  }
  return entries;
}

/** Whether the items of other forms can be played is known only once the change of shape has been read. */
export function readItems(context: Context): Entry[] {
  const entries = readAll(context);
  if (!entries.some(changesForm)) return entries;
  if (!hasTraitOfAForm(entries)) return readAll({ ...context, changesShape: true });
  return entries.map((entry) =>
    changesForm(entry) ? { item: entry.item, text: entry.text, unread: message("Reading.unplayable") } : entry,
  );
}
