import * as v from "valibot";
import { valueAt } from "../dnd5e/read/fields.js";
import { type Message, message } from "../engine/message.js";
import { forPlaceOrders, type Orders, type Side, type Temperament, TEMPERAMENTS } from "../engine/model/state.js";
import type { TokenDoc } from "./host/host.js";
import { type Mode, MODES } from "./settings.js";
import { systemActor } from "./host/documents.js";
import { isNewer, readFlag, type TacticsHolder, writeFlag } from "./host/flags.js";

const TACTICS_VERSION = 1;
const FRIENDLY = 1;
const HOSTILE = -1;

/** The GM's choices for a token, an actor or a fight. What is missing is inherited. */
export interface Tactics {
  readonly mode?: Mode;
  readonly temperament?: Temperament;
  readonly orders?: Orders;
  /** For a token: it may open secret doors. */
  readonly secretDoors?: boolean;
}

/** One bad or cleared field reads as missing, and spoils no other. */
function lenient<Schema extends v.GenericSchema>(schema: Schema) {
  return v.fallback(v.optional(schema), undefined);
}

const TacticsSchema = v.object({
  version: v.literal(TACTICS_VERSION),
  mode: lenient(v.picklist(MODES)),
  temperament: lenient(v.picklist(TEMPERAMENTS)),
  secretDoors: lenient(v.boolean()),
  orders: lenient(
    v.object({
      attack: lenient(v.string()),
      spare: lenient(v.array(v.string())),
      guard: lenient(v.string()),
      ...forPlaceOrders(() => lenient(v.object({ x: v.number(), y: v.number(), z: v.number() }))),
    }),
  ),
});

export function tacticsOf(holder: TacticsHolder | null | undefined): Tactics {
  const stored = v.safeParse(TacticsSchema, holder && readFlag(holder, "tactics"));
  if (!stored.success) return {};
  const { mode, temperament, orders, secretDoors } = stored.output;
  return { mode, temperament, orders, secretDoors };
}

/** Why what the GM chose here cannot be told. */
export function tacticsProblem(holder: TacticsHolder | null, name: string | Message): Message | undefined {
  const flag = holder && readFlag(holder, "tactics");
  if (isNewer(flag, TACTICS_VERSION)) return message("Table.flags.newer", { name });
  const stored = v.safeParse(TacticsSchema, flag);
  const isSound = flag == null || (stored.success && (stored.output.mode ?? null) === (valueAt(flag, "mode") ?? null));
  return isSound ? undefined : message("Table.flags.damaged", { name });
}

/** Changes the fields that are given; `undefined` clears one. Orders are replaced as a whole. */
export async function setTactics(holder: TacticsHolder, change: Tactics): Promise<void> {
  const { mode = null, temperament = null, orders, secretDoors } = { ...tacticsOf(holder), ...change };
  const { attack = null, spare = null, guard = null } = orders ?? {};
  await writeFlag(holder, "tactics", {
    version: TACTICS_VERSION,
    mode,
    temperament,
    orders: orders ? { attack, spare, guard, ...forPlaceOrders((order) => orders[order] ?? null) } : null,
    ...((secretDoors || tacticsOf(holder).secretDoors) && { secretDoors: secretDoors ?? false }),
  });
}

/** A character, and anything that a player owns (a familiar, a summons), is played by a person. */
export function isNpc({ actor }: TokenDoc): boolean {
  return !!actor && systemActor(actor).type === "npc" && !actor.hasPlayerOwner;
}

export function sideOf({ disposition }: { readonly disposition: number | null }): Side {
  return disposition === HOSTILE ? "monsters" : disposition === FRIENDLY ? "party" : "neutral";
}

export function chosenTemperamentOf(token: TokenDoc): Temperament | undefined {
  return tacticsOf(token).temperament ?? tacticsOf(token.actor).temperament;
}
