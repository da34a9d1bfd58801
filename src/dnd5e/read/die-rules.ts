/** What dnd5e does to an actor's d20s by itself. */
import { resolveNetAdvantage } from "../../engine/rules/odds/d20.js";
import type { CombatProfile } from "../../engine/model/profile.js";
import { ABILITIES, SKILLS, type DieRule, type Skill } from "../../engine/model/vocabulary.js";
import { valueAt } from "./fields.js";

export const SKILL_KEYS: Readonly<Record<Skill, string>> = {
  athletics: "ath",
  acrobatics: "acr",
  stealth: "ste",
  perception: "prc",
};

const ACCURATE_ABILITIES = ["dex", "int", "wis", "cha"];
const RELIABLE_MINIMUM = 10;

const hasFlag = (actor: unknown, name: string): boolean => Boolean(valueAt(actor, `flags.dnd5e.${name}`));

/** `fields` are the paths under `system` that bear on the roll. Those under `rolls` are dnd5e 6's. */
function ruleOf(actor: unknown, fields: readonly string[], more: DieRule = {}): DieRule | undefined {
  const values = (key: string): number[] =>
    fields.flatMap((field) => Number(valueAt(actor, `system.${field}.${key}`)) || []);
  const modes = values("mode");
  const [advantage, disadvantage] = [modes.some((mode) => mode > 0), modes.some((mode) => mode < 0)];
  const rule = {
    mode: advantage !== disadvantage && resolveNetAdvantage(advantage, disadvantage),
    lucky: hasFlag(actor, "halflingLucky"),
    maximum: values("max").length > 0 && Math.min(...values("max")),
    ...more,
    minimum: Math.max(more.minimum ?? 0, ...values("min")),
  };
  const given = Object.entries(rule).filter(([, value]) => value);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

const saveFields = (ability: string): string[] => [`abilities.${ability}.save.roll`, "rolls.ability.save"];

export function saveDie(actor: unknown, ability: string, concentration?: boolean): DieRule | undefined {
  return ruleOf(actor, [...saveFields(ability), ...(concentration ? ["attributes.concentration.roll"] : [])]);
}

export function checkDie(actor: unknown, skill: Skill): DieRule | undefined {
  const path = `skills.${SKILL_KEYS[skill]}`;
  const ability = String(valueAt(actor, `system.${path}.ability`));
  const isReliable = hasFlag(actor, "reliableTalent") && Number(valueAt(actor, `system.${path}.value`)) >= 1;
  const fields = [`${path}.roll`, `abilities.${ability}.check.roll`, "rolls.ability.check", "rolls.ability.skill"];
  return ruleOf(actor, fields, isReliable ? { minimum: RELIABLE_MINIMUM } : {});
}

export function attackDie(activity: unknown, actionType: string): DieRule | undefined {
  const [actor, ability] = [valueAt(activity, "actor"), String(valueAt(activity, "ability"))];
  const elvenAccuracy = hasFlag(actor, "elvenAccuracy") && ACCURATE_ABILITIES.includes(ability);
  const fields = [`abilities.${ability}.attack.roll`, "rolls.attack", `rolls.attack.${actionType}`];
  return ruleOf(actor, fields, { elvenAccuracy });
}

export function readDieRules(actor: unknown): Pick<CombatProfile, "dieRules"> {
  const rules = [
    ...ABILITIES.map((ability) => [ability, saveDie(actor, ability)] as const),
    ...SKILLS.map((skill) => [skill, checkDie(actor, skill)] as const),
    ["concentration", saveDie(actor, "con", true)] as const,
  ].filter(([, rule]) => rule);
  return rules.length > 0 ? { dieRules: Object.fromEntries(rules) } : {};
}
