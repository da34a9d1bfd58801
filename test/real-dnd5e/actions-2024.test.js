import { describeOnRealDnd5e } from "../support/real-dnd5e/suite.js";
import { describeEveryAction } from "./suites/every-action.js";

describeOnRealDnd5e("2024", "Every kind of action", (world) => describeEveryAction(world, "2024"));
