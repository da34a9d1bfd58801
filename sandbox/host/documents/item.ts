import type { Collection } from "../collection.js";
import type { Source } from "../source.js";
import type { DocumentName } from "../store.js";
import type { ActiveEffect } from "./active-effect.js";
import type { Actor } from "./actor.js";
import { Document } from "./document.js";

export class Item extends Document {
  static override readonly documentName = "Item";
  static override readonly embedded: readonly DocumentName[] = ["ActiveEffect"];
  static override readonly defaults: Source = { system: {} };

  declare system: unknown;

  get actor(): Actor | null {
    return this.parent as Actor | null;
  }

  get effects(): Collection<ActiveEffect> {
    return this.collection("ActiveEffect");
  }

  override get preparedWith(): Document {
    return this.parent ?? this;
  }
}
