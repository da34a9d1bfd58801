/** Reads an actor as Foundry's Export Data or a compendium's source saves it. */
import { createHash } from "node:crypto";
import * as v from "valibot";
import { isYaml, readText } from "../../src/cli/files.js";
import { message, TacticianError } from "../../src/engine/message.js";
import { checkFileSize, parseJson } from "../../src/scenario/json.js";
import { parseYaml } from "../host/real-dnd5e/compendium.js";
import { getProperty, ID_LENGTH, isSource } from "../host/source.js";

const TYPES = ["npc", "character"];
const object = v.custom(isSource);
const effects = v.optional(v.array(object));
const item = v.looseObject({ name: v.string(), type: v.string(), system: v.optional(object), effects });
const actor = v.looseObject({
  name: v.pipe(v.string(), v.nonEmpty()),
  system: object,
  items: v.optional(v.array(item)),
  effects,
});

const refusal = (key, values) => new TacticianError(message(`Cli.record.${key}`, values));

/** Aliases can make a short text stand for a vast one, so the limit counts what they expand to. */
function yamlAsJson(text) {
  let size = 0;
  const counted = (key, value) => {
    checkFileSize((size += key.length + (typeof value === "string" ? value.length : 1)));
    return value;
  };
  try {
    return JSON.stringify(parseYaml(text), counted) ?? "";
  } catch (error) {
    throw error instanceof TacticianError ? error : refusal("notYaml", { cause: error.message.split("\n")[0] });
  }
}

/** dnd5e migrates older data, and would silently drop the fields of a later major version or of another system. */
function checkOrigin(source, { id, version }) {
  const stats = source._stats?.exportSource ?? source._stats ?? {};
  const [system, found] = [stats.systemId ?? id, stats.systemVersion ?? version];
  if (system !== id) throw refusal("otherSystem", { system: String(system) });
  if (parseInt(found) > parseInt(version)) throw refusal("tooNew", { found: String(found), version });
}

export function readStoredActor(file, manifest) {
  const text = readText(file);
  const source = parseJson(isYaml(file) ? yamlAsJson(text) : text);
  if (getProperty(source, "items.$collection")) throw refusal("alreadyPrepared");
  if (typeof source?.type !== "string") throw refusal("notAnActor");
  checkOrigin(source, manifest);
  if (!TYPES.includes(source.type)) throw refusal("otherType", { type: source.type });
  const [issue] = v.safeParse(actor, source).issues ?? [];
  if (issue) throw refusal("badField", { path: v.getDotPath(issue) });
  // Export Data leaves the id out.
  return { ...source, _id: source._id ?? createHash("sha256").update(source.name).digest("hex").slice(0, ID_LENGTH) };
}
