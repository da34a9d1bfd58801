import * as v from "valibot";
import type { GridPosition } from "../board/types.js";
import { checkMapSize } from "../board/limits.js";
import { message, TacticianError, type Message } from "../message.js";
import { checkNesting } from "../nesting.js";
import { statsOf } from "../rules/creature/effective-stats.js";
import { SIDES, type Combatant, type Side, type SimulationState } from "../model/state.js";
import type { TurnAction } from "../model/turn.js";
import type { Happening } from "./fight.js";
import { replayFromVersion1 } from "../migration/files-1.js";
import { LIGHT_LEVELS, MAX_LAMPS } from "../board/lighting.js";

export const REPLAY_FORMAT = "npc-tactician-replay";
export const REPLAY_VERSION = 2;

export interface Appearance {
  readonly id: string;
  readonly position: GridPosition;
  readonly hp: number;
  readonly dead: boolean;
  readonly conditions: readonly string[];
}

export interface Frame {
  readonly round: number;
  /** Who acts. */
  readonly id: string;
  /** None at the start or end of a turn. */
  readonly step?: TurnAction;
  readonly lines: readonly Message[];
  /** Only the creatures that changed. */
  readonly changes: readonly Appearance[];
}

/** A fight as it was played, which needs neither dice nor rules to be shown again. */
export interface Replay {
  readonly format: typeof REPLAY_FORMAT;
  readonly version: typeof REPLAY_VERSION;
  readonly title: string;
  readonly start: SimulationState;
  readonly winner: Side | null;
  readonly frames: readonly Frame[];
}

function appearanceOf(creature: Combatant): Appearance {
  const { id, position, hp, dead } = creature;
  return { id, position, hp, dead, conditions: [...statsOf(creature).conditions] };
}

/** Nothing for a moment at which there is nothing to see. */
export function frameOf({ id, what, before, after, lines }: Happening): Frame | undefined {
  const earlier = new Set(before.combatants.map((creature) => JSON.stringify(appearanceOf(creature))));
  const changes = after.combatants.map(appearanceOf).filter((now) => !earlier.has(JSON.stringify(now)));
  if (lines.length === 0 && changes.length === 0) return undefined;
  return { round: after.round, id, ...(typeof what === "object" && { step: what }), lines, changes };
}

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const point = v.object({ x: v.number(), y: v.number() });
const position = v.object({ x: count, y: count, z: v.number() });
const glow = { bright: v.number(), dim: v.number() };
const appearance = { id: v.string(), position, hp: v.number(), dead: v.boolean() };

/** Only what a viewer draws. */
const replaySchema = v.object({
  format: v.literal(REPLAY_FORMAT),
  version: v.literal(REPLAY_VERSION),
  title: v.string(),
  winner: v.nullable(v.picklist(SIDES)),
  start: v.object({
    board: v.object({
      width: count,
      height: count,
      rock: v.array(count),
      terrain: v.array(v.object({ cell: count })),
      water: v.optional(v.array(count)),
      ledges: v.optional(v.array(v.object({ cell: count, z: count }))),
      walls: v.array(v.object({ from: point, to: point })),
    }),
    lighting: v.optional(
      v.object({
        ambient: v.picklist(LIGHT_LEVELS),
        lamps: v.pipe(v.array(v.object({ ...glow, position: point })), v.maxLength(MAX_LAMPS)),
        patches: v.optional(v.array(v.object({ level: v.picklist(LIGHT_LEVELS), cells: v.array(count) }))),
      }),
    ),
    combatants: v.array(
      v.object({
        ...appearance,
        name: v.string(),
        side: v.picklist(SIDES),
        span: count,
        maxHp: v.number(),
        light: v.optional(v.object(glow)),
      }),
    ),
  }),
  frames: v.array(
    v.object({
      round: count,
      id: v.string(),
      step: v.optional(v.object({ doors: v.optional(v.array(v.object({ from: point, to: point }))) })),
      lines: v.array(v.object({ key: v.string() })),
      changes: v.array(v.object({ ...appearance, conditions: v.array(v.string()) })),
    }),
  ),
});

export function parseReplay(text: string): Replay {
  checkNesting(text);
  let json: unknown;
  try {
    json = JSON.parse(text.trim());
  } catch (error) {
    throw new TacticianError(message("Arena.badReplay", { cause: (error as Error).message }));
  }
  if (v.is(v.object({ version: v.literal(1) }), json)) json = replayFromVersion1(json);
  const [issue] = v.safeParse(replaySchema, json, { abortEarly: true }).issues ?? [];
  if (issue)
    throw new TacticianError(message("Arena.badReplay", { cause: `${v.getDotPath(issue) ?? "/"}: ${issue.message}` }));
  const replay = json as Replay;
  checkMapSize(replay.start.board.width, replay.start.board.height);
  return replay;
}
