import { storedEffect } from "../../dnd5e/perform/effects/effect-flag.js";
import { removeEffect } from "../../dnd5e/perform/effects/effect-writing.js";
import { type Message, message } from "../../engine/message.js";
import { ROUNDS_PER_MINUTE } from "../../dnd5e/read/catalogue/traits/building.js";
import { dropCaches } from "../../engine/scoring/caches.js";
import { isLeaderTab } from "../turn/leader-tab.js";
import { attempt, clientNotices, controllerOf, dropController } from "../client.js";
import { sceneOf } from "./read-fight.js";
import { concerning, whisper } from "./session.js";
import type { Fight } from "../host/host.js";
import { hover } from "../preview/hover.js";
import { planner } from "../worker/planner.js";
import { dropPreviews } from "../preview/previews.js";
import { dropReadings } from "./readings.js";
import { dropMap } from "../scene/scene-map.js";
import { systemActor } from "../host/documents.js";
import { ofKind } from "../../engine/model/parts.js";
import { isSummonedToken } from "../../dnd5e/perform/summons.js";
import { redrawZones } from "../scene/zone-pictures.js";
import type { SystemActor } from "../../dnd5e/perform/documents.js";
import { SUMMONED } from "../../engine/rules/creature/summoned.js";

export function onFightEnd(fight: Fight): void {
  const controller = controllerOf(fight);
  controller.resign();
  dropController(fight);
  hover.clear();
  dropPreviews();
  const others = game.combats.filter((other) => other !== fight && other.started);
  if (isLeaderTab()) void attempt(() => controller.drained().then(() => endShortEffects(fight, others)));
  if (others.length > 0) return;
  planner.close();
  dropCaches();
  dropReadings();
  dropMap();
  clientNotices.remove();
}

function isStillSummoned({ effects, system }: SystemActor): boolean {
  return system.attributes.hp.value > 0 && [...effects].some((effect) => storedEffect(effect)?.id === SUMMONED);
}

/**
 * Their turns are counted down only in a fight, so a Shield from the last round would otherwise stay for good. Placed
 * zones end too, and a summoned creature goes unless it is alive and has longer to stay.
 */
async function endShortEffects(fight: Fight, others: readonly Fight[]): Promise<void> {
  const stillFighting = new Set(others.flatMap(({ turns }) => turns.map(({ token }) => token?.uuid)));
  // Whoever was caught in a blast or has left the tracker can bear them too.
  const present = [...fight.turns.flatMap(({ token }) => token ?? []), ...(sceneOf(fight)?.tokens ?? [])];
  const tokens = [...new Set(present)].filter(({ uuid }) => !stillFighting.has(uuid));
  const lines: Message[] = [];
  const summary = { controller: { notices: clientNotices }, fight, lines };
  for (const token of tokens) {
    const { actor, name } = token;
    const bearer = systemActor(actor);
    for (const effect of [...(bearer?.effects ?? [])]) {
      const stored = storedEffect(effect);
      const turnsLeft = ofKind(stored?.ends, "turn")?.count ?? Infinity;
      if (!bearer || (turnsLeft > ROUNDS_PER_MINUTE && !ofKind(stored?.modifiers, "zone")?.placement)) continue;
      await attempt(async () => {
        await removeEffect(bearer, effect.id);
        concerning(summary, token.uuid);
        lines.push(message("Whisper.endedWithFight", { effect: effect.name, name }));
      });
    }
    if (!bearer || !isSummonedToken(token) || isStillSummoned(bearer)) continue;
    await attempt(async () => {
      concerning(summary, token.uuid);
      await token.delete();
      lines.push(message("Play.summons.leaves", { name }));
    });
  }
  await redrawZones();
  await whisper(summary);
}
