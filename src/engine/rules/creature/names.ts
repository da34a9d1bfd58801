import { message, type Message } from "../../message.js";
import type { Action } from "../../model/action.js";
import type { Layer } from "../../model/effect.js";

export function nameOfAction(action: Pick<Action, "id" | "name">): string | Message {
  return action.name || message(`Action.${action.id}`);
}

export function nameOfLayer(layer: Layer): string | Message {
  const condition = layer.conditions?.[0];
  return layer.name || (condition ? message(`Condition.${condition}`) : layer.id);
}

export function asMessage(text: string | Message): Message {
  return typeof text === "string" ? message("Modifier.named", { name: text }) : text;
}
