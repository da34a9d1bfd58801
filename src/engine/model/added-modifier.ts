import type { Message } from "../message.js";
import type { Formula } from "./vocabulary.js";

/** What the situation does to one attack roll. */
export interface ModifierEffect {
  /** What the GM reads. A string is shown as it stands. */
  readonly label: Message | string;
  readonly advantage?: boolean;
  readonly disadvantage?: boolean;
  /** Such as `2` or `1d4`. */
  readonly attackBonus?: Formula;
  readonly acBonus?: number;
  readonly autoCrit?: boolean;
  readonly autoMiss?: boolean;
}

/** A rule for attack rolls that another module has registered. The rules give it a `ModifierContext`. */
export interface AddedModifier {
  readonly id: string;
  evaluate(context: object): ModifierEffect | readonly ModifierEffect[] | undefined;
}
