/** This module's flags. What is written is typed. What is read is not, since any macro or version may have written it. */
import type { Corrections } from "../../dnd5e/read/corrections.js";
import { valueAt } from "../../dnd5e/read/fields.js";
import { message, TacticianError } from "../../engine/message.js";
import { type Fight, MODULE_ID, type TokenDoc } from "./host.js";

/** Foundry merges an object into the stored one, so a key is cleared by writing `null`. */
interface Flags {
  tactics: {
    version: number;
    mode: string | null;
    temperament: string | null;
    orders: object | null;
    secretDoors?: boolean;
  };
  ground: { version: number; kind: string | null };
  corrections: Corrections;
  record: { version: number; json: string; stamp: string | null };
  scene: { version: number };
  question: { version: number; id: string | null };
  charge: { version?: number; holder?: string; caller?: string | null; echo?: number };
}

export type TacticsHolder = TokenDoc | Actor.Implementation | Fight;

interface Holders {
  tactics: TacticsHolder;
  ground: RegionDocument.Implementation;
  corrections: Actor.Implementation;
  record: Fight;
  scene: Scene.Implementation;
  question: Fight;
  charge: User.Implementation;
}

/** Each kind of document has a signature of its own, so a union of them cannot be called. */
interface Flagged {
  setFlag(scope: string, name: string, value: object): Promise<unknown>;
}

export function readFlag<Name extends keyof Flags>(holder: Holders[Name], name: Name): unknown {
  return valueAt(holder.flags, `${MODULE_ID}.${name}`);
}

export function isNewer(flag: unknown, version: number): boolean {
  return Number(valueAt(flag, "version")) > version;
}

/** A newer version's flag is left alone. */
export async function writeFlag<Name extends keyof Flags>(
  holder: Holders[Name],
  name: Name,
  value: Flags[Name],
): Promise<void> {
  if (isNewer(readFlag(holder, name), value.version ?? Infinity)) {
    throw new TacticianError(message("Table.flags.notOverwritten", { name: holder.name ?? "" }));
  }
  await (holder as unknown as Flagged).setFlag(MODULE_ID, name, value);
}
