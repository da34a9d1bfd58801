import { display, type PlanView, type Question, show } from "../display.js";
import { setting } from "../settings.js";
import { within } from "../waiting.js";

/** The key of the option that declines. */
export const DECLINE = "decline";

const answerers = new Map<number, (key: string) => void>();
let lastId = 0;

interface PromptOptions {
  readonly seconds?: number;
  readonly signal?: AbortSignal;
  readonly plan?: PlanView;
}

/** Asks the user of this client. The answer is an option's key, or `undefined` once the countdown has run out. */
export async function prompt(question: Question, options: PromptOptions = {}): Promise<string | undefined> {
  const { seconds = setting("promptSeconds"), signal, plan } = options;
  if (signal?.aborted) return undefined;
  const id = ++lastId;
  const answered = new Promise<string>((resolve) => answerers.set(id, resolve));
  show({ prompts: [...display().prompts, { ...question, id, plan, deadline: Date.now() + seconds * 1000 }] });
  const key = await within(seconds * 1000, answered, signal);
  answerers.delete(id);
  show({ prompts: display().prompts.filter((open) => open.id !== id) });
  return key;
}

/** A late answer, and one that was not on offer, is ignored. */
export function answerPrompt(id: number, key: string): void {
  if (
    isOffered(
      display().prompts.find((open) => open.id === id),
      key,
    )
  )
    answerers.get(id)?.(key);
}

export function isOffered(question: Question | undefined, key: unknown): key is string {
  return !!question?.options.some((option) => option.key === key);
}
