import { describeOnRealDnd5e } from "../support/real-dnd5e/suite.js";
import { describeFights } from "./suites/fights.js";

const monsters = (...slugs) => slugs.map((slug) => `monsters-2024/${slug}`);
const heroes = (...slugs) => slugs.map((slug) => `heroes-2024/${slug}-5`);

describeOnRealDnd5e("2024", "Whole fights", (world) =>
  describeFights(world, "2024", {
    "a raid": {
      monsters: monsters("bugbear-warrior", "wight", "dire-wolf", "ghast"),
      party: heroes("krusk-paladin", "merric-barbarian", "beiro-bard"),
    },
    "a duel of casters": {
      monsters: monsters("mage", "cultist-fanatic"),
      party: heroes("akra-cleric", "zanna-wizard", "perrin-monk"),
    },
    "a dragon": {
      monsters: monsters("adult-black-dragon"),
      party: heroes("randal-fighter", "riswynn-rogue", "sefris-warlock", "aoth-druid"),
    },
  }),
);
