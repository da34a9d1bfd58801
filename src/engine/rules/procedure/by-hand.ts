import type { GridPosition } from "../../board/types.js";
import { withCombatant, findCombatant } from "../creature/creature.js";
import { damageFactorOf } from "../odds/damage.js";
import { MoveRules } from "../movement/move-rules.js";
import { provokedBy } from "../movement/step-rules.js";
import { isBlockedBy } from "../odds/impacts.js";
import { nameOfAction } from "../creature/names.js";
import { softens, wouldBlock } from "../targeting/reaction-options.js";
import { statsOf, travelMode } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { isInZone, type ActiveZone } from "../perception/zones.js";
import { alive, findAlive, read, report } from "./look.js";
import { ask, seeing, type Procedure } from "./run.js";
import { settle } from "./settle.js";
import { suffer, type Wound } from "./vitality.js";
import { fireZones, zonesFor } from "./zones.js";
import type { Ability } from "../../model/ability.js";
import { NO_ANSWERS, stopsDamage } from "../../model/event.js";
import { raiseEvent } from "./events.js";
import { ambushesOn, springAmbush, waitersIn } from "./ambush.js";

export interface MoveByHand {
  readonly from: GridPosition;
  /** Every cell entered. */
  readonly path: readonly GridPosition[];
  readonly disengaged?: boolean;
}

/** People may move as the rules would not let a plan, so this asks only whose reach was left. */
function leftBehind(state: SimulationState, mover: Combatant, next: GridPosition): string[] {
  const moveRules = new MoveRules(state, mover, travelMode(mover), 0);
  const left = provokedBy(moveRules.at(mover.position), moveRules.at(next), { disengaged: false });
  return moveRules.guards.filter((_, bit) => left & (1 << bit)).map(({ enemy }) => enemy.id);
}

function standingAt(id: string, position: GridPosition): (state: SimulationState) => SimulationState {
  return (state) => {
    const mover = findCombatant(state, id);
    return mover ? withCombatant(state, { ...mover, position }) : state;
  };
}

/**
 * Goes over a move that a person has already made: each opportunity attack as from the last cell in reach, each
 * monster's zone as it was entered, and each readied attack as from the first cell in range. The token is not taken back.
 */
export function* afterMoveByHand(id: string, { from, path, disengaged }: MoveByHand): Procedure {
  const asked = new Set<string>();
  const sprung = new Set<string>();
  for (const [index, next] of path.entries()) {
    const rewind = standingAt(id, path[index - 1] ?? from);
    const state = rewind(yield* read());
    const mover = findAlive(state, id);
    if (!mover?.hp || mover.hidden) break;
    for (const reactor of disengaged ? [] : leftBehind(state, mover, next)) {
      if (asked.has(reactor)) continue;
      asked.add(reactor);
      const trigger = { event: "leaves-reach", by: id, targets: [reactor] } as const;
      yield* seeing(rewind, raiseEvent(trigger, { reactors: [reactor] }));
    }
    const isEntered = (zone: ActiveZone): boolean => !zone.bearer.profile.character && !isInZone(state, zone, mover);
    if (zonesFor(state, mover, "enter").some(isEntered))
      yield* seeing(standingAt(id, next), fireZones(id, "enter", isEntered));
    const waiters = ambushesOn(state, mover, [next]).flatMap(({ by }) => (sprung.has(by) ? [] : by));
    for (const waiter of waiters) sprung.add(waiter);
    yield* seeing(standingAt(id, next), springAmbush(id, waiters));
  }
  if ((yield* alive(id))?.hp) yield* raiseEvent({ event: "move-end", by: id, targets: [] });
  yield* settle();
}

/** A door that a person has opened may lay anyone open, and first whoever's turn it is. */
export function* afterDoorByHand(id: string): Procedure {
  const state = yield* read();
  const waiters = waitersIn(state).map((waiter) => waiter.id);
  let sprung = false;
  for (const each of new Set([id, ...state.combatants.map((creature) => creature.id)]))
    if (yield* springAmbush(each, waiters)) sprung = true;
  if (sprung) yield* settle();
}

/** What a person has used or attacked with may have given its creature away. */
export function* afterActionByHand(id: string): Procedure {
  if (yield* springAmbush(id)) yield* settle();
}

/** Raises the creature to this many HP, temporary ones included. What its maximum has no room for was temporary. */
function* giveBack({ id, hp, maxHp, temporaryHp }: Combatant, total: number): Procedure {
  const own = Math.min(maxHp, total - temporaryHp);
  if (own > hp) yield* ask("change", { id, change: { hp: own } });
  if (total - own > temporaryHp) yield* ask("heal", { id, amount: total - own, temporary: true });
}

export interface WoundByHand extends Wound {
  /** The action's card did not name the creature, which has therefore had no chance to block it. */
  readonly unannounced?: boolean;
}

/** Offers the reactions that would have come before the damage, and gives back what they spare. */
function* softenAfterwards(id: string, wound: WoundByHand & { by: string }): Procedure<number> {
  const { amount, hpBefore, by, action, damageTypes = [] } = wound;
  const rewind = (state: SimulationState): SimulationState => {
    const creature = findCombatant(state, id);
    return creature ? withCombatant(state, { ...creature, hp: Math.min(creature.maxHp, hpBefore) }) : state;
  };
  if (wound.unannounced) {
    const offer = { reactors: [id], only: (reaction: Ability) => wouldBlock(reaction, action) };
    yield* seeing(rewind, raiseEvent({ event: "spell-cast", by, action, targets: [id], amount }, offer));
  }
  const earlier = yield* alive(id);
  if (earlier && action && isBlockedBy(earlier, action)) {
    yield* giveBack(earlier, hpBefore);
    yield* report("Play.blocked", { name: earlier.name, action: nameOfAction(action) });
    return 0;
  }
  const answers = yield* seeing(rewind, raiseEvent({ ...wound, event: "damaged", targets: [id] }, { only: softens }));
  const creature = yield* alive(id);
  if (!earlier || !creature || answers === NO_ANSWERS) return amount;
  // A host may have put the new resistance into the profile instead of an effect.
  const isNewlyResisted = (type: string): boolean =>
    damageFactorOf(statsOf(creature), { type }) < damageFactorOf(statsOf(earlier), { type });
  const factor = answers.damageFactor * (damageTypes.some(isNewlyResisted) ? 0.5 : 1);
  const isStopped =
    stopsDamage(answers, "ALL") || (damageTypes.length > 0 && damageTypes.every((type) => stopsDamage(answers, type)));
  const left = isStopped ? 0 : Math.floor(Math.max(0, amount - answers.damageReduction) * factor);
  yield* giveBack(creature, hpBefore - left);
  yield* report("Play.takesOnly", { name: creature.name, amount: left });
  return left;
}

/** All that follows when a person has taken HP off a creature that the module plays. */
export function* afterDamageByHand(id: string, wound: WoundByHand): Procedure {
  const { by } = wound;
  const amount = by === undefined ? wound.amount : yield* softenAfterwards(id, { ...wound, by });
  yield* suffer(id, { ...wound, amount });
  if (amount > 0) {
    const trigger = { ...wound, event: "damaged", by: by ?? id, amount, targets: [id] } as const;
    yield* raiseEvent(trigger, { only: (action) => !softens(action) });
    yield* raiseEvent({ ...trigger, event: "exposed" }, { reactors: [id] });
  }
  yield* settle();
}
