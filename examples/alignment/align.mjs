// Two small aligners. Each links every target word to its best source word, and writes a line of links per pair.
import { readFileSync, writeFileSync } from "node:fs";

/** How much `lexical` prefers words at like positions. */
const PULL = 1.5;

const pairs = readFileSync("pairs.tsv", "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.toLowerCase().split("\t").slice(1, 3))
  .map((sentences) => sentences.map((sentence) => sentence.split(" ")));

function dice(first, second) {
  return (2 * first.filter((item) => second.includes(item)).length) / (first.length + second.length);
}

const letterPairs = (word) => [...`^${word}`].map((letter, index) => letter + (word[index] ?? "$"));
const pairsWith = (word, side) => pairs.filter((pair) => pair[side].includes(word));

function align(name, score) {
  const lines = pairs.map(([source, target]) =>
    target.map((translation, to) => {
      const distance = (from) => Math.abs((from + 0.5) / source.length - (to + 0.5) / target.length);
      const scores = source.map((word, from) => score(word, translation, distance(from)));
      return `${scores.indexOf(Math.max(...scores))}-${to}`;
    }),
  );
  writeFileSync(`${name}.align`, lines.map((links) => `${links.join(" ")}\n`).join(""));
}

align("diagonal", (_word, _translation, distance) => -distance);
align("lexical", (word, translation, distance) => {
  const spelling = dice(letterPairs(word), letterPairs(translation));
  return 3 * spelling + dice(pairsWith(word, 0), pairsWith(translation, 1)) - PULL * distance;
});
