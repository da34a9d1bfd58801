/** Steps that add to an effect which an earlier clause has given its target. */
import { Grant, If, Then, Until } from "../../../engine/model/build.js";
import type { EffectRules, EffectTemplate } from "../../../engine/model/effect.js";
import type { SavingThrow } from "../../../engine/model/vocabulary.js";
import type { Ending } from "../../../engine/rules/mechanics/ending.js";
import type { Modifier } from "../../../engine/rules/mechanics/modifier.js";
import { savingThrowOf } from "../items/rolls.js";
import { hasEnding } from "./impacts.js";
import { type Draft, holdsRules, type Lasting, type Step } from "./parsed-ability.js";
import { all, lastEffect, lastingOf, say } from "./steps.js";

/** The effect on the target that is being spoken of. */
export function effectAtHand(draft: Draft, fits: (effect: Lasting) => boolean = holdsRules): Lasting | undefined {
  const { continues } = draft.sentence;
  const own = draft.ability.outcomes.filter(({ on }) => on === "self").flatMap(({ lasting }) => lasting);
  const isFit = (effect: Lasting): boolean => !own.includes(effect) && fits(effect);
  return continues && isFit(continues) ? continues : lastEffect(draft, isFit);
}

/** A proviso would hold only when the effect begins, so a sentence with one cannot add to it. */
export function onEffect(
  change: (effect: Lasting, draft: Draft) => unknown,
  fits?: (effect: Lasting) => boolean,
): Step {
  return (draft) => {
    const effect = draft.sentence.when.length > 0 && draft.sentence.continues ? undefined : effectAtHand(draft, fits);
    return effect !== undefined && change(effect, draft);
  };
}

/** The words change nothing, but make sense only after such an effect. */
export function hasEffect(fits?: (effect: Lasting) => boolean): Step {
  return onEffect(() => true, fits);
}

/** The words say again what the rules already do for an effect with this label. */
export function restates(label: string): Step {
  return (draft) => lastEffect(draft, isCalled(label)) !== undefined;
}

/** The ability's own save, with the DC of the data. */
export function saveAgain({ item, ability: { save } }: Draft): SavingThrow | undefined {
  const activity = item.activities.find(({ type }) => type === "save");
  const stored = activity && savingThrowOf(activity);
  const [abilities, dc] = [stored?.abilities ?? save?.abilities, stored?.dc || save?.dc];
  return save && abilities && dc ? { abilities, dc, half: false } : undefined;
}

/** An id by which other parts can ask for the effect. One that nothing ends gets none, so that it is still withheld. */
export function idFor(effect: Lasting, { item }: Draft): string | undefined {
  return hasEnding(effect) ? (effect.id ??= item.identifier) : effect.id;
}

/** What the creature itself bears once the effect has taken hold of its target. */
export function bearsMeanwhile(effect: Lasting, own: Omit<EffectTemplate, "name">): Step {
  return ({ ability, item }) =>
    ability.outcomes
      .find(({ lasting }) => lasting.includes(effect))
      ?.others.push(Then.branch({ on: "self", outcomes: [Then.effect({ ...own, name: item.name })] })) ?? false;
}

/** No more than so many bear the effect at once. */
export function atMost(count: number, fits?: (effect: Lasting) => boolean): Step {
  return onEffect((effect, draft) => {
    const id = idFor(effect, draft);
    const outcome = draft.ability.outcomes.find(({ lasting }) => lasting.includes(effect));
    if (id === undefined || !outcome) return false;
    const room = If.marksFewer(id, count);
    const isWhole = draft.kind !== "attack" && draft.ability.aim.single === true;
    return say(isWhole ? draft.ability.target : outcome.when, [room]);
  }, fits);
}

export function isCalled(label: string): (effect: Lasting) => boolean {
  return (effect) => effect.label === label;
}

export function escapes(label: string, dc: number | undefined): Step {
  return onEffect((effect) => say(effect.ends, [Until.escape(dc)]), isCalled(label));
}

/** The target gets an effect that later sentences call by this word. `own` is what the creature itself then bears. */
export function takesHold(
  label: string,
  modifiers: readonly Modifier[],
  ends: Ending[] = [],
  own?: Pick<EffectRules, "conditions" | "modifiers">,
): Step {
  return (draft) => {
    draft.subject = "target";
    const effect = draft.aimed && !draft.sentence.continues ? lastingOf(draft) : undefined;
    if (!effect) return false;
    Object.assign(effect, { id: label, label });
    effect.modifiers.push(...modifiers);
    effect.ends.push(...ends);
    if (!own) return true;
    const clinging = {
      ...own,
      id: "clinging",
      modifiers: [Grant.feature("clinging"), ...(own.modifiers ?? [])],
      ends: [],
    };
    return all(bearsMeanwhile(effect, clinging), atMost(1, isCalled(label)))(draft);
  };
}
