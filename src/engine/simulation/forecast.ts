import { message, TacticianError, type Message } from "../message.js";
import { combatantOf, isInPlay, isPresent } from "../rules/creature/creature.js";
import type { Resource } from "../model/profile.js";
import type { Combatant, Side, SimulationState } from "../model/state.js";
import type { TurnBudget } from "../model/turn.js";
import { FIGHTING_SIDES, MAX_ROUNDS, playFight, type FightResult } from "./fight.js";
import { tactician } from "./policies/tactician.js";
import { seedOf } from "./random.js";
import { intervalOfShare, meanOf, sumOf, type Interval } from "./statistics.js";

/** Plain data. Chances and `hpLeft` are shares from 0 to 1, and the rest are means over the fights. */
export interface Forecast {
  readonly fights: number;
  readonly partyWins: number;
  /** Of `partyWins`, at 95%. */
  readonly interval: Interval;
  readonly draws: number;
  readonly rounds: number;
  readonly heroes: readonly {
    readonly id: string;
    readonly name: string;
    /** It is at 0 HP at some time. */
    readonly drops: number;
    /** It is dead when the fight is decided. */
    readonly dies: number;
    readonly hpLeft: number;
  }[];
  /** The heroes' slots and uses that some fight drew on. */
  readonly resources: readonly {
    readonly id: string;
    readonly name: string;
    readonly resource: Message;
    readonly had: number;
    readonly spent: number;
  }[];
  /** The shares of all fights that the party wins and loses in each round, and each side's share of its HP after it. */
  readonly byRound: readonly {
    readonly round: number;
    readonly wins: number;
    readonly losses: number;
    readonly partyHp: number;
    readonly monsterHp: number;
  }[];
  readonly unread: readonly { readonly id: string; readonly name: string; readonly items: readonly string[] }[];
  /** How the fights were played. */
  readonly method: readonly Message[];
}

export interface ForecastOptions {
  readonly seed: number;
  /** Whose turn it is, in a fight that has begun. */
  readonly turnId?: string;
  /** What is left of that turn, if it has had its start. */
  readonly budget?: TurnBudget;
}

interface Sample extends Pick<FightResult, "winner" | "rounds"> {
  readonly heroes: readonly (Pick<Combatant, "hp" | "dead" | "resources"> & { readonly dropped: boolean })[];
  readonly hpByRound: readonly { readonly partyHp: number; readonly monsterHp: number }[];
}

const HERO_POLICY = tactician({ temperament: "optimal", lethality: "ruthless" });

function membersOf(state: SimulationState, side: Side): Combatant[] {
  return state.combatants.filter((creature) => creature.side === side && !creature.hidden);
}

function hpShare(state: SimulationState, side: Side): number {
  const members = membersOf(state, side);
  return (
    sumOf(members.map(({ hp }) => hp)) /
    (sumOf(members.map(({ profile, maxHp }) => Math.max(maxHp, profile.maxHp))) || 1)
  );
}

function nameOfResource({ profile }: Combatant, key: string, { kind, level = 0 }: Resource): Message {
  if (kind === "slot") return message("Forecasting.slots", { level });
  const user = profile.actions.find(({ spends }) => spends?.some(({ resource }) => resource === key));
  return user?.name ? message("Forecasting.uses", { name: user.name }) : message("Forecasting.otherUses");
}

/** Plays one fight at a time, so that its caller can show figures as they come and stop between any two. */
export class Forecaster {
  readonly #state: SimulationState;
  readonly #options: ForecastOptions;
  readonly #samples: Sample[] = [];

  constructor(state: SimulationState, options: ForecastOptions) {
    for (const side of FIGHTING_SIDES) {
      if (membersOf(state, side).some(isInPlay)) continue;
      throw new TacticianError(side === "party" ? message("Forecasting.noParty") : message("Forecasting.noMonsters"));
    }
    // Sides that had lost each other would stand about until the fight is called a draw.
    this.#state = { ...state, options: { ...state.options, knowsPositions: true } };
    this.#options = options;
  }

  playFight(): void {
    const { seed, turnId, budget } = this.#options;
    const dropped = new Set<string>();
    const lastOfRound: SimulationState[] = [];
    const { winner, rounds, state } = playFight(this.#state, {
      policies: { party: HERO_POLICY, monsters: tactician({}) },
      seed: seedOf(seed, this.#samples.length),
      turnId,
      budget,
      watch: ({ after }) => {
        lastOfRound[after.round - this.#state.round] = after;
        for (const { id, hp } of after.combatants) if (hp <= 0) dropped.add(id);
      },
    });
    this.#samples.push({
      winner,
      rounds,
      heroes: membersOf(this.#state, "party").map(({ id }) => {
        const { hp, dead, resources } = combatantOf(state, id);
        return { hp, dead, resources, dropped: dropped.has(id) };
      }),
      hpByRound: Array.from(lastOfRound, (after = this.#state) => ({
        partyHp: hpShare(after, "party"),
        monsterHp: hpShare(after, "monsters"),
      })),
    });
  }

  #mean(measure: (sample: Sample) => number | boolean): number {
    return meanOf(this.#samples.map((sample) => Number(measure(sample))));
  }

  #resourcesOf(hero: Combatant, index: number): Forecast["resources"] {
    return Object.entries(hero.profile.resources).flatMap(([key, resource]) => {
      const had = hero.resources[key] ?? 0;
      const spent = this.#mean(({ heroes }) => had - (heroes[index]!.resources[key] ?? 0));
      if (spent <= 0 || (resource.kind !== "slot" && resource.kind !== "uses")) return [];
      return [{ id: hero.id, name: hero.name, resource: nameOfResource(hero, key, resource), had, spent }];
    });
  }

  #round(index: number): Forecast["byRound"][number] {
    const endsIn = (side: Side): number => this.#mean(({ winner, rounds }) => winner === side && rounds === index + 1);
    const hpOf = (side: "partyHp" | "monsterHp"): number =>
      this.#mean(({ hpByRound }) => (hpByRound[index] ?? hpByRound.at(-1)!)[side]);
    const round = this.#state.round + index;
    return {
      round,
      wins: endsIn("party"),
      losses: endsIn("monsters"),
      partyHp: hpOf("partyHp"),
      monsterHp: hpOf("monsterHp"),
    };
  }

  #method(): Message[] {
    const hidden = this.#state.combatants
      .filter((creature) => creature.hidden && !creature.dead)
      .map(({ name }) => name);
    return [
      message("Forecasting.heroesPlayed"),
      message("Forecasting.monstersPlayed"),
      message("Forecasting.ending", { rounds: MAX_ROUNDS }),
      ...(hidden.length > 0 ? [message("Forecasting.hidden", { names: hidden })] : []),
    ];
  }

  /** The figures of the fights played so far. */
  result(): Forecast {
    const samples = this.#samples;
    const party = membersOf(this.#state, "party");
    const longest = samples.reduce((most, { rounds }) => Math.max(most, rounds), 0);
    return {
      fights: samples.length,
      partyWins: this.#mean(({ winner }) => winner === "party"),
      interval: intervalOfShare(samples.filter(({ winner }) => winner === "party").length, samples.length),
      draws: this.#mean(({ winner }) => winner === null),
      rounds: this.#mean(({ rounds }) => rounds),
      heroes: party.map(({ id, name, maxHp }, index) => ({
        id,
        name,
        drops: this.#mean(({ heroes }) => heroes[index]!.dropped),
        dies: this.#mean(({ heroes }) => heroes[index]!.dead),
        hpLeft: this.#mean(({ heroes }) => heroes[index]!.hp / (maxHp || 1)),
      })),
      resources: party.flatMap((hero, index) => this.#resourcesOf(hero, index)),
      byRound: Array.from({ length: longest }, (_, index) => this.#round(index)),
      unread: this.#state.combatants
        .filter((creature) => isPresent(creature) && creature.side !== "neutral" && creature.profile.unread.length > 0)
        .map(({ id, name, profile }) => ({ id, name, items: profile.unread.map((item) => item.name) })),
      method: this.#method(),
    };
  }
}
