/** Traits that are always on and need no numbers from their item. */
import type { Feature, RollModifier } from "../../../../engine/model/effect.js";
import type { Condition, Requirement } from "../../../../engine/model/vocabulary.js";
import { layerOf, PARTLY, trait, TURNS_UNDEAD, type Rules } from "./building.js";
import type { TraitPlugin } from "./plugin.js";

/** For a trait that has no proviso. */
const ALWAYS = { heeds: /^$/ };

function passive(ids: string, rules: Rules, more?: Pick<TraitPlugin, "rules" | "wording" | "heeds">): TraitPlugin {
  return trait(ids, (item) => ({ traits: [layerOf(item, rules)] }), more);
}

function partly(ids: string, rules: Rules): TraitPlugin {
  return trait(ids, (item) => ({ traits: [layerOf(item, rules)], unread: PARTLY }));
}

const has = (...features: Feature[]): Rules => ({ features });
const rolls = (...modifiers: RollModifier[]): Rules => ({ rolls: modifiers });
const advantage = (on: RollModifier["on"], when: Requirement): RollModifier => ({ on, mode: "advantage", when });
const disadvantage = (on: RollModifier["on"], when: Requirement): RollModifier => ({ on, mode: "disadvantage", when });
const resists = (...against: Condition[]): RollModifier => advantage("save", { against });

const MAGIC_RESISTANCE = advantage("save", { magical: true });
const TURN_RESISTANCE = advantage("save", { properties: [TURNS_UNDEAD] });
const MANY_HEADS = resists("blinded", "charmed", "deafened", "frightened", "stunned", "unconscious");

export const PASSIVE_TRAITS: readonly TraitPlugin[] = [
  passive("pack-tactics", has("pack-tactics"), {
    heeds: /if at least one/,
    wording:
      /^[^.]*advantage on (?:an )?attack rolls? against a creature if at least one of [^.]* allies is within 5 feet[^.]*\.?$/,
  }),
  passive("magic-resistance", rolls(MAGIC_RESISTANCE), {
    ...ALWAYS,
    wording: /^[^.,]* has advantage on saves against spells and other magical effects\.?$/,
  }),
  passive("flyby", has("flyby"), {
    heeds: /when \w+ flies out/,
    wording: /^[^.,]* provoke (?:an )?opportunity attacks? when it flies out[^.]*\.?$/,
  }),
  passive("agile", has("agile")),
  passive("evasion", has("evasion"), {
    heeds: /^(?:if|when) .* dex\w* save.*|can't use this trait if .* incapacitated/,
  }),
  passive("swarm", has("swarm", "no-healing")),
  passive("air-form water-form", has("swarm", "amorphous")),
  passive("amorphous compression", has("amorphous")),
  passive("incorporeal-movement", has("incorporeal")),
  passive("undead-fortitude", has("undead-fortitude")),
  passive("reactive", has("reactive")),
  passive("sunlight-sensitivity light-sensitivity", rolls(disadvantage("attack", { sunlight: true }))),
  passive(
    "sunlight-weakness",
    rolls(disadvantage("attack", { sunlight: true }), disadvantage("save", { sunlight: true })),
  ),
  passive("blood-frenzy", rolls(advantage("attack", { targetWounded: true, attackKind: "melee" })), { rules: "2014" }),
  passive("blood-frenzy", rolls(advantage("attack", { targetWounded: true }))),
  passive("bloodied-fury", rolls(advantage("attack", { selfBloodied: true }))),
  passive(
    "bloodied-frenzy",
    rolls(advantage("attack", { selfBloodied: true }), advantage("save", { selfBloodied: true })),
  ),
  passive("ambusher", rolls(advantage("attack", { firstRound: true, targetHas: ["surprised"] }))),
  passive("blurred-form", rolls(disadvantage("attacked", { selfLacks: ["incapacitated"] }))),
  passive("brave", rolls(resists("frightened"))),
  passive("dark-devotion", rolls(resists("charmed", "frightened"))),
  passive("fey-ancestry", rolls(resists("charmed"))),
  passive("dwarven-resilience", rolls(resists("poisoned"))),
  passive("sure-footed", rolls(advantage("save", { abilities: ["str", "dex"], against: ["prone"] }))),
  passive("two-heads two-headed", rolls(MANY_HEADS)),
  passive("gnome-cunning", rolls(advantage("save", { abilities: ["int", "wis", "cha"], magical: true }))),
  passive("duergar-resilience", rolls(MAGIC_RESISTANCE, resists("poisoned", "charmed", "paralyzed"))),
  passive("mantle-of-spell-resistance", rolls(MAGIC_RESISTANCE)),
  trait("grappler", (item, { character }) => ({
    traits: [layerOf(item, rolls(advantage("attack", { grappledBySelf: true })))],
    unread: character ? PARTLY : undefined,
  })),
  trait(
    "invisibility",
    (item) => (item.activities.length === 0 ? { traits: [layerOf(item, { conditions: ["invisible"] })] } : undefined),
    ALWAYS,
  ),
  partly("multiple-heads", rolls(MANY_HEADS)),
  partly("limited-magic-immunity greater-magic-resistance", rolls(MAGIC_RESISTANCE)),
  partly("freedom-of-movement", has("ignores-difficult-terrain")),
  passive(
    "assassinate",
    rolls(advantage("attack", { targetYetToAct: true }), {
      on: "attack",
      critical: true,
      when: { targetHas: ["surprised"] },
    }),
    { rules: "2014" },
  ),
  passive("turn-resistance", rolls(TURN_RESISTANCE)),
  partly("turn-defiance", rolls(TURN_RESISTANCE)),
  ...["acid", "cold", "fire", "lightning"].map((type) => passive(`${type}-absorption`, { absorbs: [type] })),
  partly("vampire-weakness vampire-weaknesses", rolls(disadvantage("attack", { sunlight: true }))),
  // dnd5e's data holds these: in the attacks, the immunities, the uses, the pool of resistances or the spells that they introduce.
  trait(
    "heated-weapons brute legendary-resistance legendary-actions " +
      "turn-immunity grasping-tendrils tail-spike-regrowth magic-rope innate-spellcasting spellcasting pact-magic",
    ({ activities }) => (activities.some(({ type }) => type === "cast") ? undefined : {}),
  ),
];
