import type { Client } from "./client.js";
import type { Source } from "./source.js";

/** Foundry 14 renames the setting of the chat's selector, and each of its values. */
const MODES = {
  13: { setting: "rollMode", public: "publicroll", gm: "gmroll", blind: "blindroll", self: "selfroll" },
  14: { setting: "messageMode", public: "public", gm: "gm", blind: "blind", self: "self" },
};

export function registerChatMode({ habits, settings }: Client): void {
  const modes = MODES[habits.generation];
  settings.register("core", modes.setting, { scope: "client", default: modes.public });
}

export function selectedMode({ habits, settings }: Client): string {
  return settings.get("core", MODES[habits.generation].setting) as string;
}

/** Sets who gets a message. A mode of the other generation is an error. */
export function applyMode(client: Client, data: Source, mode: string): Source {
  const { setting, ...modes } = MODES[client.habits.generation];
  if (!Object.values(modes).includes(mode)) throw new Error(`"${mode}" is no value of core.${setting}.`);
  const readers = mode === modes.self ? [client.user] : client.users.filter(({ isGM }) => isGM);
  return Object.assign(data, {
    whisper: mode === modes.public ? [] : readers.map(({ id }) => id),
    blind: mode === modes.blind,
  });
}
