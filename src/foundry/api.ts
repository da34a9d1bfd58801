import { readActor } from "../dnd5e/read/actor.js";
import { message, TacticianError } from "../engine/message.js";
import type { TurnPath } from "../engine/planning/plan.js";
import type { ModifierEvaluator } from "../engine/rules/modifiers/evaluator.js";
import type { CombatProfile } from "../engine/model/profile.js";
import { registerTrait } from "../dnd5e/read/catalogue/traits/registry.js";
import type { Forecast } from "../engine/simulation/forecast.js";
import { addModifier } from "./added-modifiers.js";
import { requireNpc, steer, turnToSteer } from "./commands.js";
import { fightOf, readFight } from "./fight/read-fight.js";
import { DEFAULT_FIGHTS, playForecast } from "./preview/forecast.js";
import { type Fight, localize, rulesEdition, type TokenDoc } from "./host/host.js";
import { planView, type PlanView } from "./worker/planner.js";
import { dropPreviews } from "./preview/previews.js";
import { dropReadings } from "./fight/readings.js";
import { budgetOf, turnOfToken } from "./fight/tracker.js";
import { suggestTurn } from "./turn/flow.js";
import { runTurn } from "./turn/run-turn.js";
import { findStatBlock } from "./fight/stat-blocks.js";

export interface PublicPlan extends Pick<TurnPath, "steps" | "terms" | "totalValue"> {
  readonly reason: string;
}

/** A plan is played only as it was made, whatever its holder has done to the copy. */
const origins = new WeakMap<
  PublicPlan,
  { readonly plan: PlanView; readonly fight: Fight; readonly turnKey?: string }
>();

/** Callers get a sentence in their language, not a message key. */
function readable(error: unknown): never {
  throw error instanceof TacticianError ? new Error(localize(error.detail), { cause: error }) : error;
}

function call<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    return readable(error);
  }
}

function callAsGm<Result>(work: () => Promise<Result>): Promise<Result> {
  return (game.user.isGM ? work() : Promise.reject(new TacticianError(message("Table.gmOnly")))).catch(readable);
}

/** `game.modules.get("npc-tactician").api`, as docs/api.md describes it. */
export const api = Object.freeze({
  profileActor(actor: Actor.Implementation): CombatProfile {
    return call(() => readActor(actor, { rules: rulesEdition(), findActor: findStatBlock }).profile);
  },

  planTurn(tokenOrDocument: TokenDoc | { readonly document: TokenDoc } | undefined): Promise<PublicPlan> {
    return callAsGm(async () => {
      const token = tokenOrDocument && "document" in tokenOrDocument ? tokenOrDocument.document : tokenOrDocument;
      const fight = token && fightOf(token);
      if (!fight) throw new TacticianError(message("Table.notInFight"));
      const turn = turnOfToken(fight, token);
      const plan = await planView("other", await readFight(fight), token.uuid, { budget: turn && budgetOf(turn) });
      const { steps, terms, totalValue, reason } = structuredClone(plan.chosen);
      const copy = { steps, terms, totalValue, reason: localize(reason) };
      origins.set(copy, { plan, fight, turnKey: turn?.key });
      return copy;
    });
  },

  runPlan(copy: PublicPlan): Promise<void> {
    return callAsGm(async () => {
      const { plan, fight, turnKey } = origins.get(copy) ?? {};
      if (!plan) throw new TacticianError(message("Table.foreignPlan"));
      const turn = turnToSteer(fight);
      if (turn.key !== turnKey || turn.entrant.token?.uuid !== plan.id)
        throw new TacticianError(message("Table.notItsTurn"));
      requireNpc(turn);
      await steer(turn, async (session) => {
        await suggestTurn(session, turn);
        session.controller.changeTurn(turn, { plan, choice: undefined });
        await runTurn(session, turn, plan, "all", false);
      });
    });
  },

  forecast(fight: Fight | undefined, { fights = DEFAULT_FIGHTS } = {}): Promise<Forecast> {
    return callAsGm(async () => {
      if (!fight) throw new TacticianError(message("Table.noFight"));
      return playForecast(fight, fights);
    });
  },

  registerModifier(evaluator: ModifierEvaluator): void {
    call(() => addModifier(evaluator));
    dropPreviews();
  },

  registerTrait(plugin: Parameters<typeof registerTrait>[0]): void {
    call(() => registerTrait(plugin));
    dropReadings();
    dropPreviews();
  },
});
