import assert from "node:assert/strict";
import { basename } from "node:path";
import * as fc from "fast-check";
import { assertClose, evaluateFiles, expectInputError, openExperiment, tryLoadExperiment } from "../support.ts";

const sentences = [
  ["the red house", "la maison rouge"],
  ["the cat sleeps", "le chat dort bien"],
  ["the house", "la maison"],
];
const gold = ["0-0 1-2 2-1", "0-0 1-1 2-2 2?3", "0-0 1-1"];
const predicted = ["0-0 1-1 2-2", "0-0 1-1 2-2 2-3", "1-1"];
// Of 8 predicted links, 5 are sure and 1 is possible; the gold has 8 sure links.
const expected = { aer: 5 / 16, precision: 6 / 8, recall: 5 / 8 };

const createTable = (links = gold, header = "source\ttarget\tgold") =>
  `${header}\n${sentences.map((pair, row) => `${pair.join("\t")}\t${links[row]}\n`).join("")}`;
const formatLines = (links: string[]) => links.map((line) => `${line}\n`).join("");
const files = (goldLinks = gold, links = formatLines(predicted), settings = {}) => ({
  "pairs.tsv": createTable(goldLinks),
  "m.align": links,
  "x.offdiag.json": { examples: "pairs.tsv", models: { m: "m.align" }, ...settings },
});
const records = (make: (row: number, source: string, target: string) => object) =>
  sentences.map(([source, target], row) => make(row, source, target));
const toOneBased = (links: string[]) => links.map((line) => line.replace(/\d+/g, (word) => String(Number(word) + 1)));
const toPairs = (line: string) => line.split(" ").map((link) => link.split("-").map(Number));

describe("Reading alignments", () => {
  const formats: Record<string, any> = {
    "a table and a file of links": files(),
    "lines that end in a carriage return": files(gold, predicted.join("\r")),
    "gold that counts from 1": files(toOneBased(gold), formatLines(predicted), { linkBase: 1 }),
    "Windows lines, a byte-order mark and spare blank lines": files(
      gold,
      `\ufeff${predicted.join(" \r\n")}\r\n\r\n\r\n`,
    ),
    "repeated links in any order": files(gold.with(0, "2-1 0?0 1-2 0-0"), formatLines(predicted.with(2, "1-1\t1p1"))),
    "a gold called links, beside target": {
      "p.tsv": createTable(gold, "Source\tTarget\tlinks"),
      "m.align": formatLines(predicted),
    },
    "columns that the experiment names": {
      ...files(gold, formatLines(predicted), { columns: { text: ["en", "fr"] } }),
      "pairs.tsv": createTable(gold, "en\tfr\tmanual"),
    },
    "one file with 1p2": {
      "m.jsonl": records((row, source, target) => ({
        source,
        target,
        gold: gold[row].replace("?", "p"),
        predicted: predicted[row],
      })),
    },
    "lists of words and of pairs": {
      "m.jsonl": records((row, source, target) => ({
        src: source.split(" "),
        tgt: target.split(" "),
        sure: toPairs(gold[row].replace(" 2?3", "")),
        possible: row === 1 ? [[2, 3]] : [],
        prediction: toPairs(predicted[row]),
      })),
    },
    "a model joined by id": {
      "p.jsonl": records((row, source, target) => ({ id: `s${row}`, source, target, gold: gold[row] })),
      "m.jsonl": records((row, source, target) => ({ id: `s${row}`, source, target, links: predicted[row] })).reverse(),
    },
  };
  for (const [name, inputFiles] of Object.entries(formats))
    it(`reads ${name}`, async () => {
      const report = await evaluateFiles(inputFiles);
      assert.deepEqual([report.task, report.warnings], ["alignment", []]);
      assert.deepEqual(Object.keys(report.models), ["m"]);
      assert.deepEqual([report.models.m.metrics, report.models.m.missing], [expected, 0]);
    });

  it("takes a blank line, even the first or last, for a pair with no links", async () => {
    const { m } = (await evaluateFiles(files(gold, "\n0-0 1-1\n\n"))).models;
    assert.deepEqual([m.metrics, m.missing], [{ aer: 0.6, precision: 1, recall: 0.25 }, 0]);
    assert.deepEqual((await evaluateFiles(files(gold, "\n\n\n"))).models.m.metrics, {
      aer: 1,
      precision: null,
      recall: 0,
    });
  });

  it("leaves an empty gold unscored, and scores an empty list", async () => {
    const unscored = await evaluateFiles(files(gold.with(2, "")));
    assertClose(unscored.models.m.metrics.precision, 5 / 7);
    assert.match(unscored.warnings[0], /pairs\.tsv, line 4: the gold is empty/);
    assertClose((await evaluateFiles(files(gold.with(2, "[]")))).models.m.metrics.precision, 5 / 8);
  });

  it("leaves labels that look like links to classification", async () => {
    const results = { "m.csv": "source,target,gold,prediction\nLeeds,York,2-1,2-1\nYork,Hull,0-0,1-0\n" };
    assert.equal((await evaluateFiles(results)).task, "classification");
    const sourced = { "m.csv": "source,target,prediction\nweb,a,a\nmail,b,a\n" };
    assert.equal((await evaluateFiles(sourced)).task, "classification");
  });

  const invalidCases: [string, any, RegExp][] = [
    [
      "a link out of range",
      files(gold, formatLines(predicted.with(1, "0-9"))),
      /m\.align, line 2: the link 0-9 .* target has 4 words, counted from 0\.$/,
    ],
    ["gold from 1", files(toOneBased(gold)), /pairs\.tsv, line 2: .*2-3 .*set "linkBase": 1/],
    ["a needless linkBase", files(gold, formatLines(predicted), { linkBase: 1 }), /line 2: .*0-0 .*remove "linkBase"/],
    [
      "predictions from 1",
      files(gold, formatLines(toOneBased(predicted))),
      /m\.align, line 1: .*"linkBase" is for the gold alone/,
    ],
    [
      "a table with no source",
      { ...files(), "pairs.tsv": createTable(gold, "en\ttarget\tgold") },
      /needs the columns "source"/,
    ],
    ["reversed links", files(gold, formatLines(predicted.with(1, "0-0 3-2"))), /m\.align, line 2: .*reversed/],
    ["what is no link", files(gold, formatLines(predicted.with(2, "0-0 1-"))), /m\.align, line 3: "1-" is not a link/],
    ["a line too few", files(gold, formatLines(predicted.slice(1))), /m\.align: .* 3 sentence pairs .* has 2\./],
    ["a stray blank line", files(gold, `\n${formatLines(predicted)}`), /m\.align: .* 3 sentence pairs .* has 4\./],
    [
      "links with no sentences",
      { "gold.align": formatLines(gold), "m.align": formatLines(predicted) },
      /gold\.align: .*no sentences/,
    ],
  ];
  for (const [name, inputFiles, message] of invalidCases)
    it(`rejects ${name}`, async () => assert.match((await expectInputError(inputFiles)).message, message));

  it("requires linkBase where many links fit either way but none has a word 0", async () => {
    const rows = Array(30).fill({ source: "a b .", target: "x y .", gold: "1-1 2-2", prediction: "0-0 1-1" });
    assert.match((await expectInputError({ "m.jsonl": rows })).message, /no gold link has the word index 0.*linkBase/);
  });

  it("evaluates or rejects mutated files", async () => {
    const edit = fc.record({
      name: fc.constantFrom("pairs.tsv", "m.align"),
      at: fc.nat(200),
      cut: fc.nat(4),
      text: fc.constantFrom("", "\n", "\t", " ", "-", "?", "[", '"', "7", "99999999999", "é"),
    });
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
      const inputFiles: any = files();
      for (const { name, at, cut, text } of edits)
        inputFiles[name] = [...inputFiles[name]].toSpliced(at % inputFiles[name].length, cut, text).join("");
      const { diagnostic, sendRequest } = await tryLoadExperiment(inputFiles);
      if (diagnostic) return assert.match(diagnostic.message, /^(pairs\.tsv|m\.align)/);
      const { task, models } = await sendRequest("report");
      if (task !== "alignment") return;
      assert.ok(models.m.metrics.aer >= 0 && models.m.metrics.aer <= 1);
      const { words, links } = await sendRequest("alignedSentence", { row: 0 });
      assert.ok(links.every((link: any) => words.source[link.source] && words.target[link.target]));
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

describe("Judging alignments", () => {
  it("agrees with the definitions over sets of links", async () => {
    const links = fc.array(fc.tuple(fc.nat(3), fc.nat(3)), { maxLength: 8 });
    const corpus = fc.array(fc.tuple(links, links, links), { minLength: 1, maxLength: 4 });
    const property = fc.property(corpus, async (rows) => {
      const formatLinks = (pairs: number[][], mark: string) => pairs.map((pair) => pair.join(mark));
      const report = await evaluateFiles({
        "m.jsonl": rows.map(([sure, possible, inputFiles]) => ({
          source: "a b c d",
          target: "w x y z",
          gold: [...formatLinks(possible, "?"), ...formatLinks(sure, "-")],
          prediction: formatLinks(inputFiles, "-"),
        })),
        "x.offdiag.json": { examples: "m.jsonl", task: "alignment" },
      });
      const [sure, possible, inputFiles] = [0, 1, 2].map((part) => [
        ...new Set(rows.flatMap((row, index) => row[part].map((link) => `${index} ${link}`))),
      ]);
      const inSure = inputFiles.filter((link) => sure.includes(link)).length;
      const inPossible = inputFiles.filter((link) => sure.includes(link) || possible.includes(link)).length;
      const { precision, recall, aer } = report.models.m.metrics;
      assert.equal(precision, inputFiles.length ? inPossible / inputFiles.length : null);
      assert.equal(recall, sure.length ? inSure / sure.length : null);
      if (inputFiles.length + sure.length === 0) assert.equal(aer, null);
      else assertClose(aer, 1 - (inSure + inPossible) / (inputFiles.length + sure.length));
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it("lists the worst sentence first, and evaluates queries", async () => {
    const { sendRequest } = await openExperiment(files());
    const listExamples = async (focus?: string) =>
      (await sendRequest("examples", { focus, start: 0, count: 9 })).examples;
    assert.deepEqual(
      (await listExamples()).map((example: any) => example.prediction),
      ["2 missed, 2 extra", "1 missed", "no errors"],
    );
    const queries = {
      m: [1],
      'm.missed = "the la"': [2],
      'm.extra = "red maison"': [0],
      'gold = "the la"': [0, 2],
      'm.prediction = "sleeps bien"': [1],
      "m.wrong_target = rouge": [0],
      "m.errors = 1 AND m.aer < 0.5 AND source_length = 2": [2],
      "target ~ chat": [1],
    };
    for (const [query, rows] of Object.entries(queries))
      assert.deepEqual(
        (await listExamples(query)).map((example: any) => example.row),
        rows,
        query,
      );
    assert.equal((await sendRequest("exampleLocation", { row: 2 })).line, 4);
  });

  it("ranks wrong pairs, each with a query for its sentences", async () => {
    const { sendRequest } = await openExperiment(files(gold, formatLines(predicted.with(0, "1-2"))));
    const { errors, byLength } = await sendRequest("alignmentOverview");
    assert.deepEqual(
      errors.missed.map(({ name, count }: any) => [name, count]),
      [
        ["the la", 2],
        ["house maison", 1],
      ],
    );
    for (const { query, count } of Object.values<any>(errors).flat())
      assert.equal(await sendRequest("count", { query }), count);
    const [{ counts, scores }] = byLength.rows;
    assert.deepEqual(await Promise.all(counts.map(({ query }: any) => sendRequest("count", { query }))), [3, 2]);
    assert.deepEqual(scores, [1, 5 / 8, 3 / 14]);
  });

  it("gives a sentence's line in the aligner's own file", async () => {
    const { location } = await (await openExperiment(files())).sendRequest("alignedSentence", { row: 2 });
    assert.deepEqual([basename(location.file), location.line], ["m.align", 3]);
  });

  it("shows the gold where there is no model", async () => {
    const { links } = await (await openExperiment({ "pairs.tsv": createTable() })).sendRequest("alignedSentence", {
      row: 1,
    });
    assert.deepEqual(
      links.map((link: any) => link.outcome),
      ["sure", "sure", "sure", "unused"],
    );
  });
});
