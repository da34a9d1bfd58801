import { describeOnRealDnd5e } from "../support/real-dnd5e/suite.js";
import { describeReading } from "./suites/reading.js";

describeOnRealDnd5e("2014", "Reading actors", (world) => describeReading(world, "2014", 343));
