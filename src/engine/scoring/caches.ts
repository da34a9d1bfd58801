import { dropDamageCache } from "../rules/odds/damage.js";
import { dropResolutionCache } from "../rules/odds/resolution.js";
import { dropMatchupCache } from "./estimate/matchup.js";

/** For the end of a fight. The other caches hang on its board and profiles, and go when those do. */
export function dropCaches(): void {
  dropDamageCache();
  dropResolutionCache();
  dropMatchupCache();
}
