import { HEADLESS_APPLICATIONS } from "./applications/headless.js";
import { applyMode } from "./chat-modes.js";
import type { Client } from "./client.js";
import { DISPOSITIONS } from "./documents/token.js";
import type { Source } from "./source.js";
import type { DocumentName } from "./store.js";

const BUILDS = { 13: 351, 14: 367 };
const HTML_ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

export function escapeHTML(text: string): string {
  return text.replace(/[&<>"']/g, (character) => HTML_ESCAPES[character]!);
}

function gameOf(client: Client): Source {
  const { generation, systemVersion } = client.habits;
  return {
    release: { generation, build: BUILDS[generation] },
    version: `${generation}.${BUILDS[generation]}`,
    system: { id: "dnd5e", version: systemVersion },
    modules: client.modules,
    settings: client.settings,
    keybindings: client.keybindings,
    i18n: client.i18n,
    users: client.users,
    actors: client.collection("Actor"),
    scenes: client.collection("Scene"),
    combats: client.collection("Combat"),
    messages: client.collection("ChatMessage"),
    togglePause: (paused = !client.connection.paused) => client.connection.pause(paused),
    get user() {
      return client.user;
    },
    get combat() {
      return client.combat;
    },
    get paused() {
      return client.connection.paused;
    },
    get ready() {
      return client.ready;
    },
  };
}

/** The static side of a document class, bound to one client. */
function classOf(client: Client, type: DocumentName, statics: Source = {}): Source {
  const bound: Source = {
    create: (data: Source, options?: Source) => client.createDocument(type, data, options),
    ...statics,
  };
  return Object.assign(bound, { implementation: bound });
}

function effectStaticsOf(client: Client): Source {
  const now = (): Source => {
    const { id = null, round = null, turn = null } = client.combat ?? {};
    return { combat: id, round, turn, time: 0 };
  };
  if (client.habits.generation >= 14) return { getEffectStart: now };
  return {
    getInitialDuration: () => {
      const { time, round, turn } = now();
      return { duration: { startTime: time, startRound: round, startTurn: turn } };
    },
  };
}

/** Everything that a module finds on `globalThis`, but for the windows, PIXI and Handlebars, which a page adds. */
export function createGlobals(client: Client): Source {
  return {
    game: gameOf(client),
    canvas: client.canvas,
    Hooks: client.hooks,
    CONFIG: client.config,
    CONST: { TOKEN_DISPOSITIONS: DISPOSITIONS },
    ui: {
      notifications: client.notifications,
      combat: { render: () => client.hooks.callAll("sandbox.renderTracker") },
    },
    foundry: { applications: HEADLESS_APPLICATIONS, utils: {} },
    fromUuidSync: (uuid: string) => client.fromUuid(uuid),
    Actor: classOf(client, "Actor"),
    Combat: classOf(client, "Combat"),
    Scene: classOf(client, "Scene"),
    ActiveEffect: classOf(client, "ActiveEffect", effectStaticsOf(client)),
    ChatMessage: classOf(client, "ChatMessage", {
      getSpeaker: client.speakerOf.bind(client),
      [client.habits.generation >= 14 ? "applyMode" : "applyRollMode"]: applyMode.bind(null, client),
      getWhisperRecipients: () => client.users.filter(({ isGM }) => isGM),
    }),
  };
}
