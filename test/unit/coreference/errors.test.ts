import assert from "node:assert/strict";
import { fromPortableJson, toPortableJson } from "../../../src/core/text/portable-json.ts";
import { segmentPassage } from "../../../webview/tasks/coreference/passages.ts";
import { createSystem, getMentionState } from "../../../webview/tasks/coreference/selection.ts";
import { assertClose, openExperiment } from "../support.ts";
import { formatConll } from "./files.ts";

const story = "[1 Ann] met [2 the old man] at noon .\n[1 She] told [2 him] that [1 she] knew [3 Bo] and [3 his] dog .";

describe("Coreference errors", () => {
  const cases = [
    ["wrong span", "other", story.replace("[2 the old man]", "the [2 old man]"), "old man", "the old man"],
    ["missing mention", "pronoun", story.replace("[1 she]", "she"), "she", "Ann"],
    ["extra mention", "other", story.replace("noon", "[1 noon]"), "noon", "Ann"],
    ["missing entity", "other", story.replace(/\[3 (\w+)\]/g, "$1"), "Bo", undefined],
    ["extra entity", "other", story.replace("noon", "[4 noon]").replace("dog", "[4 dog]"), "noon", undefined],
    ["divided entity", "pronoun", story.replace("[1 she]", "[5 she]"), "she", "Ann"],
    ["conflated entities", "other", story.replaceAll("[3", "[1"), "Bo", "Ann"],
  ] as const;
  for (const [kind, split, guess, text, other] of cases) {
    it(`finds one ${kind}, and that fixing it gains all that was lost`, async () => {
      const { sendRequest } = await openExperiment({ g: formatConll(story), m: formatConll(guess) });
      const groups = (await sendRequest("coreferenceErrors")).kinds.flat().filter(({ count }: any) => count > 0);
      assert.deepEqual(
        groups.map((group: any) => [group.kind, group.field, group.count]),
        [
          [kind, "error", 1],
          [kind, `${split}_error`, 1],
        ],
      );
      const { conll_f1 } = (await sendRequest("summaryMetrics")).metrics;
      for (const { gain, query } of groups) {
        assertClose(conll_f1 + gain, 1);
        assert.equal(await sendRequest("count", { query }), 1);
      }
      const [instance] = await sendRequest("coreferenceInstances", { kind, field: "error", count: 9 });
      assert.deepEqual([instance.text, instance.other], [text, other]);
      assert.equal(formatConll(guess).split("\n")[instance.location.line - 1].split("\t")[3], text.split(" ")[0]);
    });
  }

  it("pairs entities by overlap, whatever their numbers", async () => {
    const { sendRequest } = await openExperiment({
      g: formatConll("[1 a] [1 b] [1 c] [2 d] [2 e] f"),
      m: formatConll("[1 a] [2 b] [2 c] [1 d] [1 e] [7 f]"),
    });
    const { wrong, partners, colours } = await sendRequest("coreferenceDocument", { row: 0 });
    assert.deepEqual(
      [[...wrong], [...partners], [...colours]],
      [
        [1, 0, 0, 0, 0, 1],
        [1, 0, -1],
        [0, 1],
      ],
    );
  });

  it("brings out the gold mention that a wrong span stands for", async () => {
    const { sendRequest } = await openExperiment({
      g: formatConll("[1 the old man] left"),
      m: formatConll("the [1 old man] left"),
    });
    const system = createSystem("m", await sendRequest("coreferenceDocument", { row: 0 }), "1-2");
    assert.deepEqual([getMentionState(system, 0), getMentionState(system, 1)], ["omitted", "added"]);
  });

  it("gives a document that an exported report can hold", async () => {
    const { sendRequest } = await openExperiment({
      g: formatConll(story),
      m: formatConll(story.replace("[1 she]", "she")),
    });
    const marked = await sendRequest("coreferenceDocument", { row: 0 });
    assert.deepEqual(fromPortableJson(toPortableJson(marked)), marked);
  });

  it("lists documents worst first, and evaluates queries about them", async () => {
    const texts = { right: story, poor: story.replaceAll("[1", "[2"), fair: story.replace("[1 she]", "she") };
    const file = (textOf: (text: string) => string) =>
      Object.entries(texts)
        .map(([name, text]) => formatConll(textOf(text), name))
        .join("");
    const { sendRequest } = await openExperiment({ g: file(() => story), m: file((text) => text) });
    const { items } = await sendRequest("coreferenceDocuments", { start: 0, count: 9 });
    assert.deepEqual(
      items.map(({ id, mistakes }: any) => `${id} ${mistakes}`),
      ["poor_0 2", "fair_0 1", "right_0 0"],
    );
    const queries = {
      m: 1,
      "m.mention_recall < 1": 1,
      "gold = 3 AND m.prediction = 2": 1,
      "mentions = 7 AND m.mistakes > 0": 2,
    };
    for (const [query, count] of Object.entries(queries))
      assert.equal(await sendRequest("count", { query }), count, query);
  });

  it("nests mentions, and cuts those that cross each other or a sentence's end", async () => {
    const line = {
      sentences: [
        ["a", "b", "c", "d"],
        ["e", "."],
      ],
      clusters: [
        [
          [0, 2],
          [0, 0],
        ],
      ],
      predicted_clusters: [[[1, 4]]],
    };
    const marked = await (await openExperiment({ m: [line] })).sendRequest("coreferenceDocument", { row: 0 });
    const formatSegment = (segment: any): string =>
      typeof segment === "string"
        ? segment
        : `${segment.opens ? "[" : "<"}${segment.children.map(formatSegment).join("")}${segment.closes ? "]" : ">"}`;
    assert.deepEqual(
      [0, 1].map((passage) => segmentPassage(marked, passage, []).map(formatSegment).join("")),
      ["[[a] [b c>]< d>", "<e]."],
    );
  });
});
