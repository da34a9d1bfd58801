import {
  CORRECTIONS_VERSION,
  MAX_DC,
  parseCorrections,
  type Corrections,
  type Rider,
} from "../../dnd5e/read/corrections.js";
import { MAX_ATTACKS } from "../../dnd5e/read/multiattack/routines.js";
import { message, TacticianError } from "../../engine/message.js";
import type { CombatProfile } from "../../engine/model/profile.js";

type RiderField =
  "action" | "ability" | "dc" | "half" | "formula" | "type" | "condition" | "until" | "escapeDc" | "maxSize";

/** A rider as typed into its fields. */
export type RiderDraft = Record<RiderField, string>;

export interface SlotDraft {
  count: string;
  options: string[];
}

/** Corrections that are being edited, and so may be incomplete or wrong. */
export interface Draft {
  routines: SlotDraft[][];
  riders: RiderDraft[];
  forbidden: string[];
  allowed?: string[];
}

export function riderDraft({ action, save, damage, condition, until, escapeDc, maxSize }: Rider): RiderDraft {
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

export function draftOf({ multiattack, riders, forbidden, allowed = [] }: Corrections): Draft {
  return {
    routines: multiattack.map((slots) =>
      slots.map(({ count, options }) => ({ count: String(count), options: [...options] })),
    ),
    riders: riders.map(riderDraft),
    forbidden: [...forbidden],
    allowed: [...allowed],
  };
}

/** The Multiattack as it was read, for the GM to start from. */
export function routinesAsRead({ multiattack, actions }: CombatProfile): SlotDraft[][] {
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

function riderFrom(draft: RiderDraft): object {
  const formula = draft.formula.trim();
  return {
    action: draft.action,
    ...(draft.ability && {
      save: { ability: draft.ability, dc: numberIn(draft.dc, "Sheet.Rider.dc", MAX_DC), half: draft.half !== "" },
    }),
    ...(formula && { damage: { formula, type: draft.type } }),
    ...(draft.condition && { condition: draft.condition, until: draft.until }),
    ...(draft.condition &&
      draft.until === "escape" &&
      draft.escapeDc.trim() && { escapeDc: numberIn(draft.escapeDc, "Sheet.Rider.escapeDc", MAX_DC) }),
    ...(draft.maxSize && { maxSize: draft.maxSize }),
  };
}

/** Throws a `TacticianError` that names the first fault. */
export function correctionsFrom({ routines, riders, forbidden, allowed = [] }: Draft): Corrections {
  return parseCorrections({
    version: CORRECTIONS_VERSION,
    multiattack: routines.map((slots) =>
      slots.map(({ count, options }) => ({ count: numberIn(count, "Sheet.count", MAX_ATTACKS), options })),
    ),
    riders: riders.map(riderFrom),
    forbidden,
    ...(allowed.length > 0 && { allowed }),
  });
}
