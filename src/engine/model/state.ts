import type { Glow, Lighting } from "../board/lighting.js";
import type { BoardData, GridPosition } from "../board/types.js";
import type { AddedModifier } from "./added-modifier.js";
import type { Effect } from "./effect.js";
import type { CombatProfile } from "./profile.js";
import { type Edition, type Landscape } from "./vocabulary.js";

export const SIDES = ["monsters", "party", "neutral"] as const;
export type Side = (typeof SIDES)[number];

export const TEMPERAMENTS = ["optimal", "brute", "skirmisher", "artillery", "protector", "coward", "mindless"] as const;
export type Temperament = (typeof TEMPERAMENTS)[number];

export const LETHALITIES = ["merciful", "fair", "ruthless"] as const;
export type Lethality = (typeof LETHALITIES)[number];

/** The orders that name a place. Of several, the first counts. */
export const PLACE_ORDERS = ["fleeTo", "reach", "hold", "defend"] as const;
export type PlaceOrder = (typeof PLACE_ORDERS)[number];
export type Places<Place> = { readonly [Order in PlaceOrder]?: Place };

/** Something for each order that names a place. */
export function forPlaceOrders<Value>(valueOf: (order: PlaceOrder) => Value): Record<PlaceOrder, Value> {
  return Object.fromEntries(PLACE_ORDERS.map((order) => [order, valueOf(order)])) as Record<PlaceOrder, Value>;
}

/** The same orders, with each place written another way. */
export function withPlaces<Given extends Places<unknown>, Place>(
  orders: Given,
  convert: (place: NonNullable<Given[PlaceOrder]>) => Place,
): Omit<Given, PlaceOrder> & Places<Place> {
  return { ...orders, ...forPlaceOrders((order) => (orders[order] ? convert(orders[order]) : undefined)) };
}

/** A GM's standing orders. Creatures are named by id. */
export interface Orders extends Places<GridPosition> {
  readonly attack?: string;
  readonly spare?: readonly string[];
  readonly guard?: string;
}

/** A creature in a fight. It is never changed in place, so that work on it can be cached by identity. */
export interface Combatant {
  readonly id: string;
  readonly name: string;
  readonly side: Side;
  readonly profile: CombatProfile;
  readonly position: GridPosition;
  /** Cells across. */
  readonly span: number;
  readonly hp: number;
  readonly temporaryHp: number;
  /** After any drain. */
  readonly maxHp: number;
  /** A character at 0 HP who is not dead can still be healed. */
  readonly dead: boolean;
  readonly deathSaves?: { readonly successes: number; readonly failures: number };
  readonly effects: readonly Effect[];
  /** What is left of each of the profile's resources. */
  readonly resources: Readonly<Record<string, number>>;
  /** Ids of actions that it may not use. */
  readonly unavailable?: readonly string[];
  readonly reactionUsed: boolean;
  /** The identifier of the spell that it concentrates on. */
  readonly concentratingOn?: string;
  /** The GM has hidden the token: it is neither attacked nor in the way. */
  readonly hidden?: boolean;
  /** A light that it carries. */
  readonly light?: Glow;
  /** Where its enemies last perceived it, for when they no longer do. */
  readonly lastSeenAt?: GridPosition;
  /** Short-lived facts that the rules note, such as a legendary action used in this round. */
  readonly marks?: readonly string[];
  /** Without one, it follows from the stat block. */
  readonly temperament?: Temperament;
  readonly orders?: Orders;
  /** The GM lets it open secret doors. */
  readonly usesSecretDoors?: boolean;
}

export interface TableOptions {
  readonly flanking: boolean;
  readonly higherGround: boolean;
  readonly morale: boolean;
  readonly lethality: Lethality;
  readonly sunlight: boolean;
  /** The whole fight is under water. */
  readonly underwater?: boolean;
  readonly landscape?: Landscape;
  /** Each side knows where every creature is, even behind walls. */
  readonly knowsPositions: boolean;
}

export const DEFAULT_OPTIONS: TableOptions = {
  flanking: false,
  higherGround: false,
  morale: false,
  lethality: "fair",
  sunlight: false,
  knowsPositions: true,
};

/** Everything that the engine knows, as plain data that can be posted to a worker or saved. */
export interface SimulationState {
  readonly rules: Edition;
  readonly options: TableOptions;
  /** Keep the same object while the map is unchanged: geometry is cached by its identity. */
  readonly board: BoardData;
  /** Without it, the map is bright. */
  readonly lighting?: Lighting;
  /** In initiative order. */
  readonly combatants: readonly Combatant[];
  /** The ids of those in the fight who are up, but on another level or scene. What they have begun goes on. */
  readonly elsewhere?: readonly string[];
  /** From 1. */
  readonly round: number;
  /** Absent unless there are any. They are the one exception to plain data: such a state is planned where it was read. */
  readonly addedModifiers?: readonly AddedModifier[];
}
