/** Turns what the sentences of a Multiattack say into slots of the creature's actions. */
import type { Action, Routine } from "../../../engine/model/action.js";
import { amending, variantOf } from "../catalogue/traits/building.js";
import { type ActionsOf, optionsOf } from "../items/chosen.js";
import { MAX_ROUTINES } from "./limits.js";
import type { Count, List, Pick, Rule, Swap } from "./phrases.js";

interface Slot {
  readonly options: readonly Action[];
  readonly count: number;
  readonly afterHit?: boolean;
  readonly perHead?: boolean;
}

export type Sequence = readonly Slot[];

export interface Progress {
  sequences: readonly Sequence[];
  targets?: Routine["targets"];
  /** Actions that exist only inside a routine. */
  readonly variants: Action[];
}

export interface Facts {
  readonly actionsOf: ActionsOf;
  /** Nothing, for a count that the creature's other items do not give. */
  readonly numberOf: (count: Count) => number | undefined;
}

/** "Two ranged attacks with its daggers" throws them. A kind that none of the named attacks has is disregarded. */
function picked({ items, kind }: Pick, { actionsOf }: Facts): Action[] {
  const named = items ? [...new Set(actionsOf(items))] : optionsOf({ kind }, actionsOf);
  const fitting = named.filter(({ attack }) => attack?.kind === kind);
  return fitting.length > 0
    ? fitting
    : named.length > 0 || items || kind?.startsWith("s") || kind === "cantrip"
      ? named
      : optionsOf({}, actionsOf);
}

/** The actions as they exist only inside the routine, where they ask for more. */
function restricted(
  actions: readonly Action[],
  variant: string,
  more: Action["requires"],
  { variants }: Progress,
): Action[] {
  const made = actions.map((action) => ({
    ...variantOf(action, variant),
    routineOnly: true,
    requires: { ...action.requires, ...more, self: amending(action.requires?.self, more?.self) },
  }));
  variants.push(...made);
  return made;
}

function replaced(sequences: readonly Sequence[], count: Swap["count"], given: Action[], taken: Action[]): Sequence[] {
  const fits = ({ options }: Slot): boolean => options.some((action) => given.includes(action));
  const widened = (slot: Slot, times: number): Slot => ({
    count: times,
    options: [...new Set([...slot.options, ...taken])],
  });
  if (count === "any")
    return sequences.map((slots) => slots.map((slot) => (fits(slot) ? widened(slot, slot.count) : slot)));
  return sequences.flatMap((slots) => {
    const variants = slots
      .filter((slot) => fits(slot) && slot.count >= count)
      .map((slot) => {
        const substitute = count === 1 ? widened(slot, 1) : { count: 1, options: taken };
        return slots.flatMap((other) =>
          other === slot ? [{ ...slot, count: slot.count - count }, substitute] : [other],
        );
      });
    // A widened slot still allows the attack that it replaces, so the routine as written is among the variants.
    return count === 1 && variants.length > 0 ? variants : [slots, ...variants];
  });
}

function withDifferentWeapons({ options, count }: Slot): Sequence[] {
  const weapons = [...new Set(options.map(({ id }) => id))];
  const slotOf = (ids: readonly string[]): Slot => ({
    count: 1,
    options: options.filter(({ id }) => ids.includes(id)),
  });
  const choose = (from: number, left: number): Sequence[] => {
    if (left <= 1) return from < weapons.length ? [[slotOf(weapons.slice(from))]] : [];
    return weapons
      .slice(from)
      .flatMap((id, offset) => choose(from + offset + 1, left - 1).map((rest) => [slotOf([id]), ...rest]));
  };
  return weapons.length > MAX_ROUTINES / count ? [] : choose(0, count);
}

/** Each of these items has a slot of its own, and is in no other. */
function withSingleUses(slot: Slot, items: readonly string[], { actionsOf }: Facts): Sequence {
  const limited = [...new Set(items)].slice(0, slot.count).map((id) => actionsOf([id]));
  const others = slot.options.filter((action) => !actionsOf(items).includes(action));
  return [
    { options: others, count: slot.count - limited.length },
    ...limited.map((one) => ({ options: [...others, ...one], count: 1 })),
  ];
}

function sequencesOf(
  list: List,
  earlier: readonly Sequence[],
  progress: Progress,
  facts: Facts,
): Sequence[] | undefined {
  const slots = list.terms.map((term): Slot => ({
    count: facts.numberOf(term.count) ?? NaN,
    options: picked(term, facts),
    ...(term.count === "heads" && { perHead: true }),
  }));
  const counted = slots.filter(({ options }) => options.length === 0 || options.some(({ attack }) => attack));
  const totals = [counted, slots].map((some) => some.reduce((sum, { count }) => sum + count, 0));
  if (totals.some(Number.isNaN) || (list.total !== undefined && !totals.includes(list.total))) return undefined;
  const [slot, ...others] = slots;
  if (!list.once && !list.differentWeapons && !list.after) return [slots];
  if (!slot || others.length > 0) return undefined;
  if (list.once) return [withSingleUses(slot, list.once, facts)];
  if (!list.after) return withDifferentWeapons(slot);
  const usual = earlier.at(-1)?.[0]?.count;
  const priorAction = { ids: facts.actionsOf(list.after).map(({ id }) => id) };
  const extra = restricted(slot.options, "after", { priorAction }, progress);
  return usual === undefined
    ? undefined
    : [
        [
          { ...slot, count: usual },
          { options: extra, count: slot.count - usual },
        ],
      ];
}

/** The first sentence lists attacks, and each later one adds to them or changes them. */
export function applyRule({ lists, joins, swap, needs, targets }: Rule, progress: Progress, facts: Facts): boolean {
  if (needs && lists) return false;
  const added: Sequence[] = [];
  for (const list of lists ?? []) {
    const sequences = sequencesOf(list, added, progress, facts);
    if (!sequences) return false;
    added.push(
      ...sequences.map((slots) => slots.map((slot) => (joins === "afterHit" ? { ...slot, afterHit: true } : slot))),
    );
  }
  const { sequences } = progress;
  if (lists) {
    const isAlternative = joins === "or" || sequences.length === 0;
    progress.sequences = isAlternative
      ? [...sequences, ...added]
      : sequences.flatMap((before) => added.map((after) => [...before, ...after]));
  }
  if (swap) {
    const fresh = picked(swap.fresh, facts);
    const taken = needs ? restricted(fresh, needs.kind, { self: [needs] }, progress) : fresh;
    progress.sequences = replaced(progress.sequences, swap.count, picked(swap.old, facts), taken);
  }
  progress.targets = targets ?? progress.targets;
  return !swap || progress.sequences.length > 0;
}

/** A versatile weapon takes both hands only if the routine needs no other weapon in hand. */
export function routineOf(slots: Sequence, targets: Routine["targets"]): Routine {
  const offHand =
    slots.length > 1 && slots.some(({ options }) => options.every(({ properties }) => properties?.includes("lgt")));
  const usable = (action: Action): boolean =>
    (action.cost === "action" || !action.attack) && !(offHand && action.source?.attackMode === "twoHanded");
  return {
    slots: slots
      .map((slot) => ({ ...slot, options: slot.options.filter(usable).map(({ key }) => key) }))
      .filter(({ options, count }) => options.length > 0 && count > 0),
    ...(targets && { targets }),
  };
}
