/** What Midi-QOL changes in the host's activities, which also holds for a call from outside its workflows. */
import type { Source } from "../source.js";
import type { MidiSettings } from "./settings.js";
import type { Activity } from "./types.js";

export interface Installation {
  readonly version: string;
  readonly settings: MidiSettings;
}

const COMPANION_TYPES = ["save", "damage"];

const changed = new WeakSet<object>();

/** A prototype outlives the table that changed it, so each call looks for the Midi-QOL of the client that makes it. */
function installed(): Installation | undefined {
  return (globalThis as { MidiQOL?: { mock: Installation } }).MidiQOL?.mock;
}

/** An attack takes along the one other activity of its item that saves or deals damage, if there is just one. */
function otherActivity(this: Activity): Activity | undefined {
  const companions = [...this.item.system.activities].filter(({ type }) => COMPANION_TYPES.includes(type));
  return this.type === "attack" && companions.length === 1 ? companions[0] : undefined;
}

function confirmAmmunition(): Activity["confirmAmmunition"] {
  return { confirm: installed()?.settings.gmConfirmAmmunition ?? false, proceed: true };
}

export function changeActivities(prototype: Pick<Activity, "getDamageConfig" | "rollAttack">): void {
  if (changed.has(prototype)) return;
  changed.add(prototype);
  const { getDamageConfig, rollAttack } = prototype;
  Object.defineProperties(prototype, {
    otherActivity: { get: otherActivity },
    confirmAmmunition: { get: confirmAmmunition },
  });
  prototype.getDamageConfig = function (config = {}) {
    if (installed()) config.attackMode = (config.workflow as Source | undefined)?.attackMode;
    return getDamageConfig.call(this, config);
  };
  prototype.rollAttack = function (config, ...rest) {
    const refuses = installed()?.version === "13.0.18" && !config?.workflow;
    return refuses ? Promise.resolve([]) : rollAttack.call(this, config, ...rest);
  };
}

/** Whether a workflow would stop at a dialog, though it was told to fast-forward. */
export function stopsAtDialog(activity: Activity): boolean {
  const { forceRollDialog, forceDamageDialog } = activity.midiProperties ?? {};
  const has = (property: string): boolean =>
    activity.type === "attack" && !!activity.item.system.properties?.has(property);
  const rolls = activity.type === "utility" ? [] : activity.getDamageConfig({}).rolls;
  return (
    [forceRollDialog, forceDamageDialog].includes("always") ||
    (has("thr") && forceRollDialog !== "never") ||
    (has("amm") && activity.confirmAmmunition.confirm) ||
    rolls.some(({ options }) => (options?.types?.length ?? 0) > 1)
  );
}
