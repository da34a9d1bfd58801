/** Weapons and other attack rolls, with their riders. Each way to attack that makes a difference is an action. */
import { message } from "../../../engine/message.js";
import type { Action, AttackRoll, Targeting } from "../../../engine/model/action.js";
import { STOWED } from "../../../engine/rules/movement/opportunity.js";
import { variantOf } from "../catalogue/traits/building.js";
import type { DamagePart, HostSource, Spend } from "../../../engine/model/vocabulary.js";
import { isOwnTurn, stemOf, type Context, type Entry } from "./context.js";
import { disagreementsOf } from "../disagreements.js";
import { followUpsOf } from "./automatic.js";
import { adjusted } from "./chosen.js";
import { doubtAbout, draftOf, isReadByText, markedText, reliesOnData } from "./doubts.js";
import { endlessIn, stemFor, together } from "./features.js";
import type { HostActivity, HostItem } from "./host-item.js";
import { linkedEffectsOf } from "./linked-effects.js";
import { newParsedAbility, type ParsedAbility } from "../grammar/parsed-ability.js";
import { impactsIn, isEmpty, sourceOf } from "../grammar/impacts.js";
import { type PlainText } from "../grammar/plain-text.js";
import { attackRollOf, outcomesOfRolled, rolledBy, savingThrowOf } from "./rolls.js";
import { rangeOf, templateOf, TOUCH_FEET } from "./targeting.js";
import { toFeet } from "../units.js";
import { withholdingOf } from "./withholding.js";
import type { Impact } from "../../../engine/model/ability.js";
import { Grant, If, Save, Then } from "../../../engine/model/build.js";
import type { Outcome } from "../../../engine/rules/mechanics/outcome.js";
import type { Requirement } from "../../../engine/rules/mechanics/requirement.js";

const LONG_REACH_FEET = 10;

function oneEnemy(range: number, longRange = 0): Targeting {
  return { type: "creatures", affects: "enemy", range, ...(longRange > range && { longRange }), count: 1 };
}

function carriesShield({ items }: Context): boolean {
  return items.some(({ kind, equipped }) => kind.value === "shield" && equipped);
}

/** A reach weapon that a character carries while it has another melee weapon in hand. */
function isStowed({ equipped, properties }: HostItem, { block, items }: Context): boolean {
  const isArmed = items.some(({ kind, equipped }) => kind.value.endsWith("M") && equipped);
  return block.character && isArmed && !equipped && properties.includes("rch");
}

function modesOf(item: HostItem, activity: HostActivity, context: Context): (string | undefined)[] {
  const modes = item.attackModes.map(({ value }) => value).filter(Boolean);
  const [first] = modes;
  const melee = attackRollOf(activity, first).kind === "melee";
  // A stat block that prints one damage for a versatile weapon means one hand.
  const mayUseBothHands = context.block.character || /two.?hand/i.test(item.description.value);
  const others = [
    melee && mayUseBothHands && !carriesShield(context) && "twoHanded",
    melee && item.range.value > 0 && (modes.includes("thrown") ? "thrown" : "ranged"),
    context.block.character && !carriesShield(context) && "offhand",
  ];
  return [first, ...modes.filter((mode) => mode !== first && others.includes(mode))];
}

/** A weapon's own range wins: its activity holds the long range in place of the normal one. */
function aimOf(
  item: HostItem,
  activity: HostActivity,
  roll: AttackRoll,
  { modes, range }: ParsedAbility,
): { attack: AttackRoll; targeting: Targeting } {
  const { value, long, reach, units } = item.range;
  const own = item.type === "weapon" && !activity.range.override;
  const [distance, longRange] = own ? [toFeet(value, units), toFeet(long, units)] : [rangeOf(activity), 0];
  const nearby =
    (own ? toFeet(reach, units) : distance) || (item.properties.includes("rch") ? LONG_REACH_FEET : TOUCH_FEET);
  const ranged = roll.kind === "ranged" && distance > 0;
  // An importer has left out the range.
  if (!ranged && range && modes?.join() === "ranged")
    return { attack: { ...roll, kind: "ranged" }, targeting: oneEnemy(range.normal, range.long) };
  return {
    attack: { ...roll, kind: ranged ? "ranged" : "melee" },
    targeting: ranged ? oneEnemy(distance, longRange) : oneEnemy(nearby),
  };
}

/** A monster has what ammunition it needs, unless some is on its sheet. */
function ammunitionOf(item: HostItem, mode: string | undefined, { block }: Context): Spend[] {
  const thrown = block.character && mode === "thrown" && !item.properties.includes("ret");
  const id = thrown ? item.id : item.ammunitionOptions.find(({ value }) => value)?.value;
  return id ? [{ resource: `quantity.${id}`, amount: 1 }] : [];
}

function opposite(requirement: Requirement): Requirement {
  return requirement.kind === "attack" && requirement.by === "ranged" ? If.attack("melee") : If.not(requirement);
}

function hitOf(
  damage: readonly DamagePart[] | undefined,
  { instead, fatal }: ParsedAbility,
  source?: HostSource,
): Impact[] {
  if (!damage) return [];
  const dealing = (parts: readonly DamagePart[]): Outcome[] => [Then.damage(parts), ...(fatal ? [Then.finish()] : [])];
  const hit = { outcomes: dealing(damage), ...(source && { source }) };
  if (!instead) return [hit];
  const other = instead.damage.parts.map((part) => ({
    ...damage[0],
    ...part,
    type: part.type || (damage[0]?.type ?? ""),
  }));
  return [
    { ...hit, if: instead.when.map(opposite) },
    { if: instead.when, outcomes: dealing(other) },
  ];
}

/** Riders as the data alone gives them: the attack's effects, and a save that shares its item. */
function storedRiders(item: HostItem, attack: HostActivity, saving: HostActivity | undefined): Impact[] {
  const onHit = linkedEffectsOf(item, attack);
  const riders: Impact[] = onHit.length > 0 ? [{ outcomes: onHit.map(Then.effect) }] : [];
  const save = saving && savingThrowOf(saving);
  if (!save) return riders;
  const outcomes = [...outcomesOfRolled(rolledBy(saving)), ...linkedEffectsOf(item, saving).map(Then.effect)];
  return outcomes.length === 0
    ? riders
    : [...riders, { test: Save.of(save), outcomes, source: sourceOf(item, saving) }];
}

/** The conditional attacks of 2024 repeat the plain one and add the extra damage, whose numbers outrank the text's. */
function takeStoredExtra({ outcomes }: ParsedAbility, [plain, conditional]: readonly HostActivity[]): void {
  const outcome = outcomes.find(({ damage, save, when }) => damage && !save && !isEmpty(when));
  const parts = outcome && plain && conditional && rolledBy(conditional).damage?.slice(rolledBy(plain).damage?.length);
  if (outcome && parts?.length) outcome.damage = { parts };
}

function offhandOf(action: Action, item: HostItem): Action {
  const priorAction = { weapon: true, properties: ["lgt"], otherItem: item.quantity < 2 };
  return { ...action, cost: "bonus", requires: { priorAction } };
}

/** A second attack activity is a free choice only if it is the ranged form of a melee attack, or the reverse. */
function offeredAmong([first, ...others]: readonly HostActivity[]): HostActivity[] {
  if (!first) return [];
  const second = others.find((other) => attackRollOf(other).kind !== attackRollOf(first).kind);
  return second ? [first, second] : [first];
}

/** Marks the mode of an attack that only its text gives. */
export const TOLD_MODE = "told";

function toldTargeting(kind: AttackRoll["kind"] | undefined, { reach, range }: ParsedAbility): Targeting | undefined {
  if (kind === "ranged") return range && oneEnemy(range.normal, range.long);
  return reach === undefined ? undefined : oneEnemy(reach || TOUCH_FEET);
}

/** "Melee or Ranged" where the data has one of the two. The host rolls the same numbers for both. */
function otherModeOf(actions: readonly Action[], parsed: ParsedAbility): Action[] {
  const [[first], { modes = [] }] = [actions, parsed];
  const kind = modes.find((mode) => actions.every(({ attack }) => attack?.kind !== mode));
  const targeting = toldTargeting(kind, parsed);
  if (!first?.attack || modes.length < 2 || !kind || !targeting) return [];
  return [{ ...variantOf(first, TOLD_MODE), attack: { ...first.attack, kind }, targeting }];
}

/** The text begins like an attack, whatever the item's activities are. */
export function tellsAnAttack({ text }: PlainText): boolean {
  return /^(?:\([^()]*\)\W*)?(?:melee|ranged)[a-z ]* attack(?: roll)?: ?\+/.test(text);
}

/** An importer has left out the attack activity. Whichever the item has only says what it costs. */
function toldAttackOf(item: HostItem, { text }: PlainText, parsed: ParsedAbility, hit: readonly Impact[]): Action[] {
  const { toHit: bonus, modes: [kind] = [] } = parsed;
  const targeting = toldTargeting(kind, parsed);
  if (!kind || !targeting || bonus === undefined) return [];
  const stem = stemFor(item, { paidAs: item.activities[0], name: item.name });
  const cost = stem.cost === "free" ? "action" : stem.cost;
  const riders = impactsIn(parsed, { item, activity: undefined, saving: undefined, ownTurn: isOwnTurn(cost) });
  const attack = { kind, weapon: !text.includes("spell attack"), bonus };
  return [{ ...stem, cost, attack, targeting, impacts: [...hit, ...riders], source: { itemId: item.id } }];
}

export function readAttacks(item: HostItem, text: PlainText, context: Context): Entry {
  const attacks = item.activities.filter(({ type, canUse }) => type === "attack" && canUse);
  const imbued = /with shillelagh/.test(text.text) ? attacks[1] : undefined;
  const offered = [...offeredAmong(attacks), ...(imbued ? [imbued] : [])];
  const saving = item.activities.find((activity) => activity.type === "save" && !templateOf(activity));
  const read = draftOf(item, text, "attack", context);
  const [parsed = newParsedAbility()] = read.abilities;
  const extras = together(read.extras);
  takeStoredExtra(parsed, attacks);
  const marker = `item:${item.id}`;
  const properties = [
    ...item.properties,
    ...(parsed.advantage ? [marker] : []),
    ...(isStowed(item, context) ? [STOWED] : []),
  ];
  const requires = {
    ...(!isEmpty(parsed.target) && { target: parsed.target }),
    ...(!isEmpty(parsed.self) && { self: parsed.self }),
  };
  const terms = {
    ...(parsed.movement && { movement: parsed.movement }),
    ...(parsed.oncePerRound && { oncePerRound: true }),
    ...(properties.length > 0 && { properties }),
    ...(!isEmpty(requires) && { requires }),
  };
  const told = attacks.length === 0 ? hitOf(parsed.base?.parts, parsed) : undefined;
  const hits = new Set(told);
  const stored = offered.flatMap((activity) => {
    const stem = stemOf(item, activity);
    const cost = stem.cost === "free" ? "action" : stem.cost;
    const riders = reliesOnData(read)
      ? storedRiders(item, activity, item.kind.value === "natural" && context.block.character ? undefined : saving)
      : impactsIn(parsed, { item, activity, saving, ownTurn: isOwnTurn(cost) });
    return modesOf(item, activity, context).map((attackMode, index): Action => {
      const spends = [...(stem.spends ?? []), ...ammunitionOf(item, attackMode, context)];
      const source = { ...sourceOf(item, activity), ...(attackMode && { attackMode }) };
      const hit = hitOf(rolledBy(activity, { attackMode }).damage, parsed, source);
      for (const impact of hit) hits.add(impact);
      const action: Action = {
        ...stem,
        cost,
        ...aimOf(item, activity, attackRollOf(activity, attackMode), parsed),
        impacts: [...hit, ...riders],
        ...terms,
        ...(spends.length > 0 && { spends }),
        ...(activity === imbued && { requires: { self: [If.bears("shillelagh")] } }),
        source,
      };
      if (index === 0) return action;
      return variantOf(attackMode === "offhand" ? offhandOf(action, item) : action, String(attackMode));
    });
  });
  const actions = told ? toldAttackOf(item, text, parsed, told).map((action) => ({ ...action, ...terms })) : stored;
  const modifiers = [
    Grant.roll({ on: "attack", mode: "advantage", if: [...(parsed.advantage ?? []), If.properties(marker)] }),
  ];
  const explained = /<d\d+>[^]*<d\d+>|straight/.test(text.text) || context.block.character;
  const usable = [...actions, ...otherModeOf(actions, parsed)]
    .filter(({ impacts }) => impacts.length > 0)
    .map((action) => (parsed.aim.within === 0 ? { ...action, targeting: oneEnemy(0) } : action))
    .flatMap((action) => adjusted(action, parsed));
  return {
    item,
    actions: usable,
    withholding: withholdingOf([...read.restrictions, ...endlessIn(parsed, text)], usable, ({ impacts }) =>
      impacts.filter((impact) => hits.has(impact)),
    ),
    traits: [...(parsed.advantage ? [{ id: marker, name: item.name, modifiers }] : []), ...(extras.traits ?? [])],
    amend: extras.amend,
    extend: together([extras, { extend: followUpsOf(item, parsed, ({ source }) => source?.itemId === item.id) }])
      .extend,
    ...(isReadByText(text, context) && { text: markedText(text, read.unread) }),
    unread:
      doubtAbout(item, text, read.unread, context) ??
      (usable.length === 0 ? message("Reading.noEffect") : undefined) ??
      (attacks.length > offered.length && !explained ? message("Reading.secondAttack") : undefined),
    disagreements: offered[0]
      ? disagreementsOf(item, offered[0], { saving, parsed, text, whole: read.unread.length === 0 })
      : usable.map(() => ({ itemId: item.id, name: item.name, what: message("Disagreement.noAttack") })),
  };
}
