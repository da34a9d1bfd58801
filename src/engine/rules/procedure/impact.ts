import { message } from "../../message.js";
import type { Impact } from "../../model/ability.js";
import type { Answers } from "../../model/event.js";
import { dealsDamage, saveIn } from "../../model/parts.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { RollMode } from "../../model/vocabulary.js";
import { findCombatant } from "../creature/creature.js";
import { statsOf } from "../creature/effective-stats.js";
import { canPay } from "../economy/budget.js";
import { diceIn, type Landing, outcomeMechanic } from "../mechanics/outcome.js";
import { testMechanic } from "../mechanics/test.js";
import { bearsPenalty, shareAfterSave } from "../odds/damage.js";
import { applies, immunityMark } from "../odds/impacts.js";
import { isDoubled, passesOnCritical } from "../odds/nodes.js";
import { mayHoldOn } from "./vitality.js";
import { Injury } from "./injury.js";
import type { RolledDamage } from "./table.js";
import { alive, findAlive, read } from "./look.js";
import { ask, type Procedure } from "./run.js";
import { hasMark } from "./marks.js";
import type { ActionContext } from "./action-context.js";

/** How an attack roll came out. */
export interface Blow {
  readonly hit: boolean;
  readonly critical: boolean;
  readonly mode: RollMode;
  readonly answers?: Answers;
}

function admits(
  state: SimulationState,
  context: ActionContext,
  impact: Impact,
  target: Combatant,
  blow?: Blow,
  dealt?: number,
): boolean {
  const { id, causeId, action, turn, answering, sourceId } = context;
  const self = findCombatant(state, id);
  if (!self || (saveIn(impact)?.grantsImmunity && hasMark(target, immunityMark(id, { id: causeId })))) return false;
  const budget = turn?.id === id ? turn.budget : undefined;
  return applies(impact, { state, self, target, action, mode: blow?.mode, budget, sourceId, dealt, ...answering });
}

/** Requirements are tested on the table as it was before the roll, as the plan tested them. */
export function selectImpacts(
  state: SimulationState,
  context: ActionContext,
  impacts: readonly Impact[],
  target: Combatant,
  blow?: Blow,
): Impact[] {
  return impacts.filter(
    (impact) => (impact.onMiss ?? false) === (blow?.hit === false) && admits(state, context, impact, target, blow),
  );
}

/** Pays what an impact costs, if it can. */
function* claim({ id, spentMarks }: ActionContext, { oncePerTurn, spends }: Impact): Procedure<boolean> {
  if (oncePerTurn !== undefined && spentMarks.has(oncePerTurn)) return false;
  if (spends?.length) {
    const self = yield* alive(id);
    if (!self || !canPay(self, spends)) return false;
    yield* ask("spend", { id, spends });
  }
  if (oncePerTurn !== undefined) spentMarks.add(oncePerTurn);
  return true;
}

function* weakened(self: Combatant, rolled: readonly RolledDamage[]): Procedure<readonly RolledDamage[]> {
  const [first, formula] = [rolled.find(isDamage), statsOf(self).damagePenalty];
  if (!first || !formula) return rolled;
  const penalty = Math.max(0, yield* ask("rollDice", { id: self.id, formula, label: message("Play.penalty") }));
  return rolled.map((part) => (part === first ? { ...part, amount: Math.max(0, part.amount - penalty) } : part));
}

export function* rollImpact(
  context: ActionContext,
  impact: Impact,
  blow?: Blow,
  bearsThePenalty = false,
): Procedure<readonly RolledDamage[]> {
  if (diceIn(impact).length === 0) return [];
  const shared = blow ? undefined : context.rolled.get(impact);
  if (shared) return shared;
  const { id, name, action } = context;
  const self = findCombatant(yield* read(), id);
  if (!self) return [];
  const critical = blow?.critical === true && isDoubled(impact);
  const full = yield* ask("rollDamage", { id, name: typeof name === "string" ? name : self.name, impact, critical });
  const rolled = bearsThePenalty ? yield* weakened(self, full) : full;
  context.rolled.set(impact, rolled);
  const factor = action?.attack?.weapon && !saveIn(impact) ? statsOf(self).damageFactor : 1;
  if (factor === 1) return rolled;
  return rolled.map((part) => (isDamage(part) ? { ...part, amount: Math.floor(part.amount * factor) } : part));
}

function isDamage({ type }: RolledDamage): boolean {
  return type !== "healing" && type !== "temphp";
}

/**
 * Carries out impacts that `selectImpacts` chose, as one blow: first all their tests and damage, then their other
 * outcomes in order. `enclosing` is for a nested impact.
 */
export function* applyImpacts(
  context: ActionContext,
  impacts: readonly Impact[],
  id: string,
  blow?: Blow,
  enclosing?: Landing,
): Procedure {
  const before = impacts.length > 0 && (yield* alive(id));
  if (!before) return;
  const { action, turn } = context;
  const injury = new Injury(before, { by: context.id, action, turn, critical: blow?.critical, answers: blow?.answers });
  const results: (Pick<Landing, "impact" | "rolled" | "margin"> & { holds: boolean })[] = [];
  let isWeakened = !blow?.hit || enclosing !== undefined;
  for (const impact of impacts) {
    if (impact.test || !(yield* claim(context, impact))) continue;
    const rolled = yield* rollImpact(context, impact, blow, !isWeakened && bearsPenalty(impact));
    isWeakened ||= bearsPenalty(impact);
    results.push({ impact, rolled, margin: 0, holds: true });
  }
  yield* injury.deal(results.flatMap(({ rolled }) => rolled.filter(isDamage)));

  for (const impact of impacts) {
    const { test } = impact;
    if (!test) continue;
    const target = yield* alive(id);
    // Nobody is asked to save for a creature that the hit itself has killed.
    if (!target || (target.hp <= 0 && !target.profile.character && !mayHoldOn(target))) break;
    if (!(yield* claim(context, impact))) continue;
    const trial = { context, impact, target, blow, margin: enclosing?.margin ?? 0 };
    const { holds, margin = 0, rolled: known } = yield* testMechanic(test).run(test, trial);
    const share = shareAfterSave(statsOf(target), impact, holds);
    const rolled =
      holds || (share > 0 && dealsDamage(impact)) ? (known ?? (yield* rollImpact(context, impact, blow))) : [];
    yield* injury.deal(rolled.filter(isDamage), share);
    results.push({ impact, rolled, margin, holds });
  }
  yield* injury.close();

  for (const { holds, ...result } of results) {
    const landing = { ...result, context, id, injury, blow };
    const { outcomes, otherwise } = result.impact;
    if (!holds && otherwise) yield* applyNested(otherwise, landing);
    for (const outcome of holds ? outcomes : []) yield* outcomeMechanic(outcome).perform?.(outcome, landing) ?? [];
  }
  yield* injury.provoke();
}

/** An impact inside another is a blow of its own, and its requirements are tested on the table as it is by then. */
export function* applyNested(impact: Impact, landing: Landing): Procedure {
  const { context, id, injury, blow: outer } = landing;
  const state = yield* read();
  const target = findCombatant(state, id);
  if (!target || !admits(state, context, impact, target, outer, injury.taken("ALL"))) return;
  const onOwner = impact.on === "self";
  const blow = outer && {
    ...outer,
    critical: outer.critical && !onOwner && passesOnCritical(landing.impact),
    answers: outer.answers && !onOwner ? { ...outer.answers, damageReduction: 0 } : undefined,
  };
  yield* applyImpacts(context, [impact], onOwner ? context.id : id, blow, landing);
}

/** For impacts that need no attack roll. */
function* inflict(context: ActionContext, impacts: readonly Impact[], id: string): Procedure {
  const state = yield* read();
  const target = findAlive(state, id);
  if (target) yield* applyImpacts(context, selectImpacts(state, context, impacts, target), id);
}

/** Those that are `on: "self"` fall once on the owner, with their requirements tested against the first target. */
export function* inflictOnAll(
  context: ActionContext,
  impacts: readonly Impact[],
  targets: readonly string[],
): Procedure {
  const onTargets = impacts.filter(({ on }) => on !== "self");
  for (const id of onTargets.length > 0 ? targets : []) yield* inflict(context, onTargets, id);
  yield* inflictOnOwner(context, impacts, targets[0]);
}

export function* inflictOnOwner(
  context: ActionContext,
  impacts: readonly Impact[],
  targetId?: string,
  blow?: Blow,
): Procedure {
  const onOwner = impacts.filter(({ on }) => on === "self");
  if (onOwner.length === 0) return;
  const state = context.before ?? (yield* read());
  const other = findCombatant(state, targetId) ?? findCombatant(state, context.id);
  if (other) yield* applyImpacts(context, selectImpacts(state, context, onOwner, other, blow), context.id);
}
