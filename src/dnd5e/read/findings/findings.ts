/** Faults in a monster's data that show only when its items have been read. */
import { message } from "../../../engine/message.js";
import type { Action } from "../../../engine/model/action.js";
import { dealsDamage, ofKind } from "../../../engine/model/parts.js";
import type { Disagreement } from "../disagreements.js";
import type { Context, Entry } from "../items/context.js";
import { attackFindings } from "./attack-line.js";
import { rechargeFix } from "./fixes.js";
import { rushes } from "../../../engine/rules/mechanics/outcomes/rush.js";

/** The recharge of nearly every breath in the SRD. */
const USUAL_RECHARGE = 5;

/** A trample strikes along the way of the creature and a squeeze those whom it holds: neither is a blast. */
function isEndlessArea(action: Action): boolean {
  const { cost, targeting, impacts, spends = [], spellLevel, requires, movement } = action;
  const unlimited =
    spends.length === 0 && spellLevel === undefined && !requires?.priorAction && !movement && !rushes(action);
  return (
    unlimited &&
    (cost === "action" || cost === "bonus") &&
    targeting.type === "area" &&
    impacts.some((impact) => dealsDamage(impact) && !ofKind(impact.if, "grappled"))
  );
}

/** Importers lose recharges. An area that a Multiattack names is meant for every turn, as is a lasting spell's. */
function rationed(entry: Entry, inRoutines: ReadonlySet<string>, { corrections }: Context): Entry {
  const { item, actions = [], disagreements = [] } = entry;
  const endless = actions.filter((action) => isEndlessArea(action) && !inRoutines.has(action.key));
  if (endless.length === 0 || item.type === "spell" || corrections.atWill?.includes(item.identifier)) return entry;
  const activity = item.activities.find(({ id }) => id === endless[0]?.source?.activityId);
  const finding = {
    itemId: item.id,
    name: item.name,
    what: message("Disagreement.endlessArea", { roll: USUAL_RECHARGE }),
    fix: activity && rechargeFix(item, activity, USUAL_RECHARGE),
  };
  const isRechargeKnown = disagreements.some(({ fix }) => fix && "system.uses.recovery" in fix);
  return {
    ...entry,
    actions: actions.map((action) => (endless.includes(action) ? { ...action, oncePerFight: true } : action)),
    disagreements: isRechargeKnown ? disagreements : [...disagreements, finding],
  };
}

function lackOfSpells({ item }: Entry, { items }: Context): Disagreement[] {
  if (!/spellcasting/i.test(`${item.identifier} ${item.name}`)) return [];
  const hasSpells = items.some(
    ({ type, activities }) => type === "spell" || activities.some((activity) => activity.type === "cast"),
  );
  return hasSpells ? [] : [{ itemId: item.id, name: item.name, what: message("Disagreement.noSpells") }];
}

export function withFindings(entries: readonly Entry[], context: Context): readonly Entry[] {
  if (context.block.character) return entries;
  const slots = entries.flatMap(({ routines = [] }) => routines.flatMap((routine) => routine.slots));
  const inRoutines = new Set([...slots, ...context.corrections.multiattack.flat()].flatMap(({ options }) => options));
  for (const { actions = [] } of entries) {
    for (const { id, key } of actions) if (inRoutines.has(id)) inRoutines.add(key);
  }
  return entries.map((entry) => {
    const found = [...attackFindings(entry, context), ...lackOfSpells(entry, context)];
    const noted = found.length > 0 ? { ...entry, disagreements: [...(entry.disagreements ?? []), ...found] } : entry;
    return rationed(noted, inRoutines, context);
  });
}
