type Listener = (...args: never[]) => unknown;

/** No listener is awaited, and one that throws does not stop the others. */
export class Hooks {
  /** What listeners threw or rejected with. */
  readonly errors: unknown[] = [];
  readonly #listeners = new Map<number, { name: string; listener: Listener; once: boolean }>();
  readonly #enter: <Result>(work: () => Result) => Result;
  #lastId = 0;

  constructor(enter: <Result>(work: () => Result) => Result) {
    this.#enter = enter;
  }

  on(name: string, listener: Listener, { once = false } = {}): number {
    this.#listeners.set(++this.#lastId, { name, listener, once });
    return this.#lastId;
  }

  once(name: string, listener: Listener): number {
    return this.on(name, listener, { once: true });
  }

  off(name: string, listenerOrId: Listener | number): void {
    for (const [id, entry] of this.#listeners) {
      if (entry.name === name && (id === listenerOrId || entry.listener === listenerOrId)) this.#listeners.delete(id);
    }
  }

  /** Stops at the first listener that returns `false`, and then returns `false` itself. */
  call(name: string, ...args: unknown[]): boolean {
    return this.#idsOf(name).every((id) => this.#notify(id, args) !== false);
  }

  callAll(name: string, ...args: unknown[]): void {
    for (const id of this.#idsOf(name)) this.#notify(id, args);
  }

  report(error: unknown): void {
    this.errors.push(error);
    console.error(error);
  }

  #idsOf(name: string): number[] {
    return [...this.#listeners].filter(([, entry]) => entry.name === name).map(([id]) => id);
  }

  #notify(id: number, args: unknown[]): unknown {
    const entry = this.#listeners.get(id);
    if (entry?.once) this.#listeners.delete(id);
    try {
      const result = this.#enter(() => entry?.listener(...(args as never[])));
      if (result instanceof Promise) result.catch((error) => this.report(error));
      return result;
    } catch (error) {
      this.report(error);
      return undefined;
    }
  }
}
