import type { Entrant } from "../host/host.js";
import { until } from "../../dnd5e/perform/waiting.js";
import { isCurrent, type Turn } from "./tracker.js";

/** dnd5e's hook never comes if its recovery fails or another module cancels it. */
const RECOVERY_MS = 3000;

/** dnd5e restores uses without awaiting it, before or after the turn hook, so both orders must work. */
export class Recoveries {
  /** The round in which each combatant last recovered. */
  readonly #rounds = new Map<Entrant, number>();

  note(entrant: Entrant, round: number): void {
    this.#rounds.set(entrant, round);
  }

  forget(): void {
    this.#rounds.clear();
  }

  async waitFor(turn: Turn): Promise<void> {
    await until(() => this.#rounds.get(turn.entrant) === turn.round || !isCurrent(turn), RECOVERY_MS);
    this.#rounds.delete(turn.entrant);
  }
}
