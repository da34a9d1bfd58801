/** Keeps a picture on the canvas for each placed zone. It follows the effects, so it needs no word of why one has ended. */
import { type AreaFrame, type ShownArea, showZones } from "../../dnd5e/perform/area-template.js";
import type { SystemActor } from "../../dnd5e/perform/documents.js";
import { storedEffect } from "../../dnd5e/perform/effects/effect-flag.js";
import { isConcealed, isHidden } from "../../dnd5e/perform/secrecy.js";
import { message } from "../../engine/message.js";
import { allOfKind } from "../../engine/model/parts.js";
import { systemScene, systemToken } from "../host/documents.js";
import { localize, type TokenDoc } from "../host/host.js";
import { levelOf } from "../host/levels.js";
import { mapOf } from "./scene-map.js";

type Zones = Map<string, ShownArea & { frame: AreaFrame }>;

function isUp({ statuses, system }: SystemActor): boolean {
  return !statuses.has("dead") && system.attributes.hp.value > 0;
}

/** As in the rules, a zone is gone while its maker is down or hidden by the GM. */
async function addZonesOf(token: TokenDoc, zones: Zones): Promise<void> {
  const maker = systemToken(token);
  for (const effect of maker.actor?.appliedEffects ?? []) {
    for (const [index, { placement }] of allOfKind(storedEffect(effect)?.modifiers, "zone").entries()) {
      if (!placement || !isUp(maker.actor!) || isHidden(maker)) continue;
      const name = isConcealed(maker, token.uuid, undefined) ? localize(message("Execution.lastingArea")) : effect.name;
      zones.set(`${effect.id}.${index}`, { name, placement, frame: await mapOf(token.parent!, levelOf(token)) });
    }
  }
}

async function redraw(): Promise<void> {
  const fighters = game.combats.contents.flatMap(({ started, turns }) =>
    started ? turns.flatMap(({ token, isDefeated }) => (token && !isDefeated ? token : [])) : [],
  );
  for (const scene of game.scenes) {
    const zones: Zones = new Map();
    for (const token of fighters) if (token.parent === scene) await addZonesOf(token, zones);
    await showZones(systemScene(scene), zones);
  }
}

let latest: Promise<unknown> = Promise.resolve();

/** One at a time, or two would each draw the same zone. */
export function redrawZones(): Promise<void> {
  const drawn = latest.then(redraw);
  latest = drawn.catch(() => undefined);
  return drawn;
}
