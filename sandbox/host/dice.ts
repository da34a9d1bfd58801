import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Seeded dice whose next results a test can dictate. */
export class Dice {
  readonly log: { faces: number; result: number }[] = [];
  readonly #scripted: number[] = [];
  readonly #generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number) {
    this.#generator = xoroshiro128plus(seed);
    // Without a jump, neighbouring seeds give neighbouring first rolls.
    this.#generator.jump();
  }

  /** A result above a die's faces counts as its highest. */
  script(...results: number[]): void {
    this.#scripted.push(...results);
  }

  roll(faces: number): number {
    const result = Math.min(faces, this.#scripted.shift() ?? uniformInt(this.#generator, 1, faces));
    this.log.push({ faces, result });
    return result;
  }
}
