import { rollFormula } from "../dice/roll.js";
import type { Message } from "../message.js";
import { canPay } from "../rules/economy/budget.js";
import { withDoorsOpened } from "../rules/movement/doors.js";
import { combatantOf, newCombatant, withCombatant } from "../rules/creature/creature.js";
import { diceThrown } from "../rules/odds/d20.js";
import { damageTaken } from "../rules/odds/damage.js";
import type { Effect } from "../model/effect.js";
import type { D20Result, RolledDamage, Table } from "../rules/procedure/table.js";
import type { Combatant, SimulationState } from "../model/state.js";
import type { DieRule, Formula, RollMode } from "../model/vocabulary.js";
import type { Policy } from "./policy.js";
import { Random } from "./random.js";
import { needsConcentration } from "../rules/mechanics/endings/concentration.js";
import { diceIn } from "../rules/mechanics/outcome.js";
import { statBlockFor, SUMMONED } from "../rules/creature/summoned.js";
import { withBarriers } from "../rules/movement/barriers.js";
import { exhausted } from "./exhausted.js";

type Request<Method extends keyof Table> = Parameters<Table[Method]>[0];

/** The next die of a creature. */
export type Dice = (id: string, faces: number) => number;

/**
 * Each creature has one stream for its d20s and one for its other dice. Two fights on one seed then stay alike in luck
 * after their choices have parted, which narrows the interval of a comparison.
 */
export function seededDice(seed: number, state: SimulationState): Dice {
  const source = Random.seeded(seed);
  const streams = new Map(state.combatants.map(({ id }) => [id, { d20: source.split(), other: source.split() }]));
  return (id, faces) => {
    // A creature may join the fight later.
    if (!streams.has(id)) streams.set(id, { d20: source.split(), other: source.split() });
    return streams.get(id)![faces === 20 ? "d20" : "other"].die(faces);
  };
}

/** A table of plain data. */
export class Referee implements Table {
  state: SimulationState;
  /** What has been reported, until someone takes it. */
  lines: Message[] = [];
  readonly #dice: Dice;
  readonly #policyOf: (creature: Combatant) => Pick<Policy, "react" | "resist">;
  #effectsAdded = 0;

  constructor(state: SimulationState, dice: Dice, policyOf: (creature: Combatant) => Pick<Policy, "react" | "resist">) {
    this.state = state;
    this.#dice = dice;
    this.#policyOf = policyOf;
  }

  #creature(id: string): Combatant {
    return combatantOf(this.state, id);
  }

  #update(id: string, change: Partial<Combatant>): void {
    this.state = withCombatant(this.state, { ...this.#creature(id), ...change });
    if (change.effects ?? change.hp === 0) this.state = withBarriers(this.state);
  }

  #roll(id: string, formula: Formula | undefined, critical = false): number {
    return formula ? rollFormula(formula, (faces) => this.#dice(id, faces), critical) : 0;
  }

  #d20(id: string, mode: RollMode, die: DieRule = {}, bonus: number, ...formulas: (Formula | undefined)[]): D20Result {
    const thrown = Array.from({ length: diceThrown(mode, die) }, () => this.#dice(id, 20));
    let natural = (mode === "advantage" ? Math.max : Math.min)(...thrown);
    if (natural === 1 && die.lucky) natural = this.#dice(id, 20);
    natural = Math.min(die.maximum ?? 20, Math.max(die.minimum ?? 1, natural));
    return { natural, total: formulas.reduce((sum, formula) => sum + this.#roll(id, formula), natural + bonus) };
  }

  read(): SimulationState {
    return this.state;
  }

  move({ id, path }: Request<"move">): void {
    this.#update(id, { position: path.at(-1) ?? this.#creature(id).position });
  }

  openDoors({ doors }: Request<"openDoors">): void {
    this.state = { ...this.state, board: withDoorsOpened(this.state.board, doors) };
  }

  begin({ id, action }: Request<"begin">): "begun" | "refused" {
    if (!canPay(this.#creature(id), action.spends)) return "refused";
    if (action.spends) this.spend({ id, spends: action.spends });
    if (action.concentration) {
      this.endConcentration({ id });
      this.#update(id, { concentratingOn: action.id });
    }
    return "begun";
  }

  spend({ id, spends }: Request<"spend">): void {
    const resources = { ...this.#creature(id).resources };
    for (const { resource, amount } of spends) resources[resource] = (resources[resource] ?? 0) - amount;
    this.#update(id, { resources });
  }

  recharge({ id }: Request<"recharge">): void {
    const { profile, resources } = this.#creature(id);
    for (const [resource, { max, rechargeOn }] of Object.entries(profile.resources)) {
      const amount = (resources[resource] ?? 0) - max;
      if (rechargeOn && amount < 0 && this.#dice(id, 6) >= rechargeOn)
        this.spend({ id, spends: [{ resource, amount }] });
    }
  }

  rollAttack({ id, mode, bonus, action: { attack } }: Request<"rollAttack">): D20Result {
    return this.#d20(id, mode, attack?.die, attack?.bonus ?? 0, attack?.bonusDice, bonus);
  }

  rollSave({ id, mode, bonus, ability, concentration }: Request<"rollSave">): D20Result {
    const { saves, concentrationSave, saveDice, dieRules } = this.#creature(id).profile;
    const die = dieRules?.[concentration ? "concentration" : ability];
    return this.#d20(id, mode, die, concentration ? concentrationSave : saves[ability], saveDice, bonus);
  }

  rollCheck({ id, mode, bonus, skill }: Request<"rollCheck">): D20Result {
    const { skills, dieRules } = this.#creature(id).profile;
    return this.#d20(id, mode, dieRules?.[skill], skills[skill], bonus);
  }

  rollDamage({ id, impact, critical }: Request<"rollDamage">): RolledDamage[] {
    return diceIn(impact).map(({ formula, ...kind }) => ({
      ...kind,
      amount: Math.max(0, this.#roll(id, formula, critical)),
    }));
  }

  rollDice({ id, formula }: Request<"rollDice">): number {
    return this.#roll(id, formula);
  }

  applyDamage({ id, damage, factor }: Request<"applyDamage">): number {
    const { profile, hp, temporaryHp } = this.#creature(id);
    const taken = damageTaken(profile, damage, factor);
    const absorbed = Math.min(temporaryHp, taken);
    if (taken > 0) this.#update(id, { temporaryHp: temporaryHp - absorbed, hp: Math.max(0, hp - taken + absorbed) });
    return taken;
  }

  heal({ id, amount, temporary }: Request<"heal">): void {
    const { hp, maxHp, temporaryHp } = this.#creature(id);
    this.#update(id, temporary ? { temporaryHp: Math.max(temporaryHp, amount) } : { hp: Math.min(maxHp, hp + amount) });
  }

  change({ id, change: { exhaustion, ...change } }: Request<"change">): void {
    this.#update(
      id,
      exhaustion ? { profile: exhausted(this.#creature(id).profile, exhaustion, this.state.rules) } : change,
    );
  }

  split({ id, size, span, hp, position }: Request<"split">): void {
    const whole = this.#creature(id);
    const first = { ...whole, profile: { ...whole.profile, size }, span, hp, maxHp: hp };
    const { combatants } = this.state;
    const second = { ...first, id: `${id}/${combatants.length}`, position, effects: [], concentratingOn: undefined };
    this.state = { ...this.state, combatants: combatants.flatMap((each) => (each === whole ? [first, second] : each)) };
  }

  summon({ id, summoning, position }: Request<"summon">): string | null {
    const summoner = this.#creature(id);
    const { combatants } = this.state;
    const profile = statBlockFor(summoner, summoning);
    if (!profile) return null;
    const given = { id: `${id}/${combatants.length}`, side: summoner.side, profile, position, marks: [SUMMONED] };
    const joined = newCombatant({ ...given, temperament: summoner.temperament === "optimal" ? "optimal" : undefined });
    this.state = { ...this.state, combatants: combatants.toSpliced(combatants.indexOf(summoner) + 1, 0, joined) };
    return joined.id;
  }

  /** It keeps its place in the order, as the dead do. */
  dismiss({ id }: Request<"dismiss">): void {
    this.#update(id, { hp: 0, dead: true, hidden: true, effects: [] });
  }

  addEffect({ id, effect, sourceId }: Request<"addEffect">): void {
    const added = { ...effect, sourceId, key: `referee:${++this.#effectsAdded}` };
    this.#update(id, { effects: [...this.#creature(id).effects, added] });
  }

  updateEffect({ id, key, ends }: Request<"updateEffect">): void {
    const effects = this.#creature(id).effects.map((effect) => (effect.key === key ? { ...effect, ends } : effect));
    this.#update(id, { effects });
  }

  removeEffect({ id, key }: Request<"removeEffect">): void {
    this.#update(id, { effects: this.#creature(id).effects.filter((effect) => effect.key !== key) });
  }

  endConcentration({ id }: Request<"endConcentration">): void {
    const lasts = (effect: Effect): boolean => effect.sourceId !== id || !needsConcentration(effect);
    for (const { id: bearer, effects } of this.state.combatants) {
      if (!effects.every(lasts)) this.#update(bearer, { effects: effects.filter(lasts) });
    }
    this.#update(id, { concentratingOn: undefined });
  }

  chooseReaction({ id, trigger, options, state }: Request<"chooseReaction">): string | null {
    return this.#policyOf(this.#creature(id)).react(state, id, trigger, options)?.key ?? null;
  }

  chooseResistance({ id, sourceId, impact, state }: Request<"chooseResistance">): boolean {
    return this.#policyOf(this.#creature(id)).resist(state, id, sourceId, impact);
  }

  chooseToAvert({ advised }: Request<"chooseToAvert">): boolean {
    return advised;
  }

  report(line: Message): void {
    this.lines.push(line);
  }
}
