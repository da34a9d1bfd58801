import { applyMode } from "../chat-modes.js";
import type { Client } from "../client.js";
import { Roll } from "../rolls/roll.js";
import { runningClient } from "../running.js";
import type { Source } from "../source.js";
import { Document, type Verdict } from "./document.js";
import type { User } from "./user.js";

export interface Speaker {
  readonly scene?: string | null;
  readonly token?: string | null;
  readonly actor?: string | null;
  readonly alias?: string;
}

type ModeSetter = (data: Source, mode: string) => Source;

function modeSetterOf(generation: number): ModeSetter | undefined {
  const client = runningClient();
  return client.habits.generation === generation ? (data, mode) => applyMode(client, data, mode) : undefined;
}

export class ChatMessage extends Document {
  static override readonly documentName = "ChatMessage";
  static override readonly defaults: Source = {
    type: "base",
    content: "",
    flavor: "",
    rolls: [],
    speaker: {},
    system: {},
    whisper: [],
  };

  declare content: string;
  declare flavor: string;
  declare rolls: Roll[];
  declare speaker: Speaker;
  declare system: unknown;
  declare whisper: string[];

  static get applyRollMode(): ModeSetter | undefined {
    return modeSetterOf(13);
  }

  static get applyMode(): ModeSetter | undefined {
    return modeSetterOf(14);
  }

  static getSpeaker(speaking?: Parameters<Client["speakerOf"]>[0]): Source {
    return runningClient().speakerOf(speaking);
  }

  static getWhisperRecipients(name: string): User[] {
    return runningClient().users.filter((user) => (name === "GM" ? user.isGM : user.name === name));
  }

  get isRoll(): boolean {
    return this.rolls.length > 0;
  }

  get author(): User | undefined {
    return this.client.users.get(this._source.author as string);
  }

  get visible(): boolean {
    return this.whisper.length === 0 || this.whisper.includes(this.client.userId) || this.author === this.client.user;
  }

  /** Someone who may not read a whispered roll is still shown that it was made. */
  get showsAsBlank(): boolean {
    return !this.visible && this.rolls.length > 0;
  }

  override testUserPermission(user: User): boolean {
    return user.isGM || user === this.author;
  }

  applyRollMode(mode: string): void {
    this.updateSource(applyMode(this.client, {}, mode));
  }

  override prepareDerivedData(): void {
    this.rolls = (this.rolls as unknown as Source[]).map((saved) => Roll.fromData(saved));
  }

  /** A mode among the options counts only for a message with rolls. */
  override _preCreate(data: Source, options: Source, user: User): Verdict {
    const recipients = this._source.whisper as (string | Source)[];
    this._source.author ??= user.id;
    this._source.whisper = recipients.map((each) => (typeof each === "string" ? each : each._id));
    if (options.rollMode && this.isRoll) this.applyRollMode(options.rollMode as string);
    return super._preCreate(data, options, user);
  }
}
