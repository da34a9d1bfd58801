import { message } from "../../message.js";
import { findCombatant, isUp } from "../creature/creature.js";
import { perceives } from "../perception/perception.js";
import type { Condition } from "../../model/vocabulary.js";
import type { ModifierContext, ModifierEvaluator } from "./evaluator.js";

function sourcesOf({ self }: ModifierContext, condition: Condition): (string | undefined)[] {
  return self.effects.filter((effect) => effect.conditions?.includes(condition)).map((effect) => effect.sourceId);
}

function seesFear(context: ModifierContext): boolean {
  const { state, self, typical } = context;
  return sourcesOf(context, "frightened").some((id) => {
    const source = typical ? undefined : findCombatant(state, id);
    return !source || (isUp(source) && perceives(state, self, source));
  });
}

/** In 2024 a grappled creature attacks anyone but its grappler badly. An unknown grappler may be the target. */
function strikesPastGrappler(context: ModifierContext): boolean {
  const grapplers = sourcesOf(context, "grappled");
  return context.state.rules === "2024" && grapplers.every((id) => id !== undefined && id !== context.target.id);
}

function hampering(condition: Condition, when?: (context: ModifierContext) => boolean) {
  const label = message("Modifier.attacker", { condition: message(`Condition.${condition}`) });
  return { condition, when, label, disadvantage: true };
}

const HAMPERING = [
  hampering("prone"),
  hampering("poisoned"),
  hampering("restrained"),
  hampering("frightened", seesFear),
  hampering("grappled", strikesPastGrappler),
];

export const hamperedAttacker: ModifierEvaluator = {
  id: "hampered-attacker",
  positionFree: true,
  evaluate(context) {
    const { conditions } = context.selfStats;
    if (conditions.size === 0) return undefined;
    return HAMPERING.filter(({ condition, when }) => conditions.has(condition) && (when?.(context) ?? true));
  },
};
