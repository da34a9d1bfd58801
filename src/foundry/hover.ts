import { TacticianError } from "../engine/message.js";
import { isStanding } from "../engine/rules/creature.js";
import { display, show } from "./display.js";
import { fightOf, readFight } from "./fight-state.js";
import { isNpc } from "./flags.js";
import type { TokenDoc } from "./host.js";
import { Superseded } from "./planner/line.js";
import { planner, planView } from "./planner/planner.js";
import { isScratch } from "./self-check/scratch-flag.js";
import { setting } from "./settings.js";
import { exists } from "./turn/session.js";
import { budgetOf, turnOfToken } from "./turn/tracker.js";
import { sleep } from "./waiting.js";

/** A pointer that only crosses a token starts no work. */
const DWELL_MS = 20;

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

/**
 * Reads the encounter and starts the worker ahead of time. The first reading of an actor and the first plan are several
 * times slower than later ones, and the pointer should not have to wait for them.
 */
export async function preparePreviews(): Promise<void> {
  const fight = game.combat;
  const npc = fight?.turns.find(({ token }) => token && isNpc(token) && !isScratch(token.parent))?.token;
  if (!fight || !npc || !canvas.ready || setting("hover") === "off") return;
  await quietly(async () => {
    const view = await readFight(fight);
    if (planner.isCold && exists(fight)) await planView("other", view, npc.uuid, { alternatives: 0 });
  });
}

/** Whatever stops a preview also stops the creature's turn. The GM is told then, not at every pass of the pointer. */
async function quietly(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Superseded || error instanceof TacticianError)) console.warn(error);
  }
}

/** Plans for the NPC under the pointer, with no roll and no write. */
export async function updatePreview(): Promise<void> {
  const request = ++latest;
  planner.cancel("hover");
  const token = hovered;
  const wanted = setting("hover") === "always" || (setting("hover") === "key" && keyHeld);
  const fight = game.user.isGM && wanted && token && isNpc(token) && fightOf(token);
  if (!fight) return show({ preview: undefined });
  await quietly(async () => {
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
  });
}
