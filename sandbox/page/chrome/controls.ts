import { element } from "../../host/applications/element.js";
import type { Client } from "../../host/client.js";
import { escapeHTML } from "../../host/globals.js";
import type { Change } from "../../host/store.js";
import { describeError } from "../texts.js";

/** Runs what the user asked for, and shows why if it fails. */
export async function attempt(client: Client, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    client.notifications.error(escapeHTML(describeError(error)));
  }
}

export function select(
  attributes: Record<string, string>,
  choices: Readonly<Record<string, string>>,
  chosen: string,
  choose: (value: string) => unknown,
): HTMLElement {
  const onchange = ({ target }: Event): void => {
    const field = target as HTMLSelectElement;
    // Keys reach the module only while no field has the focus.
    field.blur();
    choose(field.value);
  };
  const options = Object.entries(choices).map(([value, label]) =>
    element("option", { value, selected: value === chosen }, label),
  );
  return element("select", { ...attributes, onchange }, ...options);
}

/** Draws now, and again after each batch of the named hooks or of changes to anything but the chat. */
export function drawOnChange(client: Client, hooks: readonly string[], draw: () => void): void {
  let due = false;
  const schedule = (): void => {
    if (due) return;
    due = true;
    setTimeout(() => {
      due = false;
      draw();
    });
  };
  client.hooks.on("sandbox.change", ({ type }: Change) => type !== "ChatMessage" && schedule());
  for (const hook of hooks) client.hooks.on(hook, schedule);
  draw();
}
