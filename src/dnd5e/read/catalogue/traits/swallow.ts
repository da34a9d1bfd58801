/** Swallowing: by a second bite (2014), by a saving throw, or as the rider of a bite. */
import type { Action } from "../../../../engine/model/action.js";
import type { EffectTemplate } from "../../../../engine/model/effect.js";
import type { Size } from "../../../../engine/model/vocabulary.js";
import {
  amending,
  isCalled,
  isWeaponAttack,
  modifierOf,
  numberIn,
  rulesOf,
  selfAction,
  trait,
  variantOf,
  withImpacts,
} from "./building.js";
import type { CreatureFacts, ItemFacts, Reading, TraitPlugin } from "./plugin.js";
import type { Impact } from "../../../../engine/model/ability.js";
import { Grant, If, Save, Then, Until } from "../../../../engine/model/build.js";
import { regurgitation } from "../../../../engine/model/idioms.js";
import { dealsDamage } from "../../../../engine/model/parts.js";
import type { Requirements } from "../../../../engine/rules/mechanics/requirement.js";
import { outcomesOfRolled } from "../../items/rolls.js";

const SIZES: Readonly<Record<string, Size>> = { small: "sm", medium: "med", large: "lg", huge: "huge" };
const CAPACITIES = ["zero", "one", "two", "three", "four", "five", "six"];
/** A held creature is within reach of whatever holds it, however long that is. */
const HELD_FEET = 30;

const SWALLOWED = "swallowed";

function swallowed(item: Pick<ItemFacts, "name" | "text" | "damages">): EffectTemplate {
  const { text, damages } = item;
  const damage = damages.findLast(([part]) => part?.type === "acid") ?? damages.at(-1);
  const [, threshold, dc] = /takes (\d+) damage or more on a single turn.*?dc (\d+) con/.exec(text) ?? [];
  const modifiers = [
    Grant.feature("swallowed"),
    ...(damage ? [Grant.ability({ event: "turn-start" }, "self", { outcomes: [Then.damage(damage)] })] : []),
    ...(threshold ? [regurgitation(SWALLOWED, Number(threshold), Number(dc))] : []),
  ];
  const ends = text.includes("disgorges it") ? [Until.turn("source", "end", 2)] : [];
  return { id: SWALLOWED, name: item.name, conditions: ["coverTotal", "blinded", "restrained"], modifiers, ends };
}

/** What happens to a creature that is swallowed, and what it must be like. Nothing, if the text swallows no one. */
function swallowing(
  item: Pick<ItemFacts, "name" | "text" | "damages">,
): { impact: Impact; limits: Requirements } | undefined {
  if (!/swallowed.*total/.test(item.text)) return undefined;
  const maxSize = SIZES[/(\w+) or smaller/.exec(item.text)?.[1] ?? ""];
  // A capacity in other words is taken to be the least.
  const room =
    /can have (?:only|up to|no more than) (\w+) \w+ swallowed/.exec(item.text)?.[1] ??
    (/swallow[^.]* at (?:a|one) time/.test(item.text) ? "one" : undefined);
  const limits = [
    ...(maxSize ? [If.size(maxSize)] : []),
    ...(room ? [If.marksFewer(SWALLOWED, Number(room) || Math.max(1, CAPACITIES.indexOf(room)))] : []),
  ];
  return { impact: { outcomes: [Then.cure("grappled"), Then.effect(swallowed(item))] }, limits };
}

function swallow(item: ItemFacts): Reading | undefined {
  const read = swallowing(item);
  const [activity] = item.activities;
  if (!read || !activity) return undefined;
  const target = [...read.limits, If.grappled()];
  const isAttack = (action: Action, name: string): boolean =>
    action.cost === "action" && isWeaponAttack(action) && isCalled(action, name);
  const weapon = /makes (?:one|an?) ([a-z ]+?) attack/.exec(item.text)?.[1];
  if (weapon) {
    const gulp = (bite: Action): Action => ({
      ...withImpacts({ ...variantOf(bite, item.id), impacts: bite.impacts.filter(dealsDamage) }, read.impact),
      id: item.id,
      name: item.name,
      requires: { target },
    });
    return { extend: (actions) => actions.filter((action) => isAttack(action, weapon)).map(gulp) };
  }
  if (/makes (?:one|an?)\b[^.]*attack/.test(item.text)) return undefined;
  const ability = /dc \d+ (str|dex) save/.exec(item.text)?.[1] as "str" | "dex" | undefined;
  const dc = activity.dc ?? numberIn(item, /dc (\d+)/);
  const test = ability && dc ? Save.against(ability, dc) : undefined;
  const damage = test && activity.damage;
  const outcomes = [...outcomesOfRolled({ damage }), ...read.impact.outcomes];
  const action = selfAction(item, activity.cost, {
    targeting: { type: "creatures", affects: "enemy", range: HELD_FEET, count: 1 },
    impacts: [{ ...(test && { test }), outcomes, ...(damage && { source: activity.source }) }],
    requires: { target },
  });
  if (!item.text.includes("can't use bite")) return { actions: [action] };
  const withEmptyMouth = (bite: Action): Action => ({
    ...bite,
    requires: { target: amending(bite.requires?.target, [If.marksFewer(SWALLOWED, 1)]) },
  });
  return { actions: [action], amend: (other) => (isAttack(other, "bite") ? withEmptyMouth(other) : other) };
}

/** A shambling mound's hold on a creature that it grapples. It replaces the grapple, and is escaped like one. */
function engulf(item: ItemFacts, { abilities }: CreatureFacts): Reading | undefined {
  const maxSize = SIZES[/engulfs an? (\w+) or smaller creature grappled by it/.exec(item.text)?.[1] ?? ""];
  const { cost, dc, damage } = item.activities[0] ?? {};
  const known = /blinded, restrained[^.]* con\w* save at the start of .* only one creature/.test(item.text);
  if (!maxSize || !cost || !dc || !damage || !known) return undefined;
  const held = rulesOf(item, {
    conditions: ["grappled", "blinded", "restrained"],
    modifiers: [
      Grant.feature("dragged"),
      Grant.ability({ event: "turn-start" }, "self", {
        test: Save.against("con", dc),
        outcomes: [Then.damage(damage)],
      }),
    ],
  });
  const action = selfAction(item, cost, {
    targeting: { type: "creatures", affects: "enemy", range: HELD_FEET, count: 1 },
    impacts: [
      {
        outcomes: [
          Then.cure("grappled"),
          Then.effect({ ...held, ends: [Until.escape(10 + modifierOf(abilities.str))] }),
        ],
      },
    ],
    requires: { target: [If.size(maxSize), If.grappled(), If.marksFewer(item.id, 1)] },
  });
  return { actions: [action] };
}

export const SWALLOWING: readonly TraitPlugin[] = [
  trait("swallow", swallow, { heeds: /can't use bite|only one creature swallowed/ }),
  trait("engulf", engulf),
];
