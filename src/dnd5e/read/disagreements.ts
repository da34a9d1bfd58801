/** Where an item's data and its own text say different things, with the update that makes the data follow the text. */
import { message, type Message } from "../../engine/message.js";
import type { HostActivity, HostItem } from "./items/host-item.js";
import type { ParsedAbility } from "./grammar/parsed-ability.js";
import type { PlainText } from "./grammar/plain-text.js";
import { hasIdleUses } from "./resources.js";
import { averageDamage, rolledBy } from "./items/rolls.js";
import { templateOf } from "./items/targeting.js";
import { at, damageFix, rechargeFix, spendingUses } from "./findings/fixes.js";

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
  /** Nothing of the text is unread. */
  readonly whole: boolean;
}

type Finding = Pick<Disagreement, "what" | "fix"> | undefined;

function recharge({ item, activity, text }: Evidence): Finding {
  const stored = [...item.uses.recovery, ...activity.uses.recovery].find(({ period }) => period === "recharge");
  const roll = Number(/\brecharge (\d)/.exec(`${item.name.toLowerCase()} ${text.text}`)?.[1]);
  if (!roll || (stored && Number(stored.formula || 6) === roll)) return undefined;
  return { what: message("Disagreement.recharge", { roll }), fix: rechargeFix(item, activity, roll) };
}

function idleUses(evidence: Evidence): Finding {
  const idle = hasIdleUses(evidence.item) && evidence.item.type !== "consumable";
  return idle
    ? { what: message("Disagreement.idleUses"), fix: spendingUses(evidence.item, evidence.activity) }
    : undefined;
}

function halfDamage({ saving, parsed, whole }: Evidence): Finding {
  const damaging = parsed.outcomes.some(({ save, damage }) => save === parsed.save && damage);
  if (!saving || !parsed.save || !damaging || !whole || !rolledBy(saving).damage) return undefined;
  if (Boolean(parsed.save.half) === (saving.damage.onSave === "half")) return undefined;
  return {
    what: parsed.save.half ? message("Disagreement.halfMissing") : message("Disagreement.halfNotGiven"),
    fix: { [at(saving, "damage.onSave")]: parsed.save.half ? "half" : "none" },
  };
}

function difficulty({ saving, parsed }: Evidence): Finding {
  const told = parsed.save?.dc;
  if (!saving || !told || told === saving.save.dc.value) return undefined;
  return {
    what: message("Disagreement.dc", { told, stored: saving.save.dc.value }),
    fix: { [at(saving, "save.dc.calculation")]: "", [at(saving, "save.dc.formula")]: String(told) },
  };
}

function ability({ saving, parsed }: Evidence): Finding {
  const told = parsed.save?.abilities;
  if (!saving || !told || told.some((id) => saving.save.ability.includes(id))) return undefined;
  return {
    what: message("Disagreement.ability", { told: told.map((id) => id.toUpperCase()) }),
    fix: { [at(saving, "save.ability")]: told },
  };
}

function area({ activity, parsed }: Evidence): Finding {
  const [stored, told] = [templateOf(activity), parsed.aim.area];
  if (!stored || stored.shape !== told?.shape || stored.size === told.size) return undefined;
  return {
    what: message("Disagreement.area", { told: told.size, stored: stored.size }),
    fix: {
      [at(activity, "target.template.size")]: String(told.size),
      [at(activity, "target.template.units")]: "ft",
    },
  };
}

function damage({ item, activity, parsed }: Evidence): Finding {
  const told = activity.type === "attack" ? parsed.base : parsed.outcomes.find(({ save }) => save)?.damage;
  const stored = told && !told.shown && rolledBy(activity).damage;
  if (!stored || averageDamage(stored) === averageDamage(told.parts)) return undefined;
  const [text, data] = [told.parts, stored].map((parts) => parts.map(({ formula }) => formula).join(" + "));
  return {
    what: message("Disagreement.damage", { told: text ?? "", stored: data ?? "" }),
    fix: damageFix(item, activity, told.parts),
  };
}

function transfer({ item, activity }: Evidence): Finding {
  const effect = item.effects.find(
    ({ id, transfer, disabled, statuses }) =>
      transfer && !disabled && statuses.length > 0 && activity.effects.some(({ _id }) => _id === id),
  );
  if (!effect || activity.type === "utility") return undefined;
  return { what: message("Disagreement.transfer"), fix: { effects: [{ _id: effect.id, transfer: false }] } };
}

const CHECKS = [recharge, idleUses, halfDamage, difficulty, ability, area, damage, transfer];

export function disagreementsOf(
  item: HostItem,
  activity: HostActivity,
  told: Pick<Evidence, "saving" | "parsed" | "text" | "whole">,
): Disagreement[] {
  return CHECKS.flatMap((check) => {
    const finding = check({ item, activity, ...told });
    return finding ? [{ itemId: item.id, name: item.name, ...finding }] : [];
  });
}
