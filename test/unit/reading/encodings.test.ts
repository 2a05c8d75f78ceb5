import assert from "node:assert/strict";
import { join } from "node:path";
import { constants, gzipSync, zstdCompressSync } from "node:zlib";
import * as fc from "fast-check";
import { zipSync } from "fflate";
import { DataFile } from "../../../src/data/files/data-file.ts";
import { createTempDirectory, evaluateFiles, expectInputError } from "../support.ts";
import { readCells } from "./read-table.ts";

const examples = "label,text\ncafé,天\nthé,😀\n";
const expected = { label: ["café", "thé"], text: ["天", "😀"] };
const encodeUtf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
const readBytes = (bytes: Buffer) => new DataFile(join(createTempDirectory({ file: bytes }), "file"), "file").bytes();

describe("Zstandard", () => {
  const skippableFrame = Buffer.from([0x50, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 1, 2]);

  it("gives the bytes of every frame, and is rejected if the last is truncated", async () => {
    const frame = fc.record({
      unit: fc.uint8Array({ maxLength: 300 }),
      count: fc.constantFrom(1, 3, 4096, 9000),
      checksum: fc.boolean(),
      isAfterSkippable: fc.boolean(),
    });
    const property = fc.asyncProperty(
      fc.array(frame, { minLength: 1, maxLength: 4 }),
      fc.nat(),
      async (frames, truncation) => {
        const contents = frames.map(({ unit, count }) => Buffer.concat(Array(count).fill(unit)));
        const parts = frames.flatMap(({ checksum, isAfterSkippable }, index) => [
          ...(isAfterSkippable ? [skippableFrame] : []),
          zstdCompressSync(contents[index], { params: { [constants.ZSTD_c_checksumFlag]: Number(checksum) } }),
        ]);
        const file = Buffer.concat(parts);
        assert.ok((await readBytes(file)).equals(Buffer.concat(contents)));
        const removedLength = 1 + (truncation % (parts[parts.length - 1].length - 4));
        await assert.rejects(readBytes(file.subarray(0, -removedLength)), /the Zstandard file is truncated/);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it("is read for the examples and for a model, which is named without the extension", async () => {
    const files = { "test.csv.zst": zstdCompressSync(examples), "svm.txt.zst": zstdCompressSync("café\ncafé\n") };
    assert.equal((await evaluateFiles(files)).models.svm.metrics.accuracy, 0.5);
  });

  it("is rejected past the limit on expansion", async () => {
    await assert.rejects(readBytes(zstdCompressSync(Buffer.alloc(101e6))), /over 300 times its size/);
  });
});

describe("UTF-16 with a byte-order mark", () => {
  it("is read in either byte order, compressed or not", async () => {
    for (const table of [encodeUtf16(examples), encodeUtf16(examples).swap16(), gzipSync(encodeUtf16(examples))])
      assert.deepEqual(await readCells({ table }), expected);
  });

  it("is read in a model with no header, in large JSON Lines and in a document", async () => {
    const { models } = await evaluateFiles({ "test.csv": examples, "svm.txt": encodeUtf16("café\r\ncafé\r\n") });
    assert.equal(models.svm.metrics.accuracy, 0.5);
    const lines = encodeUtf16(`{"label": "thé", "text": "${"x".repeat(7000)}"}\n`.repeat(300));
    assert.deepEqual((await readCells({ lines })).label, Array(300).fill("thé"));
    assert.deepEqual((await readCells({ "corpus/a/1.txt": encodeUtf16("thé") }, "corpus")).text, ["thé"]);
  });

  it("is rejected if it ends inside a character", async () => {
    await assert.rejects(readCells({ table: encodeUtf16(examples).subarray(0, -3) }), /line 3: this is not UTF-16LE/);
  });
});

describe("an unsupported format", () => {
  const fromLatin1 = (text: string) => Buffer.from(text, "latin1");
  const formats: [Uint8Array, RegExp][] = [
    [fromLatin1("SQLite format 3\0\x10\0"), /an SQLite database/],
    [fromLatin1("\x80\x02]q\x01(K\x01K\x02e."), /a Python pickle/],
    [gzipSync(fromLatin1("\x80\x05\x95\x09\0\0\0\0\0\0\0")), /a Python pickle/],
    [fromLatin1("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0"), /\.xls\)/],
    [fromLatin1("\x89HDF\r\n\x1a\n\0\0"), /an HDF5 file/],
    [gzipSync(fromLatin1("X\n\0\0\0\x03\0\x04")), /an R data file/],
    [zipSync({ "logits/data.pkl": new Uint8Array(1) }), /a PyTorch file/],
    [zipSync({ "arr_0.npy": new Uint8Array(1) }), /\.npz archive/],
    [zipSync({ "test.csv": new Uint8Array(1) }), /a zip archive of "test\.csv"/],
    [fromLatin1("\x07\0\0\0\x01\xfe\x93\0"), /a binary file/],
  ];
  for (const [bytes, message] of formats) {
    it(`is named, as the examples or as a model: ${message.source}`, async () => {
      assert.match((await expectInputError({ bytes })).message, message);
      assert.match((await expectInputError({ "test.csv": examples, bytes })).message, message);
    });
  }
});
