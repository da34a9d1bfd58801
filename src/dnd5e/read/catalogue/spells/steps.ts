/** The steps from which most spells are built. */
import type { Area } from "../../../../engine/board/types.js";
import type { Action } from "../../../../engine/model/action.js";
import type { EffectTemplate } from "../../../../engine/model/effect.js";
import {
  amending,
  PARTLY,
  type Rules,
  rulesOf,
  SELF,
  THIS_TURN,
  withImpacts,
  withOutcomes,
} from "../traits/building.js";
import type { AbilityScore } from "../../../../engine/model/vocabulary.js";
import type { Casting, SpellPlugin, Step } from "./plugin.js";
import type { Impact } from "../../../../engine/model/ability.js";
import { Grant, Save, Then, Until } from "../../../../engine/model/build.js";
import { dealsDamage, saveIn } from "../../../../engine/model/parts.js";
import type { Ending } from "../../../../engine/rules/mechanics/ending.js";
import type { Zone } from "../../../../engine/rules/mechanics/modifiers/zone.js";
import type { Outcome } from "../../../../engine/rules/mechanics/outcome.js";
import type { Requirements } from "../../../../engine/rules/mechanics/requirement.js";

/** How an effect ends, in addition to the spell's duration. `repeat` is the spell's own save, at the end of each of the bearer's turns. */
export type Lasting = readonly (Ending | { readonly kind: "repeat"; readonly if?: Requirements })[];

export const REPEATS: Lasting = [{ kind: "repeat" }];
export const TARGETS_NEXT_TURN = [Until.turn("bearer", "end")];
export const CASTERS_NEXT_TURN = [Until.turn("source", "end", 2)];

export function partly(plugin: SpellPlugin): SpellPlugin {
  return { ...plugin, unread: PARTLY };
}

export function effectOf(action: Action, casting: Casting, rules: Rules, lasting: Lasting = []): EffectTemplate {
  const save = action.impacts.map(saveIn)[0];
  const source = casting.effectSource(rules.conditions);
  const own = lasting.flatMap((ending): readonly Ending[] => {
    if (ending.kind === "repeat") return save ? [Until.save({ ...save, half: false }, ...(ending.if ?? []))] : [];
    return ending === CASTERS_NEXT_TURN[0] && !casting.ownTurn ? THIS_TURN : [ending];
  });
  const ends = amending(casting.ends, own);
  return { ...rulesOf(action, rules), spellLevel: casting.level, ends, ...(source && { source }) };
}

/** Changes the spell's own impact. */
export function changes(change: (impact: Impact, casting: Casting, action: Action) => Impact): Step {
  return (action, casting) => {
    const [first = { outcomes: [] }, ...others] = action.impacts;
    return { ...action, impacts: [change(first, casting, action), ...others] };
  };
}

export function adds(...outcomes: Outcome[]): Step {
  return changes((impact) => withOutcomes(impact, ...outcomes));
}

export const blank: Step = changes(() => ({ outcomes: [] }));

export const harmless: Step = changes((impact) => {
  const save = saveIn(impact);
  return { ...(save && { test: { ...save, half: false } }), outcomes: [], source: impact.source };
});

/** An effect on each target that is hit or fails its save. */
export function gives(rules: Rules, lasting?: Lasting): Step {
  return changes((impact, casting, action) =>
    withOutcomes(impact, Then.effect(effectOf(action, casting, rules, lasting))),
  );
}

/** The step, without the item's own active effects, which stand for other choices or for a count. */
export function bare(step: Step): Step {
  return (action, casting) => step(action, { ...casting, effectSource: () => undefined });
}

export function savedBy(ability: AbilityScore): Step {
  return changes((impact, { dc }) => ({
    ...impact,
    test: Save.of({ half: dealsDamage(impact), ...saveIn(impact), abilities: [ability], dc }),
  }));
}

export function only(target: Requirements): Step {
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

export interface Lingering extends Pick<
  Zone,
  "events" | "impacts" | "difficult" | "obscures" | "darkness" | "barrier" | "confers"
> {
  /** The spell also strikes those who are in the area when it appears. */
  readonly atOnce?: boolean;
}

/** The area stays, and the spell's impact falls on those who enter it or begin or end a turn there. */
export function lingers({ atOnce, ...zone }: Lingering): Step {
  return (action, casting) => {
    const { targeting, impacts } = action;
    if (targeting.type !== "area") return action;
    const impact = zone.events.length > 0 && { impacts: zone.impacts ?? impacts.slice(0, 1) };
    const effect = {
      ...rulesOf(action, {
        modifiers: [Grant.zone({ area: targeting.area, affects: targeting.affects, ...zone, ...impact })],
      }),
      ends: casting.ends,
    };
    const upkeep: Impact = { on: "self", outcomes: [Then.effect({ ...effect, id: areaIdOf(action, casting) })] };
    if (atOnce) return withImpacts(action, upkeep);
    return { ...action, impacts: [upkeep], ...(targeting.area.shape === "emanation" && { targeting: SELF }) };
  };
}
