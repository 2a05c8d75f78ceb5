import assert from "node:assert/strict";
import { openExperiment } from "../support.ts";

const scored = `id,gold,prob_cat,prob_dog,prob_fox
c1,cat,0.9,0.05,0.05
c2,cat,0.8,0.1,0.1
mild,cat,0.35,0.45,0.2
d1,dog,0.1,0.8,0.1
blatant,dog,0.95,0.02,0.03
f1,fox,0.1,0.1,0.8
split,fox,0.39,0.6,0.01
f2,fox,0,0.1,0.9
d2,dog,0,0.9,0.1
none,,0.9,0.05,0.05
`;

const getIds = ({ suspects }: any) => suspects.map(({ id }: any) => id);

describe("Likely mislabelled examples", () => {
  it("are those with a better label than their gold, the widest margin first", async () => {
    const { sendRequest } = await openExperiment({ "m.csv": scored });
    assert.deepEqual((await sendRequest("suspects")).suspects, [
      { id: "blatant", gold: "dog", suggested: "cat", confident: true, agreeing: 1 },
      { id: "split", gold: "fox", suggested: "dog", confident: true, agreeing: 1 },
      { id: "mild", gold: "cat", suggested: "dog", confident: false, agreeing: 1 },
    ]);
    assert.equal(await sendRequest("count", { query: "suspect" }), 2);
    assert.deepEqual(getIds(await sendRequest("suspects", undefined, { filter: "gold != dog" })), ["split", "mild"]);
  });

  it("stay listed while they are corrected", async () => {
    const { sendRequest } = await openExperiment({ "m.csv": scored });
    await sendRequest("saveNote", { id: "blatant", label: "cat" });
    const page = await sendRequest("likelySuspects", { start: 0, count: 10 }, { corrected: true });
    assert.deepEqual(getIds(page), ["blatant", "split"]);
    assert.deepEqual(await sendRequest("reviewedLabels", { ids: getIds(page) }), [["blatant", "cat"]]);
  });

  it("are found by agreement among models with no scores", async () => {
    const { sendRequest } = await openExperiment({
      "m.csv": "id,gold,pred_a,pred_b,pred_c\nalone,x,y,x,x\ntwo,x,y,y,x\nall,x,y,y,y\nok,y,y,x,x\n",
    });
    const response = await sendRequest("suspects");
    assert.deepEqual(getIds(response), ["all", "two", "alone"]);
    assert.equal(response.likely, 1);
  });

  it("are measured from the model's own boundary where its one score is no probability", async () => {
    const { sendRequest } = await openExperiment({
      "m.csv": "id,gold,prediction,score\nnear,0,1,52\nfar,1,0,3\nr1,1,1,90\nr2,0,0,20\nr3,1,1,50\n",
    });
    assert.deepEqual(getIds(await sendRequest("suspects")), ["far", "near"]);
  });

  it("need scores or a second model", async () => {
    const { sendRequest } = await openExperiment({ "m.csv": "id,gold,prediction\n1,x,y\n2,y,y\n" });
    await assert.rejects(sendRequest("suspects"), /needs the model's scores, or a second model/);
  });
});

describe("A suspect that is looked up by id", () => {
  it("has its index in the list, and any other example has none", async () => {
    const rows = Array.from({ length: 40 }, (_, row) => {
      const goldScore = row < 4 ? 0.01 + row / 100 : 0.9;
      return `e${row},${row % 2},${row % 2 ? goldScore : 1 - goldScore}\n`;
    });
    const { sendRequest } = await openExperiment({ "m.csv": `id,gold,prob_1\n${rows.join("")}` });
    const { index, suspect } = await sendRequest("findLikelySuspect", { id: "e2" });
    assert.deepEqual([index, suspect.suggested], [2, "1"]);
    assert.equal(await sendRequest("findLikelySuspect", { id: "e9" }), null);
  });
});
