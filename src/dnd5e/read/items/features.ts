/** Features that are no attack roll: breaths, gazes, healing, and the saves and damage of traits. */
import { message } from "../../../engine/message.js";
import type { Action } from "../../../engine/model/action.js";
import { costOf, isOwnTurn, stemOf, type Context, type Entry } from "./context.js";
import { disagreementsOf } from "../disagreements.js";
import { doubtAbout, draftOf, reliesOnData } from "./doubts.js";
import type { HostActivity, HostItem } from "./host-item.js";
import { linkedEffectsOf } from "./linked-effects.js";
import type { ParsedAbility } from "../grammar/parsed-ability.js";
import { impactsIn, isEmpty, sourceOf } from "../grammar/impacts.js";
import { sentencesOf, type PlainText } from "../grammar/plain-text.js";
import type { Restriction } from "../grammar/restrictions.js";
import { SAVE } from "../grammar/understand.js";
import { outcomesOfRolled, rolledBy, savingThrowOf } from "./rolls.js";
import { targetingOf } from "./targeting.js";
import { withholdingOf } from "./withholding.js";
import type { Impact } from "../../../engine/model/ability.js";
import { If, Save, Then } from "../../../engine/model/build.js";
import { dealsDamage, effectsIn, ofKind } from "../../../engine/model/parts.js";
import { amending } from "../catalogue/traits/building.js";

/** Where an item has several activities, the first of these kinds is the one that it is used by. */
const RANKED_TYPES = ["save", "damage", "heal", "utility"];

/** How a trait says that it is used by choice. */
const BY_CHOICE = /^(?:as (?:a bonus|an) action|[^,]* can (?:use|take) (?:a bonus|an|its) action)\b/;

interface Section {
  readonly activity: HostActivity;
  readonly text: PlainText;
  readonly name: string;
}

/** A dragon's breaths share an item, and each has a paragraph that starts with the name of its activity. */
function sectionsOf(item: HostItem, candidates: readonly HostActivity[], text: PlainText): Section[] {
  const starts = candidates
    .map((activity) => ({ activity, start: ` ${text.text}`.indexOf(`. ${activity.name.toLowerCase().trim()}.`) }))
    .filter(({ activity, start }) => activity.name && start >= 0)
    .sort((a, b) => a.start - b.start);
  if (starts.length < 2) return candidates.slice(0, 1).map((activity) => ({ activity, text, name: item.name }));
  return starts.map(({ activity, start }, index) => ({
    activity,
    name: activity.name,
    text: { ...text, text: text.text.slice(start + activity.name.length + 2, starts[index + 1]?.start) },
  }));
}

/** Lair actions share an item without headings, so each begins with the sentence that holds its save. */
function lairSectionsOf(item: HostItem, saves: readonly HostActivity[], text: PlainText): Section[] | undefined {
  const parts = text.text.split(new RegExp(String.raw`\. (?=[^.]*${SAVE.source})`)).filter((part) => SAVE.test(part));
  if (saves.length < 2 || parts.length !== saves.length) return undefined;
  return saves.map((activity, index) => ({
    activity,
    name: activity.name || item.name,
    text: { ...text, text: parts[index] ?? "" },
  }));
}

function storedImpacts(item: HostItem, activity: HostActivity): Impact[] {
  const save = savingThrowOf(activity);
  const outcomes = [...outcomesOfRolled(rolledBy(activity)), ...linkedEffectsOf(item, activity).map(Then.effect)];
  if (outcomes.length === 0 || (activity.type === "save" && !save)) return [];
  return [{ ...(save && { test: Save.of(save) }), outcomes, source: sourceOf(item, activity) }];
}

function impactsOf({ activity, text }: Section, item: HostItem, parsed: ParsedAbility, context: Context): Impact[] {
  if (reliesOnData(text, parsed, context)) return storedImpacts(item, activity);
  const saving = activity.type === "save" ? activity : undefined;
  const told = impactsIn(parsed, { item, activity, saving, ownTurn: isOwnTurn(costOf(activity) ?? "free") });
  if (activity.type === "heal") {
    const [stored] = storedImpacts(item, activity);
    const outcomes = [
      ...(stored?.outcomes ?? []),
      ...(told[0]?.outcomes ?? []).filter(({ kind }) => !ofKind(stored?.outcomes, kind)),
    ];
    return [{ ...told[0], ...stored, outcomes }];
  }
  // Without a roll in the data, only a text that is understood in full can say what happens.
  if (activity.type === "utility") return parsed.unread.length === 0 && parsed.aim.single !== undefined ? told : [];
  if (saving && !parsed.save) return storedImpacts(item, activity).filter(dealsDamage);
  return told;
}

function actionOf(section: Section, item: HostItem, parsed: ParsedAbility, context: Context): Action {
  const { activity, text, name } = section;
  const impacts = impactsOf(section, item, parsed, context);
  const helpful = activity.type === "heal" || (activity.type === "utility" && reliesOnData(text, parsed, context));
  const aim = helpful && /another creature|\btarget\b/.test(text.text) ? { single: true, ...parsed.aim } : parsed.aim;
  const held = parsed.needsRoom ? effectsIn(impacts[0])[0]?.id : undefined;
  const self = [...parsed.self, ...(held ? [If.marksFewer(held, 1)] : [])];
  const requires = {
    ...(!isEmpty(parsed.target) && { target: parsed.target }),
    ...(!isEmpty(self) && { self }),
  };
  // So many chosen creatures within an area are no more than so many within its size.
  const aimed = targetingOf(
    activity,
    helpful,
    aim.count ? { ...aim, area: undefined, within: aim.within ?? aim.area?.size } : aim,
  );
  const targeting = aim.count && aimed.type === "creatures" ? { ...aimed, count: aim.count } : aimed;
  const inArea = targeting.type === "area" && requires.target;
  const feet = parsed.movement && parsed.movement.share * context.block.speeds[parsed.movement.mode];
  return {
    ...stemOf(item, activity),
    name,
    targeting,
    // An area catches everyone, so its limits decide who suffers and not whether it can be used.
    impacts: inArea ? impacts.map((impact) => ({ ...impact, if: amending(inArea, impact.if) })) : impacts,
    ...(inArea ? requires.self && { requires: { self: requires.self } } : !isEmpty(requires) && { requires }),
    ...((item.properties.includes("mgc") || /\bmagical(?:ly)?\b|this magic/.test(text.text)) && { magical: true }),
    ...(feet && { movement: { feet } }),
    ...(parsed.oncePerRound && { oncePerRound: true }),
  };
}

export interface FeatureEntry extends Entry {
  /** One for each way to use the item, even if it does nothing yet or cannot be chosen. Plugins build on them. */
  readonly uses: readonly Action[];
  /** What holds the uses back, whenever they go off. */
  readonly restrictions: readonly Restriction[];
}

/** Importers mark passive traits as actions, so a trait is a choice only if its text says so. */
function passiveIn(item: HostItem, { text }: PlainText, { timing }: ParsedAbility): Restriction[] {
  const sentences = sentencesOf(text);
  const passive = item.properties.includes("trait") && !sentences.some((words) => BY_CHOICE.test(words));
  const sentence = timing ?? (passive ? sentences[0] : undefined);
  return sentence ? [{ kind: "trigger", over: "use", sentence }] : [];
}

export function readFeature(item: HostItem, text: PlainText, context: Context): FeatureEntry {
  const ranked = RANKED_TYPES.flatMap((type) => item.activities.filter((activity) => activity.type === type));
  const chosen = ranked.filter((activity) => costOf(activity));
  const active = chosen.length > 0 && !item.properties.includes("trait");
  const lairSaves = chosen.filter((activity) => activity.type === "save" && costOf(activity) === "lair");
  const sections =
    (context.block.character || text.text === "") && active
      ? chosen.map((activity) => ({ activity, text, name: item.name }))
      : (lairSectionsOf(item, lairSaves, text) ?? sectionsOf(item, active ? chosen : ranked, text));
  const read = sections.map((section) => {
    const parsed = draftOf(section.text, active ? "action" : "trait", context);
    return { section, parsed, action: actionOf(section, item, parsed, context) };
  });
  const uses = read.map(({ action, parsed }): Action => (parsed.timing ? { ...action, cost: "free" } : action));
  const offered = read
    .filter(({ action: { cost, impacts } }) => cost !== "free" && cost !== "reaction" && impacts.length > 0)
    .map(({ section, parsed, action }) => {
      const restrictions = [...passiveIn(item, section.text, parsed), ...parsed.restrictions];
      return { action, withholding: withholdingOf(restrictions, section.text, [action]) };
    });
  const why = offered.find(({ withholding }) => withholding)?.withholding?.why;
  return {
    item,
    uses,
    restrictions: read.flatMap(({ parsed }) => parsed.restrictions),
    actions: offered.map(({ action }) => action),
    withholding: why && { why, kept: offered.flatMap(({ action, withholding }) => withholding?.kept ?? action) },
    unread:
      read.map(({ section, parsed }) => doubtAbout(item, section.text, parsed, context)).find(Boolean) ??
      (uses.some(({ impacts }) => impacts.length === 0) ? message("Reading.noEffect") : undefined),
    disagreements: read.flatMap(({ section: { activity, text }, parsed }) =>
      disagreementsOf(item, activity, { saving: activity.type === "save" ? activity : undefined, parsed, text }),
    ),
  };
}
