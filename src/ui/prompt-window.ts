import { answerPrompt } from "../foundry/commands.js";
import { display, watchDisplay } from "../foundry/display.js";
import type { Prompt } from "../foundry/prompts/prompts.js";
import { localize } from "../foundry/host/host.js";
import { toldApart } from "./choices.js";
import { stepLines } from "./panel/step-lines.js";
import { TacticianWindow, templatePath } from "./window.js";
import { say } from "./wording.js";

const TICK_MS = 500;

/** One question with its countdown. It does not take the focus, or a key typed into the chat would answer it. */
class PromptWindow extends TacticianWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["npc-tactician-prompt"],
    window: { title: "NPCTACTICIAN.Panel.title" },
    actions: { answer: PromptWindow.#answer },
  };
  static override PARTS = { prompt: { template: templatePath("prompt") } };

  readonly #prompt: Prompt;
  readonly #opened = Date.now();
  #ticker: ReturnType<typeof setInterval> | undefined;

  constructor(prompt: Prompt, position: object) {
    super({ id: `npc-tactician-prompt-${prompt.id}`, position });
    this.#prompt = prompt;
  }

  static #answer(this: PromptWindow, _: Event, button: HTMLElement): void {
    void answerPrompt(this.#prompt.id, button.dataset.option!);
  }

  override get title(): string {
    return localize(this.#prompt.title);
  }

  /** The table is waiting for the answer, so Escape must not hide the question. */
  override close(): Promise<this> {
    return Promise.resolve(this);
  }

  finish(): void {
    clearInterval(this.#ticker);
    this.present(false);
  }

  protected override view(): object {
    const { text, options, advice, plan } = this.#prompt;
    const labels = toldApart(options.map(({ label }) => localize(label)));
    const advised = options.findIndex(({ key }) => key === advice?.key);
    return {
      text: localize(text),
      options: options.map(({ key }, index) => ({ key, label: labels[index], advised: index === advised })),
      advice: advice && advised >= 0 && { label: labels[advised], reason: localize(advice.reason) },
      steps: plan && stepLines(plan.state, plan.id, plan.chosen.steps),
    };
  }

  protected override _onRender(): Promise<void> {
    clearInterval(this.#ticker);
    if (this.isPresented) this.#ticker = setInterval(() => this.#tick(), TICK_MS);
    this.#tick();
    return super._onRender();
  }

  protected override onSettled(): void {
    this.stepAside(this.#prompt.plan ?? display().suggestion, "both");
  }

  #tick(): void {
    const left = Math.max(0, this.#prompt.deadline - Date.now());
    this.element.querySelector("progress")!.value = left / Math.max(1, this.#prompt.deadline - this.#opened);
    this.element.querySelector("[role=timer]")!.textContent = say("Prompt.seconds", {
      seconds: Math.ceil(left / 1000),
    });
  }
}

/** Pixels. Questions that are open together are fanned out, so that none hides another. */
const PLACE = { width: 340, top: 70, left: 110, stagger: 36 };

export function registerPrompts(): void {
  const open = new Map<number, PromptWindow>();
  watchDisplay(() => {
    const { prompts } = display();
    for (const [id, window] of open) {
      if (prompts.some((prompt) => prompt.id === id)) continue;
      window.finish();
      open.delete(id);
    }
    for (const prompt of prompts.filter(({ id }) => !open.has(id))) {
      const shift = open.size * PLACE.stagger;
      const window = new PromptWindow(prompt, { width: PLACE.width, top: PLACE.top + shift, left: PLACE.left + shift });
      open.set(prompt.id, window);
      window.present();
    }
  });
}
