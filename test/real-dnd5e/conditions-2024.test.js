import { describeOnRealDnd5e } from "../support/real-dnd5e/suite.js";
import { describeConditions } from "./suites/conditions.js";

describeOnRealDnd5e("2024", "Conditions", (world) => describeConditions(world, "2024"));
