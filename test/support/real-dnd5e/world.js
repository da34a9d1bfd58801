import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { readJson } from "./client/compendium.js";
import { Hooks } from "./client/hooks.js";
import { installCore } from "./core.js";
import { settled } from "./documents/database.js";
import { DISPOSITIONS } from "./documents/scene.js";
import { mergeObject, randomID } from "./language/utils.js";

const OWN_DOCUMENTS = ["actors", "combats", "messages", "scenes"];

/**
 * Starts the real dnd5e in `systemFolder` on the stand-in, with one GM. dnd5e sets its edition once and for all, and
 * lives in globals, so a test file can call this only once.
 */
export async function startWorld({ systemFolder, sourceFolder, rules }) {
  const world = new World(sourceFolder);
  installCore({
    manifest: readJson(systemFolder, "system.json"),
    translations: readJson(systemFolder, "lang/en.json"),
    settings: { "dnd5e.rulesVersion": rules === "2014" ? "legacy" : "modern" },
    sourceFolder,
    onWindow: (name) => world.windows.push(name),
    onNotice: (level, text) => world.notices.push({ level, text }),
  });
  const { CONFIG, console, game } = globalThis;
  await import(/* @vite-ignore */ pathToFileURL(join(systemFolder, "dnd5e.mjs")).href);

  // dnd5e greets the console with a banner.
  globalThis.console = { ...console, log() {}, groupCollapsed() {}, groupEnd() {} };
  Hooks.callAll("init");
  Hooks.callAll("i18nInit");
  globalThis.console = console;

  game.user = game.users.activeGM = new CONFIG.User.documentClass({ _id: randomID(), name: "GM", isGM: true });
  game.userId = game.user.id;
  game.users.set(game.userId, game.user);
  CONFIG.Dice.rollDie = (faces) => world.nextDie(faces);
  await world.clear();
  return world;
}

class World {
  /** The windows that dnd5e tried to open, and its notifications. */
  windows = [];
  notices = [];
  /** Every die rolled, as `{faces, result}`. */
  rolled = [];
  /** The results of the next dice. After them, `rollDie` decides. */
  script = [];
  rollDie = (faces) => Math.ceil(faces / 2);
  settled = settled;
  #sourceFolder;

  constructor(sourceFolder) {
    this.#sourceFolder = sourceFolder;
  }

  nextDie(faces) {
    const result = this.script.shift() ?? this.rollDie(faces);
    this.rolled.push({ faces, result });
    return result;
  }

  /** An empty scene, and nothing else. */
  async clear() {
    await settled();
    const { canvas, game, Scene } = globalThis;
    for (const name of OWN_DOCUMENTS) game[name].clear();
    game.user.targets = new Set();
    Object.assign(this, { windows: [], notices: [], rolled: [], script: [] });
    canvas.scene = await Scene.create({ name: "Arena" });
  }

  /** Stored data by its path, such as `monsters-2024/wolf`. */
  source(path) {
    return readJson(this.#sourceFolder, `${path}.json`);
  }

  /** The actor as dnd5e prepares it, outside the world. */
  prepare(path) {
    return new globalThis.Actor.implementation(this.source(path));
  }

  /** Puts a token on the scene: linked for a character, else with its own copy of an actor that others may share. */
  async place(path, { changes = {}, ...token } = {}) {
    const { Actor, canvas, game } = globalThis;
    const source = mergeObject(this.source(path), changes);
    const actorLink = source.type === "character";
    const shared = actorLink || Object.keys(changes).length > 0 ? undefined : game.actors.get(source._id);
    const _id = game.actors.has(source._id) ? randomID() : source._id;
    const actor = shared ?? new Actor.implementation({ ...source, _id });
    game.actors.set(actor.id, actor);
    const disposition = actorLink ? DISPOSITIONS.FRIENDLY : DISPOSITIONS.HOSTILE;
    const data = { name: actor.name, actorId: actor.id, actorLink, disposition, ...token };
    return (await canvas.scene.createEmbeddedDocuments("Token", [data]))[0];
  }

  /** The tokens take their turns in the order given. */
  async startCombat(tokens) {
    const combatants = tokens.map(({ id, name, parent }) => ({ name, tokenId: id, sceneId: parent.id }));
    const combat = await globalThis.Combat.create({ combatants });
    await combat.startCombat();
    await settled();
    return combat;
  }
}
