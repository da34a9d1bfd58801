import { MODULE_ID } from "../host/host.js";
import { valueAt } from "../../dnd5e/read/fields.js";

/** The flags of every document that the self-check makes. */
export const SCRATCH_FLAGS = { [MODULE_ID]: { version: 1, scratch: true } };

/** Whether the self-check made this document. The module leaves whatever happens on such a scene alone. */
export function isScratch(document: object | null | undefined): boolean {
  return valueAt(document, `flags.${MODULE_ID}.scratch`) === true;
}
