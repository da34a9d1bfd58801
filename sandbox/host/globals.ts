import { HEADLESS_APPLICATIONS } from "./applications/headless.js";
import { GRID_DIAGONALS, GRID_TYPES } from "./canvas/grid.js";
import type { Client } from "./client.js";
import { DISPOSITIONS } from "./documents/token.js";
import { DOOR_STATES, DOOR_TYPES, SENSE_TYPES, WALL_DIRECTIONS } from "./documents/wall.js";
import { Roll } from "./roll.js";
import { getProperty, randomId, type Source } from "./source.js";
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
    userId: client.userId,
    actors: client.collection("Actor"),
    scenes: client.collection("Scene"),
    combats: client.collection("Combat"),
    messages: client.collection("ChatMessage"),
    time: { worldTime: 0 },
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

function constantsOf({ habits }: Client): Source {
  const prefix = habits.generation >= 14 ? "EDGE" : "WALL";
  return {
    GRID_DIAGONALS,
    GRID_TYPES,
    TOKEN_DISPOSITIONS: DISPOSITIONS,
    WALL_DOOR_STATES: DOOR_STATES,
    WALL_DOOR_TYPES: DOOR_TYPES,
    [`${prefix}_DIRECTIONS`]: WALL_DIRECTIONS,
    [`${prefix}_SENSE_TYPES`]: SENSE_TYPES,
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
    CONST: constantsOf(client),
    ui: {
      notifications: client.notifications,
      combat: { render: () => client.hooks.callAll("sandbox.renderTracker") },
    },
    foundry: { applications: HEADLESS_APPLICATIONS, utils: { escapeHTML, getProperty, randomID: randomId } },
    fromUuid: (uuid: string) => Promise.resolve(client.fromUuid(uuid)),
    fromUuidSync: (uuid: string) => client.fromUuid(uuid),
    Roll: Roll.bind(null, client),
    Actor: classOf(client, "Actor"),
    Combat: classOf(client, "Combat"),
    Scene: classOf(client, "Scene"),
    ActiveEffect: classOf(client, "ActiveEffect", effectStaticsOf(client)),
    ChatMessage: classOf(client, "ChatMessage", {
      getSpeaker: client.speakerOf.bind(client),
      getWhisperRecipients: () => client.users.filter(({ isGM }) => isGM),
    }),
  };
}
