/** Spells, whether they are cast from slots, innately, or through another item's cast activity. */
import { message, type Message } from "../../../engine/message.js";
import type { Action, Cost } from "../../../engine/model/action.js";
import { VERBAL } from "../../../engine/rules/creature/speech.js";
import type { Casting, SpellPlugin } from "../catalogue/spells/plugin.js";
import { isPeacefulSpell } from "../catalogue/spells/peaceful.js";
import { spellPluginFor } from "../catalogue/spells/registry.js";
import { modifierOf, variantOf } from "../catalogue/traits/building.js";
import type { Spend } from "../../../engine/model/vocabulary.js";
import { isSpoken, isSpokenWhenCast } from "./components.js";
import { costOf, isOwnTurn, stemOf, type Context, type Entry } from "./context.js";
import { unreadSentence } from "./doubts.js";
import { valueAt } from "../fields.js";
import { baseIdentifier, labelOf, parseItem, type HostActivity, type HostItem } from "./host-item.js";
import { effectSourceOf, endingAfter, linkedEffectsOf, ROUNDS_PER_UNIT } from "./linked-effects.js";
import { isEmpty, sourceOf } from "../grammar/impacts.js";
import { isForeign, sentencesOf, type PlainText } from "../grammar/plain-text.js";
import { CONDITION } from "../grammar/lexicon.js";
import { spendsOf, type Slot } from "../resources.js";
import { attackRollOf, outcomesOfRolled, rolledBy, savingThrowOf } from "./rolls.js";
import { rangeOf, targetingOf, TOUCH_FEET } from "./targeting.js";
import type { Impact } from "../../../engine/model/ability.js";
import { Save, Then, Until } from "../../../engine/model/build.js";
import type { Ending } from "../../../engine/rules/mechanics/ending.js";
import { needsConcentration } from "../../../engine/rules/mechanics/endings/concentration.js";
import { summoningsOf } from "./summons.js";

const UNARMORED_AC = 10;
const LONG_CASTING = ["minute", "hour", "day"];
/** A spell that gains nothing from a higher slot is offered with this many levels, in case the lowest runs out. */
const SPARE_LEVELS = 2;
/** What a spell's data cannot say. */
const BEYOND_THE_DATA = new RegExp(
  String.raw`\b(?:${CONDITION}|pushed|pulled|speed|(?:dis)?advantage|reactions?|can't (?:regain|take|make)|next turn|each of its turns|maximum)\b`,
  "i",
);

/** How one casting is paid for. */
interface Payment {
  readonly cost: Cost;
  readonly level: number;
  readonly spends: readonly Spend[];
  readonly slot?: Slot;
  /** It has a verbal component. */
  readonly spoken: boolean;
}

function endingOf({ duration }: HostActivity, spell: HostItem): readonly Ending[] {
  const concentration = duration.concentration || spell.properties.includes("concentration");
  return [
    ...endingAfter(duration.value * (ROUNDS_PER_UNIT[duration.units] ?? 0)),
    ...(concentration ? [Until.concentration()] : []),
  ];
}

/** The spell as its data describes it. A plugin brings its own effects. */
function plainCasting(spell: HostItem, activity: HostActivity, payment: Payment, plugin?: SpellPlugin): Action {
  const { cost, level, spends, slot, spoken } = payment;
  const source = { ...sourceOf(spell, activity), ...(slot && { slot: slot.key }) };
  const ends = endingOf(activity, spell);
  const rolled = rolledBy(activity, slot && level > spell.level ? { scaling: level - spell.level } : {});
  const effects = plugin ? [] : linkedEffectsOf(spell, activity, ends);
  const save = savingThrowOf(activity);
  const impact: Impact = {
    ...(save && { test: Save.of({ ...save, half: save.half && Boolean(rolled.damage) }) }),
    outcomes: [...outcomesOfRolled(rolled), ...effects.map(Then.effect)],
    source,
  };
  const attack = activity.type === "attack" ? attackRollOf(activity) : undefined;
  const range = rangeOf(activity) || TOUCH_FEET;
  const sight = !attack && /\byou can see\b/i.test(spell.description.value);
  return {
    key: stemOf(spell, activity).key,
    id: spell.identifier,
    name: spell.name,
    cost,
    targeting: attack
      ? { type: "creatures", affects: "enemy", range, count: 1 }
      : targetingOf(activity, !save && !rolled.damage, { sight }),
    // Many spells leave the kind of their attack blank, which dnd5e takes for melee.
    ...(attack && { attack: { ...attack, kind: range > 2 * TOUCH_FEET ? "ranged" : attack.kind } }),
    impacts: [impact],
    ...(spends.length > 0 && { spends }),
    spellLevel: level,
    magical: true,
    ...(spoken && { properties: [VERBAL] }),
    ...(needsConcentration({ ends }) && { concentration: true }),
    source,
  };
}

function castingOf(spell: HostItem, activity: HostActivity, payment: Payment, context: Context): Casting {
  const { attributes, details } = context.actor.system;
  const scaling = payment.slot ? { scaling: payment.level - spell.level } : {};
  return {
    rules: context.rules,
    level: payment.level,
    upcast: payment.level - spell.level,
    range: rangeOf(activity),
    dc: spell.activities.map(savingThrowOf).find(Boolean)?.dc ?? attributes.spell.dc,
    attackBonus: attributes.spell.attack,
    modifier: attributes.spell.mod,
    casterLevel: context.block.character ? details.level : attributes.spell.level,
    ac: context.block.ac,
    unarmored: valueAt(context.actor.live, "armor")
      ? undefined
      : UNARMORED_AC + modifierOf(context.block.abilities.dex),
    ownTurn: isOwnTurn(payment.cost),
    ends: endingOf(activity, spell),
    effectSource: (conditions) => effectSourceOf(spell, activity, conditions),
    summonings: () =>
      summoningsOf(spell, activity, endingOf(activity, spell), payment.level).map((summoning) => ({
        ...summoning,
        source: { ...sourceOf(spell, activity), ...(payment.slot && { slot: payment.slot.key }) },
      })),
    laterDamage: () =>
      spell.activities
        .filter((other) => other !== activity)
        .map((other) => rolledBy(other, scaling).damage)
        .find(Boolean),
  };
}

function doesSomething(action: Action): boolean {
  return (
    Boolean(action.when ?? action.maneuvers) ||
    action.targeting.type === "teleport" ||
    action.impacts.some(({ outcomes }) => outcomes.length > 0)
  );
}

const BOOKKEEPING = ["source", "spellLevel", "id"];

/** What a casting does, apart from what it costs. */
function outcomeOf(actions: readonly Action[]): string {
  return JSON.stringify(
    actions.map(({ targeting, impacts }) => [targeting, impacts]),
    (key, value: unknown) => (BOOKKEEPING.includes(key) ? undefined : value),
  );
}

function doubtAbout(spell: HostItem, activity: HostActivity, plugin: SpellPlugin | undefined): Message | undefined {
  if (plugin) return plugin.unread;
  const text = spell.description.value;
  const plain =
    activity.duration.units === "inst" && !BEYOND_THE_DATA.test(text) && activity.target.template.type !== "wall";
  return plain && !isForeign(text.toLowerCase()) ? undefined : message("Reading.dataOnly");
}

function mainActivityOf({ activities }: HostItem): HostActivity | undefined {
  return activities.find((activity) => activity.type !== "forward" && costOf(activity));
}

function readCastings(spell: HostItem, activity: HostActivity, payments: readonly Payment[], context: Context): Entry {
  const plugin = spellPluginFor(baseIdentifier(spell), context.rules);
  const actions: Action[] = [];
  let previous = "";
  for (const [index, payment] of payments.entries()) {
    const plain = plainCasting(spell, activity, payment, plugin);
    const cast = (plugin?.cast(plain, castingOf(spell, activity, payment, context)) ?? [plain]).filter(doesSomething);
    const outcome = payments.length > SPARE_LEVELS ? outcomeOf(cast) : "";
    if (index < SPARE_LEVELS || payment.cost === "reaction" || outcome !== previous) {
      actions.push(...cast.map((action) => (payment.slot ? variantOf(action, payment.slot.key) : action)));
    }
    previous = outcome;
  }
  const usable = actions.filter(({ cost, when }) => cost !== "reaction" || when);
  const unread = usable.length === 0 ? message("Reading.unknownSpell") : doubtAbout(spell, activity, plugin);
  return { item: spell, actions: usable, unread };
}

function isPeaceful(spell: HostItem, used: readonly HostActivity[], { rules }: Context): boolean {
  const slow = used.length > 0 && LONG_CASTING.includes(used[0]?.activation.type ?? "");
  return slow || isPeacefulSpell(baseIdentifier(spell), rules);
}

/** Classes that know their spells, and imported monsters, often have none marked as prepared. */
function isPrepared(spell: HostItem, { block, items }: Context): boolean {
  if (!block.character || spell.level === 0 || spell.prepared > 0 || spell.method !== "spell") return true;
  return !items.some(({ type, level, prepared }) => type === "spell" && level > 0 && prepared === 1);
}

export function readSpell(spell: HostItem, context: Context): Entry {
  if (isPeaceful(spell, spell.activities, context) || !isPrepared(spell, context) || spell.method === "ritual") {
    return { item: spell, ignored: true };
  }
  // Without a weapon that has an attack for it, Shillelagh would be cast for nothing.
  const isIdle =
    baseIdentifier(spell) === "shillelagh" &&
    !context.items.some(
      ({ description, activities }) =>
        activities.length > 1 && /with .*shillelagh/i.test(description.value.slice(0, 1000)),
    );
  const activity = isIdle ? undefined : mainActivityOf(spell);
  const cost = activity && costOf(activity);
  if (!activity || !cost) return { item: spell, unread: message("Reading.unknownSpell") };
  const spends = spendsOf(spell, activity);
  const spoken = isSpoken(spell, context);
  if (!activity.requiresSpellSlot || !activity.consumption.spellSlot) {
    return readCastings(spell, activity, [{ cost, level: spell.level, spends, spoken }], context);
  }
  const slotted = context.slots
    .filter(({ level }) => level >= spell.level)
    .map((slot) => ({ cost, level: slot.level, slot, spoken, spends: [...spends, { resource: slot.key, amount: 1 }] }));
  // A feat or a species may grant a casting or two without a slot, through a second activity.
  const granted = spell.activities.find(({ type }) => type === "forward");
  const free =
    granted && spell.uses.max > 0 ? [{ cost, level: spell.level, spoken, spends: spendsOf(spell, granted) }] : [];
  const payments = [...free.filter((payment) => payment.spends.length > 0), ...slotted];
  if (payments.length === 0) return { item: spell, unread: message("Reading.noSlot", { level: spell.level }) };
  return readCastings(spell, activity, payments, context);
}

/** The effects are those of the cached copy of the spell; the cost, the level and the uses are the cast activity's. */
export function readCast(owner: HostItem, cast: HostActivity, text: PlainText, context: Context): Entry {
  const cached = valueAt(cast.live, "cachedSpell");
  if (!cached) return { item: owner, unread: message("Reading.missingSpell", { name: cast.name }) };
  const spell = parseItem(labelOf(cached));
  const castBy = { item: owner, activityId: cast.id };
  const [activity, cost] = [mainActivityOf(spell), costOf(cast)];
  const disguise = text.text.includes(`${spell.name.toLowerCase()} (beast or humanoid form only`);
  if (isPeaceful(spell, [cast], context) || disguise || !cast.canUse) return { item: spell, castBy, ignored: true };
  if (!activity || !cost) return { item: spell, castBy, unread: message("Reading.unknownSpell") };
  const spoken = isSpokenWhenCast(spell, owner, cast, text.text, context);
  const payment = { cost, spoken, level: Math.max(cast.spell.level, spell.level), spends: spendsOf(owner, cast) };
  const entry = readCastings(spell, activity, [payment], context);
  const limits = { ...(text.text.includes("can't take this action again") && { oncePerRound: true }) };
  const actions = entry.actions?.map((action): Action => {
    const onItself = text.text.includes(`${spell.name.toLowerCase()} on itself`);
    return onItself || !isEmpty(limits)
      ? { ...action, ...limits, ...(onItself && { targeting: { type: "self" } }) }
      : action;
  });
  const repeated = sentencesOf(text.text).find((sentence) => /\bcasts\b.*\btwice\b/.test(sentence));
  return {
    ...entry,
    castBy,
    actions,
    unread: entry.unread ?? (repeated ? unreadSentence(repeated) : undefined),
  };
}
