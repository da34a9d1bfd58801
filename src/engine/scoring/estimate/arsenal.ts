import { averageOf } from "../../dice/odds.js";
import type { Action } from "../../model/action.js";
import { canAfford, canPay } from "../../rules/economy/budget.js";
import { reachOf } from "../../rules/movement/opportunity.js";
import type { CombatProfile } from "../../model/profile.js";
import { lengthOf } from "../../rules/economy/routines.js";
import type { Combatant } from "../../model/state.js";
import { effectsIn, healingIn, ofKind } from "../../model/parts.js";
import { fallsOnOwner, nodesOf } from "../../rules/odds/nodes.js";
import { MELEE_RANGE, MOSTLY_RANGED, USUAL_CATCH } from "../weights.js";

/** The damaging actions of a stat block, sorted by how often they can be used. */
export interface Arsenal {
  /** Every turn, as an action or within a Multiattack. */
  readonly staples: readonly Action[];
  /** Every turn, as a bonus action. */
  readonly extras: readonly Action[];
  readonly legendary: readonly Action[];
  /** For a slot, a use or a recharge; the strongest first. */
  readonly limited: readonly Action[];
  /** Areas that give an effect and no damage, and that one can stay out of; the highest spell first. */
  readonly controls: readonly Action[];
}

export function isMelee(action: Action): boolean {
  return action.attack ? action.attack.kind === "melee" : rangeOf(action) <= MELEE_RANGE;
}

export function healsOthers({ impacts, targeting }: Action): boolean {
  return targeting.type !== "self" && impacts.some((impact) => healingIn(impact) && impact.on !== "self");
}

/** The ways to heal others that it can still pay for. */
export function curesOf(creature: Combatant): Action[] {
  return creature.profile.actions.filter((action) => healsOthers(action) && canAfford(creature, action));
}

/** Feet to the farthest creature that it can touch without disadvantage. */
export function rangeOf(action: Action): number {
  const { targeting } = action;
  if (targeting.type === "area") return targeting.range + targeting.area.size;
  return targeting.type === "creatures" ? targeting.range : reachOf(action);
}

/** How often one use can strike a single creature. */
export function strikesOf({ targeting }: Action): number {
  return targeting.type === "creatures" && targeting.repeats ? targeting.count : 1;
}

function rawDamage(action: Action): number {
  let damage = 0;
  for (const node of nodesOf(action.impacts)) {
    if (fallsOnOwner(node) || node.onMiss) continue;
    for (const { formula } of node.damage) damage += node.chance * averageOf(formula);
  }
  return strikesOf(action) * damage;
}

function isLimited(profile: CombatProfile, { spends = [] }: Action): boolean {
  return spends.some(
    ({ resource }) => !["ammunition", "legendary-actions"].includes(profile.resources[resource]?.kind ?? ""),
  );
}

function isControl({ cost, targeting, impacts }: Action): boolean {
  const isAimed = targeting.type === "area" && targeting.affects !== "ally" && targeting.area.shape !== "emanation";
  return isAimed && cost === "action" && impacts.some((impact) => effectsIn(impact).length > 0);
}

function sortOut(profile: CombatProfile, blocked: readonly Action[]): Arsenal {
  const usable = profile.actions.filter((action) => !blocked.includes(action));
  const harmful = usable.filter((action) => rawDamage(action) > 0);
  const free = harmful.filter((action) => !isLimited(profile, action));
  const strength = (action: Action) => rawDamage(action) * (action.targeting.type === "area" ? USUAL_CATCH : 1);
  return {
    staples: free.filter(({ cost }) => cost === "action"),
    extras: free.filter(({ cost }) => cost === "bonus"),
    legendary: free.filter(({ cost }) => cost === "legendary"),
    limited: harmful
      .filter((action) => action.cost === "action" && isLimited(profile, action))
      .sort((a, b) => strength(b) - strength(a)),
    controls: usable
      .filter((action) => isControl(action) && !harmful.includes(action))
      .sort((a, b) => (b.spellLevel ?? 0) - (a.spellLevel ?? 0)),
  };
}

interface Arsenals {
  readonly ammunition: readonly Action[];
  readonly byBlocked: Map<string, Arsenal>;
  /** The latest answer, and whom it was for. */
  latest: { readonly creature: Combatant; readonly arsenal: Arsenal } | undefined;
}

const arsenals = new WeakMap<CombatProfile, Arsenals>();

/** Without what the creature may not use, and the weapons that it has no ammunition for. */
export function arsenalOf(creature: Combatant): Arsenal {
  const { profile, resources, unavailable } = creature;
  let known = arsenals.get(profile);
  if (!known) {
    const ammunition = profile.actions.filter(({ spends }) =>
      spends?.some(({ resource }) => profile.resources[resource]?.kind === "ammunition"),
    );
    arsenals.set(profile, (known = { ammunition, byBlocked: new Map(), latest: undefined }));
  }
  const { latest } = known;
  if (latest?.creature.resources === resources && latest.creature.unavailable === unavailable) return latest.arsenal;
  const blocked = known.ammunition.filter((action) => !canPay(creature, action.spends));
  if (unavailable) blocked.push(...profile.actions.filter(({ id }) => unavailable.includes(id)));
  const key = blocked.map((action) => action.key).join();
  let arsenal = known.byBlocked.get(key);
  if (!arsenal) known.byBlocked.set(key, (arsenal = sortOut(profile, blocked)));
  known.latest = { creature, arsenal };
  return arsenal;
}

/** By the share of its strength that is ranged, with the square of the damage as strength so that the better weapon decides. */
export function prefersRange(profile: CombatProfile): boolean {
  const { staples, limited } = sortOut(profile, []);
  const spells = limited.filter(({ spellLevel }) => spellLevel !== undefined);
  const perTurn = (action: Action) =>
    rawDamage(action) *
    Math.max(
      1,
      ...profile.multiattack
        .filter(({ slots }) => slots.some(({ options }) => options.includes(action.key)))
        .map(lengthOf),
    );
  const best = (melee: boolean) =>
    Math.max(0, ...[...staples, ...spells].filter((action) => isMelee(action) === melee).map(perTurn)) ** 2;
  return best(false) / (best(false) + best(true)) >= MOSTLY_RANGED;
}

/** Feet from which a creature that reels its prey in can catch it. */
export function haulOf({ profile: { actions } }: Combatant): number {
  const reels = actions.some(({ impacts }) => impacts.some(({ outcomes }) => ofKind(outcomes, "reel")));
  return reels ? Math.max(0, ...actions.filter(({ attack }) => attack?.kind === "melee").map(rangeOf)) : 0;
}
