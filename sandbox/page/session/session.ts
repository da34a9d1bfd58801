import { habitsOf, type Habits } from "../../host/habits.js";
import { randomId } from "../../host/source.js";
import type { WorldData } from "../../host/store.js";
import type { TableSpec } from "../../setup/table-spec.js";
import { worldData } from "../../setup/world-data.js";
import { text } from "../texts.js";

/** What the tab that holds the world keeps over a reload. */
export interface Session {
  /** The name of the channel on which other tabs join. */
  readonly room: string;
  /** The key of a built-in encounter, or the name of a file. */
  readonly title: string;
  readonly habits: Habits;
  readonly seed: number | undefined;
  readonly data: WorldData;
  /** The settings that came with the table, and so go with it. */
  readonly ownSettings: readonly unknown[];
  /** What the table was laid from, for a restart. */
  readonly spec: TableSpec;
  /** Shown when the page has started. */
  readonly warning?: string;
  /** The text of a saved fight, when the table replays one. */
  readonly replay?: string;
}

const STORAGE_KEY = "sandbox.session";
const STEP_MS = 110;
const MESSAGES_KEPT = 60;

let live: Session | undefined;

export function newSession(title: string, spec: TableSpec): Session {
  const habits = habitsOf({ stepMs: STEP_MS, ...spec.habits });
  const data = worldData({
    users: ["gm", "player"],
    ...spec,
    settings: { "core.skipDefeated": true, ...spec.settings },
  });
  return {
    room: randomId(),
    title,
    spec,
    habits,
    seed: spec.seed,
    data,
    ownSettings: data.settings.map(({ _id }) => _id),
  };
}

export function savedSession(): Session | undefined {
  const saved = sessionStorage.getItem(STORAGE_KEY);
  return saved === null ? undefined : (JSON.parse(saved) as Session);
}

function save(session: Session): void {
  const data = { ...session.data, messages: session.data.messages.slice(-MESSAGES_KEPT) };
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ ...session, data }));
}

export function keepOverReloads(session: Session): void {
  live = session;
  addEventListener("pagehide", () => live && save({ ...live, warning: undefined }));
}

/** Starts the page again on another table. Other tabs stay in the room, and what the user has set is kept. */
export function switchTo(next: Session): void {
  const replaced = [...(live?.ownSettings ?? []), ...next.ownSettings];
  const kept = live?.data.settings.filter(({ _id }) => !replaced.includes(_id)) ?? [];
  try {
    save({
      ...next,
      room: live?.room ?? next.room,
      data: { ...next.data, settings: [...kept, ...next.data.settings] },
    });
  } catch (cause) {
    throw new Error(text("tooLarge"), { cause });
  }
  live = undefined;
  location.reload();
}
