import { ApplicationV2 } from "../../host/applications/application.js";
import { element } from "../../host/applications/element.js";
import type { Client } from "../../host/client.js";
import { text } from "../texts.js";
import { attempt, select } from "./controls.js";

/** A field that stores a setting as soon as it is changed. `name` is `namespace.key`. */
export function settingField(client: Client, name: string, id = name): HTMLElement {
  const { namespace, key, choices, range } = client.settings.settings.get(name)!;
  const value = client.settings.get(namespace, key) as string | number | boolean;
  const store = (entered: string | boolean): unknown =>
    attempt(client, () => client.settings.set(namespace, key, typeof value === "number" ? Number(entered) : entered));
  if (choices) {
    const labels = Object.entries(choices).map(([choice, label]) => [choice, client.i18n.localize(label)] as const);
    return select({ id }, Object.fromEntries(labels), String(value), store);
  }
  const onchange = ({ target }: Event): void => {
    const field = target as HTMLInputElement;
    if (field.reportValidity()) store(field.type === "checkbox" ? field.checked : field.value);
  };
  if (typeof value === "boolean") return element("input", { id, type: "checkbox", checked: value, onchange });
  const limits = Object.fromEntries(Object.entries(range ?? {}).map(([limit, number]) => [limit, String(number)]));
  const type = typeof value === "number" ? "number" : "text";
  return element("input", { id, type, value: String(value), required: true, ...limits, onchange });
}

export class SettingsWindow extends ApplicationV2 {
  static override DEFAULT_OPTIONS = {
    id: "settings-config",
    window: { title: "NPCTACTICIAN.Sandbox.settings" },
    position: { width: 560 },
  };

  readonly #client: Client;

  constructor(client: Client) {
    super();
    this.#client = client;
  }

  override _renderHTML(): Element[] {
    const client = this.#client;
    const { isGM } = client.user;
    const settings = [...client.settings.settings]
      .filter(([, { config, scope }]) => config && (isGM || scope !== "world"))
      .map(([id, { name, hint }]) => this.#row(name, settingField(client, id), hint));
    const menus = [...client.settings.menus.values()]
      .filter(({ restricted }) => isGM || !restricted)
      .map(({ name, label, hint, type: Menu }) => {
        const onclick = (): unknown => new Menu().render({ force: true });
        return this.#row(name, element("button", { onclick }, client.i18n.localize(label)), hint);
      });
    const keys = [...client.keybindings.actions.values()]
      .filter(({ restricted }) => isGM || !restricted)
      .map(({ name, editable = [] }) => {
        const chords = editable.map(({ key, modifiers = [] }) => [...modifiers, key.replace(/^Key/, "")].join(" + "));
        return this.#row(name, element("kbd", {}, chords.join(", ")));
      });
    return [...menus, ...settings, ...(keys.length > 0 ? [element("h2", {}, text("keys")), ...keys] : [])];
  }

  #row(name = "", field: HTMLElement, hint?: string): HTMLElement {
    const { i18n } = this.#client;
    const label = element("label", { for: field.id }, i18n.localize(name));
    return element("div.form-group", {}, label, field, hint && element("p.hint", {}, i18n.localize(hint)));
  }
}
