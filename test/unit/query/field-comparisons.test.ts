import assert from "node:assert/strict";
import * as fc from "fast-check";
import { createCellQuery, createModelComparison, renameModel } from "../../../src/core/query/build.ts";
import { type Files, openExperiment } from "../support.ts";

const files = {
  "data.csv": `id,text,gold,second opinion,age,limit,day,due,pred_a,pred_b
a,The capital of Peru,LOC,LOC,70,65,2024-01-31,2024-02-01,LOC,LOC
b,Who is not here?,HUM,age,30,30,2024-02-29,2024-02-01,HUM,LOC
c,Nothing of gold,age,age,,,2024-03-01,2024-03-01,LOC,age
d,HUM,LOC,HUM,5,40,2023-12-31,2024-02-01,HUM,
e,One more question,ENTITY,ENTITY,9,,2024-02-01,2024-02-01,,
`,
};

async function createSelector(input: Files = files) {
  const { sendRequest } = await openExperiment(input);
  const page = { start: 0, count: 99, columns: [] };
  return {
    sendRequest,
    selectByFilter: async (filter: string) => (await sendRequest("tablePage", page, { filter })).ids.join(""),
    selectByLink: async (focus: string) => (await sendRequest("tablePage", { ...page, focus })).ids.join(""),
  };
}

describe("a comparison of two fields", () => {
  it("selects the examples on which it holds", async () => {
    const { selectByFilter, selectByLink } = await createSelector();
    for (const [query, expected] of Object.entries({
      "pred_a.prediction != pred_b.prediction": "bcd",
      'pred_a.prediction = "pred_b".prediction': "ae",
      "gold = PRED_A.prediction": "ab",
      'gold != column("second opinion")': "bd",
      "age > limit": "a",
      "age <= limit": "bd",
      "age = limit": "bc",
      "day > due": "b",
      "text = pred_a.prediction": "d",
      "text ~ gold": "c",
      'pred_a.prediction = "pred_b.prediction"': "",
      'pred_a.prediction = "gold" OR pred_a.prediction = gold': "ab",
      "gold = age": "c",
      "pred_a.prediction = age": "",
    })) {
      assert.equal(await selectByFilter(query), expected, query);
      assert.equal(await selectByLink(query), expected, query);
    }
  });

  it("rejects fields of different kinds, and an unknown column", async () => {
    const { selectByFilter } = await createSelector();
    await assert.rejects(selectByFilter("age < day"), /Cannot compare age \(number\) with day \(date\) by </);
    await assert.rejects(selectByFilter("gold = column(nope)"), /Unknown column "nope"/);
  });

  it("matches labels across spellings, and against a numeric column", async () => {
    const { selectByFilter } = await createSelector({
      "data.csv": "id,gold,prediction,flag,level\na,1,1,True,1\nb,0,1,True,0.5\nc,0,0,False,0\n",
    });
    assert.equal(await selectByFilter("flag = gold"), "ac");
    assert.equal(await selectByFilter("gold = level"), "ac");
  });

  it("agrees with the verdicts on lists of labels", async () => {
    const labels = fc.uniqueArray(fc.constantFrom("x", "y", "z"));
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(labels, labels), { maxLength: 12 }), async (pairs) => {
        const examples = [[["x", "y"], ["y"]], ...pairs].map(([gold, prediction], id) => ({ id, gold, prediction }));
        const { selectByFilter } = await createSelector({ "m.jsonl": examples });
        assert.equal(await selectByFilter("gold = m.prediction"), await selectByFilter("m"));
      }),
      { seed: 1, numRuns: 15 },
    );
  });

  it("is completed, and follows a change of model unless it compares models", async () => {
    const { sendRequest } = await createSelector();
    const { suggestions } = await sendRequest("completions", { before: "pred_a.prediction != pred_" });
    assert.deepEqual(suggestions, [{ label: "pred_b.prediction", text: "pred_b.prediction ", kind: "column" }]);
    assert.equal(renameModel("gold = a.prediction", ["a", "b"], "a", "b"), "gold = b.prediction");
    assert.equal(renameModel("a.score > b.score", ["a", "b"], "a", "b"), "a.score > b.score");
  });
});

describe("a mistyped value in a filter", () => {
  it("is rejected with the nearest label or field", async () => {
    const { selectByFilter } = await createSelector();
    for (const [query, suggestion] of Object.entries({
      "gold = LOCC": "LOC",
      'gold != "hun"': "HUM",
      "gold = LCO": "LOC",
      "gold = location": "LOC",
      "pred_a.prediction = ENTITTY": "ENTITY",
      "pred_a.prediction != pred_b.predicton": "pred_b.prediction",
    })) {
      await assert.rejects(selectByFilter(query), ({ diagnostic }: any) => {
        assert.ok(diagnostic.message.endsWith(`Did you mean ${suggestion}?`), diagnostic.message);
        assert.equal(diagnostic.range[1], query.length);
        return true;
      });
    }
  });

  it("is rejected with the labels if it resembles none", async () => {
    const { selectByFilter } = await createSelector();
    await assert.rejects(selectByFilter("gold = zzzzzzzz"), /has no value "zzzzzzzz"\. It has .*"LOC"/);
  });

  it("is not a label that only one side has, nor any value in a link", async () => {
    const { selectByFilter, selectByLink } = await createSelector({
      "m.conll": "Ann B-PER B-PERS\nran O O\n\nOslo B-LOC O\n",
    });
    assert.equal(await selectByFilter(createModelComparison("m", "prediction", "PER")), "");
    assert.equal(await selectByFilter(createCellQuery("m", "PERS", "PER")), "");
    assert.equal(await selectByLink("gold = LOCC"), "");
  });
});
