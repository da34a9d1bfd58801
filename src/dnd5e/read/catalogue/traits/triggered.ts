/** Traits that go off by themselves: auras, death bursts, burning hides and regeneration. */
import type { Impact } from "../../../../engine/model/action.js";
import type { Trigger } from "../../../../engine/model/effect.js";
import { damageOf, layerOf, numberIn, PARTLY, spreadOf, trait, type Rules } from "./building.js";
import type { ItemFacts, Reading, TraitPlugin } from "./plugin.js";

const STRUCK = /hits (?:it|the \w+) with a melee attack/;
const AT_TURN = /at the (start|end) of each of [^.,]* turns, each creature/;

/** The area and the first impact of the item's ordinary reading. */
function burstOf(item: ItemFacts): { area: NonNullable<Trigger["area"]>; impact: Impact; chosen: boolean } | undefined {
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
    traits: [layerOf(item, { triggers: [{ event: "death", area: burst.area, impact: burst.impact }] })],
    unread: item.doubt,
  };
}

/** It starts below a number of HP and lasts until they are all back (2014), or goes with being bloodied (2024). */
function berserk(item: ItemFacts): Reading {
  const hp = numberIn(item, /(\d+) hp or fewer/);
  const starts = hp === undefined ? { selfBloodied: true } : { targetHpAtMost: hp };
  const unless = hp === undefined ? starts : { targetWounded: true };
  const impact: Impact = {
    when: starts,
    effects: [{ id: "gone-berserk", name: item.name, features: ["berserk"], ends: { unless } }],
  };
  return {
    traits: [layerOf(item, { triggers: [{ event: "turn-start", roll: { formula: "1d6", total: 6 }, impact }] })],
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
    ...(burst && { impact: burst.impact }),
    ...(difficult && { difficult }),
  } as const;
  return { traits: [layerOf(item, { zone })], unread: difficult ? item.restriction : item.doubt };
}

/** Damage to whoever stands near, to whoever strikes it, or both. */
function burning(item: ItemFacts): Reading | undefined {
  const burst = burstOf(item);
  const damage = burst?.impact.save ? burst.impact : damageOf(item);
  if (!damage || (!("save" in damage) && /dc \d+ \S+ save/.test(item.text))) return undefined;
  const edge = AT_TURN.exec(item.text)?.[1];
  const triggers: Trigger[] = [];
  if (edge && burst) {
    const impact: Impact = { ...damage, ...(burst.chosen && { on: "enemy" }) };
    triggers.push({ event: edge === "start" ? "turn-start" : "turn-end", area: burst.area, impact });
  }
  if (STRUCK.test(item.text) || item.id === "heated-body") triggers.push({ event: "struck", impact: damage });
  return triggers.length > 0 ? { traits: [layerOf(item, { triggers })], unread: item.doubt } : undefined;
}

function regeneration(item: ItemFacts): Reading | undefined {
  const activity = item.activities.find(({ healing }) => healing);
  const healing = activity?.healing ?? numberIn(item, /regains (\d+) hp/)?.toString();
  if (!healing) return undefined;
  const stoppedBy = /takes ([a-z, ]+?) damage/.exec(item.text)?.[1]?.split(/,? or |, /);
  const shunsSun = /(?:isn't|is not) in (?:direct )?sunlight/.test(item.text);
  const rises = /dies only if it starts its turn with 0 hp/.test(item.text);
  const trigger: Trigger = {
    event: "turn-start",
    impact: {
      healing,
      ...(shunsSun && { when: { sunlight: false } }),
      ...(activity && { source: activity.source }),
    },
    ...(stoppedBy && { stoppedBy }),
  };
  const otherwise = (!rises && item.text.includes("dies only")) || (!shunsSun && item.text.includes("sunlight"));
  return {
    traits: [layerOf(item, { triggers: [trigger], ...(rises && { features: ["rises"] }) })],
    unread: otherwise ? PARTLY : undefined,
  };
}

function relentless(item: ItemFacts): Reading | undefined {
  if (!item.resource) return undefined;
  const maxDamage = numberIn(item, /takes (\d+) damage or less/);
  return { traits: [layerOf(item, { endures: { resource: item.resource, ...(maxDamage && { maxDamage }) } })] };
}

function barbs(item: ItemFacts): Reading | undefined {
  const damage = damageOf(item);
  const holds = [
    { grapplesSelf: true },
    ...(item.text.includes("it is grappling") ? [{ grappledBySelf: true, grapplesSelf: false }] : []),
  ];
  const triggers = holds.map((when): Trigger => ({
    event: "turn-start",
    area: { shape: "emanation", size: 5 },
    impact: { ...damage, when },
  }));
  return damage && { traits: [layerOf(item, { triggers })] };
}

/** A damage type that hampers the creature until the end of its next turn. */
function weakness(type: string, rules: Rules): TraitPlugin["read"] {
  return (item) => {
    const effect = {
      ...layerOf({ ...item, id: `${item.id}-suffered` }, rules),
      ends: { turn: { of: "bearer", edge: "end", count: 1 } },
    } as const;
    return {
      traits: [layerOf(item, { triggers: [{ event: "damaged", damageTypes: [type], impact: { effects: [effect] } }] })],
    };
  };
}

/** An ally has the advantage from when it starts a turn in the aura, or enters it, until its next turn. */
function authority(item: ItemFacts): Reading {
  const rolls = [
    { on: "attack", mode: "advantage" },
    { on: "save", mode: "advantage" },
  ] as const;
  const effect = { ...layerOf(item, { rolls }), ends: { turn: { of: "bearer", edge: "start", count: 1 } } } as const;
  const area = { shape: "emanation", size: numberIn(item, /(\d+) feet/) ?? 10 } as const;
  return {
    traits: [
      layerOf(item, {
        rolls,
        zone: { area, affects: "ally", events: ["turn-start", "enter"], impact: { effects: [effect] } },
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
  trait("death-burst death-throes", deathBurst, { wording: /^when [^.,]* dies, it explodes|explodes when it dies/ }),
  trait("stench fear-aura horrific-appearance vile-appearance aberrant-ground petrifying-gaze", unlessChosen(aura), {
    wording: /\b(?:any|each|a) [^.]*that starts its turn (?:with)?in /,
  }),
  trait("fire-aura heat-aura heated-body corrosive-form fire-form", burning, {
    wording: new RegExp(`^a creature that[^.]*${STRUCK.source}|^${AT_TURN.source}`),
  }),
  trait("regeneration", regeneration, {
    wording: /^[^.,]* regains \d+ hp at the start of/,
    heeds:
      /at the start of|if \w+ has at least 1 hp$|if \w+ (?:has at least 1 hp and )?(?:isn't|is not) in (?:direct )?sunlight.*|if [^.,]* takes [a-z, ]+ damage[^.]* doesn't function (?:at the start of|on) [^.]* next turn/,
  }),
  trait("relentless relentless-endurance", relentless),
  trait("barbed-hide", barbs),
  trait("aura-of-authority", authority),
  trait("freeze", weakness("cold", { speedBonus: -20 })),
  trait("aversion-of-fire aversion-to-fire", weakness("fire", { rolls: [{ on: "attack", mode: "disadvantage" }] })),
];
