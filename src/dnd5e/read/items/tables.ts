/** An action whose text ends in numbered rows, of which a die picks one for each target. */
import type { Impact } from "../../../engine/model/ability.js";
import type { PlainText } from "../grammar/plain-text.js";
import type { Sentence } from "../grammar/tokens.js";
import type { Context, Entry } from "./context.js";
import { readFeature } from "./features.js";
import type { HostItem } from "./host-item.js";
import { Then } from "../../../engine/model/build.js";

const MAX_ROWS = 12;
const ROW = /^(\d+)(?: (\d+))?(?: \D+)?$/;
const ROLL = /^roll (?:a )?#dice (?:to determine|and consult)/;

const wordsOf = (tokens: Sentence): string => tokens.map(({ word }) => word).join(" ");

/** Each row is read as an action of its own, behind the sentences that come before the table. They must aim alike. */
export function readTable(item: HostItem, text: PlainText, context: Context): Entry | undefined {
  const head: Sentence[] = [];
  const rows: { from: number; to: number; sentences: Sentence[] }[] = [];
  let formula: string | undefined;
  for (const tokens of text.sentences) {
    const [words, last] = [wordsOf(tokens), rows.at(-1)];
    const [, from, to = from] = ROW.exec(words) ?? [];
    if (Number(from) === (last?.to ?? 0) + 1) rows.push({ from: Number(from), to: Number(to), sentences: [] });
    else if (!last && ROLL.test(words)) formula = tokens.find((token) => token.formula)?.formula?.replace(/^d/, "1d");
    else (last?.sentences ?? head).push(tokens);
  }
  if (rows.length < 2 || rows.length > MAX_ROWS || !(formula ?? text.text.includes("at random"))) return undefined;
  // The data has the numbers of one row at most, so the text gives them all.
  const plain = {
    ...item,
    activities: item.activities.slice(0, 1).map((activity) => ({ ...activity, type: "utility" })),
  };
  const read = rows.map(({ sentences }) =>
    readFeature(plain, { ...text, sentences: [...head, ...sentences] }, context),
  );
  // A limit after the last row may be meant for all.
  if (read.at(-1)!.restrictions.some(({ kind, over }) => kind === "limit" && over === "use")) return undefined;
  const played = read.map(({ actions = [], unread }) => (unread || actions.length > 1 ? undefined : actions[0]));
  const action = played.find(Boolean);
  const aimOf = (each = action): string => JSON.stringify({ ...each, impacts: [] });
  if (!action || played.some((each) => aimOf(each) !== aimOf())) return undefined;
  const table = rows.map(({ from, to }, row) => {
    const outcomes = (played[row]?.impacts ?? []).map(Then.branch);
    // Where the same row may not come twice, a second time does nothing.
    const once = !formula && { oncePerTurn: `${item.identifier}-${from}` };
    return { from, to, impact: { outcomes, ...once } satisfies Impact };
  });
  const roll = { kind: "table", formula: formula ?? `1d${rows.at(-1)!.to}`, rows: table } as const;
  const doubted = read.find(({ unread }) => unread);
  return {
    item,
    actions: [{ ...action, impacts: [{ outcomes: [roll] }] }],
    text: (doubted ?? read[0])?.text,
    unread: doubted?.unread,
  };
}
