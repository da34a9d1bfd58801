/** Creatures that come into the fight, and go again. */
import { boardOf } from "../../board/board.js";
import type { GridPosition } from "../../board/types.js";
import { message } from "../../message.js";
import { Grant, Until } from "../../model/build.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { areEnemies, CELLS_ACROSS, isInPlay } from "../creature/creature.js";
import { callOf, roomIn, statBlockFor, SUMMONED } from "../creature/summoned.js";
import { needsConcentration } from "../mechanics/endings/concentration.js";
import type { Summoning } from "../mechanics/outcomes/summon.js";
import { knowsOf } from "../perception/knowledge.js";
import { spacesAround } from "../targeting/reaction-aims.js";
import { canTeleportTo } from "../targeting/targeting.js";
import type { ActionContext } from "./action-context.js";
import { applyEffect } from "./effects.js";
import { alive, findAlive, read, report } from "./look.js";
import { ask, type Procedure } from "./run.js";

/** Feet. A longer range is searched only this far. */
const FARTHEST = 120;

/** The free space in the summoner's sight that is nearest to the nearest enemy it knows of. */
function spaceFor(state: SimulationState, self: Combatant, span: number, feet: number): GridPosition | undefined {
  const board = boardOf(state.board);
  const [goal = self] = state.combatants
    .filter((other) => areEnemies(self, other) && isInPlay(other) && knowsOf(state, self, other))
    .sort((a, b) => board.distance(self, a) - board.distance(self, b));
  // A hidden token is in nobody's way, but two tokens are not put on one space.
  const isClear = (position: GridPosition): boolean =>
    !state.combatants.some((other) => !other.dead && board.overlaps({ position, span }, other));
  return spacesAround(state, self, span, Math.min(feet, FARTHEST))
    .map((position) => ({ position, gap: board.distance({ position, span }, goal) }))
    .sort((a, b) => a.gap - b.gap)
    .find(
      ({ position }) =>
        isClear(position) &&
        board.canSee(self, { position, span }) &&
        canTeleportTo(state, { ...self, position, span }, Infinity, position),
    )?.position;
}

function* rolled(id: string, formula: string, label: "count" | "delay"): Procedure<number> {
  const fixed = Number(formula);
  return Number.isNaN(fixed) ? yield* ask("rollDice", { id, formula, label: message(`Play.summons.${label}`) }) : fixed;
}

function* arrive(id: string, summoning: Summoning, name: string, spellLevel?: number): Procedure {
  const wanted = yield* rolled(id, summoning.count, "count");
  const bond = { id: SUMMONED, name, ends: summoning.ends, ...(spellLevel !== undefined && { spellLevel }) };
  let count = 0;
  for (; count < wanted; count++) {
    const state = yield* read();
    const self = findAlive(state, id);
    const profile = self && roomIn(state) > 0 ? statBlockFor(self, summoning) : undefined;
    if (!self || !profile || (needsConcentration(bond) && !self.concentratingOn)) break;
    const position = spaceFor(state, self, CELLS_ACROSS[profile.size], summoning.within);
    const joined = position && (yield* ask("summon", { id, summoning, position }));
    if (!joined) break;
    yield* ask("addEffect", { id: joined, effect: bond, sourceId: id });
  }
  const values = { name: (yield* alive(id))?.name ?? "", creature: summoning.creature };
  if (count > 0) yield* report("Play.summons.come", { ...values, count });
  if (count < wanted) yield* report("Play.summons.fewer", { ...values, count: wanted - count });
}

/** While they are on their way, the summoner bears an effect that calls again in each of its turns, a round sooner. */
export function* summon(id: string, summoning: Summoning, context: ActionContext): Procedure {
  const self = yield* alive(id);
  if (!self || !statBlockFor(self, summoning)) return;
  const name = typeof context.name === "string" ? context.name : summoning.creature;
  const call = callOf(summoning);
  const rounds = yield* rolled(id, summoning.delay ?? "0", "delay");
  if (rounds <= 0) {
    for (const { id: effectId, key } of self.effects) if (effectId === call) yield* ask("removeEffect", { id, key });
    return yield* arrive(id, summoning, name, context.action?.spellLevel);
  }
  const again = Grant.ability({ event: "turn-start" }, "self", {
    outcomes: [{ ...summoning, delay: String(rounds - 1) }],
  });
  yield* applyEffect(id, { id: call, name, modifiers: [again], ends: [Until.turn("bearer", "end", rounds + 1)] }, id);
  yield* report("Play.summons.later", { name: self.name, creature: summoning.creature, rounds });
}

export function* leave({ id, name, concentratingOn }: Combatant): Procedure {
  if (concentratingOn) yield* ask("endConcentration", { id });
  yield* ask("dismiss", { id });
  yield* report("Play.summons.leaves", { name });
}
