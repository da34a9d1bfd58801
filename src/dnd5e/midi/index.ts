export { isMidiOn, midiHandlesConcentration, reactionUsedElsewhere } from "./host.js";
export { hasRolls, type Rolled } from "./rolled.js";
export { withMidi } from "./table.js";
export { withoutWorkflows } from "./without-workflows.js";
export { isMidiRolling } from "./workflow.js";
