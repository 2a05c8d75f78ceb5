import assert from "node:assert/strict";
import { join } from "node:path";
import { createTempDirectory, expectInputError, openExperiment, writeFiles } from "../support.ts";
import { createSyntheticFiles, createSyntheticRows, syntheticTopics } from "./synthetic-corpus.ts";

describe("Fitting topics", () => {
  for (const method of ["lda", "kmeans"]) {
    it(`recovers synthetic topics and their bursts by ${method}`, async () => {
      const { sendRequest } = await openExperiment(createSyntheticFiles({ method }));
      const { layers, axis } = await sendRequest("topicGraph");
      for (const { month, words } of syntheticTopics) {
        const layer = layers.find(({ keywords }: any) => words.every((word) => keywords.slice(0, 11).includes(word)));
        assert.equal(layer?.documents, 300, words[0]);
        const peak = layer.strengths.indexOf(Math.max(...layer.strengths));
        assert.equal(new Date((axis.edges[peak] + axis.edges[peak + 1]) / 2).getUTCMonth() + 1, month);
        const [from, to] = [Date.UTC(2021, month - 1, 4), Date.UTC(2021, month - 1, 25)];
        assert.ok(layer.segments.length > 1);
        assert.ok(
          layer.segments.some((segment: any) => segment.from <= from && segment.to >= to),
          "the burst is cut",
        );
      }
    });
  }

  it("gives the same topics for the same seed", async () => {
    const fitWithSeed = async (seed: number) =>
      (await openExperiment(createSyntheticFiles({ count: 7, seed }))).sendRequest("topics");
    assert.deepEqual(await fitWithSeed(1), await fitWithSeed(1));
    assert.notDeepEqual(await fitWithSeed(1), await fitWithSeed(2));
  });

  it("shares a large collection between two threads, with the same result each time", async () => {
    const { sendRequest, reload } = await openExperiment(createSyntheticFiles({}, false, 12_000));
    const report = await sendRequest("topics");
    assert.deepEqual(
      Object.values(report.topics).map(({ documents }: any) => documents),
      [3000, 3000, 3000, 3000],
    );
    await reload();
    assert.deepEqual(await sendRequest("topics"), report);
  });

  it("fits again only when the texts change", async () => {
    const options = { storage: join(createTempDirectory({}), "storage") };
    const { engine, directory, reload } = await openExperiment(createSyntheticFiles({}, true), undefined, options);
    const countFits = async () => {
      const messages: string[] = [];
      await engine.sendRequest("topicNames", {}, undefined, { progress: ({ message }) => messages.push(message) });
      return messages.includes("Fitting topics");
    };
    const rewriteFile = async (change: object) => {
      writeFiles(directory, {
        "texts.jsonl": createSyntheticRows().map((row, index) => (index ? row : { ...row, ...change })),
      });
      await reload();
    };
    assert.deepEqual([await countFits(), await countFits()], [true, false]);
    await rewriteFile({ prediction: "no" });
    assert.equal(await countFits(), false);
    await rewriteFile({ text: "bread on the beach" });
    assert.equal(await countFits(), true);
  });

  it("can be cancelled, without failing another call that was waiting", async () => {
    const { engine, sendRequest } = await openExperiment(createSyntheticFiles());
    const controller = new AbortController();
    const onProgress = ({ message }: any) => message === "Fitting topics" && controller.abort();
    const cancelled = engine.sendRequest("topicNames", {}, undefined, {
      signal: controller.signal,
      progress: onProgress,
    });
    const waiting = sendRequest("topicNames");
    await assert.rejects(cancelled, { name: "AbortError" });
    assert.equal((await waiting).length, 4);
  });

  it("starts no fit for a document's shares", async () => {
    const { sendRequest } = await openExperiment(createSyntheticFiles());
    assert.deepEqual(await sendRequest("topicProportions", { row: 0 }), []);
    await sendRequest("topicNames");
    const [largest] = await sendRequest("topicProportions", { row: 0 });
    assert.ok(largest.proportion > 0.9);
    assert.equal((await sendRequest("examples", { focus: largest.query, start: 0, count: 1 })).examples[0].id, "d0");
  });

  it("splits Chinese, Japanese and Thai into words", async () => {
    const texts = ["我们喜欢足球比赛", "東京の天気は晴れです", "ฉันชอบกินข้าวและผลไม้"];
    const rows = Array.from({ length: 30 }, (_, row) => ({ text: texts[row % 3] }));
    const { sendRequest } = await openExperiment({
      "a.jsonl": rows,
      "a.offdiag.json": { examples: "a.jsonl", topics: { count: 3 } },
    });
    const actualKeywords = (await sendRequest("topicGraph")).layers.flatMap(({ keywords }: any) => keywords);
    for (const word of ["喜欢", "天気", "ข้าว"])
      assert.ok(actualKeywords.includes(word), `${word} is not in ${actualKeywords}`);
    assert.ok(!actualKeywords.includes("の"));
  });

  it("leaves out stop words, numbers and the user's own", async () => {
    const { layers } = await (await openExperiment(createSyntheticFiles({ stopWords: ["Snow"] }))).sendRequest(
      "topicGraph",
    );
    const actualKeywords = layers.flatMap(({ keywords }: any) => keywords);
    assert.deepEqual(
      ["the", "12", "snow", "ice"].filter((word) => actualKeywords.includes(word)),
      ["ice"],
    );
  });

  it("says so when the texts have no words to go by", async () => {
    const { sendRequest } = await openExperiment({ "a.csv": "id,text\na,it is 1\nb,of the 2\n" });
    await assert.rejects(sendRequest("topics"), /a\.csv: too few words/);
  });
});

describe("The topics task", () => {
  it("takes a table with text and nothing to score", async () => {
    const { summary, sendRequest } = await openExperiment({
      "a.csv": "id,text\na,red apples and pears\nb,green apples\nc,fast cars\n",
    });
    assert.equal(summary?.task, "topics");
    const report = await sendRequest("topics");
    assert.equal(report.completeness, null);
    assert.ok(Object.values(report.topics).every(({ segments }: any) => segments.length === 0));
  });

  it("reports that a predictions file requires an examples file", async () => {
    const diagnostic = await expectInputError({ "a.csv": "id,text,prediction\na,red apples,fruit\nb,fast cars,car\n" });
    assert.equal(diagnostic.fix?.kind, "examples");
  });

  it("leaves a table with gold to its own task", async () => {
    assert.equal((await openExperiment(createSyntheticFiles({}, true))).summary?.task, "classification");
  });
});
