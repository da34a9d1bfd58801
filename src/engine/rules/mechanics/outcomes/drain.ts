import { kind, text } from "../../../model/shapes.js";
import { alive, report } from "../../procedure/look.js";
import { ask } from "../../procedure/run.js";
import { die } from "../../procedure/vitality.js";
import type { OutcomeMechanic } from "../outcome.js";

/** The target's HP maximum falls by the damage of this type, or of `ALL`, that the blow dealt. */
const schema = kind("drain", { type: text });

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform({ type }, { id, injury }) {
    const creature = yield* alive(id);
    if (!creature || injury.taken(type) <= 0) return;
    const maxHp = Math.max(0, creature.maxHp - injury.taken(type));
    yield* ask("change", { id, change: { maxHp, hp: Math.min(creature.hp, maxHp) } });
    yield* report("Play.drained", { name: creature.name, maxHp });
    if (maxHp === 0) yield* die(id);
  },
};
