import type { Message } from "../../engine/message.js";
import type { PlanView } from "../worker/planner.js";
import { setting } from "../settings.js";
import { within } from "../../dnd5e/perform/waiting.js";

/** The key of the option that declines. */
export const DECLINE = "decline";

export interface Question {
  readonly kind: "reaction" | "save" | "resistance" | "legendary" | "damage" | "gaze" | "midi";
  readonly title: Message;
  readonly text: Message;
  /** One button each. Declining, where it is allowed, is one of them. */
  readonly options: readonly { readonly key: string; readonly label: Message }[];
  /** Never sent to a player. */
  readonly advice?: { readonly key: string; readonly reason: Message };
}

export interface Prompt extends Question {
  readonly id: number;
  /** When it closes by itself, as `Date.now()` counts. */
  readonly deadline: number;
  /** The legendary or lair action on offer. */
  readonly plan?: PlanView;
}

interface PromptOptions {
  readonly seconds?: number;
  readonly signal?: AbortSignal;
  readonly plan?: PlanView;
}

/** The questions that are open to the user of this client, about one fight or from the GM's client. */
export class Prompts {
  static #lastId = 0;

  open: readonly Prompt[] = [];
  readonly #answerers = new Map<number, (key: string) => void>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** The answer is an option's key, or `undefined` once the countdown has run out or the signal aborts. */
  async ask(question: Question, options: PromptOptions = {}): Promise<string | undefined> {
    const { seconds = setting("promptSeconds"), signal, plan } = options;
    if (signal?.aborted) return undefined;
    const id = ++Prompts.#lastId;
    const answered = new Promise<string>((resolve) => this.#answerers.set(id, resolve));
    this.open = [...this.open, { ...question, id, plan, deadline: Date.now() + seconds * 1000 }];
    this.#onChange();
    const key = await within(seconds * 1000, answered, signal);
    this.#answerers.delete(id);
    this.open = this.open.filter((prompt) => prompt.id !== id);
    this.#onChange();
    return key;
  }

  /** A late answer, and one that was not on offer, is ignored. */
  answer(id: number, key: string): void {
    const prompt = this.open.find((each) => each.id === id);
    if (isOffered(prompt, key)) this.#answerers.get(id)?.(key);
  }
}

export function isOffered(question: Question | undefined, key: unknown): key is string {
  return !!question?.options.some((option) => option.key === key);
}
