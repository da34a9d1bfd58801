/** `Activity#use`: spend, concentrate, post the card, and go on to a roll unless told not to. */
import { applyMode, selectedMode } from "../chat-modes.js";
import { escapeHTML } from "../globals.js";
import type { Source } from "../source.js";
import type { Activity } from "./activity.js";
import { messageFor } from "./chat-message.js";
import { paymentsFor, type Consume } from "./consumption.js";
import type { MessageConfig } from "./data.js";
import { dismissDialog, inBackground, isSix } from "./habits.js";

export interface Usage extends Source {
  cause?: Activity;
  concentration?: { begin?: boolean };
  consume?: Consume | boolean;
  create?: false | { measuredTemplate?: boolean };
  spell?: { slot?: string };
  subsequentActions?: boolean;
}

export interface UsageResults {
  effects: unknown[];
  message: unknown;
}

const NEEDS_INTERACTION = ["cast", "summon", "transform", "enchant"];

/** The slot never moves up by itself to one that is free. */
function slotFor({ item }: Activity, { spell }: Usage): string {
  const { level, method, linkedActivity } = item.system;
  return spell?.slot ?? (method === "pact" ? "pact" : `spell${linkedActivity?.spell?.level ?? level}`);
}

/** Gives the card's `deltas`, or `false` if too little is left. */
async function spend(activity: Activity, usage: Usage): Promise<Source | null | false> {
  const { consume = true, cause = activity.item.system.linkedActivity } = usage;
  if (consume === false) return null;
  const payments = paymentsFor(activity, consume === true ? {} : consume, slotFor(activity, usage), cause);
  if (!payments.every((payment) => payment !== undefined)) {
    activity.actor.client.notifications.error(`${activity.item.name} has too few uses or slots left.`);
    return false;
  }
  for (const { document, changes } of payments)
    await (changes === "delete" ? document.delete() : document.update(changes));
  return payments.length > 0 ? { actor: [], item: {} } : null;
}

async function concentrate({ actor, item, duration }: Activity, { concentration }: Usage): Promise<string | undefined> {
  const tracked = duration?.concentration && !actor.client.settings.get("dnd5e", "disableConcentration");
  if (!tracked || concentration?.begin === false) return undefined;
  const [previous] = actor.concentration.effects;
  const effect = await actor.beginConcentrating(item);
  if (previous) await actor.endConcentration(previous);
  return effect?.id;
}

/** It resolves to `undefined`, without throwing, when it refuses. */
export async function useActivity(
  activity: Activity,
  usage: Usage,
  dialog: Source,
  message: MessageConfig,
): Promise<UsageResults | undefined> {
  const { actor, item, type } = activity;
  const { client } = actor;
  client.hostCall("Activity#use");
  if (!actor.isOwner || !activity.canUse) return void client.notifications.error(`${item.name} cannot be used.`);
  if (!client.hooks.call("dnd5e.preUseActivity", activity, usage, dialog, message)) return undefined;
  if (dialog.configure !== false || NEEDS_INTERACTION.includes(type)) return void dismissDialog(client, "usage");
  const deltas = await spend(activity, usage);
  if (deltas === false) return undefined;
  const concentration = await concentrate(activity, usage);

  const level = activity.requiresSpellSlot ? actor.system.spells?.[slotFor(activity, usage)]?.level : undefined;
  const scaling = level ? level - item.system.level! : 0;
  const system = { deltas, scaling, concentration, [isSix(client) ? "level" : "spellLevel"]: level };
  const { data } = messageFor(actor, { kind: "usage", flavor: "", activity, system }, message);
  const draft = { content: `<p>${escapeHTML(item.name)}</p>`, ...data };
  applyMode(client, draft, message.rollMode ?? selectedMode(client));
  const card = message.create === false ? draft : await client.createDocument("ChatMessage", draft);
  const results = { effects: [], message: card };

  const placesTemplate = usage.create !== false && (usage.create?.measuredTemplate ?? activity.target?.template?.type);
  if (placesTemplate) dismissDialog(client, "template");
  if (!client.hooks.call("dnd5e.postUseActivity", activity, usage, results)) return results;
  if (usage.subsequentActions !== false && ["attack", "damage", "heal"].includes(type)) {
    void inBackground(client, type === "attack" ? activity.rollAttack() : activity.rollDamage());
  }
  return results;
}
