import { RIDER_ENDINGS } from "../../dnd5e/read/corrections.js";
import type { Action } from "../../engine/model/action.js";
import { ABILITIES, CONDITIONS, SIZES } from "../../engine/model/vocabulary.js";
import { choices, type SelectOption } from "../choices.js";
import { say } from "../wording.js";
import type { RiderForm, SlotForm } from "./correction-form.js";
import { DAMAGE_TYPES } from "../../dnd5e/read/items/rolls.js";

/** The rest of dnd5e's statuses are things that a creature does or finds, and no attack inflicts. */
const INFLICTED = CONDITIONS.slice(0, CONDITIONS.indexOf("unconscious") + 1);

/** A stored reference whose item has since been removed stays visible, so that saving does not change it unseen. */
function actionChoices(actions: readonly Action[], selected: string, none?: string): SelectOption[] {
  const names = new Map(actions.map(({ id, name }) => [id, name]));
  if (selected && !names.has(selected)) {
    names.set(selected, actions.find(({ key }) => key === selected)?.name ?? say("Sheet.missing", { id: selected }));
  }
  return choices([...(none ? [["", none] as const] : []), ...names], selected);
}

function listed(group: string, ids: readonly string[], selected: string, none?: string): SelectOption[] {
  const entries = ids.map((id) => [id, say(`${group}.${id}`)] as const);
  return choices(none ? [["", say(none)], ...entries] : entries, selected);
}

export function routineFields(routines: readonly SlotForm[][], actions: readonly Action[]): object[] {
  return routines.map((slots, routine) => ({
    routine,
    slots: slots.map(({ count, options }, slot) => ({
      path: `${routine}.${slot}`,
      count,
      options: [...options, ""].map((option, index) =>
        actionChoices(
          actions,
          option,
          options.length > 1 || index > 0 ? say(option ? "Sheet.remove" : "Sheet.orElse") : "",
        ),
      ),
    })),
  }));
}

export function riderFields(rider: RiderForm, actions: readonly Action[]): object[] {
  const field = (name: keyof RiderForm, options?: SelectOption[]): object => ({
    name,
    label: say(`Sheet.Rider.${name}`),
    value: rider[name],
    choices: options,
  });
  const halves = listed("Sheet.Rider.Success", ["half"], rider.half, "Sheet.Rider.Success.none");
  return [
    field("action", actionChoices(actions, rider.action)),
    field("maxSize", listed("Say.size", SIZES, rider.maxSize, "Sheet.anySize")),
    field("formula"),
    field("type", listed("Say.type", DAMAGE_TYPES, rider.type, "Sheet.none")),
    field("ability", listed("Say.ability", ABILITIES, rider.ability, "Sheet.none")),
    ...(rider.ability ? [field("dc"), field("half", halves)] : []),
    field("condition", listed("Condition", INFLICTED, rider.condition, "Sheet.none")),
    ...(rider.condition ? [field("until", listed("Sheet.Until", RIDER_ENDINGS, rider.until))] : []),
    ...(rider.condition && rider.until === "escape" ? [field("escapeDc")] : []),
  ];
}
