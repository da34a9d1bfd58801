import { boardOf } from "../board/board.js";
import type { Body } from "../board/types.js";
import {
  areEnemies,
  combatantOf,
  isInPlay,
  isStatue,
  uniform,
  withCombatant,
  withCombatants,
} from "../rules/creature/creature.js";
import { knowsOf } from "../rules/perception/knowledge.js";
import { perceives } from "../rules/perception/perception.js";
import type { CombatProfile } from "../model/profile.js";
import { has, hasFeature } from "../rules/creature/effective-stats.js";
import type { Combatant, SimulationState } from "../model/state.js";
import { isUnwitting } from "./temperaments.js";
import { AVERAGE } from "./weights.js";
import { isControlled, withAllegiances } from "../rules/creature/allegiance.js";
import { nextPlaceToSearch } from "../rules/perception/searching.js";

/** The fight as one creature takes it to be. */
export interface Beliefs {
  readonly state: SimulationState;
  readonly self: Combatant;
  /** It is right about everything. */
  readonly accurate: boolean;
  /** Enemies that its side does not perceive. In `state` they are bystanders that only take up space, as statues are. */
  readonly unseen: readonly Combatant[];
  /** Where those were last seen, or once that has been searched, the next place to look. */
  readonly rumours: readonly (Body & { readonly name: string })[];
}

const assumed = new WeakMap<CombatProfile, CombatProfile>();

/** A stat block as a beast sees it: the weapons show; the armour class, saves, resistances and spell slots do not. */
function outwardly(profile: CombatProfile): CombatProfile {
  let seen = assumed.get(profile);
  if (!seen) {
    const { save, ac } = AVERAGE;
    const saves = { str: save, dex: save, con: save, int: save, wis: save, cha: save };
    seen = {
      ...profile,
      ac,
      actions: profile.actions.filter(({ spellLevel }) => !spellLevel),
      saves,
      saveDice: undefined,
      saveModes: undefined,
      dieRules: undefined,
      resistances: [],
      vulnerabilities: [],
    };
    assumed.set(profile, seen);
  }
  return seen;
}

/** To a berserk creature, the nearest one that it sees is the only enemy. */
function inFrenzy(state: SimulationState, self: Combatant): SimulationState {
  const board = boardOf(state.board);
  const [prey] = state.combatants
    .filter((other) => other.id !== self.id && isInPlay(other) && perceives(state, self, other))
    .sort((a, b) => board.distance(self, a) - board.distance(self, b));
  if (!prey) return state;
  const spare = state.combatants.filter((other) => other !== prey).map(({ id }) => id);
  const turned = withCombatant(state, { ...prey, side: self.side === "party" ? "monsters" : "party" });
  return withCombatant(turned, { ...self, orders: { attack: prey.id, spare } });
}

/** Enemies that it leaves alone: statues, and while there is anyone else to fight, those who are made to fight it. */
function sparedBy(state: SimulationState, self: Combatant): Combatant[] {
  const enemies = state.combatants.filter((other) => areEnemies(self, other));
  const isWilling = (other: Combatant): boolean =>
    isInPlay(other) && !isControlled(other) && !isStatue(other) && !has(other, "coverTotal");
  const sparesControlled = enemies.some(isControlled) && enemies.some(isWilling);
  return enemies.filter((other) => isStatue(other) || (sparesControlled && isControlled(other)));
}

/** The enemy with `heededId` is not left alone, even if it is a statue. */
export function beliefsOf(table: SimulationState, id: string, heededId?: string): Beliefs {
  const facts = withAllegiances(table);
  const berserk = hasFeature(combatantOf(facts, id), "berserk");
  const truth = berserk ? inFrenzy(facts, combatantOf(facts, id)) : facts;
  const self = combatantOf(truth, id);
  const unwitting = isUnwitting(self);
  const unseen = truth.options.knowsPositions
    ? []
    : truth.combatants.filter((other) => areEnemies(self, other) && isInPlay(other) && !knowsOf(truth, self, other));

  const ignored = [...unseen, ...sparedBy(truth, self).filter((other) => other.id !== heededId)];

  const combatants = truth.combatants
    .map((other): Combatant => {
      if (ignored.includes(other)) return { ...other, side: "neutral" };
      return unwitting && areEnemies(self, other)
        ? { ...other, profile: outwardly(other.profile), effects: [...other.effects] }
        : other;
    })
    .map(uniform);
  const lastSeen = unseen.flatMap(({ name, lastSeenAt, span }) =>
    lastSeenAt ? [{ name, position: lastSeenAt, span }] : [],
  );
  // With nothing better to go on, the others are likely to be where their friends fell.
  const fallen = truth.combatants.filter((other) => areEnemies(self, other) && !other.hidden && other.hp === 0);
  const leads: Beliefs["rumours"] = lastSeen.length > 0 || unseen.length === 0 ? lastSeen : fallen;
  const rumours = leads.map((lead) => nextPlaceToSearch(truth, self, lead));
  const state = withCombatants(truth, combatants);
  return {
    state,
    self: combatantOf(state, id),
    accurate: !berserk && !unwitting && ignored.length === 0,
    unseen,
    rumours,
  };
}
