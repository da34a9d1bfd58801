/** Chat messages as plain facts. dnd5e 5.3 keeps them in flags, and dnd5e 6 in a message's `type` and `system`. */
import type { Action } from "../../engine/model/action.js";
import { numberAt, textAt, valueAt, type Data, type HostMessage } from "./documents.js";
import { FLAG_SCOPE, isSystemSix } from "./host.js";

const KINDS = ["usage", "attack", "damage", "healing", "save", "check"] as const;

export interface MessageTarget {
  readonly actorUuid: string;
  /** dnd5e 5.3 tells it only for an unlinked token. */
  readonly tokenUuid?: string;
  /** None under total cover. */
  readonly ac?: number;
}

export interface MessageFacts {
  readonly kind: (typeof KINDS)[number];
  /** The module made it. */
  readonly own: boolean;
  readonly actorUuid?: string;
  readonly tokenUuid?: string;
  readonly itemId?: string;
  readonly activityId?: string;
  readonly attackMode?: string;
  /** The level at which a usage card's spell was cast. */
  readonly spellLevel?: number;
  /** The usage card that a roll belongs to. */
  readonly originId?: string;
  /** Empty if the user targeted nothing. */
  readonly targets: readonly MessageTarget[];
  /** A usage card has paid something. */
  readonly paid: boolean;
  readonly total?: number;
  /** What a save or check must reach, if the roll knows it. */
  readonly dc?: number;
  /** The d20 that counts. */
  readonly natural?: number;
  readonly critical: boolean;
  readonly damageTypes: readonly string[];
}

function kindOf(message: HostMessage): MessageFacts["kind"] | undefined {
  const rollType = textAt(message.flags, "dnd5e.roll.type")?.replace(/^(skill|ability|tool)$/, "check");
  return KINDS.find((kind) => kind === message.type) ?? KINDS.find((kind) => kind === rollType);
}

/** An unlinked token's actor is addressed through that token. */
function tokenBehind(actorUuid: string | undefined): string | undefined {
  return actorUuid?.match(/^Scene\.[^.]+\.Token\.[^.]+/)?.[0];
}

function targetsOf({ system, flags }: HostMessage): MessageTarget[] {
  const listed = [system.targets, valueAt(flags, "dnd5e.targets")].find((list) => Array.isArray(list) && list.length);
  return ((listed ?? []) as unknown[]).flatMap((target) => {
    const actorUuid = textAt(target, "actor") ?? textAt(target, "uuid");
    const tokenUuid = textAt(target, "token") ?? tokenBehind(actorUuid);
    return actorUuid ? [{ actorUuid, tokenUuid, ac: numberAt(target, "ac") }] : [];
  });
}

export function isOwnMessage({ flags }: HostMessage): boolean {
  return valueAt(flags[FLAG_SCOPE], "own") === true;
}

/** Nothing for a message that is neither a usage card nor one of dnd5e's rolls. */
export function readMessage(document: object): MessageFacts | undefined {
  const message = document as HostMessage;
  const kind = kindOf(message);
  if (!kind) return undefined;
  const { system, flags, speaker } = message;
  const either = (six: string, five: string): string | undefined =>
    textAt(system, six) ?? textAt(flags, `dnd5e.${five}`);
  const actorUuid = message.getAssociatedActor()?.uuid;
  // A usage card's own rolls are for what it consumed.
  const rolls = kind === "usage" ? [] : message.rolls;
  return {
    kind,
    own: isOwnMessage(message),
    actorUuid,
    tokenUuid:
      speaker.scene && speaker.token ? `Scene.${speaker.scene}.Token.${speaker.token}` : tokenBehind(actorUuid),
    itemId: either("item.id", "item.id"),
    activityId: either("activity.id", "activity.id"),
    attackMode: either("mode", "roll.attackMode"),
    spellLevel: numberAt(system, "level") ?? numberAt(system, "spellLevel"),
    originId: textAt(system, "origin.id") ?? either("origin", "originatingMessage"),
    targets: targetsOf(message),
    total: rolls.length > 0 ? rolls.reduce((sum, { total }) => sum + total, 0) : undefined,
    paid: Boolean(system.deltas),
    dc: rolls[0]?.options.target,
    natural: rolls[0]?.d20?.total,
    critical: rolls.some(({ isCritical }) => isCritical),
    damageTypes: [...new Set(rolls.flatMap(({ options }) => options.type ?? []))],
  };
}

/** The update after which an attack's card judges the roll against another AC. */
export function acChange(message: HostMessage, index: number, ac: number): Data {
  const path = isSystemSix() ? "system.targets" : "flags.dnd5e.targets";
  const targets = valueAt(message._source, path) as Data[];
  return { [path]: targets.with(index, { ...targets[index], ac }) };
}

/** The update with which dnd5e itself marks a save that a Legendary Resistance has turned. */
export function resistedChange(): Data {
  return { [isSystemSix() ? "system.resisted" : "flags.dnd5e.roll.forceSuccess"]: true };
}

/** The action that a message shows: of those from its item, the nearest in activity, attack mode and spell level. */
export function actionOf(facts: MessageFacts, actions: readonly Action[]): Action | undefined {
  const likeness = ({ source, spellLevel, cost }: Action): number =>
    [
      source?.activityId === facts.activityId,
      !facts.attackMode || source?.attackMode === facts.attackMode,
      facts.spellLevel === undefined || spellLevel === facts.spellLevel,
      cost !== "legendary",
    ].reduce((rank, holds) => rank * 2 + Number(holds), 0);
  return actions
    .filter(({ source }) => source && source.itemId === facts.itemId)
    .toSorted((a, b) => likeness(b) - likeness(a))[0];
}
