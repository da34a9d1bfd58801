/** Rolls through dnd5e, without dialogs. */
import { message, TacticianError } from "../../engine/message.js";
import type { D20Result, Table } from "../../engine/rules/procedure/table.js";
import type { DieRule, Formula, RollMode } from "../../engine/model/vocabulary.js";
import { checkDie, saveDie, SKILL_KEYS } from "../read/die-rules.js";
import { spentByRoll } from "./activities.js";
import { flavorInPlaceOf, ownMessage, type Posting } from "./chat.js";
import { type Activity, type Data, type HostRoll, type SystemToken } from "./documents.js";
import { actorOf, host } from "./host.js";
import { pay } from "./resources.js";
import { within } from "./waiting.js";

type Request<Method extends keyof Table> = Omit<Parameters<Table[Method]>[0], "id">;

export interface PostedD20 extends D20Result {
  readonly messageId?: string;
}

/** Longer than dice roll. Older versions of Dice So Nice never say that they have finished if they showed nothing. */
const DICE_MS = 5000;

/** Waits for Dice So Nice, so that nothing follows from a roll while its dice are still moving. */
async function untilDiceRest(rolls: readonly HostRoll[]): Promise<void> {
  const id = rolls.find(({ dice }) => dice?.length)?.parent?.id;
  const resting = id && host().game.dice3d?.waitFor3DAnimationByMessageID?.(id);
  if (resting) await within(DICE_MS, resting).catch(() => undefined);
}

/** dnd5e gives no rolls when another module cancels them. */
export async function madeRolls(
  token: SystemToken,
  rolls: HostRoll[] | null | undefined,
): Promise<[HostRoll, ...HostRoll[]]> {
  const [first, ...others] = rolls ?? [];
  if (!first) throw new TacticianError(message("Execution.rollCancelled", { name: token.name }));
  await untilDiceRest([first, ...others]);
  return [first, ...others];
}

async function d20Result(token: SystemToken, rolls: HostRoll[] | null | undefined): Promise<PostedD20> {
  const [{ total, d20, parent }] = await madeRolls(token, rolls);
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
  secret = false,
): Promise<PostedD20> {
  const actor = actorOf(token);
  // The rules count a cover status, and so would dnd5e.
  const cover = ability === "dex" && actor.coverBonus ? String(-actor.coverBonus) : undefined;
  const flags = modeFlags(mode, saveDie(actor, ability, concentration));
  const config = { target: dc, ...flags, rolls: [{ parts: partsOf(bonus, cover) }] };
  const rolls = concentration
    ? await actor.rollConcentration(config, { configure: false }, ownMessage(token, { secret }))
    : await actor.rollSavingThrow({ ...config, ability }, { configure: false }, ownMessage(token, { secret }));
  return d20Result(token, rolls);
}

export async function rollCheck(
  token: SystemToken,
  { skill, mode, bonus }: Request<"rollCheck">,
  secret = false,
): Promise<PostedD20> {
  const options = modeFlags(mode, checkDie(token.actor, skill));
  // A mode among the roll's options joins the actor's own; one beside `skill` would replace it.
  const config = { skill: SKILL_KEYS[skill], rolls: [{ parts: partsOf(bonus), options }] };
  return d20Result(token, await actorOf(token).rollSkill(config, { configure: false }, ownMessage(token, { secret })));
}

interface AttackSetup extends Posting {
  /** Without one, the attack is rolled from its own numbers. */
  readonly activity?: Activity;
  readonly name: string;
  readonly ammunitionId?: string;
}

export async function rollAttack(
  token: SystemToken,
  { action, mode, bonus, ac }: Pick<Request<"rollAttack">, "action" | "mode" | "bonus" | "ac">,
  { activity, name, ammunitionId = "", ...posting }: AttackSetup,
): Promise<PostedD20> {
  const { attack, source, spends = [] } = action;
  const config = { target: ac, ...modeFlags(mode, attack?.die) };
  if (activity?.type === "attack") {
    const attackConfig = {
      ...config,
      attackMode: source?.attackMode,
      ammunition: ammunitionId,
      rolls: [{ parts: partsOf(bonus) }],
    };
    const card = ownMessage(token, { ...posting, flavor: flavorInPlaceOf(activity.item.name) });
    const rolls = await activity.rollAttack(attackConfig, { configure: false }, card);
    // A cancelled roll is `null`. Midi-QOL 13.0.18 gives an empty list outside its workflow, and uses nothing up.
    if (rolls?.length !== 0) return d20Result(token, rolls);
    await pay(
      actorOf(token),
      spends.filter(({ resource }) => resource === spentByRoll(activity, action)),
    );
  }
  const parts = partsOf(String(attack?.bonus ?? 0), attack?.bonusDice, bonus);
  const { lucky: halflingLucky, elvenAccuracy, minimum, maximum } = attack?.die ?? {};
  const rolls = [
    { parts, options: { criticalSuccess: attack?.criticalOn, halflingLucky, elvenAccuracy, minimum, maximum } },
  ];
  const posted = ownMessage(token, { ...posting, flavor: name });
  return d20Result(token, await host().CONFIG.Dice.D20Roll.build({ ...config, rolls }, { configure: false }, posted));
}

export async function rollDice(token: SystemToken, formula: Formula, posting: Posting): Promise<number> {
  const config = { rolls: [{ parts: [formula] }] };
  const rolls = await host().CONFIG.Dice.BasicRoll.build(config, { configure: false }, ownMessage(token, posting));
  return (await madeRolls(token, rolls))[0].total;
}
