/** Fields that say where something comes from or lies, and not what it does. */
const INCIDENTAL = ["name", "source", "spellLevel", "placement"];
const essences = new WeakMap<object, string>();

/** The same text for effects or impacts that do the same, such as those of one spell from different slots. */
export function essenceOf(rule: object): string {
  let essence = essences.get(rule);
  if (essence === undefined) {
    essence = JSON.stringify(rule, (field, value: unknown) => (INCIDENTAL.includes(field) ? undefined : value));
    essences.set(rule, essence);
  }
  return essence;
}
