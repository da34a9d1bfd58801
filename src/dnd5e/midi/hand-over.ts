/** Hands one action to Midi-QOL, and takes stock of what it did. */
import { combatantOf, findCombatant } from "../../engine/rules/creature/creature.js";
import type { EffectTemplate } from "../../engine/model/effect.js";
import type { AsyncTable, D20Result, Table } from "../../engine/rules/procedure/table.js";
import { evaluateSituationalModifiers } from "../../engine/rules/modifiers/situational-modifiers.js";
import type { Combatant, SimulationState } from "../../engine/model/state.js";
import type { RollMode } from "../../engine/model/vocabulary.js";
import type { ActivityUse } from "../perform/activities.js";
import type { Activity, HostEffect, HostMessage, HostRoll, SystemActor, SystemToken } from "../perform/documents.js";
import { effectFlag } from "../perform/effects/effect-flag.js";
import { type Listeners, whileListening } from "../perform/host.js";
import { actionOf, readMessage } from "../perform/messages.js";
import type { BeginRequest } from "./delegation.js";
import type { MidiActivity } from "./host.js";
import { Replay } from "./replay.js";
import { damageOf, type Rolled, verdictsOf } from "./rolled.js";
import { runWorkflow } from "./workflow.js";

interface Setting {
  readonly table: AsyncTable;
  readonly tokenOf: (id: string) => SystemToken | null | undefined;
  readonly token: SystemToken;
  readonly activity: MidiActivity;
  /** Before the action. */
  readonly state: SimulationState;
  readonly onRoll?: () => unknown;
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

function isCopyOf(template: EffectTemplate, effect: HostEffect, { actor }: SystemToken): boolean {
  const { conditions: [condition] = [], source } = template;
  if (condition) return effect.statuses.has(condition);
  return (
    effect.name === (actor?.items.get(source?.itemId ?? "")?.effects.get(source?.effectId ?? "")?.name ?? template.name)
  );
}

/** The listeners that note the workflow's rolls as they come. A player's save is heard of only through its card. */
function noting(rolled: Rolled, { tokenOf, activity, state, onRoll }: Setting, { id, step }: BeginRequest): Listeners {
  const d20Of = ({ total, d20 }: HostRoll): D20Result => ({ total, natural: d20?.total ?? total });
  const playing = (actorUuid: string | undefined): Combatant[] =>
    state.combatants.filter((creature) => tokenOf(creature.id)?.actor?.uuid === actorUuid);
  const noteSave = (actorUuid: string | undefined, roll: HostRoll): void => {
    for (const saver of playing(actorUuid)) if (step.targets.includes(saver.id)) rolled.saves[saver.id] ??= d20Of(roll);
    onRoll?.();
  };
  return {
    "dnd5e.rollAttack": ([roll]: HostRoll[], { subject }: { subject: Activity }): void => {
      if (roll && subject.id === activity.id) rolled.attack = d20Of(roll);
      onRoll?.();
    },
    "dnd5e.rollDamage": (rolls: HostRoll[], { subject }: { subject: Activity }): void => {
      rolled.damage[subject.id] = damageOf(rolls);
      onRoll?.();
    },
    "dnd5e.rollSavingThrow": ([roll]: HostRoll[], { subject }: { subject: SystemActor }) =>
      roll && noteSave(subject.uuid, roll),
    createActiveEffect: (effect: HostEffect): void => {
      rolled.effects.push(effect.id);
      onRoll?.();
    },
    createChatMessage: (posted: HostMessage): void => {
      const card = readMessage(posted);
      if (card?.kind === "save" && posted.rolls[0]) noteSave(card.actorUuid, posted.rolls[0]);
      for (const other of card?.kind === "usage" ? playing(card.actorUuid) : [])
        if (other.id !== id && actionOf(card!, other.profile.actions)?.cost === "reaction")
          rolled.reacted.push(other.id);
    },
  };
}

/** Gives nothing if the action could not be begun. */
export async function handOver(setting: Setting, request: BeginRequest): Promise<HandedOver | undefined> {
  const { table, tokenOf, token, activity, state, onRoll } = setting;
  const { id, action, step } = request;
  const targets = new Map(step.targets.flatMap((each) => [tokenOf(each) ?? []].flat().map((target) => [each, target])));
  const rolled: Rolled = { saves: {}, damage: {}, effects: [], reacted: [] };
  const use: ActivityUse = async (_activity, ...configs) => {
    const given = { token, activity, action, targets: [...targets.values()], mode: modeOf(state, request) };
    const workflow = await whileListening(noting(rolled, setting, request), () => runWorkflow(given, ...configs));
    Object.assign(rolled, verdictsOf(workflow, activity, targets));
    await onRoll?.();
    return {};
  };
  const handed = { ...request, use, rolled };
  if ((await table.begin(handed)) === "refused") return undefined;
  // A reaction taken at Midi-QOL's prompt reaches its ledger only under some settings, so the module's own notes it.
  for (const reactor of rolled.reacted) await table.change({ id: reactor, change: { reactionUsed: true } });

  const now = await table.read(null);
  // A legendary action that makes a plain attack is paid for after the workflow, which a reload forestalls.
  const spends = action.spends?.filter(({ resource }) => resource === "legact");
  const [had, has] = [state, now].map((each) => findCombatant(each, id)?.resources.legact);
  if (spends?.length && had === has) await table.spend({ id, spends });
  const replayed = [...targets.keys()].flatMap((targetId) => {
    const after = findCombatant(now, targetId);
    return after ? [{ before: combatantOf(state, targetId), after }] : [];
  });
  const adopted = new Set<HostEffect>();
  return {
    id,
    replay: new Replay(activity, rolled, replayed),
    async adopt({ id: bearerId, effect: template, sourceId }) {
      const borne = [...(tokenOf(bearerId)?.actor?.effects ?? [])];
      const copy = borne.find(
        (effect) => rolled.effects.includes(effect.id) && !adopted.has(effect) && isCopyOf(template, effect, token),
      );
      if (!copy) return false;
      adopted.add(copy);
      await copy.update({ flags: effectFlag({ ...template, sourceId }) });
      return true;
    },
  };
}
