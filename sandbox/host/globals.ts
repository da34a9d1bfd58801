import { HEADLESS_APPLICATIONS } from "./applications/headless.js";
import type { Client } from "./client.js";
import { DOCUMENT_CLASSES } from "./documents/classes.js";
import { DOOR_STATES } from "./documents/wall.js";
import { DISPOSITIONS } from "./documents/dispositions.js";
import type { Source } from "./source.js";

const BUILDS = { 13: 351, 14: 367 };
const HTML_ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

export function escapeHTML(text: string): string {
  return text.replace(/[&<>"']/g, (character) => HTML_ESCAPES[character]!);
}

function gameOf(client: Client): Source {
  const { generation, systemVersion } = client.habits;
  return {
    client,
    userId: client.userId,
    release: { generation, build: BUILDS[generation] },
    version: `${generation}.${BUILDS[generation]}`,
    system: { id: "dnd5e", version: systemVersion },
    modules: client.modules,
    settings: client.settings,
    keybindings: client.keybindings,
    i18n: client.i18n,
    users: client.users,
    actors: client.collection("Actor"),
    folders: [],
    packs: [],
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

/** Everything that a module finds on `globalThis`, but for the windows, PIXI and Handlebars, which a page adds. */
export function createGlobals(client: Client): Source {
  const { ActiveEffect, Actor, ChatMessage, Combat, Scene } = DOCUMENT_CLASSES;
  return {
    game: gameOf(client),
    canvas: client.canvas,
    Hooks: client.hooks,
    CONFIG: client.config,
    CONST: { TOKEN_DISPOSITIONS: DISPOSITIONS, WALL_DOOR_STATES: DOOR_STATES },
    ui: {
      notifications: client.notifications,
      combat: { render: () => client.hooks.callAll("sandbox.renderTracker") },
    },
    foundry: { applications: HEADLESS_APPLICATIONS, utils: {} },
    fromUuid: (uuid: string) => Promise.resolve(client.fromUuid(uuid)),
    fromUuidSync: (uuid: string) => client.fromUuid(uuid),
    ...{ ActiveEffect, Actor, ChatMessage, Combat, Scene },
  };
}
