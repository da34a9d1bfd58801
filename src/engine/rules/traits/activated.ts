/** Features that a creature chooses to use, and whose rules its data does not hold. */
import type { Action, Maneuver } from "../action.js";
import {
  damageOf,
  followUp,
  FOR_A_MINUTE,
  gaining,
  isCalled,
  isWeaponAttack,
  layerOf,
  maneuverActions,
  numberIn,
  PARTLY,
  selfAction,
  THIS_TURN,
  trait,
  UNTIL_NEXT_TURN,
  variantOf,
  type Rules,
} from "./building.js";
import type { CreatureFacts, ItemFacts, Reading, TraitPlugin } from "./plugin.js";

/** What each slot level above the first adds to Divine Eminence. */
const EMINENCE_STEP = "d6";

/** A shape that keeps the creature's statistics, or is that of a lesser creature, is a disguise and no way to fight. */
const DISGUISE =
  /statistics[^.]* are the same|retaining its game statistics|challenge rating (?:no higher than|equal to or less than) its own/;

function grants(...maneuvers: Maneuver[]): TraitPlugin["read"] {
  // A character's feature has one activity for each maneuver, which only posts a card.
  return (item) => ({
    actions: maneuverActions(
      selfAction(item, "bonus", item.activities.length > 1 ? { source: undefined } : {}),
      maneuvers,
    ),
  });
}

function rampage(item: ItemFacts, { rules, speeds }: CreatureFacts): Reading {
  const priorAction = { attackKind: "melee", outcome: "kill" } as const;
  const movement = { feet: Math.floor(speeds.walk / 2) };
  return {
    actions: [selfAction(item, "bonus", { movement, requires: { priorAction } })],
    extend: (actions) =>
      actions
        .filter((action) => isWeaponAttack(action) && isCalled(action, "bite"))
        .map((bite) => followUp(bite, item.id, { priorAction: { ids: [item.id] } })),
    // In 2024 any damage to a Bloodied creature sets it off, of which a kill is the case that can be seen.
    unread: rules === "2024" ? PARTLY : undefined,
  };
}

function reckless(item: ItemFacts): Reading {
  const rolls = [
    { on: "attack", mode: "advantage", when: { weapon: true, attackKind: "melee" } },
    { on: "attacked", mode: "advantage" },
  ] as const;
  return { actions: [selfAction(item, "free", { impacts: [gaining(item, { rolls }, UNTIL_NEXT_TURN)] })] };
}

function vanishing(item: ItemFacts): Reading | undefined {
  const cost = item.activities[0]?.cost;
  if (item.activities[0]?.type !== "utility" || (cost !== "action" && cost !== "bonus")) return undefined;
  const impact = gaining(item, { conditions: ["invisible"] }, { on: ["attacks", "casts"], concentration: true });
  return { actions: [selfAction(item, cost, { impacts: [impact], concentration: true, magical: true })] };
}

function divineEminence(item: ItemFacts, { slots }: CreatureFacts): Reading | undefined {
  const [part] = damageOf(item)?.damage ?? [];
  if (!part) return undefined;
  const actions = slots.map(({ key, level }): Action => {
    const formula = level > 1 ? `${part.formula} + ${level - 1}${EMINENCE_STEP}` : part.formula;
    const impact = { when: { weapon: true, attackKind: "melee" }, damage: [{ ...part, formula }] } as const;
    const impacts = [gaining(item, { triggers: [{ event: "hit", impact }] }, THIS_TURN)];
    return variantOf(selfAction(item, "bonus", { impacts, spends: [{ resource: key, amount: 1 }] }), key);
  });
  return { actions };
}

/** Played on the allies who are near when it is used, for its whole minute. */
function leadership(item: ItemFacts): Reading {
  const rolls = [
    { on: "attack", bonus: "1d4" },
    { on: "save", bonus: "1d4" },
  ] as const;
  const area = { shape: "emanation", size: numberIn(item, /within (\d+) feet/) ?? 30 } as const;
  const impacts = [{ effects: [{ ...layerOf(item, { rolls }), ends: FOR_A_MINUTE }] }];
  return {
    actions: [selfAction(item, "action", { targeting: { type: "area", area, range: 0, affects: "ally" }, impacts })],
  };
}

/** A boon for itself or one ally, on top of any temporary HP in the item's data. */
function boon(rules: Rules, edge: "start" | "end"): TraitPlugin["read"] {
  return (item) => {
    const [activity] = item.activities;
    if (!activity) return undefined;
    const effects = [{ ...layerOf(item, rules), ends: { turn: { of: "source", edge, count: 1 } } } as const];
    const { temporaryHp, source } = activity;
    const action = selfAction(item, activity.cost, {
      targeting: { type: "creatures", affects: "ally", range: numberIn(item, /within (\d+) feet/) ?? 60, count: 1 },
      impacts: [{ effects, ...(temporaryHp && { temporaryHp, source }) }],
      ...(item.text.includes("can't take this action again") && { oncePerRound: true }),
    });
    return { actions: [action] };
  };
}

export const ACTIVATED_TRAITS: readonly TraitPlugin[] = [
  trait("nimble-escape", grants("disengage", "hide")),
  trait("cunning-action", grants("dash", "disengage", "hide")),
  trait("aggressive", (item, { speeds }) => ({
    actions: [selfAction(item, "bonus", { movement: { feet: speeds.walk, approach: true } })],
  })),
  trait("rampage", rampage),
  trait("reckless reckless-attack", reckless),
  trait("invisibility invisible-passage vanish", vanishing),
  trait("divine-eminence", divineEminence),
  trait("leadership", leadership),
  trait("shimmering-shield", boon({ ac: 2 }, "end")),
  trait("war-cry", boon({ rolls: [{ on: "attack", mode: "advantage" }] }, "start")),
  // Each roar is louder than the last, and only the first can be chosen freely.
  trait("roar", ({ uses }) => (uses.length > 1 ? { actions: uses.slice(0, 1), unread: PARTLY } : undefined)),
  trait("shapechanger shape-shift change-shape", ({ text }) =>
    DISGUISE.test(text) && !text.includes("mist") ? { ignored: true } : undefined,
  ),
];
