import assert from "node:assert/strict";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { InputError } from "../../../src/core/errors.ts";
import { DataCache } from "../../../src/data/data-cache.ts";
import { loadExperiment } from "../../../src/engine/load-experiment.ts";
import { readClassificationData } from "../../../src/tasks/classification/reading/read.ts";
import { assertClose, createTempDirectory, openExperiment } from "../support.ts";
import { encodeNpy, encodeParquet, getFirstModelReport } from "./inputs.ts";

type Row = { id: string; text: string; label: string; prediction: string };

const runOptions = Number(process.env.OFFDIAG_RUNS ?? 1);
const text = fc
  .string({ unit: fc.constantFrom(..."ab ,;|\t\n\"'\\#<&{é天😀"), maxLength: 12 })
  .map((middle) => `x${middle}x`);
const label = fc.constantFrom("cat", "NA", "007", "a, b", "__proto__", "null", "é");
const tables = fc
  .array(fc.record({ text, label, prediction: label }), { minLength: 1, maxLength: 12 })
  .map((rows): Row[] =>
    [...["cat", "NA", "null"].map((name) => ({ text: "x", label: name, prediction: name })), ...rows].map(
      (row, offset) => ({ id: `0${offset}`, ...row }),
    ),
  );

function formatDelimited(rows: Row[], delimiter: string, end = "\n") {
  const formatField = (cell: string) =>
    /["\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return [Object.keys(rows[0]), ...rows.map(Object.values)]
    .map((cells) => cells.map(formatField).join(delimiter) + end)
    .join("");
}

const escapeText = (value: string) => value.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);

const writers: Record<string, (rows: Row[]) => string | object | Promise<object>> = {
  CSV: (rows) => formatDelimited(rows, ","),
  "Excel's CSV": (rows) => `\uFEFF${formatDelimited(rows, ";", "\r\n")}`,
  "gzipped TSV": (rows) => gzipSync(formatDelimited(rows, "\t")),
  "JSON Lines": (rows) => rows,
  JSON: (rows) => JSON.stringify(rows, null, 1),
  XML: (rows) =>
    rows
      .map(
        (row) =>
          `<example EID="${row.id}" GOLD="${row.label}" prediction="${row.prediction}"><Text>${escapeText(row.text)}</Text></example>\n`,
      )
      .join(""),
  Parquet: (rows) =>
    encodeParquet(
      `SELECT unnest(from_json($1, '[{"id":"TEXT","text":"TEXT","label":"TEXT","prediction":"TEXT"}]'), recursive := true)`,
      [JSON.stringify(rows)],
    ),
};

describe("any table", () => {
  for (const [name, write] of Object.entries(writers)) {
    it(`survives ${name}`, async () => {
      const checkProperty = async (rows: Row[]) => {
        const { sendRequest, engine } = await openExperiment({ t: await write(rows) });
        for (const { id, text } of rows) assert.equal((await sendRequest("example", { id })).text, text);
        const correctCount = rows.filter((row) => row.label === row.prediction).length;
        assertClose((await sendRequest("report")).models.t.metrics.accuracy, correctCount / rows.length);
        await engine.close();
      };
      await fc.assert(fc.property(tables, checkProperty), {
        seed: 1,
        numRuns: runOptions * (name === "Parquet" ? 4 : 30),
      });
    });
  }

  it("scores the same with its rows reversed and its labels renamed", async () => {
    const checkProperty = async (rows: Row[]) => {
      const rename = (name: string) => `z${[...name].reverse().join("")}`;
      const changed = rows
        .map((row) => ({ ...row, label: rename(row.label), prediction: rename(row.prediction) }))
        .reverse();
      const [before, after] = [await getFirstModelReport({ t: rows }), await getFirstModelReport({ t: changed })];
      for (const [metric, value] of Object.entries<number>(before.metrics)) assertClose(after.metrics[metric], value);
    };
    await fc.assert(fc.property(tables, checkProperty), { seed: 1, numRuns: 20 * runOptions });
  });
});

describe("a mutated file is read or rejected", () => {
  const examples = "id,text,label\na,one,cat\nb,two,dog\n";
  const samples: Record<string, string | Buffer> = {
    CSV: 'id,prediction,prob_cat,prob_dog\na,"cat",0.9,0.1\nb,dog,0.2,0.8\n',
    "Python cells": "id\tprobs\na\t{'cat': np.float32(0.9), 'dog': 0.1}\nb\t{'cat': 0.2, 'dog': 0.8}\n",
    "JSON Lines":
      '{"id":"a","scores":[{"label":"cat","score":0.9}]}\n{"id":"b","scores":[{"label":"dog","score":NaN}]}\n',
    JSON: '{"id":{"0":"a","1":"b"},"logits":{"0":[1,2],"1":[2,1]}}',
    XML: '<r><example EID="a" pred="cat"><Text>a <b>c</b></Text></example></r>',
    headerless: "b dog 0.6\na cat 0.7\n",
    fastText: "__label__cat 0.9 __label__dog 0.1\n__label__dog 0.8 __label__cat 0.2\n",
    NumPy: encodeNpy("<f4", [2, 2], Float32Array.of(0.9, 0.1, 0.2, 0.8)),
    gzip: gzipSync("prediction\ncat\ndog\n"),
  };
  const edits = fc.array(
    fc.tuple(
      fc.nat(200),
      fc.nat(6),
      fc.string({ unit: fc.constantFrom(...'",\t\n\r[]{}():<>0.9-e \0\xff'), maxLength: 2 }),
    ),
    { minLength: 1, maxLength: 3 },
  );
  for (const [name, sample] of Object.entries(samples)) {
    it(name, async () => {
      const checkProperty = async (changes: [number, number, string][]) => {
        let bytes = Buffer.from(sample).toString("latin1");
        for (const [offset, deleteCount, insertion] of changes)
          bytes =
            bytes.slice(0, offset % (bytes.length + 1)) +
            insertion +
            bytes.slice((offset % (bytes.length + 1)) + deleteCount);
        const directory = createTempDirectory({ t: examples, m: Buffer.from(bytes, "latin1") });
        const reader = new DataCache().createReader(await loadExperiment([join(directory, "t"), join(directory, "m")]));
        await readClassificationData(reader).then(
          ({ models }) => assert.ok(models.every(({ predicted }) => predicted.length === 2)),
          (error) => assert.ok(error instanceof InputError, error),
        );
      };
      await fc.assert(fc.property(edits, checkProperty), { seed: 1, numRuns: 80 * runOptions });
    });
  }
});
