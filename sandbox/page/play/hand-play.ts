/** What a person does with a chat card: use an activity, roll, and apply the result. */
import type { Token } from "../../host/canvas/token.js";
import type { Activity } from "../../host/dnd5e/activity.js";
import type { Actor5e } from "../../host/dnd5e/actor.js";
import type { MessageConfig } from "../../host/dnd5e/data.js";
import type { ChatMessage } from "../../host/documents/chat-message.js";
import { getProperty, type Source } from "../../host/source.js";
import { text } from "../texts.js";
import { changingHitPoints } from "./hit-points.js";
import { armorClassOf, numberAt, slotFor } from "./system.js";

/** The rest of an action, which waits so that NPCs can react first. */
export interface Pending {
  readonly card: ChatMessage;
  /** Asked again whenever the table changes, since a reaction can raise an AC. */
  describe(): string;
  /** Resolves to a further part, if there is one. */
  finish(): Promise<Pending | void>;
}

export interface Use {
  readonly caster: Token;
  readonly activity: Activity;
  readonly targets: readonly Token[];
  readonly mode: string;
}

const RESISTANCES = "system.resources.legres.value";
const NO_DIALOG = { configure: false };

function linkedTo(card: ChatMessage): MessageConfig {
  return { data: { speaker: card.speaker, flags: { dnd5e: { originatingMessage: card.id } } } };
}

async function rollDamage(
  activity: Activity,
  card: ChatMessage,
  isCritical = false,
): Promise<(actor: Actor5e, multiplier: number) => unknown> {
  const scaling = numberAt(card, "system.scaling");
  const scaled = activity.item.clone({ "flags.dnd5e.scaling": scaling }).system.activities!.get(activity.id)!;
  const rolls =
    activity.getDamageConfig().rolls.length > 0
      ? await scaled.rollDamage({ isCritical }, NO_DIALOG, linkedTo(card))
      : [];
  const damage = (rolls ?? []).map(({ total = 0, options }) => {
    return { value: total, type: options.type as string, properties: new Set(options.properties as string[]) };
  });
  return (actor, multiplier) =>
    damage.length > 0 && changingHitPoints(actor, () => actor.applyDamage(damage, { multiplier }));
}

async function applyEffects(activity: Activity, card: ChatMessage, actor: Actor5e): Promise<void> {
  const concentration = activity.actor.effects.get(getProperty(card, "system.concentration") as string);
  const [effect] = activity.item.effects.filter(({ transfer }) => !transfer);
  const origin = (concentration ?? effect)?.uuid;
  if (!effect || actor.effects.some((borne) => borne.origin === origin)) return;
  const copy = { ...effect.toObject(), disabled: false, origin, "flags.dnd5e.dependentOn": origin };
  await actor.createEmbeddedDocuments("ActiveEffect", [copy]);
}

/** The answer can still change: a Legendary Resistance that is spent after the roll counts as a success. */
async function rollSave(activity: Activity, card: ChatMessage, { actor, document }: Token): Promise<() => boolean> {
  const [ability] = getProperty(activity, "save.ability") as Set<string>;
  const config = { ability, target: numberAt(activity, "save.dc.value") };
  const data = { ...linkedTo(card).data, speaker: document.client.speakerOf({ token: document }) };
  const before = numberAt(actor, RESISTANCES);
  const [roll] = (await (actor as Actor5e).rollSavingThrow(config, NO_DIALOG, { data })) ?? [];
  return () => roll?.isSuccess === true || numberAt(actor, RESISTANCES) < before;
}

/** A player can only roll: what happens to another's creature is the GM's to apply. */
async function resolve({ activity, targets }: Use, card: ChatMessage, isCritical?: boolean): Promise<Pending | void> {
  const apply = await rollDamage(activity, card, isCritical);
  const owned = targets.filter(({ actor }) => actor?.isOwner);
  const mayResist = owned.filter(({ actor }) => activity.type === "save" && numberAt(actor, RESISTANCES) > 0);
  const saves = new Map<Token, () => boolean>();
  if (activity.type === "save") for (const target of owned) saves.set(target, await rollSave(activity, card, target));
  const finish = async (): Promise<void> => {
    for (const target of owned) {
      const [actor, saved] = [target.actor as Actor5e, saves.get(target)?.()];
      if (!saved) await applyEffects(activity, card, actor);
      if (!saved || getProperty(activity, "damage.onSave") === "half") await apply(actor, saved ? 0.5 : 1);
    }
  };
  const failing = mayResist.find((target) => !saves.get(target)!());
  if (!failing) return finish();
  return {
    card,
    describe: () => text(saves.get(failing)!() ? "resists" : "mayResist", { name: failing.name }),
    finish,
  };
}

async function attack(use: Use, card: ChatMessage): Promise<Pending | undefined> {
  const { activity, targets, mode } = use;
  const { actor, name } = targets[0]!;
  const config: Source = { [mode]: true, attackMode: undefined };
  const [roll] = (await activity.rollAttack(config, NO_DIALOG, linkedTo(card))) ?? [];
  if (!roll || !actor) return undefined;
  const hits = (): boolean => roll.isCritical || (!roll.isFumble && roll.total! >= armorClassOf(actor));
  return {
    card,
    describe: () => text(roll.isCritical ? "critical" : hits() ? "hit" : "miss", { total: roll.total!, name }),
    finish: () => (hits() ? resolve(use, card, roll.isCritical) : Promise.resolve()),
  };
}

/** Spends what the activity costs, posts its card and rolls an attack. Resolves to nothing if that is refused. */
export async function beginByHand(use: Use): Promise<Pending | undefined> {
  const { caster, activity, targets } = use;
  const { client } = caster.document;
  client.canvas.tokens.setTargets(targets.map(({ id }) => id));
  const slot =
    activity.requiresSpellSlot && !activity.item.system.linkedActivity ? slotFor(activity.item)?.slot : undefined;
  const data = { speaker: client.speakerOf({ token: caster.document }) };
  const used = await activity.use({ subsequentActions: false, create: false, spell: { slot } }, NO_DIALOG, { data });
  if (!used) return undefined;
  const card = used.message as ChatMessage;
  if (activity.type === "attack") return attack(use, card);
  return {
    card,
    describe: () => text("used", { item: activity.item.name, names: targets.map(({ name }) => name) }),
    finish: () => resolve(use, card),
  };
}
