import { boardOf } from "../../board/board.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { TurnAction } from "../../model/turn.js";
import { areAllies, combatantOf, isInPlay } from "../../rules/creature/creature.js";
import { speedOf, takesTurn, travelMode } from "../../rules/creature/effective-stats.js";
import { canAfford } from "../../rules/economy/budget.js";
import { endsAfter } from "../../rules/mechanics/endings/after.js";
import { guardedReach } from "../../rules/movement/move-rules.js";
import type { Policy } from "../policy.js";
import { bestStrike, focus, planTurn, shootingRange } from "./focus.js";
import { closeIn, sceneOf, type Scene } from "./script.js";
import { bestBuff, CONTROL } from "./spellcraft.js";
import { advance, enemiesOf, gapTo, leastBy, type Station } from "./stations.js";
import { DAMAGE, type Purpose, type Strike } from "./strikes.js";

/** A caster is the target before others with up to this many times fewer HP, and again if it concentrates. */
const CASTER_DRAWS = 2;
/** The same for anyone else, before a creature that damage would wake. */
const WAKEFUL_DRAWS = 100;
/** The last round in which it waits for the enemy to come. */
const PATIENT_ROUNDS = 3;

function isCaster(creature: Combatant): boolean {
  return creature.profile.actions.some(
    (action) => action.spellLevel && action.cost === "action" && canAfford(creature, action),
  );
}

const HUNT: Purpose = {
  ...DAMAGE,
  rank(scene, enemy) {
    const sleeps = !takesTurn(enemy, scene.state.rules) && enemy.effects.some((each) => endsAfter(each, "damaged"));
    const draws = CASTER_DRAWS ** (Number(isCaster(enemy)) + Number(enemy.concentratingOn !== undefined));
    return (DAMAGE.rank(scene, enemy) * (sleeps ? WAKEFUL_DRAWS : 1)) / draws;
  },
};

/** Only damage is worth an opportunity attack, and only damage ends a fight against the last enemy. */
function strike(scene: Scene, stations: readonly Station[]): Strike | undefined {
  const { state, self } = scene;
  const blow = bestStrike(scene, stations, HUNT);
  const safe = stations.filter(({ provokes }) => !provokes);
  const isAlone = !state.combatants.some((other) => other !== self && areAllies(self, other) && isInPlay(other));
  const spells = isAlone && blow ? [] : [bestStrike(scene, safe, CONTROL), bestBuff(scene, stations[0]!)];
  return leastBy(
    [blow, ...spells].filter((each) => each !== undefined),
    ({ worth }) => -worth,
  );
}

const chargeOf = ({ rules }: SimulationState, creature: Combatant): number =>
  speedOf(creature, travelMode(creature), rules) + guardedReach(creature);

const shoots = (creature: Combatant): boolean => shootingRange(creature) !== undefined || isCaster(creature);

/**
 * Until blows fall, it comes no nearer than where an enemy's charge would end, so that its side strikes first and
 * together. Once it has to go on, it dashes only after archers, or if a walk would leave it out of the next round too.
 */
function keepLine(scene: Scene, stations: readonly Station[]): TurnAction[] {
  const { state, self } = scene;
  const board = boardOf(state.board);
  const enemies = enemiesOf(state, self);
  const rush = closeIn(scene, stations);
  if (rush.some(({ type }) => type === "door") || enemies.every(shoots)) return rush;
  const line = stations.filter((at) => enemies.every((enemy) => board.distance(at, enemy) > chargeOf(state, enemy)));
  const mayWait = state.round <= PATIENT_ROUNDS && state.combatants.every(({ hp, maxHp }) => hp === maxHp);
  if (mayWait && line.length > 0 && !enemies.some(shoots)) return advance(state, self, line);
  const walk = advance(state, self, stations);
  const gap = gapTo(state, self, enemies)(walk[0]?.path.at(-1) ?? self.position);
  return gap <= speedOf(self, travelMode(self), state.rules) ? walk : rush;
}

/** `focus`, with control and buff spells. It hunts casters and keeps its line. */
export const expert: Policy = {
  ...focus,
  plan: (state, id, budget) => ({
    steps: planTurn(sceneOf(state, combatantOf(state, id), budget), { strike, approach: keepLine }),
  }),
};
