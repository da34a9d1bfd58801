/** Fields that say where something comes from, and not what it does. */
const PROVENANCE = ["name", "source", "spellLevel"];
const essences = new WeakMap<object, string>();

/** The same text for effects or impacts that do the same, such as those of one spell from different slots. */
export function essenceOf(rule: object): string {
  let essence = essences.get(rule);
  if (essence === undefined) {
    essence = JSON.stringify(rule, (field, value: unknown) => (PROVENANCE.includes(field) ? undefined : value));
    essences.set(rule, essence);
  }
  return essence;
}
