import assert from "node:assert/strict";
import { basename } from "node:path";
import * as fc from "fast-check";
import { assertClose, openExperiment } from "../support.ts";

const createExample = (id: number, gold: string, size: string, topic: string) => `<example EID="${id}" GOLD="${gold}">
<Text>Text <who>number</who> ${id}</Text><Tree-T>(S (A a))</Tree-T><Meta-SIZE>${size}</Meta-SIZE>
<Feat-F>first=a:1 loose:2</Feat-F><Meta-KIND>${topic}</Meta-KIND></example>`;

const files = {
  "examples.xml": [
    createExample(10, "b", "2.5", "k10"),
    createExample(9, "a", "", "k9"),
    createExample(2, "a", "-1", ""),
    createExample(3, "c", "11", "k9"),
  ].join("\n"),
  "one.txt": "2\ta\n3\ta\n9\ta\n10\tb\n",
  "two.txt": "10\ta\n9\ta\n2\tb\n",
};

describe("the examples table", () => {
  it("names and orders its columns as the data does", async () => {
    const { sendRequest } = await openExperiment(files);
    const names = (await sendRequest("tableColumns")).map(({ name }: any) => name);
    assert.deepEqual(names, ["EID", "Text", "GOLD", "one", "two", "Tree-T", "SIZE", "Feat-F", "KIND"]);
  });

  it("gives the requested columns, within the filter and the focus", async () => {
    const { sendRequest } = await openExperiment(files);
    const request = { focus: "one", start: 1, count: 5, columns: ["text:Text", "model:two", "metadata:gone"] };
    assert.deepEqual(await sendRequest("tablePage", request, { filter: "gold = a" }), {
      total: 2,
      start: 1,
      ids: ["2"],
      cells: {
        id: { texts: ["2"] },
        "text:Text": { texts: ["Text number 2"], tagged: [[{ start: 5, end: 11, tag: "who" }]] },
        "model:two": { texts: ["b"], outcomeCodes: [0] },
      },
    });
  });

  it("sorts numbers by size, names as people do, and errors first, with empty cells last", async () => {
    const { sendRequest } = await openExperiment(files);
    const getSortedIds = async (column: string, descending = false, focus = "") =>
      (
        await sendRequest("tablePage", { focus, sort: { column, descending }, start: 0, count: 9, columns: [] })
      ).ids.join();
    assert.equal(await getSortedIds("id"), "2,3,9,10");
    assert.equal(await getSortedIds("id", true, "one"), "10,9,2");
    assert.equal(await getSortedIds("text:Text"), "10,2,3,9");
    assert.equal(await getSortedIds("gold"), "9,2,10,3");
    assert.equal(await getSortedIds("metadata:SIZE"), "2,10,3,9");
    assert.equal(await getSortedIds("metadata:SIZE", true), "3,10,2,9");
    assert.equal(await getSortedIds("metadata:KIND"), "9,3,10,2");
    assert.equal(await getSortedIds("model:one"), "3,10,9,2");
    assert.equal(await getSortedIds("model:two"), "10,2,3,9");
  });

  it("gives a model's per-label statistics, which agree with its metrics", async () => {
    const { sendRequest } = await openExperiment(files);
    const { labels, averages, metrics } = await sendRequest("modelMetrics", { model: "two" });
    assert.deepEqual(labels[0], { name: "a", precision: 0.5, recall: 0.5, f1: 0.5, support: 2, query: "gold = a" });
    const [macro, micro] = averages;
    assertClose(macro.f1, metrics.macro_f1);
    assertClose(micro.f1, metrics.micro_f1);
    assert.deepEqual([micro.precision, micro.recall], [1 / 3, 1 / 4]);
  });

  it("counts the gold labels, most frequent first", async () => {
    const { sendRequest } = await openExperiment(files);
    const { bins } = await sendRequest("distribution", { column: "gold" }, { filter: "id != 3" });
    assert.deepEqual(bins, [
      { name: "a", examples: 2, query: "gold = a" },
      { name: "b", examples: 1, query: "gold = b" },
    ]);
  });

  it("makes histograms whose every bar lists just the examples that it counts", async () => {
    const number = fc.option(
      fc.oneof(fc.integer({ min: -9, max: 30 }), fc.double({ min: -1e6, max: 1e6, noNaN: true })),
    );
    const hours = fc.integer({ min: 0, max: 10 ** 5 });
    await fc.assert(
      fc.property(fc.array(fc.tuple(number, hours), { minLength: 1, maxLength: 80, size: "max" }), async (rows) => {
        const lines = rows.map(([size, hour]) => `x,a,a,${size ?? ""},${new Date(hour * 3.6e6).toISOString()}\n`);
        const { sendRequest } = await openExperiment({ "data.csv": `text,gold,pred,size,when\n${lines.join("")}` });
        for (const column of ["metadata:size", "metadata:when"]) {
          let total = 0;
          for (const { query, examples } of (await sendRequest("distribution", { column })).bins) {
            assert.equal(await sendRequest("count", { query }), examples, query);
            total += examples;
          }
          assert.equal(total, rows.length);
        }
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it("finds the examples that share a value, however it is written", async () => {
    const { sendRequest } = await openExperiment({
      "data.csv": "text;gold;pred;size;tags\nx;a;a;1,5;['p', 'q']\ny;b;a;;['q']\n",
    });
    assert.equal(await sendRequest("sameValueQuery", { row: 0, column: "size" }), "size = 1.5");
    assert.equal(await sendRequest("sameValueQuery", { row: 0, column: "tags" }), "tags = p AND tags = q");
    assert.equal(await sendRequest("sameValueQuery", { row: 1, column: "size" }), 'size = "(missing)"');
  });

  it("links a vector's names to the lines that write them", async () => {
    const code = 'def features(words):\n    return {f"first={words[0]}": 1}\n';
    const { sendRequest } = await openExperiment({ ...files, "features.py": code }, Object.keys(files));
    const sites = await sendRequest("vectorSites", { row: 1, column: "Feat-F" });
    assert.deepEqual(
      sites.map(([name, locations]: any) => [
        name,
        ...locations.map(({ file, line }: any) => `${basename(file)}:${line}`),
      ]),
      [["first=a", "features.py:2"], ["loose"]],
    );
  });

  it("serves a task without labels, and data without a model", async () => {
    const regression = await openExperiment({ "data.csv": "text,gold,pred\nx,1.5,1.25\ny,2.5,7.5\n" });
    const sort = { column: "gold", descending: true };
    assert.deepEqual((await regression.sendRequest("tablePage", { sort, start: 0, count: 2, columns: [] })).ids, [
      "1",
      "0",
    ]);
    const { labels, metrics } = await regression.sendRequest("modelMetrics", { model: "data" });
    assert.deepEqual([labels, metrics.mae], [[], 2.625]);

    const documents = await openExperiment({
      "x.offdiag.json": { examples: "docs" },
      "docs/cats/1.txt": "purr",
      "docs/dogs/2.txt": "woof",
    });
    const { cells } = await documents.sendRequest("tablePage", { start: 0, count: 2, columns: ["gold"] });
    assert.deepEqual(cells.gold.texts, ["cats", "dogs"]);
  });
});
