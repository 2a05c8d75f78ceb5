// Delimited files are read as bytes. Each fast path must agree with the string-based implementation.

import assert from "node:assert/strict";
import * as fc from "fast-check";
import type { Quoting } from "../../../src/data/formats/delimited/fields.ts";
import { RecordScanner } from "../../../src/data/formats/delimited/records.ts";
import { concatenateColumns, sliceColumn } from "../../../src/data/tables/column-slices.ts";
import { MemoryColumn } from "../../../src/data/tables/memory-column.ts";
import { TextColumn } from "../../../src/data/tables/text-column.ts";
import { createDataView, TextStore } from "../../../src/data/tables/text-store.ts";
import { POINT, readDecimal } from "../../../src/data/values/decimals.ts";

const runOptions = Number(process.env.OFFDIAG_RUNS ?? 1);
const createStringArbitrary = (units: string, maxLength: number) =>
  fc.string({ unit: fc.constantFrom(...units), maxLength });

function decimal(text: string) {
  const numbers = new Float64Array(1);
  const end = readDecimal(createDataView(Buffer.from(`${text},       `)), 0, POINT, numbers, 0);
  return end === text.length && end > 0 ? numbers[0] : undefined;
}

describe("a decimal", () => {
  it("is read back exactly, however a program printed it", async () => {
    const checkProperty = (size: number, exponent: number) => {
      const number = size * 10 ** exponent;
      for (const text of [String(number), number.toExponential(18), number.toFixed(7), number.toPrecision(25)])
        assert.equal(decimal(text), Number(text), text);
    };
    const size = fc.integer({ min: 1 }).map((count) => Math.sin(count));
    await fc.assert(fc.property(size, fc.integer({ min: -200, max: 12 }), checkProperty), {
      seed: 1,
      numRuns: 5000 * runOptions,
    });
  });

  it("is what Number() makes of it, or is left to Number()", async () => {
    const checkProperty = (text: string) => assert.equal(decimal(text) ?? Number(text), Number(text), text);
    await fc.assert(fc.property(createStringArbitrary("00112345678999.-e", 30), checkProperty), {
      seed: 1,
      numRuns: 5000 * runOptions,
    });
    // Ties between two doubles, and their neighbours.
    for (const last of [4, 5, 6]) checkProperty(`1.0000000000000001110223024625156540423631668090820312${last}`);
    for (const text of ["9007199254740993", "9.007199254740993e15", "4.9e-324", "1e400", "-0", ".", "-", "1e"])
      checkProperty(text);
  });
});

describe("the record scanner", () => {
  function scanRecords(chunks: Uint8Array[], delimiter: string, quoting: Quoting) {
    const records: unknown[] = [];
    const scanner = new RecordScanner({ delimiter, quoting, isNumeric: [true] }, (fields) =>
      records.push([fields.line, fields.numbers[0], ...fields.texts()]),
    );
    try {
      for (const chunk of chunks) scanner.write(chunk);
      records.push(scanner.end());
      return records;
    } catch (error) {
      return [...records, String(error)];
    }
  }

  it("finds the same records wherever the pieces part", async () => {
    const quoting = fc.constantFrom<Quoting>("lines", "doubled", "backslash", "loose");
    const checkProperty = (text: string, delimiter: string, selected: Quoting) => {
      const bytes = Buffer.from(text);
      const single = Array.from(bytes, (byte) => Uint8Array.of(byte));
      assert.deepEqual(scanRecords(single, delimiter, selected), scanRecords([bytes], delimiter, selected));
    };
    const property = fc.property(
      createStringArbitrary('a1.é""",,\n\n\r \\', 40),
      fc.constantFrom(",", " "),
      quoting,
      checkProperty,
    );
    await fc.assert(property, { seed: 1, numRuns: 1000 * runOptions });
  });

  it("counts fields past the limit of columns, but does not keep them", () => {
    const sizes: number[] = [];
    const scanner = new RecordScanner({ delimiter: ",", quoting: "doubled" }, (fields) =>
      sizes.push(fields.count, fields.starts.length, fields.texts().length),
    );
    scanner.write(Buffer.from(`${'"a""",b,'.repeat(15_000)}\n`));
    assert.deepEqual(sizes, [30_001, 20_001, 20_001]);
  });

  it("limits a row by its characters, and not by its bytes", () => {
    const createRow = (size: number, character: string) => [Buffer.alloc(size, character), Buffer.from("\n")];
    const countLines = (chunks: Buffer[]) => {
      const scanner = new RecordScanner({ delimiter: ",", quoting: "doubled" }, () => {});
      for (const chunk of chunks) scanner.write(chunk);
      return scanner.end();
    };
    assert.equal(countLines(createRow(32_000_002, "é")), 1);
    assert.throws(() => countLines(createRow(32_000_001, "e")), /longer than the limit of 32,000,000 characters/);
  });
});

describe("a column of bytes", () => {
  function createColumn(texts: string[]) {
    const store = new TextStore();
    for (const text of texts) store.add(text);
    return new TextColumn(store);
  }

  it("searches, groups and reads numbers as a column of strings does", async () => {
    const units = "aAkK\u212aσςΣéÉ'’ -]\\^.1\0😀";
    const checkProperty = async (texts: string[], value: string) => {
      const [bytes, strings] = [createColumn(texts), new MemoryColumn(texts.map((text) => text || null))];
      for (const match of ["substring", "word", "exact"] as const)
        assert.deepEqual(await bytes.search(match, value), await strings.search(match, value), match);
      assert.deepEqual((await bytes.groups()).codes, (await strings.groups()).codes);
      assert.deepEqual(await bytes.parseNumbers(), await strings.parseNumbers());
    };
    const texts = fc.array(createStringArbitrary(units, 6), { maxLength: 80, size: "max" });
    await fc.assert(fc.property(texts, createStringArbitrary(units, 2), checkProperty), {
      seed: 1,
      numRuns: 150 * runOptions,
    });
  });

  it("is the same when cut in two and joined again", async () => {
    const checkProperty = async (texts: string[], fraction: number) => {
      const [fullColumn, splitIndex] = [createColumn(texts), Math.floor(fraction * texts.length)];
      const chunks = [
        { column: await sliceColumn(fullColumn, 0, splitIndex), rowCount: splitIndex },
        { column: await sliceColumn(fullColumn, splitIndex, texts.length), rowCount: texts.length - splitIndex },
      ];
      const joined = await concatenateColumns(chunks);
      assert.deepEqual(await joined.texts(), await fullColumn.texts());
      assert.deepEqual(await joined.search("word", "a"), await fullColumn.search("word", "a"));
      assert.deepEqual(await joined.groups(), await fullColumn.groups());
    };
    const texts = fc.array(createStringArbitrary("aé ", 9), { maxLength: 200, size: "max" });
    const fraction = fc.nat(10).map((tenths) => tenths / 10);
    await fc.assert(fc.property(texts, fraction, checkProperty), { seed: 1, numRuns: 100 * runOptions });
  });

  it("leaves a list past the limit of labels to be rejected", async () => {
    assert.equal(await createColumn([JSON.stringify(Array(10_001).fill(0))]).vectors(), undefined);
  });

  it("sorts numbers by size, and then text", async () => {
    const texts = Array.from({ length: 9000 }, (_, row) =>
      row % 9 ? `example ${(row * 7919) % 4000}` : `${row - 90}`,
    );
    const numbers = texts.filter((_, row) => row % 9 === 0);
    const sorted = Array.from(await createColumn(texts).order(), (row) => texts[row]);
    assert.deepEqual(sorted, [...numbers, ...texts.filter((_, row) => row % 9).sort()]);
  });

  it("reads lists and dicts that are written alike, and leaves others to be parsed", async () => {
    const vectors = async (...texts: string[]) => {
      const actualVectors = await createColumn(texts).vectors();
      return actualVectors && [actualVectors.names, ...actualVectors.arrays.map((numbers) => [...numbers])];
    };
    assert.deepEqual(await vectors("[0.5, 1e-3]", "", "[-2, 7]"), [undefined, [0.5, NaN, -2], [0.001, NaN, 7]]);
    assert.deepEqual(await vectors("{'a 1': np.float32(1), 'b': np.float32(2)}"), [["a 1", "b"], [1], [2]]);
    assert.equal(await vectors('{"a": 1, "b": 2}', '{"b": 1, "a": 2}'), undefined);
    assert.equal(await vectors('{"2": 1, "1": 1}', '{"2": 1, "1": 0}'), undefined);
    assert.equal(await vectors("[1, 2]", "[1, 2, 3]"), undefined);
  });
});
