import type { PlanView } from "../foundry/worker/planner.js";
import { MODULE_ID } from "../foundry/host/host.js";
import { IS_WORKER } from "../foundry/worker/worker.js";
import { clearestCorner, type ScreenCorner, cornersFor, screenPointsOf } from "./placement.js";

/** A worker has no host, and never makes a window. */
const HostWindow = IS_WORKER
  ? (Object as never)
  : foundry.applications.api.HandlebarsApplicationMixin(foundry.applications.api.ApplicationV2);

export type Field = HTMLInputElement | HTMLSelectElement;

export function templatePath(name: string): string {
  return `modules/${MODULE_ID}/templates/${name}.hbs`;
}

/** A window of one part, whose template shows `view`. */
export abstract class TacticianWindow extends HostWindow {
  static override DEFAULT_OPTIONS: object = { classes: [MODULE_ID] };

  /** Whether each `<details data-section>` was left open, which a new rendering would forget. */
  readonly #sections = new Map<string, boolean>();
  #wanted = false;
  #settled: Promise<unknown> = Promise.resolve();
  #queued = false;
  #shown = "";
  /** Where `stepAside` last left the window. Anywhere else is the user's choice. */
  #placed: ScreenCorner | undefined;

  protected abstract view(): object;

  protected onChange?(field: Field): void | Promise<void>;

  /** The user closed the window, as opposed to `present(false)`. */
  protected onDismiss?(): void;

  /** The window is open, up to date and in its place. */
  protected onSettled?(): void;

  get isPresented(): boolean {
    return this.#wanted;
  }

  /** Opens, refreshes or closes the window. A burst of calls costs one rendering, and the last call wins. */
  present(open = true): void {
    this.#wanted = open;
    if (this.#queued) return;
    this.#queued = true;
    this.#settled = this.#settled.then(() => this.#settle()).catch(console.error);
  }

  async #settle(): Promise<void> {
    this.#queued = false;
    if (!this.#wanted) {
      if (this.rendered) await super.close({ animate: false });
    } else if (!this.rendered) await this.render({ force: true });
    // Rendering closes an open list and swallows a click in progress, so it needs a reason.
    else if (JSON.stringify(this.view()) !== this.#shown) await this.render();
    if (this.#wanted && this.rendered) this.onSettled?.();
  }

  /** Moves to the corner that hides least of the plan and none of our other windows, unless the user has moved it. */
  protected stepAside(plan: PlanView | undefined, rows: "upper" | "both"): void {
    const box = this.element.getBoundingClientRect();
    if (this.#placed && Math.hypot(box.left - this.#placed.left, box.top - this.#placed.top) > 1) return;
    const others = [...document.querySelectorAll(`.application.${MODULE_ID}`)]
      .filter((other) => other !== this.element)
      .map((other) => other.getBoundingClientRect());
    const { left, top } = clearestCorner(box, cornersFor(box, rows), plan ? screenPointsOf(plan) : [], others);
    this.setPosition({ left, top });
    this.#placed = this.element.getBoundingClientRect();
  }

  override close(options?: object): Promise<this> {
    this.#wanted = false;
    this.onDismiss?.();
    return super.close(options);
  }

  protected override _prepareContext(): Promise<never> {
    const view = this.view();
    this.#shown = JSON.stringify(view);
    return Promise.resolve({ view } as never);
  }

  protected override _onRender(): Promise<void> {
    // A window that a person has opened takes the focus, once.
    if (this.element.matches(":not([tabindex]):has([data-takes-focus])")) {
      this.element.tabIndex = -1;
      this.element.focus();
    }
    for (const field of this.element.querySelectorAll<Field>("input, select")) {
      field.onchange = () => void this.onChange?.(field);
    }
    for (const details of this.element.querySelectorAll<HTMLDetailsElement>("details[data-section]")) {
      const section = details.dataset.section!;
      details.open = this.#sections.get(section) ?? details.open;
      details.ontoggle = () => this.#sections.set(section, details.open);
      // The section opens only after its click has been handled.
      details.querySelector("summary")!.onclick = () => setTimeout(() => details.scrollIntoView({ block: "nearest" }));
    }
    // A window that is redrawn all the time would lose a click whose button is replaced before the release.
    for (const button of this.element.querySelectorAll<HTMLElement>("[data-urgent]")) {
      button.onpointerdown = () => button.click();
    }
    return Promise.resolve();
  }
}
