import type { Client } from "./client.js";

export interface Keybinding {
  readonly name: string;
  readonly editable?: readonly { readonly key: string; readonly modifiers?: readonly string[] }[];
  readonly restricted?: boolean;
  readonly onDown?: () => unknown;
  readonly onUp?: () => unknown;
}

export class Keybindings {
  readonly actions = new Map<string, Keybinding>();
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  register(namespace: string, name: string, binding: Keybinding): void {
    this.actions.set(`${namespace}.${name}`, binding);
  }

  /** `code` is such as `KeyH`, and `held` names the modifiers. Returns whether a binding consumed the key. */
  handle(phase: "onDown" | "onUp", code: string, held: readonly string[] = []): boolean {
    const matches = ({ key, modifiers = [] }: NonNullable<Keybinding["editable"]>[number]): boolean =>
      key === code && (phase === "onUp" || modifiers.toSorted().join() === held.toSorted().join());
    return [...this.actions.values()]
      .filter(({ editable, restricted }) => editable?.some(matches) && (!restricted || this.#client.user.isGM))
      .some((binding) => this.#client.run(() => binding[phase]?.()) === true);
  }
}
