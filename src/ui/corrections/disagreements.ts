import type { Disagreement } from "../../dnd5e/read/disagreements.js";
import { localize } from "../../foundry/host/host.js";

export function disagreementLines(disagreements: readonly Disagreement[]): object[] {
  return disagreements.map(({ name, what, fix }) => ({ name, what: localize(what), fixable: fix !== undefined }));
}

/** Changes the item's numbers to what its text says. */
export async function applyFix(actor: Actor.Implementation, disagreement: Disagreement | undefined): Promise<void> {
  if (disagreement?.fix) await actor.items.get(disagreement.itemId)?.update(structuredClone(disagreement.fix));
}
