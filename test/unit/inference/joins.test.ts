import assert from "node:assert/strict";
import * as fc from "fast-check";
import { createSeededRandom, shuffleInPlace } from "../../../src/core/statistics/random.ts";
import { assertClose, evaluateFiles, expectInputError, type Files, tryLoadExperiment } from "../support.ts";
import { binary, createCsv, permuteRow } from "./tables.ts";

const { getGold: gold, getPrediction: predict } = binary;
const table = (header: string, getRow: (row: number) => unknown[]) => createCsv(header, binary.rowCount, getRow);
const shuffled = (header: string, getRow: (row: number) => unknown[]) =>
  table(header, (row) => getRow(permuteRow(row)));
const getText = (row: number) => `a note on item ${row}`;

describe("inference of the join", () => {
  const joins: Record<string, [Files, key: string | undefined]> = {
    "a key with id in its name": [
      {
        "t.csv": table("PassengerId,Survived", (row) => [700 + row, gold(row)]),
        "m.csv": shuffled("PassengerId,Survived", (row) => [700 + row, predict(row)]),
      },
      "PassengerId",
    ],
    "keys of different names": [
      {
        "t.csv": table("file,label", (row) => [`${row}.png`, gold(row)]),
        "m.csv": shuffled("image,prediction", (row) => [`${row}.png`, predict(row)]),
      },
      "image",
    ],
    "the text, where both ids only count the rows": [
      {
        "t.csv": table("id,text,label", (row) => [row, getText(row), gold(row)]),
        "m.csv": table("id,text,prediction", (row) => [row, getText(permuteRow(row)), predict(permuteRow(row))]),
      },
      "text",
    ],
    "row, where the model's index is fresh": [
      {
        "t.csv": shuffled(",label", (row) => [row, gold(row)]),
        "m.csv": table(",prediction", (row) => [row, predict(permuteRow(row))]),
      },
      undefined,
    ],
    "the index, where the model's rows were sorted by it": [
      {
        "t.csv": shuffled(",label", (row) => [row, gold(row)]),
        "m.csv": table(",prediction", (row) => [row, predict(row)]),
      },
      "(index)",
    ],
    "row, where the model's copy of the text was cleaned": [
      {
        "t.csv": table("text,label", (row) => [`<p>${getText(row)}`, gold(row)]),
        "m.csv": table("text,prediction", (row) => [getText(row), predict(row)]),
      },
      undefined,
    ],
  };
  for (const [name, [files, key]] of Object.entries(joins)) {
    it(`joins by ${name}`, async () => {
      const { models, roles } = await evaluateFiles(files);
      assert.deepEqual([models.m.metrics.accuracy, roles.models.m.id], [binary.accuracy, key]);
    });
  }

  const contradictions: Record<string, [Files, RegExp]> = {
    "a copy of the gold in another order": [
      {
        "t.csv": table("label", (row) => [gold(row)]),
        "m.csv": shuffled("y_true,y_pred", (row) => [gold(row), predict(row)]),
      },
      /not in the order of t\.csv.*"y_true"/,
    ],
    "ids in another order, which the examples lack": [
      {
        "t.csv": table("label", (row) => [gold(row)]),
        "m.csv": shuffled("id,prediction", (row) => [row, predict(row)]),
      },
      /"id" shows that its rows are in another order/,
    ],
    "ids that count from 0 in one file and from 1 in the other": [
      {
        "t.csv": table("id,label", (row) => [row + 1, gold(row)]),
        "m.csv": table("id,prediction", (row) => [row, predict(row)]),
      },
      /only counts the rows.*--id ""/,
    ],
    "two swapped rows that the sample misses": [
      {
        "t.csv": createCsv("group,label", 5000, (row) => [`g${row % 1000}`, gold(row)]),
        "m.csv": createCsv("group,prediction", 5000, (row) => [
          `g${(row === 3002 ? 3003 : row === 3003 ? 3002 : row) % 1000}`,
          predict(row),
        ]),
      },
      /in row 3003, column "group"/,
    ],
  };
  for (const [name, [files, message]] of Object.entries(contradictions)) {
    it(`rejects ${name}, unless the join by row is selected`, async () => {
      assert.match((await expectInputError(files)).message, message);
      const { summary } = await tryLoadExperiment(files, undefined, { override: { mapping: { columns: { id: "" } } } });
      assert.equal(summary?.roles.models.m.joinedBy, "row");
    });
  }
});

type Columns = [name: string, cells: unknown[]][];

const keyNames = ["id", "PassengerId", "sample_id", "Ticket No", "file", "key", "row", "", "uid", "name"];
const experiments = fc.record({
  rows: fc.array(fc.record({ gold: fc.nat(2), wrong: fc.nat(2), isRight: fc.nat(3), noise: fc.nat(999) }), {
    minLength: 6,
    maxLength: 60,
    size: "max",
  }),
  task: fc.constantFrom("words", "numbers", "binary scores", "regression"),
  keyStyle: fc.constantFrom("from 0", "from 1", "gaps", "strings"),
  keyName: fc.constantFrom(...keyNames),
  names: fc.constantFrom(
    ["label", "prediction"],
    ["y_test", "y_pred"],
    ["Outcome", "Outcome"],
    ["Actual Grade", "Predicted Grade"],
    ["target", "svm"],
    ["kind", "kind_pred"],
  ),
  examplesHave: fc.subarray(["text", "region", "flag"]),
  modelRepeats: fc.subarray(["text", "region", "gold"]),
});
const changes = fc.record({
  shufflesRows: fc.tuple(fc.boolean(), fc.boolean()),
  shufflesColumns: fc.tuple(fc.boolean(), fc.boolean()),
  keyNames: fc.tuple(fc.option(fc.constantFrom(...keyNames)), fc.option(fc.constantFrom(...keyNames))),
  seed: fc.nat(),
});

function createTables({ rows, task, keyStyle, keyName, names, examplesHave, modelRepeats }: any): [Columns, Columns] {
  const keys = rows.map(
    (_: unknown, row: number) =>
      ({ "from 0": row, "from 1": row + 1, gaps: 100 + 7 * row, strings: `d${row}` })[keyStyle as string],
  );
  const formatKey = (label: number) =>
    task === "words" ? ["cat", "dog", "eel"][label] : task === "numbers" ? label : label % 2;
  const golds = rows.map(({ gold, noise }: any) =>
    task === "regression" ? 10.5 * gold + noise / 400 : formatKey(gold),
  );
  const predictions = rows.map(({ gold, wrong, isRight, noise }: any) => {
    const label = isRight ? gold : wrong;
    if (task === "regression") return 10.25 * label + noise / 1000 + 0.001;
    return task === "binary scores" ? (0.5 * (label % 2) + (noise + 1) / 2002).toFixed(4) : formatKey(label);
  });
  const inputs: Record<string, unknown[]> = {
    text: keys.map((_: unknown, row: number) => getText(row)),
    region: rows.map(({ noise }: any) => ["north", "south"][noise % 2]),
    flag: rows.map(({ noise }: any) => noise % 7),
  };
  const pick = (list: string[]): Columns =>
    list.filter((name) => examplesHave.includes(name)).map((name) => [name, inputs[name]]);
  const goldCopy: Columns = modelRepeats.includes("gold") && names[0] !== names[1] ? [[names[0], golds]] : [];
  return [
    [[keyName, keys], ...pick(examplesHave), [names[0], golds]],
    [[keyName, keys], ...pick(modelRepeats), ...goldCopy, [names[1], predictions]],
  ];
}

function changeTable([[keyName, keys], ...others]: Columns, change: any, file: number): Columns {
  const random = createSeededRandom(change.seed + file);
  const name = change.keyNames[file] ?? keyName;
  const columns: Columns = [[name, keys], ...others];
  const order = change.shufflesRows[file] ? shuffleInPlace([...keys.keys()], random) : [...keys.keys()];
  // Only a first column can be an unnamed index.
  const arranged = change.shufflesColumns[file]
    ? name
      ? shuffleInPlace(columns, random)
      : [columns[0], ...shuffleInPlace(others, random)]
    : columns;
  return arranged.map(([column, cells]) => [column, order.map((row) => cells[row])]);
}

async function computeMetrics(tables: Columns[]) {
  const [examples, model] = tables.map((columns) =>
    createCsv(columns.map(([name]) => name).join(), columns[0][1].length, (row) =>
      columns.map(([, cells]) => cells[row]),
    ),
  );
  const { diagnostic, sendRequest, engine } = await tryLoadExperiment({ "t.csv": examples, "m.csv": model });
  const models = diagnostic ? undefined : (await sendRequest("report")).models;
  await engine.close();
  assert.ok(!diagnostic?.isInternal, diagnostic?.message);
  return models && Object.values(models).map(({ metrics }: any) => metrics);
}

describe("any experiment", () => {
  it("gives the same metrics or an input error after its rows are shuffled, its key renamed or its columns reordered", async () => {
    const numRuns = 250 * Number(process.env.OFFDIAG_RUNS ?? 1);
    let scoredCount = 0;
    const checkProperty = async (experiment: any, change: any) => {
      const tables = createTables(experiment);
      const [expected, actual] = [
        await computeMetrics(tables),
        await computeMetrics(tables.map((columns, file) => changeTable(columns, change, file))),
      ];
      if (!expected || !actual) return;
      scoredCount++;
      assert.deepEqual(actual.map(Object.keys), expected.map(Object.keys));
      for (const [index, metrics] of expected.entries())
        for (const [key, value] of Object.entries<number>(metrics))
          assertClose(actual[index][key] ?? 0, value ?? 0, 1e-6);
    };
    await fc.assert(fc.property(experiments, changes, checkProperty), { seed: 15, numRuns });
    assert.ok(scoredCount > 0.75 * numRuns, `only ${scoredCount} of ${numRuns} experiments were scored`);
  }).timeout(300_000);
});
