import type { DataFile } from "../files/data-file.ts";
import { quoteValue } from "../message-format.ts";
import { allocateSharedNumbers } from "../tables/column.ts";
import { MemoryColumn, VectorColumn } from "../tables/memory-column.ts";
import { checkSize, createFileParts, type TableParts } from "../tables/table.ts";
import { isJsonObject } from "../values/json.ts";
import { parseLiteral } from "../values/literals.ts";

export const NPY_SIGNATURE = "\x93NUMPY";

type ItemReader = (view: DataView, offset: number, littleEndian: boolean) => number;

const itemReaders = new Map<string, ItemReader>([
  ["f2", (view, offset, little) => decodeFloat16(view.getUint16(offset, little))],
  ["f4", (view, offset, little) => view.getFloat32(offset, little)],
  ["f8", (view, offset, little) => view.getFloat64(offset, little)],
  ["b1", (view, offset) => view.getUint8(offset)],
  ["i1", (view, offset) => view.getInt8(offset)],
  ["i2", (view, offset, little) => view.getInt16(offset, little)],
  ["i4", (view, offset, little) => view.getInt32(offset, little)],
  ["i8", (view, offset, little) => Number(view.getBigInt64(offset, little))],
  ["u1", (view, offset) => view.getUint8(offset)],
  ["u2", (view, offset, little) => view.getUint16(offset, little)],
  ["u4", (view, offset, little) => view.getUint32(offset, little)],
  ["u8", (view, offset, little) => Number(view.getBigUint64(offset, little))],
]);

function decodeFloat16(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return exponent ? sign * 2 ** (exponent - 15) * (1 + fraction) : sign * 2 ** -14 * fraction;
}

export interface NpyArray {
  shape: readonly number[];
  /** Returns an item of an array of up to three dimensions. */
  getItem(row: number, column: number, layer?: number): number;
}

export async function readNpyArray(file: DataFile): Promise<NpyArray> {
  const bytes = await file.bytes();
  if (bytes.length < 12) throw file.createInputError("the array is truncated.");
  const headerStart = bytes[6] === 1 ? 10 : 12;
  const start = headerStart + bytes.readUIntLE(8, headerStart - 8);
  const header = parseLiteral(bytes.toString("latin1", headerStart, start));
  const { descr, shape, fortran_order: byColumn } = isJsonObject(header) ? header : ({} as Record<string, undefined>);
  if (!Array.isArray(shape) || !shape.every((size) => Number.isInteger(size) && Number(size) >= 0)) {
    throw file.createInputError("the array's header is truncated or damaged.");
  }
  const type = String(descr);
  const readItem = itemReaders.get(type.slice(1));
  if (!readItem)
    throw file.createInputError(`the array holds ${quoteValue(type)}, not numbers. Save it with a numeric dtype.`);
  const [rowCount = 1, width = 1, depth = 1] = shape as number[];
  const size = Number(type[2]);
  if (bytes.length < start + rowCount * width * depth * size) throw file.createInputError("the array is truncated.");

  const view = new DataView(bytes.buffer, bytes.byteOffset + start);
  const littleEndian = type[0] !== ">";
  const [rowStep, columnStep, layerStep] = byColumn ? [1, rowCount, rowCount * width] : [width * depth, depth, 1];
  return {
    shape: shape as number[],
    getItem: (row, column, layer = 0) =>
      readItem(view, size * (row * rowStep + column * columnStep + layer * layerStep), littleEndian),
  };
}

/** A NumPy array as one column, "prediction": of numbers if the array has one dimension, and of lists if two. */
export async function readNpy(file: DataFile): Promise<TableParts> {
  const { shape, getItem } = await readNpyArray(file);
  const [rowCount, width = 1, ...extraDimensions] = shape;
  if (!rowCount || !width || extraDimensions.length > 0) {
    throw file.createInputError(`the array's shape is (${shape.join(", ")}), where a row per example is needed.`);
  }
  checkSize(file.name, rowCount, width);
  const positions = Array.from({ length: width }, () => allocateSharedNumbers(rowCount));
  for (let row = 0; row < rowCount; row++) {
    for (let position = 0; position < width; position++) {
      positions[position][row] = getItem(row, position);
    }
  }
  const column = width === 1 ? new MemoryColumn(positions[0]) : new VectorColumn(positions);
  return { ...createFileParts(file), rowCount, columns: [["prediction", column]] };
}
