/** What the interface shows. It is only ever written to by the rest of `foundry/`, and decides nothing. */
import type { GridPosition } from "../engine/board/types.js";
import type { SimulationState } from "../engine/model/state.js";
import type { Forecast } from "../engine/simulation/forecast.js";
import type { Prompt } from "./prompts/prompts.js";
import type { ControllerView } from "./fight/controller.js";
import type { Notice } from "./notices.js";
import type { PlanView } from "./worker/planner.js";
import type { SceneMap } from "./scene/scene-map.js";
import type { SelfCheckReport } from "./self-check/report.js";

export interface ForecastView {
  readonly status: "running" | "done" | "cancelled";
  readonly state: SimulationState;
  readonly fights: number;
  /** The figures of the fights played so far. */
  readonly result?: Forecast;
  /** The table is no longer the one that was played out. */
  readonly stale?: boolean;
}

/** The fight in the tracker, and what belongs to no fight. On a player's client only `prompts` is ever filled. */
export interface Display extends ControllerView {
  /** The plan of the NPC under the pointer. */
  readonly preview?: PlanView;
  readonly dangerShown: boolean;
  readonly danger?: {
    readonly map: SceneMap;
    readonly cells: readonly { readonly position: GridPosition; readonly danger: number }[];
  };
  readonly forecast?: ForecastView;
  readonly selfCheck?: SelfCheckReport;
  /** Of every fight. */
  readonly prompts: readonly Prompt[];
  readonly notices: readonly Notice[];
}

type Listener = (display: Display, before: Display) => void;

const listeners = new Set<Listener>();
let current: Display = { activity: "idle", untilPlayer: false, dangerShown: false, prompts: [], notices: [] };

export function display(): Display {
  return current;
}

/** Fields keep their identity while they are unchanged. Returns a function that stops watching. */
export function watchDisplay(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function isSame(a: unknown, b: unknown): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((entry, index) => entry === b[index]);
}

export function show(change: Partial<Display>): void {
  const before = current;
  const changed = Object.entries(change).filter(([field, value]) => !isSame(before[field as keyof Display], value));
  if (changed.length === 0) return;
  current = { ...before, ...Object.fromEntries(changed) };
  for (const listener of listeners) {
    try {
      listener(current, before);
    } catch (error) {
      // A fault in drawing must not stop a turn halfway.
      console.error(error);
    }
  }
}
