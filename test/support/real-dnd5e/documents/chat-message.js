import { ArrayField } from "../data/nested-fields.js";
import { BooleanField, DocumentIdField, HTMLField, NumberField, ObjectField } from "../data/value-fields.js";
import { Document } from "./document.js";

export const ROLL_MODES = { PUBLIC: "publicroll", PRIVATE: "gmroll", BLIND: "blindroll", SELF: "selfroll" };

let messagesMade = 0;

export class ChatMessage extends Document {
  static metadata = { name: "ChatMessage", collection: "messages" };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      blind: new BooleanField(),
      content: new HTMLField(),
      flavor: new HTMLField(),
      rolls: new ArrayField(new ObjectField()),
      speaker: new ObjectField(),
      timestamp: new NumberField({ initial: () => messagesMade++ }),
      whisper: new ArrayField(new DocumentIdField()),
    };
  }

  static migrateData(source) {
    source.rolls &&= source.rolls.map((roll) => roll.toJSON?.() ?? roll);
    return super.migrateData(source);
  }

  /** Given only an actor, the speaker is its own token, or else the first of its tokens on the scene. */
  static getSpeaker({ actor, token, alias } = {}) {
    const speaking = token?.document ?? token ?? actor?.token ?? actor?.getActiveTokens(false, true)[0];
    return {
      scene: speaking?.parent.id ?? null,
      token: speaking?.id ?? null,
      actor: (speaking?.actor ?? actor)?.id ?? null,
      alias: alias ?? speaking?.name ?? actor?.name ?? globalThis.game.user.name,
    };
  }

  static getWhisperRecipients(name) {
    return globalThis.game.users.filter((user) => (name === "GM" ? user.isGM : user.name === name));
  }

  static applyRollMode(data, mode) {
    if (!Object.values(ROLL_MODES).includes(mode)) throw new Error(`Unknown roll mode "${mode}".`);
    const readers = mode === ROLL_MODES.SELF ? [globalThis.game.user] : this.getWhisperRecipients("GM");
    data.whisper = mode === ROLL_MODES.PUBLIC ? [] : readers.map((user) => user.id);
    data.blind = mode === ROLL_MODES.BLIND;
    return data;
  }

  get author() {
    return globalThis.game.user;
  }

  get isRoll() {
    return this.rolls.length > 0;
  }

  applyRollMode(mode) {
    this.updateSource(ChatMessage.applyRollMode({}, mode));
  }

  prepareDerivedData() {
    this.rolls = this.rolls.map((data) => globalThis.Roll.fromData(data));
  }

  async _preCreate(data, options, user) {
    if (options.rollMode && this.isRoll) this.applyRollMode(options.rollMode);
    return super._preCreate(data, options, user);
  }
}
