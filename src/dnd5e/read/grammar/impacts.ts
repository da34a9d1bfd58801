/** Turns what a description says into impacts. The item's data gives the numbers wherever it has them. */
import type { EffectTemplate } from "../../../engine/model/effect.js";
import { PRONE, withOutcomes } from "../catalogue/traits/building.js";
import type { DamagePart, HostSource, SavingThrow } from "../../../engine/model/vocabulary.js";
import type { HostActivity, HostItem } from "../items/host-item.js";
import { effectSourceOf, escapeDcOf } from "../items/linked-effects.js";
import { rolledBy, savingThrowOf } from "../items/rolls.js";
import {
  holdsRules,
  isBlank,
  type Lasting,
  type ParsedAbility,
  type ParsedOutcome,
  type ParsedSave,
} from "./parsed-ability.js";
import type { Impact } from "../../../engine/model/ability.js";
import { Grant, Save, Then, Until } from "../../../engine/model/build.js";
import { sparing } from "../../../engine/model/idioms.js";
import { allOfKind, ofKind } from "../../../engine/model/parts.js";
import type { Ending } from "../../../engine/rules/mechanics/ending.js";
import type { Outcome } from "../../../engine/rules/mechanics/outcome.js";
import type { Test } from "../../../engine/rules/mechanics/test.js";
import { gated } from "./gated.js";

export interface Setting {
  readonly item: HostItem;
  /** The attack, or whichever activity the action uses. */
  readonly activity: HostActivity | undefined;
  /** The activity that holds the saving throw. */
  readonly saving: HostActivity | undefined;
  /** It happens in the actor's own turn, whose end is then the first "end of its turn" to come. */
  readonly ownTurn: boolean;
  readonly onSelf?: boolean;
  /** It happens in the target's turn, whose end is then not that of its "next turn". */
  readonly targetsTurn?: boolean;
}

export function isEmpty(value: object): boolean {
  return Object.keys(value).length === 0;
}

export function sourceOf(item: HostItem, activity: HostActivity): HostSource {
  return { itemId: item.id, activityId: activity.id };
}

/** The data decides the numbers of the first save. It does not hold any other. */
function statedSave(told: ParsedSave, parsed: ParsedAbility, { saving }: Setting): SavingThrow | undefined {
  const activity = told === parsed.save ? saving : undefined;
  const stored = activity && savingThrowOf(activity);
  const abilities = stored?.abilities ?? told.abilities;
  const dc = activity?.save.dc.value || told.dc;
  if (!abilities || !dc) return undefined;
  // "Half" is the default of dnd5e's schema, so a text that describes the damage knows better.
  const half = isSilentOnDamage(parsed) ? Boolean(stored?.half) : Boolean(told.half);
  return {
    abilities,
    dc,
    half,
    ...(told.grantsImmunity && { grantsImmunity: true }),
    ...(told.disadvantageIf && { disadvantageIf: told.disadvantageIf }),
  };
}

/** The text names no damage beyond an attack's own, so that of a save can come only from the data. */
function isSilentOnDamage({ outcomes }: ParsedAbility): boolean {
  return outcomes.every(
    ({ damage, otherwise, lasting }) => !damage && !otherwise?.damage && lasting.every(({ periodic }) => !periodic),
  );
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

function endingsOf({ ends, repeats, conditions }: Lasting, setting: Setting, save?: SavingThrow): Ending[] {
  const checkDc = escapeDcOf(setting.item);
  const isHeld = conditions.includes("grappled") || (conditions.includes("restrained") && checkDc);
  const stated = isHeld && !ofKind(ends, "escape") ? [...ends, Until.escape()] : ends;
  const settled = stated.map((ending) => {
    if (ending.kind === "escape") return Until.escape(ending.dc ?? (checkDc || save?.dc));
    const isThisTurn = ending.kind === "turn" && ending.edge === "end" && ending.count === 1 && setting.ownTurn;
    return isThisTurn && (ending.of === "source" || setting.onSelf) ? { ...ending, count: 2 } : ending;
  });
  const again = repeats && saveLike(repeats, save);
  return again ? [...settled, Until.save(again)] : settled;
}

/** A further save. Where it is the same as the first, the first one's DC holds. */
function saveLike({ abilities, dc }: ParsedSave, first: SavingThrow | undefined): SavingThrow | undefined {
  if (abilities && dc && abilities.join() !== first?.abilities.join()) return { abilities, dc, half: false };
  return first && { ...first, half: false };
}

export function hasEnding({ ends, repeats, outlasts, worse, conditions }: Lasting): boolean {
  return ends.length > 0 || Boolean(repeats ?? outlasts ?? worse) || conditions.includes("grappled");
}

/** What has no ending of its own ends with the effect before it. Being prone is no effect: it ends by standing up. */
export function effectsAmong({ lasting }: ParsedOutcome): Lasting[] {
  const effects: Lasting[] = [];
  for (const each of lasting) {
    const next = { ...each, conditions: each.conditions.filter((condition) => condition !== "prone") };
    const last = effects.at(-1);
    if (!holdsRules(next)) continue;
    if (!last || next.ends.length > 0 || next.outlasts || (last.periodic && next.periodic)) effects.push(next);
    else {
      const [conditions, modifiers] = [
        [...new Set([...last.conditions, ...next.conditions])],
        [...last.modifiers, ...next.modifiers],
      ];
      effects[effects.length - 1] = { ...next, ...last, conditions, modifiers };
    }
  }
  return effects;
}

function effectOf(lasting: Lasting, setting: Setting, save?: SavingThrow): EffectTemplate {
  const { periodic, worse } = lasting;
  const { item } = setting;
  // The first condition carries the others, and nothing is immune to cover.
  const conditions = lasting.conditions.toSorted((a, b) => Number(a === "coverTotal") - Number(b === "coverTotal"));
  const modifiers = [...new Map(lasting.modifiers.map((each) => [JSON.stringify(each), each])).values()];
  if (periodic) {
    const { damage, ...rest } = damageBy(setting, periodic.damage.parts);
    const test = periodic.save && saveLike(periodic.save, save);
    const impact = { ...(test && { test: Save.of(test) }), outcomes: [Then.damage(damage)], ...rest };
    // It comes before what else the turn sets off.
    const later = modifiers.findIndex(({ kind }) => kind === "ability");
    modifiers.splice(later < 0 ? modifiers.length : later, 0, Grant.ability({ event: periodic.event }, "self", impact));
  }
  let ends = endingsOf(lasting, setting, save);
  if (worse && save) {
    const outcomes = outcomesOf(worse, setting, save);
    const into = outcomes.length === 1 ? ofKind(outcomes, "effect")?.effect : undefined;
    const again = { abilities: save.abilities, dc: save.dc, half: false };
    if (into)
      ends = [
        ...ends.filter(({ kind }) => kind !== "turn"),
        { kind: "worsens", save: again, into, ...(setting.targetsTurn && { wait: 1 }) },
      ];
    else
      modifiers.push(
        Grant.ability({ event: "turn-end" }, "self", { test: Save.of({ ...save, half: false }), outcomes }),
      );
  }
  const source = effectSourceOf(item, save ? setting.saving : setting.activity, conditions);
  return {
    id: lasting.id ?? [item.identifier, ...conditions].join("-"),
    name: item.name,
    ...(conditions.length > 0 && { conditions }),
    ...(modifiers.length > 0 && { modifiers }),
    ends,
    ...(source && { source }),
  };
}

function outcomesOf(
  outcome: ParsedOutcome,
  setting: Setting,
  save?: SavingThrow,
  damage = outcome.damage?.parts,
  fatal = false,
): Outcome[] {
  const { badly, others, lasting } = outcome;
  const effects = effectsAmong(outcome).map((each) =>
    effectOf(each, { ...setting, onSelf: outcome.on === "self" }, save),
  );
  const distinct = effects.map((each, index) =>
    effects.findIndex(({ id }) => id === each.id) < index ? { ...each, id: `${each.id}-${index}` } : each,
  );
  return [
    ...(damage?.length ? [Then.damage(damage)] : []),
    ...others.filter(({ kind }) => kind !== "push"),
    ...(fatal && damage ? [Then.finish()] : []),
    ...distinct.map(Then.effect),
    ...(lasting.some(({ conditions }) => conditions.includes("prone")) ? [Then.effect(PRONE)] : []),
    ...allOfKind(others, "push"),
    ...(badly && !isBlank(badly.outcome)
      ? [Then.ifFailedBy(badly.by, ...outcomesOf(badly.outcome, setting, save))]
      : []),
  ];
}

function impactOf(outcome: ParsedOutcome, parsed: ParsedAbility, setting: Setting): Impact | undefined {
  const { item, saving } = setting;
  const save = outcome.save && statedSave(outcome.save, parsed, setting);
  if (outcome.save && !save) return undefined;
  const { when, contest, otherwise } = outcome;
  const ofFirstSave = parsed.outcomes.filter((each) => each.save && each.save === parsed.save);
  const isRolled =
    outcome === (ofFirstSave.find(({ damage }) => damage) ?? (isSilentOnDamage(parsed) && ofFirstSave[0]));
  const isOnlyDamage = !save && outcome.damage && parsed.outcomes.filter(({ damage }) => damage).length === 1;
  const rolling = isRolled
    ? saving
    : isOnlyDamage && setting.activity?.type === "damage"
      ? setting.activity
      : undefined;
  const stored = rolling && rolledBy(rolling).damage;
  const stated = outcome.damage?.parts.length ? damageBy(setting, outcome.damage.parts) : undefined;
  const damage = stored ?? stated?.damage;
  const heals = item.activities.find(
    ({ type }) => type === "heal" && (ofKind(outcome.others, "heal") ?? ofKind(outcome.others, "temporaryHp")),
  );
  const activity = stored ? rolling : !damage && (ofFirstSave.includes(outcome) ? saving : heals);
  const source = activity ? sourceOf(item, activity) : stated?.source;
  const outcomes = outcomesOf(outcome, setting, save, damage, parsed.fatal);
  const test: Test | undefined = save
    ? Save.of({ ...save, half: save.half && !!damage })
    : contest
      ? { kind: "contest" }
      : undefined;
  return {
    ...(outcome.on === "self" && { on: "self" }),
    ...(when.length > 0 && { if: when }),
    ...(test && { test }),
    outcomes,
    ...(otherwise && !isBlank(otherwise) && { otherwise: { outcomes: outcomesOf(otherwise, setting, save) } }),
    ...(source && { source }),
  };
}

export function impactsIn(parsed: ParsedAbility, setting: Setting): Impact[] {
  const impacts: Impact[] = [];
  const places = new Map<ParsedSave, number>();
  const { identifier, name } = setting.item;
  for (const outcome of parsed.outcomes) {
    const { save, spares, when } = outcome;
    const impact = impactOf(outcome, parsed, { ...setting, targetsTurn: parsed.zone !== undefined });
    const place = (save && places.get(save)) ?? -1;
    const first = impacts[place]?.if?.every((each) => when.includes(each)) === false ? undefined : impacts[place];
    if (impact && impact.outcomes.length > 0 && first) {
      // One save decides it all, so what only some targets suffer is a branch of its failure.
      const wanted = when.filter((each) => !first.if?.includes(each));
      impacts[place] = withOutcomes(
        first,
        Then.branch({ ...(wanted.length > 0 && { if: wanted }), outcomes: impact.outcomes }),
      );
    } else if (impact && (impact.outcomes.length > 0 || impact.otherwise)) {
      if (save) places.set(save, impacts.length);
      impacts.push(impact);
    }
    if (spares) impacts.push(sparing([{ id: `${identifier}-stable`, name, conditions: spares, ends: [] }], when));
  }
  return gated(impacts, parsed);
}
