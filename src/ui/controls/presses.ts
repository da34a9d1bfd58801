/**
 * Which buttons and keys can be pressed. A new offer stays disabled for a moment, so that a double click, or a press
 * that was meant for the plan before, does not fall on something that the GM has not seen.
 */
import { press } from "../../foundry/commands.js";
import { display, watchDisplay } from "../../foundry/display.js";
import type { Command, CommandOffer } from "../../foundry/fight/offer.js";
import { areSameSteps } from "../../foundry/turn/steps.js";

const SETTLE_MS = 350;

const listeners = new Set<() => void>();
let settling: ReturnType<typeof setTimeout> | undefined;

function readsAlike(a: CommandOffer | undefined, b: CommandOffer | undefined): boolean {
  if (!a || !b || a.turn.fight !== b.turn.fight || a.turn.key !== b.turn.key || a.played !== b.played) return false;
  return areSameSteps(a.plan?.chosen.steps ?? [], b.plan?.chosen.steps ?? []);
}

export function canPress(command: Command): boolean {
  return settling === undefined && !!display().offer?.commands.includes(command);
}

/** `seen` is the offer that a button was drawn for. Answers whether the press was taken. */
export function pressIfEnabled(command: Command, seen = display().offer): boolean {
  const isTaken = canPress(command) && readsAlike(seen, display().offer);
  if (isTaken) void press(command, display().offer);
  return isTaken;
}

/** Hears whenever `canPress` may have changed. */
export function watchPresses(listener: () => void): void {
  listeners.add(listener);
}

export function registerPresses(): void {
  const announce = (): void => listeners.forEach((listener) => listener());
  watchDisplay((now, before) => {
    if (now.offer === before.offer) return;
    if (!readsAlike(now.offer, before.offer)) {
      clearTimeout(settling);
      settling = setTimeout(() => {
        settling = undefined;
        announce();
      }, SETTLE_MS);
    }
    announce();
  });
}
