import * as v from "valibot";
import type { Ending } from "../rules/mechanics/ending.js";
import type { Modifier } from "../rules/mechanics/modifier.js";
import { list, oneOf, shape, text } from "./shapes.js";
import { type Condition, CONDITIONS, type HostSource, hostSourceSchema, spellLevelSchema } from "./vocabulary.js";
import { lazy } from "./lazy.js";

/** What a trait or an effect changes, beyond what the profile's own numbers already hold. */
export interface EffectRules {
  /** The identifier of the trait, spell or status, such as `bless`. Those with one id do not stack. */
  readonly id: string;
  /** As on the sheet. Empty for a bare condition. */
  readonly name: string;
  readonly conditions?: readonly Condition[];
  readonly modifiers?: readonly Modifier[];
  /** The level of the spell that it comes from. */
  readonly spellLevel?: number;
}

export interface EffectTemplate extends EffectRules {
  /** The first of these to come ends it. With none, it lasts until someone removes it. */
  readonly ends: readonly Ending[];
  readonly source?: HostSource;
}

/** Rules that a creature bears for a time. Every condition is held by one. */
export interface Effect extends EffectTemplate {
  /** Unique among the bearer's effects. */
  readonly key: string;
  /** The creature that applied it. */
  readonly sourceId?: string;
}

const rulesEntries = {
  id: text,
  name: text,
  conditions: v.optional(list(oneOf(CONDITIONS))),
  modifiers: v.optional(list(lazy("modifier"))),
  spellLevel: spellLevelSchema,
};

export const effectTemplateEntries = {
  ...rulesEntries,
  ends: list(lazy("ending")),
  source: v.optional(hostSourceSchema),
};

export const effectRulesSchema = shape<EffectRules>(rulesEntries);
export const effectTemplateSchema = shape<EffectTemplate>(effectTemplateEntries);
export const effectSchema = shape<Effect>({ ...effectTemplateEntries, key: text, sourceId: v.optional(text) });
