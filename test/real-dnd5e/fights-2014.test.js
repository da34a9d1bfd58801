import { describeOnRealDnd5e } from "../support/real-dnd5e/suite.js";
import { describeFights } from "./suites/fights.js";

const monsters = (...slugs) => slugs.map((slug) => `monsters-2014/${slug}`);
const heroes = (...slugs) => slugs.map((slug) => `heroes-2014/${slug}-1`);

describeOnRealDnd5e("2014", "Whole fights", (world) =>
  describeFights(world, "2014", {
    "an ambush": {
      monsters: monsters("goblin", "goblin", "wolf", "zombie"),
      party: heroes("randal-fighter", "akra-cleric", "riswynn-rogue", "zanna-wizard"),
    },
    "a duel of casters": {
      monsters: monsters("mage", "ghoul", "ghoul"),
      party: monsters("priest", "cult-fanatic", "knight"),
    },
    "a dragon": { monsters: monsters("adult-white-dragon"), party: monsters("troll", "archmage", "giant-scorpion") },
  }),
);
