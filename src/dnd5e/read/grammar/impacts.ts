/** Turns what a description says into impacts. The item's data gives the numbers wherever it has them. */
import type { Impact, SavingThrow } from "../../../engine/model/action.js";
import type { EffectTemplate, Expiry } from "../../../engine/model/effect.js";
import { PRONE } from "../catalogue/traits/building.js";
import type { DamagePart, HostSource } from "../../../engine/model/vocabulary.js";
import type { HostActivity, HostItem } from "../items/host-item.js";
import { effectSourceOf, escapeDcOf } from "../items/linked-effects.js";
import { rolledBy, savingThrowOf } from "../items/rolls.js";
import type { ParsedAbility, Outcome } from "./parsed-ability.js";

export interface Setting {
  readonly item: HostItem;
  /** The attack, or whichever activity the action uses. */
  readonly activity: HostActivity | undefined;
  /** The activity that holds the saving throw. */
  readonly saving: HostActivity | undefined;
  /** It happens in the actor's own turn, whose end is then the first "end of its turn" to come. */
  readonly ownTurn: boolean;
}

export function isEmpty(value: object): boolean {
  return Object.keys(value).length === 0;
}

export function sourceOf(item: HostItem, activity: HostActivity): HostSource {
  return { itemId: item.id, activityId: activity.id };
}

function saveIn(parsed: ParsedAbility, saving: HostActivity | undefined): SavingThrow | undefined {
  const stored = saving && savingThrowOf(saving);
  const abilities = stored?.abilities ?? parsed.save?.abilities;
  const dc = saving?.save.dc.value || parsed.save?.dc;
  if (!abilities || !dc) return undefined;
  // "Half" is the default of dnd5e's schema, so a text that describes the save knows better.
  const half = parsed.save && !parsed.silentOnDamage ? Boolean(parsed.save.half) : Boolean(stored?.half);
  return { abilities, dc, half, ...(parsed.save?.grantsImmunity && { grantsImmunity: true }) };
}

function damageBy({ item }: Setting, damage: readonly DamagePart[]): Pick<Impact, "damage" | "source"> {
  const spelling = (parts: readonly DamagePart[] = []): string =>
    parts.map(({ formula, type }) => formula.replaceAll(" ", "") + type).join();
  for (const activity of item.activities.filter(({ type }) => type !== "attack")) {
    const rolled = rolledBy(activity).damage;
    if (rolled && spelling(rolled) === spelling(damage)) return { damage: rolled, source: sourceOf(item, activity) };
  }
  return { damage };
}

function endingOf({ ends: { repeats, ...ends }, conditions }: Outcome, setting: Setting, save?: SavingThrow): Expiry {
  const { turn } = ends;
  const checkDc = escapeDcOf(setting.item);
  const isHeld = conditions.includes("grappled") || (conditions.includes("restrained") && checkDc);
  const escape = ends.escape ?? (isHeld ? "contest" : undefined);
  return {
    ...ends,
    ...(escape !== undefined && { escape: escape === "contest" ? checkDc || save?.dc || escape : escape }),
    ...(turn?.of === "source" && turn.edge === "end" && setting.ownTurn && { turn: { ...turn, count: 2 } }),
    ...(repeats && save && { save: { abilities: save.abilities, dc: save.dc, half: false } }),
  };
}

function effectsOf(outcome: Outcome, setting: Setting, save?: SavingThrow): EffectTemplate[] {
  const { features, rolls, numbers, periodic, worse } = outcome;
  const { item } = setting;
  const named = outcome.conditions.filter((condition) => condition !== "prone");
  // The first condition carries the others, and nothing is immune to cover.
  const conditions = [...named.filter((id) => id !== "coverTotal"), ...named.filter((id) => id === "coverTotal")];
  const worsening = worse && save && { save: { ...save, half: false }, effects: effectsOf(worse, setting, save) };
  const triggers = [
    ...(periodic ? [{ event: "turn-start" as const, impact: damageBy(setting, periodic.parts) }] : []),
    ...(worsening ? [{ event: "turn-end" as const, impact: worsening }] : []),
  ];
  const layer = {
    ...(conditions.length > 0 && { conditions }),
    ...(features.length > 0 && { features: [...new Set(features)] }),
    ...(rolls.length > 0 && { rolls }),
    ...(triggers.length > 0 && { triggers }),
    ...numbers,
  };
  const prone = outcome.conditions.includes("prone") ? [PRONE] : [];
  if (isEmpty(layer)) return prone;
  const source = effectSourceOf(item, outcome.saved ? setting.saving : setting.activity, conditions);
  const id = [item.identifier, ...conditions].join("-");
  return [
    { id, name: item.name, ...layer, ends: endingOf(outcome, setting, save), ...(source && { source }) },
    ...prone,
  ];
}

function impactOf(outcome: Outcome, parsed: ParsedAbility, setting: Setting): Impact | undefined {
  const { item, saving } = setting;
  const save = outcome.saved ? saveIn(parsed, saving) : undefined;
  if (outcome.saved && !save) return undefined;
  const { badly, spares } = outcome;
  const first = outcome === parsed.outcomes.find(({ saved }) => saved);
  const stored = save && saving && (outcome.damage || (first && parsed.silentOnDamage)) && rolledBy(saving).damage;
  const effects = effectsOf(outcome, setting, save);
  const results = {
    ...(stored ? { damage: stored } : outcome.damage?.parts.length && damageBy(setting, outcome.damage.parts)),
    ...(effects.length > 0 && { effects }),
    ...outcome.others,
    ...(parsed.fatal && outcome.damage && { fatal: true }),
    ...(badly && { badly: { by: badly.by, effects: effectsOf(badly.outcome, setting, save) } }),
    ...(spares && { spares: [{ id: `${item.identifier}-stable`, name: item.name, conditions: spares, ends: {} }] }),
  };
  if (isEmpty(results)) return undefined;
  return {
    ...(!isEmpty(outcome.when) && { when: outcome.when }),
    ...(save && { save: { ...save, half: save.half && "damage" in results } }),
    ...(save && saving && (stored || !("damage" in results)) && { source: sourceOf(item, saving) }),
    ...results,
  };
}

/** One save decides both the damage and what only a small target suffers, so the two are told apart by size. */
function withOneSave(impacts: readonly Impact[]): Impact[] {
  const [first, second] = impacts.filter(({ save }) => save);
  const size = second?.when?.maxSize;
  if (!first || !second || !size || first.when?.maxSize) return [...impacts];
  const both = {
    ...second,
    ...first,
    when: second.when,
    effects: [...(first.effects ?? []), ...(second.effects ?? [])],
  };
  const large = { ...first, when: { ...first.when, largerThan: size } };
  return impacts.map((impact) => (impact === first ? both : impact === second ? large : impact));
}

export function impactsIn(parsed: ParsedAbility, setting: Setting): Impact[] {
  return withOneSave(parsed.outcomes.flatMap((outcome) => impactOf(outcome, parsed, setting) ?? []));
}
