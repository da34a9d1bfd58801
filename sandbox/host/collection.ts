/** The host's map of documents by id, which iterates over its values. */
export class Collection<Value> {
  readonly #entries: Map<string, Value>;

  constructor(entries: Iterable<readonly [string, Value]> = []) {
    this.#entries = new Map(entries);
  }

  get size(): number {
    return this.#entries.size;
  }

  get contents(): Value[] {
    return [...this];
  }

  [Symbol.iterator](): IterableIterator<Value> {
    return this.#entries.values();
  }

  values(): IterableIterator<Value> {
    return this.#entries.values();
  }

  keys(): IterableIterator<string> {
    return this.#entries.keys();
  }

  get(id: string): Value | undefined {
    return this.#entries.get(id);
  }

  has(id: string): boolean {
    return this.#entries.has(id);
  }

  set(id: string, value: Value): void {
    this.#entries.set(id, value);
  }

  delete(id: string): void {
    this.#entries.delete(id);
  }

  find(test: (value: Value) => unknown): Value | undefined {
    return this.contents.find(test);
  }

  filter(test: (value: Value) => unknown): Value[] {
    return this.contents.filter(test);
  }

  some(test: (value: Value) => unknown): boolean {
    return this.contents.some(test);
  }

  map<Result>(convert: (value: Value) => Result): Result[] {
    return this.contents.map(convert);
  }
}
