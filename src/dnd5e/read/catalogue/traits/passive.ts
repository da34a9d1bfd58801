/** Traits that are always on and need no numbers from their item. */
import type { Condition } from "../../../../engine/model/vocabulary.js";
import { PARTLY, type Rules, rulesOf, trait, TURNS_UNDEAD } from "./building.js";
import type { TraitPlugin } from "./plugin.js";
import { Grant, If } from "../../../../engine/model/build.js";
import type { Feature } from "../../../../engine/model/features.js";
import { fortitude } from "../../../../engine/model/idioms.js";
import type { Modifier } from "../../../../engine/rules/mechanics/modifier.js";
import type { RollModifier } from "../../../../engine/rules/mechanics/modifiers/roll.js";
import type { Requirements } from "../../../../engine/rules/mechanics/requirement.js";

function passive(ids: string, rules: Rules, more?: Pick<TraitPlugin, "rules">): TraitPlugin {
  return trait(ids, (item) => ({ traits: [rulesOf(item, rules)] }), more);
}

function partly(ids: string, rules: Rules): TraitPlugin {
  return trait(ids, (item) => ({ traits: [rulesOf(item, rules)], unread: PARTLY }));
}

const has = (...features: Feature[]): Rules => ({ modifiers: features.map(Grant.feature) });
const rolls = (...modifiers: Modifier[]): Rules => ({ modifiers });
const advantage = (on: RollModifier["on"], wanted: Requirements): Modifier =>
  Grant.roll({ on, mode: "advantage", if: wanted });
const disadvantage = (on: RollModifier["on"], wanted: Requirements): Modifier =>
  Grant.roll({ on, mode: "disadvantage", if: wanted });
const resists = (...against: Condition[]): Modifier => advantage("save", [If.saveAgainst(...against)]);

const MAGIC_RESISTANCE = advantage("save", [If.is("magical")]);
const TURN_RESISTANCE = advantage("save", [If.properties(TURNS_UNDEAD)]);
const MANY_HEADS = resists("blinded", "charmed", "deafened", "frightened", "stunned", "unconscious");

export const PASSIVE_TRAITS: readonly TraitPlugin[] = [
  passive("pack-tactics", has("pack-tactics")),
  passive("magic-resistance", rolls(MAGIC_RESISTANCE)),
  passive("flyby", has("flyby")),
  passive("agile", has("agile")),
  passive("evasion", has("evasion")),
  passive("swarm", has("swarm", "no-healing")),
  passive("air-form water-form", has("swarm", "amorphous")),
  passive("amorphous compression", has("amorphous")),
  passive("incorporeal-movement", has("incorporeal")),
  passive("undead-fortitude", { modifiers: [fortitude()] }),
  passive("reactive", has("reactive")),
  passive("sunlight-sensitivity", rolls(disadvantage("attack", [If.is("sunlight")]))),
  passive("light-sensitivity", rolls(disadvantage("attack", [If.light(["bright"], "self")]))),
  passive(
    "sunlight-weakness",
    rolls(disadvantage("attack", [If.is("sunlight")]), disadvantage("save", [If.is("sunlight")])),
  ),
  passive("blood-frenzy", rolls(advantage("attack", [If.is("wounded"), If.attack("melee")])), { rules: "2014" }),
  passive("blood-frenzy", rolls(advantage("attack", [If.is("wounded")]))),
  passive("bloodied-fury", rolls(advantage("attack", [If.bloodied("self")]))),
  passive(
    "bloodied-frenzy",
    rolls(advantage("attack", [If.bloodied("self")]), advantage("save", [If.bloodied("self")])),
  ),
  passive("ambusher", rolls(advantage("attack", [If.is("firstRound"), If.has(["surprised"])]))),
  passive("blurred-form", rolls(disadvantage("attacked", [If.not(If.has(["incapacitated"], "self"))]))),
  passive("brave", rolls(resists("frightened"))),
  passive("dark-devotion", rolls(resists("charmed", "frightened"))),
  passive("fey-ancestry", rolls(resists("charmed"))),
  passive("dwarven-resilience", rolls(resists("poisoned"))),
  passive("sure-footed", rolls(advantage("save", [If.saveOf("str", "dex"), If.saveAgainst("prone")]))),
  passive("two-heads two-headed", rolls(MANY_HEADS)),
  passive("gnome-cunning", rolls(advantage("save", [If.saveOf("int", "wis", "cha"), If.is("magical")]))),
  passive("duergar-resilience", rolls(MAGIC_RESISTANCE, resists("poisoned", "charmed", "paralyzed"))),
  passive("mantle-of-spell-resistance", rolls(MAGIC_RESISTANCE)),
  trait("grappler", (item, { character }) => ({
    traits: [rulesOf(item, rolls(advantage("attack", [If.grappled()])))],
    unread: character ? PARTLY : undefined,
  })),
  trait("invisibility", (item) =>
    item.activities.length === 0 ? { traits: [rulesOf(item, { conditions: ["invisible"] })] } : undefined,
  ),
  partly("multiple-heads", rolls(MANY_HEADS)),
  partly("limited-magic-immunity greater-magic-resistance", rolls(MAGIC_RESISTANCE)),
  partly("freedom-of-movement", has("ignores-difficult-terrain")),
  passive(
    "assassinate",
    rolls(
      advantage("attack", [If.is("yetToAct")]),
      Grant.roll({ on: "attack", critical: true, if: [If.has(["surprised"])] }),
    ),
    { rules: "2014" },
  ),
  passive("turn-resistance", rolls(TURN_RESISTANCE)),
  partly("turn-defiance", rolls(TURN_RESISTANCE)),
  ...["acid", "cold", "fire", "lightning"].map((type) =>
    passive(`${type}-absorption`, { modifiers: [{ kind: "absorbs", types: [type] }] }),
  ),
  partly("vampire-weakness vampire-weaknesses", rolls(disadvantage("attack", [If.is("sunlight")]))),
  // dnd5e's data holds these: in the attacks, the immunities, the uses, the pool of resistances or the spells that they introduce.
  trait(
    "heated-weapons brute legendary-resistance legendary-actions " +
      "turn-immunity grasping-tendrils tail-spike-regrowth magic-rope innate-spellcasting spellcasting pact-magic",
    ({ activities }) => (activities.some(({ type }) => type === "cast") ? undefined : {}),
  ),
];
