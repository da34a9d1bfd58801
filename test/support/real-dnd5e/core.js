/** Puts together the globals that dnd5e finds in Foundry 13. Everything that draws is inert. */
import { compendiumPacks } from "./client/compendium.js";
import { Hooks } from "./client/hooks.js";
import { inert } from "./client/inert.js";
import { Localization } from "./client/localization.js";
import { Settings } from "./client/settings.js";
import { DataModel, TypeDataModel } from "./data/data-model.js";
import { DataField, EFFECT_MODES } from "./data/field.js";
import * as nestedFields from "./data/nested-fields.js";
import * as valueFields from "./data/value-fields.js";
import { DiceTerm, Die } from "./dice/die.js";
import { Roll } from "./dice/roll.js";
import { RollTerm, TERM_CLASSES } from "./dice/terms.js";
import { ActiveEffect } from "./documents/active-effect.js";
import { Actor, Item } from "./documents/actor.js";
import { ChatMessage, ROLL_MODES } from "./documents/chat-message.js";
import { Combat, Combatant } from "./documents/combat.js";
import { Document, OWNERSHIP_LEVELS } from "./documents/document.js";
import { DISPOSITIONS, Scene, TokenDocument } from "./documents/scene.js";
import { User } from "./documents/user.js";
import { fromUuid, fromUuidSync, parseUuid } from "./documents/uuid.js";
import { extendBuiltIns } from "./language/built-ins.js";
import { Collection } from "./language/collection.js";
import * as utils from "./language/utils.js";

const DOCUMENTS = { ActiveEffect, Actor, ChatMessage, Combat, Combatant, Item, Scene, TokenDocument, User };
const INERT_GLOBALS = [
  "Application",
  "Color",
  "FormApplication",
  "Handlebars",
  "HTMLElement",
  "JournalEntry",
  "JournalEntryPage",
  "PIXI",
  "RegionBehavior",
  "RollTable",
  "document",
  "requestAnimationFrame",
];
const INERT_CONFIG = ["Adventure", "Canvas", "CombatantGroup", "JournalEntryPage", "MeasuredTemplate", "Note"];

const CONST = {
  ACTIVE_EFFECT_MODES: EFFECT_MODES,
  BASE_DOCUMENT_TYPE: "base",
  DICE_ROLL_MODES: ROLL_MODES,
  DOCUMENT_OWNERSHIP_LEVELS: OWNERSHIP_LEVELS,
  REGION_EVENTS: {},
  SORT_INTEGER_DENSITY: 100_000,
  TOKEN_DISPOSITIONS: DISPOSITIONS,
};

/** `onWindow` hears of each window that dnd5e tries to open; none can open. */
function foundryNamespace(onWindow) {
  class ApplicationV2 extends inert() {
    constructor() {
      super();
      onWindow(new.target.name);
      throw new Error(`dnd5e tried to open ${new.target.name}.`);
    }
  }
  const baseDocuments = Object.entries(DOCUMENTS).map(([name, type]) => [`Base${name}`, type]);
  const TextEditor = inert({ implementation: inert({ enrichHTML: async (html) => html ?? "" }) });
  return {
    CONST,
    abstract: { DataModel, TypeDataModel, Document },
    applications: inert({
      api: inert({ ApplicationV2 }),
      handlebars: inert({ renderTemplate: async (path) => path }),
      instances: new Map(),
      ux: inert({ TextEditor }),
    }),
    appv1: inert(),
    canvas: inert(),
    data: inert({ fields: { DataField, ...valueFields, ...nestedFields }, validators: { isValidId: utils.isValidId } }),
    dice: { Roll, terms: { RollTerm, DiceTerm, ...TERM_CLASSES } },
    documents: inert({ ...DOCUMENTS, ...Object.fromEntries(baseDocuments) }),
    helpers: inert({
      Localization,
      interaction: inert({ KeyboardManager: inert({ MODIFIER_CODES: { Control: [] } }) }),
    }),
    utils: { ...utils, Collection, fromUuid, fromUuidSync, parseUuid, debounce: inert(), logCompatibilityWarning() {} },
  };
}

function configuration() {
  const config = {
    ...Object.fromEntries(INERT_CONFIG.map((name) => [name, inert()])),
    Dice: { rolls: [Roll], terms: { d: Die } },
    RegionBehavior: { dataModels: {}, typeIcons: {} },
    TextEditor: { enrichers: [] },
    compatibility: { excludePatterns: [] },
    compendium: { uuidRedirects: {} },
    fontDefinitions: {},
    queries: {},
    sounds: {},
    specialStatusEffects: { DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind" },
    statusEffects: [],
    time: {},
    ui: {},
    ux: inert(),
  };
  for (const documentClass of Object.values(DOCUMENTS)) {
    config[documentClass.documentName] = { documentClass, dataModels: {}, typeLabels: {}, compendiumIndexFields: [] };
  }
  config.Token.movement = inert();
  return config;
}

function gameOf({ manifest, translations, settings, sourceFolder }) {
  const collections = Object.values(DOCUMENTS).map(({ metadata }) => [metadata.collection, new Collection()]);
  const game = {
    ...Object.fromEntries(collections),
    compendiumArt: { enabled: false },
    i18n: new Localization(translations),
    keybindings: inert(),
    modules: new Collection(),
    packs: compendiumPacks(sourceFolder),
    release: { generation: 13 },
    settings: new Settings(settings),
    system: manifest,
    time: { worldTime: 0 },
    version: "13.347",
    world: { flags: {} },
    get combat() {
      return game.combats.contents.at(-1) ?? null;
    },
  };
  game.settings.register("core", "rollMode", { default: ROLL_MODES.PUBLIC });
  return game;
}

/** `onNotice` hears each notification, as its level and text. */
export function installCore({ onWindow, onNotice, ...world }) {
  extendBuiltIns();
  const notify = (level) => [level, (text) => void onNotice(level, text)];
  const setTargets = (ids) => {
    globalThis.game.user.targets = new Set(ids.map((id) => globalThis.canvas.scene.tokens.get(id).object));
  };
  Object.assign(globalThis, DOCUMENTS, Object.fromEntries(INERT_GLOBALS.map((name) => [name, inert()])), {
    CONFIG: configuration(),
    CONST,
    Collection,
    Hooks,
    Roll,
    canvas: { ready: true, scene: null, tokens: { controlled: [], setTargets } },
    foundry: foundryNamespace(onWindow),
    fromUuid,
    fromUuidSync,
    game: gameOf(world),
    getDocumentClass: (name) => globalThis.CONFIG[name].documentClass,
    ui: inert({ notifications: Object.fromEntries(["info", "warn", "error"].map(notify)) }),
    window: inert(),
  });
}
