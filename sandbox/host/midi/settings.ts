/** As Midi-QOL is installed: active, and with hardly anything automated. */
export const DEFAULT_SETTINGS = {
  autoCheckHit: "none",
  autoCheckSaves: "none",
  autoApplyDamage: "none",
  autoItemEffects: "off",
  waitForDamageApplication: true,
  doConcentrationCheck: "chat",
  doReactions: "all",
  gmDoReactions: "all",
  enforceReactions: "none",
  gmConfirmAmmunition: false,
};

export type MidiSettings = typeof DEFAULT_SETTINGS & { opportunityAttacks?: string };

export const FULL_AUTOMATION: Partial<MidiSettings> = {
  autoCheckHit: "all",
  autoCheckSaves: "all",
  autoApplyDamage: "yesCard",
  autoItemEffects: "applyLeave",
};
