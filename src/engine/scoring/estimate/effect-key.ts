/** Fields that say where something comes from or lies, and not what it does. */
const INCIDENTAL = ["name", "source", "spellLevel", "placement"];
const effectKeys = new WeakMap<object, string>();

/** The same text for effects or impacts that do the same, such as those of one spell from different slots. */
export function effectKeyOf(rule: object): string {
  let effectKey = effectKeys.get(rule);
  if (effectKey === undefined) {
    effectKey = JSON.stringify(rule, (field, value: unknown) => (INCIDENTAL.includes(field) ? undefined : value));
    effectKeys.set(rule, effectKey);
  }
  return effectKey;
}
