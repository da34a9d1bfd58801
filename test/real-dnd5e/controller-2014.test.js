import { describeController } from "./suites/controller.js";

const monsters = (...slugs) => slugs.map((slug) => `monsters-2014/${slug}`);
const heroes = (...slugs) => slugs.map((slug) => `heroes-2014/${slug}-1`);

describeController("2014", {
  "an ambush": { monsters: monsters("goblin", "wolf", "zombie"), party: heroes("randal-fighter", "akra-cleric") },
  "a duel of casters": { monsters: monsters("mage", "ghoul"), party: monsters("priest", "knight", "giant-spider") },
  "a dragon": {
    monsters: monsters("adult-white-dragon"),
    party: [...heroes("riswynn-rogue"), ...monsters("troll", "archmage")],
  },
});
