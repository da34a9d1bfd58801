/**
 * Features whose text moves the creature or points at another of its actions, as most legendary actions do: "The dragon
 * moves up to half its speed, and it makes one Rend attack."
 */
import type { Action, Maneuver } from "../../../engine/model/action.js";
import { followUp, maneuverActions, variantOf } from "../catalogue/traits/building.js";
import { costOf, stemOf, type ActionStem, type Context, type Entry } from "./context.js";
import { unreadSentence } from "./doubts.js";
import type { HostItem } from "./host-item.js";
import type { NameIndex } from "../multiattack/names.js";
import { sequencesIn } from "../multiattack/sequences.js";
import { symbolsOf } from "../multiattack/symbols.js";
import { sentencesOf, type PlainText } from "../grammar/plain-text.js";
import { costIn, limitOnUse } from "../grammar/restrictions.js";
import { speaksOfRules } from "../grammar/understand.js";
import { ACTOR } from "../grammar/words.js";
import { withholdingOf } from "./withholding.js";

const SUBJECT = String.raw`^(?:as a bonus action, |on each of its turns, |while underwater, )?${ACTOR} (?:can |magically ){0,2}`;
const MOVE = new RegExp(
  String.raw`${SUBJECT}(?:moves?|fl(?:y|ies)|swims?) up to (half )?its (?:(fly|swim)\w* )?speed(?: or burrow speed)?( without provoking opportunity(?: attacks?)?)?( (?:straight )?toward an? (?:enemy|hostile creature)(?: that)? it can (?:see|sense))?$`,
);
const JUMP = new RegExp(String.raw`${SUBJECT}jumps up to (\d+) feet by spending (\d+) feet of movement$`);
const TELEPORT = new RegExp(
  String.raw`${SUBJECT}teleports?\b.{0,90}? up to (\d+) feet to an unoccupied space [\w ]+ can see$`,
);
const MANEUVERS = new RegExp(
  String.raw`${SUBJECT}(?:use a bonus action to )?takes? ((?:(?:the )?(?:dash|disengage|hide|dodge)(?:,? or|,? and|,)? )+)actions?(?: as a bonus action)?(?: on each of its turns)?$`,
);
const ONCE_A_ROUND = /can't take this action again until the start of its next turn$/;

const EITHER_ORDER = /^before or after teleporting, /;
const THEN_HIDES = /^at the end of this movement, .* can take the hide action$/;

type Travel = Pick<Action, "targeting" | "movement">;

function travelIn(words: string, { block, items }: Context): Travel | undefined {
  const targeting = { type: "self" } as const;
  const [, range] = TELEPORT.exec(words) ?? [];
  if (range) return { targeting: { type: "teleport", range: Number(range) } };
  const [, leap, price] = JUMP.exec(words) ?? [];
  if (leap) return { targeting, movement: { feet: Number(leap) - Number(price) } };
  const [moves, half, mode, safe, approach] = MOVE.exec(words) ?? [];
  if (!moves) return undefined;
  const speed = mode === "fly" || mode === "swim" ? block.speeds[mode] : block.speeds.walk || block.speeds.fly;
  // The board knows no water, so only a creature that cannot leave it is known to be in it.
  if (
    mode === "swim" &&
    words.includes("underwater") &&
    !items.some(({ identifier }) => identifier === "water-breathing")
  )
    return undefined;
  const feet = Math.floor(half ? speed / 2 : speed);
  return { targeting, movement: { feet, ...(safe && { safe: true }), ...(approach && { approach: true }) } };
}

function actionsIn(words: string, text: PlainText, index: NameIndex): readonly Action[] | undefined {
  const onItself = words.endsWith(" on itself");
  const symbols = symbolsOf(words.replace(/ on itself$/, ""), text.links, index);
  const all = index.actions.filter(({ cost }) => cost === "action");
  const list = symbols?.lead === "" ? sequencesIn(symbols.body.replace(/^(?=#)/, "use "), symbols, all) : undefined;
  if (list?.rest !== "" || list.sequences.some((slots) => slots.length > 1 || slots[0]?.count !== 1)) return undefined;
  return list.sequences
    .flatMap((slots) => slots[0]?.options ?? [])
    .filter(({ cost }) => cost === "action" || cost === "bonus")
    .map((action) => (onItself ? { ...action, targeting: { type: "self" } } : action));
}

/** The other action at this feature's price. An attack keeps its own id, so that what rides on it still does. */
function borrowed(action: Action, stem: ActionStem): Action {
  const spends = [...(stem.spends ?? []), ...(action.spends ?? [])];
  return { ...variantOf(action, stem.key), cost: stem.cost, ...(spends.length > 0 && { spends }) };
}

function combine(
  stem: ActionStem,
  travel: Travel | undefined,
  options: readonly Action[],
  travelFirst: boolean,
): Action[] {
  const direct = options.map((action) => ({
    ...borrowed(action, stem),
    ...(travel?.movement && { movement: travel.movement }),
  }));
  if (!travel || !travelFirst) return direct;
  const after = options.map((action) => followUp(action, stem.id, { priorAction: { ids: [stem.id] } }));
  return [...direct, { ...stem, ...travel, impacts: [] }, ...after];
}

/** Nothing, unless the first sentence of the text is of this kind. */
export function readPointer(item: HostItem, text: PlainText, index: NameIndex, context: Context): Entry | undefined {
  const activity = item.activities.find(costOf);
  const [first = "", ...others] = sentencesOf(text.text);
  if (!activity || costOf(activity) === "reaction") return undefined;
  const stem = stemOf(item, activity);
  const unknown = others.filter(
    (words) => ![ONCE_A_ROUND, EITHER_ORDER, THEN_HIDES].some((known) => known.test(words)),
  );
  const leftOver = unknown.find(speaksOfRules);
  const restrictions = unknown.flatMap((words) => costIn(words, context.block.name) ?? limitOnUse(words, words) ?? []);
  const entry = (actions: readonly Action[]): Entry => ({
    item,
    actions: others.some((sentence) => ONCE_A_ROUND.test(sentence))
      ? actions.map((action) => (action.cost === stem.cost ? { ...action, oncePerRound: true } : action))
      : actions,
    withholding: withholdingOf(restrictions, text, actions),
    unread: leftOver ? unreadSentence(leftOver, text) : actions.length === 0 ? unreadSentence(first, text) : undefined,
  });

  const [, list] = MANEUVERS.exec(first) ?? [];
  if (list) {
    const maneuvers = (list.match(/dash|disengage|hide|dodge/g) ?? []) as Maneuver[];
    const all: Action = { ...stem, targeting: { type: "self" }, impacts: [], maneuvers };
    return entry(list.includes(" and ") ? [all] : maneuverActions(stem, maneuvers));
  }
  const sequel = others
    .filter((sentence) => EITHER_ORDER.test(sentence))
    .map((sentence) => sentence.replace(EITHER_ORDER, ""));
  const halves = [
    ...first.split(/,? and (?=it |makes )/).map((half) => half.replace(/^makes /, "it makes ")),
    ...sequel,
  ];
  const travels = halves.map((half) => travelIn(half, context));
  const options = halves.filter((_, position) => !travels[position]).map((half) => actionsIn(half, text, index));
  if (halves.length > 2 || options.length > 1 || options.includes(undefined)) return undefined;
  const hiding = others.some((sentence) => THEN_HIDES.test(sentence)) ? maneuverActions(stem, ["hide"]) : [];
  const afterwards = hiding.map((hide) =>
    followUp({ ...hide, spends: [] }, stem.id, { priorAction: { ids: [stem.id] } }),
  );
  return entry([...combine(stem, travels.find(Boolean), options[0] ?? [], travels[0] !== undefined), ...afterwards]);
}
