import type { GridPosition, Line } from "../../board/types.js";
import type { Message } from "../../message.js";
import type { Action } from "../../model/action.js";
import type { Effect, EffectTemplate } from "../../model/effect.js";
import type { Halves } from "../targeting/reaction-aims.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { ActionStep, StepMode } from "../../model/turn.js";
import type { AbilityScore, Formula, RollMode, Skill, Spend } from "../../model/vocabulary.js";
import type { Impact } from "../../model/ability.js";
import type { TriggerEvent } from "../../model/event.js";
import type { Summoning } from "../mechanics/outcomes/summon.js";

export interface RolledDamage {
  readonly amount: number;
  readonly type: string;
  readonly properties?: readonly string[];
}

/** `bonus` and `mode` hold all that the rules add to the profile's own numbers. */
interface D20Request {
  readonly id: string;
  readonly mode: RollMode;
  readonly bonus?: Formula;
}

export interface D20Result {
  readonly total: number;
  /** The die that counts. */
  readonly natural: number;
}

/** The facts about a creature that the rules set directly. */
export type CreatureChange = Partial<
  Pick<Combatant, "hp" | "maxHp" | "dead" | "deathSaves" | "reactionUsed" | "marks"> &
    Pick<Combatant["profile"], "exhaustion">
>;

/**
 * What the rules need from a table in order to play. The referee answers with seeded dice and plain data, and the
 * module through dnd5e, so that both follow one procedure. `id` is always a combatant's.
 */
export interface Table {
  /** The table as it is now. */
  read(request: null): SimulationState;
  /** The creature may stop short; read the table to see where it is. */
  move(request: {
    id: string;
    path: readonly GridPosition[];
    mode: StepMode | "teleport" | "forced";
    throughWalls?: boolean;
  }): void;
  /** A door may stay shut; read the table to see. */
  openDoors(request: { id: string; doors: readonly Line[] }): void;
  /** Announces an action, pays its `spends` and begins its concentration. */
  begin(request: { id: string; action: Action; step: ActionStep }): "begun" | "refused";
  /** Pays for something other than an action, or gives it back if the amount is negative. */
  spend(request: { id: string; spends: readonly Spend[] }): void;
  /** Rolls for each spent resource that recharges, unless the host has done so. */
  recharge(request: { id: string }): void;
  rollAttack(request: D20Request & { action: Action; targetId: string; ac: number }): D20Result;
  rollSave(request: D20Request & { ability: AbilityScore; dc: number; concentration?: boolean }): D20Result;
  rollCheck(request: D20Request & { skill: Skill }): D20Result;
  /** Healing comes back with the type `healing`, and temporary HP with `temphp`. */
  rollDamage(request: { id: string; name: string; impact: Impact; critical: boolean }): readonly RolledDamage[];
  rollDice(request: { id: string; formula: Formula; label: Message }): number;
  /** Applies the profile's defences and temporary HP, and returns the damage taken before the cap at remaining HP. */
  applyDamage(request: { id: string; damage: readonly RolledDamage[]; factor: number }): number;
  heal(request: { id: string; amount: number; temporary: boolean }): void;
  change(request: { id: string; change: CreatureChange }): void;
  /** The creature becomes the first half. The second has no effects, and acts on the same initiative. */
  split(request: Halves & { id: string }): void;
  /**
   * One creature joins the side of `id` with the mark `summoned`, and acts after it. Gives its id, or `null` if the host
   * cannot make it.
   */
  summon(request: { id: string; summoning: Summoning; position: GridPosition }): string | null;
  /** A summoned creature leaves the fight without dying. */
  dismiss(request: { id: string }): void;
  addEffect(request: { id: string; effect: EffectTemplate; sourceId: string }): void;
  /** Replaces the `ends` of an effect, as its turns are counted down. */
  updateEffect(request: { id: string; key: string; ends: Effect["ends"] }): void;
  removeEffect(request: { id: string; key: string }): void;
  /** Also removes every effect that depends on it. */
  endConcentration(request: { id: string }): void;
  /** The key of the chosen option, or `null`. `state` is the table at the moment of the trigger. */
  chooseReaction(request: {
    id: string;
    trigger: TriggerEvent;
    options: readonly Action[];
    state: SimulationState;
  }): string | null;
  /** Whether to spend a Legendary Resistance on a failed save. */
  chooseResistance(request: { id: string; sourceId: string; impact: Impact; state: SimulationState }): boolean;
  /** Whether the creature averts its eyes from a gaze. `advised` is what it does if nobody is asked. */
  chooseToAvert(request: { id: string; sourceId: string; advised: boolean }): boolean;
  /** One line for the summary of the turn. */
  report(request: Message): void;
}

export type AsyncTable = {
  [Method in keyof Table]: (request: Parameters<Table[Method]>[0]) => Promise<ReturnType<Table[Method]>>;
};
