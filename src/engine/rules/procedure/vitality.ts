import { message } from "../../message.js";
import type { Action } from "../../model/action.js";
import { findCombatant } from "../creature/creature.js";
import { canBeHealed } from "../odds/impacts.js";
import { concentrationDc, constitutionSave } from "../odds/saving-throws.js";
import { has, hasFeature, statsOf } from "../creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import { makesSave } from "./d20.js";
import { applyStatus, endEffect } from "./effects.js";
import { alive, read, report } from "./look.js";
import { ask, type Procedure } from "./run.js";
import { endEffectsOn } from "../mechanics/endings/after.js";
import { noteDamageTypes } from "../mechanics/requirements/hurt-by.js";
import { noteDamageToSource } from "../mechanics/requirements/hurt-source.js";
import { raiseEvent } from "./events.js";
import { repeatSavesOnDamage } from "../mechanics/endings/save-on-damage.js";
import { severHeads } from "./heads.js";

/** Successes that make a creature stable, and failures that kill it. */
const DEATH_SAVES = 3;
const DEATH_SAVE_DC = 10;
const NO_DEATH_SAVES = { successes: 0, failures: 0 };

/** Damage that a creature has just taken in one go. */
export interface Wound {
  /** After defences, before the cap at remaining HP. */
  readonly amount: number;
  /** With temporary HP. */
  readonly hpBefore: number;
  readonly damageTypes?: readonly string[];
  readonly critical?: boolean;
  readonly by?: string;
  readonly action?: Action;
}

export function* breakConcentration(creature: Combatant): Procedure {
  if (!creature.concentratingOn) return;
  yield* ask("endConcentration", { id: creature.id });
  yield* report("Play.losesConcentration", { name: creature.name });
}

export function* die(id: string): Procedure {
  const creature = yield* alive(id);
  if (!creature) return;
  yield* breakConcentration(creature);
  yield* ask("change", { id, change: { hp: 0, dead: true } });
  yield* report("Play.dies", { name: creature.name });
  yield* raiseEvent({ event: "death", by: id, targets: [id] });
}

/** A monster dies at 0 HP, and a character or a troll falls unconscious. */
export function* drop(id: string): Procedure {
  const creature = yield* alive(id);
  if (!creature) return;
  const { character } = creature.profile;
  if (!character && !hasFeature(creature, "outlives-zero")) return yield* die(id);
  if (!character && creature.hp <= 0 && has(creature, "unconscious")) return;
  yield* breakConcentration(creature);
  yield* ask("change", { id, change: { hp: 0, deathSaves: NO_DEATH_SAVES } });
  yield* report(character ? "Play.drops" : "Play.mayRise", { name: creature.name });
  yield* applyStatus(id, "unconscious");
}

export function* stabilise(id: string): Procedure {
  const creature = yield* alive(id);
  if (!creature?.profile.character || creature.hp > 0) return;
  yield* ask("change", { id, change: { deathSaves: { successes: DEATH_SAVES, failures: 0 } } });
  yield* report("Play.stable", { name: creature.name, successes: DEATH_SAVES });
}

function* failDeathSaves({ id, name, deathSaves = NO_DEATH_SAVES }: Combatant, count: number): Procedure {
  const failures = Math.min(DEATH_SAVES, deathSaves.failures + count);
  const successes = deathSaves.successes < DEATH_SAVES ? deathSaves.successes : 0;
  yield* report("Play.deathSaveFailures", { name, failures });
  // A host takes three failures for death, after which there would be nobody left to die.
  if (failures === DEATH_SAVES) yield* die(id);
  if (findCombatant(yield* read(), id)) yield* ask("change", { id, change: { deathSaves: { successes, failures } } });
}

export function* rollDeathSave(id: string): Procedure {
  const creature = yield* alive(id);
  if (!creature?.profile.character || creature.hp > 0) return;
  const { name, deathSaves = NO_DEATH_SAVES } = creature;
  if (deathSaves.successes >= DEATH_SAVES) return;
  const natural = yield* ask("rollDice", { id, formula: "1d20", label: message("Play.deathSave") });
  if (natural === 20) return yield* heal(id, 1);
  if (natural < DEATH_SAVE_DC) return yield* failDeathSaves(creature, natural === 1 ? 2 : 1);
  const successes = deathSaves.successes + 1;
  const stable = successes === DEATH_SAVES;
  yield* ask("change", { id, change: { deathSaves: { successes, failures: stable ? 0 : deathSaves.failures } } });
  yield* report(stable ? "Play.stable" : "Play.deathSaveSuccesses", { name, successes });
}

/** Whether the creature has a way to outlive 0 HP. */
export function mayHoldOn(creature: Combatant): boolean {
  const { features, abilities } = statsOf(creature);
  return features.has("outlives-zero") || abilities.some(({ ability }) => ability.when.event === "dropping");
}

function* checkConcentration(id: string, { amount, by }: Wound): Procedure {
  const state = yield* read();
  if (!findCombatant(state, id)?.concentratingOn) return;
  const dc = concentrationDc(amount, state);
  if (yield* makesSave(id, constitutionSave(dc), { sourceId: by, concentration: true })) return;
  const creature = yield* alive(id);
  if (creature) yield* breakConcentration(creature);
}

/** Everything that follows from damage, once the HP have been taken off. */
export function* suffer(id: string, wound: Wound): Procedure {
  const creature = yield* alive(id);
  if (!creature || wound.amount <= 0) return;
  const { amount, damageTypes = [], critical, by = id, action } = wound;
  yield* noteDamageTypes(creature, damageTypes);
  if (yield* severHeads(creature, amount, damageTypes)) return yield* die(id);
  yield* endEffectsOn(creature, "damaged");
  yield* repeatSavesOnDamage(creature, by);
  if (creature.hp > 0) {
    yield* noteDamageToSource(by, id, amount);
    return yield* checkConcentration(id, wound);
  }

  if (creature.profile.character && wound.amount - wound.hpBefore >= creature.maxHp) return yield* die(id);
  if (creature.profile.character && wound.hpBefore <= 0) return yield* failDeathSaves(creature, wound.critical ? 2 : 1);
  const { negated } = yield* raiseEvent({
    event: "dropping",
    by,
    action,
    targets: [id],
    amount,
    damageTypes,
    critical,
  });
  if (!negated) return yield* drop(id);
  const spared = yield* alive(id);
  if (!spared) return;
  yield* ask("change", { id, change: { hp: Math.max(1, spared.hp) } });
  yield* report("Play.holdsOn", { name: creature.name });
  yield* checkConcentration(id, wound);
}

export function* heal(id: string, amount: number): Procedure {
  const creature = yield* alive(id);
  if (!creature || !canBeHealed(creature)) return;
  const regained = Math.min(amount, creature.maxHp - creature.hp);
  if (regained <= 0) return;
  yield* ask("heal", { id, amount: regained, temporary: false });
  yield* report("Play.regains", { name: creature.name, amount: regained });
  if (creature.hp > 0 || !(yield* alive(id))) return;
  yield* ask("change", { id, change: { deathSaves: NO_DEATH_SAVES } });
  for (const effect of creature.effects) if (effect.id === "unconscious") yield* endEffect(id, effect);
}
