import { type Message, message, TacticianError } from "../../engine/message.js";
import { findCombatant, isUp, withCombatant } from "../../engine/rules/creature/creature.js";
import { checkStep } from "../../engine/rules/targeting/legality.js";
import type { Combatant, SimulationState } from "../../engine/model/state.js";
import type { TurnAction, TurnBudget } from "../../engine/model/turn.js";
import { roundTrip } from "./leader-tab.js";
import { budgetLeft } from "../fight/record.js";
import { creatureIn, type FightView, readFight } from "../fight/read-fight.js";
import { concerning, exists, requireLeaderTab, whisper } from "../fight/session.js";
import type { Turn } from "../fight/tracker.js";
import { MODULE_ID, requireToken } from "../host/host.js";
import { type PlanView, versionOf } from "../worker/planner.js";
import { setting } from "../settings.js";
import { sleep, until } from "../../dnd5e/perform/waiting.js";
import { afterFirstStep, type ChosenSteps, planWithChoice } from "./choice.js";
import { areSameSteps, movementOf } from "./steps.js";
import { dropChoice, showPlan } from "./suggestion.js";
import type { Session } from "../fight/controller.js";
import { playStep, type Refusals } from "./play-step.js";

/** No legal turn comes near this, so reaching it means that planner and table disagree. */
const MAX_STEPS = 40;
/** More than any creature can move. */
const ALL_MOVEMENT = 1_000_000;

export type RunExtent = "all" | "step" | "move";

export interface Run {
  readonly plan: PlanView;
  /** Missing for a legendary or lair action. */
  readonly turn?: Turn;
  /** Names the budget in the fight's record, and the group for undo. */
  readonly key: string;
  /** What the GM would call the whole of it. */
  readonly title: Message;
  readonly extent: RunExtent;
  /** Nobody has approved the plan, so a stale one is replaced without asking. */
  readonly unattended: boolean;
  readonly isWanted: () => boolean;
}

/** Plays a plan step by step, whispers what happened, and answers whether the plan has come to its end. */
export async function playPlan(session: Session, run: Run): Promise<boolean> {
  const { controller, lines } = session;
  const { id, chosen, result, budget } = run.plan;
  const player = new PlanPlayer(session, run);
  const { name } = requireToken(id);
  let finished = false;
  controller.playingId = id;
  try {
    return (finished = await player.play());
  } finally {
    controller.playingId = undefined;
    concerning(session, id);
    if (result.morale && finished) lines.unshift(message(`Table.morale.${result.morale}`, { name }));
    const isUnspent = budget.done.length === 0 && budget.feetMoved === 0;
    if (finished && isUnspent && lines.length === 0) lines.push(message("Whisper.nothing"));
    // The reason tells the whole plan, so it is given only once all of that has happened.
    const planned = chosen.steps.filter(({ type }) => type !== "pass");
    const isPast = finished && areSameSteps(player.played, planned);
    await whisper(session, isPast ? message("Whisper.heading", { name: run.title, reason: chosen.reason }) : run.title);
  }
}

/** Each step is played from a plan for the table as it is. The plan is made anew after each roll. */
class PlanPlayer {
  readonly played: TurnAction[] = [];
  readonly #session: Session;
  readonly #run: Run;
  #steps: readonly TurnAction[];
  #budget: TurnBudget;
  /** Of the table on which the next step was planned, or that the step before it left. */
  #version: string;
  readonly #refused: Refusals = { actions: [], movement: false };

  constructor(session: Session, run: Run) {
    this.#session = session;
    this.#run = run;
    this.#steps = this.#stepsOf(run.plan);
    this.#budget = budgetLeft(session.fight, run.key) ?? run.plan.budget;
    this.#version = run.plan.version;
  }

  async play(): Promise<boolean> {
    const { plan, extent, unattended } = this.#run;
    const { fight, signal } = this.#session;
    // An edit that was sent off by the very click that runs the plan must count.
    if (!unattended) await roundTrip();
    for (let count = 0; count < MAX_STEPS; count++) {
      const [step] = this.#steps;
      const isOver = !step || step.type === "pass";
      if (isOver && count > 0) return extent !== "move";
      if (count > 0 || unattended) await sleep(setting("pace") * 1000, signal);
      if (!(await this.#mayGoOn())) return false;

      const view = await readFight(fight);
      const creature = creatureIn(view, plan.id);
      const refusal = step && checkStep(view.state, plan.id, step, this.#budget);
      if (refusal || versionOf(view.state, this.#budget) !== this.#version) {
        const review = await this.#review(view, refusal);
        if (review === "stop") return false;
        if (review === "replaced") continue;
      }
      if (isOver) return extent !== "move";
      if (!Hooks.call(`${MODULE_ID}.preStep`, requireToken(plan.id), step)) {
        this.#session.lines.push(message("Whisper.vetoed"));
        return false;
      }
      const replan = await this.#playStep(view.state, creature, step);
      const after = await readFight(fight);
      this.#version = versionOf(after.state, this.#budget);
      this.#steps = this.#steps.slice(1);
      this.#setChoice(this.#choice && afterFirstStep(this.#choice, findCombatant(after.state, plan.id)));
      Hooks.callAll(`${MODULE_ID}.postStep`, requireToken(plan.id), step);

      // The GM approved a plan that the host has refused, not whatever would replace it.
      const isRefused = this.#refused.movement || this.#refused.actions.length > 0;
      if (extent === "step" || (isRefused && !unattended)) return false;
      if (replan && extent === "all" && this.#choice?.steps.length !== 0 && !(await this.#replan(after))) return false;
    }
    throw new TacticianError(message("Table.tooManySteps", { name: requireToken(plan.id).name, limit: MAX_STEPS }));
  }

  get #choice(): ChosenSteps | undefined {
    const state = this.#session.controller.turnState;
    return state?.turn.key === this.#run.key ? state.choice : undefined;
  }

  #setChoice(choice: ChosenSteps | undefined): void {
    if (this.#run.turn) this.#session.controller.changeTurn(this.#run.turn, { choice });
  }

  #stepsOf(plan: PlanView): readonly TurnAction[] {
    return this.#run.extent === "move" ? movementOf(plan) : plan.chosen.steps;
  }

  /** Waits out a pause, which would cut a move short. */
  async #mayGoOn(): Promise<boolean> {
    const { signal, fight, controller, lines } = this.#session;
    const { isWanted } = this.#run;
    if (game.paused) {
      const resumed = (): boolean => !game.paused || !isWanted() || !exists(fight);
      await controller.during("waiting", message("Table.status.paused"), () => until(resumed, Infinity, signal));
    }
    const goesOn = !signal.aborted && isWanted();
    if (!goesOn) lines.push(message("Whisper.stopped"));
    requireLeaderTab(this.#session);
    return goesOn;
  }

  /**
   * Someone has changed the table since the plan was made. A plan that the GM pressed for starts only if the new one
   * reads the same, odds and all, and goes on only if its next step is the same.
   */
  async #review(view: FightView, refusal: Message | undefined): Promise<"same" | "replaced" | "stop"> {
    const before = this.#steps;
    if (!(await this.#replan(view))) return "stop";
    const isSame =
      this.played.length === 0
        ? JSON.stringify(before) === JSON.stringify(this.#steps)
        : areSameSteps(before.slice(0, 1), this.#steps.slice(0, 1));
    if (isSame && !refusal) return "same";
    if (this.#run.unattended) return "replaced";
    const values = { name: creatureIn(view, this.#run.plan.id).name, why: refusal ?? message("Table.tableChanged") };
    this.#session.controller.notices.add("warning", message("Table.planStale", values), { fleeting: true });
    return "stop";
  }

  /** Plans and shows the rest. Answers `false` if the GM's choice has lapsed. */
  async #replan(view: FightView): Promise<boolean> {
    const {
      plan: { id },
      turn,
      unattended,
    } = this.#run;
    const creature = creatureIn(view, id);
    const [budget, refused] = [this.#budget, this.#refused];
    this.#version = versionOf(view.state, budget);
    this.#steps = [];
    if (!isUp(creature)) return true;
    const state = withCombatant(view.state, { ...creature, unavailable: refused.actions });
    const usable = refused.movement ? { ...budget, feetMoved: ALL_MOVEMENT } : budget;
    const options = { budget: usable, ...((unattended || !turn) && { alternatives: 0 }) };
    const { plan, lapse } = await planWithChoice({ ...view, state }, id, options, this.#choice);
    this.#steps = this.#stepsOf(plan);
    if (turn) showPlan(this.#session.controller, turn, { ...plan, budget });
    if (turn && lapse) dropChoice(this.#session.controller, turn, lapse);
    return !lapse;
  }

  /** Whether the rest of the plan may no longer be the best. */
  async #playStep(state: SimulationState, creature: Combatant, step: TurnAction): Promise<boolean> {
    const [{ key, title }, choice] = [this.#run, this.#choice];
    const onUndo = (): void => this.#setChoice(choice);
    this.played.push(step);
    const left = await playStep(this.#session, {
      key,
      title,
      state,
      creature,
      step,
      budget: this.#budget,
      refused: this.#refused,
      onUndo,
    });
    this.#budget = left.budget;
    return left.replan;
  }
}
