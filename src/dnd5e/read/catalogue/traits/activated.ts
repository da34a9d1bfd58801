/** Features that a creature chooses to use, and whose rules its data does not hold. */
import type { Action, Maneuver } from "../../../../engine/model/action.js";
import {
  damageOf,
  dragging,
  followUp,
  FOR_A_MINUTE,
  gaining,
  maneuverActions,
  numberIn,
  PARTLY,
  recklessly,
  type Rules,
  rulesOf,
  selfAction,
  spreadOf,
  THIS_TURN,
  trait,
  variantOf,
} from "./building.js";
import type { CreatureFacts, ItemFacts, Reading, TraitPlugin } from "./plugin.js";
import { Grant, If, Save, Then, Until } from "../../../../engine/model/build.js";
import { damageIn } from "../../../../engine/model/parts.js";
import type { Zone } from "../../../../engine/rules/mechanics/modifiers/zone.js";
import { outcomesOfRolled } from "../../items/rolls.js";

/** What each slot level above the first adds to Divine Eminence. */
const EMINENCE_STEP = "d6";

/** A shape that keeps the creature's statistics, or is that of a lesser creature, is a disguise and no way to fight. */
const DISGUISE =
  /statistics[^.]* are the same|retaining its game statistics|challenge rating (?:no higher than|equal to or less than) its own/;

/** A placed area is centred on a corner of the grid, so this is as near as it gets to its maker. */
const CLOUD_OFFSET_FEET = 5;

function grants(...maneuvers: Maneuver[]): TraitPlugin["read"] {
  // A character's feature has one activity for each maneuver, which only posts a card.
  return (item) => ({
    actions: maneuverActions(
      selfAction(item, "bonus", item.activities.length > 1 ? { source: undefined } : {}),
      maneuvers,
    ),
  });
}

function vanishing(item: ItemFacts): Reading | undefined {
  const cost = item.activities[0]?.cost;
  if (item.activities[0]?.type !== "utility" || (cost !== "action" && cost !== "bonus")) return undefined;
  const impact = gaining(item, { conditions: ["invisible"] }, [
    Until.after("attacks"),
    Until.after("casts"),
    Until.concentration(),
  ]);
  return { actions: [selfAction(item, cost, { impacts: [impact], concentration: true, magical: true })] };
}

function divineEminence(item: ItemFacts, { slots }: CreatureFacts): Reading | undefined {
  const [part] = damageIn(damageOf(item));
  if (!part) return undefined;
  const actions = slots.map(({ key, level }): Action => {
    const formula = level > 1 ? `${part.formula} + ${level - 1}${EMINENCE_STEP}` : part.formula;
    const impact = { if: [If.attack("weapon"), If.attack("melee")], outcomes: [Then.damage([{ ...part, formula }])] };
    const impacts = [gaining(item, { modifiers: [Grant.rider(impact)] }, THIS_TURN)];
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
  const impacts = [
    { outcomes: [Then.effect({ ...rulesOf(item, { modifiers: [...rolls.map(Grant.roll)] }), ends: FOR_A_MINUTE })] },
  ];
  return {
    actions: [selfAction(item, "action", { targeting: { type: "area", area, range: 0, affects: "ally" }, impacts })],
  };
}

/** Darkness that moves with the creature. */
function darknessAura(item: ItemFacts): Reading {
  const area = { shape: "emanation", size: numberIn(item, /(\d+) feet/) ?? 15, ...spreadOf(item) } as const;
  const impacts = [
    gaining(item, { modifiers: [Grant.zone({ area, affects: "any", events: [], darkness: true })] }, [
      Until.concentration(),
    ]),
  ];
  return { actions: [selfAction(item, "action", { impacts, concentration: true, magical: true })] };
}

/** A cloud that stays where the creature stood. */
function cloud(item: ItemFacts, zone: Pick<Zone, "events" | "impacts" | "obscures">): Action {
  const area = { shape: "sphere", size: numberIn(item, /(\d+) feet/) ?? 10, ...spreadOf(item) } as const;
  const impacts = [gaining(item, { modifiers: [Grant.zone({ area, affects: "any", ...zone })] }, FOR_A_MINUTE)];
  return selfAction(item, "action", {
    targeting: { type: "area", area, range: CLOUD_OFFSET_FEET, affects: "any" },
    impacts,
  });
}

function inkCloud(item: ItemFacts): Reading | undefined {
  if (item.activities[0]?.cost !== "action") return undefined;
  const away = maneuverActions({ key: item.itemId, id: item.id, name: item.name, cost: "bonus" }, ["dash"]);
  const requires = { priorAction: { ids: [item.id] } };
  const ink = { ...cloud(item, { events: [], obscures: true }), requires: { self: [If.inWater("self")] } };
  return { actions: [ink, ...away.map((dash) => ({ ...dash, requires }))] };
}

function fetidCloud(item: ItemFacts): Reading | undefined {
  const rules = {
    conditions: ["poisoned"],
    modifiers: [Grant.feature("slowed"), Grant.feature("no-reactions")],
  } as const;
  const effects = [
    {
      ...rulesOf({ ...item, id: `${item.id}-poisoned` }, rules),
      ends: [Until.turn("bearer", "start")],
    },
  ];
  const dc = item.activities[0]?.dc;
  return dc
    ? {
        actions: [
          cloud(item, {
            events: ["turn-start"],
            impacts: [{ test: Save.against("con", dc), outcomes: effects.map(Then.effect) }],
          }),
        ],
      }
    : undefined;
}

/** The blast at the place that it leaves comes first, and the teleport follows. */
function deathlyTeleport(item: ItemFacts): Reading | undefined {
  const [range, size] = [numberIn(item, /up to (\d+) feet/), numberIn(item, /within (\d+) feet/)];
  const damage = damageOf(item);
  if (!range || !size || !damage) return undefined;
  const targeting = { type: "area", area: { shape: "emanation", size }, range: 0, affects: "any" } as const;
  const blast = selfAction(item, "legendary", { targeting, impacts: [damage] });
  const jump: Action = { ...blast, targeting: { type: "teleport", range }, impacts: [], spends: [], source: undefined };
  return { actions: [blast, followUp(jump, item.id, { priorAction: { ids: [item.id] } })] };
}

/** A boon for itself or one ally, on top of any temporary HP in the item's data. */
function boon(rules: Rules, edge: "start" | "end"): TraitPlugin["read"] {
  return (item) => {
    const [activity] = item.activities;
    if (!activity) return undefined;
    const effects = [{ ...rulesOf(item, rules), ends: [Until.turn("source", edge)] } as const];
    const { temporaryHp, source } = activity;
    const action = selfAction(item, activity.cost, {
      targeting: { type: "creatures", affects: "ally", range: numberIn(item, /within (\d+) feet/) ?? 60, count: 1 },
      impacts: [
        {
          outcomes: [...outcomesOfRolled({ temporaryHp }), ...effects.map(Then.effect)],
          ...(temporaryHp && { source }),
        },
      ],
      ...(item.text.includes("can't take this action again") && { oncePerRound: true }),
    });
    return { actions: [action] };
  };
}

export const ACTIVATED_TRAITS: readonly TraitPlugin[] = [
  trait("nimble-escape", grants("disengage", "hide")),
  trait("cunning-action", grants("dash", "disengage", "hide")),
  trait("reckless reckless-attack", (item) => ({ actions: [recklessly(selfAction(item, "free"))] })),
  trait("invisibility invisible-passage vanish", vanishing),
  trait("divine-eminence", divineEminence),
  trait("leadership", leadership),
  trait("ink-cloud", inkCloud),
  trait("fetid-cloud", fetidCloud, { rules: "2014" }),
  trait("deathly-teleport", deathlyTeleport),
  trait("abduct", () => ({ amend: dragging })),
  trait("deadly-leap", ({ uses, doubt }) => ({
    actions: uses
      .map((leap): Action => ({
        ...leap,
        requires: { self: [If.not(If.has(["grappled", "restrained", "prone"], "self"))] },
      }))
      .filter(({ impacts }) => impacts.length > 0),
    unread: doubt ?? PARTLY,
  })),
  trait("darkness-aura", darknessAura),
  trait("shimmering-shield", boon({ modifiers: [Grant.ac(2)] }, "end")),
  trait("war-cry", boon({ modifiers: [Grant.roll({ on: "attack", mode: "advantage" })] }, "start")),
  // Each roar is louder than the last, and only the first can be chosen freely.
  trait("roar", ({ uses }) => (uses.length > 1 ? { actions: uses.slice(0, 1), unread: PARTLY } : undefined)),
  trait("shapechanger shape-shift change-shape", ({ text }) =>
    DISGUISE.test(text) && !text.includes("mist") ? { ignored: true } : undefined,
  ),
];
