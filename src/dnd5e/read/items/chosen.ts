/** Abilities that the creature chooses to use: actions of any cost, and reactions. */
import type { Impact, Trigger } from "../../../engine/model/ability.js";
import type { Action } from "../../../engine/model/action.js";
import { If, Then } from "../../../engine/model/build.js";
import { dealsDamage, ofKind } from "../../../engine/model/parts.js";
import type { Modifier } from "../../../engine/rules/mechanics/modifier.js";
import type { Outcome } from "../../../engine/rules/mechanics/outcome.js";
import { amending, followUp, maneuverActions, SELF, variantOf } from "../catalogue/traits/building.js";
import type { ParsedAbility, Use } from "../grammar/parsed-ability.js";
import { narrowed } from "./automatic.js";
import type { ActionStem } from "./context.js";
import type { HostActivity } from "./host-item.js";
import { targetingOf } from "./targeting.js";
import type { MovementMode } from "../../../engine/model/vocabulary.js";

/** A creature that is held is within reach of whatever holds it, however long that is. */
const HELD_FEET = 30;

/** The creature's actions from these items, or all of them. */
export type ActionsOf = (items?: readonly string[]) => readonly Action[];

export interface Choice {
  readonly stem: ActionStem;
  readonly activity: HostActivity | undefined;
  readonly ability: ParsedAbility;
  readonly impacts: readonly Impact[];
  /** Where the impacts come from the data, what kind of activity it is says whom they are for. */
  readonly helpful?: boolean;
  /** How the creature gets about. */
  readonly mode?: MovementMode;
}

function isBoon(modifier: Modifier): boolean {
  if (modifier.kind === "ac") return modifier.bonus > 0;
  if (modifier.kind === "speed") return (modifier.feet ?? 0) > 0 || (modifier.factor ?? 0) > 1;
  if (modifier.kind !== "roll") return ["resistance", "immunity", "rider", "sense"].includes(modifier.kind);
  const raises = modifier.mode ? modifier.mode === "advantage" : !modifier.bonus?.startsWith("-");
  return raises !== (modifier.on === "attacked");
}

function isHelpful({ test, outcomes }: Impact): boolean {
  const helps = (outcome: Outcome): boolean =>
    outcome.kind === "effect"
      ? (outcome.effect.conditions ?? []).every((each) => each === "invisible") &&
        (outcome.effect.modifiers ?? []).every(isBoon)
      : ["heal", "temporaryHp", "cure"].includes(outcome.kind);
  return !test && outcomes.every(helps);
}

function requiring(action: Action, { self, target, priorAction }: ParsedAbility): Action {
  const [mine, theirs] = [[...(action.requires?.self ?? []), ...self], amending(action.requires?.target, target)];
  const requires = {
    ...action.requires,
    ...(theirs.length > 0 && { target: theirs }),
    ...(mine.length > 0 && { self: mine }),
    ...(priorAction && { priorAction }),
  };
  return Object.keys(requires).length > 0 ? { ...action, requires } : action;
}

export function actionOf({ stem, activity, ability, impacts, helpful }: Choice): Action {
  const { target, teleport, movement, concentration } = ability;
  const onOthers = impacts.filter(({ on }) => on !== "self");
  const isHeld = target.some((each) => each.kind === "grappled" && !each.not && !each.who);
  const aim = isHeld && !ability.aim.area ? { within: HELD_FEET, ...ability.aim } : ability.aim;
  const isFriendly = helpful ?? (Boolean(aim.ally) || (onOthers.length > 0 && onOthers.every(isHelpful)));
  // So many chosen creatures within an area are no more than so many within its size.
  const aimed = targetingOf(
    activity,
    isFriendly,
    aim.count ? { ...aim, area: undefined, within: aim.within ?? aim.area?.size } : aim,
  );
  const counted = aim.single && aimed.type === "creatures" ? { ...aimed, count: aim.count ?? aimed.count } : aimed;
  const isAimed = onOthers.length > 0 || (impacts.length === 0 && aim.single !== undefined);
  const targeting = isAimed ? counted : teleport ? ({ type: "teleport", range: teleport } as const) : SELF;
  const action = {
    ...stem,
    targeting,
    impacts,
    ...(movement && { movement }),
    ...(concentration && { concentration }),
  };
  if (targeting.type !== "area") return requiring(action, ability);
  // An area catches everyone, so its limits decide who suffers and not whether it can be used.
  const limited = impacts.map((impact) => (impact.on === "self" ? impact : narrowed(impact, target)));
  return requiring({ ...action, impacts: limited }, { ...ability, target: [] });
}

export function optionsOf({ items, kind, onSelf }: Use, actionsOf: ActionsOf): Action[] {
  const fits = ({ attack, spellLevel, cost }: Action): boolean => {
    if (kind === "cantrip" || kind === "spell")
      return cost === "action" && (kind === "spell" ? spellLevel !== undefined : spellLevel === 0);
    if (items) return cost === "action" || (cost === "bonus" && !attack);
    return (
      cost === "action" &&
      spellLevel === undefined &&
      attack !== undefined &&
      (!kind || (kind === "weapon" ? attack.weapon : attack.kind === kind))
    );
  };
  return actionsOf(items)
    .filter(fits)
    .map((action) => (onSelf ? { ...action, targeting: SELF } : action));
}

/** The other action at this feature's price. An attack keeps its own id, so that what rides on it still does. */
function borrowed(action: Action, stem: ActionStem): Action {
  const spends = [...(stem.spends ?? []), ...(action.spends ?? [])];
  return { ...variantOf(action, stem.key), cost: stem.cost, ...(spends.length > 0 && { spends }) };
}

/** A reaction to being hit is offered with the damage of that hit. */
function afterDamage(when: Trigger): Trigger {
  const wanted = when.if ?? [];
  const byAttack = ofKind(wanted, "attack") ? [] : [If.any([If.attack("melee")], [If.attack("ranged")])];
  return when.event === "struck" ? { ...when, event: "damaged", if: [...wanted, ...byAttack] } : when;
}

/** A move that a reaction allows is used to get away. */
function retreatIn({ ability: { movement }, mode = "walk" }: Choice): Impact[] {
  return movement ? [{ on: "self", outcomes: [{ kind: "retreat", mode, ...movement }] }] : [];
}

function reactionsOf(choice: Choice, when: Trigger, actionsOf: ActionsOf): Action[] | undefined {
  const { stem, ability } = choice;
  const impacts = [...choice.impacts, ...retreatIn(choice)];
  const [use, ...more] = ability.uses;
  if (ability.maneuvers ?? (more.length > 0 && !ability.either)) return undefined;
  const own = { ...actionOf({ ...choice, ability: { ...ability, movement: undefined }, impacts }), when };
  if (ability.teleport && own.targeting.type === "area" && !use) {
    // What happens where it lands is an action of its own, which follows the leap.
    const arrival = {
      ...own,
      key: `${stem.key}.arrival`,
      when: undefined,
      spends: undefined,
      impacts: own.impacts.filter(({ on }) => on !== "self"),
    };
    const outcomes = [
      ...impacts.flatMap((impact) => (impact.on === "self" ? impact.outcomes : [])),
      Then.use(arrival.key),
    ];
    return [
      { ...own, targeting: { type: "teleport", range: ability.teleport }, impacts: [{ on: "self", outcomes }] },
      arrival,
    ];
  }
  const near = ofKind(when.if, "within")?.feet ?? ability.aim.within;
  if (own.targeting.type === "creatures" && ability.aim.within !== undefined && !ability.zone) return undefined;
  if (!use) {
    if (ability.movement?.approach || (impacts.length === 0 && !ability.teleport && ability.adjustments.length === 0))
      return undefined;
    const isAimed = own.targeting.type === "creatures" || impacts.length + (ability.teleport ?? 0) === 0;
    return [
      isAimed && near ? { ...own, targeting: { type: "creatures", affects: "enemy", range: near, count: 1 } } : own,
    ];
  }
  const options = ability.uses.flatMap((each) => optionsOf(each, actionsOf));
  const [first] = options;
  if (!first || (use.count ?? 1) > 1 || ability.movement) return undefined;
  if (impacts.length === 0 && !ability.teleport)
    return options.map((action) => requiring({ ...borrowed(action, stem), id: stem.id, when }, ability));
  const retort: Action = { ...first, key: `${stem.key}.retort`, cost: "reaction" };
  const strike = use.sameTarget ? Then.if(If.is("foiled"), Then.use(retort.key)) : Then.use(retort.key);
  return [
    { ...own, impacts: [{ on: "self", outcomes: [...impacts.flatMap(({ outcomes }) => outcomes), strike] }] },
    retort,
  ];
}

function withUses(choice: Choice, actionsOf: ActionsOf): Action[] | undefined {
  const { stem, ability, impacts } = choice;
  const { uses, either, movement, teleport, maneuvers } = ability;
  const own = actionOf({ ...choice, ability: { ...ability, target: [] } });
  const options = uses.flatMap((use) => optionsOf(use, actionsOf));
  const [use] = uses;
  if (
    !use ||
    options.length === 0 ||
    maneuvers ||
    (uses.length > 1 && !either) ||
    uses.some(({ count = 1 }) => count > 2)
  )
    return undefined;
  if (ability.onUse) {
    const renamed = (attack: Action): Action => ({ ...borrowed(attack, stem), id: stem.id, name: stem.name });
    return options.map((attack) =>
      requiring(
        {
          ...renamed(attack),
          // The limit on whom else it may grapple does not hold for the one that it already does.
          requires: {
            ...attack.requires,
            target: attack.requires?.target?.filter(({ kind }) => kind !== "holdsFewer"),
          },
          ...(movement && { movement }),
          impacts: [...attack.impacts.filter(dealsDamage), ...impacts],
        },
        ability,
      ),
    );
  }
  const direct = options.map((action) =>
    requiring({ ...borrowed(action, stem), ...(movement && !either && { movement }) }, ability),
  );
  const after = (ids: readonly string[]): Action[] =>
    options.map((action) =>
      requiring(followUp(action, stem.id, { priorAction: { ids } }), { ...ability, priorAction: undefined }),
    );
  if (use.count === 2)
    return uses.length > 1 || movement || teleport || impacts.length > 0
      ? undefined
      : [...direct.map((action) => ({ ...action, id: stem.id })), ...after([stem.id])];
  if (!movement && !teleport && impacts.length === 0) return direct;
  if (either) return [...direct, own];
  return use.first && impacts.length === 0 && movement ? direct : [...direct, own, ...after([stem.id])];
}

function actionsFor(choice: Choice, actionsOf: ActionsOf): Action[] | undefined {
  const { stem, ability, impacts } = choice;
  const { trigger, zone, aim, uses, maneuvers, movement, teleport } = ability;
  if (stem.cost === "reaction") {
    const [event] = zone ?? [];
    const within = aim.within ?? aim.area?.size;
    if (trigger) return reactionsOf(choice, afterDamage(trigger), actionsOf);
    if (!event || event === "enter" || within === undefined) return undefined;
    const single = { ...ability, aim: { within, single: true, sight: aim.sight } };
    return reactionsOf({ ...choice, ability: single }, { event, whose: "anyone", if: [If.within(within)] }, actionsOf);
  }
  if (trigger ?? zone ?? ability.onHit) return undefined;
  if (uses.length > 0) return withUses(choice, actionsOf);
  const own = actionOf(choice);
  if (teleport && own.targeting.type !== "teleport") return undefined;
  if (!maneuvers) return impacts.length + ability.adjustments.length > 0 || (movement ?? teleport) ? [own] : undefined;
  if (movement ?? teleport ?? impacts.length > 0) {
    const afterwards = maneuverActions({ ...stem, spends: [] }, maneuvers.flat());
    return [own, ...afterwards.map((action) => followUp(action, stem.id, { priorAction: { ids: [stem.id] } }))];
  }
  return maneuvers.flatMap((together) =>
    together.length > 1
      ? { ...own, maneuvers: together }
      : maneuverActions(stem, together).map((action) => requiring(action, ability)),
  );
}

export function adjusted(action: Action, { adjustments }: ParsedAbility): Action[] {
  return adjustments.reduce((actions, adjust) => actions.flatMap((each) => adjust(each)), [action]);
}

/** Nothing, if the engine has no way to play it. */
export function chosenOf(choice: Choice, actionsOf: ActionsOf): Action[] | undefined {
  const { ability, stem } = choice;
  const once = ability.oncePerRound ?? (ability.oncePerTurn && stem.cost === "free");
  return actionsFor(choice, actionsOf)
    ?.map((action) => (once && action.cost === stem.cost ? { ...action, oncePerRound: true } : action))
    .flatMap((action) => adjusted(action, ability));
}
