/** The prepared data that the stand-in's own rules read. A recording holds much more, which is passed through. */
import type { Collection } from "../collection.js";
import type { Source } from "../source.js";
import type { Activity } from "./activity.js";

export interface Uses {
  spent: number;
  max: number | "";
  value: number;
  autoDestroy?: boolean;
  recovery: { period: string; type?: string; formula?: string }[];
  rollRecharge(config?: Source, dialog?: Source, message?: Source): Promise<unknown>;
}

export interface ItemData extends Source {
  activities?: Collection<Activity>;
  ammunitionOptions?: { value: string; disabled: boolean }[];
  attackModes?: { value?: string }[];
  level?: number;
  linkedActivity?: Activity | null;
  method?: string;
  properties?: Set<string>;
  quantity?: number;
  uses?: Uses;
}

interface Defence {
  value: Set<string>;
  bypasses?: Set<string>;
}

export interface RollMode {
  mode: number;
}

export interface Pool {
  max: number;
  spent: number;
  value: number;
}

export interface ActorData extends Source {
  abilities: Record<string, { mod: number; save: { value: number; roll?: RollMode }; bonuses?: { save: string } }>;
  attributes: {
    ac: { value: number; calc?: string; formula?: string; base?: number; bonus?: number; cover?: number };
    concentration?: { ability?: string; roll?: RollMode; bonuses?: { save: string } };
    hp: { value: number; max: number; temp: number | null; tempmax: number | null; effectiveMax: number; dt?: number };
    movement: Source;
  };
  bonuses?: { abilities?: { save?: string } };
  resources?: { legact?: Pool; legres?: Pool };
  skills?: Record<string, { total: number; roll?: RollMode }>;
  spells?: Record<string, { value: number; level?: number }>;
  traits: { di: Defence; dr: Defence; dv: Defence; ci: Defence };
}

export interface RollConfig {
  parts?: string[];
  data?: Source;
  options?: Source;
}

/** The first argument of every roll method. */
export interface RollProcess extends Source {
  rolls?: RollConfig[];
}

export interface MessageConfig extends Source {
  create?: boolean;
  rollMode?: string;
  data?: Source;
}
