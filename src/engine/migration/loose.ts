/** A stored file may hold anything. What is not understood is passed on as it is, for the schema to refuse by name. */

export type Loose = Record<string, unknown>;

export function isLoose(value: unknown): value is Loose {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Converts an object, and leaves out the keys that end up undefined. */
export function converting(convert: (old: Loose) => Loose): (old: unknown) => never {
  const defined = (object: Loose): Loose =>
    Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined));
  return (old) => (isLoose(old) ? defined(convert(old)) : old) as never;
}

/** A value is trusted to have the type that its place asks for, since the result is validated. */
export function as(value: unknown): never {
  return value as never;
}

/** A list stays one, and anything else is passed on. */
export function each(list: unknown, convert: (item: unknown) => unknown): never {
  return as(Array.isArray(list) ? list.flatMap((item) => convert(item)) : list);
}

/** For a list that is merged into another, where something that is no list becomes an entry. */
export function entriesOf(list: unknown): never[] {
  return as(list === undefined ? [] : [list].flat());
}

/** The part that a field gives, if the field is set. */
export function given<Part>(field: unknown, part: (value: never) => Part | Part[]): Part[] {
  return field === undefined || field === false ? [] : ([part(as(field))].flat() as Part[]);
}

export function unlessEmpty<Item>(list: Item[]): Item[] | undefined {
  return list.length > 0 ? list : undefined;
}
