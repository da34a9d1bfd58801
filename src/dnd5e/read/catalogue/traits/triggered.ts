/** Traits that go off by themselves: auras, death bursts, burning hides and regeneration. */
import { damageOf, numberIn, type Rules, rulesOf, spreadOf, trait } from "./building.js";
import type { ItemFacts, Reading, TraitPlugin } from "./plugin.js";
import type { Area } from "../../../../engine/board/types.js";
import type { Impact } from "../../../../engine/model/ability.js";
import { Grant, If, Then, Until } from "../../../../engine/model/build.js";
import { endurance, thorns } from "../../../../engine/model/idioms.js";
import type { Outcome } from "../../../../engine/rules/mechanics/outcome.js";

/** The area and the first impact of the item's ordinary reading. */
function burstOf(item: ItemFacts): { area: Area; impact: Impact; chosen: boolean } | undefined {
  const [use] = item.uses;
  const impact = use?.impacts[0];
  if (!use || !impact || (use.targeting.type !== "area" && use.targeting.type !== "creatures")) return undefined;
  const size = use.targeting.type === "area" ? use.targeting.area.size : use.targeting.range;
  return {
    area: { shape: "emanation", size, ...spreadOf(item) },
    impact,
    chosen: use.targeting.type === "area" && use.targeting.affects === "enemy",
  };
}

function deathBurst(item: ItemFacts): Reading | undefined {
  const burst = burstOf(item);
  if (!burst) return undefined;
  return {
    traits: [rulesOf(item, { modifiers: [Grant.ability({ event: "death" }, burst.area, burst.impact)] })],
    unread: item.doubt,
  };
}

/** It starts below a number of HP and lasts until they are all back (2014), or goes with being bloodied (2024). */
function berserk(item: ItemFacts): Reading {
  const hp = numberIn(item, /(\d+) hp or fewer/);
  const starts = hp === undefined ? If.bloodied("self") : If.hp(hp);
  const ends = [{ kind: "unless", holds: [hp === undefined ? starts : If.is("wounded")] } as const];
  const rage = Then.effect({ id: "gone-berserk", name: item.name, modifiers: [Grant.feature("berserk")], ends });
  const roll: Outcome = { kind: "table", formula: "1d6", rows: [{ from: 6, to: 6, impact: { outcomes: [rage] } }] };
  return {
    traits: [
      rulesOf(item, {
        modifiers: [Grant.ability({ event: "turn-start" }, "self", { if: [starts], outcomes: [roll] })],
      }),
    ],
  };
}

function aura(item: ItemFacts): Reading | undefined {
  const burst = burstOf(item);
  const difficult = /\bis (?:\w+ )?difficult/.test(item.text);
  const targeting = item.uses[0]?.targeting;
  const area = burst?.area ?? (difficult && targeting?.type === "area" ? targeting.area : undefined);
  if (!area) return undefined;
  const zone = {
    area,
    affects: burst?.chosen ? "enemy" : "any",
    events: burst ? (["turn-start"] as const) : [],
    ...(burst && { impacts: [burst.impact] }),
    ...(difficult && { difficult }),
  } as const;
  return {
    traits: [rulesOf(item, { modifiers: [Grant.zone(zone)] })],
    unread: difficult ? item.restriction : item.doubt,
  };
}

/** Damage to whoever strikes it. */
function burning(item: ItemFacts): Reading | undefined {
  const burst = burstOf(item);
  const damage = burst?.impact.test ? burst.impact : damageOf(item);
  return damage && { traits: [rulesOf(item, { modifiers: [thorns(damage)] })], unread: item.doubt };
}

/** What stops it is in the text alone. */
function regeneration(item: ItemFacts): Reading | undefined {
  const { healing, source } = item.activities.find((activity) => activity.healing) ?? {};
  if (!healing) return undefined;
  const heals = Grant.ability({ event: "turn-start", if: [If.up()] }, "self", {
    outcomes: [Then.heal(healing)],
    source,
  });
  return { traits: [rulesOf(item, { modifiers: [heals] })] };
}

function relentless(item: ItemFacts): Reading | undefined {
  if (!item.resource) return undefined;
  const maxDamage = numberIn(item, /takes (\d+) damage or less/);
  return { traits: [rulesOf(item, { modifiers: [endurance(item.resource, maxDamage)] })] };
}

function barbs(item: ItemFacts): Reading | undefined {
  const damage = damageOf(item);
  if (!damage) return undefined;
  const holds = [
    [If.grappled("self")],
    ...(item.text.includes("it is grappling") ? [[If.grappled(), If.not(If.grappled("self"))]] : []),
  ];
  const modifiers = holds.map((wanted) =>
    Grant.ability({ event: "turn-start" }, { shape: "emanation", size: 5 }, { ...damage, if: wanted }),
  );
  return { traits: [rulesOf(item, { modifiers })] };
}

/** A damage type that hampers the creature until the end of its next turn. */
function weakness(type: string, rules: Rules): TraitPlugin["read"] {
  return (item) => {
    const effect = {
      ...rulesOf({ ...item, id: `${item.id}-suffered` }, rules),
      ends: [Until.turn("bearer", "end")],
    } as const;
    return {
      traits: [
        rulesOf(item, {
          modifiers: [
            Grant.ability({ event: "damaged", if: [If.up(), If.damageType(type)] }, "self", {
              outcomes: [Then.effect(effect)],
            }),
          ],
        }),
      ],
    };
  };
}

/** An ally has the advantage from when it starts a turn in the aura, or enters it, until its next turn. */
function authority(item: ItemFacts): Reading {
  const rolls = [
    { on: "attack", mode: "advantage" },
    { on: "save", mode: "advantage" },
  ] as const;
  const effect = {
    ...rulesOf(item, { modifiers: [...rolls.map(Grant.roll)] }),
    ends: [Until.turn("bearer", "start")],
  } as const;
  const area = { shape: "emanation", size: numberIn(item, /(\d+) feet/) ?? 10 } as const;
  return {
    traits: [
      rulesOf(item, {
        modifiers: [
          ...rolls.map(Grant.roll),
          Grant.zone({
            area,
            affects: "ally",
            events: ["turn-start", "enter"],
            impacts: [{ outcomes: [Then.effect(effect)] }],
          }),
        ],
      }),
    ],
  };
}

/** A trait in one edition can be an action in the other. */
function unlessChosen(read: TraitPlugin["read"]): TraitPlugin["read"] {
  return (item, creature) => (item.uses.every(({ cost }) => cost === "free") ? read(item, creature) : undefined);
}

export const TRIGGERED_TRAITS: readonly TraitPlugin[] = [
  trait("berserk", berserk),
  trait("death-burst death-throes", deathBurst),
  trait("stench fear-aura horrific-appearance vile-appearance aberrant-ground petrifying-gaze", unlessChosen(aura)),
  trait("heated-body", burning),
  trait("regeneration", regeneration),
  trait("relentless relentless-endurance", relentless),
  trait("barbed-hide", barbs),
  trait("aura-of-authority", authority),
  trait("freeze", weakness("cold", { modifiers: [Grant.speed({ feet: -20 })] })),
  trait(
    "aversion-of-fire aversion-to-fire",
    weakness("fire", { modifiers: [Grant.roll({ on: "attack", mode: "disadvantage" })] }),
  ),
];
