import type { PlanView } from "../worker/planner.js";
import { movementOf } from "../turn/steps.js";
import type { Played } from "./history.js";
import type { Turn } from "./tracker.js";

export type Command = "runAll" | "runNextStep" | "moveOnly" | "skipTurn" | "undoStep" | "undoTurn" | "runUntilPlayer";

/** What the GM can press now, and for what. A command names its offer, and is dropped once that has passed. */
export interface CommandOffer {
  readonly turn: Turn;
  readonly plan?: PlanView;
  /** What an undo would take back. */
  readonly played?: Played;
  readonly commands: readonly Command[];
}

/** The earlier offer, if nothing about it has changed. */
export function offerOf(turn: Turn, plan?: PlanView, played?: Played, earlier?: CommandOffer): CommandOffer {
  if (earlier?.turn.key === turn.key && earlier.plan === plan && earlier.played === played) return earlier;
  const applies: Record<Command, unknown> = {
    runAll: plan,
    runNextStep: plan?.chosen.steps.some(({ type }) => type !== "pass"),
    moveOnly: plan && movementOf(plan).length > 0,
    skipTurn: plan,
    undoStep: played,
    undoTurn: played,
    runUntilPlayer: true,
  };
  return { turn, plan, played, commands: (Object.keys(applies) as Command[]).filter((command) => applies[command]) };
}
