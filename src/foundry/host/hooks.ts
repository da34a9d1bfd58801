/** The hooks that the core types do not list: one of Foundry's, dnd5e's and this module's. */
import type { TurnAction } from "../../engine/model/turn.js";
import type { Entrant, TokenDoc } from "./host.js";
import type { Movement } from "./movement.js";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      moveToken: (token: TokenDoc, movement: Movement) => void;
      "dnd5e.postCombatRecovery": (entrant: Entrant, periods: Iterable<string>) => void;
      "npc-tactician.ready": (api: object) => void;
      "npc-tactician.preStep": (token: TokenDoc, step: TurnAction) => boolean | void;
      "npc-tactician.postStep": (token: TokenDoc, step: TurnAction) => void;
    }
  }
}

export type HookName = Hooks.HookName;

type Watched =
  | "AmbientLight"
  | "MeasuredTemplate"
  | "Region"
  | "RegionBehavior"
  | "Scene"
  | "Actor"
  | "Item"
  | "ActiveEffect"
  | "Token"
  | "Combatant";

/** Hears whenever a document of one of these kinds is created, updated or deleted. */
export function onEveryChange(kinds: readonly Watched[], listener: (changed: object) => void): void {
  for (const kind of kinds) {
    for (const verb of ["create", "update", "delete"] as const) Hooks.on(`${verb}${kind}`, listener);
  }
}
