import { valueAt } from "../fields.js";
import type { HostActivity, HostItem } from "../items/host-item.js";
import { rolledBy, savingThrowOf } from "../items/rolls.js";
import { plainText, type PlainText } from "./plain-text.js";

/** Words that dnd5e derives for display, and that a recording does not keep. */
const STAND_INS: Readonly<Record<string, string>> = {
  name: "monster",
  "target.affects.labels.statblock": "one creature",
};

const texts = new WeakMap<HostItem, PlainText>();

/** An item's description, with what its enrichers would show. */
export function textOf(item: HostItem, actor: unknown): PlainText {
  const text = texts.get(item) ?? expanded(item, actor);
  texts.set(item, text);
  return text;
}

function expanded(item: HostItem, actor: unknown): PlainText {
  const named = (id?: string): HostActivity[] => {
    const activity = item.activities.find((candidate) => candidate.id === id);
    return activity ? [activity] : [...item.activities];
  };
  return plainText(item.description.value, {
    lookup(path, activityId) {
      if (Object.hasOwn(STAND_INS, path)) return STAND_INS[path];
      const roots = [named(activityId)[0]?.live, { item: valueAt(item.live, "system") }, valueAt(actor, "system")];
      const value = roots.map((root) => valueAt(root, path)).find((found) => found != null);
      return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
    },
    damage(activityId) {
      for (const activity of named(activityId)) {
        const { damage } = rolledBy(activity);
        if (damage) return damage;
      }
      return [];
    },
    save(activityId) {
      const save = named(activityId).map(savingThrowOf).find(Boolean);
      return save ? `${save.dc} ${save.abilities.join("/")}` : "";
    },
  });
}
