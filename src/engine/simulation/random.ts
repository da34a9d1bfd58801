import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

type Generator = ReturnType<typeof xoroshiro128plus>;

/** An odd number near 2³² divided by the golden ratio, which spreads neighbouring seeds far apart. */
const SEED_STRIDE = 0x9e3779b1;

export const MAX_SEED = 2 ** 32 - 1;

/** The seed of one fight in a series. Series with different seeds share no fights in practice. */
export function seedOf(seriesSeed: number, index: number): number {
  return (Math.imul(seriesSeed, SEED_STRIDE) + index) | 0;
}

export class Random {
  readonly #generator: Generator;

  private constructor(generator: Generator) {
    // Without a jump, neighbouring seeds give neighbouring first rolls.
    generator.jump();
    this.#generator = generator;
  }

  static seeded(seed: number): Random {
    return new Random(xoroshiro128plus(seed));
  }

  /** A stream that shares no numbers with what this one gives from now on. */
  split(): Random {
    const branch = new Random(this.#generator.clone());
    this.#generator.jump();
    this.#generator.jump();
    return branch;
  }

  /** Both ends included. */
  between(low: number, high: number): number {
    return uniformInt(this.#generator, low, high);
  }

  readonly die = (faces: number): number => this.between(1, faces);

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)]!;
  }
}
