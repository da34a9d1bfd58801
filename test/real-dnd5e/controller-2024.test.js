import { describeController } from "./suites/controller.js";

const monsters = (...slugs) => slugs.map((slug) => `monsters-2024/${slug}`);
const heroes = (...slugs) => slugs.map((slug) => `heroes-2024/${slug}-5`);

describeController("2024", {
  "a raid": {
    monsters: monsters("bugbear-warrior", "wight", "ghast"),
    party: heroes("krusk-paladin", "randal-fighter"),
  },
  "a duel of casters": {
    monsters: monsters("mage", "cultist-fanatic"),
    party: [...heroes("zanna-wizard"), ...monsters("priest", "knight")],
  },
  "a dragon": {
    monsters: monsters("adult-black-dragon"),
    party: [...heroes("randal-fighter", "riswynn-rogue"), ...monsters("troll")],
  },
});
