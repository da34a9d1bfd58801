import { element } from "../host/applications/element.js";
import { installInBrowser } from "../host/applications/install.js";
import { Client } from "../host/client.js";
import { Dice } from "../host/dice.js";
import { dnd5e } from "../host/dnd5e/index.js";
import { escapeHTML } from "../host/globals.js";
import type { Habits } from "../host/habits.js";
import { Localization } from "../host/localization.js";
import { selfCheckDummy } from "../host/self-check/index.js";
import { World, type Link } from "../host/world.js";
import { ENCOUNTERS } from "../setup/encounters.js";
import type { TableSpec } from "../setup/table-spec.js";
import { BoardView } from "./board/board-view.js";
import { Pointer } from "./board/pointer.js";
import { showChatLog } from "./chrome/chat-log.js";
import { showNotifications } from "./chrome/notifications.js";
import { showToolbar } from "./chrome/toolbar.js";
import { showTracker } from "./chrome/tracker.js";
import { loadModule } from "./load-module.js";
import { ActionBar } from "./play/action-bar.js";
import { ReplayBar } from "./play/replay-bar.js";
import { applyTheme, preference } from "./session/preferences.js";
import { joinRoom, openRoom } from "./session/room.js";
import { keepOverReloads, newSession, savedSession, type Session } from "./session/session.js";
import { describeError, text, useTexts } from "./texts.js";

/** A script that runs before the page may lay a table of its own. */
declare const sandboxTable: TableSpec | undefined;

interface Seat {
  readonly userId: string;
  readonly link: Link;
  readonly habits: Habits;
  /** Only the tab that holds the world has one. */
  readonly session?: Session;
}

function holdWorld(): Seat {
  const session =
    savedSession() ??
    (typeof sandboxTable === "undefined" ? newSession("ambush", ENCOUNTERS.ambush) : newSession("table", sandboxTable));
  // A replay always starts from its beginning.
  const world = new World(session.replay ? structuredClone(session.data) : session.data);
  keepOverReloads(session);
  openRoom(session.room, world, session.habits);
  return { userId: "gm", link: world.connect("gm"), habits: session.habits, session };
}

async function takeSeat(): Promise<Seat> {
  const { room, user: userId = "player" } = Object.fromEntries(new URLSearchParams(location.search));
  if (!room) return holdWorld();
  const joined = await joinRoom(room, userId);
  if (!joined?.link.data.users.some(({ _id }) => _id === userId)) throw new Error(text("noRoom"));
  return { userId, ...joined };
}

async function start(): Promise<void> {
  const { session, ...seat } = await takeSeat();
  const client = new Client({ ...seat, dice: new Dice(session?.seed ?? Date.now()), plugins: [dnd5e, selfCheckDummy] });
  useTexts(client.i18n, preference("language"));
  installInBrowser(client);
  showNotifications(client);
  const board = new BoardView(client);
  await client.start(() => loadModule(client, { scripts: !session?.replay }));
  showToolbar(client, session);
  showChatLog(client);
  showTracker(client, { controls: !session?.replay });
  if (session?.replay) new ReplayBar(client, session.replay).show();
  else new ActionBar(client, new Pointer(client, board)).show();
  if (session?.warning) client.notifications.warn(escapeHTML(session.warning));
  Object.assign(globalThis, { sandbox: { client, board, session } });
}

applyTheme();
useTexts(new Localization(), preference("language"));
start().catch((error: unknown) => {
  document.querySelector("#table")!.replaceChildren(element("p.failure", { role: "alert" }, describeError(error)));
  throw error;
});
