import { message, TacticianError } from "../engine/message.js";
import { actionsOf } from "../engine/rules/economy/basic-actions.js";
import { newCombatant, statusEffect } from "../engine/rules/creature/creature.js";
import type { CombatProfile } from "../engine/model/profile.js";
import { type Combatant, withPlaces } from "../engine/model/state.js";
import type { Condition, Edition } from "../engine/model/vocabulary.js";
import type { PlainFacts, ScenarioToken } from "./format.js";
import { positionOf } from "./map.js";
import { conditionsOf } from "./statuses.js";

/** What a token starts from: a prepared actor as the module reads it, or an inline profile. */
export interface StatBlock {
  readonly profile: CombatProfile;
  readonly vitals?: PlainFacts;
  readonly statuses?: readonly Condition[];
  /** The identifiers of an actor's items. A profile does not keep them all. */
  readonly itemIds?: readonly string[];
}

/** Refuses an identifier that the actor does not have, as a typing mistake would otherwise change nothing in silence. */
export function checkHasItem(combatant: Combatant, { itemIds }: StatBlock, item: string, rules: Edition): void {
  if (!itemIds || itemIds.includes(item) || actionsOf(combatant, rules).some(({ id }) => id === item)) return;
  throw new TacticianError(message("Scenario.unknownItem", { id: combatant.id, item, items: [...new Set(itemIds)] }));
}

function resourcesOf({ id, slots = {}, resources = {} }: ScenarioToken, fresh: Combatant): Combatant["resources"] {
  const declared = fresh.profile.resources;
  const unknown = Object.keys(resources).find((key) => !Object.hasOwn(declared, key));
  if (unknown) throw new TacticianError(message("Scenario.unknownResource", { name: id, resource: unknown }));

  const left = { ...fresh.resources, ...resources };
  for (const [level, count] of Object.entries(slots)) {
    const pools = Object.entries(declared).filter(([, pool]) => pool.kind === "slot" && pool.level === Number(level));
    if (pools.length === 0 && count > 0) throw new TacticianError(message("Scenario.noSlots", { id, level }));
    // Pact slots and spell slots can share a level. The first pool takes them all.
    pools.forEach(([key], n) => (left[key] = n === 0 ? count : 0));
  }
  return left;
}

export function combatantFromToken(token: ScenarioToken, block: StatBlock, rules: Edition): Combatant {
  const { profile } = block;
  const { id, side, statuses = [], lastSeenAt, orders, temperament = "optimal" } = token;
  const fresh = newCombatant({ id, side, profile, position: positionOf(token.at), ...block.vitals });
  for (const item of token.unavailable ?? []) checkHasItem(fresh, block, item, rules);

  const markedDead = statuses.includes("dead");
  const hp = token.hp ?? (markedDead || token.dead ? 0 : Math.min(fresh.hp, token.maxHp ?? Infinity));
  const conditions = new Set([...(block.statuses ?? []), ...conditionsOf(statuses)]);
  const dead = token.dead ?? (markedDead || (hp === 0 && !profile.character));
  // A token that lists its effects has said all that there is to say.
  if (hp === 0 && !dead && !token.effects) conditions.add("unconscious").add("prone");
  return {
    ...fresh,
    name: token.name ?? fresh.name,
    span: token.span ?? fresh.span,
    hp,
    temporaryHp: token.temporaryHp ?? fresh.temporaryHp,
    maxHp: token.maxHp ?? Math.max(fresh.maxHp, hp),
    dead,
    deathSaves: token.deathSaves ?? fresh.deathSaves,
    effects: [...(token.effects ?? []), ...[...conditions].map((condition) => statusEffect(condition))],
    resources: resourcesOf(token, fresh),
    unavailable: token.unavailable,
    reactionUsed: token.reactionUsed ?? false,
    concentratingOn: token.concentration?.spell ?? token.concentratingOn ?? fresh.concentratingOn,
    hidden: token.hidden,
    light: token.light,
    lastSeenAt: lastSeenAt && positionOf(lastSeenAt),
    marks: token.marks,
    usesSecretDoors: token.usesSecretDoors,
    temperament: temperament === "auto" ? undefined : temperament,
    orders: orders && withPlaces(orders, positionOf),
  };
}
