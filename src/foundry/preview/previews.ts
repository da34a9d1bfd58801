import { isUp } from "../../engine/rules/creature/creature.js";
import { controllerOf } from "../client.js";
import { type FightView, readFight } from "../fight/read-fight.js";
import { isNpc } from "../flags.js";
import type { Fight, TokenDoc } from "../host/host.js";
import { exists } from "../fight/session.js";
import { budgetOf, turnOfToken } from "../fight/tracker.js";
import { sleep } from "../../dnd5e/perform/waiting.js";
import type { Lane } from "../worker/line.js";
import { planner, planView, type PlanView } from "../worker/planner.js";

/**
 * Changes come in runs, such as a move and then its damage, and the pointer is mostly on a token meanwhile. A plan that
 * is begun between them is thrown away, and the next hover has to wait for it.
 */
const STILL_MS = 250;

/** What each NPC would do on one state of the table. */
class Previews {
  readonly fight: Fight;
  readonly #view: Promise<FightView>;
  readonly #plans = new Map<string, Promise<PlanView>>();

  constructor(fight: Fight) {
    this.fight = fight;
    this.#view = readFight(fight);
  }

  async planOf(lane: Lane, token: TokenDoc): Promise<PlanView | undefined> {
    const view = await this.#view;
    const id = token.uuid;
    const creature = view.state.combatants.find((combatant) => combatant.id === id);
    if (!creature || !isUp(creature) || !exists(this.fight)) return undefined;
    if (!this.#plans.has(id)) {
      const turn = turnOfToken(this.fight, token);
      const plan = planView(lane, view, id, { budget: turn && budgetOf(turn), alternatives: 0 });
      this.#plans.set(id, plan);
      plan.catch(() => this.#plans.delete(id));
    }
    return this.#plans.get(id);
  }

  /** One request at a time, so that more urgent work never waits for more than one plan. */
  async planAhead(): Promise<void> {
    await this.#view;
    // The main thread has no time to spare.
    if (planner.thread === "main") return;
    await sleep(STILL_MS);
    for (const { token } of this.fight.turns) {
      const controller = latest.get(this.fight) === this ? controllerOf(this.fight) : undefined;
      if (controller?.activity !== "idle") return;
      if (token && isNpc(token) && token.uuid !== controller.openTurn?.plan?.id) await this.planOf("other", token);
    }
  }
}

const latest = new Map<Fight, Previews>();

/** The same plans until `dropPreviews` is called, which every change to the table must do. */
export function previewsOf(fight: Fight): Previews {
  const previews = latest.get(fight) ?? new Previews(fight);
  latest.set(fight, previews);
  return previews;
}

export function dropPreviews(): void {
  latest.clear();
}
