/** Attacks after which the attacker hangs on to its victim, as a stirge or a darkmantle does. It never lets go by choice. */
import type { Action } from "../../../../engine/model/action.js";
import type { EffectTemplate, EffectRules } from "../../../../engine/model/effect.js";
import { gaining, rulesOf, variantOf, withImpacts } from "./building.js";
import type { ItemFacts } from "./plugin.js";
import type { Impact } from "../../../../engine/model/ability.js";
import { Grant, If, Then, Until } from "../../../../engine/model/build.js";

const ATTACHED = "attached";
/** An action spent on pulling it off always works. */
const CERTAIN_ESCAPE = 0;

export interface Attaching {
  /** The ways to make the attack: before it hangs on, and afterwards if it goes on attacking. */
  readonly actionsOf: (attack: Action) => Action[];
  readonly traits: readonly EffectRules[];
}

export function attaching(item: Pick<ItemFacts, "name" | "text" | "damages">, checkDc?: number): Attaching | undefined {
  const { name, text, damages } = item;
  // Sharing its damage with the victim, as a cloaker does, is beyond this.
  if (!text.includes("attaches to the target") || /halves the damage/.test(text)) return undefined;
  const drain = /at the start of each of/.test(text) ? damages.at(-1) : undefined;
  const keepsAttacking = /advantage on its attack rolls/.test(text);
  const escape = Number(/dc (\d+) str/.exec(text)?.[1]) || checkDc || CERTAIN_ESCAPE;
  // Two drains bring the 10 HP after which the stirge of 2014 is sated.
  const ends = [Until.escape(escape), ...(/after it drains/.test(text) ? [Until.turn("bearer", "end", 2)] : [])];
  const drinks = drain ? [Grant.ability({ event: "turn-start" }, "self", { outcomes: [Then.damage(drain)] })] : [];
  const hold: EffectTemplate = { id: ATTACHED, name, modifiers: [Grant.feature("clung-to"), ...drinks], ends };
  const overTheHead: Impact[] = [
    { if: [If.advantage(), If.size("med")], outcomes: [Then.effect({ ...hold, conditions: ["blinded"] })] },
    { if: [If.advantage(), If.not(If.size("med"))], outcomes: [Then.effect(hold)] },
    { if: [If.not(If.advantage())], outcomes: [Then.effect(hold)] },
  ];
  const riders: Impact[] = [
    ...(text.includes("blinded") ? overTheHead : [{ outcomes: [Then.effect(hold)] }]),
    gaining({ id: "clinging", name }, { modifiers: [Grant.feature("clinging"), Grant.speed({ factor: 0 })] }, []),
  ];
  const onVictim = [If.marked(ATTACHED)];
  return {
    actionsOf: (attack) => [
      { ...withImpacts(attack, ...riders), requires: { target: [If.marksFewer(ATTACHED, 1)] } },
      ...(keepsAttacking ? [{ ...variantOf(attack, ATTACHED), requires: { target: onVictim } }] : []),
    ],
    traits: keepsAttacking
      ? [
          rulesOf(
            { id: `${ATTACHED}-advantage`, name },
            { modifiers: [Grant.roll({ on: "attack", mode: "advantage", if: onVictim })] },
          ),
        ]
      : [],
  };
}
