/** Finds the actor that a summoning names: by its UUID, else by name among the world's monsters, else in a compendium. */
import { type CreatureRef, isSameCreature } from "../../dnd5e/read/summonable.js";
import { keyOfStatBlock } from "../../engine/rules/creature/summoned.js";
import { type ActorPack, actorPacks, fetchActor } from "../host/compendiums.js";
import { systemActor } from "../host/documents.js";
import { rulesEdition } from "../host/host.js";
import { type ActorReading, readActor } from "../../dnd5e/read/actor.js";
import type { Edition } from "../../engine/model/vocabulary.js";

type HostActor = Actor.Implementation;

/** dnd5e's own monsters, which are asked last, and only those of the world's edition. */
const SYSTEM_PACKS = { "2014": "dnd5e.monsters", "2024": "dnd5e.actors24" } as const;

/** What has been looked for outside the world, found or not. */
const fetched = new Map<string, HostActor | undefined>();

/** A player's companion is not called away from its owner. */
function isMonster(actor: HostActor): boolean {
  return systemActor(actor).type === "npc" && !actor.hasPlayerOwner;
}

/** Only what is in the world, or has been fetched. */
export function findStatBlock(ref: CreatureRef): HostActor | undefined {
  const own = game.actors.find((actor) =>
    ref.uuid ? actor.uuid === ref.uuid : isSameCreature(actor.name, ref.creature) && isMonster(actor),
  );
  return own ?? fetched.get(keyOfStatBlock(ref));
}

function uuidByName(name: string): string | undefined {
  const packs = actorPacks();
  const isSystems = ({ collection }: ActorPack): boolean => collection.startsWith("dnd5e.");
  const asked = [
    ...packs.filter((pack) => !isSystems(pack)),
    ...packs.filter(({ collection }) => collection === SYSTEM_PACKS[rulesEdition()]),
  ];
  return asked
    .flatMap(({ index }) => [...index])
    .find((entry) => entry.type === "npc" && isSameCreature(entry.name ?? "", name))?.uuid;
}

/** Each creature is looked for once. Says whether it has now been found. */
export async function fetchStatBlock(ref: CreatureRef): Promise<boolean> {
  const key = keyOfStatBlock(ref);
  if (!fetched.has(key)) {
    const uuid = ref.uuid ?? uuidByName(ref.creature);
    fetched.set(key, uuid ? await fetchActor(uuid) : undefined);
  }
  return fetched.get(key) !== undefined;
}

/** An actor as it reads once what it summons has been fetched. */
export async function readWithStatBlocks(actor: unknown, rules: Edition): Promise<ActorReading> {
  const read = (): ActorReading => readActor(actor, { rules, findActor: findStatBlock });
  const reading = read();
  const found = await Promise.all(reading.lacking.map(fetchStatBlock));
  return found.includes(true) ? read() : reading;
}

export function dropStatBlocks(): void {
  fetched.clear();
}
