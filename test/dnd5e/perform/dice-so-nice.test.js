import { afterEach, describe, expect, it, vi } from "vitest";
import { DiceSoNiceMock } from "../../../sandbox/host/dice-so-nice.js";
import { setUpTable } from "../../support/table.js";
import { actionFrom, attack, damageOf } from "./suite/actions.js";
import { onStandIn } from "./suite/hosts.js";

describe("beside Dice So Nice", () => {
  let dice;
  const open = onStandIn((spec) => setUpTable({ ...spec, plugins: [(dice = new DiceSoNiceMock())] }));
  const scimitar = (stage) => actionFrom(stage.item("goblin", "Scimitar"));
  const rollDice = ({ table }, formula) => table.rollDice({ id: "goblin", formula, label: { key: "A fall" } });
  afterEach(() => vi.useRealTimers());

  it.each([
    ["an attack", (stage) => attack(stage, "goblin", scimitar(stage), "goblin")],
    ["damage", (stage) => damageOf(stage, "goblin", scimitar(stage), "slashing")],
    ["a save", ({ table }) => table.rollSave({ id: "goblin", ability: "dex", dc: 10, mode: "normal" })],
    ["a check", ({ table }) => table.rollCheck({ id: "goblin", skill: "athletics", mode: "normal" })],
    ["a plain roll", (stage) => rollDice(stage, "1d6")],
  ])("has no result of %s until the dice rest", async (_kind, roll) => {
    const stage = await open({ goblin: "goblin" });
    const landed = vi.fn();
    void roll(stage).then(landed);
    await stage.settle();
    expect([dice.rolling.size, landed.mock.calls.length]).toEqual([1, 0]);
    dice.rest();
    await stage.settle();
    expect(landed).toHaveBeenCalledOnce();
  });

  it("does not wait for a roll without dice, or for one that is not posted", async () => {
    const stage = await open({ goblin: "goblin" });
    const wait = vi.spyOn(globalThis.game.dice3d, "waitFor3DAnimationByMessageID");
    await rollDice(stage, "3");
    await stage.table.rollCheck({ id: "goblin", skill: "stealth", mode: "normal" });
    expect(wait).not.toHaveBeenCalled();
  });

  it("goes on after a while if the wait never ends", async () => {
    const stage = await open({ goblin: "goblin" });
    dice.animates = false;
    stage.script(4);
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const total = rollDice(stage, "1d6");
    await vi.waitUntil(() => stage.messages().length > 0 && vi.getTimerCount() > 0);
    await vi.runAllTimersAsync();
    expect(await total).toBe(4);
  });
});
