/** What a GM has corrected in an actor's reading. It is kept in a flag, so it travels with the actor. */
import * as v from "valibot";
import { parseFormula } from "../../engine/dice/formula.js";
import { message, TacticianError, type Message } from "../../engine/message.js";
import type { Action, Routine } from "../../engine/model/action.js";
import { ABILITIES, CONDITIONS, SIZES } from "../../engine/model/vocabulary.js";
import { valueAt } from "./fields.js";
import { MAX_ATTACKS, MAX_ROUTINES } from "./multiattack/limits.js";
import type { Impact } from "../../engine/model/ability.js";
import { If, Save, Then, Until } from "../../engine/model/build.js";
import type { Ending } from "../../engine/rules/mechanics/ending.js";
import { list } from "../../engine/model/shapes.js";
import { checkNesting } from "../../engine/nesting.js";
import { actionSchema, effectRulesSchema } from "../../engine/rules/mechanics/schemas.js";

export const CORRECTIONS_VERSION = 1;
export const RIDER_ENDINGS = ["removed", "save", "next-turn", "escape"] as const;
export const MAX_DC = 40;

/** The `id` of an action, which names all its modes and levels, or the `key` of one. */
const reference = v.pipe(v.string(), v.nonEmpty());
const upTo = (max: number): v.GenericSchema<number> => v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(max));

const riderSchema = v.object({
  action: reference,
  save: v.optional(v.object({ ability: v.picklist(ABILITIES), dc: upTo(MAX_DC), half: v.boolean() })),
  damage: v.optional(v.object({ formula: v.string(), type: v.string() })),
  condition: v.optional(v.picklist(CONDITIONS)),
  until: v.optional(v.picklist(RIDER_ENDINGS)),
  escapeDc: v.optional(upTo(MAX_DC)),
  maxSize: v.optional(v.picklist(SIZES)),
});

const slotSchema = v.object({ options: v.pipe(v.array(reference), v.nonEmpty()), count: upTo(MAX_ATTACKS) });

const ownAbilitySchema = v.object({
  /** The item's identifier, or one made up for an ability that has no item. */
  id: reference,
  itemId: v.optional(reference),
  name: v.string(),
  actions: list(actionSchema),
  traits: list(effectRulesSchema),
});

const correctionsSchema = v.object({
  version: v.literal(CORRECTIONS_VERSION),
  /** Alternatives. With none, the Multiattack is as it was read. */
  multiattack: v.optional(v.pipe(v.array(v.pipe(v.array(slotSchema), v.nonEmpty())), v.maxLength(MAX_ROUTINES)), []),
  riders: v.optional(v.array(riderSchema), []),
  forbidden: v.optional(v.array(reference), []),
  /** Identifiers of items that are played as far as they were read, although they would be withheld. */
  allowed: v.optional(v.array(reference)),
  /** Identifiers of items whose damaging area really has no limit. */
  atWill: v.optional(v.array(reference)),
  /** Each stands in for all that was read from its item. */
  abilities: v.optional(v.array(ownAbilitySchema)),
});

export type Rider = v.InferOutput<typeof riderSchema>;
export type OwnAbility = v.InferOutput<typeof ownAbilitySchema>;
export type Corrections = v.InferOutput<typeof correctionsSchema>;

export const NO_CORRECTIONS: Corrections = { version: CORRECTIONS_VERSION, multiattack: [], riders: [], forbidden: [] };

export function parseCorrections(value: unknown): Corrections {
  const version = Number(valueAt(value, "version"));
  if (version > CORRECTIONS_VERSION) throw new TacticianError(message("Corrections.newer", { version }));
  checkNesting(JSON.stringify(value) ?? "");
  const result = v.safeParse(correctionsSchema, value, { abortEarly: true });
  if (!result.success) {
    throw new TacticianError(message("Corrections.damaged", { path: v.getDotPath(result.issues[0]) ?? "corrections" }));
  }
  for (const { action, damage, condition, until, save } of result.output.riders) {
    if (damage) parseFormula(damage.formula);
    if (!damage && !condition) throw new TacticianError(message("Corrections.emptyRider", { action }));
    if (condition && until === "save" && !save)
      throw new TacticianError(message("Corrections.noSaveToRepeat", { action }));
  }
  return result.output;
}

export function correctionsOf(actor: unknown): Corrections {
  const stored = valueAt(actor, "flags.npc-tactician.corrections");
  return stored == null ? NO_CORRECTIONS : parseCorrections(stored);
}

export function isNamedBy(action: Action, references: readonly string[]): boolean {
  return references.includes(action.id) || references.includes(action.key);
}

function impactOf({ save, damage, condition, until, escapeDc, maxSize }: Rider, { id, name }: Action): Impact {
  const savingThrow = save && { abilities: [save.ability], dc: save.dc, half: save.half };
  const endings: Record<(typeof RIDER_ENDINGS)[number], Ending[]> = {
    removed: [],
    save: savingThrow ? [Until.save(savingThrow)] : [],
    "next-turn": [Until.turn("bearer", "end")],
    escape: [Until.escape(escapeDc)],
  };
  const ends = endings[until ?? (condition === "grappled" ? "escape" : "removed")];
  return {
    ...(maxSize && { if: [If.size(maxSize)] }),
    ...(savingThrow && { test: Save.of(savingThrow) }),
    outcomes: [
      ...(damage ? [Then.damage([damage])] : []),
      ...(condition ? [Then.effect({ id: `${id}-${condition}`, name, conditions: [condition], ends })] : []),
    ],
  };
}

export interface Corrected {
  readonly actions: readonly Action[];
  readonly routines: readonly Routine[];
  /** Corrections that name an action which the actor no longer has. */
  readonly stale?: Message;
}

export function applyCorrections(read: Omit<Corrected, "stale">, corrections: Corrections): Corrected {
  const { multiattack, riders, forbidden } = corrections;
  const actions = read.actions
    .filter((action) => !isNamedBy(action, forbidden))
    .map((action) => {
      const added = riders.filter((rider) => isNamedBy(action, [rider.action])).map((rider) => impactOf(rider, action));
      return added.length > 0 ? { ...action, impacts: [...action.impacts, ...added] } : action;
    });
  const wanted: readonly Routine[] = multiattack.length > 0 ? multiattack.map((slots) => ({ slots })) : read.routines;
  const keysOf = (options: readonly string[]): string[] =>
    actions
      .filter((action) => (action.cost === "action" || options.includes(action.key)) && isNamedBy(action, options))
      .map(({ key }) => key);
  const routines = wanted
    .map((routine) => ({
      ...routine,
      slots: routine.slots
        .map((slot) => ({ ...slot, options: keysOf(slot.options) }))
        .filter(({ options }) => options.length > 0),
    }))
    .filter(({ slots }) => slots.length > 0);
  const named = [...multiattack.flat().flatMap(({ options }) => options), ...riders.map(({ action }) => action)];
  const missing = [...new Set(named)].filter((name) => !read.actions.some((action) => isNamedBy(action, [name])));
  return { actions, routines, ...(missing.length > 0 && { stale: message("Corrections.stale", { names: missing }) }) };
}
