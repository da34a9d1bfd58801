/** Offering reactions, and carrying out those that are taken. */
import { message } from "../../message.js";
import type { Action } from "../../model/action.js";
import { canAfford, freshBudget } from "../economy/budget.js";
import { combatantOf, findCombatant } from "../creature/creature.js";
import { nameOfAction } from "../creature/names.js";
import { flightOf, halvesOf, standInFor } from "../targeting/reaction-aims.js";
import { availableReactions, canAim, givesResistance, stepFor } from "../targeting/reaction-options.js";
import type { MovementMode } from "../../model/vocabulary.js";
import { carryOut, spendsSlot } from "./action.js";
import { makesSave } from "./d20.js";
import { alive, findAlive, read, report } from "./look.js";
import { performMove, swapPlaces } from "./move.js";
import type { TurnInPlay } from "./action-context.js";
import { ask, type Procedure } from "./run.js";
import type { TriggerEvent } from "./table.js";

export const COUNTERSPELL_BASE_DC = 10;

/** What the reactions to one event did to it. */
export interface Answers {
  readonly taken: readonly { readonly id: string; readonly action: Action }[];
  readonly acBonus: number;
  readonly disadvantage: boolean;
  readonly damageFactor: number;
  readonly damageReduction: number;
  readonly countered: boolean;
  /** Damage types of which nothing is taken. */
  readonly stopped?: readonly string[];
  /** The creature that is attacked instead. */
  readonly redirectedTo?: string;
}

export const NO_ANSWERS: Answers = {
  taken: [],
  acBonus: 0,
  disadvantage: false,
  damageFactor: 1,
  damageReduction: 0,
  countered: false,
};

function* counters(id: string, counter: Action, { by, action: spell }: TriggerEvent): Procedure<boolean> {
  const rule = counter.reaction?.counters;
  if (!rule) return false;
  if ("save" in rule) return !(yield* makesSave(by, rule.save, { sourceId: id, action: counter }));
  const level = spell?.spellLevel ?? 0;
  if (level <= (counter.spellLevel ?? 0)) return true;
  const formula = `1d20 + ${rule.checkBonus}`;
  const total = yield* ask("rollDice", { id, formula, label: message("Play.counterCheck") });
  return total >= COUNTERSPELL_BASE_DC + level;
}

function* redirect(id: string, feet: number): Procedure<string | undefined> {
  const state = yield* read();
  const self = findAlive(state, id);
  const ally = self && standInFor(state, self, feet);
  if (!ally) return undefined;
  yield* swapPlaces(self, ally);
  yield* report("Play.redirects", { name: self.name, ally: ally.name });
  return ally.id;
}

function* withAnswer(answers: Answers, id: string, action: Action, trigger: TriggerEvent): Procedure<Answers> {
  const { acBonus = 0, imposesDisadvantage = false, halvesDamage, reducesDamage } = action.reaction ?? {};
  const label = message("Play.damageReduction");
  const reduction = reducesDamage ? yield* ask("rollDice", { id, formula: reducesDamage, label }) : 0;
  const { catches, damageTypes, redirects } = action.reaction ?? {};
  return {
    stopped: catches && (yield* makesSave(id, catches, {})) ? damageTypes : answers.stopped,
    redirectedTo: redirects ? yield* redirect(id, redirects) : undefined,
    taken: [...answers.taken, { id, action }],
    acBonus: answers.acBonus + acBonus,
    disadvantage: answers.disadvantage || imposesDisadvantage,
    damageFactor: answers.damageFactor * (halvesDamage && !givesResistance(action) ? 0.5 : 1),
    damageReduction: answers.damageReduction + Math.max(0, reduction),
    countered: yield* counters(id, action, trigger),
  };
}

function isFoiled(
  { event, total = Infinity, ac = 0, critical, amount = Infinity }: TriggerEvent,
  answers: Answers,
): boolean {
  return event === "attacked" ? !critical && total < ac + answers.acBonus : answers.damageReduction >= amount;
}

/** An attack answers the attacker alone. Anything else falls on another enemy if the attacker is out of its reach. */
function* retort(id: string, key: string, causeId: string, turn?: TurnInPlay): Procedure {
  const state = yield* read();
  const [self, cause] = [findAlive(state, id), findAlive(state, causeId)];
  const action = self?.profile.actions.find((each) => each.key === key);
  if (!self || !action || !canAfford(self, action)) return;
  const others = action.attack ? [] : state.combatants;
  const target = [cause, ...others].find((each) => each?.hp && canAim(state, self, action, each));
  if (!target) return;
  const step = stepFor(state, self, action, target.id);
  const targets = step.targets.map((each) => combatantOf(state, each).name);
  if (targets.length === 0) return;
  yield* report("Play.usesOn", { name: self.name, action: nameOfAction(action), targets });
  yield* carryOut(id, action, step, turn);
}

function* flee(id: string, mode: MovementMode): Procedure {
  const state = yield* read();
  const self = findAlive(state, id);
  const path = self ? flightOf(state, self, mode) : [];
  const turn = { id, budget: freshBudget(), slotsBarred: false };
  if (self && path.length > 0) yield* performMove(state, self, { type: "move", mode, path }, turn);
}

function* split(id: string): Procedure {
  const state = yield* read();
  const self = findAlive(state, id);
  const halves = self && halvesOf(state, self);
  if (!halves) return;
  yield* ask("split", { id, ...halves });
  yield* report("Play.splits", { name: self.name, hp: halves.hp });
}

interface Offer {
  /** Who is asked, in order; by default everyone. */
  readonly reactors?: readonly string[];
  readonly only?: (action: Action) => boolean;
  readonly turn?: TurnInPlay;
}

/** Asks each creature that could react, and carries out what it chooses. */
export function* offerReactions(trigger: TriggerEvent, { reactors, only, turn }: Offer = {}): Procedure<Answers> {
  let answers = NO_ANSWERS;
  let state = yield* read();
  for (const id of reactors ?? state.combatants.filter(({ dead }) => !dead).map((creature) => creature.id)) {
    const barred = turn?.id === id && turn.slotsBarred;
    const options = availableReactions(state, id, trigger).filter(
      (option) => only?.(option) !== false && !(barred && spendsSlot(findCombatant(state, id)!, option)),
    );
    if (options.length === 0) continue;
    const key = yield* ask("chooseReaction", { id, trigger, options, state });
    // The answer may have taken a while.
    state = yield* read();
    const action = key === null ? undefined : availableReactions(state, id, trigger).find((now) => now.key === key);
    if (!action || !options.some((option) => option.key === key)) continue;

    const self = findCombatant(state, id)!;
    yield* ask("change", { id, change: { reactionUsed: true } });
    yield* report("Play.reacts", { name: self.name, action: nameOfAction(action) });
    const aim = action.reaction?.guards === undefined ? trigger.by : trigger.targets[0]!;
    const { result } = yield* carryOut(id, action, stepFor(state, self, action, aim), turn);
    if (yield* alive(id)) {
      if (result === "refused") yield* ask("change", { id, change: { reactionUsed: false } });
      else if (result !== "countered") answers = yield* withAnswer(answers, id, action, trigger);
      const rule = result === "done" ? action.reaction : undefined;
      const next = rule?.follows ?? (isFoiled(trigger, answers) ? rule?.retort : undefined);
      if (next) yield* retort(id, next, trigger.by, turn);
      if (rule?.flees) yield* flee(id, rule.flees);
      if (rule?.splits) yield* split(id);
    } else answers = { ...answers, taken: [...answers.taken, { id, action }] };
    const isSaved = trigger.event === "failed-save" && answers.taken.length > 0;
    if (answers.countered || answers.redirectedTo || isSaved) break;
    state = yield* read();
  }
  return answers;
}
