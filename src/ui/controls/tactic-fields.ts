import { TEMPERAMENTS } from "../../engine/model/state.js";
import { isNpc, setTactics, tacticsOf, type Tactics } from "../../foundry/flags.js";
import { modeChoiceOf, modeOf } from "../../foundry/fight/modes.js";
import type { Fight, TokenDoc } from "../../foundry/host/host.js";
import { MODES } from "../../foundry/settings.js";
import { choices, type SelectOption } from "../choices.js";
import { attempt } from "../../foundry/client.js";
import { say } from "../wording.js";
import type { TacticsHolder } from "../../foundry/host/flags.js";

export type Tactic = "mode" | "temperament";

export function nameOfMode(mode: string): string {
  return say(`Settings.mode.${mode}`);
}

/** The mode in effect, and what decided it. */
export function explainMode(token: TokenDoc, fight?: Fight): string {
  const [[chosen, level], mode] = [modeChoiceOf(token, fight), modeOf(token, fight)];
  return say(`Tactics.decidedBy.${mode === chosen ? level : "bar"}`, { mode: nameOfMode(mode) });
}

/** The choices for several documents at once. Where they differ, none of their values is selected. */
export function sharedChoices(entries: [string, string][], values: readonly (string | undefined)[]): SelectOption[] {
  return new Set(values).size > 1
    ? [{ value: "", label: say("Tactics.mixed"), selected: true, disabled: true }, ...choices(entries, null)]
    : choices(entries, values[0]);
}

export function tacticChoices(
  tactic: Tactic,
  holders: readonly TacticsHolder[],
  unset = say("Tactics.inherit"),
): SelectOption[] {
  const entries: [string, string][] =
    tactic === "mode"
      ? MODES.map((mode) => [mode, nameOfMode(mode)])
      : TEMPERAMENTS.map((temperament) => [temperament, say(`Tactics.explained.${temperament}`)]);
  return sharedChoices(
    [["", unset], ...entries],
    holders.map((holder) => tacticsOf(holder)[tactic]),
  );
}

export function changeTactics<Holder extends TacticsHolder>(
  holders: readonly Holder[],
  change: (holder: Holder) => Tactics,
): Promise<void> {
  return attempt(() => Promise.all(holders.map((holder) => setTactics(holder, change(holder)))));
}

export function pickTactic(tactic: Tactic, holders: readonly TacticsHolder[], value: string): Promise<void> {
  return changeTactics(holders, () => ({ [tactic]: value || undefined }));
}

/** A control on a selected token stands for every selected NPC, as Foundry's own do. */
export function withSelection(token: TokenDoc): TokenDoc[] {
  const selected = canvas.tokens?.controlled.map(({ document }) => document) ?? [];
  return (selected.includes(token) ? selected : [token]).filter(isNpc);
}
