/**
 * Abilities nest, so their schemas refer to each other in a circle. They do so by name, through this file, so that the
 * imports do not. `rules/mechanics/schemas.ts` binds the names.
 */
import * as v from "valibot";
import type { Alteration } from "../rules/mechanics/alteration.js";
import type { Ending } from "../rules/mechanics/ending.js";
import type { Modifier } from "../rules/mechanics/modifier.js";
import type { Outcome } from "../rules/mechanics/outcome.js";
import type { Requirements } from "../rules/mechanics/requirement.js";
import type { Test } from "../rules/mechanics/test.js";
import type { Schema } from "./shapes.js";
import type { Impact } from "./ability.js";
import type { EffectRules, EffectTemplate } from "./effect.js";

interface Parts {
  alteration: Alteration;
  effect: EffectTemplate;
  effectRules: EffectRules;
  ending: Ending;
  impact: Impact;
  modifier: Modifier;
  outcome: Outcome;
  requirements: Requirements;
  test: Test;
}

type Schemas = { readonly [Name in keyof Parts]: Schema<Parts[Name]> };

let bound: Schemas | undefined;

export function bindSchemas(schemas: Schemas): void {
  bound = schemas;
}

export function lazy<Name extends keyof Parts>(name: Name): Schema<Parts[Name]> {
  // Left to compare the two types for every name, the compiler gives up.
  const schema: unknown = v.lazy((): Schemas[Name] => {
    if (!bound) throw new Error("Import the schemas of abilities from rules/mechanics/schemas.js.");
    return bound[name];
  });
  return schema as Schema<Parts[Name]>;
}
