/** A trait plugin gets plain facts about an item and its creature, and answers with plain data. */
import type { Message } from "../../../../engine/message.js";
import type { Action, Routine } from "../../../../engine/model/action.js";
import type { EffectRules } from "../../../../engine/model/effect.js";
import type { CombatProfile } from "../../../../engine/model/profile.js";
import type { DamagePart, Edition, Formula } from "../../../../engine/model/vocabulary.js";
import type { Rolled } from "../../items/rolls.js";

export interface ActivityFacts extends Pick<Action, "key" | "id" | "name" | "cost" | "spends" | "source">, Rolled {
  /** dnd5e's type, such as `save` or `utility`. */
  readonly type: string;
  /** The formula of a utility activity's roll, or "". */
  readonly roll: string;
  readonly dc?: number;
}

export interface ItemFacts {
  /** The item's identifier. */
  readonly id: string;
  readonly name: string;
  readonly itemId: string;
  /** The description in lower case, without markup, and with "feet", "hp" and "save" for their longer forms. */
  readonly text: string;
  /** The damage that the text names, in order. */
  readonly damages: readonly (readonly DamagePart[])[];
  readonly activities: readonly ActivityFacts[];
  /** The item as it reads without a plugin. Its cost is `free` where it is not used by choice. */
  readonly uses: readonly Action[];
  /** What that reading leaves out. */
  readonly doubt?: Message;
  /** The doubt, if it is about something that holds `uses` back. A reading that gives it as `unread` is withheld. */
  readonly restriction?: Message;
  /** The key of the item's limited uses. */
  readonly resource?: string;
}

export interface CreatureFacts extends Pick<CombatProfile, "character" | "proficiency" | "abilities" | "speeds"> {
  readonly rules: Edition;
  /** Lowest level first. */
  readonly slots: readonly { readonly key: string; readonly level: number }[];
  /** Of all its items. */
  readonly identifiers: readonly string[];
  /** Fills in references such as `@scale.rogue.sneak-attack`. */
  resolve(formula: string): Formula;
}

/** An empty reading says that the item is played, because the creature's numbers already hold it. */
export interface Reading {
  readonly actions?: readonly Action[];
  readonly traits?: readonly EffectRules[];
  readonly routines?: readonly Routine[];
  /** Changes each action of the creature. */
  readonly amend?: (action: Action) => Action;
  /** Makes further actions from those of the other items. */
  readonly extend?: (actions: readonly Action[]) => readonly Action[];
  /** Makes routines from the creature's finished actions. */
  readonly routinesOf?: (actions: readonly Action[]) => readonly Routine[];
  /** What is not played. The rest of the reading still counts. */
  readonly unread?: Message;
  /** The item has no bearing on a fight. */
  readonly ignored?: boolean;
}

export interface TraitPlugin {
  readonly ids: readonly string[];
  /** Without one, it is for both editions. */
  readonly rules?: Edition;
  /** Recognises the feature by its text, when it has been given another identifier. */
  readonly wording?: RegExp;
  /**
   * The provisos and limits in the text that it accounts for. Any other limit withholds the item. If this is given, so
   * does any other proviso in the first sentence.
   */
  readonly heeds?: RegExp;
  /** Nothing leaves the item to the next plugin, and in the end to the ordinary reading. */
  read(item: ItemFacts, creature: CreatureFacts): Reading | undefined;
}
