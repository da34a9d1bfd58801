import * as v from "valibot";
import { type Orders, type Side, type Temperament, TEMPERAMENTS } from "../engine/rules/state.js";
import { type Fight, MODULE_ID, type TokenDoc } from "./host.js";
import { type Mode, MODES, setting } from "./settings.js";

const TACTICS_VERSION = 1;
const VERIFIED_SYSTEM_MAJOR = 5;
const FRIENDLY = 1;
const HOSTILE = -1;

/** The GM's choices for a token, an actor or a fight. What is missing is inherited. */
export interface Tactics {
  readonly mode?: Mode;
  readonly temperament?: Temperament;
  readonly orders?: Orders;
}

interface Flagged {
  getFlag(scope: string, key: string): unknown;
  setFlag(scope: string, key: string, value: unknown): Promise<unknown>;
}

export type FlagHolder = TokenDoc | Actor.Implementation | Fight | User.Implementation;

export function readFlag(holder: FlagHolder, key: string): unknown {
  return (holder as unknown as Flagged).getFlag(MODULE_ID, key);
}

/** Foundry merges an object into the stored one, so a key is cleared by writing `null`. */
export async function writeFlag(holder: FlagHolder, key: string, value: object): Promise<void> {
  await (holder as unknown as Flagged).setFlag(MODULE_ID, key, value);
}

/** One bad or cleared field reads as missing, and spoils no other. */
function lenient<Schema extends v.GenericSchema>(schema: Schema) {
  return v.fallback(v.optional(schema), undefined);
}

const TacticsSchema = v.object({
  version: v.literal(TACTICS_VERSION),
  mode: lenient(v.picklist(MODES)),
  temperament: lenient(v.picklist(TEMPERAMENTS)),
  orders: lenient(
    v.object({
      attack: lenient(v.string()),
      spare: lenient(v.array(v.string())),
      guard: lenient(v.string()),
      hold: lenient(v.object({ x: v.number(), y: v.number(), z: v.number() })),
    }),
  ),
});

export function tacticsOf(holder: FlagHolder | null | undefined): Tactics {
  const stored = v.safeParse(TacticsSchema, holder && readFlag(holder, "tactics"));
  if (!stored.success) return {};
  const { mode, temperament, orders } = stored.output;
  return { mode, temperament, orders };
}

/** Changes the fields that are given; `undefined` clears one. Orders are replaced as a whole. */
export async function setTactics(holder: FlagHolder, change: Tactics): Promise<void> {
  const { mode = null, temperament = null, orders } = { ...tacticsOf(holder), ...change };
  const { attack = null, spare = null, guard = null, hold = null } = orders ?? {};
  await writeFlag(holder, "tactics", {
    version: TACTICS_VERSION,
    mode,
    temperament,
    orders: orders ? { attack, spare, guard, hold } : null,
  });
}

/** A character, and anything that a player owns (a familiar, a summons), is played by a person. */
export function isNpc({ actor }: TokenDoc): boolean {
  return !!actor && (actor.type as string) === "npc" && !actor.hasPlayerOwner;
}

export function sideOf({ disposition }: { readonly disposition: number | null }): Side {
  return disposition === HOSTILE ? "monsters" : disposition === FRIENDLY ? "party" : "neutral";
}

/** A newer major version of dnd5e is not played unattended until the self-check has passed on it. */
export function systemIsTrusted(): boolean {
  const { version } = game.system;
  return parseInt(version) <= VERIFIED_SYSTEM_MAJOR || setting("checkedSystem") === version;
}

/** A hidden or neutral token plays by itself only if the GM chose that for the token or its actor. */
export function staysOutOfAutopilot(token: TokenDoc): boolean {
  return token.hidden || sideOf(token) === "neutral";
}

/** The mode that the GM asked for: the token's, else the actor's, the fight's or the world's. */
export function chosenModeOf(token: TokenDoc, fight: Fight | null | undefined = game.combat): Mode {
  if (!isNpc(token)) return "off";
  const own = tacticsOf(token).mode ?? tacticsOf(token.actor).mode;
  const inherited = tacticsOf(fight).mode ?? setting("mode");
  return own ?? (inherited === "autopilot" && staysOutOfAutopilot(token) ? "suggest" : inherited);
}

export function modeOf(token: TokenDoc, fight?: Fight | null): Mode {
  const mode = chosenModeOf(token, fight);
  return mode === "autopilot" && !systemIsTrusted() ? "suggest" : mode;
}

export function temperamentOf(token: TokenDoc): Temperament | undefined {
  return tacticsOf(token).temperament ?? tacticsOf(token.actor).temperament;
}
