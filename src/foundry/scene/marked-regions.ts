/** What the GM has said about the ground in a region, which Foundry has no field for. */
import { readFlag, writeFlag } from "../host/flags.js";
import { valueAt } from "../../dnd5e/read/fields.js";

export const GROUNDS = ["water", "ledge"] as const;
export type Ground = (typeof GROUNDS)[number];

const GROUND_VERSION = 1;

type Region = RegionDocument.Implementation;

export function groundOf(region: Region): Ground | undefined {
  const kind = valueAt(readFlag(region, "ground"), "kind");
  return GROUNDS.find((ground) => ground === kind);
}

export function markGround(region: Region, kind: Ground | undefined): Promise<void> {
  return writeFlag(region, "ground", { version: GROUND_VERSION, kind: kind ?? null });
}

/** The elevation of a ledge is the top of its region. A region without one is no ledge. */
export function ledgeElevationOf(region: Region): number | undefined {
  const top = groundOf(region) === "ledge" ? valueAt(region, "elevation.top") : undefined;
  return typeof top === "number" && Number.isFinite(top) ? top : undefined;
}
