import type { Source } from "../source.js";
import { Document } from "./document.js";

/** The light of a lamp or a token. Radii are in the scene's units. The stand-in fills in no defaults inside it. */
export interface LightData {
  readonly bright?: number;
  readonly dim?: number;
  readonly angle?: number;
  readonly negative?: boolean;
  readonly priority?: number;
  readonly darkness?: { readonly min?: number; readonly max?: number };
}

export class AmbientLight extends Document {
  static override readonly documentName = "AmbientLight";
  static override readonly defaults: Source = { elevation: 0, rotation: 0, walls: true, hidden: false, config: {} };

  declare x: number;
  declare y: number;
  declare rotation: number;
  /** Walls stop it. */
  declare walls: boolean;
  declare hidden: boolean;
  declare config: LightData;
}
