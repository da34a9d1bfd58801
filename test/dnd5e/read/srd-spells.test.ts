import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readActor } from "../../../src/dnd5e/read/actor.js";
import { reviveActor } from "../../../src/dnd5e/read/recording.js";
import { isVerbal } from "../../../src/engine/rules/creature/speech.js";
import { zoneMadeBy } from "../../../src/engine/rules/perception/zones.js";
import { describeWith, SRD_ACTORS } from "../../support/needs.js";

function castings(path, id) {
  const actor = reviveActor(JSON.parse(readFileSync(join(SRD_ACTORS, `${path}.json`), "utf8")));
  const { profile } = readActor(actor, { rules: path.match(/\d{4}/)[0] });
  return profile.actions.filter((action) => action.id === id);
}

describeWith("shared", "the SRD's spells", () => {
  it.each([
    ["monsters-2014/mage", "shield", true],
    ["monsters-2014/mage", "counterspell", false],
    ["monsters-2014/unicorn", "entangle", false],
    ["monsters-2024/mage", "fireball", true],
    ["monsters-2024/lich", "counterspell", false],
    ["monsters-2024/imp", "invisibility", false],
    ["monsters-2024/planetar", "invisibility", true],
    ["monsters-2024/adult-red-dragon", "scorching-ray", true],
  ])("of %s: %s has words: %s", (path, id, verbal) => {
    expect([...new Set(castings(path, id).map(isVerbal))]).toEqual([verbal]);
  });

  it.each(["monsters-2014/mummy-lord", "heroes-2024/quillathe-ranger-11"])("of %s: Silence is a zone", (path) => {
    const [silence] = castings(path, "silence");
    expect(silence.impacts).toHaveLength(1);
    expect(zoneMadeBy(silence)).toMatchObject({
      area: { shape: "sphere", size: 20 },
      affects: "any",
      confers: { conditions: ["silenced", "deafened"] },
    });
  });

  it.each(["monsters-2014/lich", "monsters-2024/lich"])("of %s: Power Word Kill kills", (path) => {
    expect(castings(path, "power-word-kill")[0].impacts.at(-1)).toMatchObject({ outcomes: [{ kind: "kill" }] });
  });
});
