import { createSeededRandom } from "../../../src/core/statistics/random.ts";

/** Four subjects that share no word. Each is eight times as common in its month of 2021 as in the others. */
export const syntheticTopics = [
  { month: 2, words: "snow ice sled frost ski glacier blizzard skate".split(" ") },
  { month: 5, words: "seed garden tulip soil rake blossom compost weed".split(" ") },
  { month: 8, words: "beach wave surf sand swim tide shell harbour".split(" ") },
  { month: 11, words: "oven flour bread dough yeast crust butter pastry".split(" ") },
];

/** The model errs on half of the documents about the beach, and on no other. */
export function createSyntheticRows(count = 1200) {
  const random = createSeededRandom(7);
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)];
  return Array.from({ length: count }, (_, row) => {
    const subject = row % syntheticTopics.length;
    const { month, words } = syntheticTopics[subject];
    const date = new Date(
      Date.UTC(2021, random() < 0.37 ? month - 1 : Math.floor(12 * random()), 1 + Math.floor(28 * random())),
    );
    const side = pick(["north", "south"]);
    const extra = subject === 0 ? { north: " polar bear", south: " penguin" }[side] : "";
    return {
      id: `d${row}`,
      date: date.toISOString().slice(0, 10),
      side,
      age: Math.floor(90 * random()),
      place: ["hill", "yard", "coast", "kitchen"][subject],
      text: `The ${Array.from({ length: 7 }, () => pick(words)).join(", ")} and${extra} 12`,
      gold: "yes",
      prediction: subject === 2 && random() < 0.5 ? "no" : "yes",
    };
  });
}

export function createSyntheticFiles(topics: object = {}, hasModel = false, count?: number) {
  const rows = createSyntheticRows(count).map(({ gold, prediction, ...row }) =>
    hasModel ? { ...row, gold, prediction } : row,
  );
  return { "texts.jsonl": rows, "a.offdiag.json": { examples: "texts.jsonl", topics: { count: 4, ...topics } } };
}
