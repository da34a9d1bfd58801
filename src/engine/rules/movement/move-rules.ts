import { boardOf, type Board } from "../../board/board.js";
import type { Body, GridPosition } from "../../board/types.js";
import { canAfford, feetLeft } from "../economy/budget.js";
import { areAllies, areEnemies, isInPlay, isPresent, isUp, moved, sizeRank } from "../creature/creature.js";
import { sourcesOfFear } from "../creature/fear.js";
import { opportunityAttacks, reachOf } from "./opportunity.js";
import { perceives } from "../perception/perception.js";
import { has, hasFeature, statsOf } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { terrainFor } from "./terrain.js";
import { bare } from "../../board/variants.js";
import type { StepMode, TurnBudget } from "../../model/turn.js";
import { MOVEMENT_MODES, type Edition } from "../../model/vocabulary.js";
import { heldBy, isBurdened, isMounted, ridersOf } from "./company.js";
import { isBuried } from "./footing.js";
import { Locomotion } from "./locomotion.js";
import { isInZone, zonesOf, type ActiveZone } from "../perception/zones.js";
import { canStrikeInPassing } from "../creature/heads.js";

/** Enemies are tracked in the bits of one number. More than this never stand within reach of one move. */
const MAX_GUARDS = 24;

/** How a cell is entered. */
export interface Pace {
  readonly mode: StepMode;
  /** The speed that pays for it, as an index of `MOVEMENT_MODES`. */
  readonly speed: number;
  /** Times the distance; `Infinity` if it cannot be entered. */
  readonly factor: number;
}

/** What a cell means to one mover. */
export interface CellCost extends Pace {
  readonly height: number;
  /** For ground that has to be climbed on to from below. */
  readonly upward: Pace | undefined;
  readonly canStop: boolean;
  /** A bit for each of `guards` that has it within reach, and for each that also sees the mover there. */
  readonly withinReach: number;
  readonly watched: number;
  /** Feet to each source of fear that the mover must not approach. */
  readonly fearDistances: readonly number[];
}

export const NO_FEARS: readonly number[] = [];

/** The rules of movement for one creature, cell by cell. The planner and the check of a path both ask here. */
export class MoveRules {
  readonly board: Board;
  readonly locomotion: Locomotion;
  /** Enemies that may make an opportunity attack. */
  readonly guards: readonly { readonly enemy: Combatant; readonly reach: number }[];
  /** The narrowest footprint that it can squeeze into. */
  readonly narrowSpan: number;
  /** It may pass walls and rock at some height. */
  readonly passesWalls: boolean;
  readonly #state: SimulationState;
  readonly #mover: Combatant;
  readonly #terrain?: Pick<Board, "terrainFactor">;
  readonly #others: readonly Combatant[];
  readonly #fears: readonly Combatant[];
  readonly #mires: readonly ActiveZone[];

  /** Creatures farther away than `withinFeet` and their reach are left out. */
  constructor(state: SimulationState, mover: Combatant, mode: StepMode, withinFeet = Infinity) {
    const { features } = statsOf(mover);
    const board = boardOf(state.board);
    this.board = board;
    this.#state = state;
    this.#mover = mover;
    this.locomotion = new Locomotion(state, mover, mode);
    this.passesWalls = !board.isOpen && (features.has("incorporeal") || features.has("earth-glide"));
    if (!features.has("ignores-difficult-terrain")) this.#terrain = terrainFor(state.board, mover);
    this.narrowSpan = narrowSpanOf(mover);
    const riders = ridersOf(state, mover);
    this.#others = state.combatants.filter(
      (other) =>
        other.id !== mover.id && !other.hidden && board.distance(mover, other) <= withinFeet && !riders.includes(other),
    );
    this.#mires = zonesOf(state).filter(
      ({ zone, origin }) => zone.difficult && !(origin.id === "web" && features.has("web-walker")),
    );
    this.#fears = sourcesOfFear(state, mover);
    const untouchable = features.has("agile") || (mode === "fly" && features.has("flyby"));
    this.guards = (untouchable ? [] : state.combatants)
      .filter(
        (enemy) =>
          areEnemies(mover, enemy) &&
          isPresent(enemy) &&
          canStrikeInPassing(enemy, state.rules) &&
          !isBuried(state, enemy),
      )
      .map((enemy) => ({ enemy, reach: guardedReach(enemy), distance: board.distance(mover, enemy) }))
      .filter(({ reach, distance }) => reach > 0 && distance <= withinFeet + reach)
      .sort((a, b) => a.distance - b.distance)
      .slice(0, MAX_GUARDS);
  }

  at(position: GridPosition): CellCost {
    const { board, guards } = this;
    const { span } = this.#mover;
    const body: Body = { position, span };
    const cell = board.indexOf(position.x, position.y);
    const { z } = position;
    const way = this.locomotion.wayAt(body);
    const { mode, speed } = way;
    const isCramped = !board.fits(cell, span, z);
    const isInside = isCramped && this.#passesWallsAt(z);
    const squeezed = span > 1 && isCramped && !isInside;
    const isSlowed = mode === "walk" || (mode === "swim" && z <= 0);
    let factor = this.#terrain && isSlowed ? this.#terrain.terrainFactor(cell, squeezed ? this.narrowSpan : span) : 1;
    // Nobody stops half inside a wall where there is room to step aside.
    let canStop =
      way.canStop && !isInside && (!squeezed || (!this.#hasRoomBeside(position) && this.#isWhereItSqueezes(body)));
    for (const other of this.#others) {
      // Most are ruled out in whole numbers.
      if (Math.abs(other.position.x - position.x) > span + other.span || !board.overlaps(body, other)) continue;
      canStop &&=
        !isPresent(other) ||
        this.#shares(other) ||
        (other.hp === 0 && !other.profile.character && !hasFeature(other, "outlives-zero"));
      factor = Math.max(factor, this.#factorThrough(other));
    }
    if (this.#mires.some((mire) => isInZone(this.#state, mire, moved(this.#mover, position))))
      factor = Math.max(factor, 2);
    if (squeezed && !statsOf(this.#mover).features.has("amorphous"))
      factor = this.#state.rules === "2014" ? factor + 1 : Math.max(factor, 2);

    let withinReach = 0;
    let watched = 0;
    for (let index = 0; index < guards.length; index++) {
      const { enemy, reach } = guards[index]!;
      if (board.distance(enemy, body) > reach) continue;
      withinReach |= 1 << index;
      if (
        mode !== "burrow" &&
        board.hasLineOfEffect(enemy, body) &&
        perceives(this.#state, enemy, moved(this.#mover, position))
      )
        watched |= 1 << index;
    }
    const fearDistances = this.#fears.length > 0 ? this.#fears.map((fear) => board.distance(fear, body)) : NO_FEARS;
    const up = mode === "walk" && !this.locomotion.footing.isFlat ? this.locomotion.wayUpTo(body) : undefined;
    const upward = up && { mode: up.mode, speed: up.speed, factor: factor + up.extra };
    return { mode, speed, factor: factor + way.extra, height: z, upward, canStop, withinReach, watched, fearDistances };
  }

  /** The level steps that the walls allow it, as `Board.exitsFrom` gives them. */
  exitsFrom({ x, y, z }: GridPosition, span: number): readonly number[] {
    const board = this.#passesWallsAt(z) ? boardOf(bare(this.board.data)) : this.board;
    return board.exitsFrom(board.indexOf(x, y), span, z);
  }

  /** Whether that exit leads through something solid. */
  leadsThrough({ x, y, z }: GridPosition, exit: number): boolean {
    if (!this.#passesWallsAt(z)) return false;
    return !this.board.exitsFrom(this.board.indexOf(x, y), this.#mover.span, z).includes(exit);
  }

  /** Whether it can pass between this position and the one above. */
  isOpenAbove(position: GridPosition): boolean {
    const { board } = this;
    const { span } = this.#mover;
    if (hasFeature(this.#mover, "incorporeal")) return true;
    // One that glides through the earth must not come up inside rock.
    if (position.z < 0 && this.passesWalls && !board.fits(board.indexOf(position.x, position.y), span)) return false;
    return this.locomotion.footing.isOpenAbove({ position, span });
  }

  /** What it means for its steps to drag those whom it grapples. */
  get dragging(): { burdened?: Edition; carried: number } {
    const state = this.#state;
    const held = heldBy(state, this.#mover);
    const carried = this.guards.reduce((bits, { enemy }, bit) => (held.includes(enemy) ? bits | (1 << bit) : bits), 0);
    return { burdened: isBurdened(state, this.#mover) ? state.rules : undefined, carried };
  }

  /** Feet to the nearest enemy, for movement that must approach one. */
  feetToEnemy(position: GridPosition): number {
    const body = { position, span: this.#mover.span };
    let nearest = Infinity;
    for (const other of this.#state.combatants) {
      if (areEnemies(this.#mover, other) && isInPlay(other))
        nearest = Math.min(nearest, this.board.distance(body, other));
    }
    return nearest;
  }

  #passesWallsAt(z: number): boolean {
    return this.passesWalls && (z < 0 || hasFeature(this.#mover, "incorporeal"));
  }

  #hasRoomBeside({ x, y, z }: GridPosition): boolean {
    const { board } = this;
    const fits = (left: number, top: number) =>
      board.contains(left, top) && board.fits(board.indexOf(left, top), this.#mover.span, z);
    return fits(x - 1, y) || fits(x, y - 1) || fits(x - 1, y - 1);
  }

  /** It must not count as standing on the far side of a wall that it overhangs. */
  #isWhereItSqueezes(body: Body): boolean {
    const { board } = this;
    return board.cellAt(board.centresOf(body)[0]!) === board.indexOf(body.position.x, body.position.y);
  }

  #shares(other: Combatant): boolean {
    return statsOf(this.#mover).features.has("swarm") || has(other, "ethereal") !== has(this.#mover, "ethereal");
  }

  /** Another creature's space is difficult terrain, a corpse's too. A foe of about the same size blocks it. */
  #factorThrough(other: Combatant): number {
    const mover = this.#mover;
    const modern = this.#state.rules === "2024";
    const friendly = areAllies(mover, other);
    if (modern && (friendly || other.profile.size === "tiny")) return 1;
    const passable =
      friendly ||
      !isUp(other) ||
      (modern && has(other, "incapacitated")) ||
      this.#shares(other) ||
      statsOf(mover).features.has("incorporeal") ||
      Math.abs(sizeRank(other.profile.size) - sizeRank(mover.profile.size)) >= 2;
    return passable ? 2 : Infinity;
  }
}

/**
 * For each of `MOVEMENT_MODES`, the feet that are left at that speed. All that has been moved counts against each. A rider
 * leaves the moving to its mount.
 */
export function allowancesOf(state: SimulationState, creature: Combatant, budget: TurnBudget): number[] {
  const mounted = isMounted(state, creature);
  return MOVEMENT_MODES.map((mode) => (mounted ? 0 : feetLeft(creature, mode, budget, state.rules)));
}

export function narrowSpanOf(creature: Combatant): number {
  const { features } = statsOf(creature);
  return features.has("amorphous") || features.has("swarm") ? 1 : Math.max(1, creature.span - 1);
}

/** Feet: the longest reach with which a creature can make an opportunity attack now. */
export function guardedReach(creature: Combatant): number {
  let reach = 0;
  for (const attack of opportunityAttacks(creature))
    if (canAfford(creature, attack)) reach = Math.max(reach, reachOf(attack));
  return reach;
}
