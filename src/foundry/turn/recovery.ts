import type { Entrant } from "../host.js";
import { until } from "../waiting.js";
import { isCurrent, type Turn, turnOf } from "./tracker.js";

/** dnd5e's hook never comes if its recovery fails or another module cancels it. */
const RECOVERY_MS = 3000;

const recovered = new WeakMap<Entrant, string>();

/** dnd5e restores uses without awaiting it, before or after the turn hook, so both orders must work. */
export function noteRecovery(entrant: Entrant, periods: Iterable<string>): void {
  const { combat } = entrant;
  if (combat && [...periods].includes("turnStart")) recovered.set(entrant, turnOf(combat, combat.round, entrant).key);
}

export function forgetRecoveries(entrants: readonly Entrant[]): void {
  for (const entrant of entrants) recovered.delete(entrant);
}

export async function awaitRecovery(turn: Turn): Promise<void> {
  const { entrant, key } = turn;
  await until(() => recovered.get(entrant) === key || !isCurrent(turn), RECOVERY_MS);
  recovered.delete(entrant);
}
