/** The legendary and lair actions that come between two turns. */
import { message } from "../../engine/message.js";
import { freshBudget } from "../../engine/rules/economy/budget.js";
import { LAIR_INITIATIVE, lairActors, legendaryActors } from "../../engine/rules/economy/legendary.js";
import type { SimulationState } from "../../engine/model/state.js";
import { askGm, declining } from "../prompts/choices.js";
import { DECLINE } from "../prompts/prompts.js";
import { areBothSidesUp, readFight } from "../fight/read-fight.js";
import { isViewed, type Turn } from "../fight/tracker.js";
import { requireToken, type TokenDoc } from "../host/host.js";
import { modeNow } from "../fight/modes.js";
import { planView, versionOf } from "../worker/planner.js";
import { playPlan } from "./play.js";
import { numberAt, valueAt } from "../../dnd5e/perform/documents.js";
import type { Session } from "../fight/controller.js";
import { concerning } from "../fight/session.js";
import { budgetLeft } from "../fight/record.js";
import { isInView } from "../host/levels.js";

/** `asksFirst` is for a turn that was found under way, in which nothing is played unasked. */
export async function offerBetween(
  session: Session,
  prior: Turn | undefined,
  next: Turn,
  asksFirst = false,
): Promise<void> {
  const { state } = await readFight(next.fight);
  const afterId = prior?.entrant.token?.uuid;
  if (afterId && !prior.entrant.isDefeated) {
    for (const { id } of legendaryActors(state, afterId))
      await offerOutOfTurn(session, next, id, "legendary", asksFirst);
  }
  for (const { id } of lairActors(state)) {
    if (lairActsBetween(requireToken(id), prior, next)) await offerOutOfTurn(session, next, id, "lair", asksFirst);
  }
}

/** A lair acts on its count and loses ties. */
function lairActsBetween({ actor }: TokenDoc, prior: Turn | undefined, next: Turn): boolean {
  if (!valueAt(actor, "system.resources.lair.value")) return false;
  const count = numberAt(actor, "system.resources.lair.initiative") ?? LAIR_INITIATIVE;
  const isBefore = ({ entrant }: Turn): boolean => (entrant.initiative ?? 0) >= count;
  if (prior?.round === next.round) return isBefore(prior) && !isBefore(next);
  return (!!prior && isBefore(prior)) || !isBefore(next);
}

function mayAct(state: SimulationState, id: string, kind: "legendary" | "lair"): boolean {
  const able = kind === "lair" ? lairActors(state) : legendaryActors(state, "");
  return areBothSidesUp(state) && able.some((creature) => creature.id === id);
}

async function offerOutOfTurn(
  session: Session,
  next: Turn,
  id: string,
  kind: "legendary" | "lair",
  asksFirst: boolean,
): Promise<void> {
  const { controller, fight, signal } = session;
  const token = requireToken(id);
  const { name } = token;
  const mode = modeNow(token, controller);
  const view = await readFight(fight);
  const key = `${next.key}:${kind}:${id}`;
  const unattended = mode === "autopilot" && !asksFirst;
  if (mode === "off" || signal.aborted || budgetLeft(fight, key) || !mayAct(view.state, id, kind)) return;
  if (!isViewed({ fight })) return controller.notices.add("warning", message("Table.notViewedBetween", { name }));
  const plan = await controller.during("thinking", message("Table.status.thinking", { name }), () =>
    planView("turn", view, id, { budget: freshBudget(kind), alternatives: 0 }),
  );
  if (!plan.chosen.steps.some(({ type }) => type === "action")) return;
  const title = message(`Ask.${kind}.title`, { name });
  if (!unattended) {
    const options = [{ key: "use", label: message("Ask.use") }, declining()];
    const advice = { key: "use", reason: plan.chosen.reason };
    const question = {
      kind: "legendary",
      title,
      text: message(`Ask.${kind}.text`, { name }),
      options,
      advice,
    } as const;
    concerning(session, id);
    if ((await askGm(session, question, { plan })) === DECLINE) return;
  }
  await controller.during("running", message("Table.status.running", { name }), () =>
    playPlan(session, { plan, key, title, extent: "all", unattended, isWanted: () => isInView(token) }),
  );
  // The GM approved an action that no longer fits the table, and is shown the one that does.
  if (unattended || controller.history.has(key)) return;
  if (versionOf((await readFight(fight)).state, plan.budget) !== plan.version)
    await offerOutOfTurn(session, next, id, kind, asksFirst);
}
