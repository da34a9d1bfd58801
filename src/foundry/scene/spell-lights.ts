/** Darkness and Daylight that a person has placed. dnd5e marks the area with the spell, and gives it no light. */
import { numberAt, textAt } from "../../dnd5e/perform/documents.js";
import { host, isFoundryFourteen } from "../../dnd5e/perform/host.js";
import { valueAt } from "../../dnd5e/read/fields.js";
import type { Glow } from "../../engine/board/lighting.js";
import type { Point } from "../../engine/board/types.js";
import { MODULE_ID, rulesEdition } from "../host/host.js";
import { reachesLevel } from "../host/levels.js";
import type { SceneFrame } from "./frame.js";

export interface PlacedGlow extends Point {
  readonly glow: Glow;
  readonly elevation: number;
}

function glowOfSpell(area: object, feet: number): Glow | undefined {
  const uuid = textAt(area, "flags.dnd5e.item");
  const spell = uuid && textAt(host().fromUuidSync(uuid, { strict: false }), "identifier");
  if (spell === "darkness") return { bright: 0, dim: feet, darkness: true };
  if (spell !== "daylight") return undefined;
  return { bright: feet, dim: 2 * feet, priority: 1, ...(rulesEdition() === "2024" && { sunlight: true }) };
}

/** They count for as long as their area is on the map. The module's own areas are known by their effects. */
export function readSpellLights({ scene, level, floor, emptyBoard }: SceneFrame): PlacedGlow[] {
  // Foundry 14 has regions in pixels, where Foundry 13 has templates in the scene's units.
  const isRegion = isFoundryFourteen();
  const areas: readonly object[] = isRegion ? scene.regions.contents : scene.templates.contents;
  return areas.flatMap((area) => {
    const circle = isRegion ? valueAt(area, "shapes.0") : area;
    const [x, y, radius] = ["x", "y", isRegion ? "radius" : "distance"].map((key) => numberAt(circle, key));
    if (x === undefined || y === undefined || !radius || textAt(circle, isRegion ? "type" : "t") !== "circle")
      return [];
    if (valueAt(area, "hidden") || valueAt(area, `flags.${MODULE_ID}`) || !reachesLevel(area, level)) return [];
    const cells = radius / (isRegion ? scene.grid.size : scene.grid.distance);
    const glow = glowOfSpell(area, Number((cells * emptyBoard.cellFeet).toFixed(2)));
    return glow ? { x, y, glow, elevation: numberAt(area, "elevation") ?? floor } : [];
  });
}
