import type { ActiveEffect } from "../documents/active-effect.js";
import type { Source } from "../source.js";
import type { Actor5e } from "./actor.js";
import { messageFor } from "./chat-message.js";
import type { ConsumptionTarget } from "./consumption.js";
import type { MessageConfig, RollConfig, RollProcess, Uses } from "./data.js";
import { isSix } from "./habits.js";
import type { Item5e } from "./item.js";
import { buildRolls, d20Rolls, damageRolls, type D20Roll, type DamageRoll } from "./rolls.js";
import { useActivity, type Usage, type UsageResults } from "./usage.js";

/** An activity of a recording. It has only the methods that were recorded for its type. */
interface Recorded {
  readonly actionType?: string;
  readonly applicableEffects?: { id: string }[] | null;
  readonly cachedSpell?: { id: string };
  getActionType?(attackMode?: unknown): string;
  getAttackData?(config: Source): Required<Omit<RollConfig, "options">>;
  getDamageConfig?(config: Source): { rolls: RollConfig[] };
  getRollData?(): Source;
}

export class Activity {
  declare id: string;
  declare type: string;
  declare name: string;
  declare canUse: boolean;
  declare isSpell: boolean;
  declare requiresSpellSlot: boolean;
  declare criticalThreshold?: number;
  declare activation: { type: string; value: number | null };
  declare activity?: { id: string };
  declare consumption: { spellSlot: boolean; targets: ConsumptionTarget[] };
  declare duration?: { concentration: boolean };
  declare spell?: { level: number | null };
  declare target?: { template?: { type?: string } };
  declare uses: Uses;
  readonly #item: Item5e;
  readonly #recorded: Recorded;

  constructor(item: Item5e, recorded: Source) {
    this.#item = item;
    this.#recorded = recorded;
    for (const [key, field] of Object.entries(Object.getOwnPropertyDescriptors(recorded))) {
      if (!(key in Activity.prototype)) Object.defineProperty(this, key, field);
    }
  }

  get item(): Item5e {
    return this.#item;
  }

  get actor(): Actor5e {
    return this.item.actor;
  }

  get uuid(): string {
    return `${this.item.uuid}.Activity.${this.id}`;
  }

  get cachedSpell(): Item5e | undefined {
    return this.actor.items.get(this.#recorded.cachedSpell?.id ?? "");
  }

  /** Documents in dnd5e 5.3, and in 6 the entries that point at them. */
  get applicableEffects(): ActiveEffect[] | Source[] | null {
    if (!this.#recorded.applicableEffects) return null;
    return isSix(this.actor.client) ? this.#effects().map(({ id }) => ({ _id: id })) : this.#effects();
  }

  get getApplicableEffects(): (() => Promise<ActiveEffect[]>) | undefined {
    return isSix(this.actor.client) ? () => Promise.resolve(this.#effects()) : undefined;
  }

  getRollData(): Source {
    return this.#recorded.getRollData?.() ?? this.actor.getRollData();
  }

  getActionType(attackMode?: unknown): string | undefined {
    return this.#recorded.getActionType?.(attackMode) ?? this.#recorded.actionType;
  }

  getAttackData(config: Source = {}): Required<Omit<RollConfig, "options">> {
    const { parts = [], data = {} } = this.#recorded.getAttackData?.(config) ?? {};
    return { parts: [...parts, ...this.#addedBonuses(config, "attack")], data };
  }

  /** An upcast spell is scaled only on a copy of its item that has the flag. */
  getDamageConfig(config: Source = {}): RollProcess & { rolls: RollConfig[] } {
    const scaling = config.scaling ?? this.item.getFlag("dnd5e", "scaling");
    const ammunition = (config.ammunition as Item5e | undefined)?.id;
    const { rolls = [] } = this.#recorded.getDamageConfig?.({ ...config, scaling, ammunition }) ?? {};
    rolls[0]?.parts?.push(...this.#addedBonuses(config, "damage"));
    return { ...config, rolls };
  }

  use(usage: Usage = {}, dialog: Source = {}, message: MessageConfig = {}): Promise<UsageResults | undefined> {
    const onward = this.type === "forward" && this.item.system.activities?.get(this.activity?.id ?? "");
    if (!onward) return useActivity(this, usage, dialog, message);
    const consume = usage.consume === false ? false : { resources: false, spellSlot: false };
    return onward.use({ ...usage, consume, cause: this }, dialog, message);
  }

  /** It spends ammunition and thrown weapons, and remembers the attack mode for the next roll that names none. */
  async rollAttack(config: RollProcess = {}, dialog?: Source, message?: MessageConfig): Promise<D20Roll[] | null> {
    const { actor, item, id } = this;
    const { client } = actor;
    const { attackModes = [], ammunitionOptions = [], quantity } = item.system;
    if (item.type === "weapon" && quantity === 0) client.notifications.warn(`No ${item.name} is left.`);
    const wanted = "attackMode" in config ? config.attackMode : item.getFlag("dnd5e", `last.${id}.attackMode`);
    const attackMode = (attackModes.find(({ value }) => value && value === wanted) ?? attackModes[0])?.value;
    const ammunition = (config.ammunition as string | undefined) ?? ammunitionOptions[0]?.value;
    const { parts, data } = this.getAttackData({ attackMode, ammunition });
    const given = config.rolls?.[0];
    const options = { criticalSuccess: this.criticalThreshold, attackMode, ...given?.options };
    const process = {
      ...config,
      subject: this,
      hookNames: ["Attack"],
      rolls: [{ parts: [...(given?.parts ?? []), ...parts], data, options }],
    };
    const card = { kind: "attack", flavor: `${item.name} - Attack Roll`, activity: this, attackMode } as const;
    const rolls = await buildRolls(client, d20Rolls, process, dialog, messageFor(actor, card, message));
    if (rolls.length === 0) return null;
    if (attackMode) await item.setFlag("dnd5e", `last.${id}.attackMode`, attackMode);
    client.hooks.callAll("dnd5e.rollAttack", rolls, { subject: this });
    await useUp(attackMode?.startsWith("thrown") ? item : actor.items.get(ammunition ?? ""));
    return rolls;
  }

  /** Healing too. It does not know whether the attack was a critical hit. */
  async rollDamage(config: Source = {}, dialog?: Source, message?: MessageConfig): Promise<DamageRoll[] | undefined> {
    const { actor, item, type } = this;
    const process = { ...this.getDamageConfig(config), subject: this, hookNames: ["Damage"] };
    const card = {
      kind: type === "heal" ? "healing" : "damage",
      flavor: `${item.name} - ${type === "heal" ? "Healing" : "Damage"} Roll`,
      activity: this,
    } as const;
    const rolls = await buildRolls(actor.client, damageRolls, process, dialog, messageFor(actor, card, message));
    if (rolls.length === 0) return undefined;
    actor.client.hooks.callAll("dnd5e.rollDamage", rolls, { subject: this });
    return rolls;
  }

  #effects(): ActiveEffect[] {
    return (this.#recorded.applicableEffects ?? []).flatMap((effect) => this.item.effects.get(effect?.id) ?? []);
  }

  #addedBonuses({ attackMode }: Source, kind: string): string[] {
    return this.actor.addedTo(`bonuses.${this.getActionType(attackMode)}.${kind}`);
  }
}

async function useUp(item: Item5e | undefined): Promise<void> {
  const { quantity = 0, uses, properties } = item?.system ?? {};
  if (!item || properties?.has("ret")) return;
  if (quantity <= 1 && uses?.autoDestroy) await item.delete();
  else await item.update({ "system.quantity": Math.max(0, quantity - 1) });
}
