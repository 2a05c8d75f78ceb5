// Arrow's file format (Feather 2) and stream format.
import { zstdDecompressSync } from "node:zlib";
import { CompressionType, setCompressionCodec, type Table, tableFromIPC } from "@uwdata/flechette";
import lz4 from "lz4js";
import { InputError } from "../../core/errors.ts";
import type { DataFile } from "../files/data-file.ts";
import { checkSize, createFileParts, type TableParts } from "../tables/table.ts";
import { convertColumn } from "./arrow-columns.ts";
import { addRangeIndex } from "./pandas-index.ts";

const FILE_MAGIC = "ARROW1";

export async function readArrow(file: DataFile): Promise<TableParts> {
  const bytes = await file.bytes();
  const hasMagic = (offset: number): boolean => bytes.toString("latin1", offset, offset + 6) === FILE_MAGIC;
  if (hasMagic(0) && !hasMagic(bytes.length - 6)) throw file.createInputError("the Arrow file is truncated.");
  const table = decodeTable(file, bytes);
  const rowCount = table.numRows;
  checkSize(file.name, rowCount, table.numCols);
  const columns = table.schema.fields.flatMap(({ name, type }, index) =>
    convertColumn(name, type, table.getChildAt(index), rowCount),
  );
  const pandasMetadata = table.schema.metadata?.get("pandas");
  return { ...createFileParts(file), rowCount, columns: addRangeIndex({ columns, rowCount }, pandasMetadata) };
}

function decodeTable(file: DataFile, bytes: Buffer): Table {
  let totalLength = 0;
  // Codecs are global, but decoding is synchronous, so no other file is decoded while these are registered.
  function registerCodec(type: 0 | 1, decompress: (input: Uint8Array, length: number) => Uint8Array): void {
    setCompressionCodec(type, {
      decode(input, length) {
        totalLength += length;
        file.checkExpansion(totalLength);
        const output = decompress(input, length);
        if (output.length !== length) throw new Error(`a buffer has ${output.length} bytes instead of ${length}`);
        return alignBytes(output);
      },
      encode: (input) => input,
    });
  }
  registerCodec(CompressionType.LZ4_FRAME, (input, length) => lz4.decompress(input, length));
  registerCodec(CompressionType.ZSTD, (input, length) => zstdDecompressSync(input, { maxOutputLength: length || 1 }));
  try {
    return tableFromIPC(alignBytes(bytes), { useBigInt: true });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw file.createInputError(
      `the Arrow file is truncated or damaged (${(error as Error).message.replace(/\.$/, "")}).`,
    );
  }
}

/** Typed arrays need an offset that is a multiple of their item size, which a pooled `Buffer` may not have. */
function alignBytes(bytes: Uint8Array): Uint8Array {
  return bytes.byteOffset % 8 === 0
    ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length)
    : new Uint8Array(bytes);
}
