import { message, type Message } from "../message.js";
import { freshBudget } from "../rules/economy/budget.js";
import { combatantOf, isInPlay, isStatue, uniform, withCombatants } from "../rules/creature/creature.js";
import { checkStep } from "../rules/targeting/legality.js";
import { lairActors, legendaryActors } from "../rules/economy/legendary.js";
import { runSync } from "../rules/procedure/run.js";
import { performStep } from "../rules/procedure/step.js";
import { endTurn, startTurn } from "../rules/procedure/turn.js";
import { compulsionOn, takesTurn } from "../rules/creature/effective-stats.js";
import type { Combatant, Side, SimulationState } from "../model/state.js";
import type { TurnAction, TurnBudget } from "../model/turn.js";
import type { Policy } from "./policy.js";
import { Referee, seededDice } from "./referee.js";
import { isControlled, withAllegiances } from "../rules/creature/allegiance.js";
import { tactician } from "./policies/tactician.js";

export const FIGHTING_SIDES = ["monsters", "party"] as const satisfies readonly Side[];
export type FightingSide = (typeof FIGHTING_SIDES)[number];

/** A fight that is undecided after this many rounds is a draw. */
export const MAX_ROUNDS = 20;
/** No legal turn has this many, so a policy that gets there is going in circles. */
const MAX_STEPS_PER_TURN = 60;
/** A side's policy has no say over a creature that is compelled or controlled. */
const UNWILLING = tactician({});

/** A step, or the start or end of a turn. */
export interface Happening {
  readonly id: string;
  readonly what: "start" | "end" | TurnAction;
  readonly before: SimulationState;
  readonly after: SimulationState;
  readonly lines: readonly Message[];
}

export interface FightSetup {
  readonly policies: Readonly<Record<FightingSide, Policy>>;
  readonly seed: number;
  /** Whose turn it is; the first in the order by default. */
  readonly turnId?: string;
  /**
   * What is left of the turn of `turnId`, which has had its start. A legendary or lair action is finished first, and
   * its creature's own turn follows.
   */
  readonly budget?: TurnBudget;
  readonly watch?: (happening: Happening) => void;
}

export interface FightResult {
  readonly winner: FightingSide | null;
  readonly rounds: number;
  readonly state: SimulationState;
  /** Why steps were refused. Each one ended its creature's turn. */
  readonly illegal: readonly Message[];
}

class Fight {
  readonly #setup: FightSetup;
  readonly #referee: Referee;
  readonly #illegal: Message[] = [];
  readonly #givenUp = new Set<string>();

  constructor(start: SimulationState, setup: FightSetup) {
    this.#setup = setup;
    const combatants = start.combatants.map((creature) => this.#policyOf(creature).enlist?.(creature) ?? creature);
    const state = withCombatants(start, combatants.map(uniform));
    this.#referee = new Referee(state, seededDice(setup.seed, state), (creature) => this.#policyOf(creature));
  }

  /** A neutral creature takes no turns, and is only ever asked about its own defence. */
  #policyOf({ side }: Combatant): Policy {
    return this.#setup.policies[side === "party" ? side : "monsters"];
  }

  #sidesLeft(): FightingSide[] {
    const fights = (creature: Combatant): boolean =>
      isInPlay(creature) && !isStatue(creature) && !this.#givenUp.has(creature.id);
    const { combatants } = withAllegiances(this.#referee.state);
    return FIGHTING_SIDES.filter((side) => combatants.some((creature) => creature.side === side && fights(creature)));
  }

  get #isOver(): boolean {
    return this.#sidesLeft().length < FIGHTING_SIDES.length;
  }

  #watched<Result>(id: string, what: Happening["what"], play: () => Result): Result {
    const referee = this.#referee;
    const before = referee.state;
    const result = play();
    this.#setup.watch?.({ id, what, before, after: referee.state, lines: referee.lines });
    referee.lines = [];
    return result;
  }

  #refuse({ name }: Combatant, reason: Message): void {
    const line = message("Play.illegal", { name, reason });
    this.#illegal.push(line);
    this.#referee.report(line);
  }

  #act(id: string, left: TurnBudget): void {
    const referee = this.#referee;
    let budget = left;
    let steps: TurnAction[] = [];
    let rolled = false;
    for (let count = 0; !this.#isOver; count++) {
      const self = combatantOf(referee.state, id);
      const isCompelled = compulsionOn(self, referee.state.rules) !== undefined;
      if (self.side === "neutral" || self.hidden || !(isCompelled || takesTurn(self, referee.state.rules))) return;
      const policy = isCompelled || isControlled(self) ? UNWILLING : this.#policyOf(self);
      if (count === MAX_STEPS_PER_TURN) return this.#refuse(self, message("Play.endlessTurn"));
      const before = referee.state;
      // A step that the dice have overtaken is no fault of the policy.
      if (!steps[0] || (rolled && checkStep(before, id, steps[0], budget))) {
        const intention = policy.plan(before, id, budget);
        rolled = false;
        if (intention.givesUp) this.#givenUp.add(id);
        else this.#givenUp.delete(id);
        steps = [...intention.steps];
      }
      const step = steps.shift();
      if (!step || step.type === "pass") return;
      const result = this.#watched(id, step, () => {
        const performed = runSync(performStep(id, step, budget), referee);
        if (performed.refusal) this.#refuse(self, performed.refusal);
        return performed;
      });
      if (result.refusal) return;
      budget = result.budget;
      rolled ||= result.replan;
      if (result.replan && !policy.holdsTo?.(steps, step, before, referee.state)) steps = [];
    }
  }

  #playTurn(id: string, left?: TurnBudget): void {
    const referee = this.#referee;
    if (combatantOf(referee.state, id).dead) return;
    if (!left) this.#watched(id, "start", () => runSync(startTurn(id), referee));
    this.#act(id, left ?? freshBudget());
    if (this.#isOver) return;
    this.#watched(id, "end", () => runSync(endTurn(id), referee));
    for (const legend of legendaryActors(referee.state, id)) this.#act(legend.id, freshBudget("legendary"));
  }

  play(): FightResult {
    const referee = this.#referee;
    // A creature that splits or summons adds to the order.
    const placeOf = (id?: string): number => referee.state.combatants.findIndex((creature) => creature.id === id);
    const { turnId, budget } = this.#setup;
    let first = Math.max(0, placeOf(turnId));
    let underWay = placeOf(turnId) < 0 ? undefined : budget;
    let rounds = 0;
    for (; rounds < MAX_ROUNDS && !this.#isOver; rounds++, first = 0) {
      if (rounds > 0) referee.state = { ...referee.state, round: referee.state.round + 1 };
      // The state holds the order and not the counts, so the lair acts at the top of the round.
      const masters = first === 0 && !underWay ? lairActors(referee.state) : [];
      for (const master of masters) this.#act(master.id, freshBudget("lair"));
      for (let place = first; place < referee.state.combatants.length; place++, underWay = undefined) {
        const { id, dead } = referee.state.combatants[place]!;
        if (dead) continue;
        if (underWay && underWay.kind !== "turn") this.#act(id, underWay);
        if (this.#isOver) break;
        this.#playTurn(id, underWay?.kind === "turn" ? underWay : undefined);
        place = placeOf(id);
      }
    }
    const [winner = null, rival] = this.#sidesLeft();
    return { winner: rival ? null : winner, rounds, state: referee.state, illegal: this.#illegal };
  }
}

/** Plays until one side has nobody standing. The same state, policies and seed give the same fight. */
export function playFight(state: SimulationState, setup: FightSetup): FightResult {
  return new Fight(state, setup).play();
}
