/** Attacks after which the attacker hangs on to its victim, as a stirge or a darkmantle does. It never lets go by choice. */
import type { Action, Impact } from "../../../../engine/model/action.js";
import type { EffectTemplate, Layer } from "../../../../engine/model/effect.js";
import { gaining, layerOf, variantOf, withImpacts } from "./building.js";
import type { ItemFacts } from "./plugin.js";

const ATTACHED = "attached";
/** An action spent on pulling it off always works. */
const CERTAIN_ESCAPE = 0;

export interface Attaching {
  /** The ways to make the attack: before it hangs on, and afterwards if it goes on attacking. */
  readonly actionsOf: (attack: Action) => Action[];
  readonly traits: readonly Layer[];
}

export function attaching(item: Pick<ItemFacts, "name" | "text" | "damages">, checkDc?: number): Attaching | undefined {
  const { name, text, damages } = item;
  // Sharing its damage with the victim, as a cloaker does, is beyond this.
  if (!text.includes("attaches to the target") || /halves the damage/.test(text)) return undefined;
  const drain = /at the start of each of/.test(text) ? damages.at(-1) : undefined;
  const keepsAttacking = /advantage on its attack rolls/.test(text);
  const escape = Number(/dc (\d+) str/.exec(text)?.[1]) || checkDc || CERTAIN_ESCAPE;
  // Two drains bring the 10 HP after which the stirge of 2014 is sated.
  const ends = {
    escape,
    ...(/after it drains/.test(text) && { turn: { of: "bearer", edge: "end", count: 2 } as const }),
  };
  const triggers = drain && { triggers: [{ event: "turn-start", impact: { damage: drain } } as const] };
  const hold: EffectTemplate = { ...layerOf({ id: ATTACHED, name }, { features: ["clung-to"], ...triggers }), ends };
  const overTheHead: Impact[] = [
    { when: { advantage: true, maxSize: "med" }, effects: [{ ...hold, conditions: ["blinded"] }] },
    { when: { advantage: true, largerThan: "med" }, effects: [hold] },
    { when: { advantage: false }, effects: [hold] },
  ];
  const riders: Impact[] = [
    ...(text.includes("blinded") ? overTheHead : [{ effects: [hold] }]),
    gaining({ id: "clinging", name }, { features: ["clinging"], speedFactor: 0 }, {}),
  ];
  const onVictim = { targetBears: ATTACHED };
  return {
    actionsOf: (attack) => [
      { ...withImpacts(attack, ...riders), requires: { target: { borneByFewerThan: { id: ATTACHED, count: 1 } } } },
      ...(keepsAttacking ? [{ ...variantOf(attack, ATTACHED), requires: { target: onVictim } }] : []),
    ],
    traits: keepsAttacking
      ? [
          layerOf(
            { id: `${ATTACHED}-advantage`, name },
            { rolls: [{ on: "attack", mode: "advantage", when: onVictim }] },
          ),
        ]
      : [],
  };
}
