/**
 * Abilities as version 1 of the scenario file, the replay file and the effect flag stored them: objects with an optional
 * field for each mechanic. What is already in today's shape passes unchanged.
 */
import type { Impact } from "../model/ability.js";
import { Grant, If, Save, Then, Until } from "../model/build.js";
import type { EffectTemplate } from "../model/effect.js";
import {
  catching,
  CORROSION,
  countering,
  endurance,
  fortitude,
  regurgitation,
  rising,
  sanctuary,
  sparing,
  thorns,
} from "../model/idioms.js";
import { ofKind } from "../model/parts.js";
import type { Alteration } from "../rules/mechanics/alteration.js";
import type { Ending } from "../rules/mechanics/ending.js";
import type { Modifier } from "../rules/mechanics/modifier.js";
import type { Outcome } from "../rules/mechanics/outcome.js";
import type { Requirement } from "../rules/mechanics/requirement.js";
import { requirementsFromVersion1 } from "./requirements-1.js";
import { as, converting, each, entriesOf, given, isLoose, type Loose, unlessEmpty } from "./loose.js";

const wanting = (old: unknown): Requirement[] | undefined => unlessEmpty(requirementsFromVersion1(old));
const effectsOf = (list: unknown): EffectTemplate[] => entriesOf(list).map(effectFromVersion1);
const looseOr = (value: unknown): Loose => (isLoose(value) ? value : {});

function impactsOf(old: unknown): Impact[] {
  if (!isLoose(old)) return entriesOf(old);
  const { when, save, contest, damage, healing, temporaryHp, drains, leeches, slays, fatal, ...more } = old;
  const { effects, cures, dispels, badly, spares, push, corrodes, ...rest } = more;
  const outcomes: Outcome[] = [
    ...given(damage, Then.damage),
    ...given(leeches, (type): Outcome => ({ kind: "leech", type })),
    ...given(drains, (type): Outcome => ({ kind: "drain", type })),
    ...(slays ? [{ kind: fatal ? "kill" : "drop" } as const] : given(fatal, Then.finish)),
    ...given(healing, Then.heal),
    ...given(temporaryHp, Then.temporaryHp),
    ...given(cures, (conditions): Outcome => ({ kind: "cure", conditions })),
    ...given(dispels, (rule: object): Outcome => as({ kind: "dispel", ...rule })),
    ...effectsOf(effects).map(Then.effect),
    ...given(corrodes, () => CORROSION),
    ...given(push, Then.push),
    ...given(badly, ({ by, effects: worse }: Loose) => Then.ifFailedBy(as(by), ...effectsOf(worse).map(Then.effect))),
  ];
  const test = save ? Save.of(as(save)) : contest ? { kind: "contest" } : undefined;
  const impact = converting(() => ({ if: wanting(when), test, outcomes, ...rest }))(old);
  return [
    ...(spares && outcomes.length === 0 ? [] : [impact]),
    ...given(spares, (list) => sparing(effectsOf(list), requirementsFromVersion1(when))),
  ];
}

function triggerOf(old: unknown, rises: boolean): Modifier {
  const { event, damageTypes, impact, area, stoppedBy, roll, ...rest } = looseOr(old);
  let impacts = impactsOf(impact);
  if (event === "hit") return { ...Grant.rider(...impacts), ...rest };
  if (event === "struck") return { ...thorns(...impacts), ...rest };
  if (isLoose(roll)) {
    const rows = impacts.map((each) => ({ from: as(roll.total), to: as(roll.total), impact: each }));
    impacts = [{ outcomes: [{ kind: "table", formula: as(roll.formula), rows }] }];
  }
  const wanted = [
    ...given(event === "damaged" || (!!looseOr(impact).healing && !rises), If.up),
    ...given(damageTypes, (types): Requirement => ({ kind: "damageType", types })),
    ...given(stoppedBy, (types): Requirement => ({ kind: "hurtBy", types, not: true })),
  ];
  const when = { event: as(event), ...(wanted.length > 0 && { if: wanted }) };
  return { ...Grant.ability(when, as(area ?? "self"), ...impacts), ...rest };
}

/** The triggers of one event that depended on a roll shared it, so they become the rows of one table. */
function withSharedRolls(modifiers: Modifier[]): Modifier[] {
  const tables = new Map<string, unknown[]>();
  return modifiers.filter((modifier) => {
    const table = modifier.kind === "ability" && ofKind(modifier.impacts[0]?.outcomes, "table");
    if (!table) return true;
    const key = JSON.stringify([modifier.when, modifier.targets, table.formula]);
    const earlier = tables.get(key);
    if (earlier) earlier.push(...table.rows);
    else tables.set(key, table.rows as unknown[]);
    return !earlier;
  });
}

const rollOf = converting(({ when, ...roll }) => ({ kind: "roll", ...roll, if: wanting(when) }));

const zoneOf = converting(({ impact, confers, ...zone }) => ({
  kind: "zone",
  ...zone,
  impacts: unlessEmpty(impactsOf(impact)),
  confers: rulesFromVersion1(confers),
}));

const rulesFromVersion1: (old: unknown) => never = converting((old) => {
  const { features, rolls, ac, speedFactor, speedBonus, damageFactor, damagePenalty, resistances, ...more } = old;
  const { immunities, blocks, absorbs, ward, endures, triggers, zone, ...rest } = more;
  const named: string[] = entriesOf(features);
  const rises = named.includes("rises");
  const modifiers: Modifier[] = [
    ...named.flatMap((name) =>
      name === "rises" ? [] : name === "undead-fortitude" ? fortitude() : Grant.feature(as(name)),
    ),
    ...entriesOf(rolls).map(rollOf),
    ...given(ac, Grant.ac),
    ...given(speedFactor, (factor) => Grant.speed({ factor })),
    ...given(speedBonus, (feet) => Grant.speed({ feet })),
    ...given(damageFactor, (factor): Modifier => ({ kind: "damageFactor", factor })),
    ...given(damagePenalty, (formula): Modifier => ({ kind: "damagePenalty", formula })),
    ...given(resistances, Grant.resistance),
    ...given(immunities, (to): Modifier => ({ kind: "immunity", to })),
    ...given(blocks, (ids): Modifier => ({ kind: "blocks", ids })),
    ...given(absorbs, (types): Modifier => ({ kind: "absorbs", types })),
    ...given(ward, sanctuary),
    ...given(endures, ({ resource, maxDamage }: Loose) => endurance(as(resource), as(maxDamage))),
    ...withSharedRolls(entriesOf(triggers).map((trigger) => triggerOf(trigger, rises))),
    ...given(rises, rising),
    ...given(zone, zoneOf),
  ];
  return { ...rest, modifiers: unlessEmpty([...entriesOf(rest.modifiers), ...modifiers]) };
});

export const effectFromVersion1: (old: unknown) => never = converting((old) => {
  const effect: Loose = rulesFromVersion1(old);
  if (!isLoose(old.ends)) return effect;
  const { turn, save, outOfSight, strain, escape, on, unless, concentration, ...unknown } = old.ends;
  const ends: Ending[] = [
    ...given(turn, (moment: object): Ending => as({ kind: "turn", ...moment })),
    ...given(save, (repeated): Ending => ({
      kind: "save",
      save: repeated,
      ...(!!outOfSight && { if: [If.not(If.sees("self"))] }),
    })),
    ...given(escape, (dc) => Until.escape(dc === "contest" ? undefined : dc)),
    ...entriesOf(on).map(Until.after),
    ...given(unless, (holds): Ending => ({ kind: "unless", holds: requirementsFromVersion1(holds) })),
    ...given(concentration, Until.concentration),
    ...Object.keys(unknown).map((key) => as({ kind: key })),
  ];
  const strained = given(strain, ({ damage, dc }: Loose) => regurgitation(as(old.id), as(damage), as(dc)));
  return { ...effect, modifiers: unlessEmpty([...entriesOf(effect.modifiers), ...strained]), ends };
});

/** A reaction's rule becomes its trigger, and impacts that alter the event. */
function withReaction(action: Loose, rule: Loose): Loose {
  const { event, when, damageTypes, guards, bound, within, minHp, bloodies, acBonus, imposesDisadvantage, ...more } =
    rule;
  const { halvesDamage, reducesDamage, catches, saveBonus, redirects, pursues, flees, splits, ...yetMore } = more;
  const { follows, retort, counters, ...rest } = yetMore;
  delete rest.byHand;
  const impacts: Impact[] = entriesOf(action.impacts);
  const resists = JSON.stringify(impacts).includes('"kind":"resistance"');
  const changes: Alteration[] = [
    ...given(acBonus, (bonus): Alteration => ({ kind: "armor", bonus })),
    ...given(imposesDisadvantage, (): Alteration => ({ kind: "disadvantage" })),
    ...given(!resists && halvesDamage, (): Alteration => ({ kind: "scaleDamage", factor: 0.5 })),
    ...given(reducesDamage, (formula): Alteration => ({ kind: "reduceDamage", formula })),
    ...given(saveBonus, (bonus): Alteration => ({ kind: "addToRoll", bonus })),
    ...given(redirects, (feet): Alteration => ({ kind: "redirect", feet })),
  ];
  const outcomes: Outcome[] = [
    ...changes.map(Then.alter),
    ...given(follows, Then.use),
    ...given(!follows && retort, (key) => Then.if(If.is("foiled"), Then.use(key))),
    ...given(flees, (mode): Outcome => ({ kind: "retreat", mode })),
    ...given(splits, (): Outcome => ({ kind: "split" })),
  ];
  const wanted = [
    ...requirementsFromVersion1(when),
    ...given(damageTypes, (types): Requirement => ({ kind: "damageType", types })),
    ...given(within, If.within),
    ...given(minHp, (hp: number) => If.not(If.hp(hp - 1, "self"))),
    ...given(bloodies, () => If.is("justBloodied")),
    ...given(counters ?? redirects ?? pursues, () => If.sees("self")),
  ];
  const isPublic = within !== undefined || event === "spell-cast" || event === "leaves-reach";
  const whose = isPublic ? "anyone" : guards === undefined ? undefined : saveBonus ? "side" : bound ? "ward" : "ally";
  return {
    ...action,
    when: converting(() => ({ event, whose, within: isPublic ? undefined : guards, if: unlessEmpty(wanted), ...rest }))(
      rule,
    ),
    targeting: pursues ? { ...looseOr(action.targeting), beside: pursues } : action.targeting,
    impacts: [
      ...impacts,
      ...given(isLoose(counters) && counters, countering),
      ...given(catches, (save) => catching(save, as(damageTypes ?? []))),
      ...given(outcomes.length > 0, (): Impact => ({ on: "self", outcomes })),
    ],
  };
}

const requiresOf = converting(({ self, target, ...rest }) => ({
  self: wanting(self),
  target: wanting(target),
  ...rest,
}));

const actionOf = converting(({ reaction, ...old }) => {
  const action = { ...old, requires: requiresOf(old.requires), impacts: each(old.impacts, impactsOf) };
  return isLoose(reaction) ? withReaction(action, reaction) : { ...action, reaction };
});

export const profileFromVersion1 = converting((profile) => ({
  ...profile,
  actions: each(profile.actions, actionOf),
  traits: each(profile.traits, rulesFromVersion1),
}));
