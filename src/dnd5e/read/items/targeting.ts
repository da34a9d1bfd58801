/** Whom an activity other than an attack affects: by its data, and by its text where the data says nothing. */
import type { Area } from "../../../engine/board/types.js";
import type { Targeting } from "../../../engine/model/action.js";
import { valueAt } from "../fields.js";
import type { HostActivity } from "./host-item.js";
import type { ParsedAbility } from "../grammar/parsed-ability.js";
import { toFeet } from "../units.js";

export const TOUCH_FEET = 5;
/** A wall is played as the one stretch of it that covers this many feet. */
const WALL_STRETCH_FEET = 10;

const SHAPES: Readonly<Record<string, Area["shape"]>> = {
  cone: "cone",
  line: "line",
  cube: "cube",
  square: "cube",
  sphere: "sphere",
  circle: "sphere",
  cylinder: "sphere",
  radius: "emanation",
};

/** Feet; 0 for `self`, and for a range that is only described. */
export function rangeOf({ range }: HostActivity): number {
  if (range.units === "touch") return TOUCH_FEET;
  return ["self", "spec", "any"].includes(range.units) ? 0 : toFeet(range.value, range.units);
}

export function templateOf({ target: { template } }: HostActivity): Area | undefined {
  if (template.type === "wall") return { shape: "cube", size: WALL_STRETCH_FEET };
  const shape = SHAPES[template.type];
  if (!shape || template.size <= 0) return undefined;
  const width = toFeet(template.width, template.units) || TOUCH_FEET;
  return { shape, size: toFeet(template.size, template.units), ...(shape === "line" && { width }) };
}

/** The rules of 2024 have dropped the sentence, so that walls stop all of their areas. */
export function asDescribed(area: Area, description: unknown): Area {
  const spreads = typeof description === "string" && /\bspread(?:s|ing)? a?round corners\b/i.test(description);
  return spreads ? { ...area, spreads } : area;
}

function areaOf(activity: HostActivity | undefined, aim: ParsedAbility["aim"]): Area | undefined {
  if (aim.single && !aim.area) return undefined;
  const area = (activity && templateOf(activity)) ?? aim.area;
  if (aim.within === 0) return { shape: "emanation", size: 0 };
  if (area) return area.shape === "emanation" && aim.atPoint ? { ...area, shape: "sphere" } : area;
  const size = (activity && rangeOf(activity)) || aim.within;
  return aim.single === false && size ? { shape: "emanation", size } : undefined;
}

export function targetingOf(
  activity: HostActivity | undefined,
  helpful: boolean,
  aim: ParsedAbility["aim"] = {},
): Targeting {
  const affects = activity?.target.affects ?? { type: "", count: 1, choice: false };
  const stored = activity ? rangeOf(activity) : 0;
  const side = helpful ? "ally" : "enemy";
  const shaped = areaOf(activity, aim);
  if (shaped) {
    const area = asDescribed(shaped, valueAt(activity?.live, "item.system.description.value"));
    const placed = area.shape === "sphere" || area.shape === "cube";
    const range = placed ? stored || (aim.atPoint ? (aim.within ?? 0) : 0) : 0;
    const chosen = helpful || aim.chosen || affects.choice || affects.type === "enemy";
    return {
      type: "area",
      area: area.shape === "sphere" && range === 0 ? { ...area, shape: "emanation" } : area,
      range,
      affects: chosen ? side : "any",
    };
  }
  const range = aim.within === 0 ? 0 : stored || aim.within;
  if (helpful && (affects.type === "self" || (range === undefined && aim.single === undefined)))
    return { type: "self" };
  return {
    type: "creatures",
    affects: side,
    range: range ?? TOUCH_FEET,
    count: Math.max(1, affects.count),
    ...(aim.sight && { needsSight: true }),
  };
}
