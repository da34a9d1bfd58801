import {
  CORRECTIONS_VERSION,
  MAX_DC,
  parseCorrections,
  type Corrections,
  type OwnAbility,
  type Rider,
} from "../../dnd5e/read/corrections.js";
import { MAX_ATTACKS } from "../../dnd5e/read/multiattack/limits.js";
import { message, TacticianError } from "../../engine/message.js";
import type { CombatProfile } from "../../engine/model/profile.js";
import { isNil } from "./editor/idle-parts.js";

type RiderField =
  "action" | "ability" | "dc" | "half" | "formula" | "type" | "condition" | "until" | "escapeDc" | "maxSize";

/** A rider as typed into its fields. */
export type RiderForm = Record<RiderField, string>;

export interface SlotForm {
  count: string;
  options: string[];
}

/** Corrections that are being edited, and so may be incomplete or wrong. */
export interface CorrectionForm {
  routines: SlotForm[][];
  riders: RiderForm[];
  forbidden: string[];
  allowed?: string[];
  atWill?: string[];
}

export function riderForm({ action, save, damage, condition, until, escapeDc, maxSize }: Rider): RiderForm {
  return {
    action,
    ability: save?.ability ?? "",
    dc: String(save?.dc ?? ""),
    half: save?.half ? "half" : "",
    formula: damage?.formula ?? "",
    type: damage?.type ?? "",
    condition: condition ?? "",
    until: until ?? (condition === "grappled" ? "escape" : "removed"),
    escapeDc: String(escapeDc ?? ""),
    maxSize: maxSize ?? "",
  };
}

export function formOf({ multiattack, riders, forbidden, allowed = [], atWill = [] }: Corrections): CorrectionForm {
  return {
    routines: multiattack.map((slots) =>
      slots.map(({ count, options }) => ({ count: String(count), options: [...options] })),
    ),
    riders: riders.map(riderForm),
    forbidden: [...forbidden],
    allowed: [...allowed],
    atWill: [...atWill],
  };
}

/** The Multiattack as it was read, for the GM to start from. */
export function routinesAsRead({ multiattack, actions }: CombatProfile): SlotForm[][] {
  const idOf = (key: string): string[] => actions.filter((action) => action.key === key).map(({ id }) => id);
  return multiattack.map(({ slots }) =>
    slots.map(({ count, options }) => ({ count: String(count), options: [...new Set(options.flatMap(idOf))] })),
  );
}

function numberIn(text: string, label: string, max: number): number {
  const value = Number(text);
  if (Number.isInteger(value) && value >= 1 && value <= max) return value;
  throw new TacticianError(message("Sheet.badNumber", { field: message(label), max }));
}

function riderFrom(form: RiderForm): object {
  const formula = form.formula.trim();
  if (formula && !form.condition && isNil(formula))
    throw new TacticianError(message("Corrections.emptyRider", { action: form.action }));
  return {
    action: form.action,
    ...(form.ability && {
      save: { ability: form.ability, dc: numberIn(form.dc, "Sheet.Rider.dc", MAX_DC), half: form.half !== "" },
    }),
    ...(formula && { damage: { formula, type: form.type } }),
    ...(form.condition && { condition: form.condition, until: form.until }),
    ...(form.condition &&
      form.until === "escape" &&
      form.escapeDc.trim() && { escapeDc: numberIn(form.escapeDc, "Sheet.Rider.escapeDc", MAX_DC) }),
    ...(form.maxSize && { maxSize: form.maxSize }),
  };
}

/** Throws a `TacticianError` that names the first fault. */
export function correctionsFrom(
  { routines, riders, forbidden, allowed = [], atWill = [] }: CorrectionForm,
  abilities: readonly OwnAbility[] = [],
): Corrections {
  return parseCorrections({
    version: CORRECTIONS_VERSION,
    multiattack: routines.map((slots) =>
      slots.map(({ count, options }) => ({ count: numberIn(count, "Sheet.count", MAX_ATTACKS), options })),
    ),
    riders: riders.map(riderFrom),
    forbidden,
    ...(allowed.length > 0 && { allowed }),
    ...(atWill.length > 0 && { atWill }),
    ...(abilities.length > 0 && { abilities }),
  });
}
