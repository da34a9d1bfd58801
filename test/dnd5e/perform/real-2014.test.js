import { describeOnRealDnd5e } from "../../support/real-dnd5e/suite.js";
import { onRealSystem } from "./suite/hosts.js";
import { describePerforming } from "./suite/index.js";

describeOnRealDnd5e("2014", "Carrying out a turn", (world) => describePerforming(onRealSystem(world)));
