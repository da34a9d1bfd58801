/** Without its anchor a control is placed less well or left out, and nothing else is lost. */
import { message } from "../../../engine/message.js";
import { until } from "../../../dnd5e/perform/waiting.js";
import { type ProbeFinding, noted, overhear, type Probe } from "../probe.js";
import type { Stage } from "../scratch.js";
import type { HookName } from "../../host/hooks.js";
import { tokenHud } from "../../host/applications.js";

const RENDER_MS = 1000;

async function findAnchor(hook: HookName, selector: string, render: () => unknown): Promise<ProbeFinding> {
  const [rendered] = await overhear([hook], async (heard) => {
    await render();
    await until(() => heard.length > 0, RENDER_MS);
  });
  const found = Boolean((rendered?.details[1] as HTMLElement | undefined)?.querySelector(selector));
  return noted({ [hook]: rendered !== undefined, [selector]: found }, found ? "passed" : "noted");
}

export const INTERFACE_PROBES: readonly Probe<Stage>[] = [
  {
    name: message("SelfCheck.probe.tokenHud"),
    async run({ attacker }: Stage): Promise<ProbeFinding | void> {
      const hud = tokenHud();
      const finding = await findAnchor("renderTokenHUD", ".col.right", () => hud?.bind(attacker.object));
      await hud?.close();
      return finding;
    },
  },
  {
    name: message("SelfCheck.probe.tracker"),
    run: () => findAnchor("renderCombatTracker", "[data-combatant-id]", () => ui.combat.render({ force: true })),
  },
];
