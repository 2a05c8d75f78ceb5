// An experiment of each task, in which every string of a row contains that row's marker.
import type { TaskName } from "../../../src/tasks/registry.ts";
import { obo } from "../concepts/animals.ts";
import { formatConll } from "../coreference/files.ts";
import type { Files } from "../support.ts";

export interface MarkedRow {
  /** Lower-case letters, so that tokenizing and case folding leave it intact. */
  marker: string;
  isCorrect: boolean;
  /** Whether the model has no prediction, which most readers warn of by quoting the id. */
  isMissing: boolean;
}

const toLines = (lines: string[]) => `${lines.join("\n")}\n`;
const getGold = (index: number) => (index % 2 ? "pos" : "neg");
const getPrediction = ({ isCorrect }: MarkedRow, index: number) => getGold(index + Number(!isCorrect));

/** Each word occurs in two rows of the same marker, so that topics and typical words use it. */
function createRecord({ marker }: MarkedRow, index: number) {
  return {
    id: `${marker}id${index}`,
    text: `${marker}alpha ${marker}beta ${marker}alpha common`,
    source: `${marker}source`,
    year: 2000 + index,
  };
}

function createTableExperiment(task: TaskName, rows: MarkedRow[], getColumns: any, settings: object = {}): Files {
  return {
    "e.offdiag.json": {
      task,
      examples: "m.jsonl",
      views: { savedview: { focus: `id = ${rows[0].marker}` } },
      ...settings,
    },
    "m.jsonl": rows.map((row, index) => ({ ...createRecord(row, index), ...getColumns(row, index) })),
  };
}

function createParseExperiment(task: TaskName, rows: MarkedRow[], format: any): Files {
  return {
    "e.offdiag.json": { task, examples: "gold.txt", models: { m: "m.txt" } },
    "gold.txt": toLines(rows.map((row, index) => format({ ...row, isCorrect: true, isMissing: false }, index))),
    "m.txt": toLines(rows.map(format)),
  };
}

export const markedExperiments: Record<TaskName, (rows: MarkedRow[]) => Files> = {
  classification: (rows) => ({
    ...createTableExperiment(
      "classification",
      rows,
      (row: MarkedRow, index: number) => ({
        gold: getGold(index),
        prediction: row.isMissing ? null : getPrediction(row, index),
      }),
      { models: { m: { predictions: "m.jsonl", features: "f.jsonl", weights: "w.csv" } } },
    ),
    "f.jsonl": rows.map((row, index) => ({ id: createRecord(row, index).id, features: { [`w=${row.marker}`]: 1 } })),
    "w.csv": toLines(["feature,neg,pos", ...new Set(rows.map(({ marker }) => `w=${marker},1,-1`))]),
    "features.py": 'def features(words):\n    return {"w=" + word: 1 for word in words}\n',
  }),
  multilabel: (rows) =>
    createTableExperiment("multilabel", rows, (row: MarkedRow, index: number) => ({
      gold: [getGold(index), "both"],
      prediction: row.isMissing ? null : [getPrediction(row, index), "both"],
    })),
  regression: (rows) =>
    createTableExperiment("regression", rows, (row: MarkedRow, index: number) => ({
      gold: index + 0.5,
      prediction: row.isMissing ? null : index + (row.isCorrect ? 0.5 : 9),
    })),
  clustering: (rows) =>
    createTableExperiment("clustering", rows, (row: MarkedRow, index: number) => ({
      gold: getGold(index),
      cluster: row.isMissing ? null : Number(getPrediction(row, index) === "pos"),
    })),
  spans: (rows) =>
    createTableExperiment("spans", rows, ({ marker, isCorrect, isMissing }: MarkedRow) => ({
      gold: [{ start: 0, end: marker.length + 5, label: "PER" }],
      prediction: isMissing ? null : [{ start: 0, end: marker.length + 5, label: isCorrect ? "PER" : "LOC" }],
    })),
  concepts: (rows) => ({
    ...createTableExperiment(
      "concepts",
      rows,
      ({ marker, isCorrect }: MarkedRow) => ({
        gold: [`${marker}concept`, `${marker}unknown`],
        predicted: isCorrect ? [`${marker}concept`] : ["owl", `${marker}extra`],
      }),
      { ontology: "terms.obo" },
    ),
    "terms.obo": toLines([
      obo,
      ...[...new Set(rows.map(({ marker }) => marker))].map(
        (marker, index) => `[Term]\nid: B:${index}\nname: ${marker}concept\nis_a: A:2\n`,
      ),
    ]),
  }),
  topics: (rows) =>
    createTableExperiment("topics", rows, () => ({}), { topics: { count: 2 }, columns: { time: "year" } }),
  alignment: (rows) => ({
    "e.offdiag.json": { task: "alignment", examples: "pairs.tsv", models: { m: "m.align" } },
    "pairs.tsv": toLines([
      "source\ttarget\tgold",
      ...rows.map(({ marker }) => `${marker}a ${marker}b\t${marker}c ${marker}d\t0-0 1-1`),
    ]),
    "m.align": toLines(rows.map(({ isCorrect, isMissing }) => (isMissing ? "" : isCorrect ? "0-0 1-1" : "0-1 1-0"))),
  }),
  coreference: (rows) =>
    createParseExperiment("coreference", rows, ({ marker, isCorrect, isMissing }: MarkedRow, index: number) =>
      isMissing ? "" : formatConll(`[1 ${marker}a] saw [${isCorrect ? 1 : 2} ${marker}b] .`, `${marker}doc${index}`),
    ),
  constituency: (rows) =>
    createParseExperiment(
      "constituency",
      rows,
      ({ marker, isCorrect, isMissing }: MarkedRow) =>
        `(S (${isCorrect ? "NP" : "PP"} (NN ${marker}${isMissing ? "other" : "a"})) (VP (VB ${marker}b)))`,
    ),
  dependency: (rows) =>
    createParseExperiment("dependency", rows, ({ marker, isCorrect }: MarkedRow, index: number) =>
      toLines([
        `# newdoc id = ${marker}doc${index}`,
        `# sent_id = ${marker}id${index}`,
        `1\t${marker}a\t_\tNOUN\t_\t_\t2\t${isCorrect ? "nsubj" : "obj"}\t_\t_`,
        `2\t${marker}b\t_\tVERB\t_\t_\t0\troot\t_\t_`,
      ]),
    ),
};
