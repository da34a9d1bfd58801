/** dnd5e 5.3 leaves it to the GM to drop a hero at 0 hit points, and to wake one who is healed. Here the page does. */
import type { Actor } from "../../host/documents/actor.js";
import { MODULE_ID } from "../../setup/table-spec.js";
import { hitPointsOf } from "./system.js";

/** The module sees to a monster, and to an unconsciousness that it has applied itself. */
export async function changingHitPoints(actor: Actor, change: () => unknown): Promise<void> {
  const wasDown = hitPointsOf(actor).value === 0;
  await change();
  const isDown = hitPointsOf(actor).value === 0;
  if (actor.type !== "character" || isDown === wasDown) return;
  if (isDown) await actor.toggleStatusEffect("unconscious", { active: true });
  else await actor.effects.find(({ statuses, flags }) => statuses.has("unconscious") && !flags[MODULE_ID])?.delete();
}
