/** Features that are no attack roll. The text decides what one is, and the data decides only where the text is silent. */
import { message, type Message } from "../../../engine/message.js";
import type { Impact } from "../../../engine/model/ability.js";
import type { Action } from "../../../engine/model/action.js";
import { Save, Then } from "../../../engine/model/build.js";
import type { Reading } from "../catalogue/traits/plugin.js";
import { disagreementsOf } from "../disagreements.js";
import { effectsAmong, hasEnding, impactsIn, sourceOf } from "../grammar/impacts.js";
import { countOfDeeds, type Draft, isSetOff, newParsedAbility, type ParsedAbility } from "../grammar/parsed-ability.js";
import type { PlainText } from "../grammar/plain-text.js";
import type { Restriction } from "../grammar/restrictions.js";
import { spanOf, stemsOf } from "../grammar/tokens.js";
import type { Understanding } from "../grammar/understand.js";
import { automaticOf, standingOf } from "./automatic.js";
import { actionOf, type ActionsOf, type Choice, chosenOf } from "./chosen.js";
import { type ActionStem, type Context, costOf, type Entry, isOwnTurn, stemOf } from "./context.js";
import { doubtAbout, draftOf, isReadByText, markedText, reliesOnData } from "./doubts.js";
import type { HostActivity, HostItem } from "./host-item.js";
import { linkedEffectsOf } from "./linked-effects.js";
import { outcomesOfRolled, rolledBy, savingThrowOf } from "./rolls.js";
import { type Section, sectionsOf } from "./sections.js";
import { reasonFor, withholdingOf } from "./withholding.js";

/** Where an item has several activities, the first of these kinds is the one that it is used by. */
const RANKED_TYPES = ["save", "damage", "heal", "utility", "check", "summon", "transform", "attack"];

export interface FeatureEntry extends Entry {
  /** One for each way to use the item, even if it does nothing yet or cannot be chosen. Plugins build on them. */
  readonly uses: readonly Action[];
  /** What holds the uses back, whenever they go off. */
  readonly restrictions: readonly Restriction[];
  /** It lets the creature use other actions, and so must be read again once those are known. */
  readonly points: boolean;
}

interface Part {
  readonly use: Action;
  readonly reading: Reading | undefined;
  readonly restrictions: readonly Restriction[];
}

export function together(readings: readonly Reading[]): Reading {
  const amends = readings.flatMap(({ amend }) => amend ?? []);
  const extensions = readings.flatMap(({ extend }) => extend ?? []);
  const traits = readings.flatMap((reading) => reading.traits ?? []);
  // Rules with one id do not stack, so those of one item are one trait.
  const merged = [...new Set(traits.map(({ id }) => id))].map((id) =>
    traits
      .filter((trait) => trait.id === id)
      .reduce((a, b) => ({ ...a, ...b, modifiers: [...(a.modifiers ?? []), ...(b.modifiers ?? [])] })),
  );
  return {
    actions: readings.flatMap(({ actions = [] }) => actions),
    ...(merged.length > 0 && { traits: merged }),
    ...(amends.length > 0 && { amend: (action: Action) => amends.reduce((changed, amend) => amend(changed), action) }),
    ...(extensions.length > 0 && {
      extend: (actions: readonly Action[]) => extensions.flatMap((extend) => extend(actions)),
    }),
  };
}

function storedImpacts(item: HostItem, activity: HostActivity): Impact[] {
  const save = savingThrowOf(activity);
  const outcomes = [...outcomesOfRolled(rolledBy(activity)), ...linkedEffectsOf(item, activity).map(Then.effect)];
  if (outcomes.length === 0 || (activity.type === "save" && !save)) return [];
  return [{ ...(save && { test: Save.of(save) }), outcomes, source: sourceOf(item, activity) }];
}

function wholeOf({ shown, sentences }: PlainText): string {
  const { start, end } = spanOf(sentences.flat());
  return shown.slice(start, end);
}

/** An effect that nothing is said to end would last for ever. Being turned to stone does. */
export function endlessIn({ outcomes }: ParsedAbility, text: PlainText): Restriction[] {
  const effects = outcomes
    .flatMap((outcome) => [
      outcome,
      ...[outcome.badly?.outcome, outcome.otherwise].filter((each) => each !== undefined),
    ])
    .flatMap(effectsAmong);
  const endless = effects.some(
    (effect) => !hasEnding(effect) && !effect.id && !effect.conditions.includes("petrified"),
  );
  return endless ? [{ kind: "ending", over: "effects", sentence: wholeOf(text) }] : [];
}

export function stemFor(item: HostItem, { activity, paidAs, name }: Partial<Section> & { name: string }): ActionStem {
  if (paidAs)
    return { ...stemOf(item, paidAs), key: `${item.id}.${stemsOf(name).join("-")}`, name, source: { itemId: item.id } };
  if (activity) return { ...stemOf(item, activity), name };
  const spends = item.uses.max > 0 ? [{ resource: `item.${item.id}`, amount: 1 }] : undefined;
  return { key: item.id, id: item.identifier, name, cost: "free", ...(spends && { spends }) };
}

function kindOf(item: HostItem, { paidAs, activity = paidAs }: Section): Draft["kind"] {
  const cost = activity && costOf(activity);
  return cost === "reaction"
    ? cost
    : cost && cost !== "free" && !item.properties.includes("trait")
      ? "action"
      : "trait";
}

function partOf(
  item: HostItem,
  section: Section,
  read: Understanding,
  ability: ParsedAbility,
  actionsOf: ActionsOf,
  context: Context,
): Part {
  const { activity, text } = section;
  const stored = stemFor(item, section);
  const isFirst = ability === read.abilities[0];
  const isTrait = !isFirst || (kindOf(item, section) === "trait" && isReadByText(text, context));
  const byData = isTrait || (isSetOff(ability) && stored.cost !== "reaction") ? "free" : stored.cost;
  const cost = byData === "legendary" || byData === "lair" ? byData : (ability.cost ?? byData);
  const stem = { ...stored, cost, ...(!isFirst && { key: `${stored.key}.${read.abilities.indexOf(ability)}` }) };
  const saving =
    activity?.type === "save" && ability === read.abilities.find(({ save }) => save) ? activity : undefined;
  const isStored = activity !== undefined && reliesOnData(read) && !read.inData;
  const impacts = isStored
    ? storedImpacts(item, activity)
    : impactsIn(ability, { item, activity, saving, ownTurn: isOwnTurn(cost) });
  const helpful = isStored ? ["heal", "utility"].includes(activity.type) : undefined;
  const aim = helpful && /another creature|\btarget\b/.test(text.text) ? { single: true, ...ability.aim } : ability.aim;
  const { walk, fly } = context.block.speeds;
  const mode = fly > walk ? "fly" : walk > 0 ? "walk" : "swim";
  const choice: Choice = { stem, activity, ability: { ...ability, aim }, impacts, helpful, mode };
  const isMagical = item.properties.includes("mgc") || /\bmagical(?:ly)?\b|this magic/i.test(wholeOf(text));
  const marked = (action: Action): Action =>
    isMagical && action.id === stem.id && action.impacts.length > 0 ? { ...action, magical: true } : action;
  const use = marked(actionOf(choice));
  if (!isStored && countOfDeeds(ability) === 0) return { use, reading: {}, restrictions: [] };
  if (cost === "free" && !isSetOff(ability))
    return { use, reading: isStored ? undefined : standingOf(item, ability), restrictions: [] };
  const actions = cost === "free" ? undefined : chosenOf(choice, actionsOf)?.map(marked);
  const reading = cost === "free" ? automaticOf(item, ability, impacts, stem.spends ?? []) : actions && { actions };
  return { use, reading, restrictions: endlessIn(ability, text) };
}

/** Why an ability that was read, or that the data holds, cannot be played. */
function obstacleTo({ use }: Part, item: HostItem, section: Section): Message {
  const { activity, text } = section;
  if (use.cost === "reaction") return message("Reading.unknownReaction");
  if (use.cost !== "free" || (activity && kindOf(item, section) !== "trait" && use.impacts.length === 0))
    return message("Reading.noEffect");
  return text.sentences.length > 0 ? message("Reading.unplayable") : message("Reading.unknownTrait");
}

function playsAnything({ actions = [], traits, amend, extend }: Reading): boolean {
  return actions.length > 0 || (traits ?? amend ?? extend) !== undefined;
}

/** Where nothing of the text can be played, the action as the data has it is there for the GM to allow. */
function storedActionOf(item: HostItem, section: Section, { abilities: [ability] }: Understanding): Action | undefined {
  const [{ activity }, stem] = [section, stemFor(item, section)];
  const impacts = activity ? storedImpacts(item, activity) : [];
  if (!ability || impacts.length === 0 || stem.cost === "free" || stem.cost === "reaction") return undefined;
  return actionOf({ stem, activity, ability: { ...newParsedAbility(), aim: ability.aim }, impacts });
}

export function readFeature(
  item: HostItem,
  text: PlainText,
  context: Context,
  actionsOf: ActionsOf = () => [],
): FeatureEntry {
  const byText = isReadByText(text, context);
  const ranked = RANKED_TYPES.slice(0, byText ? undefined : 4).flatMap((type) =>
    item.activities.filter((activity) => activity.type === type),
  );
  const chosen = ranked.filter((activity) => costOf(activity));
  const active = chosen.length > 0 && !item.properties.includes("trait");
  const sections =
    (context.block.character || text.text === "") && active
      ? chosen.map((activity) => ({ activity, text, name: item.name }))
      : sectionsOf(item, active ? chosen : ranked, text);
  const drafts = sections.map(
    (section) => [section, draftOf(item, section.text, kindOf(item, section), context)] as const,
  );
  // A limit after the last of several options may be meant for all.
  const shared = drafts.at(-1)?.[1].restrictions.filter(({ kind, over }) => kind === "limit" && over === "use") ?? [];
  const read = drafts.map(([section, understood]) => {
    const parts = understood.abilities.map((ability) => partOf(item, section, understood, ability, actionsOf, context));
    const restrictions = [...understood.restrictions, ...parts.flatMap((part) => part.restrictions), ...shared];
    const reading = together([...parts.flatMap((part) => part.reading ?? []), ...understood.extras]);
    const { actions = [], traits, amend } = reading;
    const isAutomatic = (traits ?? amend) && restrictions[0];
    const withholding = isAutomatic ? { why: reasonFor(isAutomatic), kept: [] } : withholdingOf(restrictions, actions);
    const failed = parts.find((part) => !part.reading);
    const isEmpty =
      actions.length === 0 && !traits && !amend && !reading.extend && !understood.inData && !understood.idle;
    const obstacle = failed ?? (isEmpty ? parts[0] : undefined);
    return {
      section,
      understood,
      parts,
      restrictions,
      reading,
      withholding,
      obstacle: obstacle && obstacleTo(obstacle, item, section),
    };
  });
  const [only, ...others] = read;
  if (only && others.length === 0 && only.understood.unread.length > 0) {
    const { section, understood, reading, restrictions } = only;
    const offer = playsAnything(reading) ? undefined : storedActionOf(item, section, understood);
    const why = restrictions[0] ? reasonFor(restrictions[0]) : doubtAbout(item, text, understood.unread, context);
    if (offer && why) Object.assign(only, { reading: { actions: [offer] }, withholding: { why, kept: [] } });
  }
  const unread = read.flatMap(({ understood }) => understood.unread);
  const why = read.find(({ withholding }) => withholding)?.withholding?.why;
  const rolls = item.activities.some((activity) => Object.keys(rolledBy(activity)).length > 0);
  const ignored =
    !rolls && read.every(({ understood }) => understood.idle && !understood.inData && !understood.abilities[0]?.save);
  return {
    ...together(read.map(({ reading }) => reading)),
    item,
    uses: read.flatMap(({ section, parts }) => (section.activity ? parts.slice(0, 1).map(({ use }) => use) : [])),
    restrictions: read.flatMap(({ restrictions }) => restrictions),
    points: read.some(({ understood }) => understood.abilities.some(({ uses, onHit }) => uses.length > 0 && !onHit)),
    withholding: why && {
      why,
      kept: read.flatMap(({ reading, withholding }) => withholding?.kept ?? reading.actions ?? []),
    },
    ...(byText && { text: markedText(text, unread) }),
    ...(ignored
      ? { ignored }
      : { unread: doubtAbout(item, text, unread, context) ?? read.find(({ obstacle }) => obstacle)?.obstacle }),
    disagreements: read.flatMap(({ section: { activity, text }, understood: { abilities, unread } }) => {
      const [saving, parsed] = [
        activity?.type === "save" ? activity : undefined,
        abilities.find(({ save }) => save) ?? abilities[0],
      ];
      return activity && parsed
        ? disagreementsOf(item, activity, { saving, parsed, text, whole: unread.length === 0 })
        : [];
    }),
  };
}
