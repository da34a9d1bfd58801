import * as v from "valibot";
import { actionSchema, effectRulesSchema } from "../engine/rules/mechanics/schemas.js";
import type { Message } from "../engine/message.js";
import { routineSchema } from "../engine/model/action.js";
import type { CombatProfile, Resource } from "../engine/model/profile.js";
import {
  ABILITIES,
  CONDITIONS,
  damageFilterSchema,
  dieRuleSchema,
  MOVEMENT_MODES,
  rollModeSchema,
  SIZES,
  SKILLS,
} from "../engine/model/vocabulary.js";
import {
  amount,
  extent,
  formula,
  list,
  oneOf,
  type Schema,
  shape,
  signed,
  tableOf,
  text,
  whole,
} from "../engine/model/shapes.js";
import { triggerSchema } from "../engine/model/ability.js";

const AVERAGE_SCORE = 10;

const message: Schema<Message> = shape<Message>({
  key: text,
  values: v.optional(
    v.record(
      text,
      v.lazy(() => v.union([text, v.number(), list(v.union([text, message])), message])),
    ),
  ),
});

const damageFilters = list(damageFilterSchema);

const resource = shape<Resource>({
  kind: oneOf(["slot", "uses", "recharge", "ammunition", "legendary-actions", "legendary-resistances"]),
  max: extent,
  level: v.optional(whole(0)),
  rechargeOn: v.optional(whole(0)),
});

/** A table in which every number may be left out, and so may the table. */
function numbers<Key extends string>(
  keys: readonly Key[],
  each: Schema<number>,
  usual = 0,
): Schema<Record<Key, number>> {
  return v.optional(tableOf(keys, v.optional(each, usual)), {});
}

/** Only the name, AC and HP are required, so that a stat block can be written by hand. */
const entries: Parameters<typeof shape<Omit<CombatProfile, "summonable">>>[0] = {
  name: text,
  character: v.optional(v.boolean(), false),
  creatureType: v.optional(text, ""),
  subtypes: v.optional(list(text)),
  size: v.optional(oneOf(SIZES), "med"),
  ac: signed,
  maxHp: amount,
  proficiency: v.optional(signed, 2),
  initiative: v.optional(signed, 0),
  speeds: v.optional(tableOf(MOVEMENT_MODES, v.optional(amount, 0)), { walk: 30 }),
  hovers: v.optional(v.boolean(), false),
  abilities: numbers(ABILITIES, amount, AVERAGE_SCORE),
  saves: numbers(ABILITIES, signed),
  saveDice: v.optional(formula),
  saveModes: v.optional(tableOf(ABILITIES, v.optional(rollModeSchema))),
  concentrationSave: v.optional(signed, 0),
  skills: numbers(SKILLS, signed),
  dieRules: v.optional(tableOf([...ABILITIES, ...SKILLS, "concentration"], v.optional(dieRuleSchema))),
  ignoredTerrain: v.optional(list(text)),
  senses: numbers(["darkvision", "blindsight", "tremorsense", "truesight"], extent),
  sightless: v.optional(v.boolean()),
  resistances: v.optional(damageFilters, []),
  immunities: v.optional(damageFilters, []),
  vulnerabilities: v.optional(damageFilters, []),
  conditionImmunities: v.optional(list(oneOf(CONDITIONS)), []),
  tireless: v.optional(v.boolean()),
  exhaustion: v.optional(whole(0), 0),
  actions: v.optional(list(actionSchema), []),
  multiattack: v.optional(list(routineSchema), []),
  traits: v.optional(list(effectRulesSchema), []),
  resources: v.optional(v.record(text, resource), {}),
  unread: v.optional(
    list(
      v.strictObject({
        id: text,
        name: text,
        why: message,
        spellLevel: v.optional(whole(0)),
        sentences: v.optional(
          list(v.strictObject({ text, when: v.optional(triggerSchema), withRoutine: v.optional(v.boolean()) })),
        ),
      }),
    ),
    [],
  ),
  ignored: v.optional(list(text), []),
};

export const profile = shape<CombatProfile>({
  ...entries,
  summonable: v.optional(v.record(text, shape<Omit<CombatProfile, "summonable">>(entries))),
});
