/** Swallowing: by a second bite (2014), by a saving throw, or as the rider of a bite. */
import type { Action, Impact } from "../../../../engine/model/action.js";
import type { EffectTemplate } from "../../../../engine/model/effect.js";
import type { Requirement, Size } from "../../../../engine/model/vocabulary.js";
import {
  isCalled,
  isWeaponAttack,
  layerOf,
  modifierOf,
  numberIn,
  selfAction,
  trait,
  variantOf,
  withImpacts,
} from "./building.js";
import type { CreatureFacts, ItemFacts, Reading, TraitPlugin } from "./plugin.js";

const SIZES: Readonly<Record<string, Size>> = { small: "sm", medium: "med", large: "lg", huge: "huge" };
const CAPACITIES = ["zero", "one", "two", "three", "four", "five", "six"];
/** A held creature is within reach of whatever holds it, however long that is. */
const HELD_FEET = 30;

function holdingFewerThan(count: number): Requirement {
  return { borneByFewerThan: { id: "swallowed", count } };
}

function swallowed(item: Pick<ItemFacts, "name" | "text" | "damages">): EffectTemplate {
  const { text, damages } = item;
  const damage = damages.findLast(([part]) => part?.type === "acid") ?? damages.at(-1);
  const [, threshold, dc] = /takes (\d+) damage or more on a single turn.*?dc (\d+) con/.exec(text) ?? [];
  const rules = {
    conditions: ["coverTotal", "blinded", "restrained"],
    features: ["swallowed"],
    ...(damage && { triggers: [{ event: "turn-start", impact: { damage } } as const] }),
  } as const;
  const ends = {
    ...(threshold && { strain: { damage: Number(threshold), dc: Number(dc) } }),
    ...(text.includes("disgorges it") && { turn: { of: "source", edge: "end", count: 2 } as const }),
  };
  return { ...layerOf({ id: "swallowed", name: item.name }, rules), ends };
}

/** What happens to a creature that is swallowed, and what it must be like. Nothing, if the text swallows no one. */
export function swallowing(
  item: Pick<ItemFacts, "name" | "text" | "damages">,
): { impact: Impact; limits: Requirement } | undefined {
  if (!/swallowed.*total/.test(item.text)) return undefined;
  const maxSize = SIZES[/(\w+) or smaller/.exec(item.text)?.[1] ?? ""];
  // A capacity in other words is taken to be the least.
  const room =
    /can have (?:only|up to|no more than) (\w+) \w+ swallowed/.exec(item.text)?.[1] ??
    (/swallow[^.]* at (?:a|one) time/.test(item.text) ? "one" : undefined);
  const limits = {
    ...(maxSize && { maxSize }),
    ...(room && holdingFewerThan(Number(room) || Math.max(1, CAPACITIES.indexOf(room)))),
  };
  return { impact: { cures: ["grappled"], effects: [swallowed(item)] }, limits };
}

function swallow(item: ItemFacts): Reading | undefined {
  const read = swallowing(item);
  const [activity] = item.activities;
  if (!read || !activity) return undefined;
  const target = { ...read.limits, grappledBySelf: true };
  const isAttack = (action: Action, name: string): boolean =>
    action.cost === "action" && isWeaponAttack(action) && isCalled(action, name);
  const weapon = /makes (?:one|an?) ([a-z ]+?) attack/.exec(item.text)?.[1];
  if (weapon) {
    const gulp = (bite: Action): Action => ({
      ...withImpacts(
        { ...variantOf(bite, item.id), impacts: bite.impacts.filter(({ damage }) => damage) },
        read.impact,
      ),
      id: item.id,
      name: item.name,
      requires: { target },
    });
    return { extend: (actions) => actions.filter((action) => isAttack(action, weapon)).map(gulp) };
  }
  if (/makes (?:one|an?)\b[^.]*attack/.test(item.text)) return undefined;
  const ability = /dc \d+ (str|dex) save/.exec(item.text)?.[1] as "str" | "dex" | undefined;
  const dc = activity.dc ?? numberIn(item, /dc (\d+)/);
  const save = ability && dc && { abilities: [ability], dc, half: false };
  const action = selfAction(item, activity.cost, {
    targeting: { type: "creatures", affects: "enemy", range: HELD_FEET, count: 1 },
    impacts: [
      {
        ...read.impact,
        ...(save && { save }),
        ...(save && activity.damage && { damage: activity.damage, source: activity.source }),
      },
    ],
    requires: { target },
  });
  if (!item.text.includes("can't use bite")) return { actions: [action] };
  const withEmptyMouth = (bite: Action): Action => ({
    ...bite,
    requires: { target: { ...bite.requires?.target, ...holdingFewerThan(1) } },
  });
  return { actions: [action], amend: (other) => (isAttack(other, "bite") ? withEmptyMouth(other) : other) };
}

/** A shambling mound's hold on a creature that it grapples. It replaces the grapple, and is escaped like one. */
function engulf(item: ItemFacts, { abilities }: CreatureFacts): Reading | undefined {
  const maxSize = SIZES[/engulfs an? (\w+) or smaller creature grappled by it/.exec(item.text)?.[1] ?? ""];
  const { cost, dc, damage } = item.activities[0] ?? {};
  const known = /blinded, restrained[^.]* con\w* save at the start of .* only one creature/.test(item.text);
  if (!maxSize || !cost || !dc || !damage || !known) return undefined;
  const held = layerOf(item, {
    conditions: ["grappled", "blinded", "restrained"],
    features: ["dragged"],
    triggers: [{ event: "turn-start", impact: { save: { abilities: ["con"], dc, half: false }, damage } }],
  });
  const action = selfAction(item, cost, {
    targeting: { type: "creatures", affects: "enemy", range: HELD_FEET, count: 1 },
    impacts: [{ cures: ["grappled"], effects: [{ ...held, ends: { escape: 10 + modifierOf(abilities.str) } }] }],
    requires: { target: { maxSize, grappledBySelf: true, borneByFewerThan: { id: item.id, count: 1 } } },
  });
  return { actions: [action] };
}

export const SWALLOWING: readonly TraitPlugin[] = [
  trait("swallow", swallow, { heeds: /can't use bite|only one creature swallowed/ }),
  trait("engulf", engulf),
];
