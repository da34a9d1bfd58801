import type { EffectRules, EffectTemplate } from "../../../model/effect.js";
import { entryIn } from "../../../maps.js";
import { ofKind } from "../../../model/parts.js";
import { flag, kind, type Shape, text } from "../../../model/shapes.js";
import { statsOf } from "../../creature/effective-stats.js";
import { alive, report } from "../../procedure/look.js";
import { ask } from "../../procedure/run.js";
import type { OutcomeMechanic } from "../outcome.js";

/** The target takes another form, and keeps it until it takes the next. Its numbers stay as they are. */
const schema = kind("transform", {
  form: text,
  /** Of the effect that shows the form. */
  name: text,
  /** The forms differ in size, speed or AC, which the GM is asked to set. */
  differs: flag,
});

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform(transformation, { id }) {
    const { form, differs } = transformation;
    const self = yield* alive(id);
    if (!self || statsOf(self).form === form) return;
    for (const { key } of self.effects.filter(givesForm)) yield* ask("removeEffect", { id, key });
    const changed = yield* alive(id);
    if (changed && statsOf(changed).form !== form)
      yield* ask("addEffect", { id, effect: effectOfForm(transformation), sourceId: id });
    yield* report(differs ? "GmTask.form" : "Play.takesForm", { name: self.name, form });
  },
};

export type Transformation = Shape<typeof schema>;

const effects = new WeakMap<Transformation, EffectTemplate>();

export function effectOfForm(transformation: Transformation): EffectTemplate {
  const { form, name } = transformation;
  return entryIn(effects, transformation, () => ({
    id: `form:${form}`,
    name,
    modifiers: [{ kind: "form" as const, form }],
    ends: [],
  }));
}

export function givesForm({ modifiers }: EffectRules): boolean {
  return ofKind(modifiers, "form") !== undefined;
}
