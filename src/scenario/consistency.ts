/** The checks that tie one part of a scenario to another, and need no actor. */
import { checkCombatantCount, checkMapSize, LIMITS } from "../engine/board/limits.js";
import { MAP_SYMBOLS } from "../engine/board/notation.js";
import { type Message, message, TacticianError } from "../engine/message.js";
import type { CombatProfile } from "../engine/model/profile.js";
import { PLACE_ORDERS } from "../engine/model/state.js";
import type { Cell, Pair, Scenario, ScenarioBudget, ScenarioToken } from "./format.js";

const SYMBOLS: readonly string[] = Object.values(MAP_SYMBOLS);

function refuse(cause: Message): never {
  throw new TacticianError(cause);
}

function firstRepeated(names: readonly string[]): string | undefined {
  const seen = new Set<string>();
  return names.find((name) => seen.size === seen.add(name).size);
}

function checkRows(rows: readonly string[], width: number): void {
  rows.forEach((row, y) => {
    const symbol = [...row].find((each) => !SYMBOLS.includes(each));
    if (symbol !== undefined) refuse(message("Scenario.unknownSymbol", { row: y, symbol }));
    if (row.length !== width) refuse(message("Scenario.raggedRow", { row: y, length: row.length, width }));
  });
}

function sizeOf({ map, size }: Scenario): Pair {
  if (map) return [map[0]?.length ?? 0, map.length];
  return size ?? refuse(message("Scenario.noMap"));
}

function checkMap(scenario: Scenario): void {
  const { map, size, terrain = [], stairs = [], tokens } = scenario;
  const [width, height] = sizeOf(scenario);
  checkMapSize(width, height);
  if (map) checkRows(map, width);
  if (size && (size[0] !== width || size[1] !== height)) refuse(message("Scenario.sizeDiffers", { width, height }));

  const checkOnMap = (place: string, cell: Cell | undefined): void => {
    if (!cell) return;
    const [x, y] = cell;
    if (x < 0 || y < 0 || x >= width || y >= height) refuse(message("Scenario.offMap", { place, x, y, width, height }));
  };
  terrain.forEach(({ at }, n) => checkOnMap(`terrain[${n}]`, at));
  stairs.forEach((at, n) => checkOnMap(`stairs[${n}]`, at));
  // A lamp with an offset may stand off the map, as one in a scene's padding does.
  scenario.lights?.forEach(({ at, offset }, n) => offset ?? checkOnMap(`lights[${n}]`, at));
  scenario.lightPatches?.forEach(({ cells }, n) => cells.forEach((at) => checkOnMap(`lightPatches[${n}]`, at)));
  for (const key of ["water", "ledges"] as const) {
    let cells = 0;
    scenario[key]?.forEach(({ at, size: [across, down] = [1, 1] }, n) => {
      checkOnMap(`${key}[${n}]`, at);
      checkOnMap(`${key}[${n}]`, [at[0] + across - 1, at[1] + down - 1]);
      cells += across * down;
    });
    if (cells > LIMITS.cells) refuse(message("Scenario.tooLarge", { place: key, found: cells, limit: LIMITS.cells }));
  }
  scenario.walls?.forEach(({ top = Infinity, bottom = -Infinity }, n) => {
    if (top <= bottom) refuse(message("Ground.wallUpsideDown", { place: `walls[${n}]`, top, bottom }));
  });
  tokens.forEach(({ id, at, lastSeenAt, orders }, n) => {
    checkOnMap(`tokens[${n}] ("${id}")`, at);
    checkOnMap(`tokens[${n}].lastSeenAt`, lastSeenAt);
    for (const order of PLACE_ORDERS) checkOnMap(`tokens[${n}].orders.${order}`, orders?.[order]);
    if (map?.[at[1]]?.[at[0]] === MAP_SYMBOLS.rock) refuse(message("Scenario.inRock", { id, x: at[0], y: at[1] }));
  });
}

function checkIds({ tokens, turn, budget, trigger }: Scenario): void {
  const ids = tokens.map(({ id }) => id);
  const repeated = firstRepeated(ids);
  if (repeated !== undefined) refuse(message("Scenario.repeatedId", { id: repeated }));

  const known = new Set(ids);
  const checkNamed = (place: string, named: string | readonly string[] = []): void => {
    const id = [named].flat().find((each) => !known.has(each));
    if (id !== undefined) refuse(message("Scenario.unknownToken", { place, id, ids }));
  };
  checkNamed("turn", turn);
  budget?.done?.forEach(({ targets }, n) => checkNamed(`budget.done[${n}].targets`, targets));
  checkNamed("trigger.by", trigger?.by);
  checkNamed("trigger.targets", trigger?.targets);
  tokens.forEach(({ concentration, orders }, n) => {
    checkNamed(`tokens[${n}].concentration.targets`, concentration?.targets);
    for (const order of ["attack", "spare", "guard"] as const) {
      checkNamed(`tokens[${n}].orders.${order}`, orders?.[order]);
    }
  });
}

function checkStatBlockSource({ id, actor, profile }: ScenarioToken, profiles: object): void {
  if ((actor === undefined) === (profile === undefined)) refuse(message("Scenario.actorOrProfile", { id }));
  if (profile !== undefined && !Object.hasOwn(profiles, profile)) {
    refuse(message("Scenario.unknownProfile", { id, profile }));
  }
}

function checkProfile(profile: string, { actions, multiattack, resources }: CombatProfile): void {
  const keys = actions.map(({ key }) => key);
  const repeated = firstRepeated(keys);
  if (repeated !== undefined) refuse(message("Scenario.repeatedAction", { profile, key: repeated }));

  const known = new Set(keys);
  const options = multiattack.flatMap(({ slots }) => slots.flatMap((slot) => slot.options));
  const key = options.find((option) => !known.has(option));
  if (key !== undefined) refuse(message("Scenario.unknownRoutineAction", { profile, key }));

  const spend = actions
    .flatMap(({ spends = [] }) => spends)
    .find(({ resource }) => !Object.hasOwn(resources, resource));
  if (spend) refuse(message("Scenario.unknownResource", { name: profile, resource: spend.resource }));
}

function checkBudget({ done = [], routineLength = 0 }: ScenarioBudget): void {
  const limit = done.filter(({ paid }) => paid === "routine").length;
  if (routineLength <= limit) return;
  refuse(message("Scenario.tooLarge", { place: "budget.routineLength", found: routineLength, limit }));
}

export function checkConsistency(scenario: Scenario): void {
  const { tokens, profiles = {}, trigger } = scenario;
  checkCombatantCount(
    tokens.filter(({ hp, dead, statuses }) => hp !== 0 && !(dead ?? statuses?.includes("dead"))).length,
  );
  checkMap(scenario);
  checkIds(scenario);
  checkBudget(scenario.budget ?? {});
  for (const token of tokens) checkStatBlockSource(token, profiles);
  for (const [key, profile] of Object.entries(profiles)) checkProfile(key, profile);
  if (trigger?.event === "attacked" && trigger.total === undefined && !trigger.critical) {
    refuse(message("Scenario.missingKey", { place: "trigger.total" }));
  }
}
