/** A prepared dnd5e actor, live or revived from a recording, as the engine's plain data. */
import { message, TacticianError } from "../../engine/message.js";
import type { CombatProfile } from "../../engine/model/profile.js";
import type { Condition, Edition } from "../../engine/model/vocabulary.js";
import type { Context, Entry, ItemVerdict } from "./items/context.js";
import { applyCorrections, correctionsOf, isNamedBy, NO_CORRECTIONS, type Corrections } from "./corrections.js";
import type { Disagreement } from "./disagreements.js";
import { valueAt } from "./fields.js";
import { isCachedSpell, labelOf, parseItem, type HostItem } from "./items/host-item.js";
import { causeOf, isMultiattack, readItems } from "./items/items.js";
import { describeResource, maximumOf, slotsOf } from "./resources.js";
import { parseActor, readStatBlock } from "./stat-block.js";
import { readVitals, type Vitals } from "./vitals.js";
import type { Ability, Impact } from "../../engine/model/ability.js";
import type { Action } from "../../engine/model/action.js";
import type { EffectRules } from "../../engine/model/effect.js";
import { nodesOf } from "../../engine/rules/odds/nodes.js";
import { withFindings } from "./findings/findings.js";
import { rulesOf, withOwnAbilities } from "./own-abilities.js";
import { unreadSentencesOf } from "./unread-sentences.js";
import { type CreatureRef, Summonable } from "./summonable.js";

/** Item types whose rules reach a creature through other items or through its numbers. */
const BACKGROUND_TYPES = ["class", "subclass", "race", "background", "loot", "tool", "container", "facility"];

export interface ActorReading {
  readonly profile: CombatProfile;
  readonly vitals: Vitals;
  readonly statuses: Condition[];
  readonly disagreements: readonly Disagreement[];
  /** Every item, and every spell that an item casts. */
  readonly items: readonly ItemVerdict[];
  /** What it could summon, if `findActor` had the stat block. */
  readonly lacking: readonly CreatureRef[];
}

export interface DetailedReading {
  readonly reading: ActorReading;
  /** What each item gave, before riders are attached and actions are forbidden. */
  readonly entries: readonly Entry[];
  readonly context: Context;
}

export interface ReadOptions {
  readonly rules: Edition;
  /** `false` leaves out the GM's corrections. */
  readonly corrected?: boolean;
  /** Withholds nothing, so that the GM can start from all that was read. */
  readonly unrestricted?: boolean;
  /** The live actor of a creature that it summons. */
  readonly findActor?: (ref: CreatureRef) => unknown;
}

function sortOut(liveItems: readonly unknown[]): { items: HostItem[]; verdicts: ItemVerdict[] } {
  const items: HostItem[] = [];
  const verdicts: ItemVerdict[] = [];
  for (const live of liveItems) {
    try {
      const label = labelOf(live);
      if (BACKGROUND_TYPES.includes(label.type))
        verdicts.push({ id: label.identifier, name: label.name, verdict: "ignored" });
      else if (!isCachedSpell(label)) items.push(parseItem(label));
    } catch (error) {
      const [id = "?", name = id] = [["identifier", "id"], ["name"]].map((fields) =>
        fields
          .map((field) => valueAt(live, field))
          .find((value): value is string => typeof value === "string" && value !== ""),
      );
      verdicts.push({ id, name, verdict: "unread", why: causeOf(error) });
    }
  }
  return { items, verdicts };
}

/** The GM has said how the item is played. */
function isSettled({ item, actions = [] }: Entry, { multiattack, riders, forbidden }: Corrections): boolean {
  if (isMultiattack(item)) return multiattack.length > 0;
  const named = [...forbidden, ...riders.map(({ action }) => action)];
  return forbidden.includes(item.identifier) || actions.some((action) => isNamedBy(action, named));
}

function verdictOn(entry: Entry, corrections: Corrections): ItemVerdict {
  const label = { id: entry.item.identifier, name: entry.item.name, ...(entry.withholding && { withheld: true }) };
  const level = entry.item.type === "spell" && { spellLevel: entry.item.level };
  if (entry.unread && !isSettled(entry, corrections))
    return { ...label, ...level, verdict: "unread", why: entry.unread };
  return { ...label, verdict: entry.ignored ? "ignored" : "played" };
}

function distinct<Value>(values: readonly Value[], keyOf: (value: Value) => string): Value[] {
  return [...new Map(values.map((value) => [keyOf(value), value])).values()];
}

function resourcesSpentBy(actions: readonly Action[], traits: readonly EffectRules[]): string[] {
  const modifiers = traits.flatMap((trait) => trait.modifiers ?? []);
  const impactsOf = ({ impacts = [] }: Partial<Ability>): Impact[] => nodesOf(impacts).map(({ impact }) => impact);
  const payers = [
    ...actions.flatMap((action) => [action, ...impactsOf(action)]),
    ...modifiers.flatMap((modifier) => ("impacts" in modifier ? impactsOf(modifier) : [])),
  ];
  return payers.flatMap(({ spends = [] }) => spends.map(({ resource }) => resource));
}

/** It is read without `findActor`, since it will summon nothing in turn. */
function summonedProfile(live: unknown, rules: Edition): CombatProfile | undefined {
  try {
    return live ? readActor(live, { rules }).profile : undefined;
  } catch (error) {
    if (error instanceof TacticianError) return undefined;
    throw error;
  }
}

/** Throws a `TacticianError` only if the creature's own numbers are missing. An item that fails is `unread`. */
export function readActor(live: unknown, options: ReadOptions): ActorReading {
  return readInDetail(live, options).reading;
}

export function readInDetail(
  live: unknown,
  { rules, corrected = true, unrestricted = false, findActor }: ReadOptions,
): DetailedReading {
  const actor = parseActor(live);
  const block = readStatBlock(actor, rules);
  const { items, verdicts } = sortOut(actor.items);
  const slots = slotsOf(live);

  const aboutCorrections = { id: "corrections", name: actor.name, verdict: "unread" } as const;
  let corrections = NO_CORRECTIONS;
  try {
    if (corrected) corrections = correctionsOf(live);
  } catch (error) {
    verdicts.push({ ...aboutCorrections, why: message("Corrections.unused", { why: causeOf(error) }) });
  }
  const { abilities = [], allowed = [] } = corrections;
  const freed = unrestricted ? items.map(({ identifier }) => identifier) : abilities.map(({ id }) => id);
  const context = {
    actor,
    rules,
    block,
    items,
    slots,
    corrections: { ...corrections, allowed: [...allowed, ...freed] },
  };
  const summonable = new Summonable((ref) => summonedProfile(findActor?.(ref), rules));
  const entries = withOwnAbilities(withFindings(readItems(context), context), abilities).map((entry) =>
    unrestricted ? entry : summonable.check(entry),
  );
  const added = abilities.filter(({ itemId }) => !itemId).map((ability) => summonable.check(ability));
  for (const { id, name, unread: why } of added) if (why) verdicts.push({ id, name, verdict: "unread", why });
  const { statBlocks, lacking } = summonable;
  const { traits, ...given } = rulesOf([...entries, ...added]);
  const read = distinct(given.actions, ({ key }) => key);
  const lost = abilities.filter(({ itemId }) => itemId && !entries.some(({ item }) => item.id === itemId));
  if (lost.length > 0)
    verdicts.push({
      ...aboutCorrections,
      why: message("Corrections.lostItem", { names: lost.map(({ name }) => name) }),
    });
  const routines = entries.flatMap((entry) => [...(entry.routines ?? []), ...(entry.routinesOf?.(read) ?? [])]);
  const { actions, routines: multiattack, stale } = applyCorrections({ actions: read, routines }, corrections);
  if (stale) verdicts.push({ ...aboutCorrections, why: stale });
  verdicts.push(...entries.map((entry) => verdictOn(entry, corrections)));

  const resourceKeys = [
    ...slots.map(({ key }) => key),
    ...["legact", "legres"].filter((key) => maximumOf(live, key) > 0),
    ...resourcesSpentBy(actions, traits),
  ];
  const unread = verdicts.flatMap(({ id, name, why, spellLevel }) => {
    if (!why) return [];
    const sentences = entries.flatMap((entry) => (entry.item.identifier === id ? unreadSentencesOf(entry) : []));
    return {
      id,
      name,
      why,
      ...(spellLevel !== undefined && { spellLevel }),
      ...(sentences.length > 0 && { sentences: distinct(sentences, ({ text }) => text) }),
    };
  });
  const profile: CombatProfile = {
    ...block,
    actions,
    multiattack,
    traits,
    resources: Object.fromEntries([...new Set(resourceKeys)].map((key) => [key, describeResource(live, key)])),
    ...(Object.keys(statBlocks).length > 0 && { summonable: statBlocks }),
    unread: distinct(unread, ({ id, why }) => id + why.key),
    ignored: [...new Set(verdicts.filter(({ verdict }) => verdict === "ignored").map(({ id }) => id))],
  };
  const disagreements = distinct(
    entries.flatMap((entry) => entry.disagreements ?? []),
    ({ itemId, what }) => itemId + JSON.stringify(what),
  );
  return {
    reading: { profile, ...readVitals(live, profile), disagreements, items: verdicts, lacking },
    entries,
    context,
  };
}
