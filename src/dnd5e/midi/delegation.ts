/** Which actions are handed to Midi-QOL: those that it plays to the end, with nothing of the rules lost on the way. */
import { combatantOf } from "../../engine/rules/creature/creature.js";
import type { Table } from "../../engine/rules/procedure/table.js";
import { availableReactions } from "../../engine/rules/targeting/reaction-options.js";
import { differsByPlace } from "../../engine/rules/odds/save-cover.js";
import { hasFeature, statsOf } from "../../engine/rules/creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../engine/model/state.js";
import { textAt, valueAt, type SystemActor } from "../perform/documents.js";
import { isOn, midiSettings, type MidiActivity } from "./host.js";
import { othersPromptFor } from "./prompts.js";
import type { Impact } from "../../engine/model/ability.js";
import type { TriggerEvent } from "../../engine/model/event.js";
import { damageIn, saveIn } from "../../engine/model/parts.js";
import { alterationsOf } from "../../engine/rules/mechanics/alteration.js";

export type BeginRequest = Parameters<Table["begin"]>[0];

/** The values of `autoApplyDamage` under which Midi-QOL changes everyone's hit points without a click. */
const APPLIES_DAMAGE = ["yes", "yesCard", "yesCardMisses"];
const APPLIES_DAMAGE_TO_NPCS = "yesCardNPC";
const ROLLING_TYPES = ["attack", "save", "damage", "heal"];

/** The activities that one workflow rolls. */
function rolledBy(activity: MidiActivity): MidiActivity[] {
  return activity.otherActivity ? [activity, activity.otherActivity] : [activity];
}

export function hasSave(activity: MidiActivity): boolean {
  return rolledBy(activity).some(({ type }) => type === "save");
}

function changesHitPoints(activity: MidiActivity): boolean {
  return ROLLING_TYPES.includes(activity.type) && activity.getDamageConfig({}).rolls.length > 0;
}

/** Midi-QOL would wait for someone to place a template, and it rolls once where darts and rays roll several times. */
function hasPlainTargets(
  { action: { targeting, attack }, step: { targets } }: BeginRequest,
  activity: MidiActivity,
): boolean {
  if (textAt(activity, "target.template.type") || targeting.type === "area" || targeting.type === "teleport")
    return false;
  return attack ? targets.length === 1 : new Set(targets).size === targets.length;
}

/** The item's own numbers are what the plan counted on: unconditional, uncorrected, and with the same outcome on a save. */
function rollsAsPlanned(activity: MidiActivity, impacts: readonly Impact[]): boolean {
  if (!changesHitPoints(activity)) return true;
  const impact = impacts.find(({ source }) => source?.activityId === activity.id);
  if (!impact || impact.if || impact.on || impact.oncePerTurn || impact.spends) return false;
  return (
    (saveIn(impact)?.half ?? false) === (activity.type === "save" && valueAt(activity, "damage.onSave") === "half")
  );
}

function hasProperty({ item }: MidiActivity, property: string): boolean {
  return [...((valueAt(item, "system.properties") as Iterable<string> | undefined) ?? [])].includes(property);
}

/** Midi-QOL opens a dialog for these, whatever its caller asks for. */
function forcesDialog(activity: MidiActivity): boolean {
  const { forceRollDialog, forceDamageDialog, forceConsumeDialog, chooseEffects } = activity.midiProperties ?? {};
  if ([forceRollDialog, forceDamageDialog, forceConsumeDialog].includes("always") || chooseEffects) return true;
  const { rolls = [] } = changesHitPoints(activity) ? activity.getDamageConfig({}) : {};
  if (rolls.some(({ options: { types = [] } }) => [...types].length > 1)) return true;
  if (activity.type !== "attack") return false;
  if (hasProperty(activity, "thr") && forceRollDialog !== "never") return true;
  const { confirm = false, proceed = true } = (hasProperty(activity, "amm") && activity.confirmAmmunition) || {};
  return confirm || !proceed;
}

function isAutomated(activity: MidiActivity, targets: readonly Combatant[]): boolean {
  const { autoCheckHit, autoCheckSaves, autoApplyDamage = "", waitForDamageApplication } = midiSettings();
  if (activity.type === "attack" && !isOn(autoCheckHit)) return false;
  if (hasSave(activity) && !isOn(autoCheckSaves)) return false;
  if (!rolledBy(activity).some(changesHitPoints)) return true;
  const sparesNobody = autoApplyDamage === APPLIES_DAMAGE_TO_NPCS && targets.every(({ profile }) => !profile.character);
  return (APPLIES_DAMAGE.includes(autoApplyDamage) || sparesNobody) && waitForDamageApplication !== false;
}

/** These change what a save does, and come too late once Midi-QOL has applied it. */
function answersSaves(target: Combatant): boolean {
  return Boolean(target.resources.legres) || hasFeature(target, "evasion") || hasFeature(target, "avoidance");
}

function triggersOf({ id, action, step }: BeginRequest): TriggerEvent[] {
  const damageTypes = action.impacts.flatMap(damageIn).map(({ type }) => type);
  const events = [
    ...(action.spellLevel === undefined ? [] : (["spell-cast"] as const)),
    ...(action.attack ? (["targeted", "attacked"] as const) : []),
    ...(action.impacts.some(saveIn) ? (["failed-save"] as const) : []),
    ...(damageTypes.length > 0 ? (["damaged"] as const) : []),
  ];
  return events.map((event) => ({ event, by: id, action, targets: step.targets, damageTypes }));
}

/** An automatic ability that alters an event would come after the workflow has applied the damage. */
function isAlteredBy(target: Combatant, request: BeginRequest): boolean {
  const events = triggersOf(request).map(({ event }) => event);
  return statsOf(target).abilities.some(
    ({ ability }) => events.includes(ability.when.event) && alterationsOf(ability).length > 0,
  );
}

/** A workflow cannot be held up for a reaction that only this module would ask about. */
function needsOwnPrompt(state: SimulationState, request: BeginRequest, actorOf: ActorOf): boolean {
  return triggersOf(request).some((trigger) =>
    state.combatants.some(({ id }) => {
      const actor = actorOf(id);
      const reactions = availableReactions(state, id, trigger);
      return actor && reactions.some((reaction) => !othersPromptFor({ id, actor }, reaction, trigger, true));
    }),
  );
}

type ActorOf = (id: string) => SystemActor | undefined;

export function canDelegate(
  state: SimulationState,
  request: BeginRequest,
  activity: MidiActivity,
  actorOf: ActorOf,
): boolean {
  const { action, step } = request;
  const targets = state.combatants.filter(({ id }) => step.targets.includes(id));
  const isSameKind = (activity.type === "attack") === (action.attack !== undefined);
  return (
    [...ROLLING_TYPES, "utility"].includes(activity.type) &&
    isSameKind &&
    hasPlainTargets(request, activity) &&
    rolledBy(activity).every((rolled) => rollsAsPlanned(rolled, action.impacts)) &&
    !rolledBy(activity).some(forcesDialog) &&
    isAutomated(activity, targets) &&
    !(hasSave(activity) && targets.some(answersSaves)) &&
    !targets.some((target) => differsByPlace(state, combatantOf(state, request.id), action, target)) &&
    !targets.some((target) => isAlteredBy(target, request)) &&
    !needsOwnPrompt(state, request, actorOf)
  );
}
