import assert from "node:assert/strict";
import { assertClose, evaluateFiles, openExperiment } from "../support.ts";
import { getFirstModelReport } from "./inputs.ts";

describe("labels", () => {
  const variants = [
    ...["1.0", "1e+00", "LABEL_1", "TRUE", " 1 ", "tensor(1, device='cuda:0')", "np.int64(1)", "(1,)"].map((one) => [
      "1",
      one,
    ]),
    ...["__label__café", "cafe\u0301", "np.str_('café')", "('café',)", "Café.", '"CAFÉ"'].map((cafe) => ["café", cafe]),
  ];
  for (const [label, prediction] of variants) {
    it(`reads ${prediction} as ${label}`, async () => {
      const model = await getFirstModelReport({
        "t.jsonl": [
          { label, prediction },
          { label: "x", prediction: "x" },
        ],
      });
      assert.equal(model.confusion[label][label], 1);
    });
  }

  it("keeps 007 from 7, and 2.10 from 2.1", async () => {
    const files = {
      "e.offdiag.json": { task: "classification", examples: "t.csv" },
      "t.csv": "label,prediction\n007,7\n7,7\n2.10,2.1\n2.1,2.1\n",
    };
    assert.equal((await getFirstModelReport(files)).metrics.accuracy, 0.5);
  });

  it("takes NA for a label, unless it stands bare among R's quoted text", async () => {
    assert.equal((await getFirstModelReport({ "t.csv": "label,pred\nNA,NA\nEU,NA\n" })).missing, 0);
    assert.equal((await getFirstModelReport({ "t.csv": '"label","pred"\n"NA","NA"\n"EU",NA\n' })).missing, 1);
  });

  it("names numbers by `labels`, and leaves -100 unscored", async () => {
    const report = await evaluateFiles({
      "e.offdiag.json": { examples: "t.csv", labels: ["no", "yes"] },
      "t.csv": "label,prediction\n0,LABEL_1\nyes,1\n-100,0\n",
    });
    assert.deepEqual(report.models.t.confusion, { no: { yes: 1 }, yes: { yes: 1 } });
    assert.match(JSON.stringify(report.warnings), /-100/);
  });

  it("finds an unnamed gold by the predictions' labels", async () => {
    const report = await evaluateFiles({
      "t.csv": "plan,Churn,prediction_label\nyear,Yes,Yes\nmonth,No,Yes\nyear,No,No\n",
    });
    assert.equal(report.roles.examples.gold, "Churn");
  });

  it("reads a language model's batch, whose invalid responses are unparsed", async () => {
    const createResponseRecord = (id: string, content: string) => ({
      id: `batch_${id}`,
      custom_id: id,
      response: { choices: [{ content }] },
    });
    const model = await getFirstModelReport({
      "e.offdiag.json": {
        examples: "t.csv",
        models: { m: { predictions: "b.jsonl", columns: { prediction: "response.choices.0.content" } } },
      },
      "t.csv": "id,label\na,cat\nb,cat\nc,dog\nd,dog\n",
      "b.jsonl": [
        createResponseRecord("b", "Cat."),
        createResponseRecord("a", "Unsure"),
        createResponseRecord("c", "I cannot say"),
        { custom_id: "d", response: null },
      ],
    });
    assert.deepEqual(model.confusion.cat, { cat: 1, "(unparsed)": 1 });
    assert.equal(model.confusion.dog["(unparsed)"], 1);
    assert.equal(model.missing, 1);
  });
});

describe("scores", () => {
  // In every form, the two examples give their gold labels 0.8 and 0.4.
  const logLoss = -(Math.log(0.8) + Math.log(0.4)) / 2;
  const formats: Record<string, object[]> = {
    "a column per label": [
      { prob_neg: 0.2, prob_pos: 0.8 },
      { prob_neg: 0.4, prob_pos: 0.6 },
    ],
    "decimal commas": [
      { neg: "0,2", pos: "0,8" },
      { neg: "0,4", pos: "0,6" },
    ],
    percentages: [{ prob_pos: "80%" }, { prob_pos: "60 %" }],
    "a lone score of the first label": [{ prob_neg: 0.2 }, { prob_neg: 0.4 }],
    "a lone unnamed score": [{ score: 0.8 }, { score: 0.6 }],
    "a lone logit": [{ logits: Math.log(4) }, { logits: Math.log(1.5) }],
    logits: [{ logits: [1000, 1000 + Math.log(4)] }, { logits: [0, Math.log(1.5)] }],
    "a printed array": [{ probs: "[0.2 0.8]" }, { probs: "array([4.e-01,\n 6.e-01], dtype=float32)" }],
    "a Python dict": [
      { probs: "{np.str_('pos'): np.float32(0.8), 'neg': 0.2}" },
      { probs: "{'neg': 0.4, 'pos': 0.6}" },
    ],
    "parallel labels": [
      { labels: ["pos", "neg"], scores: [0.8, 0.2] },
      { labels: ["neg", "pos"], scores: [0.4, 0.6] },
    ],
    "a pipeline's answer": [
      { prediction: [{ label: "POS", score: 0.8 }] },
      { prediction: { label: "POS", score: 0.6 } },
    ],
    "fastText's tuples": [
      { prediction: "(('__label__pos', '__label__neg'), array([0.8, 0.2]))" },
      { prediction: "(('__label__pos', '__label__neg'), array([0.6, 0.4]))" },
    ],
    "Spark's vectors": [
      { probability: { type: 1, values: [0.2, 0.8] } },
      { probability: { type: 1, values: [0.4, 0.6] } },
    ],
  };
  for (const [name, [first, second]] of Object.entries(formats)) {
    it(`reads ${name}`, async () => {
      const files = {
        "e.offdiag.json": { task: "classification", examples: "t.jsonl" },
        "t.jsonl": [
          { gold: "pos", ...first },
          { gold: "neg", ...second },
        ],
      };
      const { metrics } = await getFirstModelReport(files);
      assertClose(metrics.log_loss, logLoss);
      assert.equal(metrics.accuracy, 0.5);
    });
  }

  const lone: [string, string, RegExp][] = [
    ["a cut-off gives the predictions", "a,a,0.1\nb,b,0.3\na,b,0.9", /probability of b/],
    ["rounding puts 0.5 on both sides", "a,a,0.1\na,a,0.5\nb,b,0.5", /probability of b/],
    ["no cut-off gives the predictions", "a,a,0.9\nb,b,0.6\na,b,0.7", /confidence/],
    ["the model is always negative, and sure", "a,a,0.9\nb,a,0.6", /confidence/],
    ["there are three labels", "a,a,0.4\nb,b,0.5\nc,c,0.6", /confidence/],
  ];
  for (const [when, rows, meaning] of lone) {
    it(`knows what a lone score means when ${when}`, async () => {
      assert.match(
        (await evaluateFiles({ "t.csv": `label,prediction,score\n${rows}\n` })).roles.models.t.scoresAre,
        meaning,
      );
    });
  }

  it("does not take pandas' column 0 for the label 0", async () => {
    const model = await getFirstModelReport({ "t.csv": "label\n0\n1\n", "m.csv": ",0\n0,0.1\n1,0.9\n" });
    assert.equal(model.metrics.accuracy, 1);
  });

  it("never renormalises", async () => {
    const { metrics } = await getFirstModelReport({ "t.csv": "label,prob_a,prob_b\na,0.5,0.2\nb,0.1,0.3\n" });
    assert.equal(metrics.roc_auc, 1);
    assert.equal(metrics.log_loss, undefined);
  });
});

describe("checks of the experiment", () => {
  it("warns of missed examples, contradicted predictions and a text with two golds", async () => {
    const { summary, sendRequest } = await openExperiment({
      "t.csv": "id,text,label\n1,same,a\n2,same,b\n3,other,b\n",
      "m.csv": "id,prediction,prob_a,prob_b\n1,a,0.1,0.9\n2,b,0.5,0.5\n9,b,0,1\n",
    });
    const find = (pattern: RegExp) => summary?.warnings.find(({ message }) => pattern.test(message));
    assert.ok(find(/best-scoring one for 1 example, such as "1"/));
    assert.equal(find(/the id "9"/)?.line, 4);
    assert.equal(await sendRequest("count", find(/no prediction for 1 example/)), 1);
    assert.equal(await sendRequest("count", find(/two gold labels/)), 2);
  });
});

describe("metadata", () => {
  const getColumnKind = async (cells: string[]) => {
    const { summary } = await openExperiment({
      "t.jsonl": cells.map((date) => ({ text: date, label: "a", prediction: "a", date })),
    });
    return summary?.metadata[0].kind;
  };
  const columns: [string[], string][] = [
    [["2024-03-05", "2024-03-05T10:00:00+01:00"], "date"],
    [["5 March 2024", "Mar 6, 2024 1:30 PM", "07-Mar-24"], "date"],
    [["05/03/2024", "25/03/2024"], "date"],
    [["45352", "45353"], "date"],
    [["05/03/2024", "06/03/2024"], "category"],
    [["2024-02-30"], "category"],
    [["1,200.5", "NA"], "number"],
    [["007", "12"], "category"],
  ];
  for (const [cells, kind] of columns)
    it(`treats ${cells.join(" and ")} as a ${kind}`, async () => assert.equal(await getColumnKind(cells), kind));
});
