import { spellPluginFor } from "../../../../src/dnd5e/read/catalogue/spells/registry.js";
import { power } from "../../../support/creatures.js";
import { effectsIn } from "../../../../src/engine/model/parts.js";

/** A spell as its row makes it from `impact`, which stands for the item's data. It needs no slot and has words. */
export function cast(id, impact = { outcomes: [] }, { rules = "2014", level = 1, ends = [], ...rest } = {}) {
  const plain = power(id, [impact], { spellLevel: level, magical: true, properties: ["vocal"], ...rest });
  const casting = { rules, level, upcast: 0, range: 60, dc: 15, modifier: 3, ownTurn: true, ends };
  return spellPluginFor(id, rules).cast(plain, { ...casting, effectSource: () => undefined })[0];
}

/** The first effect of a spell, as `sourceId` has put it on someone. */
export const effectOf = (spell, sourceId) => ({ ...effectsIn(spell.impacts[0])[0], key: spell.id, sourceId });

export const sphere = (size) => ({ type: "area", area: { shape: "sphere", size }, range: 120, affects: "any" });
export const placed = ({ area }, x, y, direction = 0) => ({ area, origin: { x, y }, z: 0, direction });
export const EDITIONS = ["2014", "2024"];
