import type { Client } from "../client.js";
import { DEFAULT_LEVEL, type Dimensions, type Scene } from "../documents/scene.js";
import type { TokenDocument } from "../documents/token.js";
import type { Grid } from "./grid.js";
import { Token } from "./token.js";

/** Canvas objects exist only for the viewed scene. */
export class TokenLayer {
  hover: Token | null = null;
  readonly #client: Client;
  readonly #objects = new WeakMap<TokenDocument, Token>();

  constructor(client: Client) {
    this.#client = client;
  }

  get placeables(): Token[] {
    return this.#client.canvas.scene?.tokens.map((document) => this.objectOf(document)!) ?? [];
  }

  get controlled(): Token[] {
    return this.placeables.filter(({ controlled }) => controlled);
  }

  get(id: string): Token | undefined {
    return this.#client.canvas.scene?.tokens.get(id)?.object ?? undefined;
  }

  objectOf(document: TokenDocument): Token | null {
    if (this.#client.canvas.scene?.tokens.get(document.id) !== document) return null;
    if (!this.#objects.has(document)) this.#objects.set(document, new Token(document));
    return this.#objects.get(document)!;
  }

  setTargets(ids: Iterable<string>, { mode = "replace" } = {}): void {
    const { user, hooks } = this.#client;
    const named = new Set(ids);
    for (const token of new Set([...user.targets, ...[...named].flatMap((id) => this.get(id) ?? [])])) {
      const was = user.targets.has(token);
      const targeted = named.has(token.id) ? mode !== "release" : was && mode !== "replace";
      if (targeted) user.targets.add(token);
      else user.targets.delete(token);
      if (targeted !== was) hooks.callAll("targetToken", user, token, targeted);
    }
  }

  /** The pointer has come to rest on this token, or on none. */
  pointAt(token: Token | null): void {
    const left = this.hover;
    if (left === token) return;
    this.hover = null;
    if (left) this.#client.hooks.callAll("hoverToken", left, false);
    this.hover = token;
    if (token) this.#client.hooks.callAll("hoverToken", token, true);
  }
}

/** The viewed scene. A page draws it, and supplies `interface` and `stage`. */
export class Canvas {
  scene: Scene | null = null;
  interface: unknown;
  stage: unknown;
  readonly tokens: TokenLayer;
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
    this.tokens = new TokenLayer(client);
  }

  get ready(): boolean {
    return this.scene !== null;
  }

  get grid(): Grid | undefined {
    return this.scene?.grid;
  }

  get dimensions(): Dimensions | undefined {
    return this.scene?.dimensions;
  }

  get level(): { id: string } | undefined {
    return this.scene?.levels?.get(DEFAULT_LEVEL);
  }

  view(scene: Scene | null): void {
    const { hooks } = this.#client;
    if (this.scene) hooks.callAll("canvasTearDown", this);
    this.tokens.hover = null;
    this.tokens.setTargets([]);
    this.scene = scene;
    hooks.callAll("canvasInit", this);
    if (scene) hooks.callAll("canvasReady", this);
  }
}
