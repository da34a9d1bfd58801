/** The parts of Foundry's and dnd5e's documents that are used to carry out a turn. */
import { valueAt } from "../read/fields.js";

export type Data = Record<string, unknown>;

export interface Collection<Entry> extends Iterable<Entry> {
  get(id: string): Entry | undefined;
}

export interface HostDocument {
  readonly id: string;
  readonly uuid: string;
  readonly documentName: string;
  readonly name: string;
  readonly flags: Data;
  /** As stored, before effects and derived values. */
  readonly _source: Data;
  toObject(): Data;
  delete(): Promise<unknown>;
  update(changes: Data, options?: Data): Promise<unknown>;
}

export interface HostRoll {
  readonly total: number;
  readonly d20?: { readonly total: number };
  readonly isCritical?: boolean;
  readonly dice?: readonly unknown[];
  readonly isSuccess?: boolean;
  readonly options: { readonly type?: string; readonly properties?: readonly string[]; readonly target?: number };
  /** The chat message that shows it. */
  readonly parent?: { readonly id: string };
}

/** Gives nothing when a hook cancels the roll. It changes its arguments, so pass fresh ones. */
export type RollMethod = (config: Data, dialog: Data, message: Data) => Promise<HostRoll[] | null | undefined>;

export interface Uses {
  readonly spent: number;
  readonly value: number;
  /** Empty when there is no limit. */
  readonly max: number | string | null;
  readonly autoDestroy?: boolean;
  readonly recovery: readonly { readonly period: string }[];
  rollRecharge(
    config: Data,
    dialog: Data,
    message: Data,
  ): Promise<{ readonly rolls: HostRoll[] } | HostRoll[] | undefined>;
}

export interface ConsumptionTarget {
  readonly type: string;
  readonly target?: string;
}

interface DamageConfig {
  readonly parts: readonly (string | number)[];
  /** `types` lists those that the roller may choose from. */
  readonly options: { readonly type?: string; readonly types?: Iterable<string> };
}

export interface Activity {
  readonly id: string;
  readonly uuid: string;
  readonly type: string;
  readonly item: SystemItem;
  readonly uses: Uses;
  readonly consumption: { readonly targets: readonly ConsumptionTarget[] };
  /** Where a `forward` activity leads. */
  readonly activity?: { readonly id: string };
  use(usage: Data, dialog: Data, message: Data): Promise<{ readonly message?: HostMessage } | undefined>;
  getDamageConfig(config: Data): { readonly rolls: readonly DamageConfig[] };
  readonly rollAttack: RollMethod;
  readonly rollDamage: RollMethod;
}

export interface SystemItem extends HostDocument {
  readonly type: string;
  readonly identifier: string;
  readonly effects: Collection<HostEffect>;
  readonly system: {
    readonly activities?: Collection<Activity>;
    readonly uses?: Uses;
    readonly quantity?: number;
    readonly level?: number;
    readonly ammunitionOptions?: readonly { readonly value: string }[];
  };
  clone(changes: Data, options: Data): SystemItem;
}

export interface HostEffect extends HostDocument {
  readonly parent: HostDocument;
  readonly disabled: boolean;
  readonly origin?: string | null;
  readonly statuses: ReadonlySet<string>;
  /** Foundry 14 keeps the changes under `system`. */
  readonly changes?: readonly { readonly key: string }[];
  readonly system?: { readonly changes?: readonly { readonly key: string }[] };
  getDependents(): HostDocument[];
}

interface Pool {
  readonly max: number;
  readonly value: number;
  readonly spent: number;
}

export interface SystemActor extends HostDocument {
  readonly type: string;
  readonly statuses: ReadonlySet<string>;
  readonly hasPlayerOwner: boolean;
  readonly coverBonus: number;
  readonly items: Collection<SystemItem>;
  readonly effects: Collection<HostEffect>;
  /** Those that are in force, whether on the actor or on its items. */
  readonly appliedEffects: readonly HostEffect[];
  readonly concentration: { readonly effects: ReadonlySet<HostEffect> };
  readonly system: {
    readonly attributes: {
      readonly ac: { readonly calc?: string; readonly override?: number | null };
      readonly hp: { readonly value: number; readonly temp: number | null; readonly effectiveMax: number };
    };
    readonly spells?: Readonly<
      Record<string, { readonly value: number; readonly max?: number; readonly level?: number }>
    >;
    readonly resources?: { readonly legact?: Pool; readonly legres?: Pool };
  };
  readonly rollSavingThrow: RollMethod;
  readonly rollConcentration: RollMethod;
  readonly rollSkill: RollMethod;
  applyDamage(damage: readonly Data[], options: Data): Promise<unknown>;
  endConcentration(): Promise<unknown>;
  /** A token that is on no scene yet. */
  getTokenDocument(data: Data): Promise<HostDocument>;
  toggleStatusEffect(status: string, options: Data): Promise<unknown>;
  createEmbeddedDocuments(type: "ActiveEffect" | "Item", data: Data[], options?: Data): Promise<unknown[]>;
}

/** A TokenDocument. */
export interface SystemToken {
  readonly id: string;
  readonly uuid: string;
  readonly name: string;
  readonly hidden: boolean;
  readonly actor: SystemActor | null;
}

export interface HostScene {
  readonly grid: { readonly size: number; readonly distance: number };
  getEmbeddedCollection(type: string): Iterable<HostDocument>;
  createEmbeddedDocuments(type: string, data: Data[]): Promise<unknown[]>;
}

export interface HostMessage extends HostDocument {
  readonly type: string;
  readonly system: Data;
  readonly speaker: { readonly scene?: string | null; readonly token?: string | null; readonly actor?: string | null };
  readonly rolls: readonly HostRoll[];
  getAssociatedActor(): SystemActor | null | undefined;
}

export { valueAt };

export function textAt(data: unknown, path: string): string | undefined {
  const value = valueAt(data, path);
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function numberAt(data: unknown, path: string): number | undefined {
  const value = valueAt(data, path);
  return typeof value === "number" ? value : undefined;
}
