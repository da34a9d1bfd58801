/** Every file of phrases. Where two readings cost the same, the phrase that is listed first wins. */
import { MULTIATTACK } from "../../multiattack/phrases.js";
import { Grammar } from "../chart.js";
import { ASIDES } from "./asides.js";
import { ATTACKS } from "./attacks.js";
import { CIRCUMSTANCES } from "./circumstances.js";
import { CLAUSES } from "./clauses.js";
import { CREATURES } from "./creatures.js";
import { ENDINGS } from "./endings.js";
import { FEATURES } from "./features.js";
import { FLAVOUR } from "./flavour.js";
import { HARM } from "./harm.js";
import { IDLE_PHRASES } from "./idle.js";
import { MODIFIERS } from "./modifiers.js";
import { REACTIONS } from "./reactions.js";
import { SAVES } from "./saves.js";
import { SENSES } from "./senses.js";
import { SHAPE_CHANGES } from "./shapes.js";
import { SPELLCASTING } from "./spellcasting.js";
import { SUMMONING } from "./summoning.js";
import { SWALLOWING } from "./swallowing.js";
import { TEMPERS } from "./tempers.js";
import { TERRAIN } from "./terrain.js";
import { TRIGGERS } from "./triggers.js";
import { USES } from "./uses.js";
import { WORDS } from "./words.js";
import { ALLIES } from "./allies.js";
import { ATTACHING } from "./attaching.js";
import { COMPULSION } from "./compulsion.js";
import { GATES } from "./gates.js";
import { HEADS } from "./heads.js";
import { HOLDING } from "./holding.js";
import { RUSHES } from "./rushes.js";
import { MYTHIC_PHRASES } from "./mythic.js";
import { PLANES } from "./planes.js";
import { CORROSION_PHRASES } from "./corrosion.js";
import { REMAINS } from "./remains.js";
import { WASTING } from "./wasting.js";
import { SURVIVAL } from "./survival.js";
import { LIMITS } from "./limits.js";
import { ROLLS } from "./rolls.js";

let built: Grammar | undefined;

export function grammar(): Grammar {
  return (built ??= new Grammar([
    ...WORDS,
    ...COMPULSION,
    ...MYTHIC_PHRASES,
    ...PLANES,
    ...CORROSION_PHRASES,
    ...REMAINS,
    ...WASTING,
    ...GATES,
    ...RUSHES,
    ...HOLDING,
    ...ATTACHING,
    ...ALLIES,
    ...HEADS,
    ...SUMMONING,
    ...SHAPE_CHANGES,
    ...SWALLOWING,
    ...TEMPERS,
    ...USES,
    ...SAVES,
    ...REACTIONS,
    ...ENDINGS,
    ...FEATURES,
    ...TRIGGERS,
    ...SURVIVAL,
    ...LIMITS,
    ...CLAUSES,
    ...ATTACKS,
    ...CREATURES,
    ...CIRCUMSTANCES,
    ...HARM,
    ...ROLLS,
    ...MODIFIERS,
    ...MULTIATTACK,
    ...SENSES,
    ...TERRAIN,
    ...SPELLCASTING,
    ...IDLE_PHRASES,
    ...FLAVOUR,
    ...ASIDES,
  ]));
}
