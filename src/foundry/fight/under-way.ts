/** What a fight's record keeps of the work in hand, so that another client can finish it. */
import type { Message } from "../../engine/message.js";
import type { MoveByHand, WoundByHand } from "../../engine/rules/procedure/by-hand.js";
import type { Combatant } from "../../engine/model/state.js";
import type { TurnAction, TurnBudget } from "../../engine/model/turn.js";
import type { Table } from "../../engine/rules/procedure/table.js";
import type { Rolled } from "../../dnd5e/midi/index.js";
import type { CanvasPosition } from "../host/movement.js";
import type { CombatProfile } from "../../engine/model/profile.js";

/** Something that a person has done with the creature `id`, or to it, as the host told of it. */
export type Heard = { readonly id: string } & (
  | { readonly kind: "card"; readonly cardId: string }
  /** The first place is where the walk began. */
  | { readonly kind: "moved"; readonly places: readonly CanvasPosition[] }
  /** `at` is the time, as `Date.now()` counts. */
  | { readonly kind: "carried"; readonly from: CanvasPosition; readonly to: CanvasPosition; readonly at: number }
  /** An amount below 0 has brought it back from 0 HP. */
  | { readonly kind: "wound"; readonly amount: number; readonly hpBefore: number }
  | { readonly kind: "door" }
);

export type Waiting<Kind extends Heard["kind"] = Heard["kind"]> = Extract<Heard, { kind: Kind }> & {
  /** The turn in which it was done, and whose that was. */
  readonly key: string;
  readonly turnId?: string;
  /** The latest part of its answer that has begun. A card is answered in several. */
  readonly part?: string;
};

/**
 * `id` is the creature whose step, turn, move, wound or card it is. A step's `key` names its budget in the fight's record.
 */
export type Resumable = {
  readonly id: string;
  /** The creature on whose level it is played, if not that one. */
  readonly anchorId?: string;
} & (
  | {
      readonly kind: "step";
      readonly key: string;
      readonly step: TurnAction;
      readonly budget: TurnBudget;
      readonly name: string | Message;
    }
  | { readonly kind: "turn-start" | "turn-end"; readonly byHand: boolean }
  | { readonly kind: "moved"; readonly move: MoveByHand }
  | { readonly kind: "door" }
  | { readonly kind: "wound"; readonly wound: WoundByHand }
  | { readonly kind: "card" }
);

export type LoggedMethod = Exclude<keyof Table, "read" | "report">;
/** A creature without its stat block, which is large and can be read again. */
export type CreatureSnapshot = Omit<Combatant, "profile">;

export interface LoggedCall {
  readonly method: LoggedMethod;
  readonly id: string;
  /** For a walk, how many cells were asked for. */
  readonly cells?: number;
  /** For a check. */
  readonly skill?: string;
  /** For an action that Midi-QOL was given, what it has rolled. */
  readonly rolled?: Rolled;
  readonly answer?: unknown;
}

export interface Log {
  /** The last one was about to be made. */
  readonly calls: readonly LoggedCall[];
  /** How a creature was until so many calls had been made, with what effects have since changed in its profile. */
  readonly earlier: readonly {
    readonly until: number;
    readonly was: CreatureSnapshot;
    readonly profile: Partial<CombatProfile>;
  }[];
  /** Everyone concerned, just before the last call. */
  readonly latest: readonly CreatureSnapshot[];
}
