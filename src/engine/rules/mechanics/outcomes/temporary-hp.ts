import { formula, kind } from "../../../model/shapes.js";
import { alive, report } from "../../procedure/look.js";
import { ask, type Procedure } from "../../procedure/run.js";
import { type OutcomeMechanic, rolledFor } from "../outcome.js";

/** The target gains temporary HP, unless it has more. */
const schema = kind("temporaryHp", { formula });

export function* gainTemporaryHp(id: string, amount: number): Procedure {
  const target = yield* alive(id);
  if (!target || amount <= target.temporaryHp) return;
  yield* ask("heal", { id, amount, temporary: true });
  yield* report("Play.temporaryHp", { name: target.name, amount });
}

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  rolls: ({ formula }) => [{ formula, type: "temphp" }],
  perform: (outcome, landing) => gainTemporaryHp(landing.id, rolledFor(outcome, "temphp", landing)),
};
