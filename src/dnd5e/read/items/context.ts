/** What the readers of single items share. */
import type { Message } from "../../../engine/message.js";
import type { Trigger } from "../../../engine/model/ability.js";
import { COSTS, type Action, type Cost } from "../../../engine/model/action.js";
import type { Reading } from "../catalogue/traits/plugin.js";
import type { Edition } from "../../../engine/model/vocabulary.js";
import type { Corrections } from "../corrections.js";
import type { Disagreement } from "../disagreements.js";
import type { HostActivity, HostItem } from "./host-item.js";
import { sourceOf } from "../grammar/impacts.js";
import { spendsOf, type Slot } from "../resources.js";
import type { HostActor, StatBlock } from "../stat-block.js";

export interface Context {
  readonly actor: HostActor;
  readonly rules: Edition;
  readonly block: StatBlock;
  readonly items: readonly HostItem[];
  readonly slots: readonly Slot[];
  readonly corrections: Corrections;
  /** It has a change of shape that is played, so that each of its forms is. */
  readonly changesShape?: boolean;
}

/** Why an item may not be played as it was read, and what is safe to play of it. */
export interface Withholding {
  readonly why: Message;
  readonly kept: readonly Action[];
}

/** A description as the GM reads it, with what the grammar has left of it. */
export interface MarkedText {
  readonly words: string;
  readonly unread: readonly { readonly start: number; readonly end: number }[];
  /** The sentences that hold those words. `when` is what sets off their ability, if that was read. */
  readonly sentences: readonly { readonly text: string; readonly when?: Trigger }[];
}

/** The reading of one item, or of one spell that an item casts. */
export interface Entry extends Reading {
  readonly item: HostItem;
  /** The feature whose activity casts this spell. */
  readonly castBy?: { readonly item: HostItem; readonly activityId: string };
  readonly disagreements?: readonly Disagreement[];
  readonly withholding?: Withholding;
  /** Absent where the text was not read by the grammar. */
  readonly text?: MarkedText;
}

export interface ItemVerdict {
  readonly id: string;
  readonly name: string;
  readonly verdict: "played" | "ignored" | "unread";
  readonly why?: Message;
  readonly spellLevel?: number;
  /** All or part of it is played only if the GM's corrections allow it. */
  readonly withheld?: boolean;
}

/** Nothing for an activity that is not used by choice within a turn, such as a ritual or a trait. */
export function costOf({ activation, canUse }: HostActivity): Cost | undefined {
  return canUse ? COSTS.find((cost) => cost === activation.type) : undefined;
}

export type ActionStem = Pick<Action, "key" | "id" | "name" | "cost" | "spends" | "source">;

/** What every action of an activity has in common. */
export function stemOf(item: HostItem, activity: HostActivity): ActionStem {
  const spends = spendsOf(item, activity);
  return {
    key: `${item.id}.${activity.id}`,
    id: item.identifier,
    name: item.name,
    cost: costOf(activity) ?? "free",
    ...(spends.length > 0 && { spends }),
    source: sourceOf(item, activity),
  };
}

export function isOwnTurn(cost: Cost): boolean {
  return cost === "action" || cost === "bonus";
}
