import type { Source } from "../source.js";
import { Document } from "./document.js";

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

  get statuses(): Set<string> {
    return new Set(this._source.statuses as string[]);
  }

  get active(): boolean {
    return !this.disabled;
  }

  override get preparedWith(): Document {
    return this.parent?.preparedWith ?? this;
  }
}
