/** What a probe is, and the means by which it watches and judges the host. */
import { type Message, message, TacticianError } from "../../engine/message.js";
import type { HookName } from "../host/hooks.js";
import { whileListening } from "../../dnd5e/perform/host.js";

/** `noted` is for a behaviour that the module copes with either way. */
export type Verdict = "passed" | "failed" | "noted" | "skipped";

export interface ProbeFinding {
  readonly verdict: Verdict;
  readonly detail: Message;
}

/** It fails by throwing. Without a finding of its own, it has passed. */
export interface Probe<Stage> {
  readonly name: Message;
  run(stage: Stage): Promise<ProbeFinding | void> | ProbeFinding | void;
}

/** Facts are named as in the host's API, for whoever reads the bug report. */
type Facts = Readonly<Record<string, unknown>>;

const textOf = (value: unknown): string => JSON.stringify(value) ?? "undefined";

export function noted(facts: Facts, verdict: Verdict = "noted"): ProbeFinding {
  const seen = Object.entries(facts).map(([name, value]) => `${name} = ${textOf(value)}`);
  return { verdict, detail: message("SelfCheck.seen", { seen }) };
}

/** Each entry is what was found, then what should have been. */
export function demand(facts: Readonly<Record<string, readonly [found: unknown, expected: unknown]>>): void {
  for (const [what, values] of Object.entries(facts)) {
    const [found, expected] = [textOf(values[0]), textOf(values[1])];
    if (found !== expected) throw new TacticianError(message("SelfCheck.mismatch", { what, found, expected }));
  }
}

export interface Heard {
  readonly hook: string;
  readonly details: readonly unknown[];
}

/** The calls of some hooks, in order, while `work` runs. It can watch the list as it grows. */
export async function overhear(
  hooks: readonly HookName[],
  work: (heard: readonly Heard[]) => Promise<unknown>,
): Promise<Heard[]> {
  const heard: Heard[] = [];
  const listeners = hooks.map((hook) => [hook, (...details: unknown[]) => void heard.push({ hook, details })] as const);
  await whileListening(Object.fromEntries(listeners), () => work(heard));
  return heard;
}
