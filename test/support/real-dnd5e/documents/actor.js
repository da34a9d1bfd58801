import { ObjectField } from "../data/value-fields.js";
import { expandObject } from "../language/utils.js";
import { updateDocuments } from "./database.js";
import { Document } from "./document.js";

const PRIORITY_PER_MODE = 10;

export class Actor extends Document {
  static metadata = {
    name: "Actor",
    collection: "actors",
    named: true,
    embedded: { Item: "items", ActiveEffect: "effects" },
  };

  static defineSchema() {
    return { ...super.defineSchema(), ownership: new ObjectField(), prototypeToken: new ObjectField() };
  }

  static getDefaultArtwork() {
    return { img: "", texture: { src: "" } };
  }

  /** The token whose own copy this actor is. */
  get token() {
    return this.parent;
  }

  get isToken() {
    return this.isEmbedded;
  }

  get itemTypes() {
    const types = globalThis.Item.TYPES;
    return Object.fromEntries(types.map((type) => [type, this.items.filter((item) => item.type === type)]));
  }

  get appliedEffects() {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }

  get temporaryEffects() {
    return this.appliedEffects.filter((effect) => effect.isTemporary);
  }

  get inCombat() {
    return globalThis.game.combat?.getCombatantsByActor(this).length > 0;
  }

  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items) yield* item.effects.filter((effect) => effect.transfer);
  }

  _configure(options) {
    super._configure(options);
    Object.assign(this, { statuses: new Set(), overrides: {} });
  }

  prepareEmbeddedDocuments() {
    super.prepareEmbeddedDocuments();
    this.applyActiveEffects();
  }

  applyActiveEffects() {
    const effects = this.appliedEffects;
    this.statuses = new Set(effects.flatMap((effect) => [...effect.statuses]));
    const changes = effects
      .flatMap((effect) => effect.changes.map((change) => ({ ...change, effect })))
      .filter(({ key }) => key);
    const priority = (change) => change.priority ?? change.mode * PRIORITY_PER_MODE;
    const applied = changes
      .sort((a, b) => priority(a) - priority(b))
      .map((change) => change.effect.apply(this, change));
    this.overrides = expandObject(Object.assign({}, ...applied));
  }

  getRollData() {
    return this.system;
  }

  getActiveTokens(linkedOnly = false, asDocuments = false) {
    const tokens = globalThis.canvas.scene?.tokens.filter((token) => token.actor === this) ?? [];
    return tokens
      .filter((token) => token.actorLink || !linkedOnly)
      .map((token) => (asDocuments ? token : token.object));
  }

  async update(changes, options = {}) {
    if (!this.isToken) return super.update(changes, options);
    return (await updateDocuments(this.constructor, [{ ...changes, _id: this.id }], options, () => this))[0];
  }

  /** Finds the status by its fixed id alone, so an effect that merely carries it is left in place. */
  async toggleStatusEffect(statusId, { active } = {}) {
    const effect = await globalThis.ActiveEffect.implementation.fromStatusEffect(statusId);
    const present = this.effects.get(effect.id);
    if (!present)
      return active === false ? undefined : effect.constructor.create(effect, { parent: this, keepId: true });
    if (!active) await present.delete();
    return Boolean(active);
  }
}

export class Item extends Document {
  static metadata = { name: "Item", collection: "items", named: true, embedded: { ActiveEffect: "effects" } };

  static getDefaultArtwork() {
    return { img: "" };
  }

  get actor() {
    return this.parent instanceof Actor ? this.parent : null;
  }

  get isOwned() {
    return this.isEmbedded;
  }
}
