/** Turns what a description says into impacts. The item's data gives the numbers wherever it has them. */
import type { EffectTemplate } from "../../../engine/model/effect.js";
import { PRONE, withOutcomes } from "../catalogue/traits/building.js";
import type { DamagePart, HostSource, SavingThrow } from "../../../engine/model/vocabulary.js";
import type { HostActivity, HostItem } from "../items/host-item.js";
import { effectSourceOf, escapeDcOf } from "../items/linked-effects.js";
import { outcomesOfRolled, rolledBy, savingThrowOf } from "../items/rolls.js";
import type { ParsedAbility, ParsedOutcome } from "./parsed-ability.js";
import type { Impact } from "../../../engine/model/ability.js";
import { Grant, If, Save, Then, Until } from "../../../engine/model/build.js";
import { sparing } from "../../../engine/model/idioms.js";
import { allOfKind, grantsFeature, ofKind, saveIn } from "../../../engine/model/parts.js";
import type { Ending } from "../../../engine/rules/mechanics/ending.js";
import type { Modifier } from "../../../engine/rules/mechanics/modifier.js";
import type { Test } from "../../../engine/rules/mechanics/test.js";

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

function statedSave(parsed: ParsedAbility, saving: HostActivity | undefined): SavingThrow | undefined {
  const stored = saving && savingThrowOf(saving);
  const abilities = stored?.abilities ?? parsed.save?.abilities;
  const dc = saving?.save.dc.value || parsed.save?.dc;
  if (!abilities || !dc) return undefined;
  // "Half" is the default of dnd5e's schema, so a text that describes the save knows better.
  const half = parsed.save && !parsed.silentOnDamage ? Boolean(parsed.save.half) : Boolean(stored?.half);
  return { abilities, dc, half, ...(parsed.save?.grantsImmunity && { grantsImmunity: true }) };
}

function damageBy(
  { item }: Setting,
  damage: readonly DamagePart[],
): { damage: readonly DamagePart[]; source?: HostSource } {
  const spelling = (parts: readonly DamagePart[] = []): string =>
    parts.map(({ formula, type }) => formula.replaceAll(" ", "") + type).join();
  for (const activity of item.activities.filter(({ type }) => type !== "attack")) {
    const rolled = rolledBy(activity).damage;
    if (rolled && spelling(rolled) === spelling(damage)) return { damage: rolled, source: sourceOf(item, activity) };
  }
  return { damage };
}

function endingsOf({ ends, repeats, conditions }: ParsedOutcome, setting: Setting, save?: SavingThrow): Ending[] {
  const checkDc = escapeDcOf(setting.item);
  const isHeld = conditions.includes("grappled") || (conditions.includes("restrained") && checkDc);
  const stated = isHeld && !ofKind(ends, "escape") ? [...ends, Until.escape()] : ends;
  const settled = stated.map((ending) => {
    if (ending.kind === "escape") return Until.escape(ending.dc ?? (checkDc || save?.dc));
    const isThisTurn = ending.kind === "turn" && ending.of === "source" && ending.edge === "end" && setting.ownTurn;
    return isThisTurn ? { ...ending, count: 2 } : ending;
  });
  return repeats && save ? [...settled, Until.save({ ...save, half: false })] : settled;
}

function effectsOf(outcome: ParsedOutcome, setting: Setting, save?: SavingThrow): EffectTemplate[] {
  const { periodic, worse } = outcome;
  const { item } = setting;
  const named = outcome.conditions.filter((condition) => condition !== "prone");
  // The first condition carries the others, and nothing is immune to cover.
  const conditions = [...named.filter((id) => id !== "coverTotal"), ...named.filter((id) => id === "coverTotal")];
  const isRepeated = (modifier: Modifier, index: number): boolean =>
    modifier.kind === "feature" &&
    grantsFeature({ ...item, modifiers: outcome.modifiers.slice(0, index) }, modifier.feature);
  const modifiers = outcome.modifiers.filter((modifier, index) => !isRepeated(modifier, index));
  if (periodic) {
    const { damage, ...rest } = damageBy(setting, periodic.parts);
    modifiers.push(Grant.ability({ event: "turn-start" }, "self", { outcomes: [Then.damage(damage)], ...rest }));
  }
  if (worse && save) {
    const outcomes = effectsOf(worse, setting, save).map(Then.effect);
    modifiers.push(Grant.ability({ event: "turn-end" }, "self", { test: Save.of({ ...save, half: false }), outcomes }));
  }
  const rules = { ...(conditions.length > 0 && { conditions }), ...(modifiers.length > 0 && { modifiers }) };
  const prone = outcome.conditions.includes("prone") ? [PRONE] : [];
  if (isEmpty(rules)) return prone;
  const source = effectSourceOf(item, outcome.saved ? setting.saving : setting.activity, conditions);
  const id = [item.identifier, ...conditions].join("-");
  return [
    { id, name: item.name, ...rules, ends: endingsOf(outcome, setting, save), ...(source && { source }) },
    ...prone,
  ];
}

function impactsOf(outcome: ParsedOutcome, parsed: ParsedAbility, setting: Setting): Impact[] {
  const { item, saving } = setting;
  const save = outcome.saved ? statedSave(parsed, saving) : undefined;
  if (outcome.saved && !save) return [];
  const { badly, spares, others, when, contest } = outcome;
  const first = outcome === parsed.outcomes.find(({ saved }) => saved);
  const stored = save && saving && (outcome.damage || (first && parsed.silentOnDamage)) && rolledBy(saving).damage;
  const stated = outcome.damage?.parts.length ? damageBy(setting, outcome.damage.parts) : undefined;
  const damage = stored || stated?.damage;
  const source = save && saving && (stored || !damage) ? sourceOf(item, saving) : stated?.source;
  const outcomes = [
    ...outcomesOfRolled({ damage }),
    ...others.filter(({ kind }) => kind !== "push"),
    ...(parsed.fatal && outcome.damage ? [Then.finish()] : []),
    ...effectsOf(outcome, setting, save).map(Then.effect),
    ...allOfKind(others, "push"),
    ...(badly ? [Then.ifFailedBy(badly.by, ...effectsOf(badly.outcome, setting, save).map(Then.effect))] : []),
  ];
  const test: Test | undefined = save
    ? Save.of({ ...save, half: save.half && !!damage })
    : contest
      ? { kind: "contest" }
      : undefined;
  const impact = { ...(when.length > 0 && { if: when }), ...(test && { test }), outcomes, ...(source && { source }) };
  return [
    ...(outcomes.length > 0 || contest ? [impact] : []),
    ...(spares
      ? [sparing([{ id: `${item.identifier}-stable`, name: item.name, conditions: spares, ends: [] }], when)]
      : []),
  ];
}

/** One save decides both the damage and what only a small target suffers, so the two are told apart by size. */
function withOneSave(impacts: readonly Impact[]): Impact[] {
  const [first, second] = impacts.filter(saveIn);
  const size = ofKind(second?.if, "size");
  if (!first || !second || !size || ofKind(first.if, "size")) return [...impacts];
  const added = second.outcomes.filter(({ kind }) => kind === "effect" || !ofKind(first.outcomes, kind));
  const both = { ...second, ...withOutcomes(first, ...added), if: second.if };
  const large = { ...first, if: [...(first.if ?? []), If.not(size)] };
  return impacts.map((impact) => (impact === first ? both : impact === second ? large : impact));
}

export function impactsIn(parsed: ParsedAbility, setting: Setting): Impact[] {
  return withOneSave(parsed.outcomes.flatMap((outcome) => impactsOf(outcome, parsed, setting)));
}
