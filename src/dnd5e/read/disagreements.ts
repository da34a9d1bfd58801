/** Where an item's data and its own text say different things, with the update that makes the data follow the text. */
import { message, type Message } from "../../engine/message.js";
import type { HostActivity, HostItem } from "./items/host-item.js";
import type { ParsedAbility } from "./grammar/parsed-ability.js";
import type { PlainText } from "./grammar/plain-text.js";
import { hasIdleUses } from "./resources.js";
import { averageDamage, rolledBy } from "./items/rolls.js";
import { templateOf } from "./items/targeting.js";
import { toFeet } from "./units.js";

/** The recharge of nearly every breath in the SRD. */
const USUAL_RECHARGE = 5;

export interface Disagreement {
  readonly itemId: string;
  readonly name: string;
  readonly what: Message;
  /** For `item.update()`. Absent where only the GM can tell which is right. */
  readonly fix?: Readonly<Record<string, unknown>>;
}

interface Evidence {
  readonly item: HostItem;
  readonly activity: HostActivity;
  readonly saving: HostActivity | undefined;
  readonly parsed: ParsedAbility;
  readonly text: PlainText;
}

type Finding = Pick<Disagreement, "what" | "fix"> | undefined;

function path(activity: HostActivity, field: string): string {
  return `system.activities.${activity.id}.${field}`;
}

function spendingUses({ item, activity }: Evidence): Record<string, unknown> {
  const spending = item.activities.filter(({ activation }) => activation.type === activity.activation.type);
  return Object.fromEntries(
    spending.map((each) => {
      const others = each.consumption.targets.filter(({ type }) => type !== "itemUses");
      return [path(each, "consumption.targets"), [...others, { type: "itemUses", target: "", value: "1" }]];
    }),
  );
}

function recharge(evidence: Evidence): Finding {
  const { item, activity, text } = evidence;
  const stored = [...item.uses.recovery, ...activity.uses.recovery].find(({ period }) => period === "recharge");
  const told = Number(/\brecharge (\d)/.exec(`${item.name.toLowerCase()} ${text.text}`)?.[1]);
  const unlimited = item.uses.max === 0 && activity.uses.max === 0;
  const breath =
    unlimited && /\bbreath\b/.test(item.identifier) && activity.damage.onSave !== "" && rolledBy(activity).damage;
  if (told ? Number(stored?.formula || 6) === told && stored : !breath) return undefined;
  const roll = told || USUAL_RECHARGE;
  return {
    what: told ? message("Disagreement.recharge", { roll }) : message("Disagreement.endlessBreath", { roll }),
    fix: {
      "system.uses.max": "1",
      "system.uses.recovery": [{ period: "recharge", type: "recoverAll", formula: String(roll) }],
      ...spendingUses(evidence),
    },
  };
}

function idleUses(evidence: Evidence): Finding {
  const idle = hasIdleUses(evidence.item) && evidence.item.type !== "consumable";
  return idle ? { what: message("Disagreement.idleUses"), fix: spendingUses(evidence) } : undefined;
}

function halfDamage({ saving, parsed }: Evidence): Finding {
  const damaging = parsed.outcomes.some(({ saved, damage }) => saved && damage);
  if (!saving || !parsed.save || !damaging || parsed.unread.length > 0 || !rolledBy(saving).damage) return undefined;
  if (Boolean(parsed.save.half) === (saving.damage.onSave === "half")) return undefined;
  return {
    what: parsed.save.half ? message("Disagreement.halfMissing") : message("Disagreement.halfNotGiven"),
    fix: { [path(saving, "damage.onSave")]: parsed.save.half ? "half" : "none" },
  };
}

function difficulty({ saving, parsed }: Evidence): Finding {
  const told = parsed.save?.dc;
  if (!saving || !told || told === saving.save.dc.value) return undefined;
  return {
    what: message("Disagreement.dc", { told, stored: saving.save.dc.value }),
    fix: { [path(saving, "save.dc.calculation")]: "", [path(saving, "save.dc.formula")]: String(told) },
  };
}

function ability({ saving, parsed }: Evidence): Finding {
  const told = parsed.save?.abilities;
  if (!saving || !told || told.some((id) => saving.save.ability.includes(id))) return undefined;
  return {
    what: message("Disagreement.ability", { told: told.map((id) => id.toUpperCase()) }),
    fix: { [path(saving, "save.ability")]: told },
  };
}

function area({ activity, parsed }: Evidence): Finding {
  const [stored, told] = [templateOf(activity), parsed.aim.area];
  if (!stored || stored.shape !== told?.shape || stored.size === told.size) return undefined;
  return {
    what: message("Disagreement.area", { told: told.size, stored: stored.size }),
    fix: {
      [path(activity, "target.template.size")]: String(told.size),
      [path(activity, "target.template.units")]: "ft",
    },
  };
}

function reach({ item, activity, parsed: { reach: told } }: Evidence): Finding {
  const stored = toFeet(item.range.reach, item.range.units);
  if (item.type !== "weapon" || activity.range.override || !told || !stored || stored === told) return undefined;
  const inOwnUnits = (told * item.range.reach) / stored;
  return { what: message("Disagreement.reach", { told, stored }), fix: { "system.range.reach": inOwnUnits } };
}

function damage({ activity, parsed }: Evidence): Finding {
  const told = activity.type === "attack" ? parsed.base : parsed.outcomes.find(({ saved }) => saved)?.damage;
  const stored = told && !told.shown && rolledBy(activity).damage;
  if (!stored || averageDamage(stored) === averageDamage(told.parts)) return undefined;
  const [text, data] = [told.parts, stored].map((parts) => parts.map(({ formula }) => formula).join(" + "));
  return { what: message("Disagreement.damage", { told: text ?? "", stored: data ?? "" }) };
}

function transfer({ item, activity }: Evidence): Finding {
  const effect = item.effects.find(
    ({ id, transfer, disabled, statuses }) =>
      transfer && !disabled && statuses.length > 0 && activity.effects.some(({ _id }) => _id === id),
  );
  if (!effect || activity.type === "utility") return undefined;
  return { what: message("Disagreement.transfer"), fix: { effects: [{ _id: effect.id, transfer: false }] } };
}

const CHECKS = [recharge, idleUses, halfDamage, difficulty, ability, area, reach, damage, transfer];

export function disagreementsOf(
  item: HostItem,
  activity: HostActivity,
  told: Pick<Evidence, "saving" | "parsed" | "text">,
): Disagreement[] {
  return CHECKS.flatMap((check) => {
    const finding = check({ item, activity, ...told });
    return finding ? [{ itemId: item.id, name: item.name, ...finding }] : [];
  });
}
