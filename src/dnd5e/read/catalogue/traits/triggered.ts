/** Traits that go off by themselves: auras, death bursts and burning hides. */
import { damageOf, rulesOf, spreadOf, trait } from "./building.js";
import type { ItemFacts, Reading, TraitPlugin } from "./plugin.js";
import type { Area } from "../../../../engine/board/types.js";
import type { Impact } from "../../../../engine/model/ability.js";
import { Grant } from "../../../../engine/model/build.js";
import { endurance, thorns } from "../../../../engine/model/idioms.js";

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

/** A trait in one edition can be an action in the other. */
function aura(item: ItemFacts): Reading | undefined {
  const burst = burstOf(item);
  if (!burst || item.uses.some(({ cost }) => cost !== "free")) return undefined;
  const { area, chosen, impact } = burst;
  const zone = Grant.zone({ area, affects: chosen ? "enemy" : "any", events: ["turn-start"], impacts: [impact] });
  return { traits: [rulesOf(item, { modifiers: [zone] })], unread: item.doubt };
}

/** Damage to whoever strikes it. */
function burning(item: ItemFacts): Reading | undefined {
  const burst = burstOf(item);
  const damage = burst?.impact.test ? burst.impact : damageOf(item);
  return damage && { traits: [rulesOf(item, { modifiers: [thorns(damage)] })], unread: item.doubt };
}

function relentless(item: ItemFacts): Reading | undefined {
  if (!item.resource) return undefined;
  return { traits: [rulesOf(item, { modifiers: [endurance(item.resource)] })] };
}

export const TRIGGERED_TRAITS: readonly TraitPlugin[] = [
  trait("death-burst death-throes", deathBurst),
  trait("stench fear-aura horrific-appearance vile-appearance aberrant-ground petrifying-gaze", aura),
  trait("heated-body", burning),
  trait("relentless relentless-endurance", relentless),
];
