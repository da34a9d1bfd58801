/** What is known of Midi-QOL and Gambit's Premades. Both can be reconfigured in mid-fight, so nothing is cached. */
import { valueAt, type Activity, type Data, type HostRoll } from "../perform/documents.js";
import { host } from "../perform/host.js";

/** `none` switches each of the texts off. */
export interface MidiSettings {
  readonly autoCheckHit?: string;
  readonly autoCheckSaves?: string;
  readonly autoApplyDamage?: string;
  readonly waitForDamageApplication?: boolean;
  readonly doConcentrationCheck?: string;
  readonly doReactions?: string;
  readonly gmDoReactions?: string;
  readonly opportunityAttacks?: string;
}

export interface MidiActivity extends Activity {
  /** Older versions wrap every activity, and do not say so. */
  readonly isMidiActivity?: boolean;
  /** A second activity of the item that Midi-QOL rolls along with this one, such as the save against a bite's poison. */
  readonly otherActivity?: MidiActivity | null;
  /** Each of the texts is `default`, `always` or `never`. */
  readonly midiProperties?: {
    readonly forceRollDialog?: string;
    readonly forceDamageDialog?: string;
    readonly forceConsumeDialog?: string;
    readonly chooseEffects?: boolean;
  };
  /** What Midi-QOL's settings make of the ammunition that is left. */
  readonly confirmAmmunition?: { readonly confirm?: boolean; readonly proceed?: boolean };
}

/** Canvas tokens up to Midi-QOL 14.0, and their documents later. */
type TokenSet = Iterable<{ readonly id: string }>;

export interface Workflow {
  readonly aborted?: boolean;
  readonly isCritical?: boolean;
  readonly hitTargets?: TokenSet;
  readonly saves?: TokenSet;
  readonly damageRolls?: readonly HostRoll[];
  readonly otherDamageRolls?: readonly HostRoll[];
}

interface MidiApi {
  configSettings?(): MidiSettings;
  completeActivityUse?(activity: Activity, usage: Data, dialog: Data, message: Data): Promise<Workflow | undefined>;
  hasUsedReaction?(actor: object): unknown;
  setReactionUsed?(actor: object): Promise<unknown>;
}

export function midiApi(): MidiApi {
  return (globalThis as { MidiQOL?: MidiApi }).MidiQOL ?? {};
}

export function midiSettings(): MidiSettings {
  return midiApi().configSettings?.() ?? {};
}

export function isOn(setting: string | undefined): boolean {
  return setting !== undefined && setting !== "none";
}

function isActive(moduleId: string): boolean {
  const modules = valueAt(host().game, "modules") as ReadonlyMap<string, { readonly active: boolean }>;
  return modules.get(moduleId)?.active === true;
}

/** Foundry throws for a setting that this version of the module has not registered. */
function settingOf(moduleId: string, key: string): unknown {
  try {
    return host().game.settings.get(moduleId, key);
  } catch {
    return undefined;
  }
}

/** Whether using an activity on this client starts one of Midi-QOL's workflows. */
export function isMidiOn(): boolean {
  return isActive("midi-qol") && settingOf("midi-qol", "EnableWorkflow") !== false;
}

export function gambitsEnables(feature: "Opportunity Attack" | "Counterspell"): boolean {
  return isActive("gambits-premades") && settingOf("gambits-premades", `Enable ${feature}`) === true;
}

/** Whether Midi-QOL calls for a concentration save when a creature takes damage that is not the module's own. */
export function midiHandlesConcentration(): boolean {
  return isMidiOn() && isOn(midiSettings().doConcentrationCheck);
}

/** Midi-QOL keeps its ledger only for the actors that its `enforceReactions` covers, so this adds to the module's own. */
export function reactionUsedElsewhere(actor: object): boolean {
  return isMidiOn() && Boolean(midiApi().hasUsedReaction?.(actor));
}
