import {
  compareEvalWithPeer,
  createSeededRandom,
  getOrCreateCachedPath,
  type Peer,
  writeLines,
} from "./harness/index.ts";

const TYPES = ["PER", "ORG", "LOC", "MISC"];

/** Sentences of "token gold predicted", about a tenth of whose tokens are in entities. */
function* generateSentences(tokens: number): Iterable<string[][]> {
  const random = createSeededRandom(1);
  const pickType = (): string => TYPES[Math.floor(TYPES.length * random())];
  for (let generatedCount = 0; generatedCount < tokens;) {
    const sentence: string[][] = [];
    for (const length = 5 + 30 * random(); sentence.length < length;) {
      const type = random() < 0.07 ? pickType() : undefined;
      const gold = type ? [`B-${type}`, `I-${type}`, `I-${type}`].slice(0, 1 + 3 * random() ** 2) : ["O"];
      for (const tag of gold) {
        const wrongTag = random() < 0.5 ? "O" : `${random() < 0.5 ? "B" : "I"}-${pickType()}`;
        sentence.push([
          `w${Math.floor(50_000 * random() ** 3)}`,
          tag,
          random() < (type ? 0.15 : 0.01) ? wrongTag : tag,
        ]);
      }
    }
    generatedCount += sentence.length;
    yield sentence;
  }
}

const formats = {
  conll: (sentence: string[][]): string => sentence.map((cells) => `${cells.join(" ")}\n`).join(""),
  jsonl(sentence: string[][]): string {
    const [tokens, gold, predicted] = [0, 1, 2].map((column) => sentence.map((cells) => cells[column]));
    return JSON.stringify({ tokens, gold, predicted });
  },
};

export async function benchmarkEval(): Promise<void> {
  for (const [tokens, format, minSpeedup] of [
    [50_000, "conll", 2],
    [1_000_000, "conll", 5],
    [1_000_000, "jsonl", 5],
  ] as const) {
    const file = await getOrCreateCachedPath(`spans-${tokens}.${format}`, (path) =>
      writeLines(path, Array.from(generateSentences(tokens), formats[format])),
    );
    const peer: Peer = { name: "seqeval", script: "spans.py", packages: ["seqeval"], minSpeedup };
    compareEvalWithPeer(`spans eval, ${tokens.toLocaleString("en")} tokens, ${format}`, [file], peer);
  }
}
