import { ID_LENGTH } from "../source.js";

const INCAPACITATING = { statuses: ["incapacitated"] };

const PLAIN_STATUSES = [
  ["blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible", "poisoned", "prone"],
  ["restrained", "surprised", "concentrating", "dead", "dodging", "ethereal", "hiding", "marked", "cursed", "stable"],
  ["coverHalf", "coverThreeQuarters", "coverTotal", "silenced"],
].flat();

const LINKED_STATUSES: Record<string, { statuses: string[]; riders?: string[] }> = {
  paralyzed: INCAPACITATING,
  petrified: INCAPACITATING,
  stunned: INCAPACITATING,
  unconscious: { ...INCAPACITATING, riders: ["prone"] },
  sleeping: { statuses: ["incapacitated", "unconscious"] },
};

/** The id under which the token HUD keeps a status. */
export function effectIdOf(status: string): string {
  return `dnd5e${status}`.padEnd(ID_LENGTH, "0").slice(0, ID_LENGTH);
}

export const STATUS_EFFECTS = [...PLAIN_STATUSES, ...Object.keys(LINKED_STATUSES)].map((id) => ({
  id,
  _id: effectIdOf(id),
  name: id.replace(/[A-Z]/g, " $&").replace(/^./, (initial) => initial.toUpperCase()),
  ...LINKED_STATUSES[id],
}));
