import { addTo } from "../../maps.js";
import type { AreaPlacement } from "../../board/types.js";
import type { Action } from "../../model/action.js";
import type { Combatant } from "../../model/state.js";
import type { TurnBudget } from "../../model/turn.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import type { Projection } from "../../scoring/outcome/projection.js";
import type { Bounds } from "./bounds.js";
import { Frontier, type Arrival } from "../paths/flood.js";
import type { Ground } from "../paths/ground.js";

/**
 * One way to aim an action, with every place from which it has the same result. A class, since V8 would make these
 * literals in its old space, where each dead one keeps a whole search alive until a full collection.
 */
export class Aim {
  readonly frontier: Frontier;

  constructor(
    arrivals: readonly Arrival[],
    readonly targets: readonly Combatant[],
    /** Tells apart aims at the same targets that differ in their odds. */
    readonly variant: string | number,
    /** Its result rests on staying there, so no move may follow. */
    readonly stays = false,
    readonly placementFrom?: (arrival: Arrival) => AreaPlacement,
  ) {
    this.frontier = new Frontier(arrivals);
  }
}

/** The start of a plan. It stands for every path on which the same actions have the same results. */
export interface TurnCandidate {
  readonly parent?: TurnCandidate;
  readonly action?: Action;
  /** Absent for an action that is the same from everywhere, and so needs no move before it. */
  readonly aim?: Aim;
  readonly frontier: Frontier;
  readonly budget: TurnBudget;
  readonly projection: Projection;
  readonly stays: boolean;
  /** Its first step that costs an action, or nothing until that is chosen. */
  readonly mainAction: string;
  /** Plans of one kind use the same main action on the same first target. Empty until that is chosen. */
  readonly kind: string;
  readonly stepCount: number;
  /** The same for the same steps in any order. */
  readonly stepsHash: number;
}

/** A next step that has not been aimed or scored yet. */
export interface Proposal {
  readonly action: Action;
  /** For an action on one creature. */
  readonly target: Combatant | undefined;
  /** The most that it can add, and the most that the steps after it can. */
  readonly most: number;
  readonly rest: number;
}

/** A complete plan. */
export interface CompletePlan {
  readonly candidate: TurnCandidate;
  readonly arrival: Arrival;
  readonly value: number;
  /** The value, less a trifle for each step and foot, and for leaving the best blow for last. */
  readonly merit: number;
}

/** What the searches for aims share during one decision. */
export interface AimContext {
  readonly appraisal: Appraisal;
  readonly ground: Ground;
  readonly bounds: Bounds;
  /** How many ways to place one area, or to share out one volley, are followed up. */
  readonly variety: number;
  /** Counts work towards the decision's budget. */
  readonly spend: (work: number) => void;
}

/** Sorts arrivals by a key; those with `undefined` are left out. */
export function groupArrivals<Key>(
  arrivals: readonly Arrival[],
  keyOf: (arrival: Arrival) => Key | undefined,
): Map<Key, Arrival[]> {
  const groups = new Map<Key, Arrival[]>();
  for (const arrival of arrivals) {
    const key = keyOf(arrival);
    if (key !== undefined) addTo(groups, key, arrival);
  }
  return groups;
}
