/** "If both attacks hit, the target is grappled": the second attack has a variant that follows a hit and brings the hold. */
import type { Action } from "../../../engine/model/action.js";
import { amending, variantOf, withImpacts } from "../catalogue/traits/building.js";
import type { ItemLink } from "../grammar/tokens.js";
import { limitsIn } from "../grammar/words.js";
import type { NameIndex } from "./names.js";
import type { Sequence } from "./sequences.js";
import type { Impact } from "../../../engine/model/ability.js";
import { Then, Until } from "../../../engine/model/build.js";
import type { EffectTemplate } from "../../../engine/model/effect.js";

const SEIZES =
  /^if both attacks hit an? ((?:\w+ or smaller )?)(?:target|creature), (?:the target|it) is grappled \(?escape dc (\d+)\)?(?:,? and (?:\S+ ){1,4}uses (?:its )?(.+) on it)?$/;

export function withSeizure(
  sequences: readonly Sequence[],
  sentence: string,
  links: readonly ItemLink[],
  index: NameIndex,
): { sequence: Sequence; variants: Action[] } | undefined {
  const [, size = "", dc, name] = SEIZES.exec(sentence) ?? [];
  const [slot, ...others] = sequences.flat();
  if (!dc || slot?.count !== 2 || others.length > 0) return undefined;
  const link = links[Number(/^<i(\d+)>$/.exec(name ?? "")?.[1] ?? NaN)];
  const [used] = (link ? index.linked(link) : index.at(name?.split(" ") ?? [], 0)?.actions) ?? [];
  if (name && (!used || used.attack || used.spends)) return undefined;

  const wanted = limitsIn(size);
  const hold: EffectTemplate = { id: "grappled", name: "", conditions: ["grappled"], ends: [Until.escape(Number(dc))] };
  const grapple: Impact = { if: wanted, outcomes: [Then.effect(hold)] };
  // Requirements are tested before the roll, when the target is not grappled yet.
  const limits = amending(wanted, used?.requires?.target).filter((each) => each.kind !== "grappled" || each.who);
  const riders = (used?.impacts ?? []).map((impact) => ({ ...impact, if: amending(limits, impact.if) }));
  const variants = slot.options.map((attack) => ({
    ...withImpacts(variantOf(attack, "seize"), grapple, ...riders),
    routineOnly: true,
  }));
  return {
    sequence: [
      { ...slot, count: 1 },
      { options: variants, count: 1, afterHit: true },
    ],
    variants,
  };
}
