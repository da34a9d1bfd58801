/** Compares a Multiattack with the routines that another project lists for the same monster. */
import { valueAt } from "../../dnd5e/read/fields.js";
import type { Action, Routine } from "../../engine/model/action.js";
import type { CombatProfile } from "../../engine/model/profile.js";
import { listAt } from "./coverage-values.js";

/** The two sources differ in plurals and in notes such as "(Bear Form Only)". */
function stemOf(name: string): string {
  return name.toLowerCase().replace(/\(.*/, "").trim().replace(/s$/, "");
}

/** Whether each of the named uses finds a place in the routine. */
function allows({ slots }: Routine, names: readonly string[], actions: readonly Action[]): boolean {
  const [name, ...others] = names;
  if (name === undefined) return true;
  const isNamed = (action: Action): boolean =>
    stemOf(action.name) === name || (name.endsWith("spellcasting") && action.spellLevel !== undefined);
  return slots.some((slot) => {
    if (slot.count === 0 || !actions.some((action) => slot.options.includes(action.key) && isNamed(action)))
      return false;
    const rest = slots.map((other) => (other === slot ? { ...slot, count: slot.count - 1 } : other));
    return allows({ slots: rest }, others, actions);
  });
}

/**
 * They agree if every routine of the oracle is allowed, and the longest routines are equally long. Nothing comes back
 * where the oracle has no Multiattack.
 */
export function agreesWithOracle(entry: unknown, { multiattack, actions }: CombatProfile): boolean | undefined {
  const expected = listAt(entry, "multiattack").map((routine) =>
    (routine as unknown[]).flatMap((use) => {
      // A count that is no number, such as "1d4", matches nothing.
      const count = Number(valueAt(use, "count"));
      return Number.isInteger(count) ? Array<string>(count).fill(stemOf(String(valueAt(use, "name")))) : ["?"];
    }),
  );
  if (expected.length === 0) return undefined;
  const longest = Math.max(0, ...multiattack.map(({ slots }) => slots.reduce((sum, { count }) => sum + count, 0)));
  return (
    longest === Math.max(...expected.map((names) => names.length)) &&
    expected.every((names) => multiattack.some((routine) => allows(routine, names, actions)))
  );
}
