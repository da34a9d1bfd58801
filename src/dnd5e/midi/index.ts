export { midiHandlesConcentration, reactionUsedElsewhere } from "./host.js";
export { withMidi } from "./table.js";
export { isMidiRolling } from "./workflow.js";
