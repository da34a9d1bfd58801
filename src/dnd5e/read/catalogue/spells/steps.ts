/** The steps from which most spells are built. */
import type { Area } from "../../../../engine/board/types.js";
import type { Action, Impact } from "../../../../engine/model/action.js";
import type { EffectTemplate, Expiry, Zone } from "../../../../engine/model/effect.js";
import { layerOf, PARTLY, SELF, withImpacts, type Rules } from "../traits/building.js";
import type { AbilityScore, Requirement } from "../../../../engine/model/vocabulary.js";
import type { Casting, SpellPlugin, Step } from "./plugin.js";

/** How an effect ends, in addition to the spell's duration. `repeats` is a save at the end of each of the bearer's turns. */
export type Until = Omit<Expiry, "save"> & { readonly repeats?: boolean };

export const REPEATS: Until = { repeats: true };
export const TARGETS_NEXT_TURN: Until = { turn: { of: "bearer", edge: "end", count: 1 } };
export const CASTERS_NEXT_TURN: Until = { turn: { of: "source", edge: "end", count: 2 } };

export function partly(plugin: SpellPlugin): SpellPlugin {
  return { ...plugin, unread: PARTLY };
}

export function effectOf(
  action: Action,
  casting: Casting,
  rules: Rules,
  { repeats, ...until }: Until = {},
): EffectTemplate {
  const save = action.impacts[0]?.save;
  const source = casting.effectSource(rules.conditions);
  const ends: Expiry = {
    ...casting.ends,
    ...until,
    ...(until.turn === CASTERS_NEXT_TURN.turn && !casting.ownTurn && { turn: { of: "source", edge: "end", count: 1 } }),
    ...(repeats && save && { save: { ...save, half: false } }),
  };
  return { ...layerOf(action, rules), spellLevel: casting.level, ends, ...(source && { source }) };
}

/** Changes the spell's own impact. */
export function changes(change: (impact: Impact, casting: Casting, action: Action) => Impact): Step {
  return (action, casting) => {
    const [first = {}, ...others] = action.impacts;
    return { ...action, impacts: [change(first, casting, action), ...others] };
  };
}

export function adds(more: Impact): Step {
  return changes((impact) => ({ ...impact, ...more }));
}

export const harmless: Step = changes(({ save, source }) => ({
  ...(save && { save: { ...save, half: false } }),
  source,
}));

/** An effect on each target that is hit or fails its save. */
export function gives(rules: Rules, until?: Until): Step {
  return changes((impact, casting, action) => ({
    ...impact,
    effects: [...(impact.effects ?? []), effectOf(action, casting, rules, until)],
  }));
}

export function savedBy(ability: AbilityScore): Step {
  return changes((impact, { dc }) => ({
    ...impact,
    save: { half: Boolean(impact.damage), ...impact.save, abilities: [ability], dc },
  }));
}

export function only(target: Requirement): Step {
  return (action) => ({ ...action, requires: { ...action.requires, target } });
}

/** `count` targets, and `perLevel` more for each level above the spell's own. */
export function targets(affects: "enemy" | "ally", count = 1, perLevel = 0, repeats = false): Step {
  return (action, { range, upcast }) => {
    const sight = action.targeting.type === "creatures" && action.targeting.needsSight;
    const shape = { count: count + perLevel * upcast, ...(repeats && { repeats }), ...(sight && { needsSight: true }) };
    return { ...action, targeting: { type: "creatures", affects, range: range || 5, ...shape } };
  };
}

export const onSelf: Step = (action) => ({ ...action, targeting: SELF });

export function inArea(area: Area, affects: "enemy" | "ally" | "any" = "any"): Step {
  return (action, { range }) => ({
    ...action,
    targeting: { type: "area", area, range: area.shape === "emanation" ? 0 : range, affects },
  });
}

export function teleports(range: number): Step {
  return (action) => ({ ...action, targeting: { type: "teleport", range }, impacts: [] });
}

/** The id of the effect by which the caster keeps up an area. */
export function areaIdOf({ id }: Action, { level }: Casting): string {
  return `${id}-area-${level}`;
}

export interface Lingering extends Pick<Zone, "events" | "difficult" | "obscures" | "confers"> {
  /** The spell also strikes those who are in the area when it appears. */
  readonly atOnce?: boolean;
}

/** The area stays, and the spell's impact falls on those who enter it or begin or end a turn there. */
export function lingers({ atOnce, ...zone }: Lingering): Step {
  return (action, casting) => {
    const { targeting, impacts } = action;
    if (targeting.type !== "area") return action;
    const impact = zone.events.length > 0 && { impact: impacts[0] };
    const effect = {
      ...layerOf(action, { zone: { area: targeting.area, affects: targeting.affects, ...zone, ...impact } }),
      ends: casting.ends,
    };
    const upkeep: Impact = { on: "self", effects: [{ ...effect, id: areaIdOf(action, casting) }] };
    if (atOnce) return withImpacts(action, upkeep);
    return { ...action, impacts: [upkeep], ...(targeting.area.shape === "emanation" && { targeting: SELF }) };
  };
}
