/** The ways in which the host differs between versions, or is not known to behave. Each can be switched. */
export interface Habits {
  generation: 13 | 14;
  systemVersion: string;
  /** When `move()` resolves. With `checkpoint`, one follows the first waypoint, as a region may insert it. */
  moveResolves: "checkpoint" | "end";
  /** A token document shows its old `x` and `y` until the animation has ended. */
  laggingCoordinates: boolean;
  /** Milliseconds of animation for each cell moved. */
  stepMs: number;
  /** Every move ends after this many waypoints, as if something stood in the way. */
  shortenPathsTo: number | null;
  /** When the system's start-of-turn recovery runs, relative to `combatTurnChange`. */
  recovery: "before" | "after" | "late" | "missing";
  /** What becomes of a query to another user. */
  queries: "answered" | "rejected" | "silent";
  /** The host call, counted from 1 on each client, that throws. */
  faultAt: number | null;
}

export function habitsOf(chosen: Partial<Habits> = {}): Habits {
  const generation = chosen.generation ?? 13;
  return {
    generation,
    systemVersion: "5.3.3",
    moveResolves: generation === 13 ? "checkpoint" : "end",
    laggingCoordinates: true,
    stepMs: 0,
    shortenPathsTo: null,
    recovery: "after",
    queries: "answered",
    faultAt: null,
    ...chosen,
  };
}

export function delay(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
