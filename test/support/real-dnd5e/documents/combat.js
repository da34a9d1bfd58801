import { Hooks } from "../client/hooks.js";
import { BooleanField, DocumentIdField, NumberField } from "../data/value-fields.js";
import { Document } from "./document.js";

/** A tracker that only goes forwards, in the order in which its combatants were added. */
export class Combat extends Document {
  static metadata = { name: "Combat", collection: "combats", embedded: { Combatant: "combatants" } };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      round: new NumberField({ initial: 0 }),
      turn: new NumberField({ initial: null }),
    };
  }

  previous = {};

  get turns() {
    return this.combatants.contents;
  }

  get combatant() {
    return this.turns[this.turn];
  }

  get started() {
    return this.round > 0;
  }

  get current() {
    const { round, turn, combatant } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }

  getCombatantsByActor(actor) {
    return this.combatants.filter((combatant) => combatant.actor === actor);
  }

  startCombat() {
    return this.#goTo(1, 0);
  }

  nextTurn() {
    return this.turn + 1 < this.turns.length ? this.#goTo(this.round, this.turn + 1) : this.#goTo(this.round + 1, 0);
  }

  async #goTo(round, turn) {
    const ending = this.combatant;
    this.previous = this.current;
    await this.update({ round, turn });
    if (ending) await this._onEndTurn(ending);
    if (round > this.previous.round) await this._onStartRound();
    await this._onStartTurn(this.combatant);
    Hooks.callAll("combatTurnChange", this, this.previous, this.current);
    return this;
  }

  async _onEndTurn() {}
  async _onStartRound() {}
  async _onStartTurn() {}
}

export class Combatant extends Document {
  static metadata = { name: "Combatant", collection: "combatants" };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      defeated: new BooleanField(),
      hidden: new BooleanField(),
      initiative: new NumberField({ initial: null }),
      sceneId: new DocumentIdField(),
      tokenId: new DocumentIdField(),
    };
  }

  get combat() {
    return this.parent;
  }

  get token() {
    return globalThis.game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }

  get actor() {
    return this.token?.actor ?? null;
  }

  get isDefeated() {
    return this.defeated || Boolean(this.token?.hasStatusEffect(globalThis.CONFIG.specialStatusEffects.DEFEATED));
  }
}
