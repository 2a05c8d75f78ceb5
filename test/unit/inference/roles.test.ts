import assert from "node:assert/strict";
import { encodeNpy } from "../reading/inputs.ts";
import { assertClose, evaluateFiles, expectInputError, type Files, tryLoadExperiment } from "../support.ts";
import { binary, createCsv, toWord } from "./tables.ts";

const { getGold: gold, getPrediction: predict, getProbability: score } = binary;
const table = (header: string, getRow: (row: number) => unknown[]) => createCsv(header, binary.rowCount, getRow);
const round = (value: number) => value.toFixed(2);
const getQuantity = (row: number) => 20 + ((row * 37) % 101);

async function getOnlyModel(files: Files) {
  const report = await evaluateFiles(files);
  assert.equal(Object.keys(report.models).length, 1);
  const [name] = Object.keys(report.models);
  return { task: report.task, gold: report.roles.examples.gold, ...report.roles.models[name], ...report.models[name] };
}

describe("inference of roles", () => {
  const reference = table("label,prediction,prob_1", (row) => [gold(row), predict(row), round(score(row))]);
  const layouts: Record<string, Files> = {
    "names within longer names": {
      "t.csv": table("ActualClass,Predicted Class,positive_probability", (row) => [
        gold(row),
        predict(row),
        round(score(row)),
      ]),
    },
    "scores in brackets, and a gold with no known name": {
      "t.csv": table("Verdict,Bot Guess,p(ham),p(spam)", (row) => [
        toWord(gold(row)),
        toWord(predict(row)),
        round(1 - score(row)),
        round(score(row)),
      ]),
    },
    "a probability named as the prediction": {
      "t.csv": table("actual,prediction,decision", (row) => [gold(row), round(score(row)), predict(row)]),
    },
    "scores named like models": {
      "t.csv": table("target,pred_0,pred_1", (row) => [gold(row), round(1 - score(row)), round(score(row))]),
    },
    "a score of the first label": {
      "t.csv": table("label,prediction,score", (row) => [gold(row), predict(row), round(1 - score(row))]),
    },
    "columns named after the gold, beside another input of 0 and 1": {
      "t.csv": table("member,churn", (row) => [row % 2, gold(row)]),
      "m.csv": table("churn_predictions,churn_probabilities_False,churn_probabilities_True", (row) => [
        predict(row),
        round(1 - score(row)),
        round(score(row)),
      ]),
    },
    "an id that names the fold": {
      "t.csv": table(".pred_class,.pred_ham,.pred_spam,id,outcome", (row) => [
        toWord(predict(row)),
        round(1 - score(row)),
        round(score(row)),
        `Fold${row % 10}`,
        toWord(gold(row)),
      ]),
    },
    "label numbers beside label names": {
      "t.csv": table("label,label_text,prediction,prob_spam", (row) => [
        gold(row),
        toWord(gold(row)),
        toWord(predict(row)),
        round(score(row)),
      ]),
    },
    "scores numbered from 0 for labels numbered from 1": {
      "t.csv": table("label,prob_0,prob_1", (row) => [gold(row) + 1, round(1 - score(row)), round(score(row))]),
    },
    "an array in another order than the sorted labels": {
      "t.csv": table("label,prediction,probs", (row) => [
        toWord(gold(row)),
        toWord(predict(row)),
        `[${round(score(row))} ${round(1 - score(row))}]`,
      ]),
    },
  };
  for (const [name, files] of Object.entries(layouts)) {
    it(`scores ${name} as the plain file`, async () => {
      const [expected, actual] = [await getOnlyModel({ "t.csv": reference }), await getOnlyModel(files)];
      assert.equal(actual.metrics.accuracy, binary.accuracy);
      assertClose(actual.metrics.roc_auc, expected.metrics.roc_auc);
    });
  }

  const labelLayouts: Record<string, Files> = {
    "the shared column that differs": {
      "t.csv": table("ID,Target,Stance", (row) => [row, `topic ${row % 3}`, toWord(gold(row))]),
      "m.csv": table("ID,Target,Stance", (row) => [row, `topic ${row % 3}`, toWord(predict(row))]),
    },
    "an answer key with no header": {
      "key.txt": table("", (row) => [`d${row}\t${toWord(gold(row))}`]).trimStart(),
      "m.txt": table("", (row) => [`d${39 - row}\t${toWord(predict(39 - row))}`]).trimStart(),
    },
    "JSON lists beside the run's own metrics": {
      "t.json": {
        preds: Array.from({ length: 40 }, (_, row) => predict(row)),
        labels: Array.from({ length: 40 }, (_, row) => gold(row)),
        acc: 0.8,
      },
    },
    "a row of dashes below the header": {
      "t.csv": table("actual_label,predicted_label,confidence\n-,-,-", (row) => [gold(row), predict(row), 0.75]),
    },
    "lists of one label": { "t.csv": table("actual,predicted", (row) => [gold(row), `[${predict(row)}]`]) },
    "two arrays": {
      "y_true.npy": encodeNpy(
        "<f8",
        [40],
        Float64Array.from({ length: 40 }, (_, row) => gold(row)),
      ),
      "y_pred.npy": encodeNpy(
        "<f8",
        [40],
        Float64Array.from({ length: 40 }, (_, row) => predict(row)),
      ),
    },
    "pandas' header 0 above predictions of 0 and 1": {
      "t.csv": table("label", (row) => [gold(row)]),
      "m.csv": table("0", (row) => [predict(row)]),
    },
    "gold in several letter cases": {
      "t.csv": table("label,prediction", (row) => [
        row % 3 ? toWord(gold(row)) : toWord(gold(row)).toUpperCase(),
        toWord(predict(row)),
      ]),
    },
    "a prediction beside its correctness": {
      "t.csv": table("truth,response,correct", (row) => [gold(row), predict(row), Number(gold(row) === predict(row))]),
    },
  };
  for (const [name, files] of Object.entries(labelLayouts)) {
    it(`reads ${name}`, async () => {
      const { metrics, labels } = await getOnlyModel(files);
      assert.deepEqual([metrics.accuracy, Object.keys(labels).length], [binary.accuracy, 2]);
    });
  }

  it("takes each column that holds the gold's labels for a model", async () => {
    const { models } = await evaluateFiles({
      "t.csv": table("label,Naive Bayes,Majority,region", (row) => [
        toWord(gold(row)),
        toWord(predict(row)),
        "ham",
        row % 2 ? "north" : "south",
      ]),
    });
    assert.deepEqual(
      Object.entries(models).map(([name, { metrics }]: any) => [name, metrics.accuracy]),
      [
        ["Naive Bayes", 0.8],
        ["Majority", 0.5],
      ],
    );
  });

  it("gives each model of one file its own scores", async () => {
    const { roles } = await evaluateFiles({
      "t.csv": table("y_test,lr_pred,lr_proba,tree_pred,tree_proba", (row) => [
        gold(row),
        predict(row),
        round(score(row)),
        gold(row),
        round(0.1 + 0.8 * gold(row)),
      ]),
    });
    assert.deepEqual([roles.models.lr_pred.scores, roles.models.tree_pred.scores], [["lr_proba"], ["tree_proba"]]);
  });

  it("does not take inputs of 0 and 1 for models, nor a rating for a score", async () => {
    const inputs = table("smoker,age,label", (row) => [Number(row % 3 === 0), getQuantity(row), gold(row)]);
    assert.deepEqual((await tryLoadExperiment({ "t.csv": inputs })).summary?.models, []);
    const rated = table("label,prediction,score", (row) => [gold(row), predict(row), getQuantity(row)]);
    assert.equal((await getOnlyModel({ "t.csv": rated })).metrics.roc_auc, undefined);
  });

  it("finds the gold in a file that is sorted by it", async () => {
    const getLabel = (row: number) => `class ${Math.floor(row / 400)}`;
    const text = createCsv("source,topic,predicted", 2000, (row) => [
      "class 0",
      getLabel(row),
      getLabel(row % 10 ? row : (row + 400) % 2000),
    ]);
    const model = await getOnlyModel({ "t.csv": text });
    assert.deepEqual([model.gold, model.metrics.accuracy], ["topic", 0.9]);
  });

  it("distinguishes a quantity in integers from numbered classes", async () => {
    const near = await getOnlyModel({
      "t.csv": table("Actual Price,Predicted Price", (row) => [
        getQuantity(row),
        getQuantity(row) + (row % 2 ? 2 : -2),
      ]),
    });
    assert.deepEqual([near.task, near.metrics.mae], ["regression", 2]);
    const classes = await getOnlyModel({
      "t.csv": table("label,prediction", (row) => [row % 20, row % 4 ? row % 20 : (row * 7 + 3) % 20]),
    });
    assert.deepEqual([classes.task, classes.metrics.accuracy], ["classification", 0.75]);
  });

  it("reads semicolons and decimal commas under names that only propose their roles", async () => {
    const text = table("Actual Price;Predicted Price", (row) => [`${getQuantity(row)},5;${getQuantity(row)},25`]);
    assert.equal((await getOnlyModel({ "t.csv": text })).metrics.mae, 0.25);
  });

  it("keeps -1 as a class within a scale of negative labels", async () => {
    assert.equal((await getOnlyModel({ "t.csv": "label,prediction\n-2,-2\n-1,0\n0,0\n1,1\n" })).metrics.accuracy, 0.75);
  });

  it("does not merge label variants that a model distinguishes", async () => {
    assert.equal((await getOnlyModel({ "t.csv": "label,prediction\na,a\nA,A\nA,a\nb,b\n" })).metrics.accuracy, 0.75);
  });
});

describe("an ambiguous file", () => {
  const cases: [name: string, text: string, option: RegExp, accuracy: number][] = [
    [
      "two golds",
      table("prediction,rater one,rater two", (row) => [toWord(predict(row)), toWord(gold(row)), toWord(row % 2)]),
      /--gold "rater one"/,
      0.8,
    ],
    [
      "two predictions",
      table("label,prediction,y_pred", (row) => [gold(row), predict(row), gold(row)]),
      /--prediction y_pred/,
      0.8,
    ],
    [
      "two columns with no telling name",
      table("left,right", (row) => [toWord(gold(row)), toWord(predict(row))]),
      /--gold right --prediction left/,
      0.8,
    ],
    ["two columns with no header", table("", (row) => [gold(row), predict(row)]).trimStart(), /--gold "column 1"/, 0.8],
    [
      "percentages",
      table("label,probability", (row) => [gold(row), round(100 * score(row))]),
      /--scores probability/,
      0.8,
    ],
    [
      "a score that runs against the gold",
      table("label,score", (row) => [toWord(gold(row)), round(1 - score(row))]),
      /--labels spam --labels ham/,
      0.8,
    ],
  ];
  for (const [name, text, option, accuracy] of cases) {
    it(`with ${name} is rejected, and each interpretation loads`, async () => {
      const { message, interpretations = [] } = await expectInputError({ "t.csv": text });
      assert.match(message, option);
      assert.equal(interpretations.length, 2);
      const accuracies = [];
      for (const { mapping } of interpretations) {
        const { diagnostic, sendRequest } = await tryLoadExperiment({ "t.csv": text }, undefined, {
          override: { mapping },
        });
        assert.equal(diagnostic, undefined);
        accuracies.push((await sendRequest("report")).models.t.metrics.accuracy);
      }
      assert.equal(accuracies[0], accuracy);
    });
  }

  it("with a gold of NA that no model predicts is rejected as ambiguous", async () => {
    const { fix } = await expectInputError({ "t.csv": "label,prediction\na,a\nNA,b\nb,b\n" });
    assert.deepEqual(fix, { kind: "unlabelled", value: "NA" });
  });
});
