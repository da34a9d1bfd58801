/** The reactions for which Midi-QOL or Gambit's Premades has a prompt of its own. */
import type { Action } from "../../engine/model/action.js";
import { textAt, valueAt, type SystemActor } from "../perform/documents.js";
import { gambitsEnables, isOn, midiSettings } from "./host.js";
import type { TriggerEvent } from "../../engine/model/event.js";

export interface Reactor {
  readonly id: string;
  readonly actor: SystemActor;
}

/** Both modules watch every move. They hear of any other event only `inWorkflow`: when Midi-QOL rolls the action. */
export function othersPromptFor(
  { id, actor }: Reactor,
  reaction: Action,
  { event, targets }: TriggerEvent,
  inWorkflow: boolean,
): boolean {
  const settings = midiSettings();
  if (event === "leaves-reach") return gambitsEnables("Opportunity Attack") || settings.opportunityAttacks === "prompt";
  const item = actor.items.get(reaction.source?.itemId ?? "");
  if (!inWorkflow || !item || event === "failed-save") return false;
  // Gambit's finds only its own version of the spell.
  if (event === "spell-cast") return gambitsEnables("Counterspell") && !!textAt(item.flags, "gambits-premades.gpsUuid");

  const activities = [...(item.system.activities ?? [])];
  const isOffered = activities.some((activity) => textAt(activity, "activation.type") === "reaction");
  const asksOwner = isOn(valueAt(actor, "hasPlayerOwner") ? settings.doReactions : settings.gmDoReactions);
  const seesEvent = isOn(event === "damaged" ? settings.autoApplyDamage : settings.autoCheckHit);
  return targets.includes(id) && isOffered && asksOwner && seesEvent;
}
