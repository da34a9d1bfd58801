import { LETHALITIES, type TableOptions } from "../engine/model/state.js";
import { MODULE_ID } from "./host/host.js";

export const MODES = ["off", "suggest", "autopilot"] as const;
export type Mode = (typeof MODES)[number];

/** Feet. */
export const MAX_CEILING = 120;

const HOVER_MODES = ["always", "key", "off"] as const;

export interface Settings extends Omit<TableOptions, "underwater" | "landscape"> {
  readonly mode: Mode;
  readonly endTurn: boolean;
  /** Seconds between steps. */
  readonly pace: number;
  readonly hover: (typeof HOVER_MODES)[number];
  readonly promptSeconds: number;
  readonly holdPlayerDamage: boolean;
  /** Feet. */
  readonly ceiling: number;
  readonly showHint: boolean;
  /** The version of dnd5e on which the self-check last passed. */
  readonly checkedSystem: string;
  /** The fights' records with all that players are not to get, as JSON. */
  readonly secrets: string;
}

interface Definition<Value> {
  readonly initial: Value;
  readonly choices?: readonly Value[];
  readonly range?: { readonly min: number; readonly max: number; readonly step: number };
  readonly scope?: "client";
  readonly hidden?: boolean;
}

const DEFINITIONS: { readonly [Name in keyof Settings]: Definition<Settings[Name]> } = {
  mode: { initial: "suggest", choices: MODES },
  endTurn: { initial: true },
  pace: { initial: 0.5, range: { min: 0, max: 5, step: 0.25 } },
  hover: { initial: "always", choices: HOVER_MODES, scope: "client" },
  promptSeconds: { initial: 20, range: { min: 5, max: 120, step: 5 } },
  holdPlayerDamage: { initial: false },
  lethality: { initial: "fair", choices: LETHALITIES },
  morale: { initial: false },
  knowsPositions: { initial: false },
  flanking: { initial: false },
  higherGround: { initial: false },
  sunlight: { initial: false },
  ceiling: { initial: 30, range: { min: 0, max: MAX_CEILING, step: 5 } },
  showHint: { initial: true, scope: "client" },
  checkedSystem: { initial: "", hidden: true },
  secrets: { initial: "{}", hidden: true, scope: "client" },
};

type Prefixed = { [Name in keyof Settings as `${typeof MODULE_ID}.${Name}`]: Settings[Name] };

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merging is what it is for
  interface SettingConfig extends Prefixed {}
}

const NAMES = Object.keys(DEFINITIONS) as (keyof Settings)[];

export function registerSettings(onChange: () => void): void {
  for (const name of NAMES) {
    const { initial, choices, range, scope = "world", hidden } = DEFINITIONS[name];
    const texts = `NPCTACTICIAN.Settings.${name}`;
    game.settings.register(MODULE_ID, name, {
      name: `${texts}.name`,
      hint: `${texts}.hint`,
      scope,
      config: !hidden,
      type: typeof initial === "string" ? String : typeof initial === "number" ? Number : Boolean,
      default: initial,
      choices: choices && Object.fromEntries(choices.map((choice) => [String(choice), `${texts}.${choice}`])),
      range,
      onChange: scope === "world" || choices ? onChange : undefined,
    });
  }
}

/** A stored choice that this version does not know counts as the default. */
export function setting<Name extends keyof Settings>(name: Name): Settings[Name] {
  const { initial, choices } = DEFINITIONS[name];
  const value = game.settings.get<typeof MODULE_ID, keyof Settings>(MODULE_ID, name) as Settings[Name];
  return choices && !choices.includes(value) ? initial : value;
}

export async function setSetting<Name extends keyof Settings>(name: Name, value: Settings[Name]): Promise<void> {
  await game.settings.set<typeof MODULE_ID, keyof Settings>(MODULE_ID, name, value);
}

export function tableOptions(): TableOptions {
  return {
    flanking: setting("flanking"),
    higherGround: setting("higherGround"),
    morale: setting("morale"),
    lethality: setting("lethality"),
    sunlight: setting("sunlight"),
    knowsPositions: setting("knowsPositions"),
  };
}
