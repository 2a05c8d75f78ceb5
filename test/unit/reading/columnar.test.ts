import assert from "node:assert/strict";
import { gzipSync, zstdCompressSync } from "node:zlib";
import { CompressionType, setCompressionCodec, tableFromArrays, tableToIPC } from "@uwdata/flechette";
import { assertClose } from "../support.ts";
import { readFixture } from "./fixtures/read-fixture.ts";
import { encodeParquet, getFirstModelReport } from "./inputs.ts";
import { readCells, results } from "./read-table.ts";

describe("Parquet and Arrow", () => {
  const expected = {
    category: ["a", null, "b", "a"],
    large: ["x".repeat(300), "天", null, "y"],
    integer: ["9223372036854775807", "-1", null, "0"],
    float: [String(Math.fround(0.1)), null, null, "2"],
    flag: ["true", "false", null, "true"],
    price: ["1.50", null, "-2.25", "0.00"],
    day: ["2024-02-29", null, "1969-12-31", "2000-01-01"],
    moment: ["2024-01-02 03:04:05", null, null, null],
    scores: Array(4).fill("[0.25,0.75]"),
    integers: ["[1,2]", "[]", null, "[3]"],
    spans: ['[{"start":0,"label":"A"}]', "[]", null, "[]"],
    counts: ['{"a":1}', "{}", null, "{}"],
    ascii: ["cat", "dog", null, "cat"],
    "image.path": ["0.png", "1.png", "2.png", "3.png"],
  };

  for (const name of ["types.parquet", "types-lz4.feather", "types-zstd.feather", "types.arrows"]) {
    const bytes = readFixture(name)[name];

    it(`give the same cells for every type, and omit binary data: ${name}`, async () => {
      assert.deepEqual(await readCells({ table: bytes }), expected);
      assert.deepEqual(await readCells({ table: gzipSync(bytes) }), expected);
    });

    it(`are rejected when truncated: ${name}`, async () => {
      for (const length of [100, bytes.length >> 1, bytes.length - 20])
        await assert.rejects(readCells({ table: bytes.subarray(0, length) }), /table: the \w+ file is truncated/);
    });
  }

  it("reject Arrow buffers that expand past the limit", async () => {
    setCompressionCodec(CompressionType.ZSTD, { encode: (bytes) => zstdCompressSync(bytes), decode: (bytes) => bytes });
    const table = tableToIPC(tableFromArrays({ zeros: new Float64Array(13e6) }), { codec: CompressionType.ZSTD });
    await assert.rejects(readCells({ table: table as Uint8Array }), /over 300 times its size/);
  });

  const indexes = {
    "range-index.parquet": { "(index)": ["30", "20", "10", "0"] },
    "range-index.feather": { "(index)": ["30", "20", "10", "0"] },
    "named-range-index.parquet": { row: ["5", "6", "7", "8"] },
    "stored-index.parquet": { "(index)": ["3", "0", "2", "1"] },
    "outdated-index.parquet": { label: results.label.slice(1) },
  };
  for (const [name, columns] of Object.entries(indexes)) {
    it(`have the index that pandas reads: ${name}`, async () =>
      assert.deepEqual(await readCells(readFixture(name)), { label: results.label, ...columns }));
  }

  it("expand Spark's sparse score vectors, but not its large feature vectors", async () => {
    const createVector = (type: number, size: string, indices: string, values: string) =>
      `{type: ${type}::TINYINT, size: ${size}::INT, indices: ${indices}::INT[], "values": ${values}::DOUBLE[]}`;
    const features = createVector(0, "262144", "[9]", "[1]");
    const table = await encodeParquet(`FROM (VALUES
      (0, ${createVector(1, "NULL", "NULL", "[0.5, 0.25, 0.25]")}, ${features}),
      (1, ${createVector(0, "3", "[1, 2]", "[0.25, 0.75]")}, ${features}),
      (2, ${createVector(0, "3", "[2]", "[1]")}, ${features})) AS rows(label, probability, features)`);
    const cells = await readCells({ table });
    assert.deepEqual(JSON.parse(cells.probability[1] ?? ""), [0, 0.25, 0.75]);
    assert.equal(JSON.parse(cells.features[0] ?? "").size, 262144);
    assertClose((await getFirstModelReport({ table })).metrics.log_loss, Math.log(8) / 3);
  });
});
