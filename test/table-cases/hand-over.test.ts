import { expect, it } from "vitest";
import { melee } from "../../sandbox/bestiary/weapons.js";
import { creature, openFight } from "./support.js";

const duel = (entries) => [
  { id: "thug", actor: creature({ entries }), at: [4, 2] },
  { id: "fighter", actor: "fighter", at: [5, 2] },
];

it("gives the GM an unread sentence with its target at each use on Autopilot, and the players none of it", async () => {
  const fight = await openFight({
    tokens: duel([melee("Club", 5, ["1d6 + 2", "bludgeoning"])]),
    set: { mode: "autopilot" },
  });
  const [club] = fight.actor("thug").items;
  const text = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) bludgeoning damage.";
  await club.update({ "system.description.value": `${text} The target hums away one of its hit points per verse.` });
  const told = () => fight.shown().notices.filter(({ text }) => /hums/.test(fight.say(text)));
  await fight.start();
  const [first] = told();
  expect(fight.say(first.text)).toMatch(/^By hand: Club of Thug, (on|which missed) Fighter\. “.*target hums away/i);
  await fight.next();
  await fight.next();
  expect(told().at(-1).id).toBeGreaterThan(first.id);
  const documents = ["ChatMessage", "Combat"].flatMap((name) => fight.table.gm.collection(name).contents);
  expect(JSON.stringify(documents.map((each) => each.toObject()))).not.toMatch(/By hand|HandOver/);
});

it("uses a damaging area with no limit once a fight", async () => {
  const belch = {
    name: "Belch",
    cost: "action",
    area: ["cone", 15],
    save: { ability: "dex", dc: 15, damage: ["3d6", "fire"], onSave: "half" },
  };
  const fight = await openFight({ tokens: duel([belch, melee("Club", 0, ["1", "bludgeoning"])]) });
  const planned = () => fight.shown().suggestion.chosen.steps.flatMap(({ id }) => id ?? []);
  await fight.start();
  expect(planned()).toContain("belch");
  await fight.press("runAll");
  await fight.next();
  await fight.next();
  expect(planned()).not.toContain("belch");
});

it("gives the GM an unread sentence when its trigger is seen, and that of a Multiattack as the routine begins", async () => {
  const entries = [
    {
      name: "Multiattack",
      cost: "action",
      text: "It makes two Club attacks. It then hums away half of the target's speed.",
    },
    melee("Club", 5, ["1", "bludgeoning"]),
    { name: "Drone", text: "A creature that starts its turn within 10 feet of the thug hums away half its speed." },
  ];
  const fight = await openFight({ tokens: duel(entries), set: { mode: "autopilot" } });
  const told = () => fight.shown().notices.map(({ text }) => fight.say(text));
  await fight.start();
  expect(told()).toEqual([expect.stringMatching(/^By hand: Multiattack of Thug, on Fighter.*hums away/)]);
  await fight.next();
  expect(told()).toContainEqual(expect.stringMatching(/^By hand: Drone of Thug, on Fighter.*starts its turn/));
});
