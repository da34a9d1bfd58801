import type { RecordedCollection } from "../../../src/dnd5e/read/recording.js";
import type { Collection } from "../collection.js";
import { Actor } from "../documents/actor.js";
import { getProperty, mergeObject, type Source } from "../source.js";
import type { ActiveEffect5e, Change } from "./active-effect.js";
import { messageFor, type Card } from "./chat-message.js";
import { calculateDamage, type Damage } from "./damage.js";
import type { ActorData, MessageConfig, RollConfig, RollMode, RollProcess } from "./data.js";
import { inBackground } from "./habits.js";
import type { Item5e } from "./item.js";
import { applyEffects, deriveActorData } from "./prepare.js";
import { revive } from "./recording.js";
import { buildRolls, d20Rolls, hasDice, joinOptions, type D20Roll } from "./rolls.js";
import { effectIdOf } from "./statuses.js";

type RollArguments = [config?: RollProcess, dialog?: Source, message?: MessageConfig];

const COVER_BONUSES = { coverThreeQuarters: 5, coverHalf: 2 };
const BLOODIED_ID = effectIdOf("bloodied");

function modeOptions(...rolls: (RollMode | undefined)[]): Source {
  const has = (mode: number): boolean => rolls.some((roll) => Math.sign(roll?.mode ?? 0) === mode);
  return { advantage: has(1), disadvantage: has(-1) };
}

export class Actor5e extends Actor {
  declare system: ActorData;
  declare classes: unknown;
  getRollData: () => Source = () => this.system;
  #changes: Change[] = [];
  #itemCount: number | undefined;
  #bloodying: Promise<unknown> = Promise.resolve();

  override get items(): Collection<Item5e> {
    return super.items as Collection<Item5e>;
  }

  override get effects(): Collection<ActiveEffect5e> {
    return super.effects as Collection<ActiveEffect5e>;
  }

  override get appliedEffects(): ActiveEffect5e[] {
    return (super.appliedEffects as ActiveEffect5e[]).filter(({ type }) => type !== "enchantment");
  }

  get concentration(): { effects: Set<ActiveEffect5e>; items: Set<Item5e> } {
    const effects = this.effects.filter(({ statuses }) => statuses.has("concentrating"));
    const items = effects.flatMap((effect) => this.items.get(effect.getFlag("dnd5e", "item.id") as string) ?? []);
    return { effects: new Set(effects), items: new Set(items) };
  }

  get coverBonus(): number {
    return Object.entries(COVER_BONUSES).find(([status]) => this.statuses.has(status))?.[1] ?? 0;
  }

  override prepareDerivedData(): void {
    // A test may store an actor that is no recording, to see what a module makes of it.
    if (!getProperty(this._source, "system.attributes.hp")) return;
    const itemsChanged = this.items.some(({ isStale }) => isStale) || this.items.size !== this.#itemCount;
    const live = revive(itemsChanged ? this._source : { ...this._source, items: [] });
    this.system = live.system as ActorData;
    if (itemsChanged) this.#prepareItems(live);
    for (const status of this.system.traits.ci.value) this.statuses.delete(status);
    this.#changes = applyEffects(this);
    deriveActorData(this);
  }

  /** What effects have added to a formula under `system` since the recording was made. */
  addedTo(path: string): string[] {
    return this.#changes.filter(({ key }) => key === `system.${path}`).map(({ value }) => value);
  }

  rollSavingThrow(...[config = {}, dialog, message]: RollArguments): Promise<D20Roll[] | null> {
    const ability = config.ability as string;
    const { save, bonuses } = this.system.abilities[ability]!;
    const { concentration } = this.system.attributes;
    const dice = [bonuses?.save ?? "", this.system.bonuses?.abilities?.save ?? ""].filter(hasDice);
    const extra = config.isConcentration ? concentration : undefined;
    const parts = [String(save.value), ...dice, ...(extra?.bonuses?.save ? [extra.bonuses.save] : [])];
    const own = { parts, data: this.getRollData(), options: modeOptions(save.roll, extra?.roll) };
    const card = { kind: "save", flavor: `${ability.toUpperCase()} saving throw` } as const;
    return this.#rollD20("SavingThrow", own, card, [config, dialog, message]);
  }

  rollConcentration(...[config, dialog, message]: RollArguments): Promise<D20Roll[] | null> {
    const ability = this.system.attributes.concentration?.ability || "con";
    return this.rollSavingThrow({ ability, target: 10, isConcentration: true, ...config }, dialog, message);
  }

  rollSkill(...[config = {}, dialog, message]: RollArguments): Promise<D20Roll[] | null> {
    const skill = config.skill as string;
    const { total = 0, roll } = this.system.skills?.[skill] ?? {};
    const card = { kind: "skill", flavor: `${skill.toUpperCase()} check` } as const;
    const process = { ...modeOptions(roll), ...config };
    return this.#rollD20("Skill", { parts: [String(total)] }, card, [process, dialog, message]);
  }

  async applyDamage(damage: readonly Damage[] | number, options: { multiplier?: number } = {}): Promise<this> {
    const { hooks } = this.client;
    const { amount, temp } = calculateDamage(this.system, damage, options.multiplier ?? 1);
    const { hp } = this.system.attributes;
    const absorbed = Math.min(hp.temp ?? 0, Math.max(0, amount));
    const updates = {
      "system.attributes.hp.temp": Math.max((hp.temp ?? 0) - absorbed, temp),
      "system.attributes.hp.value": Math.max(0, Math.min(hp.effectiveMax, hp.value - amount + absorbed)),
    };
    if (!hooks.call("dnd5e.preApplyDamage", this, amount, updates, options)) return this;
    await this.update(updates);
    hooks.callAll("dnd5e.applyDamage", this, amount, options);
    return this;
  }

  async beginConcentrating({ name, type, id, uuid }: Item5e): Promise<ActiveEffect5e | undefined> {
    const flags = { dnd5e: { item: { type, id, uuid } } };
    const data = { name: `Concentrating: ${name}`, statuses: ["concentrating"], origin: uuid, flags };
    return (await this.createEmbeddedDocuments("ActiveEffect", [data]))[0] as ActiveEffect5e | undefined;
  }

  async endConcentration(only?: ActiveEffect5e): Promise<ActiveEffect5e[]> {
    const effects = only ? [only] : [...this.concentration.effects];
    for (const effect of effects) await effect.delete();
    return effects;
  }

  override _preUpdate(changes: Source, options: Source): void {
    if (!getProperty(changes, "system.attributes.hp")) return;
    const { value, temp } = this.system.attributes.hp;
    mergeObject(options, { dnd5e: { hp: { value, temp } } });
    if (value <= 0 && (getProperty(changes, "system.attributes.hp.value") as number) > 0) {
      mergeObject(changes, { system: { attributes: { death: { success: 0, failure: 0 } } } });
    }
  }

  override _onUpdate(changes: Source, options: Source, userId: string): void {
    super._onUpdate(changes, options, userId);
    const before = getProperty(options, "dnd5e.hp") as { value: number; temp: number | null } | undefined;
    if (!before) return;
    const { client } = this;
    const now = this.system.attributes.hp;
    const [hp, temp] = [now.value - before.value, (now.temp ?? 0) - (before.temp ?? 0)];
    const total = hp + temp;
    if (userId === client.userId) {
      this.#bloodying = inBackground(
        client,
        this.#bloodying.then(() => this.#updateBloodied()),
      );
      const prompts = total < 0 && getProperty(options, "dnd5e.concentrationCheck") !== false;
      if (prompts && this.concentration.effects.size > 0) void inBackground(client, this.#promptConcentration(-total));
    }
    if (total === 0) return;
    client.hooks.callAll(`dnd5e.${total > 0 ? "heal" : "damage"}Actor`, this, { hp, temp, total }, changes, userId);
  }

  #prepareItems(live: Source): void {
    this.#itemCount = this.items.size;
    this.classes = live.classes;
    this.getRollData = (live.getRollData as (() => Source) | undefined) ?? this.getRollData;
    for (const item of this.items) item.prepareFrom((live.items as RecordedCollection).get(item.id)!);
    for (const item of this.items) item.prepareLinks();
  }

  async #updateBloodied(): Promise<void> {
    const { value, effectiveMax } = this.system.attributes.hp;
    const effect = this.effects.get(BLOODIED_ID);
    const data = { _id: BLOODIED_ID, name: "Bloodied", statuses: ["bloodied"] };
    if (value > effectiveMax / 2) await effect?.delete();
    else if (!effect) await this.createEmbeddedDocuments("ActiveEffect", [data], { keepId: true });
  }

  /** It only asks: nothing rolls the save or ends the concentration. */
  #promptConcentration(damage: number): Promise<unknown> {
    return this.client.createDocument("ChatMessage", {
      content: `<button data-action="concentration">Concentration, DC ${Math.max(10, Math.floor(damage / 2))}</button>`,
      whisper: this.client.users.filter((user) => this.testUserPermission(user, "OWNER")),
      speaker: this.client.speakerOf({ actor: this }),
    });
  }

  async #rollD20(hookName: string, own: RollConfig, card: Card, given: RollArguments): Promise<D20Roll[] | null> {
    const [config = {}, dialog, message] = given;
    const { parts = [], options } = config.rolls?.[0] ?? {};
    const roll = { ...own, parts: [...parts, ...own.parts!], options: joinOptions(own.options, options) };
    const process = { ...config, subject: this, hookNames: [hookName], rolls: [roll] };
    const rolls = await buildRolls(this.client, d20Rolls, process, dialog, messageFor(this, card, message));
    if (rolls.length === 0) return null;
    this.client.hooks.callAll(`dnd5e.roll${hookName}`, rolls, { ability: config.ability, subject: this });
    return rolls;
  }
}
