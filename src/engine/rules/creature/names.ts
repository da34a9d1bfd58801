import { message, type Message } from "../../message.js";
import type { Action } from "../../model/action.js";
import type { EffectRules } from "../../model/effect.js";

export function nameOfAction(action: Pick<Action, "id" | "name">): string | Message {
  return action.name || message(`Action.${action.id}`);
}

const NAMED_AFTER_ACTION = ["help", "ready"];

export function nameOfEffect(effect: EffectRules): string | Message {
  const condition = effect.conditions?.[0];
  if (effect.name || condition) return effect.name || message(`Condition.${condition}`);
  return NAMED_AFTER_ACTION.includes(effect.id) ? message(`Action.${effect.id}`) : effect.id;
}

export function asMessage(text: string | Message): Message {
  return typeof text === "string" ? message("Modifier.named", { name: text }) : text;
}
