import { deepClone, diffObject, expandObject, mergeObject, type Source } from "../source.js";

export interface ModelOptions extends Source {
  readonly parent?: Model | null;
  /** Its maker calls `reset`, once the fields of every subclass exist. */
  readonly deferred?: boolean;
}

/**
 * Stored data under `_source`, and live values made from it. Members that begin with an underscore are the steps that a
 * system overrides. A nested model shares its parent's source.
 */
export class Model {
  declare readonly parent: Model | null;
  declare readonly _source: Source;

  constructor(data: Source = {}, options: ModelOptions = {}) {
    Object.defineProperty(this, "parent", { value: options.parent ?? null });
    Object.defineProperty(this, "_source", { value: this._initializeSource(data, options) });
    this._configure?.(options);
    if (!options.deferred) this._initialize();
  }

  /** Throws away what was derived, and derives it again. */
  reset(): void {
    this._initialize();
  }

  clone(changes: Source = {}, options: ModelOptions = {}): this {
    const data = mergeObject(this.toObject(), expandObject(changes));
    return new (this.constructor as typeof Model)(data, { parent: this.parent, ...options }) as this;
  }

  /** Changes this copy alone, such as a draft in a `preCreate` hook. Returns what differs. */
  updateSource(changes: Source = {}, { dryRun = false } = {}): Source {
    const difference = diffObject(this._source, expandObject(changes));
    if (dryRun) return difference;
    mergeObject(this._source, difference);
    this._cleanSource?.();
    this._initialize();
    return difference;
  }

  toObject(): Source {
    return deepClone(this._source);
  }

  toJSON(): Source {
    return this.toObject();
  }

  _initializeSource(data: Source, options?: ModelOptions): Source;
  _initializeSource(data: Source): Source {
    return data instanceof Model ? data.toObject() : data;
  }

  _configure?(options: ModelOptions): void;

  /** After each change of `_source`. */
  _cleanSource?(): void;

  _initialize(): void {
    this._copySource();
  }

  /** A key that a getter answers for is left to it. */
  _copySource(): void {
    for (const [key, value] of Object.entries(this._source)) {
      if (Object.hasOwn(this, key) || !(key in this)) (this as Source)[key] = deepClone(value);
    }
  }
}
