import type { ExploreOptions, TurnPath } from "../engine/planning/plan.js";
import { display, show } from "./display.js";
import { planner } from "./planner/planner.js";

type Insistence = NonNullable<ExploreOptions["insist"]>;

/** Shows the best plan that uses an action or aims at a creature, beside the suggestion. */
export async function explainWhyNot(insist: Insistence | undefined): Promise<void> {
  const { suggestion } = display();
  planner.cancel("why-not");
  if (!insist || !suggestion) return show({ whyNot: undefined });
  const { state, id, budget, result } = suggestion;
  const { bestPath } = await planner.ask("why-not", "plan", state, {
    id,
    options: { budget, insist, alternatives: 0 },
  });
  if (display().suggestion?.result !== result) return;
  show({ whyNot: { insist, path: follows(bestPath, insist) ? bestPath : undefined } });
}

function follows({ steps }: TurnPath, { actionId, targetId }: Insistence): boolean {
  return steps.some(
    (step) =>
      step.type === "action" && (!actionId || step.id === actionId) && (!targetId || step.targets.includes(targetId)),
  );
}

/** Keeps the heat map on the hovered NPC, or else on the one whose turn it is. */
export async function updateDanger(): Promise<void> {
  const { dangerShown, preview, suggestion } = display();
  const plan = preview ?? suggestion;
  planner.cancel("danger");
  if (!dangerShown || !plan) return show({ danger: undefined });
  show({ danger: { map: plan.map, cells: await planner.ask("danger", "danger", plan.state, { id: plan.id }) } });
}
