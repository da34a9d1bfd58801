import type { Message } from "../message.js";
import type { EffectRules, EffectTemplate } from "../model/effect.js";
import { byKind } from "../model/parts.js";
import type { DamageFilter } from "../model/vocabulary.js";
import { nameOfAction, nameOfEffect } from "../rules/creature/names.js";
import type { Ending } from "../rules/mechanics/ending.js";
import type { Modifier } from "../rules/mechanics/modifier.js";
import type { RollModifier } from "../rules/mechanics/modifiers/roll.js";
import type { Zone } from "../rules/mechanics/modifiers/zone.js";
import { type Repertoire, sayImpacts } from "./impacts.js";
import { sayRequirements, sayTrigger, withRequirements } from "./requirements.js";
import {
  joined,
  percentOf,
  type Phrase,
  sayArea,
  sayConditions,
  saySave,
  sayTypes,
  withSign,
  words,
} from "./phrases.js";
import { If } from "../model/build.js";

const sayEnding = byKind<Ending, [], Phrase>({
  after: ({ deed }) => words(`ending.${deed}`),
  concentration: () => words("ending.concentration"),
  escape: ({ dc }) => (dc === undefined ? words("ending.contest") : words("ending.escape", { dc })),
  save: ({ save, if: wanted }) => withRequirements(words("ending.save", { save: saySave(save) }), wanted),
  saveOnDamage: ({ save, from = "any" }) => words(`ending.hurtBy.${from}`, { save: saySave(save) }),
  sourceFalls: ({ incapacitated, beyond }) =>
    joined("or", [
      words(incapacitated ? "ending.sourceIncapacitated" : "ending.sourceDies"),
      ...(beyond === undefined ? [] : [words("ending.sourceFar", { feet: beyond })]),
    ]),
  turn: ({ of, edge, count }) =>
    words(`ending.${edge}`, { whose: count === 1 ? words(`ending.${of}Next`) : words(`ending.${of}`, { count }) }),
  unless: ({ holds }) => words("ending.unless", { wanted: sayRequirements(holds) }),
  worsens: ({ save, into }): Phrase => words("ending.worsens", { save: saySave(save), into: sayEffect(into, []) }),
});

function sayFilters(filters: readonly DamageFilter[]): Phrase {
  const sayOne = ({ type, bypasses }: DamageFilter): Phrase =>
    bypasses?.length ? words("modifier.bypassed", { type: sayTypes([type]) }) : sayTypes([type]);
  return joined("and", filters.map(sayOne));
}

function sayRoll({ on, skills, mode, bonus, critical, illusory, if: wanted }: RollModifier): Phrase {
  const changes = [mode && words(`roll.${mode}`), bonus, critical && words("roll.critical")].filter(
    (change) => !!change,
  );
  const modifier = words(`roll.${skills ? "skills" : on}`, {
    change: joined("and", changes as Phrase[]),
    skills: joined(
      "and",
      (skills ?? []).map((skill) => words(`skill.${skill}`)),
    ),
  });
  return withRequirements(illusory ? words("roll.illusory", { modifier }) : modifier, wanted);
}

function sayZone(
  { area, affects, events, impacts, difficult, obscures, darkness, barrier, confers }: Zone,
  actions: Repertoire,
): Message {
  const moments = joined(
    "or",
    events.map((event) => words(event === "enter" ? "event.enter" : `event.zone-${event}`)),
  );
  const rules = [
    ...(impacts ? [words("zone.impacts", { events: moments, impacts: sayImpacts(impacts, actions) })] : []),
    ...(difficult ? [words("zone.difficult")] : []),
    ...(obscures ? [words("zone.obscures")] : []),
    ...(darkness ? [words("zone.darkness")] : []),
    ...(barrier ? [words(barrier.opaque ? "zone.opaqueBarrier" : "zone.barrier")] : []),
    ...(confers ? [sayRules(confers, actions)] : []),
  ];
  return words("zone.in", {
    affects: words(`affects.${affects}`),
    area: sayArea(area),
    rules: joined("then", rules, words("nothing")),
  });
}

const sayModifier = byKind<Modifier, [Repertoire], Phrase>({
  ability: ({ when, targets, impacts }, actions) =>
    words("modifier.ability", {
      when: sayTrigger(when),
      targets:
        typeof targets === "string" ? words(`targets.${targets}`) : words("targets.area", { area: sayArea(targets) }),
      impacts: sayImpacts(impacts, actions),
    }),
  absorbs: ({ types }) => words("modifier.absorbs", { types: sayTypes(types) }),
  ac: ({ bonus }) => words("modifier.ac", { bonus: withSign(bonus) }),
  aura: ({ feet, affects, includesSelf, if: wanted, confers }, actions): Phrase =>
    withRequirements(
      words(includesSelf ? "modifier.auraWithSelf" : "modifier.aura", {
        affects: words(`affects.${affects}`),
        feet,
        rules: sayRules(confers, actions),
      }),
      wanted,
    ),
  blocks: ({ ids }) => words("modifier.blocks", { ids }),
  compelled: ({ to, dashes }) =>
    joined("and", [words(`compelled.${to}`), ...(dashes ? [words("compelled.dashes")] : [])]),
  controlled: ({ bodyOnly, within }) =>
    withRequirements(
      words(bodyOnly ? "compelled.possessed" : "compelled.controlled"),
      within === undefined ? [] : [If.within(within)],
    ),
  damageFactor: ({ factor }) => words("modifier.damageFactor", { percent: percentOf(factor) }),
  damagePenalty: ({ formula }) => words("modifier.damagePenalty", { formula }),
  extraReactions: ({ count, opportunityOnly }) =>
    words(opportunityOnly ? "modifier.extraOpportunities" : "modifier.extraReactions", {
      count: count ?? words("modifier.perHead"),
    }),
  feature: ({ feature }) => words(`feature.${feature}`),
  heads: ({ count, severedBy, regrows }) =>
    joined("then", [
      words(severedBy ? "modifier.heads" : "modifier.plainHeads", { count, damage: severedBy ?? 0 }),
      ...(regrows
        ? [
            words("modifier.regrows", {
              count: regrows.each,
              hp: regrows.heals ?? regrows.each * (regrows.healsEach ?? 0),
            }),
          ]
        : []),
      ...(regrows?.unless.length ? [words("modifier.cauterised", { types: sayTypes(regrows.unless) })] : []),
    ]),
  form: ({ form }) => words("modifier.form", { form }),
  immunity: ({ to, conditions }) =>
    joined("and", [
      ...(to.length > 0 || !conditions ? [words("modifier.immunity", { types: sayFilters(to) })] : []),
      ...(conditions ? [words("modifier.cannotBe", { conditions: sayConditions("or", conditions) })] : []),
    ]),
  light: ({ bright, dim, darkness }) =>
    words(darkness ? "modifier.darkness" : "modifier.light", {
      bright: words("modifier.radius", { feet: bright }),
      dim: words("modifier.radius", { feet: Math.max(bright, dim) }),
    }),
  leap: ({ high }) => words("modifier.leap", { feet: high }),
  passes: ({ terrain }) => words("modifier.passes", { terrain }),
  reaction: ({ when, key }, actions) =>
    words("modifier.reaction", {
      when: sayTrigger(when),
      action: nameOfAction(actions.find((each) => each.key === key) ?? { id: key, name: key }),
    }),
  resistance: ({ to }) => words("modifier.resistance", { types: sayFilters(to) }),
  rider: ({ impacts }, actions) => words("modifier.rider", { impacts: sayImpacts(impacts, actions) }),
  roll: sayRoll,
  sense: ({ sense, feet, shortens }) =>
    words(shortens ? "sense.shortened" : feet === undefined ? "sense.asDarkvision" : "sense.within", {
      sense: words(`sense.${sense}`),
      feet: feet ?? 0,
    }),
  speed: ({ feet, factor }) =>
    joined("and", [
      ...(feet ? [words("modifier.speedBy", { feet })] : []),
      ...(factor === undefined ? [] : [words("modifier.speedTo", { percent: percentOf(factor) })]),
    ]),
  while: ({ holds, rules }, actions): Phrase => withRequirements(sayRules(rules, actions), holds),
  zone: sayZone,
});

export function sayRules(
  { conditions = [], modifiers = [] }: EffectRules,
  actions: Repertoire,
  none: Phrase = words("noRules"),
): Phrase {
  const states = conditions.length > 0 ? [sayConditions("and", conditions)] : [];
  return joined("then", [...states, ...modifiers.map((modifier) => sayModifier(modifier, actions))], none);
}

export function sayEffect(effect: EffectTemplate, actions: Repertoire): Phrase {
  const rules = sayRules(effect, actions, words("outcome.mark", { name: nameOfEffect(effect) }));
  if (effect.id === "prone" && effect.ends.length === 0) return rules;
  return words("outcome.effect", { rules, ends: sayEndings(effect.ends) });
}

export function sayEndings(ends: readonly Ending[]): Phrase {
  return joined(
    "or",
    ends.map((ending) => sayEnding(ending)),
    words("ending.removed"),
  );
}
