import type { ActivityUse } from "../perform/activities.js";
import { announce } from "../perform/chat.js";
import type { Data, SystemActor, SystemToken } from "../perform/documents.js";
import { whileListening } from "../perform/host.js";
import type { SystemTable } from "../perform/table.js";
import { isMidiOn, type MidiActivity } from "./host.js";

/**
 * Plays beside Midi-QOL without calling on it. Using an activity would start a workflow that nobody finishes, so an
 * action is only announced and paid for. Its rolls, made outside a workflow, are dnd5e's own.
 */
export function withoutWorkflows<Kind extends SystemTable>(
  table: Kind,
  tokenOf: (id: string) => SystemToken | null | undefined,
): Kind {
  if (!isMidiOn()) return table;
  const changed: Partial<SystemTable> = {
    begin(request) {
      const use: ActivityUse = async (activity: MidiActivity, usage, dialog, card) => {
        if (activity.isMidiActivity === false) return activity.use(usage, dialog, card);
        await announce(request.action.name, card);
        return {};
      };
      return table.begin({ ...request, use });
    },

    applyDamage(request) {
      const silenceMidi = (updated: SystemActor, _changes: Data, options: Data): void => {
        if (updated.uuid === tokenOf(request.id)?.actor?.uuid) options.noConcentrationCheck = true;
      };
      return whileListening({ preUpdateActor: silenceMidi }, () => table.applyDamage(request));
    },
  };
  return { ...table, ...changed };
}
