/** Rolls through dnd5e, without dialogs. */
import { message, TacticianError } from "../../engine/message.js";
import type { AttackRoll } from "../../engine/rules/action.js";
import type { D20Result, Table } from "../../engine/rules/procedure/table.js";
import type { DieRule, Formula, RollMode } from "../../engine/rules/vocabulary.js";
import { checkDie, saveDie, SKILL_KEYS } from "../read/die-rules.js";
import { ownMessage } from "./chat.js";
import { type Activity, type Data, type HostRoll, type SystemToken } from "./documents.js";
import { actorOf, host } from "./host.js";

type Request<Method extends keyof Table> = Omit<Parameters<Table[Method]>[0], "id">;

export interface PostedD20 extends D20Result {
  readonly messageId?: string;
}

/** dnd5e gives no rolls when another module cancels them. */
export function madeRolls(token: SystemToken, rolls: HostRoll[] | null | undefined): [HostRoll, ...HostRoll[]] {
  const [first, ...others] = rolls ?? [];
  if (!first) throw new TacticianError(message("Execution.rollCancelled", { name: token.name }));
  return [first, ...others];
}

function d20Result(token: SystemToken, rolls: HostRoll[] | null | undefined): PostedD20 {
  const [{ total, d20, parent }] = madeRolls(token, rolls);
  return { total, natural: d20?.total ?? total, messageId: parent?.id };
}

/**
 * dnd5e joins these with the actor's own advantage and disadvantage. Where the rules have already counted those and
 * found that they cancel, only setting both keeps the roll a plain one.
 */
function modeFlags(mode: RollMode, own: DieRule | undefined): Data {
  const cancelled = own?.mode !== undefined && mode === "normal";
  return { advantage: cancelled || mode === "advantage", disadvantage: cancelled || mode === "disadvantage" };
}

function partsOf(...formulas: readonly (Formula | undefined)[]): Formula[] {
  return formulas.filter((formula): formula is Formula => Boolean(formula));
}

/** It runs on any client that owns the token. Without a `dc`, the roll does not show whether it succeeded. */
export async function rollSave(
  token: SystemToken,
  { ability, dc, mode, bonus, concentration }: Omit<Request<"rollSave">, "dc"> & { readonly dc?: number },
): Promise<PostedD20> {
  const actor = actorOf(token);
  // The rules count a cover status, and so would dnd5e.
  const cover = ability === "dex" && actor.coverBonus ? String(-actor.coverBonus) : undefined;
  const flags = modeFlags(mode, saveDie(actor, ability, concentration));
  const config = { target: dc, ...flags, rolls: [{ parts: partsOf(bonus, cover) }] };
  const rolls = concentration
    ? await actor.rollConcentration(config, { configure: false }, ownMessage(token))
    : await actor.rollSavingThrow({ ...config, ability }, { configure: false }, ownMessage(token));
  return d20Result(token, rolls);
}

export async function rollCheck(token: SystemToken, { skill, mode, bonus }: Request<"rollCheck">): Promise<PostedD20> {
  const options = modeFlags(mode, checkDie(token.actor, skill));
  // A mode among the roll's options joins the actor's own; one beside `skill` would replace it.
  const config = { skill: SKILL_KEYS[skill], rolls: [{ parts: partsOf(bonus), options }] };
  return d20Result(token, await actorOf(token).rollSkill(config, { configure: false }, ownMessage(token)));
}

interface AttackSetup {
  /** Without one, the attack is rolled from its own numbers. */
  readonly activity?: Activity;
  readonly attack?: AttackRoll;
  readonly name: string;
  readonly attackMode?: string;
  readonly ammunitionId?: string;
  readonly cardId?: string;
}

export async function rollAttack(
  token: SystemToken,
  { mode, bonus, ac }: Pick<Request<"rollAttack">, "mode" | "bonus" | "ac">,
  { activity, attack, name, attackMode, ammunitionId = "", cardId }: AttackSetup,
): Promise<PostedD20> {
  const config = { target: ac, ...modeFlags(mode, attack?.die) };
  if (activity?.type === "attack") {
    const rolls = [{ parts: partsOf(bonus) }];
    const attackConfig = { ...config, attackMode, ammunition: ammunitionId, rolls };
    return d20Result(token, await activity.rollAttack(attackConfig, { configure: false }, ownMessage(token, cardId)));
  }
  const parts = partsOf(String(attack?.bonus ?? 0), attack?.bonusDice, bonus);
  const { lucky: halflingLucky, elvenAccuracy, minimum, maximum } = attack?.die ?? {};
  const rolls = [
    { parts, options: { criticalSuccess: attack?.criticalOn, halflingLucky, elvenAccuracy, minimum, maximum } },
  ];
  const posted = ownMessage(token, cardId, name);
  return d20Result(token, await host().CONFIG.Dice.D20Roll.build({ ...config, rolls }, { configure: false }, posted));
}

export async function rollDice(token: SystemToken, formula: Formula, label: string): Promise<number> {
  const config = { rolls: [{ parts: [formula] }] };
  const posted = ownMessage(token, undefined, label);
  return madeRolls(token, await host().CONFIG.Dice.BasicRoll.build(config, { configure: false }, posted))[0].total;
}
