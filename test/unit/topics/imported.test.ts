import assert from "node:assert/strict";
import { assertClose, openExperiment } from "../support.ts";

const files = {
  "texts.csv": "id,year,text\na,2000,The cat's cat\nb,2001,dog\nc,2002,a dog and 2 cats nap\n",
  "theta.csv": "id,pets,rest\nc,0.2,0.8\na,0.9,0.1\nb,0.6,0.4\n",
  "phi.csv": "word,rest,pets\nthe,50,5\ncat,10,4\ndog,10,1\nnap,30,0.0\n",
  "a.offdiag.json": { examples: "texts.csv", topics: { theta: "theta.csv", phi: "phi.csv" } },
};

async function loadTopics(changes: object = {}, scope: object = {}) {
  return (await openExperiment({ ...files, ...changes })).sendRequest("topics", undefined, scope);
}

describe("Imported topics", () => {
  it("are ranked by the length-weighted mean and deviation", async () => {
    const { pets } = (await loadTopics()).topics;
    const mean = (3 * 0.9 + 1 * 0.6 + 6 * 0.2) / 10;
    const deviation = Math.sqrt((3 * (0.9 - mean) ** 2 + (0.6 - mean) ** 2 + 6 * (0.2 - mean) ** 2) / 10);
    assertClose(pets.coverage, mean);
    assertClose(pets.spread, deviation);
    assertClose(pets.rank, mean * deviation);
  });

  it("follow the filter", async () => {
    assertClose((await loadTopics({}, { filter: "topic = pets" })).topics.pets.coverage, (3 * 0.9 + 0.6) / 4);
  });

  it("sink the words that all topics share, and survive a φ of 0", async () => {
    const { pets, rest } = (await loadTopics()).topics;
    assert.deepEqual([pets.keywords[0], rest.keywords[0], rest.keywords.at(-1)], ["cat", "nap", "cat"]);
  });

  it("read percentages, and empty cells as 0", async () => {
    const { topics } = await loadTopics({ "theta.csv": "id,pets,rest\na,90,10\nb,100,\nc,20,80\n" });
    assertClose(topics.pets.coverage, (3 * 0.9 + 1 + 6 * 0.2) / 10);
  });

  it("count the documents that θ lacks", async () => {
    const report = await loadTopics({ "theta.csv": "id,pets,rest\na,0.9,0.1\nb,0.1,0.9\n" });
    assert.equal(report.unassigned, 1);
    assertClose(report.topics.pets.coverage, (3 * 0.9 + 0.1) / 4);
  });

  it("take their keywords from the texts where there is no φ", async () => {
    const { topics } = await loadTopics({
      "a.offdiag.json": { examples: "texts.csv", topics: { theta: "theta.csv" } },
    });
    assert.deepEqual(topics.rest.keywords.slice(0, 2).sort(), ["cats", "nap"]);
  });

  it("match both a new name and their original name", async () => {
    const topics = { theta: "theta.csv", names: { pets: "house pets" } };
    const { sendRequest } = await openExperiment({ ...files, "a.offdiag.json": { examples: "texts.csv", topics } });
    assert.deepEqual(await sendRequest("topicNames"), ["house pets", "rest"]);
    for (const query of ['topic = "house pets"', "topic = pets"])
      assert.equal(await sendRequest("count", { query }), 2);
  });

  const irregularFiles: [string, object][] = [
    ["remarks", { "theta.csv": "id,pets,rest,note\nc,0.2,0.8,odd\na,0.9,0.1,\nb,0.6,0.4,seen\n" }],
    ["the largest topic's number", { "theta.csv": "id,pets,rest,top\nc,0.2,0.8,1\na,0.9,0.1,0\nb,0.6,0.4,0\n" }],
    ["a row of totals", { "phi.csv": `${files["phi.csv"]}Total,100,10\n` }],
    ["a row with no word", { "phi.csv": `${files["phi.csv"]},3,3\n` }],
  ];
  for (const [name, changes] of irregularFiles)
    it(`leave out ${name}`, async () => assert.deepEqual(await loadTopics(changes), await loadTopics()));

  const invalidCases: [string, object, RegExp][] = [
    ["a negative share", { "theta.csv": "id,pets,rest\na,1,0\nb,-0.5,1\n" }, /theta\.csv.*3.*"pets" contains -0\.5/],
    ["foreign ids", { "theta.csv": "id,pets,rest\nx,1,0\n" }, /shares no id/],
    ["a topic that φ lacks", { "phi.csv": "word,pets,other\ncat,1,1\n" }, /phi\.csv: there is no column "rest"/],
    ["a topic that θ lacks", { "phi.csv": "word,pets,rest,more\ncat,1,1,1\n" }, /phi\.csv: .*"more"/],
    ["a header alone", { "theta.csv": "id,pets,rest\n" }, /theta\.csv: it has a header, but no rows/],
    ["φ with no words", { "phi.csv": "word,pets,rest\n,1,1\n" }, /phi\.csv.*contains no words/],
    ["φ alone", { "a.offdiag.json": { examples: "texts.csv", topics: { phi: "phi.csv" } } }, /no "theta"/],
  ];
  for (const [name, changes, message] of invalidCases)
    it(`reject ${name}`, () => assert.rejects(loadTopics(changes), message));
});

describe("Keywords over time", () => {
  const overTime = {
    "texts.csv":
      "id,date,text\na,2020-03-01,rain rain rain snow snow\nb,2021-03-01,rain rain rain sun sun\nc,2021-04-01,tax\n",
    "theta.csv": "id,sky,money\na,1,0\nb,1,0\nc,0,1\n",
    "phi.csv": "word,sky,money\nrain,4,1\nsnow,3,1\nsun,2,1\ntax,1,7\n",
  };

  it("put first what is particular to a segment, and are measured beside frequency alone", async () => {
    const report = await (await openExperiment({ ...files, ...overTime })).sendRequest("topics", { calendar: "year" });
    assert.deepEqual(
      report.topics.sky.segments.map(({ keywords }: any) => keywords),
      [
        ["snow", "rain"],
        ["sun", "rain"],
      ],
    );
    assert.equal(report.topics.sky.segments[0].to, "2021-01-01");
    // Three of four keywords are found for one topic, and one of four for the other.
    assertClose(report.completeness, (6 / 7 + 2 / 5) / 2);
    // The two segments differ in two fifths of their words.
    assertClose(report.distinctiveness, 0.4);
    assertClose(report.baseline.distinctiveness, 0.4);
  });
});
