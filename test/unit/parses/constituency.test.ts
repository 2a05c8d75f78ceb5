import assert from "node:assert/strict";
import * as fc from "fast-check";
import { assertClose, evaluateFiles, expectInputError, openExperiment } from "../support.ts";
import { assertCountsHaveExamples, assertMutationsAreHandled, getExampleIds, getRunChange } from "./support.ts";

const gold = [
  "(TOP (S (NP-SBJ=1 (D the) (N crew)) (VP (V hauled) (PRT (P in)) (NP (-NONE- *)) (NP (D the) (N nets))) (. .)))",
  "(TOP (S (NP (N harbour) (N lights)) (VP (V guide) (NP (N boats)))))",
  "(TOP (S (NP (N water)) (VP (V turns) (ADJP (A cold)))))",
];
const parses = [
  "(TOP (S (NP (D the) (N crew)) (VP (V hauled) (ADVP (P in)) (NP (D the) (N nets) (. .)))))",
  "(TOP (S (NP (N harbour)) (VP (V lights) (NP (N guide) (N boats)))))",
  "(TOP (S (NP (N water)) (VP (V turns) (NP (A cold)))))",
];
const createFiles = (predicted = parses, expected = gold) => ({
  "gold.trees": `${expected.join("\n")}\n`,
  "m.trees": `${predicted.join("\n")}\n`,
});

describe("Constituency", () => {
  it("scores as EVALB does, without traces, punctuation, function tags or TOP", async () => {
    const { task, models } = await evaluateFiles(createFiles());
    assert.equal(task, "constituency");
    assert.deepEqual(models.m.metrics, {
      f1: 9 / 13,
      precision: 9 / 13,
      recall: 9 / 13,
      exact_match: 1 / 3,
      tagging_accuracy: 11 / 13,
      average_crossing: 1 / 3,
    });
    assert.deepEqual(models.m.labels.NP, { precision: 3 / 6, recall: 3 / 5, f1: 6 / 11, support: 5 });
  });

  it("counts an unlabelled root, and reads trees over several lines", async () => {
    const reformatTrees = (trees: string[]) => trees.map((tree) => tree.replace("TOP", "").replaceAll(" (", "\r\n  ("));
    assertClose(
      (await evaluateFiles(createFiles(reformatTrees(parses), reformatTrees(gold)))).models.m.metrics.recall,
      12 / 16,
    );
  });

  it("distinguishes the kinds of error, and lists the worst sentence first", async () => {
    const { sendRequest } = await openExperiment(createFiles());
    const { errors } = await sendRequest("bracketOverview");
    assert.deepEqual(
      errors.map(({ name, count }: any) => `${count} ${name}`),
      ["2 missing", "1 extra", "1 crossing", "2 relabelled"],
    );
    assert.deepEqual(await getExampleIds(sendRequest, "m.wrong"), ["1", "2"]);
    assert.deepEqual(await getExampleIds(sendRequest, "m.crossing = VP"), ["1"]);
    assert.deepEqual(await getExampleIds(sendRequest, 'm.labelled = "ADJP as NP"'), ["2"]);
    assert.deepEqual(await getExampleIds(sendRequest, 'm.tagged = "N as V" AND length = 4'), ["1"]);
    await assertCountsHaveExamples(sendRequest, "bracketOverview");
  });

  for (const [name, failure] of Object.entries({
    empty: "(())",
    blank: "",
    "other words": parses[1].replace("boats", "ships"),
    "mistagged punctuation": parses[1].replace("(N boats)", "(. boats)"),
  })) {
    it(`leaves a failed parse out of the metrics, and counts it: ${name}`, async () => {
      const { sendRequest } = await openExperiment(createFiles(parses.with(1, failure)));
      const { models, warnings } = await sendRequest("report");
      assert.deepEqual([models.m.missing, models.m.metrics.recall], [1, 8 / 9]);
      assert.equal(
        warnings.filter((text: string) => /^m.trees, line 2: .*"boats"/.test(text)).length,
        +(failure.length > 4),
      );
      assert.deepEqual(await getExampleIds(sendRequest, 'm.prediction = "(missing)"'), ["1"]);
      const failureMessage = (await sendRequest("sentenceTrees", { row: 1 })).failure;
      assert.equal(failureMessage.includes("tags a word as punctuation"), name === "mistagged punctuation");
    });
  }

  for (const [name, predicted, message] of [
    ["an open bracket", parses.with(1, parses[1].slice(0, -1)), /line 2: a bracket is opened/],
    ["a stray bracket", parses.with(2, `${parses[2]})`), /line 3: a bracket is closed/],
    ["a word with no tag", parses.with(1, "(TOP (NP harbour lights))"), /line 2: the word "harbour" has no tag/],
    ["a lost tree", parses.toSpliced(1, 1), /line 2: it has 2 sentences, but gold.trees has 3/],
    ["sentences in another order", [...parses.slice(1), parses[0]], /line 1: .* the sentence at line 2 of gold\.trees/],
    [
      "other sentences",
      parses.map(() => "(TOP (NP (NN harbour)))"),
      /line 1: the parse has "harbour" where the gold has "the"/,
    ],
  ] as const) {
    it(`rejects ${name}, with its line`, async () => {
      assert.match((await expectInputError(createFiles([...predicted]))).message, message);
    });
  }

  it("counts a bracket as fixed only once it is found", async () => {
    const next = [parses[0].replace("ADVP", "PP"), gold[1], parses[2].replace("(NP (A", "(QP (A")];
    assert.deepEqual(await getRunChange(createFiles(), createFiles(next)), { fixed: 5, broken: 1 });
  });

  it("shows a treebank with no parser", async () => {
    const { sendRequest } = await openExperiment({ "gold.trees": gold.join("\n\n") });
    assert.deepEqual((await sendRequest("sentenceTrees", { row: 0 })).words.join(" "), "the crew hauled in the nets .");
    assert.equal((await sendRequest("exampleLocation", { row: 2 })).line, 5);
  });

  it("matches and crosses brackets as a comparison of every pair does", async () => {
    const bracketing = (start: number, end: number, choose: () => number, spans: any[]): string => {
      const split = start + 1 + (choose() % Math.max(1, end - start - 1));
      let text =
        end - start === 1
          ? `(T w${start})`
          : `${bracketing(start, split, choose, spans)} ${bracketing(split, end, choose, spans)}`;
      for (let layers = choose() % 4; layers > 0; layers--) {
        const label = "ABC"[choose() % 3];
        spans.push({ label, start, end });
        text = `(${label} ${text})`;
      }
      return text;
    };
    const choices = fc.iterator(fc.noBias(fc.nat(59)), { minLength: Infinity });
    const property = fc.property(fc.integer({ min: 2, max: 9 }), choices, async (length, stream) => {
      const [expected, actual]: any[][] = [[], []];
      const [first, second] = [expected, actual].map(
        (spans) => `(TOP ${bracketing(0, length, () => stream.next().value, spans)})`,
      );
      const crosses = (a: any, b: any) => a.start < b.start && b.start < a.end && a.end < b.end;
      const crossing = actual.filter((a) => expected.some((b) => crosses(a, b) || crosses(b, a))).length;
      const left = actual.map((span) => JSON.stringify(span));
      const matched = expected.filter((span) => {
        const at = left.indexOf(JSON.stringify(span));
        return at >= 0 && left.splice(at, 1);
      }).length;
      const { metrics } = (await evaluateFiles(createFiles([second], [first]))).models.m;
      assert.deepEqual(
        [metrics.recall ?? 0, metrics.precision ?? 0, metrics.average_crossing],
        [matched / expected.length || 0, matched / actual.length || 0, crossing],
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it("evaluates or rejects mutated files", () =>
    assertMutationsAreHandled(
      "constituency",
      Object.values(createFiles()),
      ["(", ")", "()", " ", "\n", "-", '"', "(X x)"],
      ["bracketOverview", "sentenceTrees"],
    ));
});
