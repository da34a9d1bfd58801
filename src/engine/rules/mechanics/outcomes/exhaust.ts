import { Grant } from "../../../model/build.js";
import type { EffectRules } from "../../../model/effect.js";
import { kind } from "../../../model/shapes.js";
import type { Edition } from "../../../model/vocabulary.js";
import { alive, report } from "../../procedure/look.js";
import { ask } from "../../procedure/run.js";
import { die } from "../../procedure/vitality.js";
import type { OutcomeMechanic } from "../outcome.js";

/** The target gains a level of exhaustion, and dies of the sixth. */
const schema = kind("exhaust", {});

export const DEADLY_EXHAUSTION = 6;

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform(_, { id }) {
    const target = yield* alive(id);
    if (!target || target.profile.tireless) return;
    const exhaustion = target.profile.exhaustion + 1;
    yield* report("Play.exhausted", { name: target.name, level: exhaustion });
    if (exhaustion >= DEADLY_EXHAUSTION) yield* die(id);
    else yield* ask("change", { id, change: { exhaustion } });
  },
};

/** What one level adds, for a table whose sheets do not work that out. Checks and the halved HP of 2014 are left out. */
export function wearinessAt(level: number, rules: Edition): EffectRules {
  const onRolls = (change: { bonus: string } | { mode: "disadvantage" }) =>
    (["attack", "save"] as const).map((on) => Grant.roll({ on, ...change }));
  const modifiers =
    rules === "2024"
      ? [...onRolls({ bonus: "-2" }), Grant.speed({ feet: -5 })]
      : level === 3
        ? onRolls({ mode: "disadvantage" })
        : [Grant.speed({ factor: level === 2 ? 0.5 : level === 5 ? 0 : 1 })];
  return { id: `exhaustion-${level}`, name: "", modifiers };
}
