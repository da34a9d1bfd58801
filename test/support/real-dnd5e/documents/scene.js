import { BooleanField, DocumentIdField, NumberField, ObjectField } from "../data/value-fields.js";
import { Document } from "./document.js";

export const DISPOSITIONS = { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 };

/** A holder of tokens, with no geometry. */
export class Scene extends Document {
  static metadata = { name: "Scene", collection: "scenes", named: true, embedded: { Token: "tokens" } };
}

const ownActors = new WeakMap();
const placeables = new WeakMap();

/** An unlinked token has a whole copy of its actor, with the same id, where Foundry stores only the differences. */
export class TokenDocument extends Document {
  static metadata = { name: "Token", collection: "tokens" };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      actorId: new DocumentIdField(),
      actorLink: new BooleanField(),
      disposition: new NumberField({ initial: DISPOSITIONS.HOSTILE }),
      hidden: new BooleanField(),
      ring: new ObjectField(),
    };
  }

  get baseActor() {
    return globalThis.game.actors.get(this.actorId) ?? null;
  }

  get actor() {
    const base = this.baseActor;
    if (this.actorLink || !base) return base;
    if (!ownActors.has(this)) ownActors.set(this, base.clone({}, { keepId: true, parent: this }));
    return ownActors.get(this);
  }

  /** What the canvas would draw, as far as targeting needs it. */
  get object() {
    if (!placeables.has(this)) placeables.set(this, new Token(this));
    return placeables.get(this);
  }

  hasStatusEffect(statusId) {
    return this.actor?.statuses.has(statusId) ?? false;
  }

  getEmbeddedDocument(name, id) {
    return name === "Actor" ? this.actor : super.getEmbeddedDocument(name, id);
  }
}

class Token {
  constructor(document) {
    Object.assign(this, { document, id: document.id, name: document.name });
  }

  get actor() {
    return this.document.actor;
  }
}
