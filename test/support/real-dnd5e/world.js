import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { DISPOSITIONS } from "../../../sandbox/host/documents/dispositions.js";
import { clientWithRealDnd5e } from "../../../sandbox/host/real-dnd5e/index.js";
import { expandObject, mergeObject, overTheWire } from "../../../sandbox/host/source.js";
import { World } from "../../../sandbox/host/world.js";
import { worldData } from "../../../sandbox/setup/world-data.js";
import { DND5E_DIR, SHARED } from "../needs.js";

export const SOURCE_FOLDER = join(SHARED, "srd/source");

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** One GM's client with the real dnd5e, and what the tests on it need. A test file can start only one. */
export class RealWorld {
  /** Every die rolled, as `{faces, result}`. */
  rolled = [];
  /** The results of the next dice. After them, `rollDie` decides. */
  script = [];
  rollDie = (faces) => Math.ceil(faces / 2);
  #underWay = 0;

  /** `load` runs before `init`, as a module's script does. */
  async start(rules, load) {
    this.server = new World(worldData({ rules, tokens: [] }));
    const link = this.server.connect("gm");
    // Each packet takes a turn of the event loop, so that the writes which dnd5e does not await can interleave.
    const send = async (packet) => {
      const copy = overTheWire(packet);
      this.#underWay++;
      await setImmediate();
      this.#underWay--;
      link.send(copy);
    };
    this.client = await clientWithRealDnd5e(DND5E_DIR, { userId: "gm", link: { ...link, send }, dice: this });
    await this.client.start(() => load?.(this.client));
    return this;
  }

  get notices() {
    return this.client.notifications.log;
  }

  roll(faces) {
    const result = this.script.shift() ?? this.rollDie(faces);
    this.rolled.push({ faces, result });
    return result;
  }

  /** The windows that dnd5e has tried to open since the last call. */
  takeWindows() {
    return this.client.calls.splice(0).flatMap((call) => call.split("dialog: ").slice(1));
  }

  /** Resolves when the writes that dnd5e starts without awaiting them have all ended. */
  settled = async () => {
    do await setImmediate();
    while (this.#underWay > 0);
  };

  /** A scene, by default an empty one, and nothing else. */
  async clear(scene = { name: "Arena" }) {
    await this.settled();
    const { client } = this;
    for (const type of ["Combat", "ChatMessage", "Scene", "Actor"]) {
      await client.database.delete(type, null, [...client.collection(type).keys()], {});
    }
    await (await client.createDocument("Scene", scene, { keepId: true })).view();
    this.notices.length = 0;
    Object.assign(this, { rolled: [], script: [] });
  }

  /** Stored data by its path, such as `monsters-2024/wolf`. */
  source(path) {
    return readJson(SOURCE_FOLDER, `${path}.json`);
  }

  /** The actor as dnd5e prepares it, outside the world. */
  prepare(path) {
    return new globalThis.Actor.implementation(this.source(path));
  }

  /** Puts a token on the scene: linked for a character, else with its own copy of an actor that others may share. */
  async place(path, { changes = {}, ...token } = {}) {
    const { client } = this;
    const source = mergeObject(this.source(path), expandObject(changes));
    const actorLink = source.type === "character";
    const known = client.collection("Actor").get(source._id);
    const shared = actorLink || Object.keys(changes).length > 0 ? undefined : known;
    const actor = shared ?? (await client.createDocument("Actor", source, { keepId: !known }));
    const disposition = actorLink ? DISPOSITIONS.FRIENDLY : DISPOSITIONS.HOSTILE;
    const data = { name: actor.name, actorId: actor.id, actorLink, disposition, ...token };
    return (await client.canvas.scene.createEmbeddedDocuments("Token", [data], { keepId: true }))[0];
  }

  /** The tokens take their turns in the order given. */
  async startCombat(tokens) {
    const combatants = tokens.map(({ id, parent }, index) => ({
      tokenId: id,
      sceneId: parent.id,
      initiative: 22 - 2 * index,
    }));
    const combat = await this.client.createDocument("Combat", {
      scene: this.client.canvas.scene.id,
      active: true,
      combatants,
    });
    await combat.startCombat();
    await this.settled();
    return combat;
  }
}
