/** The core's documents that dnd5e keeps its data in, each with a schema and the members that only dnd5e asks for. */
import { DOCUMENT_CLASSES as CORE } from "../documents/classes.js";
import { expandObject } from "../source.js";
import { LIST_FIELDS } from "../store.js";
import { withSchema } from "./data/data-model.js";
import { EmbeddedCollectionField, TypeDataField } from "./data/document-fields.js";
import { ArrayField } from "./data/nested-fields.js";
import * as fields from "./data/value-fields.js";
import { isValidId } from "./language/utils.js";

const { BooleanField, DocumentIdField, ForeignDocumentField, HTMLField, ObjectField, StringField } = fields;
const PRIORITY_PER_MODE = 10;

export const typed = (Base) =>
  class extends withSchema(Base) {
    static metadata = { name: Base.documentName, collection: LIST_FIELDS[Base.documentName] };

    static get TYPES() {
      return ["base", ...Object.keys(globalThis.CONFIG[this.documentName].dataModels)];
    }

    static getDefaultArtwork() {
      return { img: "", texture: { src: "" } };
    }

    static defineSchema() {
      return {
        _id: new DocumentIdField(),
        name: new StringField({ required: true }),
        img: new StringField({ required: true }),
        type: new StringField({ initial: "base" }),
        ...Object.fromEntries(this.embedded.map((type) => [LIST_FIELDS[type], new EmbeddedCollectionField(type)])),
        system: new TypeDataField(this.documentName),
        flags: new ObjectField(),
        _stats: new ObjectField(),
      };
    }

    get inCompendium() {
      return Boolean(this.pack);
    }

    getRelativeUUID(relative) {
      return this.uuid.replace(relative.uuid, "");
    }

    async _preCreate(...details) {
      if (!isValidId(this.id)) throw new Error(`"${this.id}" is not a valid 16-character alphanumeric id.`);
      if (!this.name && Base !== CORE.ChatMessage) throw new Error(`A ${this.documentName} needs a name.`);
      return super._preCreate(...details);
    }
  };

export class Actor extends typed(CORE.Actor) {
  static defineSchema() {
    return { ...super.defineSchema(), ownership: new ObjectField(), prototypeToken: new ObjectField() };
  }

  get itemTypes() {
    return Object.fromEntries(Item.TYPES.map((type) => [type, this.items.filter((item) => item.type === type)]));
  }

  get inCombat() {
    return this.client.combat?.getCombatantsByActor(this).length > 0;
  }

  applyActiveEffects() {
    super.applyActiveEffects();
    const priority = (change) => change.priority ?? change.mode * PRIORITY_PER_MODE;
    const applied = this.appliedEffects
      .flatMap((effect) => effect.changes.map((change) => ({ ...change, effect })))
      .filter(({ key }) => key)
      .sort((a, b) => priority(a) - priority(b))
      .map((change) => change.effect.apply(this, change));
    this.overrides = expandObject(Object.assign({}, ...applied));
  }

  getRollData() {
    return this.system;
  }

  getActiveTokens(linkedOnly = false, asDocuments = false) {
    const tokens = this.client.canvas.scene?.tokens.filter((token) => token.actor === this) ?? [];
    return tokens
      .filter((token) => token.actorLink || !linkedOnly)
      .map((token) => (asDocuments ? token : token.object));
  }

  _configure(options) {
    super._configure(options);
    Object.assign(this, { statuses: new Set(), overrides: {} });
  }
}

export class Item extends typed(CORE.Item) {
  get isOwned() {
    return this.isEmbedded;
  }
}

export class ChatMessage extends typed(CORE.ChatMessage) {
  static defineSchema() {
    return {
      ...super.defineSchema(),
      author: new ForeignDocumentField(CORE.User),
      blind: new BooleanField(),
      content: new HTMLField(),
      flavor: new HTMLField(),
      rolls: new ArrayField(new ObjectField()),
      speaker: new ObjectField(),
      timestamp: new fields.NumberField({ initial: Date.now }),
      whisper: new ArrayField(new DocumentIdField()),
    };
  }

  static migrateData(source) {
    source.rolls &&= source.rolls.map((roll) => roll.toJSON?.() ?? roll);
    return super.migrateData(source);
  }
}
