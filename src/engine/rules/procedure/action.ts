import type { Action } from "../../model/action.js";
import { nameOfAction } from "../creature/names.js";
import { spentMark, usedMark } from "../economy/budget.js";
import { isUp, findCombatant } from "../creature/creature.js";
import { impactsOf, isBlockedBy } from "../odds/impacts.js";
import { wouldBlock } from "../targeting/reaction-options.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { hiddenInArea } from "../targeting/targeting.js";
import type { ActionStep } from "../../model/turn.js";
import type { Spend } from "../../model/vocabulary.js";
import { makeAttack } from "./attack.js";
import { releaseConcentration } from "./effects.js";
import { type Blow, inflictOnAll, inflictOnOwner } from "./impact.js";
import { alive, findAlive, read, report } from "./look.js";
import { performManeuver } from "./maneuvers.js";
import { addMark, shownMark } from "./marks.js";
import { teleport } from "./move.js";
import { type ActionContext, type Answering, newActionContext, type TurnInPlay } from "./action-context.js";
import { ask, type Procedure } from "./run.js";
import { effectsIn } from "../../model/parts.js";
import { endEffectsOn } from "../mechanics/endings/after.js";
import { needsConcentration } from "../mechanics/endings/concentration.js";
import { nodesOf } from "../odds/nodes.js";
import { raiseEvent } from "./events.js";
import { handOverUse } from "./hand-over.js";

export interface ActionResult {
  readonly result: "done" | "refused" | "countered";
  readonly hit: boolean;
  readonly killed: boolean;
}

function slotsOf({ profile }: Combatant, { spends = [] }: Action): Spend[] {
  return spends.filter(({ resource }) => profile.resources[resource]?.kind === "slot");
}

export function spendsSlot(creature: Combatant, action: Action): boolean {
  return slotsOf(creature, action).length > 0;
}

/** Offers the reactions to a spell that has been paid for, and takes back what a countered one has begun. */
export function* isCountered(
  self: Combatant,
  action: Action,
  targets: readonly string[],
  turn?: TurnInPlay,
): Procedure<boolean> {
  if (action.spellLevel === undefined) return false;
  const { id } = self;
  // Whoever could block the spell is asked last, as a counter would make that needless.
  const mayBlock = (creature: Combatant): number =>
    Number(targets.includes(creature.id) && creature.profile.actions.some((each) => wouldBlock(each, action)));
  const living = (yield* read()).combatants.filter(({ dead }) => !dead);
  const reactors = living.sort((a, b) => mayBlock(a) - mayBlock(b)).map((each) => each.id);
  const trigger = { event: "spell-cast", by: id, action, targets } as const;
  const { negated, refunds } = yield* raiseEvent(trigger, { turn, reactors });
  if (!negated) return false;
  yield* report("Play.countered", { action: nameOfAction(action) });
  if (!(yield* alive(id))) return true;
  if (action.concentration) yield* ask("endConcentration", { id });
  const refund = slotsOf(self, action).map(({ resource, amount }) => ({ resource, amount: -amount }));
  if (refunds && refund.length > 0) yield* ask("spend", { id, spends: refund });
  return true;
}

/** Those of the targets that the action can do nothing to, each once. */
export function* blockersOf(action: Action, targets: readonly string[]): Procedure<Combatant[]> {
  const { combatants } = yield* read();
  return combatants.filter((creature) => targets.includes(creature.id) && isBlockedBy(creature, action));
}

/** Whether any attack hit. */
function* affectTargets(
  before: SimulationState,
  context: ActionContext,
  action: Action,
  step: ActionStep,
): Procedure<boolean> {
  const { id } = context;
  const self = findCombatant(before, id)!;
  // A creature that the GM has hidden is in no plan, but an area strikes it all the same.
  const hidden = hiddenInArea(before, self, action, step.placement).map((creature) => creature.id);
  const targets = action.targeting.type === "self" ? [id] : [...step.targets, ...hidden];
  const impacts = impactsOf(self, action);

  for (const { name } of yield* blockersOf(action, targets))
    yield* report("Play.blocked", { name, action: context.name });
  const { attack } = action;
  if (!attack) {
    yield* inflictOnAll(context, impacts, targets);
    return false;
  }
  let best: Blow | undefined;
  for (const targetId of targets) {
    const blow = yield* makeAttack(context, action as Parameters<typeof makeAttack>[1], targetId);
    if (blow && !best?.hit) best = blow;
  }
  if (best) yield* inflictOnOwner(context, impacts, targets[0], best);
  return best?.hit ?? false;
}

/** Carries out an action that is known to be legal, in a turn or as a reaction. */
export function* carryOut(
  id: string,
  action: Action,
  step: ActionStep,
  turn?: TurnInPlay,
  answering?: Answering,
): Procedure<ActionResult> {
  const before = yield* read();
  const self = findAlive(before, id);
  if (!self || (yield* ask("begin", { id, action, step })) === "refused")
    return { result: "refused", hit: false, killed: false };

  const name = nameOfAction(action);
  if (step.cost !== "reaction") {
    const targets = [...new Set(step.targets)].flatMap((target) =>
      target === id ? [] : (findCombatant(before, target)?.name ?? []),
    );
    yield* report(targets.length > 0 ? "Play.usesOn" : "Play.uses", { name: self.name, action: name, targets });
  }
  if (action.oncePerRound) yield* addMark(id, usedMark(action));
  if (action.oncePerFight) yield* addMark(id, spentMark(action));
  if (!action.attack && (action.when ?? action.targeting.type === "area")) yield* addMark(id, shownMark(action));

  let hit = false;
  const countered = yield* isCountered(self, action, step.targets, turn);
  if (!countered) {
    if (step.destination) yield* teleport(id, step.destination);
    const { placement } = step;
    const context = newActionContext({ id, causeId: action.id, name, action, placement, turn, before, answering });
    hit = yield* affectTargets(before, context, action, step);
    yield* handOverUse(before, self, action.id, step.targets, action.attack && !hit);
    if (turn?.id === id && context.spentMarks.size > turn.budget.spentMarks.length) {
      turn.budget = { ...turn.budget, spentMarks: [...context.spentMarks] };
    }
    const lasts =
      action.concentration && nodesOf(action.impacts).some(({ impact }) => effectsIn(impact).some(needsConcentration));
    if (lasts) yield* releaseConcentration(id);
  }
  if (action.spellLevel !== undefined) yield* endEffectsOn(self, "casts");
  if (countered) return { result: "countered", hit, killed: false };
  for (const maneuver of action.maneuvers ?? []) yield* performManeuver(id, maneuver);
  const after = yield* read();
  const fell = (target: string): boolean => {
    const [earlier, now] = [findCombatant(before, target), findCombatant(after, target)];
    return earlier !== undefined && now !== undefined && isUp(earlier) && !isUp(now);
  };
  return { result: "done", hit, killed: step.targets.some(fell) };
}
