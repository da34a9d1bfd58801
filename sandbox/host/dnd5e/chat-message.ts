import type { Client } from "../client.js";
import { ChatMessage } from "../documents/chat-message.js";
import { expandObject, getProperty, mergeObject, overTheWire, type Source } from "../source.js";
import type { Activity } from "./activity.js";
import type { Actor5e } from "./actor.js";
import type { MessageConfig } from "./data.js";
import { isSix } from "./habits.js";
import type { Item5e } from "./item.js";

export class ChatMessage5e extends ChatMessage {
  getAssociatedActor(): Actor5e | undefined {
    const { scene, token, actor } = this.speaker;
    const speaking = this.client
      .collection("Scene")
      .get(scene ?? "")
      ?.tokens.get(token ?? "");
    return (speaking?.actor ?? this.client.collection("Actor").get(actor ?? "")) as Actor5e | undefined;
  }

  getAssociatedItem(): Item5e | undefined {
    return this.getAssociatedActor()?.items.get(this.#idOf("item"));
  }

  getAssociatedActivity(): Activity | undefined {
    return this.getAssociatedItem()?.system.activities?.get(this.#idOf("activity"));
  }

  #idOf(kind: string): string {
    return getProperty(isSix(this.client) ? this.system : this.flags.dnd5e, `${kind}.id`) as string;
  }
}

/** dnd5e 5.3 lists actors, so that two linked tokens of one actor merge. */
function targetsOf(client: Client): Source[] {
  const targets = [...client.user.targets].flatMap(({ document }) => {
    const actor = document.actor as Actor5e | null;
    if (!actor) return [];
    const ac = actor.statuses.has("coverTotal") ? null : actor.system.attributes.ac.value;
    const named = isSix(client) ? { actor: actor.uuid, token: document.uuid } : { uuid: actor.uuid };
    return [[JSON.stringify(named), { name: document.name, ac, ...named }] as const];
  });
  return [...new Map(targets).values()];
}

export interface Card {
  readonly kind: "usage" | "attack" | "damage" | "healing" | "save" | "skill" | "recharge";
  readonly flavor: string;
  readonly activity?: Activity;
  readonly attackMode?: string;
  readonly system?: Source;
}

/** A message in the shape of the system's version, with the caller's own data on top. */
export function messageFor(actor: Actor5e, card: Card, given: MessageConfig = {}): MessageConfig {
  const { client } = actor;
  const { kind, flavor, activity, attackMode, system } = card;
  const about = activity && {
    activity: { type: activity.type, id: activity.id, uuid: activity.uuid },
    item: { type: activity.item.type, id: activity.item.id, uuid: activity.item.uuid },
    targets: targetsOf(client),
  };
  const roll = kind === "usage" ? undefined : { type: kind, attackMode };
  const shaped = isSix(client)
    ? { type: kind === "skill" ? "check" : kind, system: { ...about, mode: attackMode, ...system } }
    : { type: roll ? "base" : kind, system, flags: { dnd5e: { ...about, roll } } };
  const data = overTheWire({ ...shaped, flavor, speaker: client.speakerOf({ actor }) });
  return { ...given, data: mergeObject(data, expandObject(given.data ?? {})) };
}
