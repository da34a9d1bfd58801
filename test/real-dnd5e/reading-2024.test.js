import { describeOnRealDnd5e } from "../support/real-dnd5e/suite.js";
import { describeReading } from "./suites/reading.js";

describeOnRealDnd5e("2024", "Reading actors", (world) => describeReading(world, "2024", 428));
