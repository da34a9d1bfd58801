import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Collection } from "../language/collection.js";

export function readJson(...path) {
  return JSON.parse(readFileSync(join(...path), "utf8"));
}

/** The packs that `index.json` in the folder lists by UUID. A document is read when it is first asked for. */
export function compendiumPacks(folder) {
  const packs = new Collection();
  for (const [uuid, file] of Object.entries(readJson(folder, "index.json"))) {
    const [, scope, name, documentName, id] = uuid.split(".");
    const key = `${scope}.${name}`;
    if (!packs.has(key)) packs.set(key, new Pack(key, documentName));
    packs.get(key).files.set(id, join(folder, file));
  }
  return packs;
}

class Pack {
  files = new Map();
  #documents = new Map();

  constructor(collection, documentName) {
    Object.assign(this, { collection, documentName });
  }

  get(id) {
    if (this.files.has(id) && !this.#documents.has(id)) {
      const DocumentClass = globalThis.CONFIG[this.documentName].documentClass;
      this.#documents.set(id, new DocumentClass(readJson(this.files.get(id)), { pack: this.collection }));
    }
    return this.#documents.get(id);
  }
}
