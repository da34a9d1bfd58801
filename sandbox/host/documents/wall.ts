import type { Source } from "../source.js";
import { Document } from "./document.js";

export const SENSE_TYPES = { NONE: 0, LIMITED: 10, NORMAL: 20, PROXIMITY: 30, DISTANCE: 40 } as const;
export const WALL_DIRECTIONS = { BOTH: 0, LEFT: 1, RIGHT: 2 } as const;
export const DOOR_TYPES = { NONE: 0, DOOR: 1, SECRET: 2 } as const;
export const DOOR_STATES = { CLOSED: 0, OPEN: 1, LOCKED: 2 } as const;

export class Wall extends Document {
  static override readonly documentName = "Wall";
  static override readonly defaults: Source = {
    move: SENSE_TYPES.NORMAL,
    sight: SENSE_TYPES.NORMAL,
    dir: WALL_DIRECTIONS.BOTH,
    door: DOOR_TYPES.NONE,
    ds: DOOR_STATES.CLOSED,
  };

  declare c: [number, number, number, number];
  declare move: number;
  declare sight: number;
  declare dir: number;
  declare door: number;
  declare ds: number;

  /** An open door keeps its `move` and `sight`. */
  get isOpen(): boolean {
    return this.door !== DOOR_TYPES.NONE && this.ds === DOOR_STATES.OPEN;
  }

  /** A player may work a door that is neither secret nor locked. */
  override get isOwner(): boolean {
    return this.client.user.isGM || (this.door === DOOR_TYPES.DOOR && this.ds !== DOOR_STATES.LOCKED);
  }
}
