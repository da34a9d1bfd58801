/** A cache that starts afresh when it is full. Work clusters around the fight, so it refills with what is in use. */
export class Memo<Value> {
  readonly #values = new Map<number, Value>();
  readonly #capacity: number;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get(key: number): Value | undefined {
    return this.#values.get(key);
  }

  keep(key: number, value: Value): Value {
    if (this.#values.size >= this.#capacity) this.#values.clear();
    this.#values.set(key, value);
    return value;
  }

  clear(): void {
    this.#values.clear();
  }
}
