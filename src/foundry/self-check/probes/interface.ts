/** Without its anchor a control is placed less well or left out, and nothing else is lost. */
import { message } from "../../../engine/message.js";
import { until } from "../../waiting.js";
import { type Finding, noted, overhear, type Probe } from "../probe.js";
import type { Stage } from "../scratch.js";

const RENDER_MS = 1000;

interface Hud {
  bind(token: unknown): unknown;
  close(): unknown;
}

async function findAnchor(hook: string, selector: string, render: () => unknown): Promise<Finding> {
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
    async run({ attacker }: Stage): Promise<Finding | void> {
      const { hud } = canvas.tokens as unknown as { readonly hud?: Hud };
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
