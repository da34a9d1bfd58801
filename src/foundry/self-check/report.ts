import { type Message, message } from "../../engine/message.js";
import { localize, foundryVersion, systemVersion } from "../host/host.js";
import { causeOf } from "../notices.js";
import { within } from "../../dnd5e/perform/waiting.js";
import type { ProbeFinding, Probe } from "./probe.js";

const PROBE_SECONDS = 30;
const PASSED: ProbeFinding = { verdict: "passed", detail: message("SelfCheck.asExpected") };
const STALLED: ProbeFinding = { verdict: "failed", detail: message("SelfCheck.stalled", { seconds: PROBE_SECONDS }) };

export interface SelfCheckLine extends ProbeFinding {
  readonly name: Message;
}

export interface SelfCheckReport {
  readonly passed: boolean;
  /** Plain text, to paste into a bug report. It names no user, world or creature. */
  readonly text: string;
  readonly lines: readonly SelfCheckLine[];
}

/** A probe that throws or stalls has failed, and the others still run. */
export async function runProbes<Stage>(probes: readonly Probe<Stage>[], stage: Stage): Promise<SelfCheckLine[]> {
  const lines: SelfCheckLine[] = [];
  for (const probe of probes) {
    const run = async (): Promise<ProbeFinding> => (await probe.run(stage)) ?? PASSED;
    const finding = run().catch((error: unknown): ProbeFinding => ({ verdict: "failed", detail: causeOf(error) }));
    lines.push({ name: probe.name, ...((await within(PROBE_SECONDS * 1000, finding)) ?? STALLED) });
  }
  return lines;
}

export function reportOf(lines: readonly SelfCheckLine[]): SelfCheckReport {
  const passed = lines.every(({ verdict }) => verdict !== "failed");
  const modules = game.modules.filter(({ active }) => active).map(({ id, version }) => `${id} ${version}`);
  const rows = [
    passed ? message("SelfCheck.passed") : message("SelfCheck.failed"),
    message("SelfCheck.versions", { foundry: foundryVersion(), system: systemVersion(), modules }),
    ...lines.map(({ name, verdict, detail }) =>
      message("SelfCheck.line", { verdict: message(`SelfCheck.verdict.${verdict}`), name, detail }),
    ),
  ];
  return { passed, text: rows.map(localize).join("\n"), lines };
}
