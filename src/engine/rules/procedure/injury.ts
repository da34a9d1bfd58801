import type { Action } from "../../model/action.js";
import { withConferred } from "../creature/conferred.js";
import { damageTaken, effectFactorOf } from "../odds/damage.js";
import { softens } from "../targeting/reaction-options.js";
import { statsOf } from "../creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import { alive, findAlive, read, report } from "./look.js";
import type { TurnInPlay } from "./action-context.js";
import { ask, type Procedure } from "./run.js";
import type { RolledDamage } from "./table.js";
import { suffer, heal } from "./vitality.js";
import { type Answers, NO_ANSWERS, stopsDamage, type TriggerEvent } from "../../model/event.js";
import { raiseEvent } from "./events.js";
import { withAuras } from "../creature/auras.js";

interface Cause {
  readonly by?: string;
  readonly action?: Action;
  readonly critical?: boolean;
  readonly turn?: TurnInPlay;
  /** What reactions to the attack roll have already done to its damage. */
  readonly answers?: Answers;
}

/** The table knows only the profile's defences, so those of effects are taken off beforehand. */
function afterEffects(target: Combatant, parts: readonly RolledDamage[]): RolledDamage[] {
  return parts.map((part) => ({ ...part, amount: Math.floor(part.amount * effectFactorOf(target, part)) }));
}

function* victim(id: string, { action }: Cause): Procedure<Combatant | undefined> {
  const state = yield* read();
  const creature = findAlive(state, id);
  return creature && withConferred(state, withAuras(state, creature), action);
}

/**
 * All the damage of one attack or effect to one creature. It may come in several portions, as from a bite and its
 * poison, but it is one blow for reactions, concentration and death.
 */
export class Injury {
  readonly #id: string;
  readonly #cause: Cause;
  readonly #hpBefore: number;
  readonly #byType = new Map<string, number>();
  readonly #exposedTo = new Set<string>();
  #softened = NO_ANSWERS;
  #total = 0;
  #factor: number;
  #reduction: number;
  #offered = false;

  constructor(target: Combatant, cause: Cause) {
    this.#id = target.id;
    this.#cause = cause;
    this.#hpBefore = target.hp > 0 ? target.hp + target.temporaryHp : 0;
    ({ damageFactor: this.#factor, damageReduction: this.#reduction } = cause.answers ?? NO_ANSWERS);
  }

  /** Of one damage type, or of `ALL`. */
  taken(type: string): number {
    return type === "ALL" ? this.#total : (this.#byType.get(type) ?? 0);
  }

  #trigger(amount: number, damageTypes: readonly string[]): TriggerEvent | undefined {
    const { by = this.#id, action, critical } = this.#cause;
    if (amount <= 0) return undefined;
    return { event: "damaged", by, action, critical, targets: [this.#id], amount, damageTypes };
  }

  #reduced(part: RolledDamage): RolledDamage {
    if (stopsDamage(this.#softened, part.type) || stopsDamage(this.#cause.answers ?? NO_ANSWERS, part.type))
      return { ...part, amount: 0 };
    const reduction = Math.min(part.amount, this.#reduction);
    this.#reduction -= reduction;
    return { ...part, amount: part.amount - reduction };
  }

  *#offerSoftening(parts: readonly RolledDamage[], factor: number): Procedure {
    const target = yield* victim(this.#id, this.#cause);
    if (!target || this.#offered) return;
    this.#offered = true;
    const amount = damageTaken(target.profile, afterEffects(target, parts), factor * this.#factor);
    const trigger = this.#trigger(
      amount,
      parts.map(({ type }) => type),
    );
    if (!trigger) return;
    const answers = yield* raiseEvent(trigger, { turn: this.#cause.turn, only: softens });
    this.#softened = answers;
    this.#factor *= answers.damageFactor;
    this.#reduction += answers.damageReduction;
  }

  *deal(parts: readonly RolledDamage[], factor = 1): Procedure {
    if (parts.length === 0 || factor === 0) return;
    for (const { type } of parts) this.#exposedTo.add(type);
    yield* this.#offerSoftening(parts, factor);
    const target = yield* victim(this.#id, this.#cause);
    if (!target) return;
    const damage = afterEffects(
      target,
      parts.map((part) => this.#reduced(part)),
    );
    const scale = factor * this.#factor;
    const amount = yield* ask("applyDamage", { id: this.#id, damage, factor: scale });
    this.#total += amount;
    for (const part of damage) {
      const taken = damageTaken(target.profile, [part], scale);
      if (taken > 0 && amount > 0) this.#byType.set(part.type, this.taken(part.type) + taken);
    }
    yield* report("Play.takes", { name: target.name, amount });
    const { absorbs } = statsOf(target);
    const absorbed = parts.reduce((sum, part) => sum + (absorbs.includes(part.type) ? part.amount : 0), 0);
    if (absorbed > 0 && (yield* alive(this.#id))?.hp) yield* heal(this.#id, Math.floor(absorbed * scale));
  }

  /** Concentration, 0 HP and death. */
  *close(): Procedure {
    const { by, action, critical } = this.#cause;
    const damageTypes = [...this.#byType.keys()];
    yield* suffer(this.#id, { amount: this.#total, hpBefore: this.#hpBefore, damageTypes, by, action, critical });
  }

  /** Raises the events that come after the blow. */
  *provoke(): Procedure {
    const trigger = this.#trigger(this.#total, [...this.#byType.keys()]);
    if (trigger) yield* raiseEvent(trigger, { turn: this.#cause.turn, only: (action) => !softens(action) });
    const { by, action, turn } = this.#cause;
    const damageTypes = [...this.#exposedTo];
    if (by !== undefined && damageTypes.length > 0)
      yield* raiseEvent(
        { event: "exposed", by, action, targets: [this.#id], damageTypes },
        { reactors: [this.#id], turn },
      );
  }
}
