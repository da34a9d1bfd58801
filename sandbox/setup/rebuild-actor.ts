/**
 * An exported position holds profiles, but the module reads only actors. This makes an actor that reads back as
 * nearly the same profile: spells and traits by their identifiers, and the rest from their numbers.
 */
import { readActor } from "../../src/dnd5e/read/actor.js";
import { CORRECTIONS_VERSION, type Corrections, type Rider } from "../../src/dnd5e/read/corrections.js";
import { reviveActor } from "../../src/dnd5e/read/recording.js";
import type { Action, Targeting } from "../../src/engine/model/action.js";
import type { CombatProfile } from "../../src/engine/model/profile.js";
import { ABILITIES, type Edition } from "../../src/engine/model/vocabulary.js";
import { prepareActor } from "../bestiary/prepare-actor.js";
import { identifierOf, SPELL_LEVELS, type Damage, type Entry, type StatBlock } from "../bestiary/stat-block.js";
import { isSource, type Source } from "../host/source.js";
import { MODULE_ID } from "./table-spec.js";
import type { Impact } from "../../src/engine/model/ability.js";
import { damageIn, effectsIn, healingIn, ofKind, saveIn } from "../../src/engine/model/parts.js";
import type { Ending } from "../../src/engine/rules/mechanics/ending.js";

const COSTS: Partial<Record<Action["cost"], Entry["cost"]>> = {
  action: "action",
  bonus: "bonus",
  reaction: "reaction",
  legendary: "legendary",
};

function damageOf(impact: Impact | undefined): Damage[] {
  return damageIn(impact).map(({ formula, type }) => [formula, type]);
}

function aimOf(targeting: Targeting, isMelee: boolean): Partial<Entry> {
  if (targeting.type === "area") {
    const { shape, size } = targeting.area;
    return { area: [shape === "emanation" ? "radius" : shape, size], range: targeting.range || undefined };
  }
  if (targeting.type !== "creatures") return {};
  const { range, longRange, count } = targeting;
  return isMelee ? { reach: range } : { range, longRange, targets: count };
}

function rollsOf({ attack, impacts: [impact] }: Action): Partial<Entry> {
  const damage = damageOf(impact);
  const conditions = effectsIn(impact).flatMap((effect) => effect.conditions ?? []);
  const effect = conditions.length ? { statuses: conditions } : undefined;
  if (attack && damage.length > 0) return { attack: { toHit: attack.bonus, damage } };
  const save = impact && saveIn(impact);
  if (!save) return { heals: healingIn(impact), deals: damage[0], effect };
  const { abilities, dc, half } = save;
  return { save: { ability: abilities[0]!, dc, damage: damage[0], onSave: half ? "half" : "none" }, effect };
}

function leadingDiceOf(action: Action | undefined): number {
  const [impact] = action?.impacts ?? [];
  return parseInt(damageIn(impact)[0]?.formula ?? healingIn(impact) ?? "") || 0;
}

/** `ways` are the actions of one item: its attack modes and slot levels, the lowest first. */
function entryOf(ways: readonly Action[], { resources }: CombatProfile): Entry {
  const action = ways.find(({ cost }) => cost === "action") ?? ways[0]!;
  const { id, name, spellLevel, concentration, spends = [] } = action;
  const rounds = ofKind(effectsIn(action.impacts[0])[0]?.ends, "turn")?.count;
  const thrown = action.attack?.kind === "melee" ? ways.find(({ attack }) => attack?.kind === "ranged") : undefined;
  const limit = spends
    .map(({ resource }) => resources[resource])
    .find((it) => it?.kind === "uses" || it?.kind === "recharge");
  const upcast = ways.find((way) => way.spellLevel === (spellLevel ?? NaN) + 1);
  const upcastDice = upcast && leadingDiceOf(upcast) - leadingDiceOf(action);
  return {
    name: name || id,
    id: action.source?.itemId,
    identifier: identifierOfItem(action),
    cost: COSTS[action.cost],
    legendaryCost: spends.find(({ resource }) => resource === "legact")?.amount,
    properties: action.properties,
    uses: limit?.max,
    rechargeOn: limit?.rechargeOn,
    spell: spellLevel === undefined ? undefined : { level: spellLevel, upcastDice, concentration, rounds },
    ...aimOf(action.targeting, action.attack?.kind === "melee"),
    ...(thrown && aimOf(thrown.targeting, false)),
    ...rollsOf(action),
  };
}

/** What follows a weapon's hit, in the terms of a GM's correction. */
function ridersOf({ id, attack, impacts }: Action): Rider[] {
  return (attack?.weapon ? impacts : []).flatMap((impact, index) => {
    const [save, damage, wanted] = index ? [saveIn(impact), damageIn(impact)[0], impact.if ?? []] : [];
    const [effect] = effectsIn(impact);
    const [condition] = effect?.conditions ?? [];
    const size = ofKind(wanted, "size");
    if ((!damage && !condition) || wanted?.some((each) => each !== size || each.not)) return [];
    const has = (kind: Ending["kind"]): boolean => ofKind(effect?.ends, kind) !== undefined;
    const until = has("escape") ? "escape" : has("save") && save ? "save" : has("turn") ? "next-turn" : "removed";
    const [escapeDc, maxSize] = [ofKind(effect?.ends, "escape")?.dc || undefined, size?.atMost];
    const saving = save && { ability: save.abilities[0]!, dc: save.dc, half: save.half };
    return [{ action: id, save: saving, damage, condition, until, escapeDc, maxSize } as const];
  });
}

/** An action that a feature such as Nimble Escape grants has the id of the basic action, so its name must serve. */
function identifierOfItem({ id, name, maneuvers }: Action): string {
  return maneuvers && name ? identifierOf(name) : id;
}

function waysByItem({ actions }: CombatProfile): Action[][] {
  return [...new Set(actions.map(identifierOfItem))].map((id) =>
    actions.filter((action) => identifierOfItem(action) === id),
  );
}

function correctionsOf(profile: CombatProfile): Corrections {
  const idOf = (key: string): string => profile.actions.find((action) => action.key === key)?.id ?? key;
  return {
    version: CORRECTIONS_VERSION,
    multiattack: profile.multiattack.map(({ slots }) =>
      slots.map(({ options, count }) => ({ options: [...new Set(options.map(idOf))], count })),
    ),
    riders: waysByItem(profile).flatMap(([action]) => ridersOf(action!)),
    forbidden: [],
    atWill: profile.actions.flatMap((action) =>
      action.targeting.type === "area" && !action.oncePerFight ? identifierOfItem(action) : [],
    ),
  };
}

function statBlockOf(profile: CombatProfile): StatBlock {
  const { name, size, ac, speeds, saves, senses, sightless, proficiency, resources, skills } = profile;
  const typesOf = (filters: CombatProfile["resistances"]): string[] => filters.map(({ type }) => type);
  const entries = waysByItem(profile).map((ways) => entryOf(ways, profile));
  const traits = new Map<string, Entry>(
    profile.traits.map(({ id, name }) => [id, { name: name || id, identifier: id }]),
  );
  // Of a feature such as Sneak Attack, only its mark and damage on each attack are left.
  for (const impact of profile.actions.flatMap(({ impacts }) => impacts)) {
    if (impact.oncePerTurn) traits.set(impact.oncePerTurn, { name: impact.oncePerTurn, deals: damageOf(impact)[0] });
  }
  for (const { identifier } of entries) traits.delete(identifier!);
  const slots = SPELL_LEVELS.map((level) => resources[`spell${level}`]?.max ?? 0);
  return {
    ...{ name, size, ac, speeds, saves, senses, sightless, proficiency },
    hero: profile.character ? [name, 1] : undefined,
    type: profile.creatureType,
    hp: profile.maxHp,
    scores: ABILITIES.map((ability) => profile.abilities[ability]),
    skills: { ath: skills.athletics, acr: skills.acrobatics, ste: skills.stealth, prc: skills.perception },
    resistant: typesOf(profile.resistances),
    immune: typesOf(profile.immunities),
    bypassedBy: [...profile.resistances, ...profile.immunities].find(({ bypasses }) => bypasses?.length)?.bypasses,
    vulnerable: typesOf(profile.vulnerabilities),
    conditionImmune: profile.conditionImmunities,
    casting: { ability: "int", level: 0, slots: slots.slice(0, slots.findLastIndex(Boolean) + 1) },
    legendary: { actions: resources.legact?.max ?? 0, resistances: resources.legres?.max ?? 0 },
    entries: [...entries, ...traits.values()],
  };
}

/** Names and links to the host's documents, which make no difference to play. */
const LABELS = ["id", "key", "name", "source", "resource"];

function effectKeyOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value.map(effectKeyOf) : undefined;
  if (!isSource(value)) return value || undefined;
  const keys = Object.keys(value).filter((key) => !LABELS.includes(key));
  return Object.fromEntries(keys.sort().map((key) => [key, effectKeyOf(value[key])]));
}

function partsOf({ actions, traits, resistances, immunities, name }: CombatProfile): [name: string, essence: string][] {
  const parts = [...actions, ...traits, { id: "", name, resistances, immunities }];
  return parts.map((part) => [part.name || part.id, JSON.stringify([part.id, effectKeyOf(part)])]);
}

/** The recording, and the names of the actions and traits that do not read back as they were. */
export function rebuildActor(profile: CombatProfile, rules: Edition): { recording: Source; inexact: string[] } {
  const flags = { [MODULE_ID]: { corrections: correctionsOf(profile) } };
  const recording = { ...prepareActor(statBlockOf(profile), rules), flags };
  const readBack = new Set(partsOf(readActor(reviveActor(recording), { rules }).profile).map(([, essence]) => essence));
  const lost = partsOf(profile).filter(([, essence]) => !readBack.has(essence));
  return { recording, inexact: [...new Set(lost.map(([name]) => name))] };
}
