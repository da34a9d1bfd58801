/** Holds the attacks that an item's data gives against the bonus, reach and range at the head of its text. */
import { message } from "../../../engine/message.js";
import type { Action } from "../../../engine/model/action.js";
import type { Disagreement } from "../disagreements.js";
import { valueAt } from "../fields.js";
import { withoutMarkup } from "../grammar/markup.js";
import { TOLD_MODE } from "../items/attacks.js";
import type { Context, Entry } from "../items/context.js";
import { bonusFix, modesFix, reachFix } from "./fixes.js";

const BONUS = /([+-]) ?(\d+)\]{0,2} ?to hit|attack roll: ?([+-]) ?(\d+)/g;
const REACH = /\breach (\d+) ?f/g;
const RANGE = /\branged? (\d+)(?: ?(?:ft\.?)? ?\/ ?(\d+))? ?f/;

/** What the whole actor adds to or takes from its attacks is in no item's text. */
function isSwayed({ actor, block }: Context): boolean {
  const bonuses = ["mwak", "rwak", "msak", "rsak"].map((type) => valueAt(actor.live, `system.bonuses.${type}.attack`));
  return block.exhaustion > 0 || bonuses.some(Boolean);
}

function reachOf({ attack, targeting }: Action): number | undefined {
  return attack?.kind === "melee" && targeting.type === "creatures" ? targeting.range : undefined;
}

export function attackFindings({ item, actions = [] }: Entry, context: Context): Disagreement[] {
  const attacks = actions.filter(
    ({ key, attack, source }) => attack && source?.itemId === item.id && !key.endsWith(TOLD_MODE),
  );
  const [first] = attacks;
  const activity = item.activities.find(({ id }) => id === first?.source?.activityId);
  if (!first?.attack || !activity || item.type === "spell") return [];
  const words = withoutMarkup(item.description.value).toLowerCase().replace(/[−–]/g, "-").replace(/\s+/g, " ");
  const bonuses = [...words.matchAll(BONUS)].map((parts) => Number(parts.slice(1).join("")));
  const reaches = [...words.matchAll(REACH)].map(([, feet]) => Number(feet));
  const [[bonus], [reach], [, range, long = 0] = []] = [bonuses, reaches, RANGE.exec(words) ?? []];
  const found: Pick<Disagreement, "what" | "fix">[] = [];

  const stored = first.attack.bonus;
  if (bonus !== undefined && !bonuses.includes(stored) && !isSwayed(context)) {
    const [told, data] = [bonus, stored].map((value) => (value < 0 ? `${value}` : `+${value}`));
    const what = message("Disagreement.attackBonus", { told: told!, stored: data! });
    found.push({ what, fix: bonusFix(activity, bonus, stored) });
  }
  const storedReach = reachOf(first);
  if (
    reach &&
    range &&
    words.includes("melee or ranged") &&
    attacks.every(({ attack }) => attack?.kind === first.attack?.kind)
  ) {
    const fix = modesFix(item, activity, { reach, range: Number(range), long: Number(long) });
    found.push({ what: storedReach ? message("Disagreement.onlyMelee") : message("Disagreement.onlyRanged"), fix });
  } else if (reach && storedReach && !reaches.includes(storedReach)) {
    const what = message("Disagreement.reach", { told: reach, stored: storedReach });
    found.push({ what, fix: reachFix(item, activity, reach) });
  }
  return found.map((finding) => ({ itemId: item.id, name: item.name, ...finding }));
}
