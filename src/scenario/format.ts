/** The scenario file. docs/scenarios.md describes each key. */
import type { Glow, LightLevel } from "../engine/board/lighting.js";
import type { Grid, Ledge, Wall } from "../engine/board/types.js";
import type { CombatProfile } from "../engine/model/profile.js";
import type { Combatant, Orders, PlaceOrder, Places, Side, TableOptions, Temperament } from "../engine/model/state.js";
import type { TurnBudget } from "../engine/model/turn.js";
import type { Edition } from "../engine/model/vocabulary.js";
import type { Status } from "./statuses.js";
import type { EventName } from "../engine/model/event.js";

export const SCENARIO_VERSION = 2;

export type Pair = readonly [number, number];
/** Column and row, then the height in cells if it is not 0. */
export type Cell = readonly [x: number, y: number, z?: number];

export interface ScenarioWall extends Partial<Omit<Wall, "from" | "to" | "door" | "conjured">> {
  readonly from: Pair;
  readonly to: Pair;
  readonly door?: "open" | "closed" | "locked";
}

export interface ScenarioLight extends Glow {
  readonly at: Cell;
  /** From the centre of that cell, in cell widths. */
  readonly offset?: Pair;
}

/** The cells of a box, from its top-left one. Without a size it is that cell alone. */
export interface Patch {
  readonly at: Pair;
  readonly size?: Pair;
}

/** The facts of a combatant that a token states just as the engine holds them. */
export type PlainFacts = Partial<
  Pick<
    Combatant,
    | "name"
    | "span"
    | "hp"
    | "temporaryHp"
    | "maxHp"
    | "dead"
    | "deathSaves"
    | "effects"
    | "resources"
    | "unavailable"
    | "reactionUsed"
    | "concentratingOn"
    | "hidden"
    | "light"
    | "marks"
    | "usesSecretDoors"
  >
>;

export interface ScenarioToken extends PlainFacts {
  readonly id: string;
  /** A path under the actors folder, without `.json`. A token has this or `profile`. */
  readonly actor?: string;
  /** A key of the scenario's `profiles`. */
  readonly profile?: string;
  readonly side: Side;
  readonly at: Cell;
  readonly statuses?: readonly Status[];
  /** Slots left, by level. */
  readonly slots?: Readonly<Record<string, number>>;
  readonly concentration?: { readonly spell: string; readonly targets?: readonly string[] };
  readonly lastSeenAt?: Cell;
  /** `auto` follows from the stat block. */
  readonly temperament?: Temperament | "auto";
  readonly orders?: Omit<Orders, PlaceOrder> & Places<Cell>;
}

export interface ScenarioTrigger {
  readonly event: EventName;
  readonly by: string;
  readonly action?: string;
  readonly targets?: readonly string[];
  readonly total?: number;
  readonly critical?: boolean;
  readonly amount?: number;
  readonly damageTypes?: readonly string[];
}

/** A key that is left out is as at the start of a turn. */
export interface ScenarioBudget extends Partial<Omit<TurnBudget, "runUp">> {
  readonly runUp?: Cell;
}

export interface Scenario {
  readonly version?: number;
  readonly about?: unknown;
  readonly rules: Edition;
  readonly options?: Partial<TableOptions>;
  readonly round?: number;
  readonly grid?: Grid;
  readonly cellFeet?: number;
  readonly ceiling?: number;
  readonly size?: Pair;
  readonly map?: readonly string[];
  readonly walls?: readonly ScenarioWall[];
  readonly terrain?: readonly { readonly at: Pair; readonly factor: number; readonly spares?: readonly string[] }[];
  readonly stairs?: readonly Pair[];
  /** Wherever no lamp shines. */
  readonly light?: LightLevel;
  readonly lights?: readonly ScenarioLight[];
  readonly lightPatches?: readonly { readonly level: LightLevel; readonly cells: readonly Pair[] }[];
  readonly water?: readonly Patch[];
  readonly ledges?: readonly (Patch & Omit<Ledge, "cell">)[];
  readonly shootThrough?: boolean;
  /** In initiative order. */
  readonly tokens: readonly ScenarioToken[];
  readonly turn: string;
  /** What is left of that turn, once it has begun. */
  readonly budget?: ScenarioBudget;
  readonly trigger?: ScenarioTrigger;
  readonly profiles?: Readonly<Record<string, CombatProfile>>;
  readonly expect?: unknown;
}
