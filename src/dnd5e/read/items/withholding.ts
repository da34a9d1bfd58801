/**
 * Fails closed. What has a trigger, a requirement, a limit, a cost or an ending that was not read is withheld until the
 * GM allows it, so that a monster is never stronger than written.
 */
import { message, type Message } from "../../../engine/message.js";
import type { Action } from "../../../engine/model/action.js";
import type { Context, Entry, Withholding } from "./context.js";
import { isNamedBy } from "../corrections.js";
import { quoted } from "./doubts.js";
import type { HostItem } from "./host-item.js";
import { textOf } from "../grammar/enrichers.js";
import { quote, sentencesOf } from "../grammar/plain-text.js";
import { isDailyLimit, restrictionOnUse, restrictionsIn, type Restriction } from "../grammar/restrictions.js";
import type { Impact } from "../../../engine/model/ability.js";
import { dealsDamage, saveIn } from "../../../engine/model/parts.js";
import type { Outcome } from "../../../engine/rules/mechanics/outcome.js";
import { keeping } from "../catalogue/traits/building.js";
import { gatedByForm, namesForms, otherForm } from "./forms.js";
import { notesOf } from "./notes.js";

const HARMS: readonly Outcome["kind"][] = ["damage", "heal", "temporaryHp", "drop", "kill", "push", "effect"];
const STATED_LIMIT = /\b(?:recharges? (?:\d|after)|\d ?\/ ?(?:day|(?:short |long )?rest)\b)/;
const SPELL_LIST = /(at will|\d\/day)(?: each)?:(.*?)(?=at will:|\d\/day|$)/g;

function isUnlimited({ spends = [] }: Action): boolean {
  return spends.every(({ resource }) => resource === "legact");
}

function lasts(outcome: Outcome): boolean {
  if (outcome.kind === "effect") return outcome.effect.id !== "prone";
  return outcome.kind === "branch" ? outcome.impact.test?.kind === "failedBy" : outcome.kind === "exhaust";
}

function withoutLastingEffects(impact: Impact): Impact[] {
  if (!impact.outcomes.some(lasts)) return [impact];
  // The grapple that a swallowing ends goes on if there is no swallowing.
  const rest = keeping(impact, (outcome) => !lasts(outcome) && outcome.kind !== "cure");
  return rest.outcomes.some(({ kind }) => HARMS.includes(kind)) ? [rest] : [];
}

/** `plain` is what an attack does without its riders. */
function partOf(action: Action, over: Restriction["over"], plain: readonly Impact[]): Action[] {
  if (over === "use") return [];
  const impacts = over === "riders" ? plain : action.impacts.flatMap(withoutLastingEffects);
  return impacts.length > 0 || (action.impacts.length === 0 && over === "effects") ? [{ ...action, impacts }] : [];
}

export function reasonFor({ kind, sentence }: Restriction): Message {
  return message(`Reading.Restriction.${kind}`, { text: quoted(sentence) });
}

/** What the widest of the restrictions leaves of the actions. Nothing, if it takes nothing from them. */
export function withholdingOf(
  restrictions: readonly Restriction[],
  actions: readonly Action[],
  plainHitOf: (action: Action) => readonly Impact[] = () => [],
): Withholding | undefined {
  const open = restrictions.filter((restriction) => !isDailyLimit(restriction) || actions.some(isUnlimited));
  const [widest] = ["use", "riders", "effects"].flatMap((scope) => open.filter(({ over }) => over === scope));
  if (!widest) return undefined;
  const kept = actions.flatMap((action) => partOf(action, widest.over, plainHitOf(action)));
  const impactsOf = (list: readonly Action[]): string => JSON.stringify(list.map(({ impacts }) => impacts));
  return impactsOf(kept) === impactsOf(actions) ? undefined : { why: reasonFor(widest), kept };
}

/** Such as "(Underwater Only)". On a spell, such a note names the targets or the choice that it is cast with. */
function otherNote(item: HostItem): Message | undefined {
  const text = notesOf(item).find((note) => /\bonly\b/.test(note) && !namesForms(note) && note !== "self only");
  return text && item.type !== "spell" ? message("Reading.Restriction.requirement", { text }) : undefined;
}

/** "Recharge 5–6" or "1/Day" in the name or at the head of the text, with no uses in the data to count it by. */
function uncountedLimit({ item, castBy, actions = [] }: Entry, context: Context): Message | undefined {
  if (!actions.some(isUnlimited)) return undefined;
  const text =
    notesOf(castBy?.item ?? item).find((note) => STATED_LIMIT.test(note)) ??
    (item.type === "spell" && !castBy ? dailyCastings(item, context) : undefined);
  return text ? message("Reading.Restriction.uses", { text }) : undefined;
}

/** Such as "3/day", if the creature's Spellcasting lists the spell under that, and not also at will. */
function dailyCastings(spell: HostItem, { items, actor }: Context): string | undefined {
  const name = spell.name.toLowerCase().replace(/ ?\(.*/, "");
  const headings = items
    .filter(({ identifier }) => identifier.includes("spellcasting"))
    .flatMap((item) => [...textOf(item, actor.live).text.matchAll(SPELL_LIST)])
    .flatMap(([, heading, list = ""]) =>
      list.split(/ ?[,.(*] ?/).some((entry) => entry.trim() === name) ? heading : [],
    );
  return headings.includes("at will") ? undefined : headings[0];
}

/** A spell without a rule of its own is played from its data, which says neither what ends it nor when it harms. */
function beyondSpellData({ item, unread, actions = [] }: Entry, { actor }: Context): Withholding | undefined {
  if (item.type !== "spell" || unread?.key !== message("Reading.dataOnly").key) return undefined;
  if (actions.some(({ attack, impacts }) => !attack && impacts.some((impact) => dealsDamage(impact) && !impact.test)))
    return { why: message("Reading.Restriction.noRoll"), kept: [] };
  const text = textOf(item, actor.live);
  const endings = sentencesOf(text.text)
    .flatMap((words) => restrictionsIn(words, quote(words, text)))
    .filter(({ kind }) => kind === "ending");
  const harmful = actions.some(({ attack, impacts }) => attack ?? impacts.some(saveIn));
  return harmful ? withholdingOf(endings, actions) : undefined;
}

/** dnd5e's field for an activation's condition, where it says what the description does not. */
function activationCondition({ item, actions = [] }: Entry): Message | undefined {
  const used = item.activities.filter(({ id }) =>
    actions.some(({ source, when }) => source?.activityId === id && !when),
  );
  for (const { activation } of used) {
    const [lead = ""] = activation.condition.toLowerCase().match(/[a-z]+/) ?? [];
    const restriction = restrictionOnUse(lead, activation.condition);
    if (restriction && !item.description.value.toLowerCase().includes(`${lead} `)) return reasonFor(restriction);
  }
  return undefined;
}

/** Any sentence of a summoning or a change of shape may say when it comes, or what it gives up. */
function halfRead({ unread, withholding, actions = [] }: Entry): Message | undefined {
  const isWhole = actions.every(
    ({ impacts }) =>
      impacts.every(
        ({ outcomes }) =>
          outcomes.every(({ kind }) => kind === "summon" || kind === "transform") && outcomes.length > 0,
      ) && impacts.length > 0,
  );
  return actions.length > 0 && isWhole && !withholding ? unread : undefined;
}

function playsAnything({ actions = [], traits = [], routines = [], amend, extend }: Entry): boolean {
  return actions.length + traits.length + routines.length > 0 || Boolean(amend ?? extend);
}

/** The entry as it is played: without what is withheld, unless the GM has allowed it. */
export function failClosed(read: Entry, context: Context): Entry {
  if (context.block.character || !playsAnything(read)) return { ...read, withholding: undefined };
  const gated = gatedByForm(read, context);
  const entry = gated ?? read;
  const { item, castBy, disagreements, text, actions = [] } = entry;
  const owner = castBy?.item ?? item;
  const why =
    (gated ? undefined : otherForm(owner, context)) ??
    otherNote(owner) ??
    halfRead(entry) ??
    uncountedLimit(entry, context) ??
    activationCondition(entry);
  const withholding = why ? { why, kept: [] } : (entry.withholding ?? beyondSpellData(entry, context));
  if (!withholding) return entry;
  const { allowed = [], multiattack, riders } = context.corrections;
  const builtOn = [...multiattack.flat().flatMap(({ options }) => options), ...riders.map(({ action }) => action)];
  const whole = withholding.kept.length === 0;
  if (allowed.includes(item.identifier) || (whole && actions.some((action) => isNamedBy(action, builtOn))))
    return { ...entry, unread: undefined, withholding };
  const unread = message(whole ? "Reading.withheld" : "Reading.partlyWithheld", { why: withholding.why });
  return { ...(whole ? { item, castBy, disagreements, text } : entry), actions: withholding.kept, unread, withholding };
}
