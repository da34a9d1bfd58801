import type { SystemActor } from "../dnd5e/perform/documents.js";
import { storedEffect } from "../dnd5e/perform/effect-flag.js";
import { removeEffect } from "../dnd5e/perform/effect-writing.js";
import { type Message, message } from "../engine/message.js";
import { ROUNDS_PER_MINUTE } from "../engine/rules/traits/building.js";
import { dropCaches } from "../engine/scoring/caches.js";
import { isInCharge } from "./charge.js";
import type { Fight } from "./host.js";
import { clearHover } from "./hover.js";
import { clearNotices } from "./notices.js";
import { planner } from "./planner/planner.js";
import { dropPreviews } from "./planner/previews.js";
import { dropReadings } from "./readings.js";
import { dropMap } from "./scene-map.js";
import { forgetFight } from "./turn/controller.js";
import { attempt, interrupt, isUnderWay, queueDrained, whisper } from "./turn/session.js";

export function onFightEnd(fight: Fight): void {
  if (isUnderWay(fight)) interrupt();
  forgetFight(fight);
  clearHover();
  dropPreviews();
  const others = game.combats.filter((other) => other !== fight && other.started);
  if (isInCharge()) void attempt(() => endShortEffects(fight, others));
  if (others.length > 0) return;
  planner.close();
  dropCaches();
  dropReadings();
  dropMap();
  clearNotices();
}

/** Their turns are counted down only in a fight, so a Shield from the last round would otherwise stay for good. */
async function endShortEffects(fight: Fight, others: readonly Fight[]): Promise<void> {
  const stillFighting = new Set(others.flatMap(({ turns }) => turns.map(({ token }) => token?.uuid)));
  const tokens = fight.turns.flatMap(({ token }) => (token && !stillFighting.has(token.uuid) ? [token] : []));
  await queueDrained();
  const lines: Message[] = [];
  for (const { actor, name } of tokens) {
    const bearer = actor as SystemActor | null;
    for (const effect of [...(bearer?.effects ?? [])]) {
      const turnsLeft = storedEffect(effect)?.ends.turn?.count ?? Infinity;
      if (!bearer || turnsLeft > ROUNDS_PER_MINUTE) continue;
      await removeEffect(bearer, effect.id);
      lines.push(message("Whisper.endedWithFight", { effect: effect.name, name }));
    }
  }
  await whisper({ lines });
}
