import type { Body } from "../../board/types.js";
import { message, type Message } from "../../message.js";
import { actionByKey } from "../../rules/economy/basic-actions.js";
import { combatantOf } from "../../rules/creature/creature.js";
import { nameOfAction } from "../../rules/creature/names.js";
import type { ActionStep, MoveStep, TurnAction } from "../../model/turn.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import type { Beliefs } from "../../scoring/beliefs.js";
import { readinessOf } from "../../rules/economy/ready.js";

/** A chance to drop someone is worth a mention from here on. */
const NOTABLE_CHANCE = 0.1;
const MOST_NAMES = 3;

/** Only what is certain reads as 100%. */
const percent = (chance: number) => Math.min(Math.round(chance * 100), chance > 1 - 1e-9 ? 100 : 99);

function notesOn({ state }: Appraisal, run: readonly ActionStep[]): Message[] {
  const all = run.flatMap(({ odds }) => odds ?? []);
  if (!all[0]) return [];
  const total = (part: "expectedDamage" | "expectedHealing") =>
    Math.round(all.reduce((sum, odds) => sum + odds[part], 0));
  const [damage, healing] = [total("expectedDamage"), total("expectedHealing")];
  const firsts = run[0]!.odds!;
  const notes = (firsts.length > MOST_NAMES ? [] : firsts).flatMap(
    ({ targetId, hitChance, failChance, modifiers, rider }) => {
      // The saves against a damaging area are summed up in its damage.
      const saves = damage === 0 && !rider && failChance !== undefined;
      const odds = [
        hitChance !== undefined &&
          message(modifiers[0] ? "Plan.hitWith" : "Plan.hit", { chance: percent(hitChance), modifiers }),
        saves && message("Plan.takesHold", { chance: percent(failChance) }),
        rider &&
          message("Plan.rider", { chance: percent(rider.chance), condition: message(`Condition.${rider.condition}`) }),
      ].filter((note) => !!note);
      return odds[0] && firsts[1] ? message("Plan.against", { odds, target: combatantOf(state, targetId).name }) : odds;
    },
  );
  if (damage > 0 && all[0].hitChance === undefined) notes.unshift(message("Plan.damage", { amount: damage }));
  if (healing > 0) notes.push(message("Plan.heals", { amount: healing }));
  const likeliest = all.reduce((best, odds) => (odds.dropChance > best.dropChance ? odds : best));
  if (likeliest.dropChance >= NOTABLE_CHANCE) {
    notes.push(
      message("Plan.drops", {
        chance: percent(likeliest.dropChance),
        target: combatantOf(state, likeliest.targetId).name,
      }),
    );
  }
  return notes;
}

/** Steps in a row against the same targets are told as one. */
function describeRun(appraisal: Appraisal, run: readonly ActionStep[]): Message {
  const { state, self } = appraisal;
  const { key, targets: ids, placement } = run[0]!;
  const readied = readinessOf(self, key);
  if (readied) return message("Plan.ready", { action: nameOfAction(readied.attack), feet: readied.range });
  const action = [...new Set(run.map((step) => step.id))].map((id) => {
    const uses = run.filter((step) => step.id === id);
    const used = actionByKey(self, state.rules, uses[0]!.key)!;
    // A feature such as Nimble Escape goes by the name of what it is used for.
    const name = nameOfAction(used.maneuvers?.some((maneuver) => maneuver === id) ? { id, name: "" } : used);
    return uses.length > 1 ? message("Plan.times", { count: uses.length, action: name }) : name;
  });
  const names = [...new Set(ids)].map((id) => combatantOf(state, id).name);
  const targets = names.length > MOST_NAMES ? [message("Plan.creatures", { count: names.length })] : names;
  if (key === "help" || key === "wake") return message(`Plan.${key}`, { targets });
  const attacks = actionByKey(self, state.rules, key)?.attack !== undefined;
  const how = targets.length === 0 ? "use" : placement ? "catching" : attacks ? "useAt" : "useOn";
  const step = message(`Plan.${how}`, { action, targets });
  const notes = notesOn(appraisal, run);
  return notes.length > 0 ? message("Plan.noted", { step, notes }) : step;
}

function describeMove(appraisal: Appraisal, beliefs: Beliefs, from: Body, { path }: MoveStep, first: boolean): Message {
  const { board } = appraisal;
  const enemies = appraisal.enemies.filter((enemy) => !beliefs.unseen.some(({ id }) => id === enemy.id));
  const to = { position: path.at(-1)!, span: from.span };
  const say = (what: string, target = "") => message(`Plan.${what}${first ? "First" : ""}`, { target });
  const nearest = <Other extends Body>(others: readonly Other[], body: Body) =>
    others.toSorted((a, b) => board.distance(body, a) - board.distance(body, b))[0];
  const [before, after] = [nearest(enemies, from), nearest(enemies, to)];
  if (!before || !after)
    return beliefs.rumours.length > 0 ? say("search", nearest(beliefs.rumours, to)!.name) : say("reposition");
  const change = board.distance(to, after) - board.distance(from, before);
  return change < 0 ? say("closeIn", after.name) : change > 0 ? say("fallBack", before.name) : say("reposition");
}

/** A plan in one line, with the odds of each target. A move that only leads up to an action goes without saying. */
export function describePlan(
  appraisal: Appraisal,
  beliefs: Beliefs,
  steps: readonly TurnAction[],
): Message | undefined {
  const { state, self } = appraisal;
  const runs: (ActionStep[] | { from: Body; move: MoveStep } | string)[] = [];
  let at: Body = self;
  let legStart = at;
  for (const [index, step] of steps.entries()) {
    const [last, told] = [runs.at(-1), step.type === "action" ? -1 : runs.length];
    if (step.type === "action") {
      const same =
        Array.isArray(last) &&
        step.targets.length > 0 &&
        !step.placement &&
        !last[0]!.placement &&
        last[0]!.targets.join() === step.targets.join();
      if (same) last.push(step);
      else runs.push([step]);
      if (step.destination) at = { position: step.destination, span: self.span };
    } else if (step.type === "move") {
      if (step.mode === "jump" || step.drags) runs.push(step.drags ? "drag" : "jump");
      else if (index === steps.length - 1) runs.push({ from: legStart, move: step });
      at = { position: step.path.at(-1)!, span: self.span };
    } else if (step.type === "door") runs.push("openDoor");
    if (runs.length > told) legStart = at;
  }
  const parts = runs.map((run, index) =>
    Array.isArray(run)
      ? describeRun(appraisal, run)
      : typeof run === "string"
        ? message(`Plan.${run}${index === 0 ? "First" : ""}`)
        : describeMove(appraisal, beliefs, run.from, run.move, index === 0),
  );
  if (parts.length === 0) return undefined;
  const plan = parts.reduceRight((rest, first) => message("Plan.then", { first, rest }));
  const enemies = steps
    .flatMap((step) => (step.type === "move" ? (step.provokes ?? []) : []))
    .map((id) => combatantOf(state, id).name);
  return enemies.length > 0 ? message("Plan.risking", { plan, enemies }) : plan;
}
