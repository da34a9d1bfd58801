/** A folder of mechanics as a tagged union. */
import * as v from "valibot";
import type { Schema, Shape } from "../../model/shapes.js";

/** What a folder's index exports: for each kind, its mechanic. */
type Folder = Readonly<Record<string, { readonly schema: v.GenericSchema }>>;

export type MemberOf<Kinds extends Folder> = {
  [Kind in keyof Kinds]: Shape<Kinds[Kind]["schema"]>;
}[keyof Kinds];

export function schemaOfKinds<Kinds extends Folder>(folder: Kinds): Schema<MemberOf<Kinds>> {
  return v.variant(
    "kind",
    Object.values(folder).map(({ schema }) => schema as never),
  );
}

/** A mechanic may call the rules that call it, so its folder is not looked at before the first question. */
export function mechanicsOfKinds<Mechanic>(folder: () => Folder): (member: { readonly kind: string }) => Mechanic {
  let mechanics: Map<string, object> | undefined;
  return ({ kind }) => (mechanics ??= new Map(Object.entries(folder()))).get(kind) as Mechanic;
}
