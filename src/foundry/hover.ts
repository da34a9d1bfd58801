import { isStanding } from "../engine/rules/creature.js";
import { display, show } from "./display.js";
import { fightOf, readFight } from "./fight-state.js";
import { isNpc } from "./flags.js";
import type { TokenDoc } from "./host.js";
import { Superseded } from "./planner/line.js";
import { planner, planView } from "./planner/planner.js";
import { setting } from "./settings.js";
import { budgetOf, turnOfToken } from "./turn/tracker.js";
import { sleep } from "./waiting.js";

/** A pointer that only crosses a token starts no work. */
const DWELL_MS = 30;

let hovered: TokenDoc | undefined;
let keyHeld = false;
let latest = 0;

export function onHover(token: TokenDoc, entered: boolean): void {
  if (entered) hovered = token;
  else if (hovered === token) hovered = undefined;
  else return;
  show({ preview: undefined });
  void updatePreview();
}

export function onPreviewKey(held: boolean): void {
  keyHeld = held;
  void updatePreview();
}

export function clearHover(): void {
  if (hovered) onHover(hovered, false);
}

/** Plans for the NPC under the pointer, with no roll and no write. */
export async function updatePreview(): Promise<void> {
  const request = ++latest;
  planner.cancel("hover");
  const token = hovered;
  const wanted = setting("hover") === "always" || (setting("hover") === "key" && keyHeld);
  const fight = game.user.isGM && wanted && token && isNpc(token) && fightOf(token);
  if (!fight) return show({ preview: undefined });
  try {
    await sleep(DWELL_MS);
    if (request !== latest) return;
    const view = await readFight(fight);
    if (request !== latest) return;
    const creature = view.state.combatants.find(({ id }) => id === token.uuid);
    // The creature whose turn it is has its plan on show already.
    if (!creature || !isStanding(creature) || display().suggestion?.id === creature.id)
      return show({ preview: undefined });
    const turn = turnOfToken(fight, token);
    const preview = await planView("hover", view, creature.id, { budget: turn && budgetOf(turn), alternatives: 0 });
    if (request === latest) show({ preview });
  } catch (error) {
    // Whatever stops a preview also stops the creature's turn, and the GM is told then, not at every pass of the pointer.
    if (!(error instanceof Superseded)) console.warn(error);
  }
}
