/** Asks dnd5e what an activity would roll, and fills in the references, so that our numbers are the system's own. */
import * as v from "valibot";
import { parseFormula, splitByFlavor } from "../../../engine/dice/formula.js";
import { averageOf } from "../../../engine/dice/odds.js";
import type { AttackRoll } from "../../../engine/model/action.js";
import { ABILITIES, type DamagePart, type Formula, type SavingThrow } from "../../../engine/model/vocabulary.js";
import { keepingAttackMode } from "../../attack-mode.js";
import { attackDie } from "../die-rules.js";
import { among, callOn, checked, group, many, text, valueAt, words } from "../fields.js";
import type { HostActivity } from "./host-item.js";
import { Then } from "../../../engine/model/build.js";
import type { Outcome } from "../../../engine/rules/mechanics/outcome.js";

export const DAMAGE_TYPES =
  "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder".split("|");
/** The activities that roll something. */
export const ROLLING_TYPES = ["attack", "save", "damage", "heal"];
const HIGHEST_ROLL = 20;

const rollData = { parts: many(v.union([v.string(), v.number()])), data: v.optional(v.unknown()) };
const attackSchema = v.object(rollData);
const damageSchema = group({
  rolls: many(v.object({ ...rollData, options: group({ type: text, types: words, properties: words }) })),
});

export function hasDice(formula: string): boolean {
  return /(?<![a-z])d[\d(]/i.test(formula);
}

/** A reference to nothing counts as 0, as it does in a roll. */
export function resolveFormula(parts: readonly (string | number)[], data: unknown): Formula {
  return parts
    .filter((part) => part !== "")
    .join(" + ")
    .replace(/@([\w.-]*\w)/g, (_, path: string) => String((valueAt(data, path) as string | undefined) ?? 0))
    .replace(/\+\s*([+-])\s*/g, "$1 ")
    .replace(/^\s*\+\s*| \+ 0$/g, "");
}

export interface Rolled {
  readonly damage?: readonly DamagePart[];
  readonly healing?: Formula;
  readonly temporaryHp?: Formula;
}

export function outcomesOfRolled({ damage, healing, temporaryHp }: Rolled): Outcome[] {
  return [
    ...(damage ? [Then.damage(damage)] : []),
    ...(healing ? [Then.heal(healing)] : []),
    ...(temporaryHp ? [Then.temporaryHp(temporaryHp)] : []),
  ];
}

/** Each question makes dnd5e build the actor's roll data anew, so it is asked once in a reading. */
function askedOnce<Options, Answer>(
  ask: (activity: HostActivity, options?: Options) => Answer,
): (activity: HostActivity, options?: Options) => Answer {
  const answers = new WeakMap<HostActivity, Map<string, Answer>>();
  return (activity, options) => {
    const known = answers.get(activity) ?? new Map<string, Answer>();
    const key = JSON.stringify(options ?? {});
    if (!known.has(key)) answers.set(activity, known.set(key, ask(activity, options)));
    return known.get(key) as Answer;
  };
}

export const rolledBy = askedOnce(askDamage);
export const attackRollOf = askedOnce(askAttack);

/** Where a part offers several damage types it takes the first, as dnd5e does without a dialog. */
function askDamage(activity: HostActivity, options: { attackMode?: string; scaling?: number } = {}): Rolled {
  if (!ROLLING_TYPES.includes(activity.type)) return {};
  const { rolls } = checked(damageSchema, callOn(activity.live, "getDamageConfig", keepingAttackMode(options)));
  const parts = rolls.flatMap(({ parts, data, options: { type, types, properties } }): DamagePart[] => {
    const formula = resolveFormula(parts, data);
    if (!formula) return [];
    parseFormula(formula);
    return splitByFlavor(formula).map(({ formula, flavor }) => ({
      formula,
      type: flavor && DAMAGE_TYPES.includes(flavor) ? flavor : type || (types[0] ?? ""),
      ...(properties.length > 0 && { properties }),
    }));
  });
  if (parts.length === 0) return {};
  const total = parts.map(({ formula }) => formula).join(" + ");
  if (parts[0]?.type === "temphp") return { temporaryHp: total };
  return activity.type === "heal" || parts[0]?.type === "healing" ? { healing: total } : { damage: parts };
}

export function averageDamage(parts: readonly DamagePart[] = []): number {
  return parts.reduce((sum, { formula }) => sum + averageOf(formula), 0);
}

function askAttack(activity: HostActivity, attackMode?: string): AttackRoll {
  const { parts, data } = checked(attackSchema, callOn(activity.live, "getAttackData", { attackMode }));
  const terms = parts.map((part) => resolveFormula([part], data)).filter(Boolean);
  const bonusDice = resolveFormula(terms.filter(hasDice), {});
  if (bonusDice) parseFormula(bonusDice);
  const actionType = checked(text, callOn(activity.live, "getActionType", attackMode));
  const die = attackDie(activity.live, actionType);
  return {
    kind: actionType.startsWith("r") || attackMode === "thrown" || attackMode === "ranged" ? "ranged" : "melee",
    weapon: !actionType.endsWith("sak"),
    bonus: terms.filter((term) => !hasDice(term)).reduce((sum, term) => sum + averageOf(term), 0),
    ...(bonusDice && { bonusDice }),
    ...(activity.criticalThreshold < HIGHEST_ROLL && { criticalOn: activity.criticalThreshold }),
    ...(die && { die }),
  };
}

export function savingThrowOf(activity: HostActivity): SavingThrow | undefined {
  const abilities = among(ABILITIES, activity.save.ability);
  if (activity.type !== "save" || abilities.length === 0) return undefined;
  return { abilities, dc: activity.save.dc.value, half: activity.damage.onSave === "half" };
}
