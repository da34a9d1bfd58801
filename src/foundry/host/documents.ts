/** The core types do not know dnd5e, so its documents pass between them and `src/dnd5e` here. */
import { type HostMessage, type HostScene, type SystemActor, type SystemToken } from "../../dnd5e/perform/documents.js";
import { actorAround } from "../../dnd5e/perform/undo/actor-watch.js";
import { message, TacticianError } from "../../engine/message.js";
import { type Fight, findToken, type TokenDoc } from "./host.js";

type HostActor = Actor.Implementation;

export function systemToken(token: TokenDoc): SystemToken {
  return token as unknown as SystemToken;
}

export function systemScene(scene: Scene.Implementation): HostScene {
  return scene as unknown as HostScene;
}

export function findSystemToken(id: string): SystemToken | undefined {
  const token = findToken(id);
  return token && systemToken(token);
}

export function systemActor(actor: HostActor): SystemActor;
export function systemActor(actor: HostActor | null | undefined): SystemActor | undefined;
export function systemActor(actor: unknown): SystemActor | undefined {
  return (actor ?? undefined) as SystemActor | undefined;
}

export function systemMessage(posted: ChatMessage.Implementation): HostMessage {
  return posted as unknown as HostMessage;
}

export function findMessage(id: string | undefined): HostMessage | undefined {
  const posted = game.messages.get(id ?? "");
  return posted && systemMessage(posted);
}

/** Not a vehicle, a group or an encounter. */
export function isCreature(actor: HostActor | null): boolean {
  return ["npc", "character"].includes(actor?.type ?? "");
}

export const hostActorAround = actorAround as unknown as (document: object) => HostActor | undefined;

/** dnd5e notes them in the options of an actor's update. A rest neither wounds nor revives, and gives none. */
export function hpBeforeUpdate(options: object): { readonly value: number; readonly temp: number | null } | undefined {
  const { isRest, dnd5e } = options as { isRest?: boolean; dnd5e?: { hp?: { value: number; temp: number | null } } };
  return isRest ? undefined : dnd5e?.hp;
}

interface Embedded {
  Token: TokenDoc;
  Combatant: Combatant.Implementation;
  Wall: WallDocument.Implementation;
  Region: RegionDocument.Implementation;
  RegionBehavior: RegionBehavior.Implementation;
}

interface Primary {
  Actor: HostActor;
  Scene: Scene.Implementation;
  Combat: Fight;
}

function unlessVetoed<Made>(made: Made | undefined): Made {
  if (!made) throw new TacticianError(message("Table.vetoed"));
  return made;
}

/** Creates one document inside another. */
export async function embed<Name extends keyof Embedded>(
  parent: object,
  name: Name,
  data: object,
  options: object = {},
): Promise<Embedded[Name]> {
  const holder = parent as {
    createEmbeddedDocuments(name: Name, data: object[], options: object): Promise<Embedded[Name][]>;
  };
  return unlessVetoed((await holder.createEmbeddedDocuments(name, [data], options))[0]);
}

export async function create<Name extends keyof Primary>(name: Name, data: object): Promise<Primary[Name]> {
  const maker: unknown = { Actor, Scene, Combat }[name].implementation;
  return unlessVetoed(
    await (maker as { create(data: object, options: object): Promise<Primary[Name] | undefined> }).create(data, {}),
  );
}
