import { runningClient } from "../running.js";
import { deepClone, type Source } from "../source.js";
import { Document } from "./document.js";

function now(): Source {
  const { id = null, round = null, turn = null } = runningClient().combat ?? {};
  return { combat: id, round, turn, time: 0 };
}

export class ActiveEffect extends Document {
  static override readonly documentName = "ActiveEffect";
  static override readonly defaults: Source = {
    type: "base",
    changes: [],
    disabled: false,
    duration: {},
    origin: null,
    statuses: [],
    transfer: false,
  };

  declare changes: Source[];
  declare disabled: boolean;
  declare duration: Source;
  declare origin: string | null;
  declare transfer: boolean;
  declare statuses: Set<string>;
  declare isSuppressed?: boolean;

  /** From generation 14. */
  static get getEffectStart(): (() => Source) | undefined {
    return runningClient().habits.generation >= 14 ? now : undefined;
  }

  /** Before generation 14. */
  static get getInitialDuration(): (() => Source) | undefined {
    if (this.getEffectStart) return undefined;
    return () => {
      const { time, round, turn } = now();
      return { duration: { startTime: time, startRound: round, startTurn: turn } };
    };
  }

  static async fromStatusEffect(statusId: string, options: Source = {}): Promise<ActiveEffect> {
    const { config, i18n } = runningClient();
    const status = config.statusEffects.find(({ id }) => id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}".`);
    const { id, name, statuses = [], ...rest } = deepClone(status);
    const data = { ...rest, name: i18n.localize(name), statuses: [...new Set([id, ...statuses])] };
    return (this.implementation as typeof ActiveEffect)._fromStatusEffect(statusId, data, options);
  }

  static _fromStatusEffect(_statusId: string, data: Source, options: Source): Promise<ActiveEffect> {
    return Promise.resolve(new this(data, options));
  }

  get active(): boolean {
    return !this.disabled && !this.isSuppressed;
  }

  override get preparedWith(): Document {
    return this.parent?.preparedWith ?? this;
  }

  override _copySource(): void {
    super._copySource();
    this.statuses = new Set(this._source.statuses as string[]);
  }
}
