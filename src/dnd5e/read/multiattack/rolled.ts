/** "Makes 1d4 attacks": the dice are rolled as the turn starts, and leave an effect that allows the further attacks. */
import type { Action, Routine } from "../../../engine/model/action.js";
import { PARTLY, THIS_TURN, variantOf } from "../catalogue/traits/building.js";
import type { HostItem } from "../items/host-item.js";
import type { Multiattack } from "./routines.js";
import type { Impact } from "../../../engine/model/ability.js";
import { Grant, If, Then } from "../../../engine/model/build.js";

/** `read` asks its argument for the total of any dice that it meets. */
export function withRolledCount(
  { identifier: id, name }: HostItem,
  all: readonly Action[],
  read: (roll: (dice: string) => number) => Multiattack,
): Multiattack {
  let [formula, fewest, most] = ["", 1, 1];
  const longest = read((dice) => {
    const [, count, faces] = /^(\d+)d(\d+)$/.exec(dice) ?? [];
    [formula, fewest, most] = [dice, Number(count), Number(count) * Number(faces)];
    return most;
  });
  if (fewest === most || longest.routines.length === 0) return longest;
  const least = read(() => fewest);
  const [base] = least.routines;
  if (!base || longest.routines.length > 1 || longest.actions.length > 0) return { ...least, unread: PARTLY };

  const [routines, actions, rows]: [Routine[], Action[], { from: number; to: number; impact: Impact }[]] = [
    [base],
    [],
    [],
  ];
  const rolledSlot = longest.routines[0]?.slots.find(({ count }, place) => count !== base.slots[place]?.count);
  const attacks = all.filter(({ key }) => rolledSlot?.options.includes(key));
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
  return { ...least, routines, actions, traits: [...(least.traits ?? []), { id, name, modifiers: [roll] }] };
}
