import type { GridPosition } from "../../engine/board/types.js";
import { SHOVE_AWAY, actionByKey, nameOfAction } from "../../engine/rules/economy/basic-actions.js";
import { combatantOf } from "../../engine/rules/creature/creature.js";
import { fallingDamage } from "../../engine/rules/movement/forced.js";
import type { SimulationState } from "../../engine/model/state.js";
import type { ActionStep, MoveStep, TargetOdds, TurnAction } from "../../engine/model/turn.js";
import { localize } from "../../foundry/host/host.js";
import { decimal, distance, percent, say, written } from "../wording.js";
import { readinessOf } from "../../engine/rules/economy/ready.js";

export interface StepLine {
  readonly title: string;
  /** Which use of the item it is, and any cost other than the action or movement. */
  readonly tag?: string;
  readonly targets: readonly { readonly name: string; readonly odds: string }[];
  readonly warning?: string;
}

const SMALLEST_DROP_CHANCE = 0.005;

/** One item, such as Nimble Escape, can stand for several of these. */
const NAMED_MANEUVERS = ["dash", "disengage", "dodge", "hide"];

function oddsText(odds: TargetOdds): string {
  const causes = [
    ...(odds.mode && odds.mode !== "normal" ? [say(`Step.${odds.mode}`)] : []),
    ...(odds.modifiers.length > 0 ? [odds.modifiers.map(localize).join(", ")] : []),
  ].join(": ");
  const rolls = [
    ...(odds.hitChance === undefined ? [] : [say("Step.hit", { chance: percent(odds.hitChance) })]),
    ...(odds.failChance === undefined
      ? []
      : [say(odds.hitChance === undefined ? "Step.fail" : "Step.failRider", { chance: percent(odds.failChance) })]),
  ];
  if (causes && rolls.length > 0) rolls[0] += ` (${causes})`;
  return [
    ...rolls,
    ...(odds.expectedDamage > 0 ? [say("Step.damage", { amount: decimal(odds.expectedDamage) })] : []),
    ...(odds.expectedHealing > 0 ? [say("Step.healing", { amount: decimal(odds.expectedHealing) })] : []),
    ...(odds.dropChance >= SMALLEST_DROP_CHANCE ? [say("Step.drop", { chance: percent(odds.dropChance) })] : []),
  ].join(", ");
}

function heightKey({ mode }: MoveStep, z: number): string {
  if (z !== 0) return z > 0 ? "Step.height" : "Ground.toDepth";
  return mode === "fly" ? "Step.land" : "Ground.toFloor";
}

function moveLine(state: SimulationState, step: MoveStep, from: GridPosition): StepLine {
  const cells = step.feet === undefined ? step.path.length : step.feet / state.board.cellFeet;
  const move = say(`Step.Move.${step.mode}`, { distance: distance(cells) });
  const { z } = step.path.at(-1) ?? from;
  const names = (step.provokes ?? []).map((id) => combatantOf(state, id).name);
  const formula = step.mode === "jump" && fallingDamage((from.z - z) * state.board.cellFeet);
  const warnings = [
    ...(names.length > 0 ? [say("Step.provokes", { names })] : []),
    ...(formula ? [say("Ground.fallWarning", { formula })] : []),
  ];
  return {
    title: z === from.z ? move : say(heightKey(step, z), { move, height: distance(Math.abs(z)) }),
    ...(step.drags && { tag: say("Ground.dragging") }),
    targets: [],
    warning: warnings.join("; ") || undefined,
  };
}

function actionLine(state: SimulationState, id: string, step: ActionStep): StepLine {
  const action = actionByKey(combatantOf(state, id), state.rules, step.key);
  const slot = /^spell(\d)$/.exec(action?.source?.slot ?? "")?.[1];
  const maneuvers = action?.name
    ? (action.maneuvers ?? []).filter((maneuver) => NAMED_MANEUVERS.includes(maneuver))
    : [];
  const readied = readinessOf(combatantOf(state, id), step.key);
  const tags = [
    ...(readied ? [written(nameOfAction(readied.attack)), distance(readied.range / state.board.cellFeet)] : []),
    ...(step.key === SHOVE_AWAY ? [say("Ground.away")] : []),
    ...maneuvers.map((maneuver) => say(`Action.${maneuver}`)),
    ...(step.cost === "action" || step.cost === "movement" ? [] : [say(`Step.Cost.${step.cost}`)]),
    ...(slot && slot !== "0" ? [say("Step.slot", { level: slot })] : []),
  ];
  const targets = [...new Set(step.targets)].map((targetId) => {
    const { name } = combatantOf(state, targetId);
    const times = step.targets.filter((other) => other === targetId).length;
    const odds = step.odds?.find((entry) => entry.targetId === targetId);
    return { name: times > 1 ? `${name} ×${times}` : name, odds: odds ? oddsText(odds) : "" };
  });
  return {
    title: action ? written(nameOfAction(action)) : step.id,
    tag: tags.join(", ") || undefined,
    targets: action?.targeting.type === "self" ? targets.filter(({ odds }) => odds) : targets,
  };
}

export function stepLines(state: SimulationState, id: string, steps: readonly TurnAction[]): StepLine[] {
  let here = combatantOf(state, id).position;
  return steps.map((step) => {
    if (step.type === "pass") return { title: say("Step.pass"), targets: [] };
    if (step.type === "door") return { title: say("Door.step"), tag: say(`Door.cost.${step.cost}`), targets: [] };
    const line = step.type === "move" ? moveLine(state, step, here) : actionLine(state, id, step);
    here = (step.type === "move" ? step.path.at(-1) : step.destination) ?? here;
    return line;
  });
}
