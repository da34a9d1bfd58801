/** Compares a profile with the totals that dnd5e itself worked out when the actor was recorded. */
import { valueAt } from "../../dnd5e/read/fields.js";
import { averageDamage } from "../../dnd5e/read/items/rolls.js";
import { averageOf } from "../../engine/dice/odds.js";
import type { CombatProfile } from "../../engine/model/profile.js";
import type { HostSource } from "../../engine/model/vocabulary.js";
import { damageIn, healingIn, saveIn } from "../../engine/model/parts.js";

export const MEASURES = ["toHit", "damage", "dc"] as const;

export interface Comparison {
  readonly measure: (typeof MEASURES)[number];
  readonly id: string;
  readonly agrees: boolean;
}

const TOLERANCE = 1e-6;

export function listAt(root: unknown, path: string): readonly unknown[] {
  const value = valueAt(root, path);
  return Array.isArray(value) ? value : [];
}

function withId(root: unknown, path: string, id: string | undefined): unknown {
  return listAt(root, `${path}.$collection`).find((entry) => valueAt(entry, "id") === id);
}

/** A call is recorded again only where its option changes the result. */
function callOf(activity: unknown, method: string, option: string, value: unknown): unknown {
  const calls = listAt(activity, `$calls.${method}`);
  return calls.find((call) => value !== undefined && valueAt(call, `args.0.${option}`) === value) ?? calls[0];
}

export function compareWithRecording(recording: unknown, { actions, resources }: CombatProfile): Comparison[] {
  const itemOf = (source?: HostSource): unknown => withId(recording, "items", source?.itemId);
  const activityOf = (source?: HostSource): unknown => withId(itemOf(source), "system.activities", source?.activityId);
  const comparisons: Comparison[] = [];
  for (const { id, attack, impacts, source } of actions) {
    const compare = (measure: Comparison["measure"], ours: number, theirs: unknown): void => {
      if (typeof theirs === "number") comparisons.push({ measure, id, agrees: Math.abs(ours - theirs) < TOLERANCE });
    };
    const attackCall = callOf(activityOf(source), "getAttackData", "attackMode", source?.attackMode);
    if (attack) compare("toHit", attack.bonus, valueAt(attackCall, "toHit"));
    for (const impact of impacts) {
      const [source, damage, healing, save] = [impact.source, damageIn(impact), healingIn(impact), saveIn(impact)];
      const activity = activityOf(source);
      if (save) compare("dc", save.dc, valueAt(activity, "save.dc.value"));
      if (!activity || (damage.length === 0 && !healing)) continue;
      const call = source?.slot
        ? callOf(
            activity,
            "getDamageConfig",
            "scaling",
            (resources[source.slot]?.level ?? 0) - Number(valueAt(itemOf(source), "system.level")),
          )
        : callOf(activity, "getDamageConfig", "attackMode", source?.attackMode);
      const averages = listAt(call, "resolved").map((roll) => valueAt(roll, "average"));
      if (!averages.every((average) => typeof average === "number")) continue;
      const recorded = averages.reduce((sum, average) => sum + average, 0);
      compare("damage", healing ? averageOf(healing) : averageDamage(damage), recorded);
    }
  }
  return comparisons;
}
