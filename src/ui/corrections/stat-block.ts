import type { Action, Routine, Targeting } from "../../engine/model/action.js";
import type { CombatProfile } from "../../engine/model/profile.js";
import { MOVEMENT_MODES } from "../../engine/model/vocabulary.js";
import { formatLength } from "../../foundry/scene/units.js";
import { say, signed } from "../wording.js";
import type { Impact } from "../../engine/model/ability.js";
import { damageIn, effectsIn, healingIn, ofKind, saveIn } from "../../engine/model/parts.js";

export const DAMAGE_TYPES = [
  "acid",
  "bludgeoning",
  "cold",
  "fire",
  "force",
  "lightning",
  "necrotic",
  "piercing",
  "poison",
  "psychic",
  "radiant",
  "slashing",
  "thunder",
];

function damageType(type: string): string {
  return DAMAGE_TYPES.includes(type) ? say(`Sheet.Damage.${type}`) : type;
}

function targetingText(targeting: Targeting): string | undefined {
  if (targeting.type === "self") return undefined;
  if (targeting.type === "area") return say(`Sheet.Area.${targeting.area.shape}`, { feet: targeting.area.size });
  const long = targeting.type === "creatures" && targeting.longRange;
  const range = (long ? [targeting.range, long] : [targeting.range]).map(formatLength).join(" / ");
  const several = targeting.type === "creatures" && targeting.count > 1;
  return several ? `${range}, ${say("Sheet.targets", { count: targeting.count })}` : range;
}

function impactText(impact: Impact): string {
  const [save, damage, healing] = [saveIn(impact), damageIn(impact), healingIn(impact)];
  const temporaryHp = ofKind(impact.outcomes, "temporaryHp")?.formula;
  const results = [
    ...damage.map(({ formula, type }) => `${formula} ${damageType(type)}`.trim()),
    ...(healing ? [say("Sheet.heals", { formula: healing })] : []),
    ...(temporaryHp ? [say("Sheet.temporaryHp", { formula: temporaryHp })] : []),
    ...effectsIn(impact).flatMap(({ name, conditions, modifiers }) => {
      if (conditions?.length) return conditions.map((condition) => say(`Condition.${condition}`));
      const ac = ofKind(modifiers, "ac")?.bonus;
      return ac ? say("Sheet.acBonus", { bonus: signed(ac) }) : name;
    }),
  ].join(", ");
  if (!save || !results) return results;
  const abilities = save.abilities.map((ability) => say(`Sheet.Ability.${ability}`)).join("/");
  return say(save.half && damage.length > 0 ? "Sheet.saveForHalf" : "Sheet.saveOr", {
    dc: save.dc,
    abilities,
    results,
  });
}

export function actionText({ attack, targeting, impacts }: Action): string {
  const parts = [attack && say("Sheet.toHit", { bonus: signed(attack.bonus) }), targetingText(targeting)];
  return [...parts, ...impacts.map(impactText)].filter(Boolean).join(" · ");
}

/** The first of an item's ways of use, and its throw if it has one. Higher slots only add dice. */
export function itemText(id: string, { actions, resources }: CombatProfile): string {
  const ways = actions.filter((action) => action.id === id);
  const shown = ways.filter((way) => way === ways.find(({ attack }) => attack?.kind === way.attack?.kind));
  const limits = (shown[0]?.spends ?? []).flatMap(({ resource }) => {
    const { kind, max = 0, level = 0, rechargeOn = 0 } = resources[resource] ?? {};
    if (kind === "slot") return say("Step.slot", { level });
    if (kind === "recharge") return say("Sheet.recharge", { roll: rechargeOn });
    return kind === "uses" ? say("Sheet.uses", { max }) : [];
  });
  return [shown.map(actionText).join(`; ${say("Sheet.or")} `), ...limits].filter(Boolean).join(" · ");
}

export function routineText({ slots }: Routine, actions: readonly Action[]): string {
  const nameOf = (key: string): string => actions.find((action) => action.key === key)?.name ?? key;
  const names = (keys: readonly string[]): string => [...new Set(keys.map(nameOf))].join(` ${say("Sheet.or")} `);
  return slots.map(({ count, options }) => `${count} × ${names(options)}`).join(" + ");
}

export function vitalsText({ ac, maxHp, speeds }: CombatProfile): string {
  const ways = MOVEMENT_MODES.filter((mode) => speeds[mode] > 0).map((mode) =>
    say(`Sheet.Speed.${mode}`, { feet: speeds[mode] }),
  );
  return [say("Sheet.vitals", { ac, hp: maxHp }), ...ways].join(" · ");
}
