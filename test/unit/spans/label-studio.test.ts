import assert from "node:assert/strict";
import { evaluateFiles, expectInputError } from "../support.ts";
import { getFirstModel } from "./support.ts";

const body = "Ada saw Rome";
const createSpan = (start: number, end: number, label: string) => ({
  from_name: "ner",
  type: "labels",
  value: { start, end, text: body.slice(start, end), labels: [label] },
});
const createChoices = (...choices: string[]) => ({ from_name: "topic", type: "choices", value: { choices } });
const createTask = (id: number, gold: object[], predicted: object[]) => ({
  id,
  data: { review: body, label: "imported" },
  annotations: [{ completed_by: 1, result: gold }] as object[],
  predictions: [{ model_version: "v1", result: predicted }],
});
const toFiles = (tasks: object[]) => ({ "export.json": JSON.stringify(tasks) });
const [ada, rome] = [createSpan(0, 3, "PER"), createSpan(8, 12, "LOC")];

describe("Reading a Label Studio export", () => {
  it("scores spans, and ignores a skipped annotation", async () => {
    const task = createTask(1, [ada, rome], [rome]);
    task.annotations.push({ completed_by: 2, was_cancelled: true, result: [] });
    const report = await evaluateFiles(toFiles([task, createTask(2, [], [ada])]));
    assert.deepEqual(
      [report.task, getFirstModel(report).metrics.precision, getFirstModel(report).metrics.recall],
      ["spans", 0.5, 0.5],
    );
  });

  it("scores single choices as classification, and several as multilabel", async () => {
    const [a, b, both] = [[createChoices("a")], [createChoices("b")], [createChoices("b", "a")]];
    const single = await evaluateFiles(toFiles([createTask(1, a, a), createTask(2, b, a)]));
    assert.deepEqual([single.task, getFirstModel(single).metrics.accuracy], ["classification", 0.5]);
    const several = await evaluateFiles(toFiles([createTask(1, both, a), createTask(2, b, b)]));
    assert.deepEqual([several.task, getFirstModel(several).metrics.micro_f1], ["multilabel", 0.8]);
  });

  it("compares the one control of the predictions with that of the annotations, whatever its name", async () => {
    const report = await evaluateFiles(toFiles([createTask(1, [ada, rome], [{ ...rome, from_name: "label" }])]));
    assert.deepEqual([getFirstModel(report).metrics.precision, getFirstModel(report).metrics.recall], [1, 0.5]);
  });

  it("warns of a control that is not read, and rejects one that no annotation has", async () => {
    const gold = [ada, { ...rome, from_name: "places" }];
    assert.match(JSON.stringify((await evaluateFiles(toFiles([createTask(1, gold, [ada])]))).warnings), /places/);
    const { message } = await expectInputError(toFiles([createTask(1, gold, [{ ...ada, from_name: "label" }])]));
    assert.match(message, /no annotation has the predictions' control "label"/);
  });

  it("makes a model of each version that predicts the same task", async () => {
    const task = createTask(1, [ada], [rome]);
    task.predictions.push({ model_version: "v2", result: [ada] });
    const { models } = await evaluateFiles(toFiles([task]));
    assert.deepEqual([models.pred_v1.metrics.f1, models.pred_v2.metrics.f1], [0, 1]);
  });

  it("offers each annotator where they disagree, and scores the one selected", async () => {
    const task = createTask(1, [ada, rome], [rome]);
    task.annotations.push({ completed_by: 2, result: [rome] });
    const { interpretations } = await expectInputError(toFiles([task]));
    const recalls = [];
    for (const { mapping } of interpretations) {
      const report = await evaluateFiles({
        "e.offdiag.json": { examples: "export.json", ...mapping },
        ...toFiles([task]),
      });
      recalls.push(getFirstModel(report).metrics.recall);
    }
    assert.deepEqual(recalls, [0.5, 1]);
  });
});
