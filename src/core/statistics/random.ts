import { uniformFloat32 } from "pure-rand/distribution/uniformFloat32";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Returns a uniform number in [0, 1). A seed gives the same sequence on every machine. */
export type Random = () => number;

export function createSeededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // The generator's first outputs are correlated with the seed.
  generator.jump();
  return () => uniformFloat32(generator);
}

/** Fisher-Yates, in place. */
export function shuffleInPlace<List extends { length: number; [index: number]: unknown }>(
  list: List,
  random: Random,
): List {
  for (let index = list.length - 1; index > 0; index--) {
    const other = Math.floor(random() * (index + 1));
    [list[index], list[other]] = [list[other], list[index]];
  }
  return list;
}
