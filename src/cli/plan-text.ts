import { middleOf } from "../engine/board/doors.js";
import { message, type Message } from "../engine/message.js";
import type { TurnExplorationResult, TurnPath } from "../engine/planning/plan.js";
import { actionByKey } from "../engine/rules/economy/basic-actions.js";
import { combatantOf } from "../engine/rules/creature/creature.js";
import { nameOfAction } from "../engine/rules/creature/names.js";
import type { Combatant, SimulationState } from "../engine/model/state.js";
import type { ActionStep, MoveStep, TargetOdds, TurnAction } from "../engine/model/turn.js";
import { TERMS } from "../engine/scoring/terms.js";
import { cellOf } from "../scenario/map.js";
import { boardPicture, marksOf } from "./board-picture.js";
import type { Call } from "./command.js";
import { columns, percent, signed } from "./layout.js";

/** Terms smaller than this would print as zero. */
const LEAST_SHOWN = 0.005;

function oddsLine(odds: TargetOdds): Message {
  const { hitChance, failChance, expectedDamage, expectedHealing, dropChance } = odds;
  const facts = [
    hitChance !== undefined && message("Cli.plan.hit", { chance: percent(hitChance) }),
    failChance !== undefined && message("Cli.plan.fail", { chance: percent(failChance) }),
    expectedDamage > 0 && message("Cli.plan.damage", { amount: expectedDamage.toFixed(1) }),
    expectedHealing > 0 && message("Cli.plan.healing", { amount: expectedHealing.toFixed(1) }),
    percent(dropChance) > 0 && message("Cli.plan.drop", { chance: percent(dropChance) }),
    ...odds.modifiers,
  ].filter((fact) => fact !== false);
  return message(facts.length > 0 ? "Cli.plan.odds" : "Cli.plan.target", { target: odds.targetId, facts });
}

function moveLines({ path, mode, drags, feet = 0, provokes = [] }: MoveStep): Message[] {
  const way = drags ? "drag" : mode;
  const key = way === "walk" || way === "fly" ? "Cli.plan.move" : `Ground.cliLine.${way}`;
  const move = message(key, { feet: Math.round(feet), cell: cellOf(path.at(-1)!).join(", ") });
  return provokes.length > 0 ? [move, message("Cli.plan.provokes", { enemies: provokes })] : [move];
}

function actionLines(state: SimulationState, actor: Combatant, step: ActionStep): Message[] {
  const action = actionByKey(actor, state.rules, step.key);
  const name = action ? nameOfAction(action) : step.id;
  const teleport = step.destination
    ? [message("Cli.plan.teleport", { cell: cellOf(step.destination).join(", ") })]
    : [];
  const use = message("Cli.plan.action", { name, cost: message(`Cli.cost.${step.cost}`) });
  return [use, ...teleport, ...(step.odds ?? []).map(oddsLine)];
}

function stepLines(state: SimulationState, actor: Combatant, step: TurnAction): Message[] {
  if (step.type === "pass") return [message("Cli.plan.pass")];
  if (step.type === "door") {
    const { x, y } = middleOf(step.doors[0]!);
    return [
      message("Door.cliLine", {
        at: [x, y].map((each) => String(+each.toFixed(1))),
        cost: message(`Cli.cost.${step.cost}`),
      }),
    ];
  }
  return step.type === "move" ? moveLines(step) : actionLines(state, actor, step);
}

function scoreLines({ say }: Call, { terms, totalValue }: TurnPath): string[] {
  const shown = TERMS.filter((term) => Math.abs(terms[term]) >= LEAST_SHOWN);
  const row = (label: Message, value: number): string[] => [`  ${say(label)}`, signed(value, 2).padStart(8)];
  return columns([
    ...shown.map((term) => row(message(`Term.${term}`), terms[term])),
    row(message("Cli.plan.total"), totalValue),
  ]);
}

export function unreadLines({ say }: Call, { unread }: Combatant["profile"]): string[] {
  if (unread.length === 0) return [];
  return ["", say(message("Cli.unread")), ...unread.map(({ name, why }) => `  ${name}: ${say(why)}`)];
}

export function planText(call: Call, state: SimulationState, id: string, result: TurnExplorationResult): string {
  const { say } = call;
  const { bestPath, alternatives } = result;
  const actor = combatantOf(state, id);
  const marks = marksOf(state, actor);
  const roster = state.combatants.map((each) => [
    `  ${marks.get(each.id)}`,
    each.id,
    each.name,
    say(message("Cli.plan.hp", { hp: each.hp, max: each.maxHp })),
    `(${cellOf(each.position).join(", ")})`,
  ]);
  const steps = bestPath.steps.flatMap((step, n) =>
    stepLines(state, actor, step).map((line, at) => (at === 0 ? `  ${n + 1}. ` : "       ") + say(line)),
  );
  const others = alternatives.map(({ totalValue, reason }) => `  ${signed(totalValue, 2)}  ${say(reason)}`);
  return [
    ...boardPicture(state, actor, bestPath),
    `    ${say(message("Cli.plan.legend"))}`,
    "",
    ...columns(roster),
    "",
    `${actor.name}: ${say(bestPath.reason)}`,
    ...(result.motive ? [say(result.motive)] : []),
    ...steps,
    "",
    say(message("Cli.plan.score")),
    ...scoreLines(call, bestPath),
    ...(others.length > 0 ? ["", say(message("Cli.plan.alternatives")), ...others] : []),
    ...unreadLines(call, actor.profile),
  ].join("\n");
}
