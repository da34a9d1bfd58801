import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CORE_SCHEMA, load } from "js-yaml";
import { Collection } from "../collection.js";

/** As dnd5e keeps the source of a pack. A date stays text. */
export function parseYaml(text) {
  return load(text, { schema: CORE_SCHEMA });
}

/** dnd5e's own actors and items, from `packs/_source`. A document is read when it is first asked for. */
export function compendiumPacks(folder, manifest) {
  const packs = manifest.packs
    .filter(({ type }) => type === "Actor" || type === "Item")
    .map(({ name, type }) => new Pack(`${manifest.id}.${name}`, type, join(folder, "packs/_source", name)));
  return new Collection(packs.map((pack) => [pack.collection, pack]));
}

function textsById(folder) {
  const files = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];
  const texts = files.filter((file) => file.endsWith(".yml")).map((file) => readFileSync(join(folder, file), "utf8"));
  return new Map(texts.map((text) => [/^_id: ['"]?(\w+)/m.exec(text)?.[1], text]));
}

class Pack {
  #texts;
  #documents = new Map();

  constructor(collection, documentName, folder) {
    Object.assign(this, { collection, documentName, folder });
  }

  get index() {
    this.#texts ??= textsById(this.folder);
    return [...this.#texts].map(([id, text]) => ({
      uuid: `Compendium.${this.collection}.${this.documentName}.${id}`,
      name: /^name: (.*)/m.exec(text)?.[1],
      type: /^type: (.*)/m.exec(text)?.[1],
    }));
  }

  get(id) {
    this.#texts ??= textsById(this.folder);
    if (this.#texts.has(id) && !this.#documents.has(id)) {
      const DocumentClass = globalThis.CONFIG[this.documentName].documentClass;
      this.#documents.set(id, new DocumentClass(parseYaml(this.#texts.get(id)), { pack: this.collection }));
    }
    return this.#documents.get(id);
  }
}
