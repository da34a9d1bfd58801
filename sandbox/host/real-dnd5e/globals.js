/** What dnd5e finds in Foundry 13 beyond what the core has. Everything that draws is inert. */
import { Collection } from "../collection.js";
import { DOCUMENT_CLASSES } from "../documents/classes.js";
import { Document, OWNERSHIP_LEVELS } from "../documents/document.js";
import { DiceTerm, Die } from "../rolls/die.js";
import { Roll } from "../rolls/roll.js";
import { RollTerm, TERM_CLASSES } from "../rolls/terms.js";
import { LIST_FIELDS } from "../store.js";
import { ActiveEffect } from "./active-effect.js";
import { DataModel, TypeDataModel } from "./data/data-model.js";
import { DataField, EFFECT_MODES } from "./data/field.js";
import * as nestedFields from "./data/nested-fields.js";
import * as valueFields from "./data/value-fields.js";
import { Actor, ChatMessage, Item } from "./documents.js";
import { inert } from "./inert.js";
import { extendBuiltIns } from "./language/built-ins.js";
import * as utils from "./language/utils.js";
import { fromUuid, fromUuidSync, parseUuid } from "./uuid.js";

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
const INERT_CONFIG = ["Adventure", "CombatantGroup", "JournalEntryPage", "Note", "ux"];

const CONSTANTS = {
  ACTIVE_EFFECT_MODES: EFFECT_MODES,
  BASE_DOCUMENT_TYPE: "base",
  DICE_ROLL_MODES: { PUBLIC: "publicroll", PRIVATE: "gmroll", BLIND: "blindroll", SELF: "selfroll" },
  DOCUMENT_OWNERSHIP_LEVELS: OWNERSHIP_LEVELS,
  REGION_EVENTS: {},
  SORT_INTEGER_DENSITY: 100_000,
};

/** `api` holds the classes of windows. */
export function applicationsWith(api) {
  return inert({
    api: inert(api),
    handlebars: inert({ renderTemplate: async (path) => path }),
    instances: new Map(),
    ux: inert({ TextEditor: inert({ implementation: inert({ enrichHTML: async (html) => html ?? "" }) }) }),
  });
}

function foundryNamespace(client, documents) {
  class ApplicationV2 extends inert() {
    constructor() {
      super();
      client.hostCall(`dialog: ${new.target.name}`);
      throw new Error(`dnd5e tried to open ${new.target.name}.`);
    }
  }
  const baseDocuments = Object.entries(documents).map(([name, type]) => [`Base${name}`, type]);
  return {
    CONST: client.globals.CONST,
    abstract: { DataModel, TypeDataModel, Document },
    applications: applicationsWith({ ApplicationV2 }),
    appv1: inert(),
    canvas: inert(),
    data: inert({ fields: { DataField, ...valueFields, ...nestedFields }, validators: { isValidId: utils.isValidId } }),
    dice: { Roll, terms: { RollTerm, DiceTerm, Die, ...TERM_CLASSES } },
    documents: inert({ ...documents, ...Object.fromEntries(baseDocuments) }),
    helpers: inert({
      interaction: inert({ KeyboardManager: inert({ MODIFIER_CODES: { Control: [] } }) }),
    }),
    utils: { ...utils, Collection, fromUuid, fromUuidSync, parseUuid, debounce: inert(), logCompatibilityWarning() {} },
  };
}

function extendConfig(config) {
  Object.assign(config, Object.fromEntries(INERT_CONFIG.map((name) => [name, inert()])), {
    Canvas: inert(config.Canvas),
    TextEditor: { enrichers: [] },
    compatibility: { excludePatterns: [] },
    compendium: { uuidRedirects: {} },
    fontDefinitions: {},
    sounds: {},
    specialStatusEffects: { DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind" },
    ui: {},
  });
  for (const type of Object.keys(LIST_FIELDS)) {
    Object.assign(config[type], {
      dataModels: {},
      typeLabels: {},
      typeIcons: {},
      compendiumIndexFields: [],
      defaults: {},
    });
  }
}

function extendLocalization(i18n) {
  Object.assign(i18n, {
    _fallback: {},
    format: (key, values = {}) => i18n.localize(key).replace(/\{([^}]+)\}/g, (_, name) => values[name]),
    getListFormatter: (options) => new Intl.ListFormat(i18n.lang, options),
  });
}

export function addGlobals(client, manifest, packs) {
  const { config, globals, hooks, i18n } = client;
  extendBuiltIns();
  extendConfig(config);
  extendLocalization(i18n);
  hooks.onError = (_place, error) => hooks.report(error);
  const { Combat, Combatant, Scene, Token, User } = DOCUMENT_CLASSES;
  const documents = { ActiveEffect, Actor, ChatMessage, Combat, Combatant, Item, Scene, TokenDocument: Token, User };
  Object.assign(globals.CONST, CONSTANTS);
  globals.game.actors.importFromCompendium = (pack, id, changes) => {
    const original = pack.get(id);
    const copy = original.clone({ ...changes, "_stats.compendiumSource": original.uuid }).toObject();
    return client.createDocument("Actor", copy);
  };
  Object.assign(globals.game, {
    compendiumArt: { enabled: false },
    items: new Collection(),
    packs,
    system: manifest,
    time: { worldTime: 0 },
    world: { flags: {} },
  });
  Object.assign(globals, documents, Object.fromEntries(INERT_GLOBALS.map((name) => [name, inert()])), {
    Collection,
    Roll,
    foundry: foundryNamespace(client, documents),
    fromUuid,
    fromUuidSync,
    getDocumentClass: (name) => config[name].documentClass,
    ui: inert(globals.ui),
    window: inert(),
  });
}
