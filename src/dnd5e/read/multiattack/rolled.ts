/** "Makes 1d4 attacks": the dice are rolled as the turn starts, and leave an effect that allows the further attacks. */
import type { Action, Routine } from "../../../engine/model/action.js";
import { THIS_TURN, variantOf } from "../catalogue/traits/building.js";
import type { PlainText } from "../grammar/plain-text.js";
import { readMultiattack, type Multiattack, type MultiattackFacts } from "./routines.js";
import type { Impact } from "../../../engine/model/ability.js";
import { Grant, If, Then } from "../../../engine/model/build.js";

const ROLLED_COUNT = /(?<=\bmakes )([1-9])d([1-9]\d?)\b/;

/** Nothing, if the number of attacks is fixed. */
export function readRolledMultiattack(
  { id, name }: { id: string; name: string },
  text: PlainText,
  facts: MultiattackFacts,
): Multiattack | undefined {
  const [formula, dice, faces] = ROLLED_COUNT.exec(text.text) ?? [];
  if (!formula) return undefined;
  const readWith = (total: number): Multiattack =>
    readMultiattack({ ...text, text: text.text.replace(ROLLED_COUNT, String(total)) }, facts);
  const [fewest, most] = [Number(dice), Number(dice) * Number(faces)];
  const longest = readWith(most);
  if (longest.routines.length === 0) return longest;
  const least = readWith(fewest);
  const [base] = least.routines;
  if (!base || longest.routines.length > 1 || longest.actions.length > 0) return undefined;

  const [routines, actions, rows]: [Routine[], Action[], { from: number; to: number; impact: Impact }[]] = [
    [base],
    [],
    [],
  ];
  const rolledSlot = longest.routines[0]?.slots.find(({ count }, place) => count !== base.slots[place]?.count);
  const attacks = facts.index.actions.filter(({ key }) => rolledSlot?.options.includes(key));
  for (let total = fewest + 1; total <= most; total++) {
    const effect = { id: `${id}-${total}`, name: `${name} (${total})`, ends: THIS_TURN };
    const further = attacks.map((attack) => ({
      ...variantOf(attack, effect.id),
      routineOnly: true,
      requires: { ...attack.requires, self: [...(attack.requires?.self ?? []), If.bears(effect.id)] },
    }));
    actions.push(...further);
    routines.push({
      ...base,
      slots: [...base.slots, { options: further.map(({ key }) => key), count: total - fewest }],
    });
    rows.push({ from: total, to: total, impact: { outcomes: [Then.effect(effect)] } });
  }
  const roll = Grant.ability({ event: "turn-start" }, "self", { outcomes: [{ kind: "table", formula, rows }] });
  return { ...least, routines, actions, traits: [{ id, name, modifiers: [roll] }] };
}
