/** Hands one action to Midi-QOL, and takes stock of what it did. */
import { combatantOf, findCombatant } from "../../engine/rules/creature/creature.js";
import type { EffectTemplate } from "../../engine/model/effect.js";
import type { AsyncTable, Table } from "../../engine/rules/procedure/table.js";
import { evaluateSituationalModifiers } from "../../engine/rules/modifiers/situational-modifiers.js";
import type { SimulationState } from "../../engine/model/state.js";
import type { RollMode } from "../../engine/model/vocabulary.js";
import type { ActivityUse } from "../perform/activities.js";
import type { HostEffect, SystemToken } from "../perform/documents.js";
import { effectFlag } from "../perform/effects/effect-flag.js";
import { whileListening } from "../perform/host.js";
import { actionOf, readMessage, type MessageFacts } from "../perform/messages.js";
import type { SystemTable } from "../perform/table.js";
import type { BeginRequest } from "./delegation.js";
import type { MidiActivity, Workflow } from "./host.js";
import { Replay } from "./replay.js";
import { runWorkflow } from "./workflow.js";

interface Setting {
  readonly table: AsyncTable;
  readonly tokenOf: (id: string) => SystemToken | null | undefined;
  readonly token: SystemToken;
  readonly activity: MidiActivity;
  /** Before the action. */
  readonly state: SimulationState;
}

export interface HandedOver {
  /** The creature that acted. */
  readonly id: string;
  readonly replay: Replay;
  /** If Midi-QOL has applied this effect, notes on it when the rules end it, and says so. */
  adopt(request: Parameters<Table["addEffect"]>[0]): Promise<boolean>;
}

function modeOf(state: SimulationState, { id, action, step }: BeginRequest): RollMode {
  const [targetId] = step.targets;
  if (!action.attack || targetId === undefined) return "normal";
  const [self, target] = [combatantOf(state, id), combatantOf(state, targetId)];
  return evaluateSituationalModifiers({ state, self, target, action }).mode;
}

/** A reaction taken at Midi-QOL's prompt reaches its ledger only under some settings, so the module's own notes it. */
async function noteReactions(
  { table, tokenOf, state }: Setting,
  id: string,
  cards: readonly MessageFacts[],
): Promise<void> {
  for (const creature of state.combatants) {
    const own = cards.filter(
      ({ kind, actorUuid }) => kind === "usage" && actorUuid === tokenOf(creature.id)?.actor?.uuid,
    );
    const reacted = own.some((card) => actionOf(card, creature.profile.actions)?.cost === "reaction");
    if (reacted && creature.id !== id) await table.change({ id: creature.id, change: { reactionUsed: true } });
  }
}

function isCopyOf(template: EffectTemplate, effect: HostEffect, { actor }: SystemToken): boolean {
  const { conditions: [condition] = [], source } = template;
  if (condition) return effect.statuses.has(condition);
  return (
    effect.name === (actor?.items.get(source?.itemId ?? "")?.effects.get(source?.effectId ?? "")?.name ?? template.name)
  );
}

/** Gives nothing if the action could not be begun. */
export async function handOver(setting: Setting, request: BeginRequest): Promise<HandedOver | undefined> {
  const { table, tokenOf, token, activity, state } = setting;
  const { id, action, step } = request;
  const targets = step.targets.flatMap((targetId) => {
    const target = tokenOf(targetId);
    return target ? [{ targetId, target }] : [];
  });
  const cards: MessageFacts[] = [];
  const effects = new Set<HostEffect>();
  const noteCard = (card: object): void => void cards.push(...[readMessage(card) ?? []].flat());
  const noteEffect = (effect: HostEffect): void => void effects.add(effect);
  const use = { token, activity, action, targets: targets.map(({ target }) => target), mode: modeOf(state, request) };
  let workflow: Workflow | undefined;
  const throughMidi: ActivityUse = async (_activity, usage, dialog, card) => {
    workflow = await runWorkflow(use, usage, dialog, card);
    return {};
  };
  const begin: SystemTable["begin"] = table.begin;
  await whileListening({ createChatMessage: noteCard, createActiveEffect: noteEffect }, () =>
    begin({ ...request, use: throughMidi }),
  );
  if (!workflow) return undefined;
  await noteReactions(setting, id, cards);

  const now = await table.read(null);
  const replayed = targets.flatMap(({ targetId, target }) => {
    const after = findCombatant(now, targetId);
    return after ? [{ tokenId: target.id, before: combatantOf(state, targetId), after }] : [];
  });
  return {
    id,
    replay: new Replay(activity, workflow, replayed),
    async adopt({ id: bearerId, effect: template, sourceId }) {
      const borne = [...(tokenOf(bearerId)?.actor?.effects ?? [])];
      const copy = borne.find((effect) => effects.has(effect) && isCopyOf(template, effect, token));
      if (!copy) return false;
      effects.delete(copy);
      await copy.update({ flags: effectFlag({ ...template, sourceId }) });
      return true;
    },
  };
}
