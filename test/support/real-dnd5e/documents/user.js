import { BooleanField } from "../data/value-fields.js";
import { Document } from "./document.js";

export class User extends Document {
  static metadata = { name: "User", collection: "users", named: true };

  static defineSchema() {
    return { ...super.defineSchema(), isGM: new BooleanField(), active: new BooleanField({ initial: true }) };
  }

  targets = new Set();

  get isActiveGM() {
    return this === globalThis.game.users.activeGM;
  }

  can() {
    return this.isGM;
  }
}
