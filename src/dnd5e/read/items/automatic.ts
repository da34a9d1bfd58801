/** Abilities that nobody chooses: what always holds, what an event or a creature's presence sets off, and riders. */
import type { Impact } from "../../../engine/model/ability.js";
import type { Action } from "../../../engine/model/action.js";
import { Grant } from "../../../engine/model/build.js";
import { withDamage } from "../../../engine/model/parts.js";
import type { Area } from "../../../engine/board/types.js";
import type { Spend } from "../../../engine/model/vocabulary.js";
import type { Modifier } from "../../../engine/rules/mechanics/modifier.js";
import type { Requirements } from "../../../engine/rules/mechanics/requirement.js";
import { followUp, moreOfTheSame, rulesOf, withImpacts } from "../catalogue/traits/building.js";
import type { Reading } from "../catalogue/traits/plugin.js";
import { countOfDeeds, isBlank, type ParsedAbility } from "../grammar/parsed-ability.js";
import { isAboutSelf, provided } from "../grammar/steps.js";
import type { HostItem } from "./host-item.js";
import { asDescribed } from "./targeting.js";
import { auraOf } from "../grammar/phrases/allies.js";

function asTrait({ identifier: id, name }: HostItem, rules: Parameters<typeof rulesOf>[1]): Reading {
  return { traits: [rulesOf({ id, name }, rules)] };
}

export function narrowed(impact: Impact, wanted: Requirements): Impact {
  return wanted.length === 0 ? impact : { ...impact, if: [...wanted, ...(impact.if ?? [])] };
}

/** Nothing, if it says anything but what is always true of the creature itself. */
export function standingOf(item: HostItem, ability: ParsedAbility): Reading | undefined {
  const outcomes = ability.outcomes.filter((outcome) => !isBlank(outcome));
  const lasting = outcomes.flatMap(({ lasting, when }) => lasting.map((each) => ({ ...each, when })));
  const isPlain =
    countOfDeeds({ ...ability, outcomes: [] }) === 0 &&
    outcomes.every(({ on, damage, others }) => on === "self" && !damage && others.length === 0) &&
    lasting.every(({ ends, periodic }) => !periodic && ends.length === 0);
  const conditions = lasting.flatMap((each) => (each.when.length > 0 ? [] : each.conditions));
  const modifiers = lasting.flatMap(({ conditions, modifiers, when: holds }, index) => {
    const rest = modifiers.filter((each) => !provided(each, holds));
    const rules = { id: `${item.identifier}-${index}`, name: item.name, conditions, modifiers: rest };
    const isWhole = holds.length === 0 || rest.length + conditions.length === 0;
    return [
      ...modifiers.flatMap((each) => provided(each, holds) ?? []),
      ...(isWhole ? [] : [holds.every(isAboutSelf) ? ({ kind: "while", holds, rules } as const) : undefined]),
    ];
  });
  if (!isPlain || !modifiers.every((each) => each !== undefined)) return auraOf(item, ability);
  return asTrait(item, { ...(conditions.length > 0 && { conditions }), ...(modifiers.length > 0 && { modifiers }) });
}

function areaOf({ aim }: ParsedAbility, { description }: HostItem): Area | undefined {
  if (aim.atPoint || aim.count || (aim.area && !["emanation", "sphere"].includes(aim.area.shape))) return undefined;
  const size = aim.area?.size ?? aim.within;
  return size === undefined ? undefined : asDescribed({ shape: "emanation", size }, description.value);
}

function zoneOf(item: HostItem, ability: ParsedAbility, impacts: readonly Impact[]): Modifier | undefined {
  const { zone: events, aim, self, target } = ability;
  const area = areaOf(ability, item);
  if (!area || !events || impacts.some(({ on }) => on === "self")) return undefined;
  const affects = aim.ally ? "ally" : aim.chosen ? "enemy" : "any";
  return Grant.zone({
    area,
    affects,
    events,
    impacts: impacts.map((impact) => narrowed(impact, [...self, ...target])),
  });
}

function triggeredOf(item: HostItem, ability: ParsedAbility, impacts: readonly Impact[]): Modifier | undefined {
  const { trigger, aim, self, target } = ability;
  if (!trigger) return undefined;
  const isOwn = impacts.every(({ on }) => on === "self");
  const hasCause = trigger.whose !== undefined || !["turn-start", "turn-end", "death"].includes(trigger.event);
  const targets = isOwn
    ? "self"
    : aim.single === false || aim.area
      ? areaOf(ability, item)
      : hasCause && aim.within === undefined && "cause";
  if (!targets) return undefined;
  const wanted = [...new Map([...(trigger.if ?? []), ...self].map((each) => [JSON.stringify(each), each])).values()];
  const side = aim.ally ? "ally" : aim.chosen ? "enemy" : undefined;
  const aimed = impacts.map(({ on, ...impact }): Impact => {
    if (on === "self") return isOwn ? narrowed(impact, target) : { on, ...impact };
    return { ...narrowed(impact, target), ...(side && { on: side }) };
  });
  return Grant.ability({ ...trigger, ...(wanted.length > 0 && { if: wanted }) }, targets, ...aimed);
}

/** The attacks that a hit lets the creature make against the same target. */
export function followUpsOf(
  item: HostItem,
  { uses }: ParsedAbility,
  follows: (action: Action) => boolean,
): Reading["extend"] {
  if (uses.length === 0) return undefined;
  return (actions) => {
    const priorAction = {
      ids: [...new Set(actions.filter(follows).map(({ id }) => id))],
      sameTarget: true,
      outcome: "hit",
    } as const;
    return uses.flatMap(({ items, sameTarget, cost = "free" }) =>
      actions
        .filter(
          (action) =>
            action.cost === "action" && action.attack && (items?.includes(action.source?.itemId ?? "") ?? true),
        )
        .map((attack) => ({ ...followUp(attack, item.identifier, { priorAction, target: sameTarget }), cost })),
    );
  };
}

function riderOf(item: HostItem, ability: ParsedAbility, impacts: readonly Impact[]): Reading | undefined {
  const { onHit, self, target, oncePerTurn, aim } = ability;
  if (!onHit || aim.area || aim.single === false) return undefined;
  const fits = ({ attack, source, spellLevel }: Action): boolean =>
    attack !== undefined &&
    spellLevel === undefined &&
    (onHit.items?.includes(source?.itemId ?? "") ?? true) &&
    onHit.if.every(
      (each) =>
        each.kind !== "attack" ||
        (each.by === "weapon" ? attack.weapon : each.by === attack.kind) !== Boolean(each.not),
    );
  const wanted = [...onHit.if.filter(({ kind }) => kind !== "attack"), ...self, ...target];
  const ridersOn = (attack: Action): Impact[] =>
    impacts.map((impact) =>
      withDamage({ ...narrowed(impact, wanted), ...(oncePerTurn && { oncePerTurn: item.identifier }) }, (parts) =>
        parts.flatMap((part) => (part.type ? part : moreOfTheSame(attack, part.formula))),
      ),
    );
  return {
    amend: (action) => (fits(action) ? withImpacts(action, ...ridersOn(action)) : action),
    extend: followUpsOf(item, ability, fits),
  };
}

/** Nothing, if the engine has no way to play it. */
export function automaticOf(
  item: HostItem,
  ability: ParsedAbility,
  told: readonly Impact[],
  spends: readonly Spend[],
): Reading | undefined {
  const { onHit, zone, uses, movement, teleport, maneuvers, adjustments, oncePerTurn } = ability;
  if (told.length === 0 || adjustments.length > 0 || (movement ?? teleport ?? maneuvers)) return undefined;
  if ((spends.length > 0 && told.length > 1) || (uses.length > 0 && !onHit)) return undefined;
  const impacts = told.map((impact) => ({
    ...impact,
    ...(spends.length > 0 && { spends }),
    ...(oncePerTurn && !zone && { oncePerTurn: item.identifier }),
  }));
  if (onHit) return riderOf(item, ability, impacts);
  const modifier = zone ? zoneOf(item, ability, impacts) : triggeredOf(item, ability, impacts);
  return modifier && asTrait(item, { modifiers: [modifier] });
}
