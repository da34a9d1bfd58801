import type { Actor } from "../../host/documents/actor.js";
import { Roll } from "../../host/rolls/roll.js";
import { text } from "../texts.js";
import { changingHitPoints } from "./hit-points.js";
import { hitPointsOf, numberAt } from "./system.js";

const DC = 10;
const SAVES_TO_DECIDE = 3;
const TALLY = "system.attributes.death";

export function isDying(actor: Actor): boolean {
  const isDecided = actor.statuses.has("dead") || actor.statuses.has("stable");
  return actor.type === "character" && hitPointsOf(actor).value === 0 && !isDecided;
}

export async function rollDeathSave(actor: Actor): Promise<void> {
  const roll = await new Roll("1d20").evaluate();
  const natural = roll.total!;
  await roll.toMessage({ content: "", speaker: actor.client.speakerOf({ actor }), flavor: text("deathSave") });
  if (natural === 20) return changingHitPoints(actor, () => actor.update({ "system.attributes.hp.value": 1 }));
  const [kind, outcome] = natural >= DC ? ["success", "stable"] : ["failure", "dead"];
  const count = numberAt(actor, `${TALLY}.${kind}`) + (natural === 1 ? 2 : 1);
  await actor.update({ [`${TALLY}.${kind}`]: Math.min(count, SAVES_TO_DECIDE) });
  if (count >= SAVES_TO_DECIDE) await actor.toggleStatusEffect(outcome, { active: true });
}
