/** Rolling an impact's damage or healing, and changing hit points. */
import type { CreatureChange, RolledDamage } from "../../engine/rules/procedure/table.js";
import { keepingAttackMode } from "../attack-mode.js";
import { flavorInPlaceOf, ownMessage, type Posting } from "./chat.js";
import {
  numberAt,
  type Activity,
  type Data,
  type HostRoll,
  type SystemActor,
  type SystemItem,
  type SystemToken,
} from "./documents.js";
import { host, whileListening } from "./host.js";
import { madeRolls } from "./rolls.js";
import { followedUp, setStatus } from "./writes.js";
import type { Impact } from "../../engine/model/ability.js";
import { diceIn } from "../../engine/rules/mechanics/outcome.js";

const EXHAUSTION = "system.attributes.exhaustion";

interface DamageSetup extends Posting {
  /** Already scaled to the slot. */
  readonly activity?: Activity;
  readonly name: string;
  readonly critical: boolean;
  readonly ammunition?: SystemItem;
}

function makeRolls(token: SystemToken, impact: Impact, setup: DamageSetup): Promise<HostRoll[] | null | undefined> {
  const { activity, name, critical, ammunition, ...posting } = setup;
  const build = (config: Data): ReturnType<typeof makeRolls> =>
    host().CONFIG.Dice.DamageRoll.build(config, { configure: false }, ownMessage(token, { ...posting, flavor: name }));
  const parts = diceIn(impact);
  const config = { isCritical: critical, attackMode: impact.source?.attackMode, ammunition };
  const planned = activity?.getDamageConfig(keepingAttackMode(config));
  // Where an item offers a choice of damage types, dnd5e rolls the one that was last used, which may not be the plan's.
  const hasPlannedTypes = planned?.rolls.every(({ options }) =>
    parts.some(({ type }) => type === (options.type ?? "")),
  );
  if (!activity || !planned?.rolls.length || !hasPlannedTypes) {
    const rolls = parts.map(({ formula, type, properties = [] }) => ({
      parts: [formula],
      options: { type, properties: [...properties] },
    }));
    return build({ isCritical: critical, rolls });
  }
  const formulasOf = ({ rolls }: typeof planned): string => JSON.stringify(rolls.map((roll) => roll.parts));
  // Under Midi-QOL the activity forgets the attack mode, and would roll a two-handed attack with the one-handed die.
  if (formulasOf(activity.getDamageConfig({ ...config })) !== formulasOf(planned)) return build({ ...planned });
  const card = ownMessage(token, { ...posting, flavor: flavorInPlaceOf(activity.item.name) });
  return activity.rollDamage(config, { configure: false }, card);
}

export async function rollDamage(token: SystemToken, impact: Impact, setup: DamageSetup): Promise<RolledDamage[]> {
  if (diceIn(impact).length === 0) return [];
  const rolls = await madeRolls(token, await makeRolls(token, impact, setup));
  return host()
    .dnd5e.dice.aggregateDamageRolls(rolls, { respectProperties: true })
    .map(({ total, options }) => ({
      amount: Math.max(0, total),
      type: options.type ?? "",
      properties: [...(options.properties ?? [])],
    }));
}

function hitPointsOf({ system }: SystemActor): number {
  return system.attributes.hp.value + (system.attributes.hp.temp ?? 0);
}

/** The options of an update after which dnd5e asks for no concentration save: the rules roll that themselves. */
export function withoutConcentrationPrompt(options: Data = {}): Data {
  return Object.assign(options, { dnd5e: { ...(options.dnd5e as Data | undefined), concentrationCheck: false } });
}

/** Returns the damage after defences and before the cap at remaining HP, which only dnd5e's hook tells. */
export async function applyDamage(
  actor: SystemActor,
  damage: readonly RolledDamage[],
  factor: number,
): Promise<number> {
  const before = hitPointsOf(actor);
  const parts = damage.map(({ amount, type, properties }) => ({
    value: amount,
    type,
    properties: new Set(properties),
  }));
  let taken: number | undefined;
  const noteAmount = (damaged: SystemActor, amount: number): void => {
    if (damaged.uuid === actor.uuid) taken = amount;
  };
  // `applyDamage` passes no options on to its update.
  const silencePrompt = (updated: SystemActor, _changes: Data, options: Data): void => {
    if (updated.uuid === actor.uuid) withoutConcentrationPrompt(options);
  };
  await whileListening({ "dnd5e.applyDamage": noteAmount, preUpdateActor: silencePrompt }, () =>
    actor.applyDamage(parts, { multiplier: factor }),
  );
  return Math.max(0, taken ?? before - hitPointsOf(actor));
}

export async function heal(actor: SystemActor, amount: number, temporary: boolean): Promise<void> {
  await actor.applyDamage([{ value: amount, type: temporary ? "temphp" : "healing" }], {});
}

/** A drained maximum goes into dnd5e's temporary maximum, which a long rest clears. */
export async function changeVitals(actor: SystemActor, change: CreatureChange): Promise<void> {
  const { value, effectiveMax } = actor.system.attributes.hp;
  const { hp = value, maxHp = effectiveMax, deathSaves, dead, exhaustion } = change;
  const updates: Data = {};
  if (Math.min(hp, maxHp) !== value) updates["system.attributes.hp.value"] = Math.min(hp, maxHp);
  if (maxHp !== effectiveMax) {
    const stored = numberAt(actor._source, "system.attributes.hp.tempmax") ?? 0;
    updates["system.attributes.hp.tempmax"] = stored + maxHp - effectiveMax;
  }
  if (exhaustion) updates[EXHAUSTION] = exhaustion;
  if ("deathSaves" in change) {
    updates["system.attributes.death.success"] = deathSaves?.successes ?? 0;
    updates["system.attributes.death.failure"] = deathSaves?.failures ?? 0;
  }
  if (Object.keys(updates).length > 0) await actor.update(updates, withoutConcentrationPrompt());
  // The level counts once dnd5e has written the effect that holds it.
  if (exhaustion) await followedUp(() => numberAt(actor, EXHAUSTION) === exhaustion);
  if (dead !== undefined && dead !== actor.statuses.has("dead"))
    await setStatus(actor, "dead", { active: dead, overlay: true });
}
