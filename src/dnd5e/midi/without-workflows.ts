import { findActivity } from "../perform/activities.js";
import { concentrationOf } from "../perform/concentration.js";
import type { Data, SystemActor, SystemToken } from "../perform/documents.js";
import { whileListening } from "../perform/host.js";
import type { SystemTable } from "../perform/table.js";
import { isMidiOn, type MidiActivity } from "./host.js";

/** Midi-QOL marks the dead and ends concentration as soon as it sees cause, and can get there first. */
async function unlessForestalled(work: Promise<void>, isDone: () => boolean): Promise<void> {
  try {
    await work;
  } catch (error) {
    if (!isDone()) throw error;
  }
}

/**
 * Plays beside Midi-QOL without calling on it. Using an activity would start a workflow that nobody finishes, so an
 * action is only paid for and announced. Its rolls, made outside a workflow, are dnd5e's own.
 */
export function withoutWorkflows<Kind extends SystemTable>(
  table: Kind,
  tokenOf: (id: string) => SystemToken | null | undefined,
): Kind {
  if (!isMidiOn()) return table;
  const actorOf = (id: string): SystemActor | undefined => tokenOf(id)?.actor ?? undefined;
  const changed: Partial<SystemTable> = {
    async begin(request) {
      const { id, action } = request;
      const actor = actorOf(id);
      const activity: MidiActivity | undefined = actor && findActivity(actor, action.source);
      if (!activity || activity.isMidiActivity === false) return table.begin(request);
      const begun = await table.begin({ ...request, action: { ...action, source: { itemId: activity.item.id } } });
      // The attack roll spends ammunition itself.
      const ammunition = (action.spends ?? []).filter(({ resource }) => resource.startsWith("quantity."));
      if (begun === "begun" && activity.type === "attack" && ammunition.length > 0) {
        await table.spend({ id, spends: ammunition.map(({ resource, amount }) => ({ resource, amount: -amount })) });
      }
      return begun;
    },

    applyDamage(request) {
      const silenceMidi = (updated: SystemActor, _changes: Data, options: Data): void => {
        if (updated.uuid === actorOf(request.id)?.uuid) options.noConcentrationCheck = true;
      };
      return whileListening("preUpdateActor", silenceMidi, () => table.applyDamage(request));
    },

    change(request) {
      const isDone = (): boolean => request.change.dead === true && actorOf(request.id)?.statuses.has("dead") === true;
      return unlessForestalled(table.change(request), isDone);
    },

    endConcentration(request) {
      const actor = actorOf(request.id);
      return unlessForestalled(table.endConcentration(request), () => actor !== undefined && !concentrationOf(actor));
    },
  };
  return { ...table, ...changed };
}
