import type { Message } from "../../engine/message.js";
import type { Action } from "../../engine/rules/action.js";
import type { AsyncTable, D20Result, TriggerEvent } from "../../engine/rules/procedure/table.js";
import { findActivity } from "../perform/activities.js";
import { concentrationOf } from "../perform/concentration.js";
import type { Data, SystemActor, SystemToken } from "../perform/documents.js";
import { whileListening } from "../perform/host.js";
import { canDelegate, type BeginRequest } from "./delegation.js";
import { handOver, type HandedOver } from "./hand-over.js";
import { isMidiOn, midiApi, midiHandlesConcentration, type MidiActivity } from "./host.js";
import { othersPromptFor } from "./prompts.js";
import { isApplied, type Verdict } from "./replay.js";

/** Midi-QOL marks the dead and ends concentration as soon as it sees cause, and can get there first. */
async function unlessForestalled(work: Promise<void>, isDone: () => boolean): Promise<void> {
  try {
    await work;
  } catch (error) {
    if (!isDone()) throw error;
  }
}

/**
 * Using an activity would start a workflow that nobody finishes, so the action is only paid for and announced. Its
 * rolls, made outside a workflow, are dnd5e's own.
 */
async function beginWithoutWorkflow(
  table: AsyncTable,
  request: BeginRequest,
  activity: MidiActivity,
): ReturnType<AsyncTable["begin"]> {
  const { id, action } = request;
  const begun = await table.begin({ ...request, action: { ...action, source: { itemId: activity.item.id } } });
  // The attack roll spends ammunition itself.
  const ammunition = (action.spends ?? []).filter(({ resource }) => resource.startsWith("quantity."));
  if (begun === "begun" && activity.type === "attack" && ammunition.length > 0) {
    await table.spend({ id, spends: ammunition.map(({ resource, amount }) => ({ resource, amount: -amount })) });
  }
  return begun;
}

/** Shares a table with Midi-QOL, so that nothing happens twice and nothing is lost. Without it, this is the table itself. */
export function withMidi(table: AsyncTable, tokenOf: (id: string) => SystemToken | null | undefined): AsyncTable {
  if (!isMidiOn()) return table;
  const actorOf = (id: string): SystemActor | undefined => tokenOf(id)?.actor ?? undefined;
  const playedAlone = new WeakSet<Action>();
  let last: HandedOver | undefined;
  let nextLine: Message | undefined;

  const told = (verdict: Verdict | undefined): D20Result | undefined => {
    nextLine = verdict?.line;
    return verdict?.result;
  };
  /** What people do by hand goes through Midi-QOL. Damage that comes from no action, such as an aura's, does not. */
  const isInWorkflow = ({ action, event }: TriggerEvent): boolean =>
    action ? !playedAlone.has(action) : event !== "damaged";

  return {
    ...table,

    async begin(request) {
      const { id, action } = request;
      const [token, actor] = [tokenOf(id), actorOf(id)];
      const activity: MidiActivity | undefined = actor && findActivity(actor, action.source);
      last = undefined;
      playedAlone.add(action);
      if (!token || !activity || activity.isMidiActivity === false) return table.begin(request);
      const state = await table.read(null);
      if (!canDelegate(state, request, activity, actorOf)) return beginWithoutWorkflow(table, request, activity);
      playedAlone.delete(action);
      last = await handOver({ table, tokenOf, token, activity, state }, request);
      return "begun";
    },

    async read(request) {
      const state = await table.read(request);
      return last?.replay.rewound(state) ?? state;
    },

    async rollAttack(request) {
      const replay = last?.id === request.id && !playedAlone.has(request.action) ? last.replay : undefined;
      return told(replay?.attackOn(request.targetId)) ?? table.rollAttack(request);
    },

    async rollSave(request) {
      const { id, concentration } = request;
      if (!concentration) return told(last?.replay.saveOf(id)) ?? table.rollSave(request);
      return told(midiHandlesConcentration() ? last?.replay.concentrationOf(id) : undefined) ?? table.rollSave(request);
    },

    async rollDamage(request) {
      return (last?.id === request.id ? last.replay.rolledFor(request.impact) : undefined) ?? table.rollDamage(request);
    },

    async applyDamage({ id, damage, factor }) {
      const [applied, own] = [damage.filter(isApplied), damage.filter((part) => !isApplied(part))];
      const taken = applied.length > 0 ? (last?.replay.tellDamage(id, applied, factor) ?? 0) : 0;
      if (own.length === 0) return taken;
      const silenceMidi = (updated: SystemActor, _changes: Data, options: Data): void => {
        if (updated.uuid === actorOf(id)?.uuid) options.noConcentrationCheck = true;
      };
      return (
        taken +
        (await whileListening("preUpdateActor", silenceMidi, () => table.applyDamage({ id, damage: own, factor })))
      );
    },

    async heal(request) {
      if (!last?.replay.tellHealing(request.id)) await table.heal(request);
    },

    async addEffect(request) {
      if (last?.id !== request.sourceId || !(await last.adopt(request))) await table.addEffect(request);
    },

    async change(request) {
      const actor = actorOf(request.id);
      const { dead, reactionUsed } = request.change;
      await unlessForestalled(table.change(request), () => dead === true && actor?.statuses.has("dead") === true);
      if (actor && reactionUsed) await midiApi().setReactionUsed?.(actor);
    },

    endConcentration(request) {
      const actor = actorOf(request.id);
      return unlessForestalled(table.endConcentration(request), () => actor !== undefined && !concentrationOf(actor));
    },

    async chooseReaction(request) {
      const { id, trigger } = request;
      const actor = actorOf(id);
      const isOurs = (option: Action): boolean =>
        !actor || !othersPromptFor({ id, actor }, option, trigger, isInWorkflow(trigger));
      const options = request.options.filter(isOurs);
      return options.length > 0 ? table.chooseReaction({ ...request, options }) : null;
    },

    report(line) {
      const shown = nextLine ?? line;
      nextLine = undefined;
      return table.report(shown);
    },
  };
}
