/** A plan that the GM has picked over the best one. It stays for as long as it can be carried out. */
import { type Message, message } from "../../engine/message.js";
import type { ExploreOptions } from "../../engine/planning/plan.js";
import { findCombatant, isUp } from "../../engine/rules/creature/creature.js";
import { isAt } from "../../engine/rules/procedure/move.js";
import type { Combatant, SimulationState } from "../../engine/model/state.js";
import type { TurnAction } from "../../engine/model/turn.js";
import type { FightView } from "../fight/read-fight.js";
import { planView, type PlanView } from "../worker/planner.js";
import { areSameSteps } from "./steps.js";

export interface ChosenSteps {
  /** Those that have not been played. */
  readonly steps: readonly TurnAction[];
  /** The table on which they were picked. */
  readonly state: SimulationState;
}

/** What is left once the first step has been played, or walked as far as the creature has come. */
export function afterFirstStep(choice: ChosenSteps, creature: Combatant | undefined): ChosenSteps {
  const [first, ...rest] = choice.steps;
  if (first?.type !== "move" || !creature) return { ...choice, steps: rest };
  const path = first.path.slice(first.path.findLastIndex((cell) => isAt(creature, cell)) + 1);
  return { ...choice, steps: path.length > 0 ? [{ ...first, path }, ...rest] : rest };
}

/** The rules allow a blow at the fallen, but it is not the one that the GM chose. */
function fallenTarget({ steps, state: then }: ChosenSteps, now: SimulationState): Message | undefined {
  const aimedAt = steps.flatMap((step) => (step.type === "action" && !step.placement ? step.targets : []));
  const fallen = aimedAt.find((id) => {
    const [before, after] = [findCombatant(then, id), findCombatant(now, id)];
    return before && after && isUp(before) && !isUp(after);
  });
  return fallen ? message("Table.targetDown", { name: findCombatant(now, fallen)?.name ?? "" }) : undefined;
}

/** Plans anew, with the choice as the chosen path. `lapse` says why the best plan has taken its place. */
export async function planWithChoice(
  view: FightView,
  id: string,
  options: ExploreOptions,
  choice: ChosenSteps | undefined,
): Promise<{ plan: PlanView; lapse?: Message }> {
  const keep = choice?.steps.length ? choice.steps : undefined;
  const plan = await planView("turn", view, id, { ...options, keep });
  const { bestPath, alternatives, kept } = plan.result;
  if (!choice || !kept) return { plan };
  if ("refusal" in kept) return { plan, lapse: kept.refusal };
  const lapse = fallenTarget(choice, view.state);
  if (lapse) return { plan, lapse };
  const chosen = [bestPath, ...alternatives].find(({ steps }) => areSameSteps(steps, kept.steps)) ?? kept;
  return { plan: { ...plan, chosen } };
}
