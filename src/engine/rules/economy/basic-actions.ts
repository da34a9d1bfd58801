import type { Action, Maneuver } from "../../model/action.js";
import { sizeRank } from "../creature/creature.js";
import type { EffectTemplate } from "../../model/effect.js";
import { opportunityAttacks } from "../movement/opportunity.js";
import type { CombatProfile } from "../../model/profile.js";
import { ADJACENT } from "../creature/nearness.js";
import type { Combatant } from "../../model/state.js";
import { SIZES, type Edition } from "../../model/vocabulary.js";
import { If, Save, Then, Until } from "../../model/build.js";
import type { Test } from "../mechanics/test.js";
import type { Outcome } from "../mechanics/outcome.js";
import { readinessesOf } from "./ready.js";

export { nameOfAction } from "../creature/names.js";

export const DODGING: EffectTemplate = {
  id: "dodging",
  name: "",
  conditions: ["dodging"],
  ends: [Until.turn("bearer", "start")],
};
export const HIDING: EffectTemplate = {
  id: "hiding",
  name: "",
  conditions: ["hiding"],
  ends: [Until.after("attacks"), Until.after("casts")],
};
export const PRONE: EffectTemplate = { id: "prone", name: "", conditions: ["prone"], ends: [] };

function maneuver(id: Maneuver, cost: Action["cost"] = "action"): Action {
  return { key: id, id, name: "", cost, targeting: { type: "self" }, impacts: [], maneuvers: [id] };
}

const BASIC_MANEUVERS = [
  maneuver("dash"),
  maneuver("disengage"),
  maneuver("dodge"),
  maneuver("hide"),
  maneuver("escape"),
  maneuver("stand", "movement"),
  maneuver("release", "free"),
];

export const SEARCH = maneuver("search");

function assistance(id: string, affects: "ally" | "enemy", outcome: Outcome): Action {
  const targeting = { type: "creatures", affects, range: ADJACENT, count: 1 } as const;
  return { key: id, id, name: "", cost: "action", targeting, impacts: [{ outcomes: [outcome] }] };
}

const ASSISTANCE = [assistance("help", "enemy", { kind: "distract" }), assistance("wake", "ally", { kind: "wake" })];

/** Creature types that can be assumed to have a hand free for a grapple. */
const HANDED = ["humanoid", "giant", "fey", "fiend", "celestial"];

/** The key of the shove that pushes, where the other knocks prone. */
export const SHOVE_AWAY = "shove-away";

/** A contest in 2014, and a saving throw in 2024. */
function wrestling(profile: CombatProfile, rules: Edition): Action[] {
  const dc = 8 + Math.floor((profile.abilities.str - 10) / 2) + profile.proficiency;
  const test: Test = rules === "2014" ? { kind: "contest" } : Save.of({ abilities: ["str", "dex"], dc, half: false });
  const maxSize = SIZES[sizeRank(profile.size) + 1] ?? "grg";
  const grappled: EffectTemplate = {
    id: "grappled",
    name: "",
    conditions: ["grappled"],
    ends: [Until.escape(rules === "2014" ? undefined : dc)],
  };
  const common = {
    name: "",
    cost: "action",
    targeting: { type: "creatures", affects: "enemy", range: ADJACENT, count: 1 },
  } as const;
  const shove: Action = {
    ...common,
    key: "shove",
    id: "shove",
    impacts: [{ test, outcomes: [Then.effect(PRONE)] }],
    requires: { target: [If.size(maxSize), If.not(If.has(["prone"]))] },
  };
  const shoveAway: Action = {
    ...shove,
    key: SHOVE_AWAY,
    impacts: [{ test, outcomes: [Then.push(ADJACENT)] }],
    requires: { target: [If.size(maxSize)] },
  };
  const grapple: Action = {
    ...common,
    key: "grapple",
    id: "grapple",
    impacts: [{ test, outcomes: [Then.effect(grappled)] }],
    requires: { target: [If.size(maxSize), If.not(If.grappled()), If.holdsFewer(1)] },
  };
  return HANDED.includes(profile.creatureType) ? [shove, grapple, shoveAway] : [shove, shoveAway];
}

interface Repertoire {
  readonly actions: readonly Action[];
  readonly byKey: ReadonlyMap<string, Action>;
}

const repertoires: Readonly<Record<Edition, WeakMap<CombatProfile, Repertoire>>> = {
  2014: new WeakMap(),
  2024: new WeakMap(),
};

function repertoireOf(creature: Combatant, rules: Edition): Repertoire {
  const { profile } = creature;
  let found = repertoires[rules].get(profile);
  if (!found) {
    const actions = [...profile.actions, ...BASIC_MANEUVERS, ...wrestling(profile, rules), ...ASSISTANCE];
    const waiting = [SEARCH, ...readinessesOf(creature).map(({ ready }) => ready)];
    const byKey = new Map(
      [...opportunityAttacks(creature), ...waiting, ...actions].map((action) => [action.key, action]),
    );
    repertoires[rules].set(profile, (found = { actions, byKey }));
  }
  return found;
}

/** The stat block's actions, then those that every creature has. */
export function actionsOf(creature: Combatant, rules: Edition): readonly Action[] {
  return repertoireOf(creature, rules).actions;
}

/** Also finds opportunity attacks, Ready and Search. */
export function actionByKey(creature: Combatant, rules: Edition, key: string): Action | undefined {
  return repertoireOf(creature, rules).byKey.get(key);
}
