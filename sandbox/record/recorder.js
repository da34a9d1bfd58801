/** Writes down an actor that the real dnd5e has prepared, in the form that `reviveActor` reads. */
import { Collection } from "../host/collection.js";
import { Roll } from "../host/rolls/roll.js";
import { getProperty, isSource } from "../host/source.js";

const words = (text) => text.trim().split(/\s+/);

/** Data is recorded whole. Of the getters, which can be costly or draw, only these are. */
const GETTERS = {
  Actor: words("id uuid concentration classes armor shield coverBonus appliedEffects effects items"),
  Item: words(`id identifier hasRecharge isOnCooldown requiresConcentration areEffectsSuppressed effects scaleValues
    spellcasting`),
  Activity: words(`id ability actionType canUse isRider isSpell canScale canScaleDamage requiresConcentration
    requiresSpellSlot spellcastingAbility applicableEffects criticalThreshold validAttackTypes cachedSpell`),
  ActiveEffect: words("id active isSuppressed isAppliedEnchantment"),
  other: words(`flat term hasProficiency label config race background isNPC isCreature isCharacter effect formula die
    denom value max bySize attackModes availableAbilities criticalThreshold proficiencyMultiplier canScale
    scalingIncrease hasLimitedUses attackType attackClassification validAttackTypes ammunitionOptions isVersatile
    offersBaseDamage magicAvailable canPrepare classIdentifier linkedActivity hitDice`),
};
/** What has no bearing on a fight. */
const OMITTED = new Set(
  words(`_lazy _classLink _preferredArtwork img overrides ownership advancement biography bastion favorites currency
    tools encumbrance unidentified chat startingEquipment prerequisites modeCounts`),
);
const MAX_SPELL_LEVEL = 9;

const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

class Recorder {
  #actor;

  constructor(actor) {
    this.#actor = actor;
  }

  document(document) {
    const recorded = this.#members(document, GETTERS[document.documentName]);
    if (document === this.#actor) {
      const rollData = this.#extending("system", document.system, document.getRollData());
      recorded.$calls = { getRollData: [{ args: [], result: rollData }] };
    }
    if (document.documentName === "Activity") recorded.$calls = this.#callsOf(document);
    return recorded;
  }

  #value(value) {
    if (typeof value === "function") return undefined;
    if (typeof value === "number" && !Number.isFinite(value)) return { $number: String(value) };
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map((entry) => this.#value(entry));
    if (value instanceof Set) return { $set: [...value].map((entry) => this.#value(entry)) };
    if (value instanceof Collection) return { $collection: value.map((entry) => this.document(entry)) };
    if (value instanceof Map) return undefined;
    if (value.documentName) {
      const prefix = `${this.#actor.uuid}.`;
      return value.uuid?.startsWith(prefix) ? { $ref: value.uuid.slice(prefix.length) } : undefined;
    }
    const recorded = this.#members(value, GETTERS.other);
    return isSource(value) || value.toString === Object.prototype.toString
      ? recorded
      : { ...recorded, $string: String(value) };
  }

  #members(holder, getters) {
    const recorded = {};
    for (const key of new Set([...getters.filter((name) => name in holder), ...Object.keys(holder)])) {
      if (OMITTED.has(key)) continue;
      let value;
      try {
        value = holder[key];
      } catch (error) {
        value = { $throws: error.message };
      }
      recorded[key] = this.#value(value);
    }
    return recorded;
  }

  /** Only the members of `data` that `base` does not have. */
  #extending(name, base, data) {
    const own = Object.entries(data).filter(
      ([key, value]) => !OMITTED.has(key) && value !== base[key] && !isSame(this.#value(value), this.#value(base[key])),
    );
    return { $extends: name, ...this.#value(Object.fromEntries(own)) };
  }

  /** The call without arguments, and then each one whose argument changes the result. */
  #calls(variants, call) {
    const [plain, ...others] = [[], ...variants.map((variant) => [variant])].map((args) => ({
      args: this.#value(args),
      ...call(...args),
    }));
    return [plain, ...others.filter(({ result }) => !isSame(result, plain.result))];
  }

  #callsOf(activity) {
    const { item } = activity;
    const isAttack = activity.type === "attack";
    const modes = isAttack ? (item.system.attackModes ?? []).flatMap(({ value }) => value ?? []) : [];
    const byMode = modes.map((attackMode) => ({ attackMode }));
    const ammunition = isAttack ? (item.system.ammunitionOptions ?? []).map((option) => option.item) : [];
    const { item: itemData, ...rollData } = activity.getRollData();
    const result = {
      ...this.#extending("actorRollData", this.#actor.getRollData(), rollData),
      item: this.#extending("itemSystem", item.system, itemData),
    };
    const damageVariants = [...byMode, ...ammunition.map((each) => ({ ammunition: each })), ...this.#scalingsOf(item)];
    return {
      ...(isAttack && {
        getActionType: this.#calls(modes, (mode) => ({ result: activity.getActionType(mode) })),
        getAttackData: this.#calls([...byMode, ...ammunition.map(({ id }) => ({ ammunition: id }))], (config) => {
          const data = activity.getAttackData(config);
          const formula = formulaOf(data);
          const toHit = attempt(() => Roll.create(formula).evaluateSync({ strict: false }).total);
          return { result: this.#roll(data), formula, toHit };
        }),
      }),
      getDamageConfig: this.#calls(damageVariants, (config) => {
        const { rolls, critical } = activity.getDamageConfig({ ...config });
        const result = { critical: this.#value(critical), rolls: rolls.map((roll) => this.#roll(roll)) };
        return { result, resolved: rolls.map(resolved) };
      }),
      getRollData: [{ args: [], result }],
    };
  }

  /** Each level by which the actor's slots can raise a spell. One that an activity casts has its level from there. */
  #scalingsOf({ type, system, flags }) {
    if (type !== "spell" || !system.level || flags.dnd5e?.cachedFor) return [];
    const levels = Object.values(this.#actor.system.spells).map(({ level, max }) => (max ? level : 0));
    const length = Math.min(MAX_SPELL_LEVEL, Math.max(...levels)) - system.level;
    return Array.from({ length }, (_, index) => ({ scaling: index + 1 }));
  }

  /** A roll keeps only the data that its parts name. */
  #roll({ data, ...roll }) {
    const named = {};
    for (const [, path] of roll.parts.join(" ").matchAll(/@([\w.-]+)/g)) {
      const [value, keys] = [this.#value(getProperty(data, path)), path.split(".")];
      const last = keys.pop();
      if (value !== undefined) keys.reduce((holder, key) => (holder[key] ??= {}), named)[last] = value;
    }
    return { ...this.#value(roll), data: named };
  }
}

function attempt(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

function formulaOf({ parts, data }) {
  return Roll.replaceFormulaData(parts.join(" + "), data, { missing: "0" });
}

/** What `coverage` checks the reader against. Dice with a modifier have no average here. */
function resolved(roll) {
  const formula = formulaOf(roll);
  const extreme = (options) => Roll.create(formula).evaluateSync(options).total;
  const average = attempt(() =>
    Roll.create(formula).dice.some(({ modifiers }) => modifiers.length > 0)
      ? null
      : (extreme({ minimize: true }) + extreme({ maximize: true })) / 2,
  );
  return { formula, average, types: roll.options?.types, properties: roll.options?.properties };
}

export function recordActor(actor) {
  return new Recorder(actor).document(actor);
}
