import type { Routine, RoutineSlot } from "../../model/action.js";
import type { DoneAction } from "../../model/turn.js";

type Use = Pick<DoneAction, "key" | "hit"> & { readonly targets?: readonly string[] };

/** With Extra Attack, a character may grapple or shove in place of an attack. */
export const WRESTLING = ["grapple", "shove"];

function suits(slot: RoutineSlot, uses: readonly Use[], index: number, wrestles: boolean): boolean {
  const { key, targets } = uses[index]!;
  if (!slot.options.includes(key) && !(wrestles && WRESTLING.includes(key))) return false;
  if (!slot.afterHit) return true;
  return uses
    .slice(0, index)
    .some((earlier) => earlier.hit !== false && (!targets || earlier.targets?.[0] === targets[0]));
}

function keepsTargetRule({ targets: rule }: Routine, uses: readonly Use[]): boolean {
  if (!rule) return true;
  const named = uses.flatMap((use) => use.targets?.slice(0, 1) ?? []);
  return new Set(named).size === (rule === "same" ? Math.min(1, named.length) : named.length);
}

/** Puts the uses from `index` on into the room that is `left` in each slot. */
function place(
  slots: readonly RoutineSlot[],
  left: number[],
  uses: readonly Use[],
  index: number,
  wrestles: boolean,
): RoutineSlot | undefined {
  for (let number = 0; number < slots.length; number++) {
    const slot = slots[number]!;
    if (left[number] === 0 || !suits(slot, uses, index, wrestles)) continue;
    if (index === uses.length - 1) return slot;
    left[number]!--;
    const last = place(slots, left, uses, index + 1, wrestles);
    left[number]!++;
    if (last) return last;
  }
  return undefined;
}

/**
 * The slot that the last use fills, if all the uses together are a start of this routine. A use without `targets`
 * asks whether any target would do. Routines have a handful of slots, so plain backtracking is enough.
 */
export function slotFor(routine: Routine, uses: readonly Use[], wrestles: boolean): RoutineSlot | undefined {
  const { slots } = routine;
  if (uses.length > lengthOf(routine) || !keepsTargetRule(routine, uses)) return undefined;
  return place(
    slots,
    slots.map((slot) => slot.count),
    uses,
    0,
    wrestles,
  );
}

export function lengthOf(routine: Routine): number {
  return routine.slots.reduce((sum, slot) => sum + slot.count, 0);
}
