export { isMidiOn, midiHandlesConcentration, reactionUsedElsewhere } from "./host.js";
export { withMidi } from "./table.js";
export { withoutWorkflows } from "./without-workflows.js";
export { isMidiRolling } from "./workflow.js";
