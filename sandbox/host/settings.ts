import type { Client } from "./client.js";
import { Model } from "./documents/model.js";
import type { Source } from "./source.js";

export interface SettingConfig {
  readonly name?: string;
  readonly hint?: string;
  readonly scope?: string;
  readonly config?: boolean;
  readonly type?: unknown;
  readonly default?: unknown;
  readonly choices?: Readonly<Record<string, string>>;
  readonly range?: { readonly min: number; readonly max: number; readonly step: number };
  readonly onChange?: (value: never) => unknown;
}

export interface MenuConfig {
  readonly name: string;
  readonly label: string;
  readonly hint?: string;
  readonly restricted?: boolean;
  readonly type: new () => { render(options: { force: boolean }): unknown };
}

/** Every value is a `Setting` document. A client setting has one for each user, which stands in for local storage. */
export class Settings {
  readonly settings = new Map<string, SettingConfig & { namespace: string; key: string }>();
  readonly menus = new Map<string, MenuConfig>();
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
    for (const hook of ["createSetting", "updateSetting"]) {
      client.hooks.on(hook, ({ id }: { id: string }) => this.#announce(id));
    }
  }

  register(namespace: string, key: string, config: SettingConfig): void {
    this.settings.set(`${namespace}.${key}`, { ...config, namespace, key });
  }

  registerMenu(namespace: string, key: string, config: MenuConfig): void {
    this.menus.set(`${namespace}.${key}`, config);
  }

  get(namespace: string, key: string): unknown {
    const stored = this.#client.collection("Setting");
    const setting = stored.get(this.#idOf(namespace, key)) ?? stored.get(`${namespace}.${key}`);
    const config = this.#configOf(namespace, key);
    const value: unknown = setting ? JSON.parse(setting._source.value as string) : config.default;
    const Type = config.type as typeof Model | undefined;
    return Type?.prototype instanceof Model ? new Type({ ...(value as Source) }) : value;
  }

  async set(namespace: string, key: string, value: unknown): Promise<unknown> {
    const data = { _id: this.#idOf(namespace, key), key: `${namespace}.${key}`, value: JSON.stringify(value) };
    const setting = this.#client.collection("Setting").get(data._id);
    if (data._id === data.key && !this.#client.user.isGM) throw new Error(`Only a GM may change ${data.key}.`);
    await (setting ? setting.update(data) : this.#client.createDocument("Setting", data, { keepId: true }));
    return value;
  }

  #configOf(namespace: string, key: string): SettingConfig {
    const config = this.settings.get(`${namespace}.${key}`);
    if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
    return config;
  }

  #idOf(namespace: string, key: string): string {
    const shared = this.#configOf(namespace, key).scope === "world";
    return shared ? `${namespace}.${key}` : `${namespace}.${key}@${this.#client.userId}`;
  }

  #announce(id: string): void {
    for (const { namespace, key, onChange } of this.settings.values()) {
      if (this.#idOf(namespace, key) === id) onChange?.(this.get(namespace, key) as never);
    }
  }
}
