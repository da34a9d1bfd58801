import { Roll } from "../roll.js";
import type { Source } from "../source.js";
import { Document } from "./document.js";
import type { User } from "./user.js";

export interface Speaker {
  readonly scene?: string | null;
  readonly token?: string | null;
  readonly actor?: string | null;
  readonly alias?: string;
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

  override prepareData(): void {
    this.rolls = (this._source.rolls as Source[]).map((saved) => Roll.fromData(this.client, structuredClone(saved)));
  }

  override _preCreate(): void {
    const recipients = this._source.whisper as (string | Source)[];
    this._source.author ??= this.client.userId;
    this._source.whisper = recipients.map((user) => (typeof user === "string" ? user : user._id));
  }
}
