/** The forms of a shapechanger are those that notes such as "(Hybrid Form Only)" name. */
import { message, type Message } from "../../../engine/message.js";
import type { Action, Routine } from "../../../engine/model/action.js";
import { ofKind } from "../../../engine/model/parts.js";
import type { Context, Entry } from "./context.js";
import type { HostItem } from "./host-item.js";
import { notesOf } from "./notes.js";
import type { EffectRules } from "../../../engine/model/effect.js";
import { provided } from "../grammar/steps.js";

const FORMS = /^(.+) (?:form|aspect)s? only$/;
/** The form that a shapechanger is taken to start in, if any of its items names it. */
const FIGHTING_FORMS = ["hybrid", "true"];

export function namesForms(note: string): boolean {
  return FORMS.test(note);
}

function formsOf(item: HostItem): string[] {
  return notesOf(item).flatMap((note) => FORMS.exec(note)?.[1]?.split(/(?: form)?(?:,? or |,? and |, )/) ?? []);
}

/** No sheet says which form a creature is in. The first is the one that it starts in: otherwise that in which it can do the most. */
export function formsIn({ items }: Pick<Context, "items">): string[] {
  const named = items.flatMap(formsOf);
  const rank = (form: string): number =>
    FIGHTING_FORMS.includes(form)
      ? named.length + FIGHTING_FORMS.length - FIGHTING_FORMS.indexOf(form)
      : named.filter((other) => other === form).length;
  return [...new Set(named)].sort((a, b) => rank(b) - rank(a));
}

export function changesForm({ actions = [] }: Entry): boolean {
  return actions.some(({ impacts }) => impacts.some(({ outcomes }) => ofKind(outcomes, "transform")));
}

/** Where the form cannot be asked for, the creature is taken to stay in its first. */
export function otherForm(item: HostItem, context: Context): Message | undefined {
  const forms = formsOf(item);
  const [form = ""] = forms.length > 0 ? formsIn(context) : [];
  return forms.length === 0 || forms.includes(form) ? undefined : message("Reading.Restriction.form", { form });
}

/** Nothing, if one of them has a modifier that cannot hang on a requirement. */
function inFormsOnly(traits: readonly EffectRules[], forms: readonly string[]): EffectRules[] | undefined {
  const wanted = [{ kind: "inForm", forms } as const];
  const gated = traits.map((trait) => ({
    ...trait,
    modifiers: (trait.modifiers ?? []).flatMap((modifier) => provided(modifier, wanted) ?? []),
  }));
  const isWhole = ({ conditions, modifiers = [] }: EffectRules, index: number): boolean =>
    !conditions && modifiers.length === gated[index]?.modifiers.length;
  return traits.every(isWhole) ? gated : undefined;
}

/** What it gives, for its forms alone. Nothing, if the creature keeps to one form. */
export function gatedByForm(entry: Entry, { changesShape }: Context): Entry | undefined {
  const forms = changesShape ? formsOf(entry.castBy?.item ?? entry.item) : [];
  const { actions, routines, routinesOf, amend, extend, withholding } = entry;
  const traits = forms.length > 0 && inFormsOnly(entry.traits ?? [], forms);
  if (!traits) return undefined;
  const isOfTheseForms = ({ requires }: Action): boolean | undefined =>
    ofKind(requires?.self, "inForm")?.forms.every((form) => forms.includes(form));
  const gate = (given: readonly Action[]): Action[] =>
    given.map((action) => ({
      ...action,
      requires: { ...action.requires, self: [...(action.requires?.self ?? []), { kind: "inForm", forms }] },
    }));
  const limit = (given: readonly Routine[]): Routine[] => given.map((routine) => ({ ...routine, forms }));
  return {
    ...entry,
    traits,
    amend: amend && ((action) => (isOfTheseForms(action) ? amend(action) : action)),
    actions: actions && gate(actions),
    routines: routines && limit(routines),
    routinesOf: routinesOf && ((all) => limit(routinesOf(all))),
    extend: extend && ((all) => gate(extend(all))),
    withholding: withholding && { ...withholding, kept: gate(withholding.kept) },
  };
}

/** A trait of one form that cannot be switched off would stay with the creature in the others. */
export function hasTraitOfAForm(entries: readonly Entry[]): boolean {
  return entries.some(({ item, traits }) => traits && formsOf(item).length > 0 && !inFormsOnly(traits, []));
}
