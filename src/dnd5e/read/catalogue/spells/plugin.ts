/** A spell plugin adds to a spell what its data cannot say. It is a list of steps, each of which changes the action. */
import type { Message } from "../../../../engine/message.js";
import type { Action } from "../../../../engine/model/action.js";
import type { Condition, DamagePart, Edition, HostSource } from "../../../../engine/model/vocabulary.js";
import type { Ending } from "../../../../engine/rules/mechanics/ending.js";
import type { Summoning } from "../../../../engine/rules/mechanics/outcomes/summon.js";

/** One casting of a spell, at one level. */
export interface Casting {
  readonly rules: Edition;
  readonly level: number;
  /** Levels above the spell's own. */
  readonly upcast: number;
  /** Feet. */
  readonly range: number;
  readonly dc: number;
  readonly attackBonus: number;
  readonly modifier: number;
  /** The level by which cantrips grow. */
  readonly casterLevel: number;
  /** The caster's AC, and what it would be without any armour if it wears none. */
  readonly ac?: number;
  readonly unarmored?: number;
  /** It is cast in the caster's own turn, and not as a reaction or a legendary action. */
  readonly ownTurn: boolean;
  /** By the spell's duration and concentration. */
  readonly ends: readonly Ending[];
  /** The spell's own active effect, if it has one that brings exactly these conditions. */
  effectSource(conditions?: readonly Condition[]): HostSource | undefined;
  /** What its summon activity offers at this level. */
  summonings(): readonly Summoning[];
  /** The damage of the spell's other activities. */
  laterDamage(): readonly DamagePart[] | undefined;
}

export type Step = (action: Action, casting: Casting) => Action | Action[];

export interface SpellPlugin {
  readonly ids: readonly string[];
  /** Without one, it is for both editions. */
  readonly rules?: Edition;
  /** What is not played. */
  readonly unread?: Message;
  /** `plain` has the data's range, area, attack or save, damage and healing, in one impact without effects. */
  cast(plain: Action, casting: Casting): Action[];
}

/** `ids` is a list with spaces between its entries. Without steps, the data says all there is to say. */
export function spell(ids: string, ...steps: Step[]): SpellPlugin {
  return {
    ids: ids.split(" "),
    cast: (plain, casting) =>
      steps.reduce((actions, step) => actions.flatMap((action) => step(action, casting)), [plain]),
  };
}

export function inEdition(rules: Edition, ...plugins: SpellPlugin[]): SpellPlugin[] {
  return plugins.map((plugin) => ({ ...plugin, rules }));
}
