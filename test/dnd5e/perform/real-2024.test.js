import { describeOnRealDnd5e } from "../../support/real-dnd5e/suite.js";
import { onRealSystem } from "./suite/hosts.js";
import { describeSrdItems } from "./suite/srd-items.js";

describeOnRealDnd5e("2024", "Carrying out a turn", (world) => describeSrdItems(onRealSystem(world)));
