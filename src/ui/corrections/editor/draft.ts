/** An ability while the GM edits it, when it may be incomplete or wrong. */
import * as v from "valibot";
import type { OwnAbility } from "../../../dnd5e/read/corrections.js";
import { message, type Message, TacticianError } from "../../../engine/message.js";
import type { Impact } from "../../../engine/model/ability.js";
import type { Action } from "../../../engine/model/action.js";
import type { EffectRules } from "../../../engine/model/effect.js";
import { actionSchema, effectRulesSchema } from "../../../engine/rules/mechanics/schemas.js";
import { say } from "../../wording.js";
import { blankOf } from "./fields.js";
import { idlePartOf } from "./idle-parts.js";
import { ENDLESS, type Repertoire, type Row, rowsOf } from "./rows.js";

export interface Draft extends Omit<OwnAbility, "actions" | "traits"> {
  actions: Action[];
  traits: EffectRules[];
}

const PARTS = [
  { part: "actions", schema: actionSchema, label: "Editor.action" },
  { part: "traits", schema: effectRulesSchema, label: "Editor.trait" },
] as const;

/** A copy that JSON can hold. */
function copyOf<Value>(value: Value): Value {
  const finite = (_: string, each: unknown): unknown =>
    each === Infinity ? ENDLESS : each === -Infinity ? -ENDLESS : each;
  return JSON.parse(JSON.stringify(value, finite)) as Value;
}

export function draftOf(ability: OwnAbility): Draft {
  return copyOf(ability) as Draft;
}

export function rowsOfDraft(draft: Draft, repertoire: Repertoire): Row[] {
  return PARTS.flatMap(({ part, schema, label }) =>
    draft[part].flatMap((_, index) =>
      rowsOf(
        schema,
        { list: draft[part], index, path: `${part}.${index}`, label: say(label), fixed: ["key", "id"] },
        repertoire,
      ),
    ),
  );
}

export function addAction(draft: Draft, action: Action): void {
  const keys = draft.actions.map(({ key }) => key);
  let number = 1;
  while (keys.includes(`${draft.itemId ?? draft.id}.own${number}`)) number++;
  const own = { key: `${draft.itemId ?? draft.id}.own${number}`, id: draft.id, name: draft.name };
  draft.actions.push({ ...copyOf(action), ...own });
}

export function addTrait(draft: Draft, trait: Omit<EffectRules, "id" | "name">): void {
  // Traits with one id do not stack.
  const ids = draft.traits.map(({ id }) => id);
  let id = draft.id;
  for (let number = 2; ids.includes(id); number++) id = `${draft.id}-${number}`;
  draft.traits.push({ ...copyOf(trait), id, name: draft.name });
}

export function addRiders(draft: Draft, riders: readonly Impact[]): void {
  draft.actions = draft.actions.map((action) =>
    action.attack ? { ...action, impacts: [...action.impacts, ...copyOf(riders)] } : action,
  );
}

export function blankAction(): Action {
  return {
    ...(blankOf(actionSchema, "") as Action),
    targeting: { type: "creatures", affects: "enemy", range: 5, count: 1 },
  };
}

/** Each new effect gets an id of its own, as those that share one do not stack. */
function withEffectsNamed(draft: Draft): Draft {
  const taken = JSON.stringify(draft);
  let number = 0;
  const named = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(named);
    if (typeof value !== "object" || value === null) return value;
    const copy = Object.fromEntries(Object.entries(value).map(([key, each]) => [key, named(each)]));
    if (copy.id !== "" || !("name" in copy)) return copy;
    do number++;
    while (taken.includes(`"${draft.id}-effect${number}"`));
    return { ...copy, id: `${draft.id}-effect${number}`, name: copy.name || draft.name };
  };
  return named(draft) as Draft;
}

export interface Fault {
  /** Of the row that is at fault. */
  readonly path: string;
  readonly why: Message;
}

function labelAt(rows: readonly Row[], path: string): { path: string; field: string } {
  const around = rows.filter((row) => `${path}.`.startsWith(`${row.path}.`));
  return { path: around.at(-1)?.path ?? "", field: around.findLast(({ label }) => !/^\d/.test(label))?.label ?? "" };
}

/** The first thing that keeps the draft from being played. What it has unchanged from `asRead` is taken to have a point. */
export function faultIn(draft: Draft, asRead: object, repertoire: Repertoire): Fault | undefined {
  const fault = (key: string, at: string): Fault => {
    const { path, field } = labelAt(rowsOfDraft(draft, repertoire), at);
    return { path, why: message(key, { name: draft.name, field }) };
  };
  if (draft.name.trim() === "") return { path: "", why: message("Editor.fault.name") };
  if (!draft.itemId && draft.actions.length + draft.traits.length === 0) return fault("Editor.fault.empty", "");
  for (const { part, schema } of PARTS) {
    for (const [index, value] of draft[part].entries()) {
      const [issue] = v.safeParse(schema, value, { abortEarly: true }).issues ?? [];
      if (issue) return fault("Editor.fault.value", `${part}.${index}.${v.getDotPath(issue) ?? ""}`);
      const idle = idlePartOf(value, JSON.stringify(copyOf(asRead)), repertoire);
      if (idle) return fault(`Editor.fault.${idle.why}`, [part, index, ...idle.path].join("."));
    }
  }
  return undefined;
}

/** Throws a `TacticianError` that names the first fault. */
export function finished(draft: Draft, asRead: object, repertoire: Repertoire): OwnAbility {
  const fault = faultIn(draft, asRead, repertoire);
  if (fault) throw new TacticianError(fault.why);
  return withEffectsNamed(draft);
}
