import assert from "node:assert/strict";
import * as fc from "fast-check";
import { evaluateFiles, expectInputError, openExperiment, tryLoadExperiment } from "../support.ts";
import { formatConll, formatConllu } from "./files.ts";

const gold = formatConll("[1 Ann] met [2 [1 her] son] .\n[1 She] hugged [2 him] .");
const predicted = formatConll("[1 Ann] met [2 [1 her] son] .\n[2 She] hugged [2 him] .");
const sentences = [
  ["Ann", "met", "her", "son", "."],
  ["She", "hugged", "him", "."],
];
const clusters = JSON.parse("[[[0,0],[2,2],[5,5]],[[2,3],[7,7]]]");
const predicted_clusters = JSON.parse("[[[0,0],[2,2]],[[2,3],[5,5],[7,7]]]");
const named = { "e.offdiag.json": { task: "coreference", examples: "g", models: { m: "m" } } };
const getMetrics = async (files: any) => (await evaluateFiles(files)).models.m.metrics;

describe("Reading coreference", () => {
  it("gives the same scores in every format and layout", async () => {
    const expected = await getMetrics({ g: gold, m: predicted });
    assert.equal(expected.muc_f1.toFixed(4), "0.6667");
    const layouts = [
      {
        g: `\uFEFF${gold.replaceAll("\n", "\r\n")}`,
        m: predicted.replaceAll("\t", "   ").replace("part 000", "part 0"),
      },
      { g: gold.replaceAll("\t-", "\t_\t"), m: predicted.replaceAll("|", "").replace("#end document", "") },
      { g: gold, m: predicted.replace(/\t0\t\d+\t\S+/g, "") },
      { g: gold, m: [{ doc_key: "story_0", predicted_clusters }] },
      { g: [{ doc_key: "story", sentences, clusters }], m: predicted },
      { g: [{ tokens: sentences.flat(), clusters }], m: [{ clusters: predicted_clusters }] },
      { m: [{ doc_key: "story", sentences, clusters, predicted_clusters }] },
      { m: JSON.stringify([{ doc_key: "story", sentences, clusters, predicted_clusters }], null, 2) },
      { g: gold, m: JSON.stringify([{ doc_key: "story", predicted_clusters }]) },
    ];
    for (const files of layouts) assert.deepEqual(await getMetrics(files), expected);
  });

  it("treats a record's other keys as metadata, but not its lists by word", async () => {
    const record = { sentences, clusters, predicted_clusters, speakers: sentences };
    const { sendRequest } = await openExperiment({
      m: [
        { ...record, doc_key: "a", genre: "news", year: 1999 },
        { ...record, doc_key: "b", year: 2004 },
      ],
    });
    assert.deepEqual((await sendRequest("example", { id: "a" })).metadata, [
      { name: "genre", kind: "category", value: "news" },
      { name: "year", kind: "number", value: "1999" },
    ]);
    assert.equal(await sendRequest("count", { query: "genre = news OR year > 2000" }), 2);
    assert.equal(await sendRequest("count", { query: "genre = news" }), 1);
  });

  it("opens gold with no model", async () => {
    const { sendRequest } = await openExperiment({ g: gold });
    assert.deepEqual((await sendRequest("coreferenceDocument", { row: 0 })).gold.names, ["Ann", "her son"]);
  });

  it("scores a missing document as empty, and warns of it and of a stray one", async () => {
    const report = await evaluateFiles({
      g: gold + formatConll("[1 a] [1 b]", "lost"),
      m: formatConll("[1 a]", "stray") + gold,
    });
    assert.deepEqual([report.models.m.missing, report.models.m.metrics.muc_recall], [1, 0.75]);
    assert.match(report.warnings.join("\n"), /no document "stray_0".*\n.*lacks 1 document, such as "lost_0"/);
  });

  it("keeps a repeated mention in the entity that is named first", async () => {
    const metrics = await getMetrics({ g: formatConll("[1 a] [1 b] [2 c]"), m: formatConll("[9 a] [9 [3 b]] [3 c]") });
    assert.equal(metrics.conll_f1, 1);
  });

  it("matches CorefUD's zeros and discontinuous mentions exactly", async () => {
    const words = ["1-2 ab _", "1 a 0 (e1[1/2]-x-1)", "2 b 1", "3 c 1 (e1[2/2]-x-1)", "3.1 _ _ (e1-x-1)", "4 d 1 (e1)"];
    const validLines = ["1 a 0 (e7--1", "2 b 1", "3 c 1 e7)", "4 d 1 (e7)"];
    assert.equal((await getMetrics({ ...named, g: formatConllu(...words), m: formatConllu(...words) })).conll_f1, 1);
    const metrics = await getMetrics({ ...named, g: formatConllu(...words), m: formatConllu(...validLines) });
    assert.deepEqual([metrics.mention_recall, metrics.mention_precision], [1 / 3, 1 / 2]);
  });

  it("claims CoNLL-U only where the mentions differ and the trees do not", async () => {
    const g = formatConllu("1 a 0 (e1)", "2 b 1 (e1)");
    const isClaimed = async (files: any) => (await tryLoadExperiment(files)).summary?.task === "coreference";
    assert.equal(await isClaimed({ g, m: formatConllu("1 a 0 (e1)", "2 b 1 (e2)") }), true);
    assert.equal(await isClaimed({ g: formatConllu("1 a _ (e1)", "2 b _ (e1)") }), true);
    for (const m of [g, formatConllu("1 a 2 (e1)", "2 b 0 (e2)"), formatConllu("1 a 0", "2 b 1")])
      assert.equal(await isClaimed({ g, m }), false);
    assert.equal(await isClaimed({ g }), false);
  });

  const createJsonFiles = (changes: object) => [{ doc_key: "story_0", predicted_clusters, ...changes }];
  const invalidCases: [string, string | object, number, RegExp][] = [
    [
      "a mention that never closes",
      predicted.replace("son\t2)", "son\t-"),
      4,
      /entity "2" opens here, and never closes/,
    ],
    ["a mention that never opens", predicted.replace("(2|(1)", "(1)"), 5, /entity "2" closes here, but none is open/],
    ["a broken bracket", predicted.replace("(2|(1)", "((2"), 4, /contains "\(\(2"/],
    [
      "a dropped token",
      predicted.replace(/.*met.*\n/, ""),
      3,
      /8 tokens, but 9 tokens in g\. This line has "her", where line 3 .* "met"/,
    ],
    ["a repeated document", predicted + predicted, 14, /duplicate document "story_0", which line 1/],
    ["other documents", formatConll("a", "other"), 1, /no document name matches/],
    ["a mention past the end", createJsonFiles({ predicted_clusters: [[[8, 9]]] }), 1, /\[8, 9\] is beyond the end/],
    ["a mention that runs backwards", createJsonFiles({ predicted_clusters: [[[3, 2]]] }), 1, /contains "\[3,2\]"/],
    ["a line cut short", '{"doc_key": "story_0", "clusters": [[', 1, /this line is truncated/],
  ];
  for (const [name, m, line, expectedMessage] of invalidCases) {
    it(`rejects ${name}, with its line`, async () => {
      const diagnostic = await expectInputError({ g: gold, m });
      assert.match(diagnostic.message, new RegExp(`^m, line ${line}: `));
      assert.match(diagnostic.message, expectedMessage);
    });
  }

  it("evaluates or rejects a damaged file", () => {
    const originals = [
      predicted,
      JSON.stringify({ doc_key: "story", sentences, clusters, predicted_clusters }),
      formatConllu("1 a 0 (e1[1/2]-x", "2 b 1 e1[1/2])", "2.1 _ _ (e2)", "3 c 1 (e1[2/2])(e2)"),
    ];
    const edit = fc.tuple(
      fc.nat(400),
      fc.nat(6),
      fc.constantFrom("", "(", ")", "(3)", "\n", "\t", "#", "[", "9", "null", "|"),
    );
    return fc.assert(
      fc.property(
        fc.constantFrom(...originals),
        fc.array(edit, { minLength: 1, maxLength: 2 }),
        fc.boolean(),
        async (text, edits, both) => {
          const m = edits.reduce(
            (now, [at, cut, put]) => now.slice(0, at % now.length) + put + now.slice((at % now.length) + cut),
            text,
          );
          const { diagnostic, sendRequest } = await tryLoadExperiment({ ...named, g: both ? m : text, m });
          if (diagnostic) return void assert.match(diagnostic.message, /^[gm][,:] /);
          assert.ok(
            Object.values((await sendRequest("report")).models.m.metrics).every(
              (value: any) => value >= 0 && value <= 1 + 1e-9,
            ),
          );
          await sendRequest("coreferenceErrors");
          await sendRequest("coreferenceDocument", { row: 0 });
        },
      ),
      { seed: 1, numRuns: 150 },
    );
  });
});
