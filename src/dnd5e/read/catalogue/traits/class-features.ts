/** The class features that decide how dangerous a character is. */
import { message } from "../../../../engine/message.js";
import type { Action } from "../../../../engine/model/action.js";
import {
  followUp,
  FOR_A_MINUTE,
  gaining,
  isWeaponAttack,
  maneuverActions,
  modifierOf,
  moreOfTheSame,
  PARTLY,
  selfAction,
  trait,
  TURNS_UNDEAD,
  variantOf,
  withEffects,
  withImpacts,
} from "./building.js";
import type { CreatureFacts, ItemFacts, Reading, TraitPlugin } from "./plugin.js";
import { Grant, If, Save, Then, Until } from "../../../../engine/model/build.js";
import { damageIn, effectsIn, healingIn, imposes } from "../../../../engine/model/parts.js";
import { turning } from "../../../../engine/model/compulsions.js";

const ATTACKS_BY_FEATURE = { "three-extra-attacks": 4, "two-extra-attacks": 3, "extra-attack": 2 } as const;
/** Lay on Hands is offered in these amounts, since every number up to the pool would be an action of its own. */
const HEALING_AMOUNTS = [1, 5, 15, 40];
const TOUCH = { type: "creatures", affects: "ally", range: 5, count: 1 } as const;

function isUnarmedStrike({ id, cost, attack }: Action): boolean {
  return id === "unarmed-strike" && cost === "action" && attack !== undefined;
}

function extraAttack(item: ItemFacts, creature: CreatureFacts): Reading {
  const [best, attacks] = Object.entries(ATTACKS_BY_FEATURE).find(([id]) => creature.identifiers.includes(id)) ?? [];
  if (best !== item.id || !attacks) return {};
  // The fighter of 2014 has one feature, which grows with the class.
  const level = creature.rules === "2014" ? Number(creature.resolve("@classes.fighter.levels")) : 0;
  const count = Math.max(attacks, level >= 20 ? 4 : level >= 11 ? 3 : 0);
  const fits = (action: Action): boolean => action.cost === "action" && isWeaponAttack(action);
  return { routinesOf: (actions) => [{ slots: [{ options: actions.filter(fits).map(({ key }) => key), count }] }] };
}

function rage(item: ItemFacts, creature: CreatureFacts): Reading {
  const bonus = String(Number(creature.resolve("@scale.barbarian.rage-damage")) || 2);
  const rules = {
    modifiers: [
      Grant.resistance(["bludgeoning", "piercing", "slashing"].map((type) => ({ type }))),
      Grant.roll({ on: "save", mode: "advantage", if: [If.saveOf("str")] }),
      Grant.feature("no-spells"),
    ],
  } as const;
  const impacts = [gaining({ id: "rage", name: item.name }, rules, FOR_A_MINUTE)];
  return {
    actions: [selfAction(item, "bonus", { impacts })],
    amend: (action) =>
      isWeaponAttack(action) && action.attack?.kind === "melee"
        ? withImpacts(action, { if: [If.bears("rage")], outcomes: [Then.damage(moreOfTheSame(action, bonus))] })
        : action,
  };
}

function martialArts(item: ItemFacts, { rules }: CreatureFacts): Reading {
  const requires = rules === "2014" ? { requires: { priorAction: { weapon: true } } } : {};
  return {
    extend: (actions) =>
      actions.filter(isUnarmedStrike).map((strike) => ({ ...variantOf(strike, item.id), cost: "bonus", ...requires })),
  };
}

/** The first strike pays for the flurry, and the second follows it. */
function flurry(item: ItemFacts, { rules }: CreatureFacts): Reading | undefined {
  const spends = item.activities.find((activity) => activity.spends)?.spends;
  if (!spends) return undefined;
  const id = "flurry-of-blows";
  const requires = rules === "2014" ? { requires: { priorAction: { weapon: true } } } : {};
  const freeSteps =
    rules === "2024"
      ? maneuverActions(selfAction(item, "bonus", { spends: [], source: undefined }), ["dash", "disengage"])
      : [];
  return {
    actions: [...freeSteps, ...maneuverActions(selfAction(item, "bonus", { spends, source: undefined }), ["dodge"])],
    extend: (actions) =>
      actions
        .filter(isUnarmedStrike)
        .flatMap((strike): Action[] => [
          { ...variantOf(strike, id), id, cost: "bonus", spends, ...requires },
          followUp(strike, `${id}-second`, { priorAction: { ids: [id] } }),
        ]),
  };
}

function stunningStrike(item: ItemFacts, { rules }: CreatureFacts): Reading | undefined {
  const { dc, spends, source } = item.activities[0] ?? {};
  if (!dc) return undefined;
  const ends = [rules === "2014" ? Until.turn("source", "end", 2) : Until.turn("source", "start")];
  const action = selfAction(item, "free", {
    targeting: { ...TOUCH, affects: "enemy" },
    impacts: [
      {
        test: Save.against("con", dc),
        outcomes: [Then.effect({ id: item.id, name: item.name, conditions: ["stunned"], ends })],
        source,
      },
    ],
    spends,
    requires: { priorAction: { weapon: true, attackKind: "melee", sameTarget: true, outcome: "hit" } },
  });
  return { actions: [action], unread: rules === "2024" ? PARTLY : undefined };
}

/** The feature of 2014. It spends the lowest slot, once a turn. */
function divineSmite(item: ItemFacts, { slots: [slot] }: CreatureFacts): Reading {
  if (!slot) return {};
  const damage = [{ formula: `${Math.min(slot.level + 1, 5)}d8`, type: "radiant", properties: ["mgc"] }];
  const impact = { oncePerTurn: item.id, spends: [{ resource: slot.key, amount: 1 }], outcomes: [Then.damage(damage)] };
  return {
    amend: (action) =>
      isWeaponAttack(action) && action.attack?.kind === "melee" ? withImpacts(action, impact) : action,
    unread: PARTLY,
  };
}

function layOnHands(item: ItemFacts, { rules }: CreatureFacts): Reading | undefined {
  const { resource } = item;
  if (!resource) return undefined;
  const actions = HEALING_AMOUNTS.map((amount) => {
    const rest = {
      targeting: TOUCH,
      impacts: [{ outcomes: [Then.heal(String(amount))] }],
      spends: [{ resource, amount }],
    };
    return variantOf(selfAction(item, rules === "2014" ? "action" : "bonus", rest), String(amount));
  });
  return { actions };
}

function secondWind(item: ItemFacts): Reading | undefined {
  const { healing, source } = item.activities[0] ?? {};
  return healing
    ? { actions: [selfAction(item, "bonus", { impacts: [{ outcomes: [Then.heal(healing)], source }] })] }
    : undefined;
}

/** Channel Divinity's save that frightens. Sear Undead is the same save with damage. */
function turnUndead({ uses }: ItemFacts, { rules }: CreatureFacts): Reading {
  const turned = turning(rules);
  const asTurning = (action: Action): Action => {
    const [impact] = action.impacts;
    if (!impact || !effectsIn(impact).some((effect) => imposes(effect, "frightened"))) return action;
    const ends = [...FOR_A_MINUTE, ...turned.ends];
    return {
      ...action,
      targeting: { type: "area", area: { shape: "emanation", size: 30 }, range: 0, affects: "enemy" },
      impacts: [withEffects(impact, (effect) => ({ ...effect, modifiers: turned.modifiers, ends }))],
      properties: [TURNS_UNDEAD],
      requires: { target: [If.type("undead")] },
    };
  };
  return { actions: uses.filter(({ impacts }) => impacts.length > 0).map(asTurning) };
}

function discipleOfLife(): Reading {
  const amend = (action: Action): Action => {
    const { spellLevel, impacts } = action;
    return spellLevel && impacts.some(healingIn)
      ? withImpacts(action, { outcomes: [Then.heal(String(2 + spellLevel))] })
      : action;
  };
  return { amend };
}

function agonizingBlast(_: ItemFacts, { abilities }: CreatureFacts): Reading {
  const plain = ({ id, impacts }: Action): boolean =>
    id === "eldritch-blast" && !/[+-]/.test(damageIn(impacts[0])[0]?.formula ?? "");
  const bonus = String(modifierOf(abilities.cha));
  return {
    amend: (action) =>
      plain(action) ? withImpacts(action, { outcomes: [Then.damage(moreOfTheSame(action, bonus))] }) : action,
  };
}

export const CLASS_FEATURES: readonly TraitPlugin[] = [
  trait(Object.keys(ATTACKS_BY_FEATURE).join(" "), extraAttack),
  trait("rage", rage),
  trait("martial-arts", martialArts),
  trait("monks-focus ki", flurry),
  trait("stunning-strike", stunningStrike),
  trait("divine-smite", divineSmite),
  trait("lay-on-hands", layOnHands),
  trait("second-wind", secondWind),
  trait("action-surge", (item) => ({ actions: [selfAction(item, "free", { maneuvers: ["extra-action"] })] })),
  trait("channel-divinity-cleric channel-divinity-turn-undead sear-undead", turnUndead),
  // Their data alone would make them an action that is always at hand.
  trait("quivering-palm preserve-life", () => ({ unread: message("Reading.unknownTrait") })),
  trait("disciple-of-life", discipleOfLife),
  trait("agonizing-blast", agonizingBlast),
];
