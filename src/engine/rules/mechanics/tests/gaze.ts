import type { Impact } from "../../../model/ability.js";
import { Grant, Until } from "../../../model/build.js";
import type { EffectTemplate } from "../../../model/effect.js";
import { effectsIn, imposes, ofKind } from "../../../model/parts.js";
import { kind } from "../../../model/shapes.js";
import type { Combatant } from "../../../model/state.js";
import type { Condition } from "../../../model/vocabulary.js";
import { canAct, has } from "../../creature/effective-stats.js";
import { effectOn } from "../../odds/impacts.js";
import { nodesOf } from "../../odds/nodes.js";
import { report } from "../../procedure/look.js";
import { ask } from "../../procedure/run.js";
import type { TestMechanic } from "../test.js";

/** The target meets the owner's gaze, unless it averts its eyes. Then it cannot see the owner until its next turn starts. */
const schema = kind("gaze", {});

/** The Intelligence from which a creature knows to look away. */
const KNOWS_BETTER = 6;

const OUT_OF_ACTION: readonly Condition[] = [
  "incapacitated",
  "paralyzed",
  "petrified",
  "stunned",
  "unconscious",
  "charmed",
];

function disables(effect: EffectTemplate): boolean {
  const worse = ofKind(effect.ends, "worsens")?.into;
  const takesOver = effect.modifiers?.some(({ kind }) => kind === "compelled" || kind === "controlled");
  return (
    takesOver === true || OUT_OF_ACTION.some((condition) => imposes(effect, condition)) || (!!worse && disables(worse))
  );
}

/** Fighting blind is the lesser evil only if the gaze could take the creature out of the fight. */
function wouldAvert(target: Combatant, impact: Impact): boolean {
  const effects = nodesOf([impact]).flatMap((node) =>
    effectsIn(node.impact).flatMap((each) => effectOn(target, each) ?? []),
  );
  return target.profile.abilities.int >= KNOWS_BETTER && effects.some(disables);
}

function canAvert(target: Combatant): boolean {
  return !has(target, "surprised") && canAct(target);
}

export const mechanic: TestMechanic<typeof schema> = {
  schema,
  *run(_, { context: { id, name }, impact, target }) {
    if (!canAvert(target)) return { holds: true };
    if (!(yield* ask("chooseToAvert", { id: target.id, sourceId: id, advised: wouldAvert(target, impact) })))
      return { holds: true };
    const modifiers = [Grant.feature("averts-eyes")];
    const averted = {
      id: `averted-${id}`,
      name: typeof name === "string" ? name : "",
      modifiers,
      ends: [Until.turn("bearer", "start")],
    };
    yield* ask("addEffect", { id: target.id, effect: averted, sourceId: id });
    yield* report("Play.avertsEyes", { name: target.name, gaze: name });
    return { holds: false };
  },
  chance: (_, { target }, { impact }) => Number(!canAvert(target) || !wouldAvert(target, impact)),
};
