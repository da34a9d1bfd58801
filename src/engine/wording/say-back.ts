/** Any ability in plain words, made from its data alone, so that a GM can hold it against the stat block. */
import { message, type Message } from "../message.js";
import type { Action, Targeting } from "../model/action.js";
import type { EffectRules } from "../model/effect.js";
import { nameOfAction, nameOfEffect } from "../rules/creature/names.js";
import { joinFormulas } from "../rules/odds/d20.js";
import { sayRules } from "./effects.js";
import { sayRequirements, sayTrigger } from "./requirements.js";
import { type Repertoire, sayImpacts } from "./impacts.js";
import { joined, sayArea, withSign, words } from "./phrases.js";

function sayAim(targeting: Targeting): Message {
  switch (targeting.type) {
    case "self":
      return words("aim.self");
    case "teleport": {
      const teleport = words("aim.teleport", { feet: targeting.range });
      return targeting.beside ? words("aim.beside", { teleport, feet: targeting.beside }) : teleport;
    }
    case "area": {
      const { affects, area, range } = targeting;
      return words(range > 0 ? "aim.placed" : "aim.area", {
        affects: words(`affects.${affects}`),
        area: sayArea(area),
        feet: range,
      });
    }
    case "creatures": {
      const { affects, range, longRange, count } = targeting;
      const aim = words("aim.creatures", { affects: words(`affects.${affects}`), feet: range, count });
      return longRange ? words("aim.longRange", { aim, feet: longRange }) : aim;
    }
  }
}

const PRIOR_ACTIONS = { any: "action.follows", hit: "action.followsHit", kill: "action.followsKill" } as const;

/** `actions` are those of the same creature. */
export function sayAction(action: Action, actions: Repertoire): Message {
  const { when, requires, attack, impacts, spellLevel, spends = [], maneuvers = [], movement } = action;
  const cost = words(`cost.${action.cost}`);

  const wanted = [...(requires?.self ?? []), ...(requires?.target ?? [])];
  const [hit, miss] = [impacts.filter(({ onMiss }) => !onMiss), impacts.filter(({ onMiss }) => onMiss)];
  const sentences = [
    when ? words("action.when", { cost, when: sayTrigger(when) }) : cost,
    spellLevel !== undefined && words("action.spell", { level: spellLevel }),
    action.concentration && words("action.concentration"),
    spends.length > 0 && words("action.spends", { amount: Math.max(...spends.map(({ amount }) => amount)) }),
    action.oncePerRound && words("action.oncePerRound"),
    action.oncePerFight && words("action.oncePerFight"),
    action.routineOnly && words("action.routineOnly"),
    requires?.priorAction && words(PRIOR_ACTIONS[requires.priorAction.outcome ?? "any"]),
    wanted.length > 0 && words("action.only", { wanted: sayRequirements(wanted) }),
    sayAim(action.targeting),
    attack && words(`action.${attack.kind}`, { bonus: joinFormulas(withSign(attack.bonus), attack.bonusDice) ?? "" }),
    hit.length > 0 && words(attack ? "action.hit" : "action.effect", { impacts: sayImpacts(hit, actions) }),
    miss.length > 0 && words("action.miss", { impacts: sayImpacts(miss, actions) }),
    action.takesFeet && words("action.takesFeet", { feet: action.takesFeet }),
    movement && words("action.movement", { feet: movement.feet }),
    ...maneuvers.map((id) => (id === "extra-action" ? words("action.extraAction") : message(`Action.${id}`))),
  ];
  return words("named", {
    name: nameOfAction(action),
    rules: joined(
      "sentences",
      sentences.flatMap((sentence) => sentence || []),
    ),
  });
}

export function sayTrait(trait: EffectRules, actions: Repertoire): Message {
  return words("named", { name: nameOfEffect(trait), rules: sayRules(trait, actions) });
}
