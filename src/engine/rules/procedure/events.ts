/** What happens when an event is raised: automatic abilities go off, and then reactions are offered. */
import { catches, emanationOf } from "../../board/areas.js";
import { boardOf } from "../../board/board.js";
import type { AreaPlacement } from "../../board/types.js";
import type { Ability } from "../../model/ability.js";
import { type Answers, EVENT_SUBJECTS, NO_ANSWERS, type TriggerEvent } from "../../model/event.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { findCombatant } from "../creature/creature.js";
import { type ActiveAbility, type ActiveRules, statsOf } from "../creature/effective-stats.js";
import { nameOfAction, nameOfEffect } from "../creature/names.js";
import { meets } from "../mechanics/requirement.js";
import { availableReactions, guardsAlly, isAbout, stepFor, subjectsOf } from "../targeting/reaction-options.js";
import { carryOut, spendsSlot } from "./action.js";
import { inflictOnAll } from "./impact.js";
import { alive, findAlive, read, report } from "./look.js";
import { ask, isUnderWay, type Procedure, underWay } from "./run.js";
import { type Answering, newActionContext, type TurnInPlay } from "./action-context.js";
import { extraReactionsTaken, hasExtraReaction, REACTED } from "../creature/heads.js";
import { opportunityAttacks } from "../movement/opportunity.js";
import { setNote } from "./marks.js";
import { handOversFor, handOverUse } from "./hand-over.js";

interface Audience {
  /** Who may answer, in order; by default everyone. */
  readonly reactors?: readonly string[];
  readonly only?: (ability: Ability) => boolean;
  /** Leaves out the traits and effects that people play by hand. */
  readonly handles?: (bearer: Combatant, origin: ActiveRules) => boolean;
  readonly turn?: TurnInPlay;
}

/** Some events are raised in several rounds. A sentence that was not read comes in the one for ordinary abilities. */
const UNREAD: Ability = { impacts: [] };

function targetsOf(
  state: SimulationState,
  bearer: Combatant,
  { ability: { targets }, origin }: ActiveAbility,
  event: TriggerEvent,
): { ids: string[]; placement?: AreaPlacement } {
  if (typeof targets === "string") {
    const id = { self: bearer.id, cause: event.by, source: origin.sourceId }[targets];
    return { ids: id === undefined ? [] : [id] };
  }
  const board = boardOf(state.board);
  const placement = emanationOf(board, targets, bearer);
  const isCaught = (other: Combatant): boolean =>
    other.id !== bearer.id && !other.dead && catches(board, placement, other);
  return { ids: state.combatants.filter(isCaught).map(({ id }) => id), placement };
}

function* goOff(id: string, active: ActiveAbility, key: string, answering: Answering): Procedure {
  const { ability, origin } = active;
  const { event } = answering;
  const { sourceId } = origin;
  const state = yield* read();
  const [self, cause] = [findCombatant(state, id), findCombatant(state, event.by)];
  if (!self || isUnderWay(state, id, key)) return;
  if (!meets(ability.when.if, { state, self, target: cause ?? self, action: event.action, sourceId, ...answering }))
    return;
  const { ids, placement } = targetsOf(state, self, active, event);
  // What an effect does to its own bearer is the doing of its source.
  const owner = (ability.targets === "self" ? findCombatant(state, sourceId) : undefined) ?? self;
  const facts = {
    id: owner.id,
    causeId: origin.id,
    name: nameOfEffect(origin),
    sourceId,
    placement,
    before: state,
    answering,
  };
  yield* underWay(id, key, inflictOnAll(newActionContext(facts), ability.impacts, ids));
  yield* handOverUse(state, self, origin.id, ids);
}

function* react(
  state: SimulationState,
  id: string,
  answering: Answering,
  { only, turn }: Audience,
): Procedure<boolean> {
  const trigger = answering.event;
  const barred = turn?.id === id && turn.slotsBarred;
  const options = availableReactions(state, id, trigger).filter(
    (option) => only?.(option) !== false && !(barred && spendsSlot(findCombatant(state, id)!, option)),
  );
  if (options.length === 0) return false;
  const key = yield* ask("chooseReaction", { id, trigger, options, state });
  // The answer may have taken a while.
  const now = yield* read();
  const action = key === null ? undefined : availableReactions(now, id, trigger).find((each) => each.key === key);
  if (!action || !options.some((option) => option.key === key)) return true;
  const self = findCombatant(now, id)!;
  // The extra reactions go first, as they may be good for less.
  const isExtra = hasExtraReaction(self, opportunityAttacks(self).includes(action));
  const taken = extraReactionsTaken(self);
  yield* isExtra ? setNote(id, REACTED, taken + 1) : ask("change", { id, change: { reactionUsed: true } });
  yield* report("Play.reacts", { name: self.name, action: nameOfAction(action) });
  const aim = guardsAlly(action) ? subjectsOf(trigger)[0]! : trigger.by;
  const { result } = yield* carryOut(id, action, stepFor(now, self, action, aim), turn, answering);
  const { answers } = answering;
  if (result === "done") answering.answers = { ...answers, taken: [...answers.taken, { id, action }] };
  else if (result === "refused" && (yield* alive(id)))
    yield* isExtra ? setNote(id, REACTED, taken) : ask("change", { id, change: { reactionUsed: false } });
  return true;
}

/** Lets every ability that the event sets off answer it, until one has ended it or turned it on another creature. */
export function* raiseEvent(event: TriggerEvent, audience: Audience = {}): Procedure<Answers> {
  const answering = { event, answers: NO_ANSWERS };
  const isOver = (): boolean => answering.answers.negated || answering.answers.redirectedTo !== undefined;
  let state = yield* read();
  const isThere = ({ id, dead }: Combatant): boolean =>
    !dead || (event.event === "death" && event.targets.includes(id));
  const creatures = audience.reactors?.flatMap((id) => findCombatant(state, id) ?? []) ?? state.combatants;
  const answerers = creatures.filter(isThere);
  for (const bearer of answerers) {
    // A token that the GM has hidden answers by itself only to what it does or suffers.
    if (bearer.hidden && event.by !== bearer.id && !event.targets.includes(bearer.id)) continue;
    if (bearer.profile.unread.length > 0 && audience.only?.(UNREAD) !== false) {
      for (const line of handOversFor(state, bearer, event)) yield* ask("report", line);
    }
    for (const [index, active] of statsOf(bearer).abilities.entries()) {
      const { ability, origin } = active;
      if (isOver() || !isAbout(state, bearer, ability.when, event)) continue;
      if (audience.only?.(ability) === false || audience.handles?.(bearer, origin) === false) continue;
      yield* goOff(bearer.id, active, `${origin.id}#${index}`, answering);
      state = yield* read();
    }
  }
  for (const { id } of answerers) {
    // Nobody reacts to the turn or the move of a creature that is down.
    if (isOver() || (EVENT_SUBJECTS[event.event] === "by" && !findAlive(state, event.by)?.hp)) break;
    if (yield* react(state, id, answering, audience)) state = yield* read();
  }
  return answering.answers;
}
