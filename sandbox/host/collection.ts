type MapOf<Value> = Omit<Map<string, Value>, typeof Symbol.iterator | "forEach">;
const BaseMap = Map as new <Value>(entries?: Iterable<readonly [string, Value]>) => MapOf<Value>;

/** The host's map of documents by id, which iterates over its values and has the usual methods of an array. */
export class Collection<Value> extends BaseMap<Value> {
  get contents(): Value[] {
    return [...this];
  }

  [Symbol.iterator](): IterableIterator<Value> {
    return this.values();
  }

  getName(name: string): Value | undefined {
    return this.find((value) => (value as { name?: string }).name === name);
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

  reduce<Result>(fold: (result: Result, value: Value) => Result, initial: Result): Result {
    return this.contents.reduce(fold, initial);
  }

  forEach(visit: (value: Value) => unknown): void {
    this.contents.forEach(visit);
  }

  toJSON(): Value[] {
    return this.contents;
  }
}
