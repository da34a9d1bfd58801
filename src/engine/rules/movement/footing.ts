/**
 * What there is to stand on. The board may give ledges. Where it does not, the creatures show them: one that cannot fly
 * and is above the floor stands on something, and one that is below it and cannot burrow stands in a pit.
 */
import { boardOf, type Board } from "../../board/board.js";
import { addTo } from "../../maps.js";
import { wallBeside } from "../../board/passages.js";
import type { Body } from "../../board/types.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { areEnemies } from "../creature/creature.js";
import { has, hasFeature } from "../creature/effective-stats.js";
import { isMounted } from "./company.js";
import { isInWater, isWaterAt } from "./water.js";

export type Medium = "ground" | "air" | "water" | "earth" | "solid";

/** Ground that only the creatures on it show: a box of cells at one height. */
interface ShownLedge {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly z: number;
  /** The creature that has it to itself. Otherwise it lies between enemies, and its edges are unknown. */
  readonly ownerId?: string;
}

/** Under the ground, where nothing reaches it and it reaches nothing. */
export function isBuried(state: SimulationState, creature: Combatant): boolean {
  return creature.position.z < 0 && creature.profile.speeds.burrow > 0 && !isInWater(state, creature);
}

export function canClimbWalls(creature: Combatant): boolean {
  return creature.profile.speeds.climb > 0 || hasFeature(creature, "spider-climb");
}

function boxAround(a: Body, b: Body): Omit<ShownLedge, "ownerId"> {
  return {
    left: Math.min(a.position.x, b.position.x),
    top: Math.min(a.position.y, b.position.y),
    right: Math.max(a.position.x + a.span, b.position.x + b.span) - 1,
    bottom: Math.max(a.position.y + a.span, b.position.y + b.span) - 1,
    z: a.position.z,
  };
}

function touches({ left, top, right, bottom }: ShownLedge, { position: { x, y }, span }: Body, margin = 0): boolean {
  return x <= right + margin && x + span > left - margin && y <= bottom + margin && y + span > top - margin;
}

export class Footing {
  readonly board: Board;
  /** There is nothing to climb on or to fall from, apart from walls. */
  readonly isFlat: boolean;
  /** Cells: the height of the highest ledge, or 0. */
  readonly summit: number;
  readonly #state: SimulationState;
  readonly #shown: ShownLedge[] = [];

  constructor(state: SimulationState) {
    this.#state = state;
    this.board = boardOf(state.board);
    const byHeight = new Map<number, Combatant[]>();
    for (const creature of state.combatants.filter((each) => this.#showsLedge(each)))
      addTo(byHeight, creature.position.z, creature);
    for (const [z, all] of [...byHeight].sort(([a], [b]) => b - a)) {
      // Whoever is beside a higher ledge is climbing that.
      const level = all.filter((creature) => z < 0 || !this.#shown.some((ledge) => touches(ledge, creature, 1)));
      for (const creature of level) {
        const enemy = this.#nearestEnemy(creature, level);
        const shared = enemy && boxAround(creature, enemy);
        const isUnbroken = shared && !state.combatants.some((other) => isBeneath(other, shared));
        this.#shown.push(isUnbroken ? shared : { ...boxAround(creature, creature), ownerId: creature.id });
      }
    }
    this.summit = this.#shown.reduce((highest, { z }) => Math.max(highest, z), this.board.relief.summit);
    this.isFlat = this.summit === 0 && this.#shown.length === 0;
  }

  /** A ledge that the mover has to itself is known to be only where the mover stands. */
  mediumAt(body: Body, moverId?: string): Medium {
    const { z } = body.position;
    const { board } = this;
    if (
      board.relief.summit > 0 &&
      board.cellsOf(body).some((cell) => board.relief.solidHeightAt(cell) > Math.max(z, 0))
    )
      return "solid";
    if (isWaterAt(this.#state, body)) return "water";
    const surface = this.surfaceUnder(body, moverId);
    return surface === z ? "ground" : surface < z ? "air" : "earth";
  }

  /** The height at which a creature that falls from here comes to rest. Under the ground, it is that of the floor. */
  surfaceUnder(body: Body, moverId?: string): number {
    if (this.isFlat) return 0;
    const { x, y, z } = body.position;
    let surface = -Infinity;
    for (const ledge of this.#shown) {
      const isOver = moverId && ledge.ownerId === moverId ? ledge.left === x && ledge.top === y : touches(ledge, body);
      if (isOver && ledge.z <= z) surface = Math.max(surface, ledge.z);
    }
    if (z < 0) return surface === -Infinity ? 0 : surface;
    for (const height of this.#surfacesIn(body)) if (height <= z) surface = Math.max(surface, height);
    return Math.max(surface, 0);
  }

  /** Whether a creature can pass between here and one cell higher, with no ledge of the board in between. */
  isOpenAbove(body: Body): boolean {
    return !this.#surfacesIn(body).includes(body.position.z + 1);
  }

  /** The highest ledge whose side a creature in the air can hold on to. `ownerId` is that of a ledge that it has to itself. */
  sideAt(body: Body): { readonly z: number; readonly ownerId?: string } | undefined {
    const { z } = body.position;
    if (z < 0) return { z: 0 };
    const height = this.#highestAround(body);
    if (height >= z && height > 0) return { z: height };
    return this.#shown.filter((ledge) => ledge.z >= z && touches(ledge, body, 1)).sort((a, b) => b.z - a.z)[0];
  }

  /** Whether the creature holds on to a wall, a ceiling or the side of one of the board's ledges. */
  isClinging(creature: Combatant): boolean {
    const { z } = creature.position;
    if (z <= 0 || this.#surfacesIn(creature).includes(z)) return false;
    if (this.#highestAround(creature) >= z) return true;
    if (this.board.isOpen) return false;
    return hasFeature(creature, "spider-climb") || (canClimbWalls(creature) && wallBeside(this.board, creature) > 0);
  }

  /** Whether it stands on a ledge that only creatures show, and whose edges nobody knows. */
  isOnUnknownGround(body: Body): boolean {
    return this.#shown.some((ledge) => !ledge.ownerId && ledge.z === body.position.z && touches(ledge, body));
  }

  #surfacesIn(body: Body): readonly number[] {
    const { board } = this;
    return board.relief.summit === 0 ? [] : board.cellsOf(body).flatMap((cell) => board.relief.surfacesAt(cell));
  }

  #highestAround({ position, span }: Body): number {
    if (this.board.relief.summit === 0) return 0;
    const { board } = this;
    let highest = 0;
    for (let y = position.y - 1; y <= position.y + span; y++) {
      for (let x = position.x - 1; x <= position.x + span; x++) {
        if (board.contains(x, y)) highest = Math.max(highest, ...board.relief.surfacesAt(board.indexOf(x, y)));
      }
    }
    return highest;
  }

  #showsLedge(creature: Combatant): boolean {
    const state = this.#state;
    const { z } = creature.position;
    if (z === 0 || creature.dead || (z > 0 && creature.profile.speeds.fly > 0)) return false;
    if (isBuried(state, creature) || isInWater(state, creature) || hasFeature(creature, "swallowed")) return false;
    if (this.#surfacesIn(creature).includes(z) || this.isClinging(creature)) return false;
    return has(creature, "prone") || !isMounted(state, creature);
  }

  #nearestEnemy(creature: Combatant, others: readonly Combatant[]): Combatant | undefined {
    const feetTo = (other: Combatant): number => this.board.distance(creature, other);
    return others.filter((other) => areEnemies(creature, other)).sort((a, b) => feetTo(a) - feetTo(b))[0];
  }
}

function isBeneath(creature: Combatant, ledge: ShownLedge): boolean {
  return !creature.dead && creature.position.z < ledge.z && touches(ledge, creature);
}

const known = new WeakMap<SimulationState, Footing>();

export function footingOf(state: SimulationState): Footing {
  let footing = known.get(state);
  if (!footing) known.set(state, (footing = new Footing(state)));
  return footing;
}

/** It stands on the ground or is in it, as tremorsense needs. */
export function touchesGround(state: SimulationState, creature: Combatant): boolean {
  if (creature.position.z <= 0) return true;
  const footing = footingOf(state);
  return footing.mediumAt(creature) === "ground" || (creature.profile.speeds.fly === 0 && footing.isClinging(creature));
}
