import {
  compareEvalWithPeer,
  computeMedian,
  createSeededRandom,
  getOrCreateCachedPath,
  measureTimeUntilChanged,
  reportMeasurement,
  runWithEditor,
  writeLines,
} from "./harness/index.ts";

function* generateLines(rowCount: number, getLength: (row: number) => number): Iterable<string> {
  const random = createSeededRandom(1);
  yield "source\ttarget\tgold\tprediction";
  for (let row = 0; row < rowCount; row++) {
    const length = getLength(row);
    const joinWords = (formatWord: (word: number) => string): string =>
      Array.from({ length }, (_, word) => formatWord(word)).join(" ");
    const createSentence = (): string => joinWords(() => `w${Math.floor(20_000 * random() ** 4)}`);
    const gold = joinWords((word) => `${word}${random() < 0.2 ? "?" : "-"}${(word + 4) % length}`);
    const prediction = joinWords((word) => `${word}-${(word + (random() < 0.8 ? 4 : 7)) % length}`);
    yield [createSentence(), createSentence(), gold, prediction].join("\t");
  }
}

export async function benchmarkEval(): Promise<void> {
  for (const rowCount of [500, 40_000]) {
    const file = await getOrCreateCachedPath(`alignment-${rowCount}.tsv`, (path) =>
      writeLines(
        path,
        generateLines(rowCount, (row) => 5 + (row % 41)),
      ),
    );
    const peer = { name: "NLTK", script: "alignment.py", packages: ["nltk"] };
    compareEvalWithPeer(`alignment eval, ${rowCount.toLocaleString("en")} sentences`, [file], peer, 2);
  }
}

export async function benchmarkLongSentence(): Promise<void> {
  const file = await getOrCreateCachedPath("alignment-long.tsv", (path) =>
    writeLines(
      path,
      generateLines(10, () => 120),
    ),
  );
  await runWithEditor({ "long.tsv": file }, async (editor) => {
    await editor.analyze("long.tsv");
    await editor.getView().locator(".alignment-figure").waitFor();
    const exampleOptions = editor.getView().getByRole("listbox", { name: "Examples" }).getByRole("option");
    const times: number[] = [];
    for (const index of [1, 2, 3])
      times.push(await measureTimeUntilChanged(editor, ".alignment-figure", () => exampleOptions.nth(index).click()));
    reportMeasurement({ name: "draw a 120-word alignment", value: computeMedian(times), unit: "ms", maxValue: 100 });
  });
}
