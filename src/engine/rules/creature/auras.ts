/** What an aura confers depends on where a creature is, so it is added when asked for and never written to the table. */
import { boardOf } from "../../board/board.js";
import { entryIn } from "../../maps.js";
import type { Effect } from "../../model/effect.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { Aura } from "../mechanics/modifiers/aura.js";
import { meets } from "../mechanics/requirement.js";
import { findCombatant, isAffected, isInPlay, moved } from "./creature.js";
import { statsOf } from "./effective-stats.js";

const bearers = new WeakMap<readonly Combatant[], readonly Combatant[]>();
const joined = new WeakMap<readonly Effect[], WeakMap<Aura, Map<string, readonly Effect[]>>>();
let latest: { readonly all: readonly Combatant[]; readonly bearers: readonly Combatant[] } | undefined;

/** Every attack and save asks, so the last answer is kept at hand. */
function auraBearers({ combatants }: SimulationState): readonly Combatant[] {
  if (latest?.all !== combatants) {
    const find = (): Combatant[] => combatants.filter((each) => isInPlay(each) && statsOf(each).auras.length > 0);
    latest = { all: combatants, bearers: entryIn(bearers, combatants, find) };
  }
  return latest.bearers;
}

export function isInAura(state: SimulationState, bearer: Combatant, aura: Aura, creature: Combatant): boolean {
  const board = boardOf(state.board);
  const isInside =
    bearer.id === creature.id
      ? aura.includesSelf === true
      : isAffected(aura.affects, bearer, creature) &&
        board.distance(bearer, creature) <= aura.feet &&
        board.hasLineOfEffect(bearer, creature);
  return isInside && meets(aura.if, { state, self: bearer, target: creature });
}

/** The creature with what the auras around it confer. The same auras give the same list of effects, so caches hold. */
export function withAuras(state: SimulationState, creature: Combatant): Combatant {
  let { effects } = creature;
  for (const bearer of auraBearers(state)) {
    for (const aura of statsOf(bearer).auras) {
      const [borne, { confers }] = [effects, aura];
      const key = `aura:${confers.id}`;
      if (borne.some((effect) => effect.key === key) || !isInAura(state, bearer, aura, creature)) continue;
      const bySource = entryIn(
        entryIn(joined, borne, () => new WeakMap()),
        aura,
        () => new Map(),
      );
      // The bearer has the trait itself, and rules with one id do not stack.
      effects = entryIn(bySource, bearer.id, () => [
        ...borne,
        { ...confers, id: key, key, sourceId: bearer.id, ends: [] },
      ]);
    }
  }
  return effects === creature.effects ? creature : moved(creature, creature.position, effects);
}

/** The monsters' auras that change the attacks of a creature, for whoever rolls those by hand. */
export function aurasOnAttacks(state: SimulationState, creature: Combatant): Effect[] {
  return withAuras(state, creature).effects.filter(
    (effect) =>
      !creature.effects.includes(effect) &&
      !findCombatant(state, effect.sourceId)?.profile.character &&
      effect.modifiers?.some(
        (modifier) => modifier.kind === "rider" || (modifier.kind === "roll" && modifier.on === "attack"),
      ),
  );
}
