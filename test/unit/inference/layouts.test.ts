import assert from "node:assert/strict";
import { evaluateFiles, expectInputError, type Files } from "../support.ts";
import { binary, createCsv, permuteRow, toWord } from "./tables.ts";

const { getGold: gold, getPrediction: predict, getProbability: score, rowCount } = binary;

async function getAccuracies(files: Files) {
  const { examples, models } = await evaluateFiles(files);
  const accuracies = Object.keys(models).map((name) => [name, models[name].metrics.accuracy]);
  return { examples, ...Object.fromEntries(accuracies) };
}

describe("a long table", () => {
  /** The rows of `svm`, and then those of `oracle`, which is always right. */
  const createLongCsv = (header: string, getRow: (row: number) => unknown[], toOracleRow = (row: number) => row) =>
    createCsv(`${header},model,prediction`, 2 * rowCount, (index) => {
      const row = index < rowCount ? index : toOracleRow(index - rowCount);
      return [...getRow(row), ...(index < rowCount ? ["svm", predict(row)] : ["oracle", gold(row)])];
    });
  const expected = { examples: rowCount, svm: 0.8, oracle: 1 };

  it("gives a model per name, by id, by text or in order", async () => {
    for (const csv of [
      createLongCsv("id,label", (row) => [`q${row}`, gold(row)], permuteRow),
      createLongCsv("label,text", (row) => [gold(row), `review number ${row}`], permuteRow),
      createLongCsv("y_true", (row) => [gold(row)]),
    ])
      assert.deepEqual(await getAccuracies({ "t.csv": csv }), expected);
  });

  it("counts an example that one model lacks as wrong for it", async () => {
    const csv = createLongCsv("id,label", (row) => [`q${row}`, gold(row)]).replace(/q7,\d,oracle.*\n/, "");
    assert.deepEqual(await getAccuracies({ "t.csv": csv }), { ...expected, oracle: 39 / 40 });
  });

  it("gives a listed model the rows of its name, and is not split under an empty id", async () => {
    const csv = createLongCsv("y_true", (row) => [gold(row)]);
    const createFilesWithSettings = (settings: object) => ({
      "t.offdiag.json": { examples: "t.csv", ...settings },
      "t.csv": csv,
    });
    const explicitAccuracies = await getAccuracies(
      createFilesWithSettings({ models: { svm: { predictions: "t.csv" } } }),
    );
    assert.deepEqual(explicitAccuracies, { examples: rowCount, svm: 0.8 });
    assert.deepEqual(await getAccuracies(createFilesWithSettings({ columns: { id: "" } })), { examples: 80, t: 0.9 });
  });

  it("is not split by a model that is an input", async () => {
    const csv = createCsv("model,label,prediction", rowCount, (row) => [`car${row % 2}`, gold(row), predict(row)]);
    assert.deepEqual(await getAccuracies({ "t.csv": csv }), { examples: rowCount, t: 0.8 });
  });
});

describe("inference on unusual layouts", () => {
  it("finds the one model among many inputs of 0 and 1", async () => {
    const inputs = Array.from({ length: 60 }, (_, index) => index);
    const getInput = (row: number, index: number) => Number((Math.sin(1000 * row + index ** 2) * 1e4) % 1 > 0);
    const csv = createCsv(`${inputs.map((index) => `w${index}`)},label,svm`, 200, (row) => [
      ...inputs.map((index) => getInput(row, index)),
      gold(row),
      predict(row),
    ]);
    assert.deepEqual(await getAccuracies({ "t.csv": csv }), { examples: 200, t: 0.8 });
  });

  it("takes a column with a model's name, a p and a label as a probability", async () => {
    const csv = createCsv("label,svm_p_spam,svm_choice,p_value", rowCount, (row) => [
      toWord(gold(row)),
      score(row),
      toWord(predict(row)),
      0.5,
    ]);
    assert.deepEqual((await evaluateFiles({ "t.csv": csv })).roles.models.t.scores, ["svm_p_spam"]);
  });

  it("makes a model of each probability that is named p_X", async () => {
    const csv = createCsv("failure,p_svm,p_tree,rule_score", rowCount, (row) => [
      gold(row),
      score(row),
      0.1 + 0.8 * gold(row),
      0.2 + 0.4 * predict(row),
    ]);
    assert.deepEqual(await getAccuracies({ "t.csv": csv }), { examples: 40, p_svm: 0.8, p_tree: 1, rule_score: 0.8 });
  });

  it("does not take a second probability for the gold of the first", async () => {
    const csv = createCsv("y,p_svm,hybrid", rowCount, (row) => [gold(row), score(row), 0.95 * score(row)]);
    assert.equal((await evaluateFiles({ "t.csv": csv })).roles.examples.gold, "y");
  });

  it("gives a model the margin that is named after it", async () => {
    const csv = createCsv("label,svm_pred,svm_score", rowCount, (row) => [
      gold(row),
      predict(row),
      9 * score(row) - 4.5,
    ]);
    assert.deepEqual((await evaluateFiles({ "t.csv": csv })).roles.models.t.scores, ["svm_score"]);
  });

  it("leaves an input that is named as a score out of the metrics", async () => {
    const getScores = async (getValue: (row: number) => number) => {
      const csv = createCsv("risk_score,label,prediction", rowCount, (row) => [getValue(row), gold(row), predict(row)]);
      return (await evaluateFiles({ "t.csv": csv })).roles.models.t.scores;
    };
    assert.equal(await getScores((row) => permuteRow(row) / 80 + 0.3 * gold(row)), undefined);
    assert.deepEqual(await getScores(score), ["risk_score"]);
  });

  for (const [header, getExtra] of Object.entries({
    "probability,survived,predicted": score,
    "target,class_id,prediction": (row: number) => "ABCD"[2 * gold(row) + (row % 2)],
  })) {
    it(`takes the second column of ${header} as the gold`, async () => {
      const csv = createCsv(header, rowCount, (row) => [getExtra(row), gold(row), predict(row)]);
      assert.deepEqual(await getAccuracies({ "t.csv": csv }), { examples: rowCount, t: 0.8 });
    });
  }

  it("keeps two of several models that make the same predictions", async () => {
    const header = "label,svm_prediction,bert_prediction,tree_prediction";
    const csv = createCsv(header, rowCount, (row) => [gold(row), predict(row), predict(row), gold(row)]);
    assert.equal(Object.keys((await evaluateFiles({ "t.csv": csv })).models).length, 3);
  });

  it("prefers the spelling of the gold that names the scores, and no flag of agreement", async () => {
    const header = "matched_ground_truth,label,target,predicted_target,predicted_label,p_ham,p_spam";
    const csv = createCsv(header, rowCount, (row) => [
      gold(row) === predict(row),
      toWord(gold(row)),
      gold(row),
      predict(row),
      toWord(predict(row)),
      1 - score(row),
      score(row),
    ]);
    const { roles } = await evaluateFiles({ "t.csv": csv });
    assert.deepEqual([roles.examples.gold, roles.models.t.scores], ["label", ["p_ham", "p_spam"]]);
  });

  it("offers each of several unnamed columns of labels as the gold", async () => {
    const toLabel = (row: number, period: number) => ["joy", "anger", "fear"][row % period === 0 ? 0 : row % 3];
    const csv = createCsv("emotion,svm,bert", rowCount, (row) => [toLabel(row, 99), toLabel(row, 5), toLabel(row, 7)]);
    assert.match((await expectInputError({ "t.csv": csv })).message, /--gold emotion.*--gold svm.*--gold bert/);
  });

  it("skips pandas' header 0 above the predictions for a gold of any name", async () => {
    const files = {
      "y_test.csv": createCsv("cardio", 200, (row) => [gold(row)]),
      "svm.csv": createCsv("0", 200, (row) => [predict(row)]),
    };
    assert.deepEqual(await getAccuracies(files), { examples: 200, svm: 0.8 });
  });

  it("reads two columns of tags with no tokens as a table", async () => {
    const tags = ["O", "O", "B-PER", "O", "B-LOC"];
    const csv = createCsv("true_label,predicted_label", rowCount, (row) => [
      tags[row % 5],
      row < 10 ? "O" : tags[row % 5],
    ]);
    assert.deepEqual(await getAccuracies({ "t.csv": csv }), { examples: rowCount, t: 0.9 });
  });

  it("reads every pair of headerless files with three labels of 0 and 1", async () => {
    const toLines = (bits: number) => `${[...bits.toString(2).padStart(3, "0")].join("\n")}\n`;
    for (let goldBits = 0; goldBits < 8; goldBits++) {
      for (let predictedBits = 0; predictedBits < 8; predictedBits++) {
        // Predictions that share no label with the gold are rejected.
        if (goldBits + predictedBits === 7 && goldBits * predictedBits === 0) continue;
        const accuracy = (3 - (goldBits ^ predictedBits).toString(2).replaceAll("0", "").length) / 3;
        const files = { "gold.txt": toLines(goldBits), "svm.txt": toLines(predictedBits) };
        assert.deepEqual(await getAccuracies(files), { examples: 3, svm: accuracy }, JSON.stringify(files));
      }
    }
  });

  it("offers multilabel for one-hot columns, and scores them", async () => {
    const toOneHot = (label: number) => [1 - label, label];
    const csv = createCsv("true_ham,true_spam,pred_ham,pred_spam", rowCount, (row) => [
      ...toOneHot(gold(row)),
      ...toOneHot(predict(row)),
    ]);
    const { interpretations, reason } = await expectInputError({ "t.csv": csv });
    assert.doesNotMatch(reason, /--/);
    const settings = { examples: "t.csv", ...interpretations[0].mapping };
    const { metrics, labels } = (await evaluateFiles({ "t.offdiag.json": settings, "t.csv": csv })).models.t;
    assert.deepEqual([metrics.subset_accuracy, Object.keys(labels)], [0.8, ["ham", "spam"]]);
  });
});
