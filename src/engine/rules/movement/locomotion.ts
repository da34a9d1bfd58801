/** How one creature gets into each space: on foot, on the wing, swimming, climbing or burrowing. */
import { wallBeside } from "../../board/passages.js";
import type { Body } from "../../board/types.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { StepMode } from "../../model/turn.js";
import { MOVEMENT_MODES, type MovementMode } from "../../model/vocabulary.js";
import { hasFeature, statsOf, travelMode } from "../creature/effective-stats.js";
import { canClimbWalls, footingOf, type Footing } from "./footing.js";
import { bringsWater, isInWater, isWaterBound } from "./water.js";

/** Feet. Without a climbing speed, a higher wall is too sheer. */
export const LOW_WALL = 10;

export interface Way {
  readonly mode: StepMode;
  /** The speed that pays for it, as an index of `MOVEMENT_MODES`. */
  readonly speed: number;
  /** Feet more for each foot; `Infinity` if the creature cannot be there. */
  readonly extra: number;
  readonly canStop: boolean;
}

function wayOf(mode: StepMode, speed: MovementMode, extra = 0, canStop = true): Way {
  return { mode, speed: MOVEMENT_MODES.indexOf(speed), extra, canStop };
}

const FLYING = wayOf("fly", "fly");
const BURROWING = wayOf("burrow", "burrow");
const JUMPING = wayOf("jump", "walk", 0, false);
/** It has no hold there. */
const NO_WAY = wayOf("jump", "walk", Infinity, false);

export class Locomotion {
  readonly footing: Footing;
  /** The way up the side of a ledge. A flier has none. */
  readonly climbing?: Way;
  readonly #state: SimulationState;
  readonly #mover: Combatant;
  readonly #jumps: boolean;
  readonly #onGround: Way;
  readonly #swimming: Way;
  readonly #bringsWater: boolean;

  /** `mode` settles what the space leaves open: whether a flier walks, and whether a climber lets go. */
  constructor(state: SimulationState, mover: Combatant, mode: StepMode) {
    const { walk, fly, swim, climb } = mover.profile.speeds;
    const chosen = mode === "fly" || mode === "walk" ? mode : travelMode(mover);
    this.#state = state;
    this.#mover = mover;
    this.#jumps = mode === "jump";
    // An ability that has it swim off takes water for granted, unless the map says where the water is.
    this.#bringsWater = bringsWater(state, mover) || (mode === "swim" && swim > 0 && !state.board.water?.length);
    this.footing = footingOf(state);
    this.#onGround = isWaterBound(mover) && isInWater(state, mover) ? NO_WAY : wayOf(chosen, chosen);
    this.#swimming = swim > 0 ? wayOf("swim", "swim") : wayOf("swim", walk === 0 && fly > 0 ? "fly" : "walk", 1);
    if (chosen !== "fly") this.climbing = climb > 0 ? wayOf("climb", "climb") : wayOf("climb", "walk", 1);
  }

  wayAt(body: Body): Way {
    const { z } = body.position;
    const { fly, burrow } = this.#mover.profile.speeds;
    const medium = this.footing.mediumAt(body, this.#mover.id);
    if (medium === "solid")
      return hasFeature(this.#mover, "incorporeal") ? { ...this.#onGround, canStop: false } : NO_WAY;
    if (this.#bringsWater && z <= Math.max(0, this.#mover.position.z)) return this.#swimming;
    if (medium === "ground") return this.#onGround;
    if (medium === "earth") return burrow > 0 ? BURROWING : NO_WAY;
    if (medium === "water")
      return this.#onGround.mode === "fly" && z >= 0 && !this.#state.options.underwater ? FLYING : this.#swimming;
    if (this.#jumps) return JUMPING;
    if (fly > 0) return FLYING;
    return this.#onGround === NO_WAY ? NO_WAY : this.#holdAt(body);
  }

  /** The way on to ground that lies higher than the creature does. */
  wayUpTo(body: Body): Way | undefined {
    return this.climbing && this.#eased(this.climbing, body);
  }

  #holdAt(body: Body): Way {
    const { footing, climbing = NO_WAY } = this;
    const mover = this.#mover;
    const { board } = footing;
    const { cellFeet, ceiling } = board.data;
    const { z } = body.position;
    const climbs = canClimbWalls(mover);
    if (climbs && wallBeside(board, body) > 0) return climbing;
    // Nobody knows how high the ceiling is, unless the creature already hangs from it.
    const hangs = z === mover.position.z && footing.isClinging(mover) && wallBeside(board, mover) === 0;
    if (hasFeature(mover, "spider-climb") && !board.isOpen && (z === ceiling || hangs)) return climbing;
    const side = footing.sideAt(body);
    if (side) {
      // A ledge that only the creature itself shows would move with it, so it may rest there only if no Dash would get it down.
      const speed = mover.profile.speeds[MOVEMENT_MODES[climbing.speed]!];
      const canStop = side.ownerId !== mover.id || side.z * cellFeet * (1 + climbing.extra) > 2 * speed;
      return { ...this.#eased(climbing, body), canStop: canStop && z < side.z };
    }
    const isLow = board.hasHeights && wallBeside(board, body, LOW_WALL / cellFeet) > 0;
    return isLow ? { ...this.#eased(climbing, body), canStop: false } : NO_WAY;
  }

  /** What a creature reaches with one leap from the floor costs it no more than walking. */
  #eased(climbing: Way, { position: { z } }: Body): Way {
    const isLeap = z > 0 && z * this.footing.board.data.cellFeet <= statsOf(this.#mover).leap;
    return isLeap && climbing.extra > 0 ? { ...climbing, extra: 0 } : climbing;
  }
}
