/** The parts of the host that the mock uses. The stand-in and the real dnd5e both have them. */
import type { Source } from "../source.js";

export interface Roll {
  readonly total: number;
  readonly isCritical?: boolean;
  readonly isFumble?: boolean;
  readonly options: { readonly type?: string; readonly properties?: readonly string[] };
}

type RollMethod = (config: Source, dialog: Source, message: Source) => Promise<Roll[] | null | undefined>;

export interface Actor {
  readonly type: string;
  readonly flags: Source;
  readonly system: { readonly attributes: { readonly ac: { readonly value: number } } };
  readonly concentration: { readonly effects: ReadonlySet<{ readonly uuid: string }> };
  readonly rollSavingThrow: RollMethod;
  applyDamage(damage: readonly Source[], options: Source): Promise<unknown>;
  createEmbeddedDocuments(type: string, data: readonly Source[]): Promise<unknown>;
}

export interface Token {
  readonly id: string;
  readonly actor: Actor;
}

export interface Activity {
  readonly id: string;
  readonly type: string;
  readonly actor: Actor;
  readonly item: {
    readonly system: {
      readonly activities: Iterable<Activity> & { get(id: string): Activity };
      readonly properties?: ReadonlySet<string>;
    };
    clone(changes: Source, options: Source): Activity["item"];
  };
  readonly save?: { readonly ability: Iterable<string>; readonly dc: { readonly value: number } };
  readonly damage?: { readonly onSave?: string };
  readonly applicableEffects: readonly { toObject(): Source }[] | null;
  readonly otherActivity?: Activity;
  readonly midiProperties?: { readonly forceRollDialog?: string; readonly forceDamageDialog?: string };
  readonly confirmAmmunition: { readonly confirm: boolean; readonly proceed: boolean };
  rollAttack: RollMethod;
  readonly rollDamage: RollMethod;
  use(
    usage: Source,
    dialog: Source,
    message: Source,
  ): Promise<{ message: { system: { scaling?: number } } } | undefined>;
  getDamageConfig: (config: Source) => {
    readonly rolls: readonly { readonly options?: { readonly types?: readonly string[] } }[];
  };
}

export interface Globals {
  MidiQOL?: object;
  readonly Hooks: { on(hook: string, listener: () => void): unknown };
  readonly game: {
    readonly modules: { set(id: string, module: Source): unknown };
    readonly settings: { register(scope: string, key: string, setting: Source): void };
  };
  fromUuidSync(uuid: string): unknown;
}
