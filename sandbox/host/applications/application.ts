import { mergeObject, randomId, type Source } from "../source.js";
import { element } from "./element.js";

type Action = (this: ApplicationV2, event: Event, target: HTMLElement) => unknown;

interface Position {
  readonly top?: number;
  readonly left?: number;
  readonly width?: number | "auto";
  readonly height?: number | "auto";
}

export interface ApplicationOptions {
  readonly id: string;
  readonly tag: string;
  readonly classes: readonly string[];
  readonly window: { readonly title: string; readonly frame: boolean; readonly positioned: boolean };
  readonly position: Position;
  readonly actions: Readonly<Record<string, Action | undefined>>;
}

declare const game: { i18n: { localize(key: string): string } };

let topmost = 100;

/** The `DEFAULT_OPTIONS` of a class and of its ancestors, outermost ancestor first. */
function defaultsOf(Class: unknown): Source[] {
  if (typeof Class !== "function") return [];
  const own = Object.hasOwn(Class, "DEFAULT_OPTIONS") ? [(Class as typeof ApplicationV2).DEFAULT_OPTIONS] : [];
  return [...defaultsOf(Object.getPrototypeOf(Class)), ...own];
}

/** A window. Renders and closes are queued, so that they never overlap. */
export class ApplicationV2 {
  static DEFAULT_OPTIONS: Source = {
    id: "app-{id}",
    tag: "div",
    window: { title: "", frame: true, positioned: true },
    position: { width: "auto", height: "auto" },
    actions: {},
  };

  readonly options: ApplicationOptions;
  readonly id: string;
  #frame: HTMLElement | undefined;
  /** A window that was moved opens there again. */
  #corner: Position | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(given: Source = {}) {
    const layers = [...defaultsOf(this.constructor), given];
    const classes = layers.flatMap((layer) => (layer.classes ?? []) as string[]);
    this.options = [...layers, { classes }].reduce(mergeObject, {}) as unknown as ApplicationOptions;
    this.id = this.options.id.replace("{id}", randomId());
  }

  get title(): string {
    return game.i18n.localize(this.options.window.title);
  }

  get rendered(): boolean {
    return this.#frame !== undefined;
  }

  get element(): HTMLElement | undefined {
    return this.#frame;
  }

  /** Without `force`, a closed window stays closed. */
  render(options: { force?: boolean } = {}): Promise<this> {
    return this.#enqueue(async () => {
      if (!this.#frame && !options.force) return;
      const context = (await this._prepareContext?.(options)) ?? {};
      const parts = (await this._renderHTML?.(context)) ?? [];
      const frame = this.#frame ?? this.#createFrame();
      this._replaceHTML(parts, frame.querySelector(".window-content") ?? frame);
      if (!this.#frame) this.#open(frame);
      await this._onRender?.(context, options);
    });
  }

  close(options: Source = {}): Promise<this> {
    return this.#enqueue(() => {
      if (!this.#frame) return;
      this.#frame.remove();
      this.#frame = undefined;
      this._onClose?.(options);
    });
  }

  setPosition({ left = 0, top = 0 }: Position): void {
    this.#corner = { left, top };
    if (this.#frame) place(this.#frame, left, top);
  }

  _prepareContext?(options: Source): Promise<Source> | Source;

  _renderHTML?(context: Source): Promise<Element[]> | Element[];

  _replaceHTML(parts: Element[], content: Element): void {
    content.replaceChildren(...parts);
  }

  _onRender?(context: Source, options: Source): Promise<void> | void;

  _onClose?(options: Source): void;

  #enqueue(work: () => unknown): Promise<this> {
    const done = this.#queue.then(work).then(() => this);
    this.#queue = done.catch(() => undefined);
    return done;
  }

  #createFrame(): HTMLElement {
    const { tag, classes, window } = this.options;
    const frame = element([tag, ...classes].join("."), { id: this.id, onclick: (event) => this.#dispatch(event) });
    if (!window.frame) return frame;
    const label = game.i18n.localize("NPCTACTICIAN.Sandbox.close");
    const close = element(
      "button.header-control",
      { type: "button", "data-action": "close", "aria-label": label },
      "✕",
    );
    const header = element("header.window-header", {}, element("h1.window-title", {}, this.title), close);
    header.addEventListener("pointerdown", (event) => drag(frame, event, (corner) => this.setPosition(corner)));
    frame.addEventListener("pointerdown", () => (frame.style.zIndex = String(++topmost)));
    frame.classList.add("application");
    frame.append(header, element("section.window-content"));
    return frame;
  }

  #open(frame: HTMLElement): void {
    const { position, window } = this.options;
    this.#frame = document.body.appendChild(frame);
    if (!window.positioned) return;
    for (const side of ["width", "height"] as const)
      if (position[side] !== "auto") frame.style[side] = `${position[side]}px`;
    frame.style.zIndex = String(++topmost);
    const { left = (innerWidth - frame.offsetWidth) / 2, top = (innerHeight - frame.offsetHeight) / 2 } =
      this.#corner ?? position;
    place(frame, left, top);
  }

  #dispatch(event: Event): void {
    const target = (event.target as Element).closest<HTMLElement>("[data-action]");
    if (target?.dataset.action === "close") void this.close();
    else if (target) this.options.actions[target.dataset.action!]?.call(this, event, target);
  }
}

function place(frame: HTMLElement, left: number, top: number): void {
  const within = (value: number, room: number): number => Math.round(Math.max(0, Math.min(value, room)));
  frame.style.left = `${within(left, innerWidth - frame.offsetWidth)}px`;
  frame.style.top = `${within(top, innerHeight - frame.offsetHeight)}px`;
}

function drag(frame: HTMLElement, start: PointerEvent, move: (corner: Position) => void): void {
  if ((start.target as Element).closest("button")) return;
  const { left, top } = frame.getBoundingClientRect();
  const dragging = new AbortController();
  const follow = ({ x, y }: PointerEvent): void => move({ left: left + x - start.x, top: top + y - start.y });
  addEventListener("pointermove", follow, { signal: dragging.signal });
  addEventListener("pointerup", () => dragging.abort(), { once: true });
}
