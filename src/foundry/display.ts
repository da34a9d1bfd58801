import type { GridPosition } from "../engine/board/types.js";
import type { Message } from "../engine/message.js";
import type { ExploreOptions, TurnExplorationResult, TurnPath } from "../engine/planning/plan.js";
import type { SimulationState } from "../engine/rules/state.js";
import type { TurnBudget } from "../engine/rules/turn.js";
import type { Forecast } from "../engine/simulation/forecast.js";
import type { SceneMap } from "./scene-map.js";
import type { SelfCheckReport } from "./self-check/index.js";

/** A plan, with all that it takes to draw and explain it. The unread items are in the creature's profile. */
export interface PlanView {
  readonly state: SimulationState;
  readonly map: SceneMap;
  /** The UUID of the token that acts. */
  readonly id: string;
  readonly budget: TurnBudget;
  readonly result: TurnExplorationResult;
  /** The path that "run" plays: the best one, unless the GM has picked another. */
  readonly chosen: TurnPath;
}

export interface Question {
  readonly kind: "reaction" | "save" | "resistance" | "legendary" | "damage";
  readonly title: Message;
  readonly text: Message;
  /** One button each. Declining, where it is allowed, is one of them. */
  readonly options: readonly { readonly key: string; readonly label: Message }[];
  /** Never sent to a player. */
  readonly advice?: { readonly key: string; readonly reason: Message };
}

export interface Prompt extends Question {
  readonly id: number;
  /** When it closes by itself, as `Date.now()` counts. */
  readonly deadline: number;
  /** The legendary or lair action on offer. */
  readonly plan?: PlanView;
}

export interface Notice {
  readonly id: number;
  readonly level: "info" | "warning" | "error";
  readonly text: Message;
}

export interface ForecastView {
  readonly status: "running" | "done" | "cancelled";
  readonly state: SimulationState;
  readonly fights: number;
  /** The figures of the fights played so far. */
  readonly result?: Forecast;
}

/** All that the interface shows. On a player's client only `prompts` is ever filled. */
export interface Display {
  readonly activity: "idle" | "thinking" | "running" | "waiting";
  /** Who is thinking or acting, or what is being waited for. */
  readonly status?: Message;
  /** "Run the NPCs until the next player" is on. */
  readonly untilPlayer: boolean;
  /** What is left of the current NPC's turn. */
  readonly suggestion?: PlanView;
  /** The plan of the NPC under the pointer. */
  readonly preview?: PlanView;
  /** The best plan with the action or target that the GM asked about; `path` is missing if there is none. */
  readonly whyNot?: { readonly insist: NonNullable<ExploreOptions["insist"]>; readonly path?: TurnPath };
  readonly dangerShown: boolean;
  readonly danger?: {
    readonly map: SceneMap;
    readonly cells: readonly { readonly position: GridPosition; readonly danger: number }[];
  };
  readonly forecast?: ForecastView;
  readonly selfCheck?: SelfCheckReport;
  readonly canUndo: boolean;
  readonly prompts: readonly Prompt[];
  readonly notices: readonly Notice[];
}

type Listener = (display: Display, before: Display) => void;

const listeners = new Set<Listener>();
let current: Display = {
  activity: "idle",
  untilPlayer: false,
  dangerShown: false,
  canUndo: false,
  prompts: [],
  notices: [],
};

export function display(): Display {
  return current;
}

/** Fields keep their identity while they are unchanged. Returns a function that stops watching. */
export function watchDisplay(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function show(change: Partial<Display>): void {
  const before = current;
  if (Object.entries(change).every(([field, value]) => before[field as keyof Display] === value)) return;
  current = { ...before, ...change };
  for (const listener of listeners) {
    try {
      listener(current, before);
    } catch (error) {
      // A fault in drawing must not stop a turn halfway.
      console.error(error);
    }
  }
}
