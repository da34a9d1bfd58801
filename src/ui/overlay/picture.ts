import { boardOf } from "../../engine/board/board.js";
import { bendsOf } from "../../engine/board/passages.js";
import type { AreaPlacement, Body, GridPosition, Line, Point } from "../../engine/board/types.js";
import { areEnemies, combatantOf } from "../../engine/rules/creature/creature.js";
import { PLACE_ORDERS, type SimulationState } from "../../engine/model/state.js";
import type { ActionStep, MoveStep, TargetOdds, TurnAction } from "../../engine/model/turn.js";
import { distance, percent, say } from "../wording.js";

/** A place that the plan has something to say about. */
export interface Marker {
  readonly centre: Point;
  readonly span: number;
  role: "actor" | "enemy" | "ally" | "provoked";
  /** Numbered from 1, as in the panel. */
  readonly steps: number[];
  readonly captions: string[];
  provoked: boolean;
}

/** A plan as shapes, in cell widths. */
export interface Picture {
  readonly routes: { readonly points: readonly Point[]; readonly teleport: boolean }[];
  readonly aims: { readonly from: Marker; readonly to: Marker }[];
  readonly areas: AreaPlacement[];
  /** Those that the plan opens. */
  readonly doors: Line[];
  readonly spots: readonly Marker[];
}

function captionOf({ hitChance, failChance }: TargetOdds): string | undefined {
  if (hitChance !== undefined) return say("Overlay.hit", { chance: percent(hitChance) });
  return failChance === undefined ? undefined : say("Overlay.fail", { chance: percent(failChance) });
}

function addOnce<T>(list: T[], entry: T | undefined): void {
  if (entry !== undefined && !list.includes(entry)) list.push(entry);
}

export function pictureOf(state: SimulationState, id: string, steps: readonly TurnAction[]): Picture {
  const board = boardOf(state.board);
  const actor = combatantOf(state, id);
  const spots = new Map<string, Marker>();
  const picture: Omit<Picture, "spots"> = { routes: [], aims: [], areas: [], doors: [] };
  let here = actor.position;

  const centreAt = (position: GridPosition): Point => board.centreOf({ position, span: actor.span });

  function spotOf(body: Body, role: Marker["role"]): Marker {
    const key = `${body.position.x} ${body.position.y} ${body.span}`;
    const spot = spots.get(key) ?? {
      centre: board.centreOf(body),
      span: body.span,
      role,
      steps: [],
      captions: [],
      provoked: false,
    };
    if (role !== "provoked") spot.role = role;
    spots.set(key, spot);
    return spot;
  }

  const actorSpot = (): Marker => spotOf({ position: here, span: actor.span }, "actor");

  function travel(path: readonly GridPosition[], teleport: boolean, number: number): void {
    const from = here;
    // Through a doorway off the grid, the way bends.
    const bends = (to: GridPosition, index: number) =>
      teleport || actor.span > 1 ? [] : bendsOf(board, path[index - 1] ?? from, to);
    here = path.at(-1) ?? here;
    picture.routes.push({
      points: [centreAt(from), ...path.flatMap((to, index) => [...bends(to, index), centreAt(to)])],
      teleport,
    });
    actorSpot().steps.push(number);
    if (here.z !== from.z) {
      addOnce(actorSpot().captions, say(here.z > from.z ? "Overlay.up" : "Overlay.down", { height: distance(here.z) }));
    }
  }

  function move(step: MoveStep, number: number): void {
    travel(step.path, false, number);
    for (const enemy of step.provokes ?? []) spotOf(combatantOf(state, enemy), "provoked").provoked = true;
  }

  function act(step: ActionStep, number: number): void {
    if (step.destination) return travel([step.destination], true, number);
    if (step.placement) picture.areas.push(step.placement);
    const others = step.targets.filter((target) => target !== id).map((target) => combatantOf(state, target));
    if (others.length === 0 || step.targets.includes(id)) actorSpot().steps.push(number);
    for (const target of others) {
      const spot = spotOf(target, areEnemies(actor, target) ? "enemy" : "ally");
      const odds = step.odds?.find(({ targetId }) => targetId === target.id);
      addOnce(spot.steps, number);
      addOnce(spot.captions, odds && captionOf(odds));
      if (!step.placement) picture.aims.push({ from: actorSpot(), to: spot });
    }
  }

  actorSpot();
  steps.forEach((step, index) => {
    if (step.type === "move") move(step, index + 1);
    else if (step.type === "action") act(step, index + 1);
    else if (step.type === "door") {
      picture.doors.push(...step.doors);
      actorSpot().steps.push(index + 1);
      addOnce(actorSpot().captions, say("Door.step"));
    }
  });
  for (const order of PLACE_ORDERS) {
    const position = actor.orders?.[order];
    if (position) spotOf({ position, span: actor.span }, "actor").captions.push(say(`Overlay.${order}`));
  }
  return { ...picture, spots: [...spots.values()] };
}
