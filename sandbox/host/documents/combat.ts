import type { Collection } from "../collection.js";
import { delay } from "../habits.js";
import type { Source } from "../source.js";
import type { DocumentName } from "../store.js";
import type { Actor } from "./actor.js";
import type { Combatant } from "./combatant.js";
import { Document } from "./document.js";
import type { Scene } from "./scene.js";

export interface TurnState {
  readonly round: number;
  readonly turn: number | null;
  readonly combatantId: string | null;
  readonly tokenId: string | null;
}

const LATE_RECOVERY_MS = 300;
const ROUND_SECONDS = 6;

export class Combat extends Document {
  static override readonly documentName = "Combat";
  static override readonly embedded: readonly DocumentName[] = ["Combatant"];
  static override readonly defaults: Source = { active: false, round: 0, scene: null, turn: null };

  declare active: boolean;
  declare round: number;
  declare turn: number | null;
  turns: Combatant[] = [];
  /** Seconds that the updates of this combat have added to the world's clock. */
  elapsed = 0;
  previous: Partial<TurnState> = {};
  #known: TurnState | undefined;

  get combatants(): Collection<Combatant> {
    return this.collection("Combatant");
  }

  get scene(): Scene | null {
    return this.client.collection("Scene").get(this._source.scene as string) ?? null;
  }

  get started(): boolean {
    return this.round > 0 && this.turns.length > 0;
  }

  get combatant(): Combatant | undefined {
    return this.turn === null ? undefined : this.turns[this.turn];
  }

  get current(): TurnState {
    const { round, turn, combatant } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }

  /** A player may end their own turn. */
  override get isOwner(): boolean {
    return this.client.user.isGM || this.combatant?.isOwner === true;
  }

  override prepareDerivedData(): void {
    this.turns = this.combatants.contents.sort((a, b) => (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity));
    this.#known ??= this.current;
    const { round, turn, combatantId } = this.#known;
    if (round !== this.round || turn !== this.turn || combatantId === this.current.combatantId) return;
    // Editing initiative or removing a combatant puts another one at the same turn, and the host announces that.
    queueMicrotask(() => this.#announceTurn(false));
  }

  getCombatantsByActor(actor: Actor): Combatant[] {
    return this.combatants.filter((combatant) => combatant.actor === actor);
  }

  async startCombat(): Promise<this> {
    await this.update({ round: 1, turn: 0 });
    return this;
  }

  async nextTurn(): Promise<this> {
    const skipsDefeated = this.client.settings.get("core", "skipDefeated") === true;
    const takesTurn = ({ isDefeated }: Combatant): boolean => !skipsDefeated || !isDefeated;
    const turn = this.turns.findIndex((combatant, index) => index > (this.turn ?? -1) && takesTurn(combatant));
    const wrapped = { round: this.round + 1, turn: Math.max(0, this.turns.findIndex(takesTurn)) };
    await this.#step(turn < 0 ? wrapped : { turn }, 1);
    return this;
  }

  async previousTurn(): Promise<this> {
    const wrapped = this.round > 1 ? { round: this.round - 1, turn: this.turns.length - 1 } : { round: 0, turn: null };
    await this.#step(this.turn ? { turn: this.turn - 1 } : wrapped, -1);
    return this;
  }

  override _onUpdate(changes: Source, options: Source): void {
    this.elapsed += (options.worldTime as { delta: number } | undefined)?.delta ?? 0;
    if ("round" in changes || "turn" in changes) this.#announceTurn(options.turnEvents !== false);
  }

  /** On the active GM only, also for a combatant that is skipped, and never on going back. */
  _onStartTurn(combatant: Combatant): Promise<void>;
  async _onStartTurn(): Promise<void> {}

  _onEndTurn(combatant: Combatant): Promise<void>;
  async _onEndTurn(): Promise<void> {}

  async _onStartRound(): Promise<void> {}

  #step(changes: Source, direction: 1 | -1): Promise<unknown> {
    const delta = "round" in changes ? direction * ROUND_SECONDS : 0;
    return this.update(changes, { direction, worldTime: { delta } });
  }

  #announceTurn(stepped: boolean): void {
    const { hooks, habits, user } = this.client;
    const prior = this.#known!;
    const current = this.current;
    if (!stepped && prior.combatantId === current.combatantId) return;
    [this.previous, this.#known] = [prior, current];
    const announce = (): void => hooks.callAll("combatTurnChange", this, prior, current);
    if (!stepped || !user.isActiveGM) return announce();
    const sequence = async (): Promise<void> => {
      if (habits.recovery !== "before") announce();
      if (habits.recovery === "late") await delay(LATE_RECOVERY_MS);
      await this.#passTurns(prior, current).catch((error) => hooks.report(error));
      if (habits.recovery === "before") announce();
    };
    void sequence();
  }

  async #passTurns(prior: TurnState, current: TurnState): Promise<void> {
    const { turns } = this;
    const countOf = ({ round, turn }: TurnState): number => (round ? (round - 1) * turns.length + (turn ?? 0) : -1);
    for (let count = countOf(prior); count < countOf(current) && turns.length > 0; count++) {
      const starting = turns[(count + 1) % turns.length]!;
      if (count >= 0) await this._onEndTurn(turns[count % turns.length]!);
      if (starting === turns[0]) await this._onStartRound();
      if (starting.token) await starting.token.clearMovementHistory();
      if (this.client.habits.recovery !== "missing") await this._onStartTurn(starting);
    }
  }
}
