import { Document } from "./document.js";

export class Setting extends Document {
  static override readonly documentName = "Setting";

  declare key: string;

  /** `Settings` checks the scope. */
  override get isOwner(): boolean {
    return true;
  }
}
