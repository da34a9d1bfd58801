/** Riders follow a mount that a person moves, on anyone's turn. They follow it back too, so this is no step for undo. */
import { findCombatant } from "../../engine/rules/creature/creature.js";
import { ridersOf, seatOf } from "../../engine/rules/movement/company.js";
import type { Session } from "../fight/controller.js";
import { readFight } from "../fight/read-fight.js";
import { recordOf } from "../fight/record.js";
import type { Waiting } from "../fight/under-way.js";
import { sideOf } from "../flags.js";
import { type Fight, findToken, requireToken, type TokenDoc } from "../host/host.js";
import { type CanvasPosition, displaceToken, placeOf } from "../host/movement.js";

/** Tokens that are dragged together are heard of within this time. */
const TOGETHER_MS = 200;

const lastMoved = new WeakMap<TokenDoc, number>();

/** Gives the time. */
export function noteMove(token: TokenDoc): number {
  const at = Date.now();
  lastMoved.set(token, at);
  return at;
}

/** A long drag is told in stretches, and the rider may still be where an earlier one began. */
export function mayCarry(fight: Fight, mount: TokenDoc, from: CanvasPosition): boolean {
  const { grid, tokens } = mount.parent!;
  const reach = mount.width * grid.size;
  const isNear = (other: TokenDoc): boolean => {
    const { x, y } = placeOf(other);
    return other !== mount && Math.abs(x - from.x) < reach && Math.abs(y - from.y) < reach;
  };
  return (
    recordOf(fight).waiting?.some(({ kind, id }) => kind === "carried" && id === mount.uuid) || tokens.some(isNear)
  );
}

export async function carryRiders({ fight }: Session, { id, from, to, at }: Waiting<"carried">): Promise<void> {
  const token = findToken(id);
  const { state, map } = await readFight(fight, token);
  const creature = findCombatant(state, id);
  if (!token || !creature) return;
  const mount = { ...creature, side: sideOf(token), position: map.positionOf(token, from) };
  for (const rider of ridersOf(state, mount)) {
    const seated = requireToken(rider.id);
    // A person or another module has seen to it.
    if ((lastMoved.get(seated) ?? 0) > at - TOGETHER_MS) continue;
    await displaceToken(seated, map.placeAt(seated, seatOf(state, rider, mount, map.positionOf(token, to))));
  }
}
