import type { Source } from "../source.js";
import { Document } from "./document.js";

/** It is stored, and not drawn. */
export class MeasuredTemplate extends Document {
  static override readonly documentName = "MeasuredTemplate";
  static override readonly defaults: Source = { t: "circle", direction: 0, elevation: 0 };

  override _preCreate(): void {
    if (this.client.habits.generation >= 14) this.client.notifications.warn("MeasuredTemplate is deprecated.");
  }
}
