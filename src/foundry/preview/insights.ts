import type { ExploreOptions, TurnPath } from "../../engine/planning/plan.js";
import { display, show } from "../display.js";
import type { FightController } from "../fight/controller.js";
import { planner } from "../worker/planner.js";

type Insistence = NonNullable<ExploreOptions["insist"]>;

/** Shows the best plan that uses an action or aims at a creature, beside the suggestion. */
export async function explainWhyNot(controller: FightController, insist: Insistence | undefined): Promise<void> {
  const { turn, plan } = controller.openTurn ?? {};
  planner.cancel("why-not");
  if (!turn || !plan) return;
  if (!insist) return controller.changeTurn(turn, { whyNot: undefined });
  const { state, id, budget, result } = plan;
  const { bestPath } = await planner.ask("why-not", "plan", state, {
    id,
    options: { budget, insist, alternatives: 0 },
  });
  if (controller.openTurn?.plan?.result !== result) return;
  controller.changeTurn(turn, { whyNot: { insist, path: follows(bestPath, insist) ? bestPath : undefined } });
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
