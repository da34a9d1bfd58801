/** Finds the stat blocks of what an actor summons. Where there is none, the summoning is not played. */
import { message } from "../../engine/message.js";
import type { Impact } from "../../engine/model/ability.js";
import type { Action } from "../../engine/model/action.js";
import { If } from "../../engine/model/build.js";
import { allOfKind } from "../../engine/model/parts.js";
import type { CombatProfile } from "../../engine/model/profile.js";
import { callOf, keyOfStatBlock, SUMMONED } from "../../engine/rules/creature/summoned.js";
import type { Summoning } from "../../engine/rules/mechanics/outcomes/summon.js";
import { nodesOf } from "../../engine/rules/odds/nodes.js";
import type { Reading } from "./catalogue/traits/plugin.js";

export type CreatureRef = Pick<Summoning, "creature" | "uuid">;

/** The same for the singular and the plural of an English word. */
function stemOf(word: string): string {
  return word
    .replace(/men$/, "man")
    .replace(/(?:ves|fe)$/, "f")
    .replace(/(?:ies|ie|y)$/, "i")
    .replace(/(?:es|e|s)+$/, "");
}

function stemsOf(name: string): string {
  return (name.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).map(stemOf).join(" ");
}

/** Texts name creatures in the plural, as in "swarms of bats". */
export function isSameCreature(name: string, other: string): boolean {
  return stemsOf(name) === stemsOf(other);
}

function summoningsIn(impacts: readonly Impact[]): Summoning[] {
  return nodesOf(impacts).flatMap(({ impact }) => allOfKind(impact.outcomes, "summon"));
}

function onlySummons({ attack, impacts }: Action): boolean {
  return !attack && impacts.every(({ outcomes }) => outcomes.every(({ kind }) => kind === "summon"));
}

/** Data often lacks the limit of a summoning. Without one, it is not used again while those who were called are about. */
function restrained(action: Action, summonings: readonly Summoning[]): Action {
  const { requires, spends = [], concentration } = action;
  const isLimited = concentration === true || spends.some(({ resource }) => resource !== "legact");
  const once = isLimited
    ? []
    : [If.marksFewer(SUMMONED, 1), ...summonings.map((each) => If.not(If.bears(callOf(each))))];
  return {
    ...action,
    requires: { ...requires, self: [...(requires?.self ?? []), If.not(If.bears(SUMMONED)), ...once] },
  };
}

export class Summonable {
  readonly statBlocks: Record<string, CombatProfile> = {};
  readonly lacking: CreatureRef[] = [];
  readonly #statBlockOf: (ref: CreatureRef) => CombatProfile | undefined;

  constructor(statBlockOf: (ref: CreatureRef) => CombatProfile | undefined) {
    this.#statBlockOf = statBlockOf;
  }

  /** The reading without the actions that would bring nobody. */
  check<Read extends Pick<Reading, "actions" | "traits">>(
    reading: Read & Pick<Reading, "unread">,
  ): Read & Pick<Reading, "unread"> {
    const { actions = [], traits = [] } = reading;
    const automatic = traits.flatMap(({ modifiers }) => allOfKind(modifiers, "ability"));
    const summonings = [...actions, ...automatic].flatMap(({ impacts }) => summoningsIn(impacts));
    if (summonings.length === 0) return reading;
    const [missing] = summonings.filter((summoning) => !this.#finds(summoning));
    const kept = actions.flatMap((action) => {
      const own = summoningsIn(action.impacts);
      if (own.length === 0 || !onlySummons(action)) return action;
      return own.some((summoning) => this.#finds(summoning))
        ? restrained(
            action,
            summonings.filter(({ delay }) => delay),
          )
        : [];
    });
    const lack = missing && message("Reading.noStatBlock", { creature: missing.creature });
    return { ...reading, actions: kept, unread: reading.unread ?? lack };
  }

  #finds({ creature, uuid }: CreatureRef): boolean {
    const key = keyOfStatBlock({ creature, uuid });
    if (Object.hasOwn(this.statBlocks, key)) return true;
    if (this.lacking.some((ref) => keyOfStatBlock(ref) === key)) return false;
    const statBlock = this.#statBlockOf({ creature, uuid });
    if (statBlock) this.statBlocks[key] = statBlock;
    else this.lacking.push({ creature, uuid });
    return statBlock !== undefined;
  }
}
