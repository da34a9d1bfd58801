import { message } from "../../../engine/message.js";
import { withMastery } from "../catalogue/traits/masteries.js";
import type { Context, Entry } from "./context.js";
import { valueAt } from "../fields.js";

/** Adds the weapon's mastery property for a creature that has mastered that kind of weapon. */
export function masteryOf(entry: Entry, { actor, block, rules }: Context): Entry {
  const { mastery, kind, activities } = entry.item;
  if (rules !== "2024" || !mastery || !actor.system.traits.weaponProf.mastery.value.includes(kind.baseItem))
    return entry;
  const ability = valueAt(activities.find(({ type }) => type === "attack")?.live, "ability");
  const modifier = Number(valueAt(actor.live, `system.abilities.${String(ability)}.mod`)) || 0;
  const wielder = { modifier, proficiency: block.proficiency };
  const mastered = entry.actions?.map((action) => withMastery(action, mastery, wielder)) ?? [];
  if (mastered.every((action) => action !== undefined)) return { ...entry, actions: mastered.flat() };
  return { ...entry, unread: entry.unread ?? message("Reading.mastery", { mastery }) };
}
