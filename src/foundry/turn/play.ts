import { type Message, message, TacticianError } from "../../engine/message.js";
import type { TurnPath } from "../../engine/planning/plan.js";
import { actionByKey } from "../../engine/rules/basic-actions.js";
import { spendAction } from "../../engine/rules/budget.js";
import { combatantOf, isStanding, withCombatant } from "../../engine/rules/creature.js";
import { checkStep } from "../../engine/rules/legality.js";
import { walkPath } from "../../engine/rules/movement.js";
import { performStep } from "../../engine/rules/procedure/step.js";
import type { Combatant, SimulationState } from "../../engine/rules/state.js";
import type { TurnAction, TurnBudget } from "../../engine/rules/turn.js";
import { type PlanView, show } from "../display.js";
import { budgetLeft, changeBudget, saveRecord } from "../fight-record.js";
import { creatureIn, readFight } from "../fight-state.js";
import { MODULE_ID, requireToken, untypedHooks } from "../host.js";
import { causeOf, notify } from "../notices.js";
import { planView } from "../planner/planner.js";
import { setting } from "../settings.js";
import { sleep, until } from "../waiting.js";
import { recorded } from "./history.js";
import { runAtTable } from "./live-table.js";
import { exists, requireCharge, type Session, showing } from "./session.js";

/** No legal turn comes near this, so reaching it means that planner and table disagree. */
const MAX_STEPS = 40;
/** More than any creature can move. */
const ALL_MOVEMENT = 1_000_000;

export type Reach = "all" | "step" | "move";

export interface Run {
  readonly plan: PlanView;
  /** Names the budget in the fight's record, and the group for undo. */
  readonly key: string;
  readonly reach: Reach;
  /** Nobody has approved the plan, so a stale one is replaced without asking. */
  readonly unattended: boolean;
  readonly isWanted: () => boolean;
}

export interface RunOutcome {
  readonly finished: boolean;
  /** What remains of a plan that the GM picked over the best one. */
  readonly rest?: TurnPath;
}

/** What the host has refused in this run, so that it is not planned again. */
interface Obstacles {
  readonly actions: string[];
  movement: boolean;
}

let playing: string | undefined;

export function isBeingPlayed(id: string): boolean {
  return playing === id;
}

/** Plays a plan step by step. Each step is checked first, and the plan is made anew after each roll. */
export async function playPlan(session: Session, run: Run): Promise<RunOutcome> {
  playing = run.plan.id;
  try {
    return await playSteps(session, run);
  } finally {
    playing = undefined;
  }
}

async function playSteps(session: Session, run: Run): Promise<RunOutcome> {
  const { id, chosen, result } = run.plan;
  const obstacles: Obstacles = { actions: [], movement: false };
  let picked = chosen !== result.bestPath;
  let steps = run.reach === "move" ? movementOf(run.plan) : chosen.steps;
  let budget = budgetLeft(session.fight, run.key) ?? run.plan.budget;

  for (let count = 0; count < MAX_STEPS; count++) {
    const [step, ...rest] = steps;
    if (!step || step.type === "pass") return { finished: run.reach !== "move" };
    if (count > 0) await sleep(setting("pace") * 1000, session.signal);
    if (!(await mayGoOn(session, run))) return { finished: false };

    const view = await readFight(session.fight);
    const creature = creatureIn(view, id);
    const stale = checkStep(view.state, id, step, budget);
    let replan = true;
    if (stale && count === 0 && !run.unattended) {
      notify("warning", message("Table.planStale", { name: creature.name, why: stale }));
      return { finished: false };
    } else if (!stale) {
      if (!untypedHooks().call(`${MODULE_ID}.preStep`, requireToken(id), step)) {
        session.lines.push(message("Whisper.vetoed"));
        return { finished: false };
      }
      ({ budget, replan } = await playStep(session, run.key, { state: view.state, creature, step, budget }, obstacles));
      untypedHooks().callAll(`${MODULE_ID}.postStep`, requireToken(id), step);
    }

    // The GM approved a plan that the host has refused, not whatever would replace it.
    if (!run.unattended && (obstacles.movement || obstacles.actions.length > 0)) return { finished: false };
    picked &&= !stale;
    if (run.reach === "step") return { finished: false, rest: picked ? { ...chosen, steps: rest } : undefined };
    if (run.reach === "move" && stale) return { finished: false };
    steps = replan && !picked && run.reach === "all" ? await replanned(session, id, budget, obstacles) : rest;
  }
  throw new TacticianError(message("Table.tooManySteps", { name: requireToken(id).name, limit: MAX_STEPS }));
}

/** Waits out a pause, which would cut a move short. */
async function mayGoOn(session: Session, { isWanted }: Run): Promise<boolean> {
  const { signal, fight } = session;
  if (game.paused) {
    const resumed = (): boolean => !game.paused || !isWanted() || !exists(fight);
    await showing("waiting", message("Table.status.paused"), () => until(resumed, Infinity, signal));
  }
  requireCharge(session);
  if (!signal.aborted && isWanted()) return true;
  session.lines.push(message("Whisper.stopped"));
  return false;
}

interface Intent {
  readonly state: SimulationState;
  readonly creature: Combatant;
  readonly step: TurnAction;
  readonly budget: TurnBudget;
}

function playStep(
  session: Session,
  key: string,
  intent: Intent,
  obstacles: Obstacles,
): Promise<{ budget: TurnBudget; replan: boolean }> {
  const { fight } = session;
  const { creature, step, budget } = intent;
  const tell = (text: Message): void => {
    session.lines.push(text);
    notify("warning", text);
  };
  const onBlocked = (id: string): void => {
    if (id !== creature.id) return;
    obstacles.movement = true;
    tell(message("Table.blocked", { name: creature.name }));
  };
  return recorded(fight, key, async () => {
    try {
      // The step is paid for before it is made, so that a reload in the middle cannot repeat it.
      changeBudget(fight, key, budgetAfter(intent));
      await saveRecord(fight);
      const outcome = await runAtTable(session, performStep(creature.id, step, budget), { onBlocked });
      changeBudget(fight, key, outcome.budget);
      await saveRecord(fight);
      if (outcome.refusal) {
        if (step.type === "action") obstacles.actions.push(step.id);
        else obstacles.movement = true;
        tell(message("Table.refused", { name: creature.name, why: outcome.refusal }));
      }
      return { budget: outcome.budget, replan: outcome.replan || !!outcome.refusal || obstacles.movement };
    } catch (error) {
      const text = message("Table.stepFailed", { name: creature.name, why: causeOf(error) });
      session.lines.push(text);
      throw new TacticianError(text);
    }
  });
}

function budgetAfter({ state, creature, step, budget }: Intent): TurnBudget {
  if (step.type === "move") {
    const walk = walkPath(state, creature, step, budget);
    return "budget" in walk ? walk.budget : budget;
  }
  const action = step.type === "action" && actionByKey(creature, state.rules, step.key);
  return action ? spendAction(state, creature, action, step.targets, budget) : budget;
}

async function replanned(
  { fight }: Session,
  id: string,
  budget: TurnBudget,
  obstacles: Obstacles,
): Promise<readonly TurnAction[]> {
  const view = await readFight(fight);
  const creature = creatureIn(view, id);
  if (!isStanding(creature)) return [];
  const state = withCombatant(view.state, { ...creature, unavailable: obstacles.actions });
  const usable = obstacles.movement ? { ...budget, feetMoved: ALL_MOVEMENT } : budget;
  const plan = await planView("turn", { ...view, state }, id, { budget: usable, alternatives: 0 });
  if (budget.kind === "turn") show({ suggestion: { ...plan, budget } });
  return plan.chosen.steps;
}

/** The plan's first stretch of movement, with the Dash, Disengage or standing up that it needs, and no roll. */
function movementOf({ state, id, chosen }: PlanView): TurnAction[] {
  const creature = combatantOf(state, id);
  const steps: TurnAction[] = [];
  for (const step of chosen.steps) {
    const action = step.type === "action" ? actionByKey(creature, state.rules, step.key) : undefined;
    const enables = action?.impacts.length === 0 && (action.movement ?? action.maneuvers?.some(enablesMovement));
    if (step.type === "move" || enables) steps.push(step);
    else if (steps.some(({ type }) => type === "move")) break;
  }
  const last = steps.findLastIndex(({ type }) => type === "move");
  if (last < 0) notify("info", message("Table.noMove", { name: creature.name }));
  return steps.slice(0, last + 1);
}

function enablesMovement(maneuver: string): boolean {
  return ["dash", "disengage", "stand"].includes(maneuver);
}
