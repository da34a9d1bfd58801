import type { Action, Routine } from "../../engine/model/action.js";
import type { CombatProfile } from "../../engine/model/profile.js";
import { MOVEMENT_MODES } from "../../engine/model/vocabulary.js";
import { say } from "../wording.js";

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
