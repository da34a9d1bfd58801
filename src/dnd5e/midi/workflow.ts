/** One use of an activity through Midi-QOL. */
import { message, TacticianError } from "../../engine/message.js";
import type { Action } from "../../engine/model/action.js";
import type { RollMode } from "../../engine/model/vocabulary.js";
import type { Activity, Data, SystemToken } from "../perform/documents.js";
import { midiApi, type Workflow } from "./host.js";

interface Use {
  readonly token: SystemToken;
  readonly activity: Activity;
  readonly action: Action;
  readonly targets: readonly SystemToken[];
  readonly mode: RollMode;
}

let workflowsRunning = 0;

/** While this holds, changes to hit points and new chat cards are the module's doing, though they carry no mark of it. */
export function isMidiRolling(): boolean {
  return workflowsRunning > 0;
}

function midiOptions({ action, targets, mode }: Use): Data {
  return {
    targetUuids: targets.map(({ uuid }) => uuid),
    ignoreUserTargets: true,
    workflowOptions: {
      targetConfirmation: "none",
      autoRollAttack: true,
      autoRollDamage: "onHit",
      fastForwardAttack: true,
      fastForwardDamage: true,
      // Without one, a weapon with several modes opens a dialog.
      attackMode: action.source?.attackMode,
      // Advantage does not stack, so it counts once even if Midi-QOL finds it too.
      advantage: mode === "advantage",
      disadvantage: mode === "disadvantage",
      // The rules have already marked a reaction as used, and a legendary attack is none.
      notReaction: true,
    },
  };
}

/** Midi-QOL's time limit does not cancel the use, so after a failure nothing may be tried again. */
export async function runWorkflow(use: Use, usage: Data, dialog: Data, card: Data): Promise<Workflow> {
  const values = { name: use.token.name, action: use.action.name };
  const midi = midiApi();
  if (typeof midi.completeActivityUse !== "function") throw new TacticianError(message("Midi.missing", values));
  let workflow: Workflow | undefined;
  workflowsRunning++;
  try {
    workflow = await midi.completeActivityUse(use.activity, { ...usage, midiOptions: midiOptions(use) }, dialog, card);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw new TacticianError(message("Midi.failed", { ...values, cause }));
  } finally {
    workflowsRunning--;
  }
  if (!workflow) throw new TacticianError(message("Midi.noResult", values));
  if (workflow.aborted) throw new TacticianError(message("Midi.aborted", values));
  return workflow;
}
