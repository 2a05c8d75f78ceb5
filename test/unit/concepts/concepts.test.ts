import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assertClose, evaluateFiles, expectInputError, openExperiment } from "../support.ts";
import { createConceptExperiment, obo } from "./animals.ts";

const computeLeacockChodorow = (edges: number) => Math.log(8 / (edges + 1));
const examples = [
  { id: "general", text: "Irish terriers chase owls.", gold: ["terrier", "owl"], predicted: ["dog", "owl"] },
  { id: "specific", text: "A hound", gold: ["dog"], predicted: ["terrier, Irish"] },
  { id: "sibling", text: "A cat", gold: ["cat"], predicted: ["dog", "unicorn"] },
  { id: "unrelated", text: "An owl", gold: ["owl"], predicted: ["cat"] },
  { id: "empty", text: "Nothing", gold: ["cat", "dodo"], predicted: [] },
];
const getIds = async (sendRequest: any, focus: string) =>
  (await sendRequest("examples", { focus, start: 0, count: 99 })).examples.map(({ id }: any) => id);

describe("The concepts task", () => {
  it("scores exact matches over concepts, and similarities over examples", async () => {
    const { task, models, warnings } = await evaluateFiles(createConceptExperiment(examples));
    const { metrics, unknown } = models.m;
    assert.equal(task, "concepts");
    assertClose(metrics.precision, 1 / 6);
    assertClose(metrics.recall, 1 / 7);
    const others = computeLeacockChodorow(2) + computeLeacockChodorow(2) + computeLeacockChodorow(4) + 0;
    assertClose(
      metrics.lch_mean,
      ((computeLeacockChodorow(1) + computeLeacockChodorow(5) + computeLeacockChodorow(4) + computeLeacockChodorow(0)) /
        4 +
        others) /
        5,
    );
    assertClose(metrics.lch_best_match, ((computeLeacockChodorow(1) + computeLeacockChodorow(0)) / 2 + others) / 5);
    assert.deepEqual(unknown, { unicorn: 1 });
    assert.match(warnings.join("\n"), /gold has 1 concept .* obsolete.*"dodo".\nm has 1 concept .* lacks.*"unicorn"/);
  });

  it("adds the chosen similarity, and keeps Leacock-Chodorow", async () => {
    for (const [similarity, expected] of Object.entries({ wup: 4 / 7, path: 1 / 4 })) {
      const files = createConceptExperiment([{ gold: ["terrier"], predicted: ["cat"] }], obo, { similarity });
      const { metrics } = (await evaluateFiles(files)).models.m;
      assertClose(metrics[`${similarity}_best_match`], expected);
      assertClose(metrics.lch_mean, computeLeacockChodorow(3));
    }
  });

  it("reads lists however they were saved", async () => {
    for (const cell of ["['A:8', 'cat']", "terrier, Irish; cat", "A:8|A:6", "A:8, A:6", "A:8 A:6", "[A:8, A:6]"]) {
      const files = {
        ...createConceptExperiment(
          [
            { id: 1, gold: ["A:6", "A:8"] },
            { id: 2, gold: ["A:8"] },
          ],
          obo,
          { models: { m: "m.tsv" } },
        ),
        "m.tsv": `id\tpredicted\n2\tterrier, Irish\n1\t${cell}\n`,
      };
      assert.equal((await evaluateFiles(files)).models.m.metrics.f1, 1, cell);
    }
  });

  it("counts a missing prediction as wrong, and leaves out an example with no gold", async () => {
    const lines = [{ gold: ["cat"], predicted: ["cat"] }, { gold: ["cat"] }, { predicted: ["dog"] }];
    const { sendRequest, summary } = await openExperiment(createConceptExperiment(lines));
    const { metrics, missing } = (await sendRequest("report")).models.m;
    assert.deepEqual([metrics.precision, metrics.recall, missing], [1, 0.5, 1]);
    assertClose(metrics.lch_mean, computeLeacockChodorow(0) / 2);
    assert.deepEqual(await getIds(sendRequest, summary?.warnings[0].query ?? ""), ["1"]);
  });

  it("scores a large file as a small one", async () => {
    const lines = [...examples, { gold: ["cat", "A:6"] }].map((line) => ({
      ...line,
      id: undefined,
      text: "word ".repeat(400),
    }));
    const [small, large] = [
      await evaluateFiles(createConceptExperiment(lines)),
      await evaluateFiles(createConceptExperiment(Array(400).fill(lines).flat())),
    ];
    for (const key of ["f1", "lch_mean"]) assertClose(large.models.m.metrics[key], small.models.m.metrics[key]);
    assert.equal(large.models.m.missing, 400);
  });

  it("rejects what is no list, and a task with no ontology", async () => {
    const nested = createConceptExperiment([{ gold: ["cat"], predicted: [["cat"]] }]);
    assert.match((await expectInputError(nested)).message, /row 1: column "predicted" .* not a list of ids or names/);
    const bare = createConceptExperiment(examples, obo, { ontology: undefined, task: "concepts" });
    assert.match((await expectInputError(bare)).message, /needs an "ontology"/);
  });

  it("finds the patterns, each of which opens its examples", async () => {
    const { sendRequest, summary } = await openExperiment(createConceptExperiment(examples));
    const { depth, tightness, ...lists } = await sendRequest("conceptPatterns");
    const opened = async (patterns: any[]) => {
      const entries = [];
      for (const { name, query, examples: count } of patterns) {
        const ids = await getIds(sendRequest, query);
        assert.equal(ids.length, count, query);
        entries.push([name, ids.sort().join()]);
      }
      return Object.fromEntries(entries);
    };
    assert.deepEqual(await opened(lists.misses), {
      "too general": "general",
      "too specific": "specific",
      sibling: "sibling",
      unrelated: "unrelated",
      unmatched: "empty",
    });
    assert.deepEqual(await opened(depth.groups), {
      "more general": "general",
      "as specific": "sibling,unrelated",
      "more specific": "specific",
    });
    assert.deepEqual(await opened(tightness.groups), { "more scattered": "", "as tight": "", tighter: "general" });
    assertClose(tightness.gold, computeLeacockChodorow(5));
    assert.equal((await opened(lists.substitutions))["dog → terrier, Irish"], "specific");
    assert.equal((await opened(lists.missed)).cat, "empty,sibling");
    assert.deepEqual(await opened(lists.unknown), { dodo: "empty", unicorn: "sibling" });
    assert.deepEqual(await getIds(sendRequest, summary?.warnings[1].query ?? ""), ["sibling"]);
    assert.deepEqual(await getIds(sendRequest, 'gold = "A:50"'), ["specific"]);
    assert.equal((await sendRequest("conceptPatterns", undefined, { filter: "gold = owl" })).misses.length, 2);
  });

  it("describes an example's graph, best matches and mentions", async () => {
    const { concepts, edges, routeLabels, mentions } = await (
      await openExperiment(createConceptExperiment(examples))
    ).sendRequest("conceptGraph", {
      row: 0,
    });
    assert.deepEqual(
      concepts.map(({ label, side, depth, match }: any) => [label, side, depth, match?.relation]),
      [
        ["terrier", "gold", 3, "too general"],
        ["owl", "both", 2, undefined],
        ["dog", "predicted", 2, "too general"],
      ],
    );
    const { route, ancestorIndex, similarity } = edges.find(({ ends }: any) => ends.join() === "0,1");
    assert.deepEqual(
      route.map((step: number) => routeLabels[step]),
      ["terrier", "dog", "mammal", "animal", "bird", "owl"],
    );
    assert.equal(ancestorIndex, 3);
    assertClose(similarity, computeLeacockChodorow(5));
    assert.deepEqual(
      mentions.map(({ start, end }: any) => examples[0].text.slice(start, end)),
      ["terriers", "owls"],
    );
  });

  it("ranks the models, and tests the lead", async () => {
    const lines = Array.from({ length: 30 }, () => ({ gold: ["terrier"], pred_far: ["owl"], pred_near: ["dog"] }));
    const { sendRequest, directory } = await openExperiment(createConceptExperiment(lines));
    assert.deepEqual(
      (await sendRequest("conceptRanking")).models.map(({ name }: any) => name),
      ["pred_near", "pred_far"],
    );
    const [{ key, interval, p }] = await sendRequest("pairedBootstrap", { a: "pred_far", b: "pred_near" });
    assert.equal(key, "lch_best_match");
    assertClose(interval[0], computeLeacockChodorow(1) - computeLeacockChodorow(5));
    assert.ok(p < 0.01);
    const file = join(directory, "report.html");
    await sendRequest("exportReport", { file });
    assert.match(readFileSync(file, "utf8"), /id="recording">[^<]*pairedBootstrap/);
  });

  it("knows a model's features", async () => {
    const { sendRequest } = await openExperiment({
      ...createConceptExperiment(examples, obo, {
        models: { m: { predictions: "m.jsonl", features: "features.jsonl" } },
      }),
      "features.jsonl": examples.map(({ id, text }) => ({ id, features: { word: text.split(" ").at(-1) } })),
    });
    assert.deepEqual(await getIds(sendRequest, 'has("word=hound")'), ["specific"]);
    assert.equal((await sendRequest("explanation", { row: 1 })).features[0].name, "word=hound");
  });

  it("shows the gold alone, and exports a report with or without a model", async () => {
    for (const lines of [examples, [{ gold: ["cat", "dog"] }]]) {
      const { sendRequest, directory } = await openExperiment(createConceptExperiment(lines));
      const file = join(directory, "report.html");
      await sendRequest("exportReport", { file });
      const recording = /id="recording">(.*?)<\/script>/s.exec(readFileSync(file, "utf8"))?.[1] ?? "";
      assert.match(recording, /conceptGraph/);
      assert.doesNotMatch(recording, /"problem"/);
    }
  });
});
