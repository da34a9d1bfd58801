/** The Ready action, and the reactions that it and other effects grant. */
import { entryIn } from "../../maps.js";
import type { Action } from "../../model/action.js";
import { If, Then, Until } from "../../model/build.js";
import type { CombatProfile } from "../../model/profile.js";
import type { Combatant } from "../../model/state.js";
import { type EffectiveStats, statsOf } from "../creature/effective-stats.js";

/** The id of the action and of its effect. */
export const READY = "ready";

export interface Readiness {
  readonly ready: Action;
  readonly attack: Action;
  /** Feet: the attack's reach, or its normal range. */
  readonly range: number;
}

const readinesses = new WeakMap<CombatProfile, readonly Readiness[]>();

function readinessFor(attack: Action, range: number): Readiness {
  const when = { event: "comes-in-range", whose: "anyone", within: range, if: [If.sees("self")] } as const;
  const readied = Then.effect({
    id: READY,
    name: "",
    modifiers: [{ kind: "reaction", when, key: attack.key }],
    ends: [Until.after("attacks"), Until.turn("bearer", "start")],
  });
  const ready: Action = {
    key: `${READY}:${attack.key}`,
    id: READY,
    name: "",
    cost: "action",
    targeting: { type: "self" },
    impacts: [{ outcomes: [readied] }],
  };
  return { ready, attack, range };
}

/** One for each single attack that takes an action. A readied spell would be cast and held, so spells do not count. */
export function readinessesOf({ profile }: Combatant): readonly Readiness[] {
  return entryIn(readinesses, profile, () =>
    profile.actions.flatMap((action) => {
      const { attack, cost, spellLevel, requires, routineOnly, targeting } = action;
      const standsAlone = cost === "action" && spellLevel === undefined && !requires?.priorAction && !routineOnly;
      return attack && standsAlone && targeting.type === "creatures" ? readinessFor(action, targeting.range) : [];
    }),
  );
}

/** What the action with this key readies, if it is a Ready. */
export function readinessOf(creature: Combatant, key: string): Readiness | undefined {
  return readinessesOf(creature).find(({ ready }) => ready.key === key);
}

const granted = new WeakMap<EffectiveStats, readonly Action[]>();

/** The stat block's actions, and after them the reactions that its traits and effects grant. */
export function withGrantedReactions(creature: Combatant): readonly Action[] {
  const stats = statsOf(creature);
  const { actions } = creature.profile;
  if (stats.reactions.length === 0) return actions;
  return entryIn(granted, stats, () => [
    ...actions,
    ...stats.reactions.flatMap(({ when, key }): Action | [] => {
      const action = actions.find((each) => each.key === key);
      return action ? { ...action, key: `granted:${when.event}:${key}`, cost: "reaction", when } : [];
    }),
  ]);
}
