/** What effects, conditions and spending do to a recording's numbers. */
import { rollFormula } from "../../../src/engine/dice/roll.js";
import { getProperty, type Source } from "../source.js";
import type { Change } from "./active-effect.js";
import type { Actor5e } from "./actor.js";
import type { RollMode } from "./data.js";
import { isSix } from "./habits.js";
import { filledIn, hasDice } from "./rolls.js";

const SPEEDS = ["walk", "fly", "swim", "climb", "burrow"];
const IMMOBILISING = ["grappled", "restrained", "paralyzed", "petrified", "unconscious"];
const MAGE_ARMOR_BASE = 13;

function changed(current: unknown, { type, value }: Change): unknown {
  if (current instanceof Set) return current.add(value);
  if (typeof current === "boolean") return value === "true";
  if (typeof current === "string" || (current == null && Number.isNaN(Number(value)))) {
    return type === "add" && current ? `${current} + ${value}` : value;
  }
  const [held, given] = [Number(current ?? 0), Number(value)];
  const results: Record<string, number> = {
    add: held + given,
    multiply: held * given,
    upgrade: Math.max(held, given),
    downgrade: Math.min(held, given),
  };
  return results[type] ?? given;
}

function applyChange(actor: Actor5e, change: Change): void {
  const path = change.key.split(".");
  const field = path.pop()!;
  const holder = path.reduce((outer, key) => (outer[key] ??= {}) as Source, actor as unknown as Source);
  holder[field] = changed(holder[field], change);
}

function shiftMode(roll: RollMode | undefined, shift: number): void {
  if (roll) roll.mode = Math.sign(roll.mode + shift);
}

function applyConditions({ system, statuses, client }: Actor5e): void {
  const { movement } = system.attributes;
  const legacy = client.settings.get("dnd5e", "rulesVersion") === "legacy";
  const held = IMMOBILISING.some((status) => statuses.has(status)) || (legacy && statuses.has("stunned"));
  for (const mode of SPEEDS) {
    movement[mode] = held || (statuses.has("prone") && mode !== "walk") ? 0 : Math.max(0, Number(movement[mode] ?? 0));
  }
  if (isSix(client)) movement.speeds = Object.fromEntries(SPEEDS.map((mode) => [mode, movement[mode]]));
  if (statuses.has("restrained")) shiftMode(system.abilities.dex?.save.roll, -1);
  if (statuses.has("poisoned")) for (const { roll } of Object.values(system.skills ?? {})) shiftMode(roll, -1);
  if (statuses.has("petrified")) system.traits.dr.value.add("ALL");
}

/** A flat AC ignores cover and every bonus. */
function deriveArmorClass(actor: Actor5e, recordedBonus: number, recordedCalc: string | undefined): void {
  const { attributes, abilities } = actor.system;
  const { ac } = attributes;
  ac.cover = actor.coverBonus;
  if (ac.calc === "flat") return;
  const bases: Record<string, number> = { mage: MAGE_ARMOR_BASE + abilities.dex!.mod, custom: Number(ac.formula) };
  const base = ac.calc === recordedCalc ? undefined : bases[ac.calc ?? ""];
  ac.bonus = Number(ac.bonus ?? 0);
  ac.value += ac.bonus - recordedBonus + ac.cover + (base ? base - (ac.base ?? ac.value) : 0);
}

/** A bonus with a die anywhere in it is left out of the prepared value, and added only when rolling. */
function deriveSaves(actor: Actor5e): void {
  const flatPart = (data: unknown, path: string): number => {
    const bonus = getProperty(data, path) as string | undefined;
    if (!bonus || hasDice(bonus)) return 0;
    return rollFormula(filledIn(bonus, actor.getRollData()), () => 0);
  };
  const gained = (path: string): number =>
    actor.addedTo(path).length > 0 ? flatPart(actor.system, path) - flatPart(actor._source.system, path) : 0;
  for (const [key, { save }] of Object.entries(actor.system.abilities)) {
    save.value += gained("bonuses.abilities.save") + gained(`abilities.${key}.bonuses.save`);
    if (key === "dex") save.value += actor.coverBonus;
  }
}

/** Recordings have the fields of dnd5e 5.3, where dnd5e 6 keeps these bonuses under `rolls`. */
function recordedKey(key: string): string {
  return key
    .replace(/\.rolls\.(attack|damage)\.(\w+)\.bonus$/, ".bonuses.$2.$1")
    .replace(".rolls.ability.save.bonus", ".bonuses.abilities.save");
}

/** Returns the changes that it applied, with their `@` references filled in. */
export function applyEffects(actor: Actor5e): Change[] {
  const changes = actor.appliedEffects.flatMap(({ newChanges }) => newChanges);
  const rollData = changes.length > 0 ? actor.getRollData() : {};
  return changes.map((change) => {
    const key = isSix(actor.client) ? recordedKey(change.key) : change.key;
    const applied = { ...change, key, value: filledIn(String(change.value), rollData) };
    applyChange(actor, applied);
    return applied;
  });
}

export function deriveActorData(actor: Actor5e): void {
  const { attributes, resources } = actor.system;
  const recorded = getProperty(actor._source, "system.attributes.ac") as typeof attributes.ac;
  deriveArmorClass(actor, Number(recorded.bonus ?? 0), recorded.calc);
  deriveSaves(actor);
  applyConditions(actor);
  const { hp } = attributes;
  hp.effectiveMax = Math.max(0, hp.max + (hp.tempmax ?? 0));
  hp.value = Math.min(hp.value, hp.effectiveMax);
  for (const pool of [resources?.legact, resources?.legres]) if (pool) pool.value = Math.max(0, pool.max - pool.spent);
}
