/**
 * dnd5e works some conditions into an actor's numbers and rolls, and the rules apply all of them. Each must count once:
 * the real table with a status toggled must play as the referee does with that condition on an untouched profile.
 */
import { expect, it } from "vitest";
import { statusEffect, withCombatant } from "../../../src/engine/rules/creature/creature.js";
import { carryOut } from "../../../src/engine/rules/procedure/action.js";
import { makesCheck, makesSave } from "../../../src/engine/rules/procedure/d20.js";
import { alive, read, report } from "../../../src/engine/rules/procedure/look.js";
import { runAsync, runSync } from "../../../src/engine/rules/procedure/run.js";
import { settle } from "../../../src/engine/rules/procedure/settle.js";
import { speedOf } from "../../../src/engine/rules/creature/effective-stats.js";
import { ABILITIES, CONDITIONS } from "../../../src/engine/model/vocabulary.js";
import { Random } from "../../../src/engine/simulation/random.js";
import { Referee } from "../../../src/engine/simulation/referee.js";
import { realTable } from "../../support/real-dnd5e/real-table.js";

const NOBODY_REACTS = { react: () => null, resist: () => false };
const FIREBALL = { spellLevel: 3, magical: true, impacts: [] };

function* attack(id, targetId) {
  const action = (yield* alive(id)).profile.actions.find(({ attack }) => attack?.kind === "melee");
  yield* carryOut(id, action, { type: "action", key: action.key, id: action.id, cost: "action", targets: [targetId] });
}

/** Every kind of roll by and against the subject. A spell's saves bring in Magic Resistance. */
function* trial() {
  yield* settle();
  const subject = yield* alive("subject");
  const state = yield* read();
  yield* report("speeds", { walk: speedOf(subject, "walk", state.rules), fly: speedOf(subject, "fly", state.rules) });
  for (const action of [undefined, FIREBALL]) {
    for (const ability of ABILITIES) {
      yield* makesSave("subject", { abilities: [ability], dc: 15, half: false }, { sourceId: "ogre", action });
    }
  }
  for (const skill of ["athletics", "stealth"]) yield* makesCheck(subject, skill, 15, [skill, skill]);
  yield* attack("subject", "ogre");
  for (let blows = 0; blows < 3; blows++) yield* attack("ogre", "subject");
}

export function describeConditions(world, rules) {
  it.each(CONDITIONS)("counts %s once", async (condition) => {
    const stage = await realTable(world, rules, {
      subject: {
        path: `monsters-${rules}/planetar`,
        side: "monsters",
        at: [2, 2],
        changes: { "system.traits.ci.value": [] },
      },
      ogre: { path: `monsters-${rules}/ogre`, side: "party", at: [4, 2] },
    });
    await stage.table.move({ id: "subject", path: [{ x: 2, y: 2, z: 1 }] });
    const [real, planned] = [Random.seeded(7), Random.seeded(7)];
    const marked = withCombatant(stage.state(), { ...stage.creature("subject"), effects: [statusEffect(condition)] });
    const referee = new Referee(
      marked,
      (_id, faces) => planned.die(faces),
      () => NOBODY_REACTS,
    );
    runSync(trial(), referee);

    world.rollDie = (faces) => real.die(faces);
    await stage.tokenOf("subject").actor.toggleStatusEffect(condition);
    await world.settled();
    await runAsync(trial(), stage.table);
    expect(stage.lines).toEqual(referee.lines);
  });
}
