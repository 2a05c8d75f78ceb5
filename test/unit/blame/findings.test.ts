import assert from "node:assert/strict";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { createSeededRandom } from "../../../src/core/statistics/random.ts";
import { openExperiment } from "../support.ts";
import { createBlameFiles, createFeatureCode } from "./experiment.ts";
import { createQuestionFiles, featureCode, findLineNumber } from "./questions.ts";

type Extract = (gold: string, draw: number, row: number) => object;

function createRows(extract: Extract, count = 200, seed = 1) {
  const random = createSeededRandom(seed);
  return Array.from({ length: count }, (_, row) => {
    const gold = ["x", "y", "z"][row % 3];
    return {
      gold,
      prediction: "x",
      features: { [`word=${Math.floor(9 * random())}`]: 1, ...extract(gold, random(), row) },
    };
  });
}

const createWeights = (...lines: string[]) =>
  ["feature,x,y,z", ...Array.from({ length: 9 }, (_, word) => `word=${word},1,0,${word}`), ...lines].join("\n");

async function getFindingKinds(files: any) {
  const { lines } = await (await openExperiment(files)).sendRequest("blamedLines");
  return lines.flatMap(({ pattern, diagnostic }: any) => (diagnostic ? `${pattern} ${diagnostic.kind}` : []));
}

const cases: [title: string, names: string[], extract: Extract, weights: string | undefined, found: string[]][] = [
  ["a line that never fires and has no weight", ["is_rare"], () => ({}), createWeights(), ["is_rare dead"]],
  [
    "one that is always false, with a weight of 0",
    ["is_rare"],
    () => ({ is_rare: false }),
    createWeights("is_rare,0,0,0"),
    ["is_rare dead"],
  ],
  ["no line that fired in training", ["is_rare"], () => ({}), createWeights("is_rare,0,0,0"), []],
  ["no silent line without weights to ask", ["is_rare"], () => ({ is_rare: false }), undefined, []],
  ["a constant", ["lang_{}"], () => ({ lang_en: 1 }), undefined, ["lang_{} constant"]],
  ["no bias", ["bias"], () => ({ bias: 1 }), undefined, []],
  ["no number that varies", ["n_words"], (_, draw) => ({ n_words: 1 + draw }), undefined, []],
  [
    "a copy of a flag",
    ["is_a", "is_b"],
    (_, draw) => ({ is_a: draw < 0.3, is_b: draw < 0.3 }),
    undefined,
    ["is_b duplicate"],
  ],
  [
    "a copy under other names",
    ["head={}", "tail={}"],
    (_, draw) => ({ [`head=${draw.toFixed(1)}`]: 1, [`tail=w${draw.toFixed(1)}`]: 1 }),
    undefined,
    ["tail={} duplicate"],
  ],
  [
    "no rare flags that coincide",
    ["is_a", "is_b"],
    (_, draw) => ({ is_a: draw < 0.05, is_b: draw < 0.05 }),
    undefined,
    [],
  ],
  [
    "no names that each occur once",
    ["head={}", "tail={}"],
    (_, __, row) => ({ [`head=${row}`]: 1, [`tail=${row}`]: 1 }),
    undefined,
    [],
  ],
  ["no branches that write one name", ["is_a", "is_a"], (_, draw) => ({ is_a: draw < 0.5 }), undefined, []],
  ["a name that leaks", ["folder={}"], (gold) => ({ [`folder=${gold}`]: 1 }), undefined, ["folder={} leak"]],
  [
    "a number that leaks",
    ["n_code"],
    (gold, draw) => ({ n_code: "xyz".indexOf(gold) + 1 + draw / 2 }),
    undefined,
    ["n_code leak"],
  ],
  [
    "no flag that is only a good clue",
    ["is_clue"],
    (gold, draw) => ({ is_clue: gold === "x" && draw < 0.9 }),
    undefined,
    [],
  ],
  [
    "a line that the weights do not know",
    ["shape={}"],
    (_, draw) => ({ [`shape=${draw.toFixed(1)}`]: 1 }),
    createWeights(),
    ["shape={} unknown"],
  ],
  [
    "no line whose names are merely unseen",
    ["gram={}"],
    (_, __, row) => ({ [`gram=${row}`]: 1 }),
    createWeights("gram=a,1,0,0"),
    [],
  ],
];

describe("Lines that look like bugs", () => {
  for (const [title, names, extract, weights, found] of cases) {
    it(`include ${title}`, async () => {
      const code = createFeatureCode("word={w}", ...names.map((name) => name.replace("{}", "{w}")));
      assert.deepEqual(await getFindingKinds(createBlameFiles(code, createRows(extract), weights)), found);
    });
  }

  it("are not looked for in a handful of examples", async () => {
    const rows = createRows(() => ({ lang_en: 1 }), 20);
    assert.deepEqual(
      await getFindingKinds(
        createBlameFiles(createFeatureCode("word={w}", "lang_en", "is_rare"), rows, createWeights()),
      ),
      [],
    );
  });

  it("leave out a line that only another model uses", async () => {
    const files = createBlameFiles(
      createFeatureCode("word={w}", "is_rare"),
      createRows(() => ({})),
      createWeights(),
    );
    const { m } = files["run.offdiag.json"].models;
    const models = { m, rich: { ...m, weights: "rich.csv" } };
    const both = {
      ...files,
      "run.offdiag.json": { examples: "test.csv", models },
      "rich.csv": createWeights("is_rare,1,0,0"),
    };
    assert.deepEqual(await getFindingKinds(both), []);
  });

  it("are the dead feature and no other in a question classifier, whatever the filter", async () => {
    const { sendRequest } = await openExperiment(createQuestionFiles());
    const { lines } = await sendRequest("blamedLines", undefined, { filter: "gold = HUM" });
    assert.deepEqual(
      lines.filter(({ diagnostic }: any) => diagnostic).map(({ line }: any) => line),
      [findLineNumber("has_acronym")],
    );
    assert.equal(lines.find(({ pattern }: any) => pattern === "is_polite").silence, "trained");
  });

  it("leave out a silent line in code that is newer than the results", async () => {
    const { sendRequest, directory } = await openExperiment(createQuestionFiles());
    const yesterday = new Date(Date.now() - 86_400_000);
    utimesSync(join(directory, "features.jsonl"), yesterday, yesterday);
    const { lines } = await sendRequest("blamedLines");
    const { fires, diagnostic } = lines.find(({ pattern }: any) => pattern === "has_acronym");
    assert.deepEqual([fires, diagnostic], [0, undefined]);
  });

  it("leave out a line that was written after the run", async () => {
    const { sendRequest, engine, directory } = await openExperiment(createQuestionFiles());
    const text = featureCode.replace("  return", "  features.is_new = 1;\n  return");
    await engine.editSources([{ file: join(directory, "features.mjs"), text }]);
    const { pattern, silence, diagnostic } = (await sendRequest("blamedLines")).lines.at(-1);
    assert.deepEqual([pattern, silence, diagnostic], ["is_new", "new", undefined]);
  });
});
