import * as v from "valibot";
import { readActor } from "../../dnd5e/read/actor.js";
import { reviveActor } from "../../dnd5e/read/recording.js";
import { averageOf } from "../../engine/dice/odds.js";
import { message } from "../../engine/message.js";
import type { Action, Cost, Routine } from "../../engine/model/action.js";
import type { CombatProfile } from "../../engine/model/profile.js";
import { type Edition, EDITIONS } from "../../engine/model/vocabulary.js";
import { type Call, type Command, forEachFile } from "../command.js";
import { readJson } from "../files.js";
import { columns, signed } from "../layout.js";
import { unreadLines } from "../plan-text.js";
import { damageIn, dealsDamage, saveIn } from "../../engine/model/parts.js";
import { sayAction, sayTrait } from "../../engine/wording/say-back.js";

interface ActionSummary {
  readonly id: string;
  readonly name: string;
  readonly cost: Cost;
  readonly toHit: number | null;
  readonly averageDamage: number | null;
  readonly saveDc: number | null;
}

type RoutineSummary = { readonly id: string; readonly count: number }[];

/** A routine with more ways than this to choose its attacks is shown by the first ones. */
const MAX_WAYS_OF_ROUTINE = 32;

const sourced = v.object({ system: v.object({ source: v.object({ rules: v.picklist(EDITIONS) }) }) });
const withItems = v.object({ items: v.object({ $collection: v.array(v.unknown()) }) });

/** A character names no edition, so most of its items decide. */
export function editionOf(recording: unknown): Edition {
  if (v.is(sourced, recording)) return recording.system.source.rules;
  const items = v.is(withItems, recording) ? recording.items.$collection : [];
  const editions = items.filter((item) => v.is(sourced, item)).map((item) => item.system.source.rules);
  return editions.filter((edition) => edition === "2014").length > editions.length / 2 ? "2014" : "2024";
}

/** The damage is that of a plain hit or of a failed save, without riders and conditional extras. */
function summaryOf({ id, name, cost, attack, impacts }: Action): ActionSummary {
  const onTarget = impacts.filter((impact) => dealsDamage(impact) && impact.on !== "self" && !impact.onMiss);
  const plain = onTarget.filter(
    (impact) => !impact.if && !impact.spends && !impact.oncePerTurn && !(attack && saveIn(impact)),
  );
  const parts = (plain.length > 0 || attack ? plain : onTarget.slice(0, 1)).flatMap(damageIn);
  return {
    id,
    name,
    cost,
    toHit: attack?.bonus ?? null,
    averageDamage: parts.length > 0 ? parts.reduce((sum, { formula }) => sum + averageOf(formula), 0) : null,
    saveDc:
      impacts
        .filter(({ outcomes }) => outcomes.some(({ kind }) => kind !== "alter"))
        .map(saveIn)
        .find(Boolean)?.dc ?? null,
  };
}

/** One row for each item and cost: its first attack mode, at its lowest level. */
function plainActions({ actions }: CombatProfile): Action[] {
  const isFirst = (action: Action): boolean =>
    action === actions.find(({ id, cost }) => id === action.id && cost === action.cost);
  return actions.filter(isFirst);
}

function actionSummaries(profile: CombatProfile): ActionSummary[] {
  return plainActions(profile).map(summaryOf);
}

function abilitiesOf({ say }: Call, profile: CombatProfile): string[] {
  const { actions, traits } = profile;
  return [
    ...plainActions(profile).map((action) => say(sayAction(action, actions))),
    ...traits.map((trait) => say(sayTrait(trait, actions))),
  ];
}

/** Each way to take a routine with one item for each of its slots. */
function waysOf({ slots }: Routine, { actions }: CombatProfile): RoutineSummary[] {
  let ways: Map<string, number>[] = [new Map<string, number>()];
  for (const { options, count } of slots) {
    const ids = [...new Set(options.map((option) => actions.find(({ key }) => key === option)?.id ?? option))];
    ways = ways
      .flatMap((way) => ids.map((id) => new Map(way).set(id, (way.get(id) ?? 0) + count)))
      .slice(0, MAX_WAYS_OF_ROUTINE);
  }
  return ways.map((way) => [...way].map(([id, count]) => ({ id, count })));
}

function routineSummaries(profile: CombatProfile): RoutineSummary[] {
  const ways = profile.multiattack.flatMap((routine) => waysOf(routine, profile));
  const sameAttacks = (way: RoutineSummary): string => JSON.stringify(way.map(Object.values).sort());
  return [...new Map(ways.map((way) => [sameAttacks(way), way])).values()];
}

function profileText(call: Call, profile: CombatProfile, rules: Edition): string {
  const { say } = call;
  const { name, ac, maxHp: hp, ignored, traits } = profile;
  const actions = actionSummaries(profile).map(({ name, cost, toHit, averageDamage, saveDc }) => [
    `  ${name}`,
    say(message(`Cli.cost.${cost}`)),
    toHit === null ? "" : say(message("Cli.profile.toHit", { bonus: signed(toHit) })),
    saveDc === null ? "" : say(message("Cli.profile.dc", { dc: saveDc })),
    averageDamage === null ? "" : say(message("Cli.plan.damage", { amount: averageDamage.toFixed(1) })),
  ]);
  const routines = routineSummaries(profile).map((way) => way.map(({ id, count }) => `${count} × ${id}`).join(", "));
  const listed = (key: string, items: readonly string[]): string[] =>
    items.length > 0 ? ["", say(message(key, { items }))] : [];
  return [
    say(message("Cli.profile.heading", { name, rules, ac, hp })),
    ...columns(actions),
    ...(routines.length > 0 ? ["", say(message("Cli.profile.multiattack")), ...routines.map((way) => `  ${way}`)] : []),
    ...listed("Cli.profile.traits", [...new Set(traits.map((trait) => trait.name || trait.id))]),
    "",
    ...abilitiesOf(call, profile),
    ...unreadLines(call, profile),
    ...listed("Cli.profile.ignored", ignored),
  ].join("\n");
}

export const profileCommand: Command = {
  name: "profile",
  usage: "FILE...",
  summary: message("Cli.profile.summary"),
  options: {},
  run: (call) =>
    forEachFile(call, (file) => {
      const recording = readJson(file);
      const rules = editionOf(recording);
      const { profile } = readActor(reviveActor(recording), { rules });
      const json = {
        name: profile.name,
        rules,
        ac: profile.ac,
        hp: profile.maxHp,
        actions: actionSummaries(profile),
        multiattack: routineSummaries(profile),
        abilities: abilitiesOf(call, profile),
        unread: profile.unread.map(({ id, why }) => ({ id, why: call.say(why) })),
        ignored: profile.ignored,
      };
      return { json, text: () => profileText(call, profile, rules) };
    }),
};
