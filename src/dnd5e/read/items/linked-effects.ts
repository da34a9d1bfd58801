/** The active effects that an activity applies, as far as their statuses and changes can be read without any text. */
import type { EffectRules, EffectTemplate } from "../../../engine/model/effect.js";
import { amending, PRONE, ROUNDS_PER_MINUTE } from "../catalogue/traits/building.js";
import { CONDITIONS, type Condition, type HostSource } from "../../../engine/model/vocabulary.js";
import { among, valueAt } from "../fields.js";
import type { HostActivity, HostEffect, HostItem } from "./host-item.js";
import { Grant, Until } from "../../../engine/model/build.js";
import type { Ending } from "../../../engine/rules/mechanics/ending.js";
import type { Modifier } from "../../../engine/rules/mechanics/modifier.js";

export const ROUNDS_PER_UNIT: Readonly<Record<string, number>> = { turn: 1, round: 1, minute: ROUNDS_PER_MINUTE };
const SECONDS_PER_ROUND = 6;
/** Foundry 13 numbers the modes of a change, and 14 names them. */
const MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
const PLAIN_BONUS = /^[+-]?\d+(?:d\d+)?$/;

function linkedTo(item: HostItem, activity: HostActivity | undefined): HostEffect[] {
  return item.effects.filter(({ id }) => activity?.effects.some(({ _id }) => _id === id));
}

/** The item's own effect, if the activity has exactly one and it brings no other conditions than these. */
export function effectSourceOf(
  item: HostItem,
  activity: HostActivity | undefined,
  conditions: readonly Condition[] = [],
): HostSource | undefined {
  const [effect, ...others] = linkedTo(item, activity);
  if (!activity || activity.type === "enchant" || !effect || others.length > 0) return undefined;
  const same = among(CONDITIONS, effect.statuses).join() === among(CONDITIONS, conditions).join();
  return same ? { itemId: item.id, activityId: activity.id, effectId: effect.id } : undefined;
}

/** Anything longer than a minute outlasts a fight. */
export function endingAfter(rounds: number): readonly Ending[] {
  return rounds > 0 && rounds <= ROUNDS_PER_MINUTE ? [Until.turn("source", "start", rounds)] : [];
}

function rulesOf({ statuses, changes }: HostEffect): Partial<EffectRules> {
  const conditions = among(CONDITIONS, statuses).filter((condition) => condition !== "prone");
  const rolls: Modifier[] = [];
  let numbers: Modifier[] = [];
  const set = (modifier: Modifier): unknown => (numbers = amending(numbers, [modifier]));
  const resistances = [];
  for (const change of changes) {
    const value = String(change.value).replaceAll(" ", "");
    const mode = change.type ?? MODES[Number(change.mode)];
    const key = change.key.replace(/^system\.(?:attributes\.)?/, "").replace("speeds.", "");
    if (key === "traits.dr.value") resistances.push({ type: value });
    if (key === "movement.walk" && Number.isFinite(Number(value))) {
      if (mode === "add") set(Grant.speed({ feet: Number(value) }));
      else if (mode === "multiply" || Number(value) === 0) set(Grant.speed({ factor: Number(value) }));
    }
    if (!PLAIN_BONUS.test(value)) continue;
    if (key === "ac.bonus" && Number.isFinite(Number(value))) set(Grant.ac(Number(value)));
    if (["bonuses.mwak.attack", "rolls.attack.mwak.bonus", "rolls.attack.bonus"].includes(key))
      rolls.push(Grant.roll({ on: "attack", bonus: value.replace("+", "") }));
    if (["bonuses.abilities.save", "rolls.ability.save.bonus"].includes(key))
      rolls.push(Grant.roll({ on: "save", bonus: value.replace("+", "") }));
  }
  const modifiers = [...rolls, ...numbers, ...(resistances.length > 0 ? [Grant.resistance(resistances)] : [])];
  return { ...(conditions.length > 0 && { conditions }), ...(modifiers.length > 0 && { modifiers }) };
}

/** The DC of the item's own check, which is how dnd5e's data gives the way out of a hold. */
export function escapeDcOf({ activities }: HostItem): number | undefined {
  return Number(valueAt(activities.find(({ type }) => type === "check")?.live, "check.dc.value")) || undefined;
}

/** For an effect that has no duration on record. It is taken to begin in its giver's turn. */
function endingInWords({ description }: HostItem): readonly Ending[] {
  const edge = /until the (start|end) of your next turn/.exec(description.value)?.[1] as "start" | "end" | undefined;
  return edge ? [Until.turn("source", edge, edge === "end" ? 2 : 1)] : [];
}

/** Several effects on one activity are a choice or a sequence, so only the first is taken. */
export function linkedEffectsOf(item: HostItem, activity: HostActivity, ends?: readonly Ending[]): EffectTemplate[] {
  const [effect] = linkedTo(item, activity);
  if (!effect) return [];
  const rules = rulesOf(effect);
  const rounds = effect.duration.rounds || Math.ceil(effect.duration.seconds / SECONDS_PER_ROUND);
  const holds = (condition: Condition): boolean | undefined => rules.conditions?.includes(condition);
  const dc = holds("restrained") ? escapeDcOf(item) : undefined;
  const escape = holds("grappled") ? [Until.escape()] : dc ? [Until.escape(dc)] : [];
  const lasting: EffectTemplate = {
    id: item.identifier,
    name: item.name,
    ...rules,
    ends: [...amending(rounds ? endingAfter(rounds) : endingInWords(item), ends), ...escape],
    source: { itemId: item.id, activityId: activity.id, effectId: effect.id },
  };
  return [...(Object.keys(rules).length > 0 ? [lasting] : []), ...(effect.statuses.includes("prone") ? [PRONE] : [])];
}
