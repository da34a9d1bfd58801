import type { Message } from "../../engine/message.js";
import type { Action } from "../../engine/model/action.js";
import type { AsyncTable, D20Result } from "../../engine/rules/procedure/table.js";
import { findActivity } from "../perform/activities.js";
import type { SystemActor, SystemToken } from "../perform/documents.js";
import { isConcealed, isSecretAction } from "../perform/secrecy.js";
import { canDelegate } from "./delegation.js";
import { handOver, type HandedOver } from "./hand-over.js";
import { isMidiOn, midiApi, midiHandlesConcentration, type MidiActivity } from "./host.js";
import { othersPromptFor } from "./prompts.js";
import { isApplied, type MidiRoll } from "./replay.js";
import { withoutWorkflows } from "./without-workflows.js";
import type { TriggerEvent } from "../../engine/model/event.js";

/**
 * Shares a table with Midi-QOL, so that nothing happens twice and nothing is lost. Without it, this is the table itself.
 * An action that is handed over is begun with its `Rolled`, and `onRoll` hears of each change to that.
 */
export function withMidi(
  table: AsyncTable,
  tokenOf: (id: string) => SystemToken | null | undefined,
  onRoll?: () => unknown,
): AsyncTable {
  if (!isMidiOn()) return table;
  const alone = withoutWorkflows(table, tokenOf);
  const actorOf = (id: string): SystemActor | undefined => tokenOf(id)?.actor ?? undefined;
  const playedAlone = new WeakSet<Action>();
  let last: HandedOver | undefined;
  let nextLine: Message | undefined;

  const told = (roll: MidiRoll | undefined): D20Result | undefined => {
    nextLine = roll?.line;
    return roll?.result;
  };
  /** What people do by hand goes through Midi-QOL. Damage that comes from no action, such as an aura's, does not. */
  const isInWorkflow = ({ action, event }: TriggerEvent): boolean =>
    action ? !playedAlone.has(action) && !last?.replay.hasNotAsked : event !== "damaged";

  return {
    ...alone,

    async begin(request) {
      const { id, action } = request;
      const [token, actor] = [tokenOf(id), actorOf(id)];
      const activity: MidiActivity | undefined = actor && findActivity(actor, action.source);
      last = undefined;
      playedAlone.add(action);
      if (!token || !activity || activity.isMidiActivity === false) return alone.begin(request);
      const state = await table.read(null);
      // A workflow's card is public, and names the creature and all its targets.
      const isSecret =
        isSecretAction(token, request, state) ||
        request.step.targets.some((targetId) => {
          const target = tokenOf(targetId);
          return target && isConcealed(target, targetId, state);
        });
      if (isSecret || !canDelegate(state, request, activity, actorOf)) return alone.begin(request);
      playedAlone.delete(action);
      last = await handOver({ table, tokenOf, token, activity, state, onRoll }, request);
      return last ? "begun" : "refused";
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
      const applied = last?.replay.hasApplied(id) ? damage.filter(isApplied) : [];
      const own = damage.filter((part) => !applied.includes(part as never));
      const taken = applied.length > 0 ? (last?.replay.tellDamage(id, applied, factor) ?? 0) : 0;
      return own.length > 0 ? taken + (await alone.applyDamage({ id, damage: own, factor })) : taken;
    },

    async heal(request) {
      if (!last?.replay.tellHealing(request.id)) await table.heal(request);
    },

    async addEffect(request) {
      if (last?.id !== request.sourceId || !(await last.adopt(request))) await table.addEffect(request);
    },

    async change(request) {
      const actor = actorOf(request.id);
      await table.change(request);
      if (actor && request.change.reactionUsed) await midiApi().setReactionUsed?.(actor);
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
